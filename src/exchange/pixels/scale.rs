//! Finds the true pixels of pixel art that was scaled up.

use image::{Rgba, RgbaImage};

/// A picture of up to this many pixels a side may well have a brick for each.
pub(super) const SMALL: u32 = 64;

/// Along one axis: the picture's length, and where a row or column differs from the one before.
struct Edges {
    length: u32,
    places: Vec<u32>,
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Edges {
    fn of(image: &RgbaImage) -> [Self; 2] {
        let (width, height) = image.dimensions();
        let (mut across, mut down) = (vec![false; width as usize], vec![false; height as usize]);
        let differ = |a: &Rgba<u8>, b: &Rgba<u8>| a != b && (a[3] > 0 || b[3] > 0);
        for (x, y, pixel) in image.enumerate_pixels() {
            across[x as usize] |= x > 0 && differ(pixel, image.get_pixel(x - 1, y));
            down[y as usize] |= y > 0 && differ(pixel, image.get_pixel(x, y - 1));
        }
        [across, down].map(|marks| Self {
            length: marks.len() as u32,
            places: (0..)
                .zip(marks)
                .filter(|(_, is_edge)| *is_edge)
                .map(|(place, _)| place)
                .collect(),
        })
    }

    /// The longest step that all edges and both ends are on.
    fn whole_step(&self) -> u32 {
        self.places.iter().copied().fold(self.length, gcd)
    }

    /// The first edge and the step of a grid that all edges are on to within a pixel, for a scale
    /// that is not whole or a margin that is not a whole number of cells.
    fn loose_grid(&self) -> Option<(f64, f64)> {
        let (first, last) = (*self.places.first()?, *self.places.last()?);
        let shortest = self.places.windows(2).map(|pair| pair[1] - pair[0]).min()?;
        (self.places.len() >= 4 && shortest >= 3).then_some(())?;
        let span = f64::from(last - first);
        let fits = |step: &f64| {
            let miss = |place: &u32| (f64::from(place - first) / step + 0.5).fract() - 0.5;
            self.places.iter().all(|place| (miss(place) * step).abs() < 1.0)
        };
        let fewest = (span / f64::from(shortest + 1)).ceil() as u32;
        let mut steps =
            (fewest..=400).map(|cells| span / f64::from(cells)).take_while(|step| *step >= 3.0);
        Some((first.into(), steps.find(fits)?))
    }

    /// The middle of each cell that is mostly in the picture.
    fn middles(&self, (edge, step): (f64, f64)) -> Vec<u32> {
        let first = (edge + step / 2.0) % step;
        let middles = (0..).map(|cell| (first + f64::from(cell) * step) as u32);
        middles.take_while(|middle| *middle < self.length).collect()
    }
}

/// The art at a pixel a cell, and how much wider than tall a cell was. None if it is not scaled up.
pub(super) fn true_pixels(image: &RgbaImage) -> Option<(RgbaImage, f64)> {
    let [across, down] = Edges::of(image);
    let square = gcd(across.whole_step(), down.whole_step());
    // With few edges, a longer step along one axis is chance.
    let whole = |edges: &Edges| if edges.places.len() >= 4 { edges.whole_step() } else { square };
    let (edges, longer) = (across.places.len() + down.places.len(), across.length.max(down.length));
    let is_scaled = match square {
        0 | 1 => false,
        _ if longer > SMALL => edges > 0,
        2 => longer > SMALL / 2 && edges >= 10,
        _ => longer > SMALL / 2 && edges >= 4 || edges >= 8,
    };
    let grids = if is_scaled {
        [&across, &down].map(|edges| (0.0, whole(edges).into()))
    } else {
        (longer > SMALL).then_some(())?;
        [across.loose_grid()?, down.loose_grid()?]
    };
    let (xs, ys) = (across.middles(grids[0]), down.middles(grids[1]));
    let art = RgbaImage::from_fn(xs.len() as u32, ys.len() as u32, |x, y| {
        *image.get_pixel(xs[x as usize], ys[y as usize])
    });
    Some((art, grids[0].1 / grids[1].1))
}
