//! Questions and messages that have to be answered before anything else.

use eframe::egui::{self, Key, RichText, Ui};

use super::App;
use super::command::Command;
use super::files::{Intent, Outlet, Purpose, Saving};
use super::import::ImportWindow;
use super::theme::{GAP, Theme};
use super::widgets::primary_button;
use super::workspace::Workspace;
use crate::editor::recovery::{Origin, Slot};
use crate::exchange::Export;
use crate::sim::PHYSICS_VERSION;

#[derive(Debug)]
pub(super) enum Dialog {
    Unsaved(Intent),
    UnsavedLesson(Intent),
    Replace(Saving),
    Comments(Saving),
    Recover(Origin, std::sync::Arc<Slot>),
    ChangedOutside,
    LessonChangedOutside,
    /// A save or an export that failed, and can be tried `again` with another file.
    NotWritten {
        title: String,
        lines: Vec<String>,
        again: Purpose,
    },
    /// With what the user should know first.
    Export(Export, Outlet, Vec<String>),
    Import(Box<ImportWindow>),
    Message {
        title: String,
        lines: Vec<String>,
    },
    Shortcuts(Workspace),
    About,
}

const MOUSE: [(&str, &str); 9] = [
    ("Cancel, or let go", "Esc"),
    ("Pan", "Middle-drag, Shift+wheel"),
    ("Zoom", "Wheel or pinch"),
    ("Erase with the brush", "Right-drag"),
    ("Pick a block's kind", "Alt+click"),
    ("Drag without snapping", "Hold Ctrl"),
    ("Nudge the selection", "Arrow keys"),
    ("Move the paddle", "A and D, or drag it"),
    ("Launch and fire", "W, or click"),
];

impl App {
    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialogs.pop() else { return };
        if let Dialog::Import(window) = &mut dialog {
            let Some(answer) = window.show(&self.ctx, &self.host) else {
                return self.dialogs.push(dialog);
            };
            self.ctx.request_repaint();
            return self.finish_importing(window, answer);
        }
        let name = if matches!(dialog, Dialog::UnsavedLesson(_) | Dialog::LessonChangedOutside) {
            self.lesson_name()
        } else {
            self.document_name()
        };
        let choices: &[&str] = match dialog {
            Dialog::Unsaved(_) | Dialog::UnsavedLesson(_) => &["Save", "Cancel", "Don’t save"],
            Dialog::Replace(_) => &["Cancel", "Replace"],
            Dialog::Comments(_) => &["Save and keep a backup", "Cancel"],
            Dialog::Recover(..) => &["Recover", "Ask next time", "Discard"],
            Dialog::ChangedOutside | Dialog::LessonChangedOutside => &["Keep mine", "Reload"],
            Dialog::NotWritten { .. } => &["Save as…", "Cancel"],
            Dialog::Export(..) => &["Export", "Cancel"],
            _ => &["OK"],
        };
        // The Enter that finishes a number must not also answer.
        let takes_enter = self.ctx.memory(|memory| memory.focused().is_none());
        let modal = egui::Modal::new("dialog".into())
            .frame(egui::Frame::window(&self.ctx.global_style()).inner_margin(24));
        let shown = modal.show(&self.ctx, |ui| {
            ui.set_width(if matches!(dialog, Dialog::Shortcuts(_)) { 720.0 } else { 440.0 });
            ui.spacing_mut().item_spacing.y = GAP;
            let most = ui.ctx().content_rect().height() - 180.0;
            egui::ScrollArea::vertical()
                .min_scrolled_height(most)
                .max_height(most)
                .show(ui, |ui| body(ui, &dialog, &name));
            ui.add_space(GAP);
            buttons(ui, choices, takes_enter)
        });
        let choice = shown.inner.or(shown.should_close().then_some("Cancel"));
        match (choice, dialog) {
            (None, dialog) => return self.dialogs.push(dialog),
            (Some("Save"), Dialog::Unsaved(intent)) => self.save(Some(intent)),
            (Some("Don’t save"), Dialog::Unsaved(intent)) => self.proceed(intent),
            (Some("Save"), Dialog::UnsavedLesson(intent)) => self.save_lesson(Some(intent), false),
            (Some("Don’t save"), Dialog::UnsavedLesson(intent)) => self.carry_out(intent),
            (Some("Save and keep a backup"), Dialog::Comments(saving)) => {
                self.start_saving(Saving { is_warned: true, ..saving })
            }
            (Some("Recover"), Dialog::Recover(_, slot)) => self.recover(slot),
            (Some("Discard"), Dialog::Recover(_, slot)) => slot.clear(),
            (Some("Reload"), Dialog::ChangedOutside) => self.reload(),
            (_, Dialog::ChangedOutside) => self.accept_outside_change(),
            (Some("Reload"), Dialog::LessonChangedOutside) => self.reload_lesson(),
            (_, Dialog::LessonChangedOutside) => self.accept_outside_change_to_lesson(),
            (Some("Replace"), Dialog::Replace(saving)) => self.start_saving(saving),
            (Some("Save as…"), Dialog::NotWritten { again, .. }) => {
                self.ask_for_files("Save as", again)
            }
            (Some("Export"), Dialog::Export(export, outlet, _)) => {
                self.write_export(export, outlet)
            }
            _ => {}
        }
        self.ctx.request_repaint();
    }
}

/// The first is the safe one, which Enter chooses.
fn buttons(ui: &mut Ui, choices: &[&'static str], takes_enter: bool) -> Option<&'static str> {
    let entered = takes_enter && ui.input(|input| input.key_pressed(Key::Enter));
    let row = egui::vec2(ui.available_width(), 32.0);
    let chosen =
        ui.allocate_ui_with_layout(row, egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let clicked = |(index, label): &(usize, &&str)| {
                let button = if *index == 0 {
                    primary_button(ui, label)
                } else {
                    egui::Button::new(**label)
                };
                ui.add(button.min_size(egui::vec2(88.0, 32.0))).clicked()
            };
            choices.iter().enumerate().filter(clicked).last().map(|(_, label)| *label)
        });
    chosen.inner.or(entered.then(|| choices[0]))
}

fn body(ui: &mut Ui, dialog: &Dialog, document: &str) {
    let mut say = |title: &str, lines: &[String]| {
        ui.heading(title);
        lines.iter().for_each(|line| _ = ui.add(egui::Label::new(line).selectable(true)));
    };
    match dialog {
        Dialog::Unsaved(_) | Dialog::UnsavedLesson(_) => say(&format!("Save your changes to {document}?"), &["If you don’t, they are lost.".into()]),
        Dialog::Replace(saving) => say("Replace the file?", &[format!("{} already exists.", saving.path.display())]),
        Dialog::Recover(origin, _) => say(
            &format!("Recover your unsaved work on {}?", if origin.name.is_empty() { "a document" } else { &origin.name }),
            &["Carom closed before it was saved. Recovering opens it as it was, and changes no file until you save.".into()],
        ),
        Dialog::Comments(saving) => say(
            "This file has comments",
            &[format!("Carom does not write comments, so saving takes them out of {}. The old file will be kept beside it, with .bak added to its name.", saving.path.display())],
        ),
        Dialog::ChangedOutside | Dialog::LessonChangedOutside => say(
            &format!("Another program has changed {document}"),
            &["If you keep your version, your next save replaces theirs. If you reload, Undo brings yours back.".into()],
        ),
        Dialog::Export(.., lines) => say("Before you export", lines),
        Dialog::Import(_) => {}
        Dialog::Message { title, lines } | Dialog::NotWritten { title, lines, .. } => say(title, lines),
        Dialog::About => say(
            &format!("Carom {}", env!("CARGO_PKG_VERSION")),
            &[
                "A level editor and physics sandbox for block-breaker games.".into(),
                format!("File format {}, physics version {PHYSICS_VERSION}.", crate::level::FORMAT_VERSION),
                "MIT or Apache-2.0. Set in Inter (SIL Open Font License), with Phosphor icons (MIT).".into(),
            ],
        ),
        Dialog::Shortcuts(workspace) => {
            say("Mouse and keys", &[]);
            shortcuts(ui, *workspace);
        }
    }
}

fn shortcuts(ui: &mut Ui, workspace: Workspace) {
    let mouse: &[(&str, &str)] = match workspace {
        Workspace::Design => &MOUSE,
        Workspace::Lab => &[
            ("Place, aim and turn", "Drag a round handle"),
            ("Drag more finely", "Hold Ctrl"),
            ("Mark a guess", "Click"),
        ],
        Workspace::Play => &super::play::CONTROLS,
    };
    let keyed = Command::ALL
        .iter()
        .filter(|command| command.belongs_in(workspace))
        .map(|command| (command.about().label, command.keys_text(ui.ctx())));
    let rows: Vec<(&str, String)> = keyed
        .filter(|(_, keys)| !keys.is_empty())
        .chain(mouse.iter().map(|&(what, how)| (what, how.into())))
        .collect();
    let (left, right) = rows.split_at(rows.len().div_ceil(2));
    ui.columns(2, |columns| {
        for (index, (ui, rows)) in columns.iter_mut().zip([left, right]).enumerate() {
            egui::Grid::new(("shortcuts", index)).min_col_width(172.0).min_row_height(16.0).show(
                ui,
                |ui| {
                    for (what, how) in rows {
                        ui.label(*what);
                        ui.label(RichText::new(how).color(Theme::of(ui).weak));
                        ui.end_row();
                    }
                },
            );
        }
    });
}
