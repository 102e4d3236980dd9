//! The lesson's words, and the buttons that go through it.

use eframe::egui::{self, Margin, RichText, Ui, vec2};

use super::{LabCommand, LabView, editing, measurements, open_lesson};
use crate::lab::shipped_lessons;
use crate::ui::commands::{Command, CommandSet};
use crate::ui::theme::{GAP, MARGIN, RADIUS, Theme, bold, icon, regular};
use crate::ui::widgets::primary_button;
use crate::ui::workspace::{Common, WorkspaceView};

impl LabView {
    pub(super) fn lesson_panel(&mut self, ui: &mut Ui, common: &mut Common) {
        // The buttons stay where they are, however long a step's words.
        let frame = egui::Frame::new().inner_margin(Margin::symmetric(MARGIN, 8));
        egui::Panel::bottom("step buttons")
            .exact_size(48.0)
            .frame(frame)
            .show(ui, |ui| self.step_buttons(ui, common));
        let page = (self.lab.place(), self.lab.shipped_place(), self.lab.is_editing);
        egui::ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, |ui| {
            frame.show(ui, |ui| {
                self.lesson_heading(ui, common);
                if self.lab.is_editing {
                    self.asked.extend(editing::show(ui, &mut self.lab).map(Command::Own));
                } else {
                    self.step_words(ui);
                }
                let export = measurements::show(ui, &mut self.lab);
                self.asked.extend(export.map(Command::Own));
            });
        });
    }

    fn lesson_heading(&mut self, ui: &mut Ui, common: &mut Common) {
        let (theme, lab, place) = (Theme::of(ui), &self.lab, self.lab.shipped_place());
        let number = place.map_or("Lessons".into(), |place| format!("Lesson {}", place + 1));
        let step = format!("Step {} of {}", lab.place() + 1, lab.lesson().steps.len());
        let is_editing = lab.is_editing;
        if common.is_page() {
            ui.label(RichText::new(step).color(theme.weak));
            return;
        }
        ui.horizontal(|ui| {
            let button = ui
                .button(format!("{number} {}", icon::CARET_DOWN))
                .on_hover_text("Choose a lesson");
            egui::Popup::menu(&button).show(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for (index, lesson) in shipped_lessons().iter().enumerate() {
                    if ui
                        .selectable_label(
                            place == Some(index),
                            format!("{}. {}", index + 1, lesson.title),
                        )
                        .clicked()
                    {
                        open_lesson(lesson, 0, common);
                    }
                }
            });
            ui.label(RichText::new(step).color(theme.weak));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let label = if is_editing { "Done" } else { "Edit" };
                let button = ui
                    .add(egui::Button::new(label).selected(is_editing))
                    .on_hover_text(LabCommand::EditLesson.about().tooltip(ui.ctx()));
                self.asked.extend(button.clicked().then_some(Command::Own(LabCommand::EditLesson)));
            });
        });
    }

    fn step_words(&self, ui: &mut Ui) {
        let (theme, lab) = (Theme::of(ui), &self.lab);
        let (step, size) = (lab.step(), if ui.available_width() > 340.0 { 16.0 } else { 14.0 });
        ui.label(RichText::new(&lab.lesson().title).font(bold(size + 6.0)));
        let fallback = "Drag the ball, the arrow that aims it, or a mirror. Choose Edit to write a lesson around this scene.";
        let text =
            if step.text.is_empty() && step.question.is_empty() { fallback } else { &step.text };
        ui.label(RichText::new(text).font(regular(size)));
        if !step.question.is_empty() {
            ui.label(RichText::new(&step.question).font(bold(size)));
        }
        if lab.is_revealed() && !step.answer.is_empty() {
            egui::Frame::new().fill(theme.chosen).corner_radius(RADIUS).inner_margin(8).show(
                ui,
                |ui| {
                    ui.set_width(ui.available_width());
                    ui.label(RichText::new(&step.answer).font(regular(size)));
                },
            );
        }
    }

    fn step_buttons(&mut self, ui: &mut Ui, common: &Common) {
        let width = (ui.available_width() - 3.0 * GAP) / 4.0;
        let leading = if self.state(LabCommand::Reveal, common).is_enabled {
            LabCommand::Reveal
        } else {
            LabCommand::NextStep
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 0.0;
            for command in [
                LabCommand::Reveal,
                LabCommand::ResetScene,
                LabCommand::PreviousStep,
                LabCommand::NextStep,
            ] {
                let (label, can) = (command.about().label, self.state(command, common).is_enabled);
                let button = if command == leading && can {
                    primary_button(ui, label)
                } else {
                    egui::Button::new(RichText::new(label).font(bold(13.0)))
                };
                let response =
                    ui.add_enabled_ui(can, |ui| ui.add_sized(vec2(width, 32.0), button)).inner;
                self.asked.extend(
                    response
                        .on_hover_text(command.about().tooltip(ui.ctx()))
                        .clicked()
                        .then_some(Command::Own(command)),
                );
            }
        });
    }
}
