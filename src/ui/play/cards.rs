//! The cards before a game, during a pause and at its end.

use eframe::egui::{self, Align2, Color32, Key, Rect, RichText, Ui};

use super::{CONTROLS, PlayCommand, PlayView, TOUCH_CONTROLS, legend};
use crate::analysis::clock_time;
use crate::game::Phase;
use crate::level::Floor;
use crate::sim::Outcome;
use crate::ui::commands::{Command, CommandSet};
use crate::ui::theme::{Theme, bold, fitting_width, regular, words};
use crate::ui::widgets::{hint, primary_button, section};
use crate::ui::workspace::Common;
use crate::wording::level_title;

const WIDTH: f32 = 440.0;
/// A player who is still hammering a key or the mouse must not dismiss the end card unseen.
const GRACE: f64 = 0.5;

impl PlayView {
    pub(super) fn show_card(&mut self, ui: &mut Ui, area: Rect, common: &Common, takes_keys: bool) {
        if self.game.phase == Phase::Running {
            return;
        }
        ui.painter().rect_filled(
            area,
            0,
            Color32::from_black_alpha(if ui.visuals().dark_mode { 90 } else { 30 }),
        );
        let is_early = self.game.phase == Phase::Over
            && ui.input(|input| input.time) < self.card_since + GRACE;
        if is_early {
            ui.ctx().request_repaint();
        }
        let card = egui::Area::new(egui::Id::new(("card", self.game.phase as u8)))
            .order(egui::Order::Middle)
            .fade_in(false);
        card.pivot(Align2::CENTER_CENTER).fixed_pos(area.center()).show(ui.ctx(), |ui| {
            egui::Frame::window(ui.style()).inner_margin(24).show(ui, |ui| {
                ui.set_width(fitting_width(ui.ctx(), WIDTH));
                // On a phone on its side, the words scroll and the buttons stay in reach.
                let most = (area.height() - 170.0).max(40.0);
                let words = egui::ScrollArea::vertical().min_scrolled_height(most).max_height(most);
                words.show(ui, |ui| match self.game.phase {
                    Phase::Ready => self.start_card(ui, common, area.height() - 470.0),
                    Phase::Over => self.end_card(ui, common),
                    Phase::Running | Phase::Paused => {
                        title(ui, &common.words().get("paused"));
                        controls(ui, common);
                    }
                });
                ui.add_space(12.0);
                self.card_buttons(ui, common, takes_keys, is_early);
            });
        });
    }

    fn start_card(&self, ui: &mut Ui, common: &Common, room: f32) {
        let (game, words) = (&self.game, common.words());
        let (level, pack) = (game.world().level(), game.levels.pack.as_deref());
        if let Some(pack) = pack {
            let named =
                if pack.title.is_empty() { String::new() } else { format!("{} · ", pack.title) };
            let place =
                [("number", (game.place() + 1).into()), ("count", game.levels.levels.len().into())];
            hint(ui, &(named + &words.with("level-of", &place)));
        }
        title(ui, &level_title(&level.name, game.place()));
        let author = [Some(&level.author), pack.map(|pack| &pack.author)]
            .into_iter()
            .flatten()
            .find(|name| !name.trim().is_empty());
        author.into_iter().for_each(|author| {
            _ = ui.add(
                egui::Label::new(words.with("by-author", &[("author", author.into())])).truncate(),
            )
        });
        if game.is_replay() {
            return hint(ui, &words.get("recorded-game"));
        }
        if let Some(best) = common.preferences.best_scores.get(game.key()) {
            ui.label(words.with(
                if best.is_cleared { "best-score-cleared" } else { "best-score" },
                &[("score", best.score.into())],
            ));
        }
        if level.is_sandbox() {
            hint(ui, &words.get("nothing-to-clear"));
        }
        if level.field.floor == Floor::Solid {
            hint(ui, &words.get("closed-floor"));
        }
        controls(ui, common);
        legend::show(ui, level, room.max(60.0));
    }

    fn end_card(&self, ui: &mut Ui, common: &Common) {
        let (game, world, words) = (&self.game, self.game.world(), common.words());
        title(
            ui,
            &words.get(match world.outcome() {
                Outcome::Won if !game.has_next() && game.place() > 0 => "last-level-cleared",
                Outcome::Won => "level-cleared",
                Outcome::Lost => "game-over",
                Outcome::Running => "replay-ended",
            }),
        );
        ui.label(
            RichText::new(words.with(
                "score-in",
                &[("score", world.score().into()), ("time", clock_time(world.time()).into())],
            ))
            .font(regular(17.0)),
        );
        match (self.beaten, common.preferences.best_scores.get(game.key())) {
            _ if game.is_replay() => {}
            (Some(old), _) => {
                _ = ui.label(
                    RichText::new(words.with("new-best", &[("score", old.into())]))
                        .color(Theme::of(ui).warning),
                )
            }
            (None, Some(best)) => {
                hint(ui, &words.with("best-score", &[("score", best.score.into())]))
            }
            (None, None) => {}
        }
    }

    fn card_buttons(&mut self, ui: &mut Ui, common: &Common, takes_keys: bool, is_early: bool) {
        let game = &mut self.game;
        let moves_on = game.world().outcome() == Outcome::Won && game.has_next();
        let (label, command) = match game.phase {
            Phase::Ready => (if game.is_replay() { "watch" } else { "start" }, None),
            Phase::Over if moves_on => ("command-next-level", Some(PlayCommand::NextLevel)),
            Phase::Over => (
                if game.is_replay() { "watch-again" } else { "play-again" },
                Some(PlayCommand::Retry),
            ),
            Phase::Running | Phase::Paused => ("resume", None),
        };
        let is_pressed = ui.memory(|memory| memory.focused().is_none())
            && ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Space));
        let main = ui
            .add_sized(
                [ui.available_width(), if common.is_touched { 44.0 } else { 36.0 }],
                primary_button(ui, &common.words().get(label)),
            )
            .on_hover_text(common.words().get("enter-or-space"));
        if (main.clicked() || (takes_keys && is_pressed && !ui.ctx().any_popup_open())) && !is_early
        {
            match command {
                Some(command) => self.asked.push(Command::Own(command)),
                None => game.phase = Phase::Running,
            }
            ui.ctx().request_repaint();
        }
        let others: &[PlayCommand] = match game.phase {
            Phase::Ready => &[
                PlayCommand::PreviousLevel,
                PlayCommand::NextLevel,
                PlayCommand::Watch,
                PlayCommand::Remix,
            ],
            Phase::Running | Phase::Paused | Phase::Over => &[
                PlayCommand::Retry,
                PlayCommand::NextLevel,
                PlayCommand::SaveReplay,
                PlayCommand::Remix,
            ],
        };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if common.is_touched {
                ui.spacing_mut().interact_size.y = 36.0;
            }
            for &other in others
                .iter()
                .filter(|other| other.about().is_on(common.host.platform))
                .filter(|&&other| Some(other) != command && other.state(game, common).is_enabled)
            {
                let button = ui
                    .button(other.about().label_in(ui.ctx()))
                    .on_hover_text(other.about().tooltip(ui.ctx()));
                self.asked.extend((button.clicked() && !is_early).then_some(Command::Own(other)));
            }
            if game.is_replay() && ui.button(common.words().get("play-it-yourself")).clicked() {
                game.go_to(0);
            }
        });
    }
}

fn title(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).font(bold(26.0))).truncate());
}

fn controls(ui: &mut Ui, common: &Common) {
    let rows = if common.is_touched { TOUCH_CONTROLS } else { CONTROLS };
    let retry = (!common.is_touched).then_some(("Retry", "R"));
    let words = words(ui.ctx());
    section(ui, &words.get("controls"));
    egui::Grid::new("controls")
        .min_col_width(ui.available_width() / 2.0 - 8.0)
        .min_row_height(16.0)
        .show(ui, |ui| {
            for (what, how) in rows.into_iter().chain(retry) {
                ui.label(RichText::new(words.phrase("control", what)).color(Theme::of(ui).weak));
                ui.label(words.phrase("control", how));
                ui.end_row();
            }
        });
}
