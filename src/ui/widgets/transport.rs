//! The pieces of the bars that run, pause and scrub a simulation.

use eframe::egui::{self, Align2, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::ui::theme::{Theme, solid_icons};

const SPEEDS: [f64; 9] = [0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

pub(in crate::ui) fn slower(speed: f64) -> f64 {
    SPEEDS.into_iter().rfind(|one| *one < speed).unwrap_or(speed)
}

pub(in crate::ui) fn faster(speed: f64) -> f64 {
    SPEEDS.into_iter().find(|one| *one > speed).unwrap_or(speed)
}

pub(in crate::ui) fn draw_ticks(ui: &Ui, rail: egui::Rect, shares: impl Iterator<Item = f32>) {
    let stroke = Stroke::new(1.0, Theme::of(ui).weak.gamma_multiply(0.7));
    for x in shares.map(|share| egui::lerp(rail.x_range(), share)) {
        ui.painter().line_segment([pos2(x, rail.top() - 9.0), pos2(x, rail.top() - 5.0)], stroke);
    }
}

/// Returns whether it was clicked.
pub(in crate::ui) fn run_button(ui: &mut Ui, paused: bool, tooltip: &str) -> bool {
    let theme = Theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(36.0, 32.0), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Button, true, if paused { "Run" } else { "Pause" })
    });
    ui.painter().circle_filled(
        rect.center(),
        if response.hovered() { 16.0 } else { 15.0 },
        theme.accent,
    );
    let symbol = if paused {
        crate::ui::theme::icons::fill::PLAY
    } else {
        crate::ui::theme::icons::fill::PAUSE
    };
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        symbol,
        solid_icons(15.0),
        egui::Color32::WHITE,
    );
    response.on_hover_text(tooltip).clicked()
}

pub(in crate::ui) fn speed_menu(ui: &mut Ui, speed: &mut f64) {
    let button = ui.add(
        egui::Button::new(format!("{speed}×"))
            .frame_when_inactive(false)
            .min_size(vec2(36.0, 26.0)),
    );
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Simulation speed"));
    egui::Popup::menu(&button.on_hover_text("How fast the simulation runs  ([ and ])")).show(
        |ui| {
            for choice in SPEEDS.into_iter().rev() {
                ui.selectable_value(speed, choice, format!("{choice}×"));
            }
        },
    );
}
