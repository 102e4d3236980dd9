//! What an edit asks before it changes anything: about a paste, or about applying to every level.

use eframe::egui::{self, Key, Ui};

use super::App;
use super::theme::GAP;
use super::widgets::{Form, hint, primary_button};
use crate::editor::{Clash, Consequence, PasteChoice, Proposal, Question, Shared};
use crate::exchange::numbered;
use crate::wording::{listed, sentence};

/// Lines up with the label of a check box.
const INDENT: i8 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Answer<T> {
    Proceed(T),
    Cancel,
}

impl App {
    pub(super) fn show_question(&mut self) {
        let Some(mut question) = self.session.question.take_if(|_| self.dialogs.is_empty()) else {
            return;
        };
        match question {
            Question::Paste(paste) => {
                let choices = [
                    ("Use this level’s", Answer::Proceed(PasteChoice::UseOwn)),
                    ("Keep both", Answer::Proceed(PasteChoice::KeepBoth)),
                    ("Cancel", Answer::Cancel),
                ];
                match ask(&self.ctx, &choices, |ui| clashes(ui, &paste.clashes)) {
                    Some(Answer::Proceed(choice)) => self.session.finish_paste(paste, choice),
                    Some(Answer::Cancel) => {}
                    None => self.session.question = Some(Question::Paste(paste)),
                }
            }
            Question::ApplyToAll(what, ref mut all) => {
                let choices = [("Apply", Answer::Proceed(())), ("Cancel", Answer::Cancel)];
                match ask(&self.ctx, &choices, |ui| proposals(ui, what, all)) {
                    Some(Answer::Proceed(())) => self.session.apply_to_all(all),
                    Some(Answer::Cancel) => {}
                    None => self.session.question = Some(question),
                }
            }
        }
    }
}

/// Enter gives the first of the `choices`, and Escape cancels.
fn ask<T: Copy>(
    ctx: &egui::Context,
    choices: &[(&str, Answer<T>)],
    body: impl FnOnce(&mut Ui),
) -> Option<Answer<T>> {
    // With the keyboard on a control, Enter is for that control.
    let is_entered = ctx.memory(|memory| memory.focused().is_none())
        && ctx.input(|input| input.key_pressed(Key::Enter));
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(24);
    let shown = egui::Modal::new("question".into()).frame(frame).show(ctx, |ui| {
        ui.set_width(440.0);
        ui.spacing_mut().item_spacing.y = GAP;
        let most = ctx.content_rect().height() - 180.0;
        egui::ScrollArea::vertical().min_scrolled_height(most).max_height(most).show(ui, body);
        ui.add_space(GAP);
        let row = egui::vec2(ui.available_width(), 32.0);
        let buttons = |ui: &mut Ui| {
            let is_chosen = |(index, (label, _)): &(usize, &(&str, Answer<T>))| {
                let button =
                    if *index == 0 { primary_button(ui, label) } else { egui::Button::new(*label) };
                ui.add(button.min_size(egui::vec2(88.0, 32.0))).clicked()
                    || (*index == 0 && is_entered)
            };
            choices.iter().enumerate().filter(is_chosen).last().map(|(_, (_, answer))| *answer)
        };
        ui.allocate_ui_with_layout(row, egui::Layout::right_to_left(egui::Align::Center), buttons)
            .inner
    });
    let answer = shown.inner.or(shown.should_close().then_some(Answer::Cancel));
    answer.inspect(|_| ctx.request_repaint())
}

fn clashes(ui: &mut Ui, clashes: &[Clash]) {
    ui.heading("These names mean something else here");
    ui.label(
        "The pasted blocks can use what this level has, or bring their own under new names. Either way, the blocks that are here stay as they are.",
    );
    for Clash { copied, new_name, differences } in clashes {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(sentence(&copied.to_string()));
            let how = differences.as_deref().unwrap_or("what it refers to");
            hint(ui, &format!("Differs in {how}. Kept beside this level’s, it is “{new_name}”."));
        });
    }
}

fn proposals(ui: &mut Ui, what: Shared, proposals: &mut [Proposal]) {
    ui.heading(format!("Apply this level’s {} to all?", what.noun()));
    ui.label("Only what is ticked changes. Undo takes it all back.");
    let mut change = None;
    let mut form = Form::new(ui, &mut change);
    if proposals.len() > 2 {
        let first = proposals[0].is_chosen;
        let common = proposals.iter().all(|one| one.is_chosen == first).then_some(first);
        if let Some(is_on) = form.mixed_check("All of them", common, "Tick or untick every one") {
            proposals.iter_mut().for_each(|proposal| proposal.is_chosen = is_on);
        }
        form.ui.separator();
    }
    form.ui.spacing_mut().item_spacing.y = 0.0;
    for proposal in proposals {
        let label = sentence(&proposal.setting.to_string());
        form.check(&label, &mut proposal.is_chosen, "Untick it to leave it as each level has it");
        let margin = egui::Margin { left: INDENT, bottom: GAP as i8, ..egui::Margin::ZERO };
        egui::Frame::new().inner_margin(margin).show(form.ui, |ui| {
            for (consequence, numbers) in &proposal.consequences {
                let levels = numbered("level", numbers);
                let line = match consequence {
                    Consequence::Overwrites(fields) => format!("Overwrites {fields} in {levels}"),
                    Consequence::Adds => format!("Is added to {levels}"),
                    Consequence::Removes => format!("Is removed from {levels}"),
                };
                hint(ui, &line);
            }
            if !proposal.brings.is_empty() {
                let brought = listed(&Vec::from_iter(&proposal.brings));
                hint(ui, &format!("Adds {brought} where missing"));
            }
        });
    }
}
