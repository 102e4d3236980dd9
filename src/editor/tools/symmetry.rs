//! Repeating a stroke about the middle of the field.

use glam::DVec2;

use crate::editor::placement::{Axis, Placed};
use crate::level::{Block, Point};

/// The copies that every stroke is repeated in, about the middle of the field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Symmetry {
    pub left_right: bool,
    pub top_bottom: bool,
    /// How many copies go around the centre, the original included.
    pub radial: u32,
}

impl Default for Symmetry {
    fn default() -> Self {
        Self { left_right: false, top_bottom: false, radial: 1 }
    }
}

impl Symmetry {
    /// The block and its images, each place once.
    pub fn blocks(&self, block: Block, centre: DVec2) -> Vec<Block> {
        let mut all: Vec<Block> = Vec::new();
        for image in self.images(Placed::of_block(&block), centre) {
            if all.iter().all(|other| other.at.vec().distance(image.at.vec()) > 1e-3) {
                let mut copy = block.clone();
                image.put_in_block(&mut copy);
                all.push(copy);
            }
        }
        all
    }

    /// The point and its images, always in the same order.
    pub fn points(&self, point: DVec2, centre: DVec2) -> impl Iterator<Item = DVec2> + use<> {
        let marker = Placed::of_block(&Block::new("", Point::of(point)));
        self.images(marker, centre).into_iter().map(|image| image.at.vec())
    }

    fn images(&self, original: Placed, centre: DVec2) -> Vec<Placed> {
        let turned =
            |copy: u32| original.turned(centre, 360.0 * f64::from(copy) / f64::from(self.radial));
        let mut all: Vec<Placed> =
            std::iter::once(original.clone()).chain((1..self.radial).map(turned)).collect();
        for (axis, is_on) in [(Axis::X, self.left_right), (Axis::Y, self.top_bottom)] {
            if is_on {
                all.extend(all.clone().iter().map(|image| image.flipped(axis, axis.of(centre))));
            }
        }
        all
    }
}
