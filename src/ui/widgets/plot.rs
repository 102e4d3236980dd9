use eframe::egui::{self, Ui};
use egui_plot::{GridInput, GridMark, Plot, PlotBounds, PlotUi};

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

/// What a chart shows along one side.
pub(in crate::ui) struct Axis {
    pub from: f64,
    pub to: f64,
    /// Between its labels.
    pub step: f64,
    label: Box<dyn Fn(f64) -> String>,
}

/// The least of 1, 2 or 5 times a power of ten that is at least `size`.
fn round_step(size: f64) -> f64 {
    let power = 10_f64.powf(size.max(1e-9).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|times| times * power)
        .into_iter()
        .find(|step| *step >= size)
        .unwrap_or(10.0 * power)
}

impl Axis {
    pub fn new(from: f64, to: f64, step: f64, label: impl Fn(f64) -> String + 'static) -> Self {
        Self { from, to, step, label: Box::new(label) }
    }

    pub fn up_to(most: f64, label: impl Fn(f64) -> String + 'static) -> Self {
        Self::new(0.0, 1.12 * most, round_step(most / 3.0), label)
    }

    /// With a margin at both ends.
    pub fn between(from: f64, to: f64, label: impl Fn(f64) -> String + 'static) -> Self {
        let margin = 0.06 * (to - from);
        Self::new(from - margin, to + margin, round_step((to - from) / 6.0), label)
    }

    /// Minutes and seconds.
    pub fn time(longest: f64) -> Self {
        let least = longest / 5.0;
        let step = [1.0, 5.0, 10.0, 30.0]
            .into_iter()
            .find(|step| *step >= least)
            .unwrap_or(60.0 * round_step(least / 60.0).max(1.0));
        Self::new(0.0, 1.05 * longest, step, crate::analysis::clock_time)
    }

    fn marks(&self) -> Vec<f64> {
        let steps = (self.from / self.step).ceil() as i64..=(self.to / self.step).floor() as i64;
        steps.map(|step| crate::geometry::tidy(step as f64 * self.step)).collect()
    }
}

/// A still plot in a well.
pub(in crate::ui) fn chart(
    ui: &mut Ui,
    id: &str,
    height: f32,
    [x, y]: [Axis; 2],
    draw: impl FnOnce(&mut PlotUi),
) {
    well(ui, |ui| {
        let plot = still_plot(ui, id, height)
            .y_axis_min_width(36.0)
            .x_grid_spacer(marks(x.marks()))
            // At the corner, its label would run into the other axis's.
            .y_grid_spacer(marks(y.marks().into_iter().filter(|mark| *mark != y.from).collect()))
            .x_axis_formatter(|mark, _| (x.label)(mark.value))
            .y_axis_formatter(|mark, _| (y.label)(mark.value));
        plot.show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max([x.from, y.from], [x.to, y.to]));
            draw(plot);
        });
    });
}
