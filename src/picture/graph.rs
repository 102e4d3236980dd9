//! A graph of readings, for the window, a picture and a worksheet alike. Its unit is the pixel.

use glam::DVec2;

use super::{Canvas, Ink, Palette, Svg};
use crate::geometry::{Aabb, tidy};
use crate::words::Words;

/// One axis.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scale {
    pub title: String,
    from: f64,
    to: f64,
    step: f64,
}

impl Scale {
    /// With round ends that take in `values`, and 0 unless they are all far from it.
    pub fn around(title: String, values: impl Iterator<Item = f64>, is_angle: bool) -> Self {
        let (least, most) = values
            .fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));
        let is_far = least > 0.6 * most && most - least > 0.02 * most;
        let (least, most) = (if is_far { least } else { least.min(0.0) }, most.max(0.0));
        let rough = if most > least { (most - least) / 4.0 } else { 0.25 };
        let power = libm::pow(10.0, libm::log10(rough).floor());
        let steps = if is_angle && rough > 10.0 {
            [15.0, 30.0, 45.0, 90.0]
        } else {
            [1.0, 2.0, 5.0, 10.0].map(|times| times * power)
        };
        let step = steps.into_iter().find(|step| *step >= rough - 1e-9).unwrap_or(10.0 * power);
        let from = (least / step + 1e-6).floor() * step;
        Self { title, from, to: ((most / step - 1e-6).ceil() * step).max(from + step), step }
    }

    fn marks(&self) -> impl Iterator<Item = f64> {
        (0..=((self.to - self.from) / self.step).round() as u32)
            .map(|number| tidy(self.from + self.step * f64::from(number)))
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.from) / (self.to - self.from)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Graph {
    pub scales: [Scale; 2],
    pub points: Vec<DVec2>,
    /// What the points should lie on, in unbroken stretches.
    pub lines: Vec<Vec<DVec2>>,
    /// A line to compare them with, in another colour.
    pub rival: Vec<DVec2>,
}

impl Graph {
    /// `size` is that of its text.
    pub fn draw(
        &self,
        canvas: &mut impl Canvas,
        area: Aabb,
        size: f64,
        palette: &Palette,
        words: &Words,
    ) {
        let [across, up] = &self.scales;
        let width = |text: &str| 0.6 * size * text.chars().count() as f64;
        let labels = up.marks().map(|mark| width(&words.number(mark, 3))).fold(0.0, f64::max);
        let plot = Aabb {
            min: area.min + DVec2::new(labels + 0.6 * size, 2.8 * size),
            max: area.max - DVec2::new(size, 2.0 * size),
        };
        let place = |point: DVec2| {
            plot.min + DVec2::new(across.share(point.x), up.share(point.y)) * plot.size()
        };
        let (faint, weak) = (palette.wall.faded(0.35), palette.wall.mixed(palette.ball, 0.5));
        for mark in across.marks() {
            let foot = place(DVec2::new(mark, up.from));
            canvas.line(&[foot, foot.with_y(plot.max.y)], 1.0, faint);
            canvas.text(foot - DVec2::Y * 0.9 * size, size, &words.number(mark, 3), weak);
        }
        for mark in up.marks() {
            let (start, label) = (place(DVec2::new(across.from, mark)), words.number(mark, 3));
            canvas.line(&[start, start.with_x(plot.max.x)], 1.0, faint);
            canvas.text(start - DVec2::X * (0.4 * size + width(&label) / 2.0), size, &label, weak);
        }
        canvas.line(
            &[plot.max.with_x(plot.min.x), plot.min, plot.min.with_x(plot.max.x)],
            1.5,
            weak,
        );
        let fitted = |title: &str| size.min(size * area.size().x / width(title));
        canvas.text(
            DVec2::new(area.centre().x, area.min.y + 0.7 * size),
            fitted(&across.title),
            &across.title,
            palette.incoming,
        );
        let left = area.min.x + width(&up.title).min(area.size().x) / 2.0;
        canvas.text(
            DVec2::new(left, area.max.y - 0.7 * size),
            fitted(&up.title),
            &up.title,
            palette.outgoing,
        );
        let lines = self.lines.iter().map(|line| (line, palette.aid));
        for (line, ink) in
            lines.chain([(&self.rival, palette.incoming)]).filter(|(line, _)| !line.is_empty())
        {
            canvas.line(&Vec::from_iter(line.iter().copied().map(place)), 2.0, ink);
        }
        self.points
            .iter()
            .for_each(|point| canvas.disc(place(*point), 0.32 * size, palette.outgoing));
    }

    pub fn to_svg(&self, title: &str, words: &Words) -> Svg {
        let area = Aabb::between(DVec2::ZERO, DVec2::new(800.0, 640.0));
        let mut svg = Svg::new(area, 1.0);
        svg.title(title);
        svg.fill(&area.grown(1.0).corners(), Ink::WHITE);
        self.draw(&mut svg, area.grown(-20.0), 22.0, &Palette::LIGHT, words);
        svg
    }
}
