//! Menu items and buttons that ask for a workspace's commands.

use eframe::egui::{self, Ui};

use super::{Common, WorkspaceView};
use crate::documents::Intent;
use crate::documents::names::file_name;
use crate::editor::examples::{self, EXAMPLES};
use crate::host::Platform;
use crate::ui::commands::{Command, State};
use crate::ui::theme::{icon, words};
use crate::ui::widgets::IconButton;

pub(in crate::ui) trait Controls: WorkspaceView {
    fn ask(&mut self, command: Self::Command) {
        self.asked().push(Command::Own(command));
    }

    fn state_of(&self, command: Command<Self::Command>, common: &Common) -> State {
        match command {
            _ if !command.about().is_on(common.host.platform) => State::enabled_if(false),
            Command::Own(command) => self.state(command, common),
            Command::Shell(command) => common.state(command),
        }
    }

    /// With a line between each group and the next.
    fn items(&mut self, ui: &mut Ui, common: &Common, groups: &[&[Command<Self::Command>]]) {
        ui.set_min_width(248.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding.x = 8.0;
        let is_here =
            |command: &&Command<Self::Command>| command.about().is_on(common.host.platform);
        // An empty group stands for what the caller adds.
        let groups =
            groups.iter().filter(|group| group.is_empty() || group.iter().any(|c| is_here(&c)));
        for (index, group) in groups.enumerate() {
            if index > 0 && ui.min_rect().height() > 0.0 {
                ui.separator();
            }
            for &command in group.iter().filter(is_here) {
                let (about, state) = (command.about(), self.state_of(command, common));
                let label = match command {
                    Command::Own(command) => self.label(command),
                    Command::Shell(_) => about.label.into(),
                };
                let label = words(ui.ctx()).phrase("command", &label);
                let mark = if state.is_on { icon::CHECK } else { about.icon };
                let button = egui::Button::new(format!("{mark}   {label}"))
                    .shortcut_text(about.keys_text(ui.ctx()));
                if ui
                    .add_enabled(state.is_enabled, button)
                    .on_hover_text(about.hint_in(ui.ctx()))
                    .clicked()
                {
                    self.asked().push(command);
                }
            }
        }
    }

    /// A button with the command's icon.
    fn command_button(
        &mut self,
        ui: &mut Ui,
        common: &Common,
        command: Self::Command,
        size: f32,
        framed: bool,
    ) {
        let (about, state) = (Command::Own(command).about(), self.state(command, common));
        let button =
            IconButton { icon: about.icon, label: about.label, size, framed, chosen: state.is_on };
        if ui.add_enabled(state.is_enabled, button).on_hover_text(about.tooltip(ui.ctx())).clicked()
        {
            self.ask(command);
        }
    }
}

impl<W: WorkspaceView> Controls for W {}

impl Common {
    /// The submenus of recent files and of examples.
    pub fn file_lists(&mut self, ui: &mut Ui) {
        match self.host.platform {
            Platform::Desktop => {
                self.recent_files(ui);
                self.examples(ui);
            }
            // A browser cannot go back to a file by itself.
            Platform::Site => self.examples(ui),
            Platform::Page => {}
        }
    }

    pub fn language_menu(&mut self, ui: &mut Ui) {
        ui.menu_button(format!("{}   {}", icon::TRANSLATE, self.words().get("language")), |ui| {
            for language in self.languages.clone() {
                if ui
                    .selectable_label(language.code() == self.words().code(), language.name())
                    .clicked()
                {
                    self.preferences.language = language.code().into();
                    self.suggested_language = None;
                }
            }
        });
    }

    fn recent_files(&mut self, ui: &mut Ui) {
        ui.menu_button(
            format!("{}   {}", icon::CLOCK_COUNTER_CLOCKWISE, words(ui.ctx()).get("open-recent")),
            |ui| {
                if self.preferences.recent.is_empty() {
                    ui.weak("Files that you open or save appear here");
                }
                for path in &self.preferences.recent {
                    if ui
                        .button(file_name(path))
                        .on_hover_text(path.display().to_string())
                        .clicked()
                    {
                        self.files.request(Intent::Open(path.clone()));
                    }
                }
            },
        );
    }

    fn examples(&mut self, ui: &mut Ui) {
        ui.menu_button(
            format!("{}   {}", icon::SPARKLE, words(ui.ctx()).get("open-example")),
            |ui| {
                for (index, (title, _)) in EXAMPLES.iter().enumerate() {
                    if ui.button(*title).clicked() {
                        self.files.request(Intent::Pack(examples::open(index).into()));
                    }
                }
            },
        );
    }
}
