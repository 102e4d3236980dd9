//! Asks for a link to open, for those who cannot press Ctrl+V.

use eframe::egui::{self, Key};

use crate::ui::widgets::{Dialog, hint, text_box};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Open,
    Cancel,
}

#[derive(Default)]
pub(super) struct LinkBox {
    pub text: String,
}

impl LinkBox {
    pub fn show(&mut self, ctx: &egui::Context) -> Option<Answer> {
        let mut is_entered = false;
        let answers = [(Answer::Open, "Open"), (Answer::Cancel, "Cancel")];
        let answer = Dialog::new(&answers, Answer::Cancel).show(ctx, |ui| {
            ui.heading("Open a link");
            let field = text_box(ui, "Link", &mut self.text, ui.available_width());
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if self.text.is_empty() {
                field.request_focus();
            }
            hint(ui, "Pasting a link anywhere in Carom opens it too.");
        });
        answer.or(is_entered.then_some(Answer::Open))
    }
}
