//! The plots over time. They go only as far as the class has watched, until Reveal.

use eframe::egui::{RichText, Sense, Ui, vec2};
use glam::DVec2;

use super::text_size;
use crate::geometry::Aabb;
use crate::lab::Lab;
use crate::level::lesson::Aid;
use crate::picture::{Graph, Scale};
use crate::ui::theme::{Theme, bold, color32};
use crate::ui::widgets::{MeshCanvas, View};

/// The most points of one line.
const POINTS: usize = 400;

fn plot(ui: &mut Ui, lab: &Lab, title: &str, whole: Vec<Vec<DVec2>>) {
    let scales = [(0, "time"), (1, title)].map(|(axis, id)| {
        Scale::around(
            lab.words.get(id),
            whole.iter().flatten().map(|point| point[axis]).chain([0.0]),
            false,
        )
    });
    let until = if lab.secrecy().reasons { lab.time() } else { lab.end() };
    let thinned = |line: Vec<DVec2>| {
        line.iter()
            .copied()
            .step_by(1 + line.len() / POINTS)
            .take_while(|point| point.x <= until)
            .collect()
    };
    let mut lines = whole.into_iter().map(thinned);
    let (first, rival) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    let graph = Graph { scales, points: Vec::new(), lines: vec![first], rival };
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 170.0), Sense::hover());
    let area = Aabb::between(DVec2::ZERO, DVec2::new(rect.width().into(), rect.height().into()));
    let mut canvas = MeshCanvas::new(ui.ctx(), View::centred(area.centre(), 1.0, rect));
    graph.draw(
        &mut canvas,
        area,
        f64::from(text_size(ui)) - 3.0,
        &Theme::of(ui).palette,
        &lab.words,
    );
    canvas.paint(ui.painter());
}

pub(super) fn speed(ui: &mut Ui, lab: &Lab) {
    if let ([side], true) = (lab.sides(), lab.has_motion()) {
        plot(ui, lab, "speed", vec![side.trial.speeds.iter().copied().map(DVec2::from).collect()]);
    }
}

pub(super) fn census(ui: &mut Ui, lab: &Lab) {
    let counts = &lab.sides()[0].trial.census;
    let Some([_, alive, made]) = counts
        .iter()
        .find(|count| count[0] >= lab.time())
        .or(counts.last())
        .filter(|_| lab.shows(Aid::Census))
    else {
        return;
    };
    plot(
        ui,
        lab,
        "moving-objects",
        [1, 2]
            .map(|column| counts.iter().map(|count| DVec2::new(count[0], count[column])).collect())
            .into(),
    );
    let palette = Theme::of(ui).palette;
    for (id, count, ink) in
        [("with-clean-up", alive, palette.aid), ("without-clean-up", made, palette.incoming)]
    {
        let text = RichText::new(format!("{}: {count}", lab.words.get(id)));
        ui.label(text.font(bold(text_size(ui).min(16.0))).color(color32(ink)));
    }
}
