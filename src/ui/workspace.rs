//! The three workspaces, and the switch between them.

use eframe::egui::{Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::App;
use super::command::Command;
use super::play::PlayView;
use super::theme::{RADIUS, Theme, bold};
use super::widgets::focus_ring;
use crate::game::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Workspace {
    Design,
    Lab,
    Play,
}

impl Workspace {
    pub const ALL: [Self; 3] = [Self::Design, Self::Lab, Self::Play];
}

impl App {
    pub(super) fn go_to(&mut self, workspace: Workspace) {
        if workspace == self.workspace {
            return;
        }
        self.session.release();
        self.session.commit();
        self.session.run.controls = None;
        self.lab.lab.commit();
        self.lab.lab.is_playing = false;
        self.set_projector(false);
        self.leave_play();
        self.workspace = workspace;
        self.start_game();
        self.ctx.request_repaint();
    }

    /// In Play: on the open document's current level, or on the replay that it was opened from.
    pub(super) fn start_game(&mut self) {
        let (document, clock) = (&self.session.document, &self.host.clock);
        if self.workspace == Workspace::Play {
            let replay =
                self.session.replay.take().filter(|replay| replay.level() == &**document.level());
            let fresh =
                || Game::new(document.draft().clone(), document.current(), self.games_begun, clock);
            self.play = Some(PlayView::new(
                replay.map_or_else(fresh, |replay| Game::watching(*replay, clock)),
            ));
            self.games_begun += 1_000;
        }
    }

    /// In the middle of `bar`, or as near to that as `free_from` allows. Returns its right edge.
    pub(super) fn workspace_switch(&mut self, ui: &mut Ui, bar: Rect, free_from: f32) -> f32 {
        const SEGMENT: f32 = 76.0;
        let theme = Theme::of(ui);
        let left = (bar.center().x - 1.5 * SEGMENT).max(free_from + 16.0);
        let whole = Rect::from_min_size(
            eframe::egui::pos2(left, bar.center().y - 14.0),
            vec2(3.0 * SEGMENT, 28.0),
        );
        ui.painter().rect_filled(whole, RADIUS, theme.control);
        for (place, workspace) in Workspace::ALL.into_iter().enumerate() {
            let (command, is_current) = (Command::Show(workspace), workspace == self.workspace);
            let rect = Rect::from_min_size(
                whole.min + vec2(place as f32 * SEGMENT, 0.0),
                vec2(SEGMENT, 28.0),
            )
            .shrink(2.0);
            let response = ui
                .interact(rect, ui.id().with(workspace), Sense::click())
                .on_hover_text(command.tooltip(ui.ctx()));
            let label = command.about().label;
            response.widget_info(|| {
                WidgetInfo::selected(
                    WidgetType::Button,
                    true,
                    is_current,
                    format!("{label} workspace"),
                )
            });
            if is_current {
                ui.painter().rect_filled(
                    rect,
                    RADIUS - 1,
                    if ui.visuals().dark_mode { theme.chosen } else { theme.well },
                );
            }
            let color = if is_current {
                theme.accent
            } else if response.hovered() {
                theme.text
            } else {
                theme.weak
            };
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, bold(13.0), color);
            focus_ring(ui, &response, rect);
            self.asked.extend(response.clicked().then_some(command));
        }
        whole.right()
    }
}
