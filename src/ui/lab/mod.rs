//! The Lab workspace.

mod board;
mod commands;
mod editing;
mod explanation;
mod measurements;
mod panel;
mod tools;

use eframe::egui::{self, Key, Margin, RichText, Ui};

pub(super) use commands::LabCommand;

use super::commands::Command::{self, Own, Shell};
use super::commands::ShellCommand::{
    DownloadSource, LargerInterface, OpenLink, OwnFileDialog, Quit, Share, SmallerInterface,
    ToggleTheme,
};
use super::commands::{CommandSet, State};
use super::theme::{MARGIN, Theme, is_narrow};
use super::workspace::{Common, Controls, Frame, WorkspaceView};
use crate::documents::{Document, Intent, OpenDocument, Shareable};
use crate::lab::{Handle, Lab};
use crate::level::lesson::Lesson;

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
    pub view: Option<super::widgets::View>,
    asked: Vec<Command<LabCommand>>,
}

/// At its step number `place`, from 0.
fn open_lesson(lesson: &Lesson, place: usize, common: &mut Common) {
    let mut document = Document::new(lesson.clone());
    document.turn_to(place);
    common.files.request(Intent::Lesson(document.into()));
}

impl LabView {
    pub fn leave(&mut self, common: &mut Common) {
        self.lab.commit();
        self.lab.is_playing = false;
        common.set_projector(false);
    }
}

impl WorkspaceView for LabView {
    type Command = LabCommand;

    const GESTURES: &[(&str, &str)] = &[
        ("Place, aim and turn", "Drag a round handle"),
        ("Drag more finely", "Hold Ctrl"),
        ("Mark a guess", "Click"),
    ];

    fn asked(&mut self) -> &mut Vec<Command<LabCommand>> {
        &mut self.asked
    }

    fn state(&self, command: LabCommand, common: &Common) -> State {
        command.state(self, common)
    }

    fn perform(&mut self, command: LabCommand, common: &mut Common) {
        command.perform(self, common);
    }

    fn shareables(&self) -> Vec<Shareable> {
        vec![Shareable::Lesson(self.lab.lesson().clone())]
    }

    fn menus(&mut self, ui: &mut Ui, common: &mut Common) {
        use LabCommand::*;
        ui.menu_button("File", |ui| {
            let exports =
                Command::those(|command| matches!(command, ExportPicture(_) | ExportTable));
            let (open, last) = (
                [Own(NewLesson), Own(LevelInLab), Own(Open), Shell(OpenLink)],
                [OwnFileDialog, Quit].map(Shell),
            );
            let saves = [Own(Save), Own(SaveAs), Shell(Share), Shell(DownloadSource)];
            self.items(ui, common, &[&open, &saves, &exports, &last]);
        });
        ui.menu_button("Lesson", |ui| {
            let steps = [Reveal, ResetScene, PreviousStep, NextStep].map(Own);
            let travel =
                [RunOrPause, PreviousBounce, NextBounce, PauseOnBounce, Slower, Faster].map(Own);
            self.items(ui, common, &[&steps, &travel, &[EditLesson, Undo, Redo].map(Own)]);
        });
        ui.menu_button("View", |ui| {
            self.items(
                ui,
                common,
                &[
                    &[Projector, Enlarge].map(Own),
                    &[ToggleTheme, LargerInterface, SmallerInterface].map(Shell),
                ],
            );
        });
    }

    fn corner(&mut self, ui: &mut Ui, common: &Common) {
        if is_narrow(ui.ctx()) && !common.is_projecting() {
            return;
        }
        let about = LabCommand::Projector.about();
        let label = if common.is_projecting() { "Leave projector mode" } else { about.label };
        if ui
            .button(format!("{}  {label}", about.icon))
            .on_hover_text(about.tooltip(ui.ctx()))
            .clicked()
        {
            self.ask(LabCommand::Projector);
        }
        ui.add_space(8.0);
        let document = &self.lab.document;
        if !common.is_projecting() && (document.has_unsaved_changes() || document.file().is_some())
        {
            let text = format!("{} · {}", document.name(), common.saved_state(document));
            ui.add(egui::Label::new(RichText::new(text).color(Theme::of(ui).weak)).truncate());
        }
    }

    fn show(&mut self, ui: &mut Ui, common: &mut Common, frame: Frame) -> bool {
        if common.is_projecting() {
            let height = ui.ctx().content_rect().height() * ui.ctx().zoom_factor();
            ui.ctx().set_zoom_factor(
                ((height / PROJECTOR_POINTS * 20.0).floor() / 20.0).clamp(1.0, 3.0),
            );
            if !frame.is_blocked
                && !ui.ctx().any_popup_open()
                && ui.input(|input| input.key_pressed(Key::Escape))
            {
                common.set_projector(false);
            }
        }
        self.lab.advance(frame.seconds);
        let theme = Theme::of(ui);
        let width = (0.33 * ui.available_width()).clamp(300.0, 440.0);
        let is_stacked = is_narrow(ui.ctx()) && ui.available_height() > ui.available_width();
        let side = match is_stacked {
            true => egui::Panel::bottom("lesson below").exact_size(0.42 * ui.available_height()),
            false => egui::Panel::right("lesson").exact_size(width),
        };
        let side = side.resizable(false);
        if !self.is_enlarged {
            side.frame(theme.panel_frame(Margin::ZERO))
                .show(ui, |ui| self.lesson_panel(ui, common));
        }
        let bar = |top: i8| theme.panel_frame(Margin::symmetric(MARGIN - 4, top));
        egui::Panel::bottom("lab transport")
            .exact_size(48.0)
            .frame(bar(0))
            .show(ui, |ui| self.transport(ui, common));
        egui::Panel::top("lab tools")
            .resizable(false)
            .frame(bar(6))
            .show(ui, |ui| tools::show(ui, self));
        let ground = if ui.visuals().dark_mode { theme.backdrop } else { theme.well };
        egui::CentralPanel::no_frame().frame(egui::Frame::new().fill(ground)).show(ui, |ui| {
            let area = ui.max_rect();
            self.show_board(ui, common.is_touched);
            common.toast.show(ui, area);
        });
        self.lab.is_playing
    }
}
