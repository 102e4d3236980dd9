//! The strokes that diagrams are made of. Their sizes are in pixels, whatever the zoom.

use glam::DVec2;

use super::{Canvas, Ink};
use crate::geometry::{Aabb, Body, direction, heading, manifold, normalize_degrees};

/// A label on a solid or on another label is as bad as one on this many points of a line.
const SOLID_CLASH: usize = 20;

pub(crate) struct Pen<'a, C> {
    pub canvas: &'a mut C,
    /// Multiplies every width and every size of text.
    pub weight: f64,
    /// Where labels are to stay.
    area: Aabb,
    taken: Vec<Aabb>,
    solids: Vec<Body>,
}

impl<'a, C: Canvas> Pen<'a, C> {
    pub fn new(canvas: &'a mut C, weight: f64, area: Aabb) -> Self {
        Self { canvas, weight, area, taken: Vec::new(), solids: Vec::new() }
    }

    /// In field units.
    pub fn pixels(&self, count: f64) -> f64 {
        count * self.weight / self.canvas.scale()
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, width: f64, ink: Ink) {
        self.canvas.line(&[from, to], (width * self.weight) as f32, ink);
    }

    pub fn area(&self) -> Aabb {
        self.area
    }

    /// As much of it as is in the pen's area.
    pub fn dashes(&mut self, from: DVec2, to: DVec2, width: f64, ink: Ink) {
        let inside = Body::Box(self.area.grown(self.pixels(8.0)))
            .crossing(from, to - from, 0.0)
            .filter(|times| times[0] < 1.0);
        let Some([from, to]) = inside.map(|times| times.map(|time| from.lerp(to, time.min(1.0))))
        else {
            return;
        };
        let count = (from.distance(to) / self.pixels(12.0)).round().clamp(1.0, 400.0);
        for dash in (0..count as u32).map(f64::from) {
            self.line(
                from.lerp(to, dash / count),
                from.lerp(to, (dash + 0.55) / count),
                width,
                ink,
            );
        }
    }

    pub fn arrowhead(&mut self, tip: DVec2, way: DVec2, size: f64, ink: Ink) {
        let back = way.normalize_or_zero() * self.pixels(size);
        self.canvas
            .fill(&[tip, tip - back + back.perp() * 0.45, tip - back - back.perp() * 0.45], ink);
    }

    pub fn arrow(&mut self, from: DVec2, to: DVec2, width: f64, ink: Ink) {
        if from.distance(to) > self.pixels(4.0) {
            self.line(
                from,
                to - (to - from).normalize() * self.pixels(3.0 * width).min(from.distance(to)),
                width,
                ink,
            );
            self.arrowhead(to, to - from, 4.5 * width, ink);
        }
    }

    pub fn ring(&mut self, centre: DVec2, radius: f64, width: f64, ink: Ink) {
        let points: Vec<DVec2> =
            (0..48).map(|step| centre + direction(7.5 * f64::from(step)) * radius).collect();
        self.canvas.stroke(&points, (width * self.weight) as f32, ink);
    }

    /// The shorter way round from one direction to another, filled faintly.
    pub fn wedge(&mut self, centre: DVec2, [from, to]: [DVec2; 2], radius: f64, ink: Ink) {
        let sweep = normalize_degrees(heading(to) - heading(from));
        let start = heading(from) + sweep.min(0.0);
        let mut points: Vec<DVec2> = (0..=24)
            .map(|step| centre + direction(start + sweep.abs() * f64::from(step) / 24.0) * radius)
            .collect();
        self.canvas.line(&points, (2.0 * self.weight) as f32, ink);
        for &point in points.iter().step_by(4) {
            self.reserve(Aabb::of_disc(point.lerp(centre, 0.1), 0.1 * radius));
        }
        if sweep.abs() > 3.0 {
            points.push(centre);
            self.canvas.fill(&points, ink.faded(0.14));
        }
    }

    /// Keeps labels off this ground.
    pub fn reserve(&mut self, ground: Aabb) {
        self.taken.push(ground);
    }

    /// Keeps labels off a block or a paddle, on which they could not be read.
    pub fn reserve_solid(&mut self, body: Body) {
        self.solids.push(body);
    }

    /// How much a label here would hide or be hidden by.
    fn clashes(&self, label: Aabb) -> usize {
        let is_under = |body: &&Body| {
            body.bounds().touches(label) && manifold(&Body::Box(label), body).separation < 0.0
        };
        self.taken.iter().filter(|ground| ground.touches(label)).count()
            + SOLID_CLASH * self.solids.iter().filter(is_under).count()
    }

    /// Keeps labels off a line.
    pub fn reserve_line(&mut self, from: DVec2, to: DVec2) {
        let count = (from.distance(to) / self.pixels(10.0)).ceil().clamp(1.0, 120.0);
        let half = self.pixels(3.0);
        self.taken.extend(
            (0..=count as u32)
                .map(|step| Aabb::of_disc(from.lerp(to, f64::from(step) / count), half)),
        );
    }

    /// Lines of text, each with its size. They go at the free place that is nearest to `wanted`, or
    /// else at the least crowded one.
    pub fn label(&mut self, wanted: DVec2, lines: &[(&str, f64)], ink: Ink) {
        let rings = (0..12).flat_map(|ring| {
            (0..12).map(move |step| direction(30.0 * f64::from(step)) * 9.0 * f64::from(ring))
        });
        let pixel = self.pixels(1.0);
        self.label_at_best(rings.map(|offset| wanted + offset * pixel), lines, ink);
    }

    /// At the first of `places` that is free, or else at the least crowded.
    pub fn label_at_best(
        &mut self,
        places: impl Iterator<Item = DVec2>,
        lines: &[(&str, f64)],
        ink: Ink,
    ) {
        let width = lines
            .iter()
            .map(|(text, size)| 0.58 * size * text.chars().count() as f64)
            .fold(0.0, f64::max);
        let half = DVec2::new(width, 1.1 * lines.iter().map(|line| line.1).sum::<f64>())
            * self.pixels(0.5);
        let inside = |at: DVec2| at.min(self.area.max - half).max(self.area.min + half);
        let (mut at, mut fewest) = (self.area.centre(), usize::MAX);
        for place in places.map(inside) {
            let clashes = self.clashes(Aabb::around(place, half));
            if clashes < fewest {
                (at, fewest) = (place, clashes);
            }
            if fewest == 0 {
                break;
            }
        }
        self.reserve_solid(Body::Box(Aabb::around(at, half)));
        let mut top = at.y + half.y;
        for (text, size) in lines {
            let height = self.pixels(*size);
            self.canvas.text(DVec2::new(at.x, top - 0.55 * height), height, text, ink);
            top -= 1.1 * height;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Svg;
    use super::*;

    #[test]
    fn a_label_steps_off_a_solid() {
        let area = Aabb::of_disc(DVec2::ZERO, 10.0);
        let mut svg = Svg::new(area, 20.0);
        let mut pen = Pen::new(&mut svg, 1.0, area);
        pen.reserve_solid(Body::Box(Aabb::around(DVec2::ZERO, DVec2::new(9.0, 1.0))));
        pen.label(DVec2::ZERO, &[("40.0°", 20.0)], Ink::BLACK);
        let label = pen.solids[1].bounds();
        assert!(label.min.y >= 1.0 && label.min.y < 1.5, "{label:?}");
    }

    #[test]
    fn with_no_free_place_a_label_covers_a_line_and_not_another_label() {
        let area = Aabb::of_disc(DVec2::ZERO, 10.0);
        let mut svg = Svg::new(area, 20.0);
        let mut pen = Pen::new(&mut svg, 1.0, area);
        pen.label(DVec2::ZERO, &[("40.0°", 20.0)], Ink::BLACK);
        for y in (-9..=9).map(f64::from) {
            pen.reserve_line(DVec2::new(-9.0, y), DVec2::new(9.0, y));
        }
        pen.taken.retain(|ground| ground.centre().length() > 2.0);
        pen.label(DVec2::ZERO, &[("50.0°", 20.0)], Ink::BLACK);
        let [first, second] = [0, 1].map(|index| pen.solids[index].bounds());
        assert!(!first.touches(second), "{first:?} {second:?}");
    }
}
