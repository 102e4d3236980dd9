use super::*;
use crate::exchange::Choices;
use crate::exchange::import::tests::{convert, drawn};
use crate::level::{Level, Point, Shape};

fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn cut(bytes: &[u8], picture: PictureOptions) -> Level {
    convert(bytes, &Choices { picture, ..Choices::default() }, &[]).contents.unwrap().levels()[0]
        .clone()
}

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
    png(&RgbaImage::from_fn(120, 80, |x, y| image::Rgba(colors[(y / 40 * 3 + x / 40) as usize])))
}

#[test]
fn a_picture_is_scaled_to_the_grid_and_its_colours_are_merged() {
    let blocks = |colors: u32| -> Vec<(String, Point)> {
        let level = cut(
            &sample(),
            PictureOptions { columns: Some(3), rows: Some(2), colors: Some(colors) },
        );
        level.blocks.values().map(|block| (block.kind.clone(), block.at)).collect()
    };
    let places =
        [[12.5, 13.5], [14.5, 13.5], [12.5, 12.5], [13.5, 12.5], [14.5, 12.5]].map(Point::from);
    let expected =
        |names: [&str; 5]| -> Vec<_> { names.map(String::from).into_iter().zip(places).collect() };
    assert_eq!(blocks(8), expected(["#c80000", "#0000c8", "#aa0000", "#aa0000", "#000064"]));
    // (200 + 170 + 170) / 3 is 0xb4, and (200 + 100) / 2 is 0x96.
    assert_eq!(blocks(2), expected(["#b40000", "#000096", "#b40000", "#b40000", "#000096"]));
    let wide = PictureOptions { columns: Some(24), ..PictureOptions::default() };
    assert_eq!(cut(&sample(), wide).blocks.len(), 24 * 16 * 5 / 6);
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

/// 11 x 8, with each letter a colour.
const FIGURE: [&str; 8] = [
    "r....g....r",
    ".r..ggg..r.",
    "..bbbbbbb..",
    ".bb.bbb.bb.",
    "bbbbbbbbbbb",
    "k.bbbbbbb.k",
    "k..b...b..k",
    "..rr...rr..",
];

/// The figure at `size` pixels, on `background`, with a `margin` of it all round.
fn figure([width, height]: [u32; 2], margin: u32, background: [u8; 4]) -> Vec<u8> {
    png(&RgbaImage::from_fn(width + 2 * margin, height + 2 * margin, |x, y| {
        let cell = |at: u32, side: u32, cells: u32| {
            Some((at.checked_sub(margin)? * cells / side) as usize)
        };
        let letter = || FIGURE.get(cell(y, height, 8)?)?.chars().nth(cell(x, width, 11)?);
        image::Rgba(match letter() {
            Some('r') => [200, 0, 0, 255],
            Some('g') => [0, 200, 0, 255],
            Some('b') => [0, 0, 200, 255],
            Some('k') => [0, 0, 0, 255],
            _ => background,
        })
    }))
}

#[test]
fn pixel_art_is_read_at_its_true_size_and_colours_without_its_background() {
    let sizes = [
        ([11, 8], 0),
        ([44, 32], 0),
        ([176, 128], 0),
        ([176, 128], 5),
        ([500, 364], 0),
        ([352, 128], 0),
    ];
    for (size, margin) in sizes {
        for background in [[255; 4], [0; 4], [40, 44, 80, 255]] {
            let mut level = cut(&figure(size, margin, background), PictureOptions::default());
            let letters = [("#c80000", "r"), ("#00c800", "g"), ("#0000c8", "b"), ("#000000", "k")];
            let letter = |kind: &str| letters.iter().find(|(color, _)| *color == kind).unwrap().1;
            level.blocks.change_where(|_| true, |block| block.kind = letter(&block.kind).into());
            assert_eq!(drawn(&level), FIGURE.join("/"), "{size:?} on {background:?}");
            let shape = &level.blocks.values().next().unwrap().shape;
            assert_eq!(*shape, Shape::Rect(if size[0] == 352 { 2.0 } else { 1.0 }, 1.0));
        }
    }
}

#[test]
fn a_picture_that_is_all_bricks_has_no_background() {
    let stripes = RgbaImage::from_fn(12, 6, |_, y| image::Rgba([40 * y as u8 + 20, 90, 90, 255]));
    let plain = RgbaImage::from_pixel(12, 6, image::Rgba([255, 0, 0, 255]));
    for image in [stripes, plain] {
        assert_eq!(cut(&png(&image), PictureOptions::default()).blocks.len(), 72);
    }
}

#[test]
fn a_smooth_drawing_keeps_its_colour_at_its_edges() {
    let disc = RgbaImage::from_fn(240, 240, |x, y| {
        let outside =
            (DVec2::new(x.into(), y.into()).distance(DVec2::splat(119.5)) - 100.0).clamp(0.0, 1.0);
        image::Rgba([255, (255.0 * outside) as u8, (255.0 * outside) as u8, 255])
    });
    let level = cut(&png(&disc), PictureOptions::default());
    // A disc of radius 10 cells covers 314.
    assert!(level.blocks.len().abs_diff(314) <= 10, "{}", level.blocks.len());
    assert!(level.kinds.values().all(|kind| kind.color.g < 32));
}
