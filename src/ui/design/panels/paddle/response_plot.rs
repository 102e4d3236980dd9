//! Outgoing heading against contact point, from the real simulation. A `Curve` is edited on it.

use eframe::egui::{Align2, RichText, Sense, WidgetInfo, WidgetType};
use egui_plot::{Axis, Line, LineStyle, PlotBounds, PlotPoint, PlotResponse, Points, Span, Text};

use crate::analysis::ResponseSample;
use crate::level::{Clamp, Point, Response};
use crate::ui::theme::{Theme, regular};
use crate::ui::widgets::{Form, marks, still_plot, well};

#[derive(Default)]
pub(super) struct ResponsePlot {
    /// The curve's point that is being dragged.
    held: Option<usize>,
}

impl ResponsePlot {
    pub fn show(
        &mut self,
        form: &mut Form,
        response: &mut Response,
        clamp: Option<Clamp>,
        samples: &[ResponseSample],
    ) {
        let theme = Theme::of(form.ui);
        let (flat, steep) = clamp.map_or((0.0, 0.0), |clamp| (clamp.horizontal, clamp.vertical));
        let bands = [0.0..=flat, 90.0 - steep..=90.0 + steep, 180.0 - flat..=180.0];
        let edges = if clamp.is_some() {
            vec![flat, 90.0 - steep, 90.0 + steep, 180.0 - flat]
        } else {
            vec![30.0, 90.0, 150.0]
        };
        let line = |value: fn(&ResponseSample) -> f64| {
            samples.iter().map(|sample| [sample.offset, value(sample)]).collect::<Vec<_>>()
        };
        let handles: Vec<[f64; 2]> = if let Response::Curve(points) = response {
            points.iter().map(|&p| p.into()).collect()
        } else {
            Vec::new()
        };

        let shown = well(form.ui, |ui| {
            let plot = still_plot(ui, "response", 150.0)
                .sense(Sense::CLICK | Sense::DRAG)
                .x_grid_spacer(marks(vec![-0.85, 0.0, 0.85]))
                .y_grid_spacer(marks(edges))
                .show_grid([false, clamp.is_none()])
                .x_axis_formatter(|mark, _| {
                    ["left tip", "contact point", "right tip"]
                        [(mark.value.round() + 1.0) as usize % 3]
                        .into()
                })
                .y_axis_formatter(|mark, _| format!("{:.0}°", mark.value));
            plot.show(ui, |plot| {
                plot.set_plot_bounds(PlotBounds::from_min_max([-1.05, 0.0], [1.05, 180.0]));
                for band in bands.into_iter().filter(|band| band.start() < band.end()) {
                    plot.span(
                        Span::new("", band)
                            .axis(Axis::Y)
                            .fill(theme.forbidden_band())
                            .border_width(0.0),
                    );
                }
                if flat >= 15.0 {
                    let note = RichText::new("forbidden by the clamp")
                        .font(regular(11.0))
                        .color(theme.forbidden);
                    plot.text(
                        Text::new("", PlotPoint::new(1.02, 178.0), note).anchor(Align2::RIGHT_TOP),
                    );
                }
                plot.line(
                    Line::new("", line(|sample| sample.unclamped))
                        .color(theme.weak)
                        .style(LineStyle::dashed_dense()),
                );
                plot.line(
                    Line::new("", line(|sample| sample.outgoing)).color(theme.accent).width(2.0),
                );
                plot.points(Points::new("", handles).radius(4.5).color(theme.text));
            })
        });
        shown
            .response
            .widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Response plot"));
        if let Response::Curve(points) = response {
            self.edit_curve(form, points, &shown);
            form.hint(
                "Drag a point. Press anywhere else to add one, and right-click one to remove it.",
            );
        } else if samples.is_empty() {
            form.hint("The ball passes through this paddle. See the Layers panel.");
        }
        shown.response.on_hover_text(
            "Where the ball leaves: 90° is straight up. The dashed line is before the clamp.",
        );
    }

    fn edit_curve(&mut self, form: &mut Form, points: &mut Vec<Point>, shown: &PlotResponse<()>) {
        const LEAST_APART: f64 = 0.01;
        let response = &shown.response;
        let Some(pointer) = response.interact_pointer_pos() else { return self.held = None };
        let value = shown.transform.value_from_position(pointer);
        let wanted = Point::new(
            (value.x * 100.0).round().clamp(-100.0, 100.0) / 100.0,
            value.y.round().clamp(1.0, 179.0),
        );
        let distance = |point: &Point| {
            shown.transform.position_from_point(&PlotPoint::new(point.x, point.y)).distance(pointer)
        };
        let under = points.iter().position(|point| distance(point) < 10.0);
        if response.secondary_clicked() && points.len() > 2 {
            under.map(|index| points.remove(index));
            return form.changed("Remove a point of the curve");
        }
        if form.ui.input(|input| input.pointer.primary_pressed()) {
            self.held = under
                .or_else(|| {
                    points.iter().position(|point| (point.x - wanted.x).abs() < 1.5 * LEAST_APART)
                })
                .or_else(|| {
                    let index = points.partition_point(|point| point.x < wanted.x);
                    points.insert(index, wanted);
                    form.changed("Shape the curve");
                    Some(index)
                });
        }
        if let Some(index) = self.held.filter(|index| *index < points.len() && response.dragged()) {
            let low = index.checked_sub(1).map_or(-1.0, |before| points[before].x + LEAST_APART);
            let high = points.get(index + 1).map_or(1.0, |after| after.x - LEAST_APART);
            points[index] =
                Point::new(crate::geometry::tidy(wanted.x.max(low).min(high)), wanted.y);
            form.changed("Shape the curve");
        }
    }
}
