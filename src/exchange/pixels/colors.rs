//! Means of pixels, the background, and few colours out of many.

use std::collections::BTreeMap;
use std::ops::Range;

use image::RgbaImage;

use crate::level::Color;

/// The mean of the visible pixels in a rectangle that `counts`, and the share of it that they cover.
pub(in crate::exchange) fn mean_color(
    image: &RgbaImage,
    xs: Range<u32>,
    ys: Range<u32>,
    counts: impl Fn(Color) -> bool,
) -> Option<(Color, f64)> {
    let (xs, ys) = (xs.start..xs.end.min(image.width()), ys.start..ys.end.min(image.height()));
    let mut sum = Sum::default();
    for (x, y) in ys.clone().flat_map(|y| xs.clone().map(move |x| (x, y))) {
        let [r, g, b, alpha] = image.get_pixel(x, y).0;
        let color = Color { r, g, b };
        sum.add(color, if counts(color) { alpha.into() } else { 0 });
    }
    Some((sum.mean()?, sum.weight as f64 / (255 * xs.len() * ys.len()) as f64))
}

#[derive(Clone, Copy, Default)]
struct Sum {
    channels: [u64; 3],
    weight: u64,
}

impl Sum {
    fn add(&mut self, color: Color, weight: u64) {
        for (sum, channel) in self.channels.iter_mut().zip([color.r, color.g, color.b]) {
            *sum += u64::from(channel) * weight;
        }
        self.weight += weight;
    }

    fn mean(self) -> Option<Color> {
        let [r, g, b] = self
            .channels
            .map(|sum| (sum + self.weight / 2).checked_div(self.weight).map(|mean| mean as u8));
        Some(Color { r: r?, g: g?, b: b? })
    }
}

/// The colour that stands for no brick, in a picture that has no transparency to say so.
pub(super) fn background(image: &RgbaImage) -> Option<Color> {
    if image.pixels().any(|pixel| pixel[3] < 128) {
        return None;
    }
    let (width, height) = image.dimensions();
    let rim = (0..width)
        .flat_map(|x| [(x, 0), (x, height - 1)])
        .chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
    let mut counts = BTreeMap::new();
    for [r, g, b, _] in rim.map(|(x, y)| image.get_pixel(x, y).0) {
        *counts.entry([r, g, b]).or_insert(0_u64) += 1;
    }
    let share = |color: [u8; 3]| {
        image.pixels().filter(|pixel| pixel.0[..3] == color).count() as f64
            / image.pixels().len() as f64
    };
    let rim_share = |color: [u8; 3]| {
        counts.get(&color).map_or(0.0, |count| *count as f64 / (2.0 * f64::from(width + height)))
    };
    // White and black are likely enough to count even where bricks reach the edges.
    let commonest = counts.iter().max_by_key(|(_, count)| **count).map(|(color, _)| *color)?;
    let scored = [(commonest, 0.0), ([0; 3], 0.3), ([255; 3], 0.4)].map(|(color, favour)| {
        let share = share(color);
        (
            color,
            if (0.1..1.0).contains(&share) {
                rim_share(color) + share + favour
            } else {
                rim_share(color) - share
            },
        )
    });
    let ([r, g, b], score) = scored.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    (score >= 0.8).then_some(Color { r, g, b })
}

pub(super) fn nearest(palette: &[Color], color: Color) -> usize {
    (0..palette.len()).min_by_key(|&index| palette[index].distance(color)).unwrap_or(0)
}

/// k-means, started from colours that are far apart. A picture with few colours keeps them exactly.
pub(super) fn reduce(colors: impl Iterator<Item = Color>, most: usize) -> Vec<Color> {
    let mut counts = BTreeMap::new();
    colors.for_each(|Color { r, g, b }| *counts.entry((r, g, b)).or_insert(0_u64) += 1);
    let mut counted: Vec<_> =
        counts.into_iter().map(|((r, g, b), count)| (Color { r, g, b }, count, u32::MAX)).collect();
    let mut palette = Vec::new();
    while let Some(&(chosen, _, apart)) =
        counted.iter().max_by_key(|(_, count, apart)| count.isqrt() * u64::from(*apart))
        && apart > 0
        && palette.len() < most
    {
        palette.push(chosen);
        counted
            .iter_mut()
            .for_each(|(color, _, apart)| *apart = color.distance(chosen).min(*apart));
    }
    for _ in 0..6 {
        let mut sums = vec![Sum::default(); palette.len()];
        counted
            .iter()
            .for_each(|&(color, count, _)| sums[nearest(&palette, color)].add(color, count));
        palette = sums.into_iter().filter_map(Sum::mean).collect();
    }
    palette
}
