//! The Lab workspace.

mod board;
mod editing;
mod explanation;
mod measurements;
mod panel;
mod tools;

use eframe::egui::{self, Key, Margin, Ui, ViewportCommand};

use super::App;
use super::command::Command;
use super::files::{Intent, Purpose, file_name};
use super::theme::{MARGIN, Theme};
use super::transport::next_speed;
use crate::lab::{Handle, Lab, shipped_lessons};
use crate::level::lesson::{Lesson, plain_scene};

/// In projector mode the interface is scaled so that the screen is this many points tall.
const PROJECTOR_POINTS: f32 = 600.0;

#[derive(Default)]
pub(super) struct LabView {
    pub lab: Lab,
    /// The diagram has the panel's room too.
    pub is_enlarged: bool,
    /// With the side that it was taken on.
    held: Option<(Handle, usize)>,
    /// Where the first side was last drawn.
    pub view: Option<super::mesh_canvas::View>,
}

impl App {
    /// `seconds` have passed since the last frame. Returns whether the shot is playing.
    pub(super) fn show_lab(&mut self, ui: &mut Ui, seconds: f64, is_blocked: bool) -> bool {
        if self.is_projecting() {
            let height = ui.ctx().content_rect().height() * self.ctx.zoom_factor();
            let scale = ((height / PROJECTOR_POINTS * 20.0).floor() / 20.0).clamp(1.0, 3.0);
            self.ctx.set_zoom_factor(scale);
            if !is_blocked
                && !ui.ctx().any_popup_open()
                && ui.input(|input| input.key_pressed(Key::Escape))
            {
                self.set_projector(false);
            }
        }
        self.lab.lab.advance(seconds);
        let theme = Theme::of(ui);
        let width = (0.33 * ui.available_width()).clamp(300.0, 440.0);
        let side = egui::Panel::right("lesson").resizable(false).exact_size(width);
        if !self.lab.is_enlarged {
            side.frame(theme.panel_frame(Margin::ZERO)).show(ui, |ui| self.lesson_panel(ui));
        }
        let bar = |top: i8| theme.panel_frame(Margin::symmetric(MARGIN - 4, top));
        egui::Panel::bottom("lab transport")
            .exact_size(48.0)
            .frame(bar(0))
            .show(ui, |ui| self.lab_transport(ui));
        egui::Panel::top("lab tools")
            .resizable(false)
            .frame(bar(6))
            .show(ui, |ui| tools::show(ui, &mut self.lab));
        let ground = if ui.visuals().dark_mode { theme.backdrop } else { theme.well };
        egui::CentralPanel::no_frame().frame(egui::Frame::new().fill(ground)).show(ui, |ui| {
            let area = ui.max_rect();
            self.lab.show_board(ui);
            self.show_toast(ui, area);
        });
        self.lab.lab.is_playing
    }

    pub(super) fn lesson_name(&self) -> String {
        let lab = &self.lab.lab;
        let title = Some(lab.lesson().title.clone()).filter(|title| !title.trim().is_empty());
        lab.file
            .as_ref()
            .map(|file| file_name(&file.path))
            .or(title)
            .unwrap_or("Untitled lesson".into())
    }

    pub(super) fn is_projecting(&self) -> bool {
        self.preferences.scale_before_projector.is_some()
    }

    pub(super) fn set_projector(&mut self, is_on: bool) {
        if is_on != self.is_projecting() {
            let before = std::mem::replace(
                &mut self.preferences.scale_before_projector,
                is_on.then(|| self.ctx.zoom_factor()),
            );
            before.into_iter().for_each(|scale| self.ctx.set_zoom_factor(scale));
            self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(is_on));
        }
    }

    /// The lesson's place among the shipped ones, if it is one of them.
    fn shipped_place(&self) -> Option<usize> {
        let lab = &self.lab.lab;
        shipped_lessons()
            .iter()
            .position(|lesson| lab.file.is_none() && lesson.title == lab.lesson().title)
    }

    fn next_lesson(&self) -> Option<&'static Lesson> {
        shipped_lessons().get(self.shipped_place()? + 1)
    }

    fn previous_lesson(&self) -> Option<&'static Lesson> {
        shipped_lessons().get(self.shipped_place()?.checked_sub(1)?)
    }

    fn open_lesson(&mut self, lesson: Lesson) {
        self.request(Intent::lesson(lesson, None));
    }

    pub(super) fn can_in_lab(&self, command: Command) -> bool {
        let lab = &self.lab.lab;
        match command {
            Command::Undo => lab.can_travel(-1),
            Command::Redo => lab.can_travel(1),
            Command::Delete => lab.is_editing && lab.mirror.is_some(),
            Command::Reveal => lab.has_something_to_reveal(),
            Command::PreviousStep => lab.place() > 0 || self.previous_lesson().is_some(),
            Command::NextStep => {
                lab.place() + 1 < lab.lesson().steps.len() || self.next_lesson().is_some()
            }
            Command::LargerInterface | Command::SmallerInterface | Command::ToggleTheme => {
                !self.is_projecting()
            }
            _ => true,
        }
    }

    /// Returns whether the command was one that the Lab does in its own way.
    pub(super) fn perform_in_lab(&mut self, command: Command) -> bool {
        let lab = &mut self.lab.lab;
        match command {
            Command::Undo => lab.travel(-1),
            Command::Redo => lab.travel(1),
            Command::Delete => lab.remove_mirror(),
            Command::RunOrPause => lab.play_or_pause(),
            Command::PreviousBounce => lab.previous_bounce(),
            Command::NextBounce => lab.next_bounce(),
            Command::Slower | Command::Faster => lab.speed = next_speed(lab.speed, command),
            Command::PauseOnBounce => lab.pauses_on_bounce ^= true,
            Command::ResetScene => lab.reset(),
            Command::Reveal => lab.reveal(),
            Command::EditLesson => {
                lab.set_editing(!lab.is_editing);
                self.lab.is_enlarged = false;
            }
            Command::Enlarge => self.lab.is_enlarged ^= true,
            Command::PreviousStep if lab.place() > 0 => lab.go_to(lab.place() - 1),
            Command::PreviousStep => {
                if let Some(lesson) = self.previous_lesson() {
                    let place = lesson.steps.len() - 1;
                    self.request(Intent::Lesson {
                        lesson: lesson.clone().into(),
                        file: None,
                        place,
                    });
                }
            }
            Command::NextStep if lab.place() + 1 < lab.lesson().steps.len() => {
                lab.go_to(lab.place() + 1)
            }
            Command::NextStep => {
                self.next_lesson().cloned().into_iter().for_each(|next| self.open_lesson(next))
            }
            Command::NewLesson => {
                let mut lesson = Lesson::of_scene("New lesson", plain_scene());
                (lesson.steps[0].bounces, lesson.steps[0].seconds) = (1, 3.2);
                self.open_lesson(lesson);
            }
            Command::LevelInLab => {
                let level = self.session.level();
                self.open_lesson(Lesson::of_scene(&level.name, crate::level::Level::clone(level)));
            }
            Command::Open => {
                self.ask_for_files("Open a lesson, or a level to measure", Purpose::Visit)
            }
            Command::Save | Command::SaveAs => self.save_lesson(None, command == Command::SaveAs),
            Command::Projector => self.set_projector(!self.is_projecting()),
            _ => return false,
        }
        true
    }
}
