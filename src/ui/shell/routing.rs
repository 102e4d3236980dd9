//! One face for the three workspaces, whose commands are of three types.

use eframe::egui::Ui;

use crate::documents::Shareable;
use crate::ui::commands::{About, Command, ShellCommand, State, take_pressed};
use crate::ui::workspace::{Common, Controls, Frame, WorkspaceView};

pub(super) enum Performed {
    /// The workspace has done it, or it was not enabled.
    Done,
    /// It is for the shell to do.
    Shell(ShellCommand),
}

pub(super) trait Routed {
    /// Every command that can be given in it.
    fn commands(&self, common: &Common) -> Vec<(About, State)>;

    /// By its place in [`commands`](Self::commands).
    fn ask_by_place(&mut self, place: usize, common: &Common);

    fn ask_shell(&mut self, command: ShellCommand);

    fn gestures(&self) -> &'static [(&'static str, &'static str)];

    fn take_keys(&mut self, common: &Common);

    /// The next command that has been asked for, if any.
    fn perform_next(&mut self, common: &mut Common) -> Option<Performed>;

    fn offers(&self) -> Vec<Shareable>;

    /// With the Help menu after its own.
    fn show_menus(&mut self, ui: &mut Ui, common: &mut Common);

    fn show_corner(&mut self, ui: &mut Ui, common: &Common);

    fn show_body(&mut self, ui: &mut Ui, common: &mut Common, frame: Frame) -> bool;
}

impl<W: WorkspaceView> Routed for W {
    fn commands(&self, common: &Common) -> Vec<(About, State)> {
        Command::all_on(common.host.platform)
            .map(|command| (command.about(), self.state_of(command, common)))
            .collect()
    }

    fn ask_by_place(&mut self, place: usize, common: &Common) {
        self.asked().extend(Command::all_on(common.host.platform).nth(place));
    }

    fn ask_shell(&mut self, command: ShellCommand) {
        self.asked().push(Command::Shell(command));
    }

    fn gestures(&self) -> &'static [(&'static str, &'static str)] {
        W::GESTURES
    }

    fn take_keys(&mut self, common: &Common) {
        self.asked().extend(take_pressed(&common.ctx, common.host.platform));
    }

    fn perform_next(&mut self, common: &mut Common) -> Option<Performed> {
        let command = (!self.asked().is_empty()).then(|| self.asked().remove(0))?;
        match command {
            _ if !self.state_of(command, common).is_enabled => {}
            Command::Own(command) => self.perform(command, common),
            Command::Shell(command) => return Some(Performed::Shell(command)),
        }
        Some(Performed::Done)
    }

    fn offers(&self) -> Vec<Shareable> {
        self.shareables()
    }

    fn show_menus(&mut self, ui: &mut Ui, common: &mut Common) {
        self.menus(ui, common);
        let help =
            [ShellCommand::ShowPalette, ShellCommand::ShowShortcuts, ShellCommand::ShowAbout];
        ui.menu_button(common.words().get("menu-help"), |ui| {
            self.items(ui, common, &[&help.map(Command::Shell)])
        });
    }

    fn show_corner(&mut self, ui: &mut Ui, common: &Common) {
        self.corner(ui, common);
    }

    fn show_body(&mut self, ui: &mut Ui, common: &mut Common, frame: Frame) -> bool {
        self.show(ui, common, frame)
    }
}
