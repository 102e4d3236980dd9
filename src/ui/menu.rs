use eframe::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;

use super::App;
use super::command::Command::{self, *};
use super::files::Intent;
use super::theme::Theme;
use super::workspace::Workspace;
use crate::editor::Tool;
use crate::editor::examples::EXAMPLES;

fn all(test: impl Fn(&Command) -> bool) -> Vec<Command> {
    Command::ALL.iter().copied().filter(test).collect()
}

impl App {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        let bar = ui.max_rect();
        ui.add_space(9.0);
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            match self.workspace {
                Workspace::Design => self.design_menus(ui),
                Workspace::Lab => self.lab_menus(ui),
                Workspace::Play => self.play_menus(ui),
            }
            ui.menu_button("Help", |ui| {
                self.items(ui, &[&[ShowPalette, ShowShortcuts, ShowAbout]])
            });
            let taken = self.workspace_switch(ui, bar, ui.cursor().left());
            ui.add_space(taken + 16.0 - ui.cursor().left());
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.add_space(8.0);
                if self.workspace == Workspace::Lab {
                    let label = if self.is_projecting() {
                        "Leave projector mode"
                    } else {
                        "Projector mode"
                    };
                    let button = ui.button(format!("{}  {label}", Projector.about().icon));
                    self.asked.extend(
                        button
                            .on_hover_text(Projector.tooltip(ui.ctx()))
                            .clicked()
                            .then_some(Projector),
                    );
                    ui.add_space(8.0);
                }
                if !self.is_projecting() {
                    ui.add(
                        egui::Label::new(
                            RichText::new(self.whereabouts()).color(Theme::of(ui).weak),
                        )
                        .truncate(),
                    );
                }
            });
        });
    }

    fn lab_menus(&mut self, ui: &mut Ui) {
        let exports =
            all(|command| matches!(command, Export(_)) && command.belongs_in(Workspace::Lab));
        ui.menu_button("File", |ui| {
            self.items(
                ui,
                &[
                    &[NewLesson, LevelInLab, Open],
                    &[Save, SaveAs],
                    &exports,
                    &[OwnFileDialog, Quit],
                ],
            )
        });
        ui.menu_button("Lesson", |ui| {
            let travel = [RunOrPause, PreviousBounce, NextBounce, PauseOnBounce, Slower, Faster];
            self.items(
                ui,
                &[
                    &[Reveal, ResetScene, PreviousStep, NextStep],
                    &travel,
                    &[EditLesson, Undo, Redo],
                ],
            );
        });
        ui.menu_button("View", |ui| {
            self.items(
                ui,
                &[&[Projector, Enlarge], &[ToggleTheme, LargerInterface, SmallerInterface]],
            )
        });
    }

    fn play_menus(&mut self, ui: &mut Ui) {
        ui.menu_button("File", |ui| {
            self.items(ui, &[&[Open]]);
            self.file_lists(ui);
            self.items(ui, &[&[], &[SaveReplay, Watch, Remix], &[OwnFileDialog, Quit]]);
        });
        ui.menu_button("Game", |ui| {
            self.items(ui, &[&[Retry, PreviousLevel, NextLevel], &[PlayOrReturn]])
        });
        ui.menu_button("View", |ui| {
            self.items(ui, &[&[ReduceMotion], &[ToggleTheme, LargerInterface, SmallerInterface]])
        });
    }

    fn design_menus(&mut self, ui: &mut Ui) {
        ui.menu_button("File", |ui| {
            self.items(ui, &[&all(|command| matches!(command, New | NewSet(_))), &[Open, Import]]);
            self.file_lists(ui);
            self.items(ui, &[&[], &[Save, SaveAs, SaveReplay]]);
            let exports = all(|command| {
                matches!(command, Export(_)) && command.belongs_in(Workspace::Design)
            });
            ui.menu_button(format!("{}   Export", icon::EXPORT), |ui| self.items(ui, &[&exports]));
            self.items(ui, &[&[], &[OwnFileDialog, Quit]]);
        });
        ui.menu_button("Edit", |ui| {
            self.items(ui, &[&[Undo, Redo]]);
            ui.menu_button(format!("{}   History", icon::CLOCK_COUNTER_CLOCKWISE), |ui| {
                self.history(ui)
            });
            self.items(ui, &[&[], &[Cut, Copy, Paste, Duplicate, Delete, SelectAll], &[]]);
            let arrangements = all(|command| matches!(command, Arrange(_)));
            ui.menu_button(format!("{}   Arrange", icon::ALIGN_LEFT), |ui| {
                self.items(ui, &[&arrangements])
            });
            let tools = all(|command| matches!(command, Use(_)));
            ui.menu_button(format!("{}   Tools", icon::PENCIL_SIMPLE), |ui| {
                self.items(ui, &[&tools, &[ToggleMirror]])
            });
        });
        ui.menu_button("View", |ui| {
            self.items(
                ui,
                &[
                    &[ZoomIn, ZoomOut, Fit],
                    &[ToggleGrid, TogglePath],
                    &all(|command| matches!(command, ShowPanel(_))),
                    &[ToggleTheme, LargerInterface, SmallerInterface],
                ],
            );
        });
        ui.menu_button("Level", |ui| {
            let travel = [StepBack, StepForward, PreviousBounce, NextBounce];
            self.items(
                ui,
                &[
                    &[RunOrPause, Restart, Use(Tool::Paddle), PlayOrReturn],
                    &travel,
                    &[Slower, Faster],
                    &[PreviousLevel, NextLevel],
                ],
            );
        });
        ui.menu_button("Pack", |ui| self.pack_menu(ui));
    }

    pub(super) fn pack_menu(&mut self, ui: &mut Ui) {
        let [levels, gifts] = [
            all(|command| matches!(command, Levels(_))),
            all(|command| matches!(command, GiveToAll(_))),
        ];
        self.items(ui, &[&levels, &gifts, &[TestPack], &[AddLevelsFromFile, SplitPack]]);
    }

    fn history(&mut self, ui: &mut Ui) {
        let (document, mut chosen) = (&self.session.document, None);
        let names: Vec<&str> =
            std::iter::once(document.oldest_state_name()).chain(document.history()).collect();
        egui::ScrollArea::vertical().max_height(420.0).stick_to_bottom(true).show(ui, |ui| {
            ui.set_min_width(220.0);
            for (steps, name) in names.into_iter().enumerate() {
                let text = if steps > document.undo_steps() {
                    RichText::new(name).weak().italics()
                } else {
                    RichText::new(name)
                };
                chosen = chosen.or(ui
                    .selectable_label(steps == document.undo_steps(), text)
                    .clicked()
                    .then_some(steps));
            }
        });
        if let Some(steps) = chosen {
            self.session.with_document(|document| document.travel_to(steps));
        }
    }

    fn whereabouts(&self) -> String {
        let (document, lab) = (&self.session.document, &self.lab.lab);
        let state = |is_unsaved: bool, has_file: bool| {
            self.files.activity().unwrap_or(match (is_unsaved, has_file) {
                (true, _) => "unsaved changes",
                (false, true) => "saved",
                (false, false) => "no file yet",
            })
        };
        if self.workspace == Workspace::Lab {
            return match (lab.has_unsaved_changes(), lab.file.is_some()) {
                (false, false) => String::new(),
                (is_unsaved, has_file) => {
                    format!("{} · {}", self.lesson_name(), state(is_unsaved, has_file))
                }
            };
        }
        if self.workspace == Workspace::Play {
            return self.files.activity().map_or_else(|| self.document_name(), String::from);
        }
        let level = document.draft().pack.as_ref().map(|_| {
            format!(" › {}", super::sidebar::level_title(document.level(), document.current()))
        });
        let state = state(document.has_unsaved_changes(), document.file().is_some());
        format!("{}{} · {state}", self.document_name(), level.unwrap_or_default())
    }

    fn items(&mut self, ui: &mut Ui, groups: &[&[Command]]) {
        ui.set_min_width(248.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding.x = 8.0;
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.iter().for_each(|&command| self.item(ui, command));
        }
    }

    fn item(&mut self, ui: &mut Ui, command: Command) {
        let (about, document) = (command.about(), &self.session.document);
        let change = match command {
            _ if self.workspace != Workspace::Design => None,
            Undo => document.undo_name(),
            Redo => document.redo_name(),
            _ => None,
        };
        let label =
            change.map_or(about.label.into(), |change| format!("{}: {change}", about.label));
        let mark = if self.is_on(command) == Some(true) { icon::CHECK } else { about.icon };
        let button = egui::Button::new(format!("{mark}   {label}"))
            .shortcut_text(command.keys_text(ui.ctx()));
        if ui.add_enabled(self.can(command), button).on_hover_text(about.hint).clicked() {
            self.asked.push(command);
        }
    }

    fn file_lists(&mut self, ui: &mut Ui) {
        let mut chosen = None;
        ui.menu_button(format!("{}   Open recent", icon::CLOCK_COUNTER_CLOCKWISE), |ui| {
            if self.preferences.recent.is_empty() {
                ui.weak("Files that you open or save appear here");
            }
            for path in &self.preferences.recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                    chosen = Some(Intent::Open(path.clone()));
                }
            }
        });
        ui.menu_button(format!("{}   Open an example", icon::SPARKLE), |ui| {
            for (index, (title, _)) in EXAMPLES.iter().enumerate() {
                if ui.button(*title).clicked() {
                    chosen = Some(Intent::Example(index));
                }
            }
        });
        if let Some(intent) = chosen {
            self.request(intent);
        }
    }
}
