//! A PNG as pixel art: scaled to a grid of blocks, with its colours reduced to kinds.

use std::collections::BTreeMap;
use std::io::Cursor;

use glam::DVec2;
use image::{ImageDecoder, RgbaImage, codecs::png::PngDecoder};

use super::stock::playable_field;
use crate::level::{Block, Color, Error, ErrorKind, Kind, Level, Named, Point, Shape};

const MOST_PIXELS: u64 = 32_000_000;

/// Empty rows under the picture, for the ball to fly in.
const ROOM_BELOW: f64 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mosaic {
    pub columns: u32,
    pub rows: u32,
    /// The most kinds that it may have.
    pub colors: u32,
}

pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, Error> {
    let damaged = |error: image::ImageError| {
        Error::new(ErrorKind::Syntax, format!("the PNG cannot be read: {error}"))
    };
    let decoder =
        PngDecoder::with_limits(Cursor::new(bytes), image::Limits::default()).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        let most = MOST_PIXELS / 1_000_000;
        let message =
            format!("the picture is {width} x {height} pixels, and the most is {most} million");
        return Err(Error::new(ErrorKind::Invalid, message));
    }
    Ok(image::DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8())
}

/// The mean of the visible pixels in a rectangle, and the share of it that they cover.
pub(super) fn mean_color(
    image: &RgbaImage,
    xs: std::ops::Range<u32>,
    ys: std::ops::Range<u32>,
) -> Option<(Color, f64)> {
    let (xs, ys) = (xs.start..xs.end.min(image.width()), ys.start..ys.end.min(image.height()));
    let mut sum = Sum::default();
    for (x, y) in ys.clone().flat_map(|y| xs.clone().map(move |x| (x, y))) {
        let [r, g, b, alpha] = image.get_pixel(x, y).0;
        sum.add(Color { r, g, b }, alpha.into());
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

impl Mosaic {
    pub const MOST_SIDE: u32 = 400;
    pub const MOST_COLORS: u32 = 64;

    /// A block for each pixel of a small picture, and 24 along the longer side of any other.
    pub fn suiting(image: &RgbaImage) -> Self {
        let longer = image.width().max(image.height());
        let columns = if longer <= 64 {
            image.width()
        } else {
            (24 * u64::from(image.width()) / u64::from(longer)) as u32
        };
        Self { columns: 0, rows: 0, colors: 8 }.with_columns(columns, image)
    }

    /// With as many rows as keep its cells square.
    #[must_use]
    pub fn with_columns(self, columns: u32, image: &RgbaImage) -> Self {
        let rows = (f64::from(columns) * f64::from(image.height()) / f64::from(image.width()))
            .round() as u32;
        Self {
            columns: columns.clamp(1, Self::MOST_SIDE),
            rows: rows.clamp(1, Self::MOST_SIDE),
            ..self
        }
    }

    /// Cells that are mostly transparent stay empty.
    pub fn level(self, image: &RgbaImage, name: &str) -> Level {
        let span = |cell: u32, cells: u32, pixels: u32| {
            let edge = |cell: u32| (u64::from(cell) * u64::from(pixels) / u64::from(cells)) as u32;
            edge(cell)..edge(cell + 1).max(edge(cell) + 1)
        };
        let places =
            (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (column, row)));
        let cells: Vec<_> = places
            .filter_map(|(column, row)| {
                let (xs, ys) = (
                    span(column, self.columns, image.width()),
                    span(row, self.rows, image.height()),
                );
                let (color, cover) = mean_color(image, xs, ys)?;
                (cover >= 0.5).then_some((DVec2::new(column.into(), row.into()), color))
            })
            .collect();
        let palette = reduce(cells.iter().map(|(_, color)| *color), self.colors as usize);

        let grid = DVec2::new(self.columns.into(), self.rows.into());
        let pixels = DVec2::new(image.width().into(), image.height().into()) / grid;
        let cell = DVec2::new(((2.0 * pixels.x / pixels.y).round() / 2.0).clamp(0.5, 4.0), 1.0);
        let size = grid * cell;
        let margin = ((24.0 - size.x) / 4.0).ceil().max(1.0) * 2.0;
        let mut level =
            playable_field(Point::new(size.x + 2.0 * margin, size.y + 2.0 + ROOM_BELOW));
        (level.name, level.kinds) = (name.into(), Named::default());
        for (place, color) in cells {
            let color = palette[nearest(&palette, color)];
            let at = [margin + (place.x + 0.5) * cell.x, ROOM_BELOW + size.y - place.y - 0.5];
            level.kinds.insert(color.to_string(), Kind { color, ..Kind::default() });
            level.blocks.push(Block {
                shape: Shape::Rect(cell.x, cell.y),
                ..Block::new(color.to_string(), at)
            });
        }
        level
    }
}

fn nearest(palette: &[Color], color: Color) -> usize {
    (0..palette.len()).min_by_key(|&index| palette[index].distance(color)).unwrap_or(0)
}

/// k-means, started from colours that are far apart. A picture with few colours keeps them exactly.
fn reduce(colors: impl Iterator<Item = Color>, most: usize) -> Vec<Color> {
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

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::exchange::tests::from_bytes;

    /// Red, clear and blue over two darker reds and a darker blue, each a square of 40 pixels.
    pub fn sample() -> Vec<u8> {
        let colors = [
            [200, 0, 0, 255],
            [9, 9, 9, 0],
            [0, 0, 200, 255],
            [170, 0, 0, 255],
            [170, 0, 0, 255],
            [0, 0, 100, 255],
        ];
        let image =
            RgbaImage::from_fn(120, 80, |x, y| image::Rgba(colors[(y / 40 * 3 + x / 40) as usize]));
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        bytes.into_inner()
    }

    #[test]
    fn a_picture_is_scaled_to_the_grid_and_its_colours_are_merged() {
        let image = decode(&sample()).unwrap();
        let blocks = |colors: u32| -> Vec<(String, Point)> {
            let level = Mosaic { columns: 3, rows: 2, colors }.level(&image, "");
            level.validate().unwrap();
            level.blocks.values().map(|block| (block.kind.clone(), block.at)).collect()
        };
        let places =
            [[12.5, 13.5], [14.5, 13.5], [12.5, 12.5], [13.5, 12.5], [14.5, 12.5]].map(Point::from);
        let expected = |names: [&str; 5]| -> Vec<_> {
            names.map(String::from).into_iter().zip(places).collect()
        };
        assert_eq!(blocks(8), expected(["#c80000", "#0000c8", "#aa0000", "#aa0000", "#000064"]));
        // (200 + 170 + 170) / 3 is 0xb4, and (200 + 100) / 2 is 0x96.
        assert_eq!(blocks(2), expected(["#b40000", "#000096", "#b40000", "#b40000", "#000096"]));
        assert_eq!(
            from_bytes(&sample(), "x").unwrap().contents.levels()[0].blocks.len(),
            24 * 16 * 5 / 6
        );
    }

    #[test]
    fn a_huge_picture_is_refused_from_its_header() {
        let mut bytes = sample();
        bytes[16..24].copy_from_slice(&[0, 0, 0x75, 0x30, 0, 0, 0x75, 0x30]);
        let mut sum = flate2::Crc::new();
        sum.update(&bytes[12..29]);
        bytes[29..33].copy_from_slice(&sum.sum().to_be_bytes());
        assert!(decode(&bytes).unwrap_err().message().contains("30000 x 30000 pixels"));
    }
}
