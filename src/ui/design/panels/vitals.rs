//! Shows that clean-up works: how many objects are alive, and what a step costs.

use eframe::egui::{RichText, Ui};
use egui_plot::{Line, LineStyle};

use crate::editor::Run;
use crate::editor::examples::SWATCHES;
use crate::level::{Layer, Level};
use crate::ui::theme::{Theme, color32, regular};
use crate::ui::widgets::{Axis, Form, chart};

const SECONDS_SHOWN: f64 = 60.0;

pub(super) fn show(form: &mut Form, level: &Level, run: &Run) {
    let now = run.samples.back().map_or(0.0, |sample| sample.time);
    form.section("Live objects by layer");
    let is_shown = |index: &usize| {
        let never_changes = [Layer::PADDLE, Layer::WALL].contains(&Layer(*index as u8));
        !never_changes
            && run
                .samples
                .iter()
                .any(|sample| sample.objects.get(*index).is_some_and(|count| *count > 0))
    };
    let layers: Vec<(usize, &str)> =
        level.layers.names().enumerate().filter(|(index, _)| is_shown(index)).collect();
    let color = |index: usize| color32(SWATCHES[[4, 6, 7, 5, 3, 1, 2, 0][index % 8]].1.into());
    let count = |objects: &[usize], index: usize| objects.get(index).copied().unwrap_or(0);
    let lines = layers.iter().enumerate().map(|(place, &(index, _))| {
        let points: Vec<_> = run
            .samples
            .iter()
            .map(|sample| [sample.time - now, count(&sample.objects, index) as f64])
            .collect();
        let style =
            [LineStyle::Solid, LineStyle::dashed_dense(), LineStyle::dotted_dense()][place % 3];
        Line::new("", points).color(color(index)).width(1.5).style(style)
    });
    let most = run.samples.iter().flat_map(|sample| &sample.objects).copied().max().unwrap_or(0);
    plot(form.ui, "objects", lines.collect(), most as f64, "");
    form.ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        for (place, &(index, name)) in layers.iter().enumerate() {
            let alive = run.samples.back().map_or(0, |sample| count(&sample.objects, index));
            let text = format!("{} {name} {alive}", ["—", "--", "···"][place % 3]);
            ui.add(
                eframe::egui::Label::new(
                    RichText::new(text).font(regular(12.0)).color(color(index)),
                )
                .extend(),
            );
        }
    });

    form.section("Time for one step");
    let points: Vec<_> =
        run.samples.iter().map(|sample| [sample.time - now, sample.step_seconds * 1e6]).collect();
    let most = points.iter().map(|point| point[1]).fold(0.0, f64::max);
    let line = Line::new("", points).color(Theme::of(form.ui).accent).width(1.5);
    plot(form.ui, "step time", vec![line], most, " µs");
}

fn plot(ui: &mut Ui, id: &str, lines: Vec<Line<'static>>, most: f64, unit: &'static str) {
    let x = Axis::new(-SECONDS_SHOWN + 1.0, -0.1, 15.0, |seconds| format!("{} s ago", -seconds));
    let y = Axis::up_to(most.max(4.0), move |value| format!("{value}{unit}"));
    chart(ui, id, 100.0, [x, y], |plot| lines.into_iter().for_each(|line| plot.line(line)));
}
