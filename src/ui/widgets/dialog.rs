//! A question or a message that has to be answered before anything else.

use eframe::egui::{self, Key, Ui};

use super::primary_button;
use crate::ui::theme::{GAP, fitting_width};

pub(in crate::ui) struct Dialog<'a, A> {
    /// With their labels. The first is the safe one, which Enter chooses.
    pub answers: &'a [(A, &'a str)],
    /// What Escape, or a click beside the dialog, gives.
    pub dismissal: A,
    pub width: f32,
    /// Without, the first answer looks like the others, since the dialog's body has the main button.
    pub has_primary: bool,
}

impl<'a, A: Copy> Dialog<'a, A> {
    pub fn new(answers: &'a [(A, &'a str)], dismissal: A) -> Self {
        Self { answers, dismissal, width: 440.0, has_primary: true }
    }

    pub fn show(&self, ctx: &egui::Context, body: impl FnOnce(&mut Ui)) -> Option<A> {
        // With the keyboard on a control, Enter is for that control.
        let is_entered = ctx.memory(|memory| memory.focused().is_none())
            && ctx.input(|input| input.key_pressed(Key::Enter));
        let frame = egui::Frame::window(&ctx.global_style()).inner_margin(24);
        let shown = egui::Modal::new("dialog".into()).frame(frame).show(ctx, |ui| {
            ui.set_width(fitting_width(ctx, self.width));
            ui.spacing_mut().item_spacing.y = GAP;
            let height = ctx.content_rect().height();
            let most = height - if height < 480.0 { 108.0 } else { 180.0 };
            egui::ScrollArea::vertical().min_scrolled_height(most).max_height(most).show(ui, body);
            ui.add_space(GAP);
            let row = egui::vec2(ui.available_width(), 32.0);
            ui.allocate_ui_with_layout(
                row,
                egui::Layout::right_to_left(egui::Align::Center),
                |ui| self.buttons(ui),
            )
            .inner
        });
        let entered = self.answers.first().filter(|_| is_entered).map(|(answer, _)| *answer);
        let answer = shown.inner.or(entered).or(shown.should_close().then_some(self.dismissal));
        answer.inspect(|_| ctx.request_repaint())
    }

    fn buttons(&self, ui: &mut Ui) -> Option<A> {
        let is_clicked = |(place, (_, label)): &(usize, &(A, &str))| {
            let button = if *place == 0 && self.has_primary {
                primary_button(ui, label)
            } else {
                egui::Button::new(*label)
            };
            ui.add(button.min_size(egui::vec2(88.0, 32.0))).clicked()
        };
        self.answers.iter().enumerate().filter(is_clicked).last().map(|(_, (answer, _))| *answer)
    }
}

/// A dialog's heading, and text that can be selected and copied.
pub(in crate::ui) fn message(ui: &mut Ui, title: &str, lines: &[String]) {
    ui.heading(title);
    lines.iter().for_each(|line| _ = ui.add(egui::Label::new(line).selectable(true)));
}
