//! A notice that comes and goes over the field.

use crate::ui::theme::icon;
use eframe::egui::{self, Align2, Rect, Ui, vec2};

const SECONDS: f64 = 5.0;

#[derive(Default)]
pub(in crate::ui) struct Toast {
    pub text: Option<String>,
    /// Counted from when it is first shown.
    until: Option<f64>,
}

impl Toast {
    pub fn say(&mut self, text: impl Into<String>) {
        *self = Self { text: Some(text.into()), until: None };
    }

    pub fn is_new(&self) -> bool {
        self.text.is_some() && self.until.is_none()
    }

    pub fn show(&mut self, ui: &Ui, area: Rect) {
        let now = ui.input(|input| input.time);
        let until = *self.until.get_or_insert(now + SECONDS);
        self.text.take_if(|_| until <= now);
        let Some(text) = &self.text else { return };
        ui.ctx().request_repaint_after_secs((until - now) as f32);
        let place = area.center_top() + vec2(0.0, 56.0);
        let toast = egui::Area::new("toast".into())
            .interactable(false)
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(place);
        toast.show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).inner_margin(egui::Margin::symmetric(12, 8)).show(
                ui,
                |ui| {
                    ui.set_max_width(area.width() - 64.0);
                    ui.label(format!("{}  {text}", icon::INFO));
                },
            );
        });
    }
}
