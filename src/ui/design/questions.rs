//! What an edit asks before it changes anything: about a paste, or about applying to every level.

use eframe::egui::{self, Ui};

use super::DesignView;
use crate::editor::{Clash, Consequence, PasteChoice, Proposal, Question, Shared};
use crate::exchange::numbered;
use crate::ui::theme::GAP;
use crate::ui::widgets::{Dialog, Form, hint};
use crate::wording::{listed, sentence};

/// Lines up with the label of a check box.
const INDENT: i8 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Answer<T> {
    Proceed(T),
    Cancel,
}

impl DesignView {
    pub fn has_question(&self) -> bool {
        self.session.question.is_some()
    }

    pub fn show_question(&mut self, ctx: &egui::Context) {
        let Some(mut question) = self.session.question.take() else {
            return;
        };
        match question {
            Question::Paste(paste) => {
                let choices = [
                    (Answer::Proceed(PasteChoice::UseOwn), "Use this level’s"),
                    (Answer::Proceed(PasteChoice::KeepBoth), "Keep both"),
                    (Answer::Cancel, "Cancel"),
                ];
                match Dialog::new(&choices, Answer::Cancel)
                    .show(ctx, |ui| clashes(ui, &paste.clashes))
                {
                    Some(Answer::Proceed(choice)) => self.session.finish_paste(paste, choice),
                    Some(Answer::Cancel) => {}
                    None => self.session.question = Some(Question::Paste(paste)),
                }
            }
            Question::ApplyToAll(what, ref mut all) => {
                let choices = [(Answer::Proceed(()), "Apply"), (Answer::Cancel, "Cancel")];
                match Dialog::new(&choices, Answer::Cancel).show(ctx, |ui| proposals(ui, what, all))
                {
                    Some(Answer::Proceed(())) => self.session.apply_to_all(all),
                    Some(Answer::Cancel) => {}
                    None => self.session.question = Some(question),
                }
            }
        }
    }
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
