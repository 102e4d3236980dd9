//! The Play workspace: only the game.

mod cards;
mod juice;
mod legend;
mod scoreboard;

use eframe::egui::{
    self, Color32, CursorGrab, CursorIcon, Event, Key, PointerButton, Rect, Response, Sense, Ui,
    ViewportCommand, WidgetInfo, WidgetType, vec2,
};

use super::App;
use super::command::Command;
use super::files::{Cargo, Intent, Purpose};
use super::mesh_canvas::{MeshCanvas, View};
use super::preferences::Best;
use super::theme::Theme;
use super::viewport::BlockMeshes;
use super::workspace::Workspace;
use crate::game::{Game, Phase};
use crate::picture::{Style, draw_actors, draw_field};
use crate::realtime::Controls;
use crate::sim::Outcome;

pub(super) const CONTROLS: [(&str, &str); 3] = [
    ("Move", "Mouse, arrows, or A and D"),
    ("Launch and fire", "Click or Space"),
    ("Pause", "Esc or P"),
];

pub(super) struct PlayView {
    pub game: Game,
    blocks: BlockMeshes,
    juice: juice::Juice,
    target_x: Option<f64>,
    /// The press that closed a card is still down, and must not also launch the ball.
    awaits_release: bool,
    holds_pointer: bool,
    /// The game that has just ended beat this score.
    beaten: Option<i64>,
    /// When the card that is up came up.
    card_since: f64,
    pub view: Option<View>,
}

impl PlayView {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            blocks: BlockMeshes::for_player(),
            juice: Default::default(),
            target_x: None,
            awaits_release: true,
            holds_pointer: false,
            beaten: None,
            card_since: f64::MIN,
            view: None,
        }
    }

    fn controls(&mut self, ui: &Ui, response: &Response, view: View) -> Controls {
        ui.input(|input| {
            let is_down = |keys: &[Key]| {
                input.modifiers.is_none()
                    && keys.iter().any(|key| input.key_down(*key) || input.key_pressed(*key))
            };
            let push = f64::from(is_down(&[Key::ArrowRight, Key::D]))
                - f64::from(is_down(&[Key::ArrowLeft, Key::A]));
            let moved = input.events.iter().rev().find_map(|event| {
                if let Event::PointerMoved(to) = event { Some(*to) } else { None }
            });
            self.target_x =
                moved.map(|to| view.to_field(to).x).or(self.target_x).filter(|_| push == 0.0);
            let is_over_field =
                input.pointer.latest_pos().is_some_and(|at| response.rect.contains(at));
            let clicks = is_over_field
                && (input.pointer.primary_down()
                    || input.pointer.button_pressed(PointerButton::Primary));
            let presses = clicks || is_down(&[Key::Space, Key::W, Key::ArrowUp]);
            self.awaits_release =
                self.game.phase != Phase::Running || (self.awaits_release && presses);
            Controls { target_x: self.target_x, push, trigger: presses && !self.awaits_release }
        })
    }

    /// Keeps the pointer in the window while the ball is in play, where the desktop allows that.
    fn hold_pointer(&mut self, ctx: &egui::Context, holds: bool) {
        if std::mem::replace(&mut self.holds_pointer, holds) != holds {
            ctx.send_viewport_cmd(ViewportCommand::CursorGrab(if holds {
                CursorGrab::Confined
            } else {
                CursorGrab::None
            }));
        }
    }

    fn draw(&mut self, ui: &Ui, rect: Rect, mut view: View, is_calm: bool) {
        let (theme, painter) = (Theme::of(ui), ui.painter_at(rect));
        let (world, time) = (self.game.world(), self.game.shown_time());
        scoreboard::show(&painter, view.rect(world.level().field.bounds()), theme, &self.game);
        // Time stops at the win, when the pieces of the last block still look like a block.
        let is_calm = is_calm || world.outcome() == Outcome::Won;
        if !is_calm && self.game.phase == Phase::Running {
            view.origin += self.juice.shake(time);
        }
        let mut ground = MeshCanvas::new(ui.ctx(), view);
        draw_field(&mut ground, &world.level().field, &theme.palette);
        ground.paint(&painter);
        let mut actors = MeshCanvas::new(ui.ctx(), view);
        if world.is_dark() {
            let shade = if ui.visuals().dark_mode { 150 } else { 40 };
            painter.rect_filled(
                view.rect(world.level().field.bounds()),
                0,
                Color32::from_black_alpha(shade),
            );
        } else {
            self.blocks.paint(&painter, view, theme, world, time);
        }
        if !is_calm {
            self.juice.draw(&mut actors, world, time, &theme.palette);
        }
        let shows_debris = !is_calm || crate::analysis::debris_affects_play(world.level());
        let has_prompt_paddle = world.balls().all(|ball| !ball.held);
        draw_actors(
            &mut actors,
            world,
            time,
            &theme.palette,
            Style { shows_debris, has_prompt_paddle },
        );
        actors.paint(&painter);
    }
}

impl App {
    /// `seconds` have passed since the last frame. Returns whether the game is running.
    pub(super) fn show_play(&mut self, ui: &mut Ui, seconds: f64, is_blocked: bool) -> bool {
        let Some(mut play) = self.play.take() else { return false };
        let frame = egui::Frame::new().fill(Theme::of(ui).backdrop);
        egui::CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Game"));
            let room = Rect::from_min_max(rect.min + vec2(24.0, 52.0), rect.max - vec2(24.0, 44.0));
            let view = View::fitting(play.game.world().level().field.bounds(), room);
            play.view = Some(view);
            let was = play.game.phase;
            self.steer_phase(ui, &mut play, is_blocked);
            let controls = play.controls(ui, &response, view);
            let events = play.game.advance(seconds, controls);
            play.juice.note(&events, play.game.world());
            if play.game.phase != was {
                play.card_since = ui.input(|input| input.time);
                ui.ctx().request_repaint();
                self.keep_score(&mut play);
            }
            let is_in_hand = play.game.phase == Phase::Running && !play.game.is_replay();
            play.hold_pointer(ui.ctx(), is_in_hand);
            if is_in_hand && response.hovered() && !play.game.is_held_back() {
                ui.set_cursor_icon(CursorIcon::None);
            }
            play.draw(ui, rect, view, self.preferences.reduces_motion);
            self.show_card(ui, rect, &mut play, !is_blocked && was != Phase::Running);
            self.show_toast(ui, rect);
        });
        self.play.insert(play).game.phase == Phase::Running
    }

    fn steer_phase(&self, ui: &Ui, play: &mut PlayView, is_blocked: bool) {
        let (toggles, has_lost_focus) = ui.input(|input| {
            (
                input.key_pressed(Key::Escape) || input.key_pressed(Key::P),
                input.events.contains(&Event::WindowFocused(false)),
            )
        });
        match play.game.phase {
            _ if is_blocked || has_lost_focus || ui.ctx().any_popup_open() => play.game.pause(),
            Phase::Paused if toggles => play.game.phase = Phase::Running,
            _ if toggles => play.game.pause(),
            _ => {}
        }
    }

    fn keep_score(&mut self, play: &mut PlayView) {
        let game = &play.game;
        if game.phase == Phase::Over && !game.is_replay() {
            let (score, is_won) = (game.world().score(), game.world().outcome() == Outcome::Won);
            // Another window may have set a higher score during this game.
            self.synchronise_preferences();
            let old = self.preferences.best_scores.get(game.key());
            play.beaten = old.map(|old| old.score).filter(|old| *old < score);
            self.preferences.record_score(game.key(), Best { score, is_cleared: is_won });
        }
    }

    pub(super) fn leave_play(&mut self) {
        self.play.take().into_iter().for_each(|mut play| play.hold_pointer(&self.ctx, false));
    }

    pub(super) fn can_in_play(&self, command: Command) -> bool {
        self.play.as_ref().is_some_and(|play| can_in(&play.game, command))
    }

    /// Returns whether the command was one that Play does in its own way.
    pub(super) fn perform_in_play(&mut self, command: Command) -> bool {
        let Some(play) = &mut self.play else { return false };
        let game = &mut play.game;
        match command {
            Command::PlayOrReturn => self.go_to(Workspace::Design),
            Command::Retry => {
                game.retry();
                (play.juice, play.awaits_release) = (Default::default(), true);
            }
            Command::PreviousLevel | Command::NextLevel => {
                game.go_to(if command == Command::NextLevel {
                    game.place() + 1
                } else {
                    game.place() - 1
                });
                (play.juice, play.blocks) = (Default::default(), BlockMeshes::for_player());
            }
            Command::SaveReplay => {
                let (level, seed, inputs) =
                    (game.world().level().clone().into(), game.world().seed(), game.inputs());
                self.ask_for_files(
                    "Save replay",
                    Purpose::Save(Cargo::Replay { level, seed, inputs }),
                );
            }
            Command::Watch => self.ask_for_files("Watch a replay", Purpose::Visit),
            Command::Remix if game.levels.is(self.session.document.draft()) => {
                let place = game.place();
                self.go_to(Workspace::Design);
                self.session.with_document(|document| {
                    document.detach();
                    document.choose_level(place);
                });
                self.session.notice =
                    Some("This is a copy. Saving will ask for a new name.".into());
            }
            Command::Remix => {
                let level = game.world().level().clone();
                self.request(Intent::Remix(level.into()));
            }
            Command::ReduceMotion => self.preferences.reduces_motion ^= true,
            _ => return false,
        }
        true
    }
}

fn can_in(game: &Game, command: Command) -> bool {
    match command {
        Command::PreviousLevel => game.place() > 0,
        Command::NextLevel => game.has_next(),
        Command::SaveReplay => game.world().steps() > 0,
        _ => true,
    }
}
