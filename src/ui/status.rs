//! The status bar, and notices that come and go over the viewport.

use eframe::egui::{self, Align, Align2, Layout, Rect, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use super::App;
use super::theme::{Theme, regular};
use crate::wording::{counted, sentence};

const TOAST_SECONDS: f64 = 5.0;

pub(super) struct Toast {
    pub text: String,
    until: f64,
}

impl App {
    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        let theme = Theme::of(ui);
        let small = |text: String| RichText::new(text).font(regular(12.0)).color(theme.weak);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            self.problems_button(ui);
            let pointer =
                self.viewport.pointer().map(|at| format!("x {:.1}  y {:.1} · ", at.x, at.y));
            let selected = Some(self.session.selection().len())
                .filter(|count| *count > 0)
                .map(|count| format!("{count} of "));
            let blocks = counted(self.session.level().blocks.len(), "block");
            ui.label(small(format!(
                "{}{}{blocks} ·",
                pointer.unwrap_or_default(),
                selected.unwrap_or_default()
            )));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let free = if ui.ctx().os().is_mac() { "Cmd" } else { "Ctrl" };
                ui.add(egui::Label::new(small(self.session.hint(free))).truncate());
            });
        });
    }

    fn problems_button(&mut self, ui: &mut Ui) {
        let theme = Theme::of(ui);
        let problems = self.session.problems();
        if problems.is_empty() {
            ui.label(RichText::new("no problems").font(regular(12.0)).color(theme.weak));
            return;
        }
        let text =
            RichText::new(format!("{} {}", icon::WARNING, counted(problems.len(), "problem")));
        let button =
            ui.add(egui::Button::new(text.font(regular(12.0)).color(theme.warning)).frame(false));
        let mut chosen = None;
        egui::Popup::menu(&button.on_hover_text("List what may be wrong with this level")).show(
            |ui| {
                for problem in problems {
                    if ui.button(sentence(&problem.message)).clicked() {
                        chosen = Some(problem.culprit.clone());
                    }
                }
            },
        );
        if let Some(culprit) = chosen {
            self.preferences.tab = self.panels.point_at(culprit, &mut self.session);
        }
    }

    pub(super) fn show_toast(&mut self, ui: &mut Ui, area: Rect) {
        let now = ui.input(|input| input.time);
        if let Some(text) = self.session.notice.take() {
            self.toast = Some(Toast { text, until: now + TOAST_SECONDS });
        }
        self.toast.take_if(|toast| toast.until <= now);
        let Some(toast) = &self.toast else { return };
        ui.ctx().request_repaint_after_secs((toast.until - now) as f32);
        let place = area.center_top() + vec2(0.0, 56.0);
        egui::Area::new("toast".into())
            .interactable(false)
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(place)
            .show(ui.ctx(), |ui| {
                egui::Frame::popup(ui.style()).inner_margin(egui::Margin::symmetric(12, 8)).show(
                    ui,
                    |ui| {
                        ui.set_max_width(area.width() - 64.0);
                        ui.label(format!("{}  {}", icon::INFO, toast.text));
                    },
                );
            });
    }
}
