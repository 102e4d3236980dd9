use eframe::egui::{self, Ui};
use egui_plot::{GridInput, GridMark, Plot};

use crate::ui::theme::{RADIUS, Theme};

/// The rounded ground that plots and small canvases lie on.
pub(in crate::ui) fn well<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = egui::Frame::new().fill(Theme::of(ui).well).corner_radius(RADIUS).inner_margin(8);
    let shown = frame.show(ui, |ui| {
        ui.style_mut().text_styles.insert(egui::TextStyle::Body, crate::ui::theme::regular(11.0));
        ui.visuals_mut().override_text_color = Some(Theme::of(ui).weak);
        contents(ui)
    });
    shown.inner
}

/// A plot that is only looked at, and leaves the wheel to the panel.
pub(in crate::ui) fn still_plot<'a>(ui: &Ui, id: &str, height: f32) -> Plot<'a> {
    Plot::new(id)
        .height(height)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show_background(false)
        .show_crosshair(false)
        .show_x(false)
        .show_y(false)
        .grid_color(Theme::of(ui).control_hovered)
        .y_axis_min_width(28.0)
}

/// Grid lines and labels at just these values, however close together they are.
pub(in crate::ui) fn marks(values: Vec<f64>) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |input| {
        values
            .iter()
            .map(|&value| GridMark { value, step_size: input.bounds.1 - input.bounds.0 })
            .collect()
    }
}
