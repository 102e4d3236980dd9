//! Repeating a stroke about the middle of the field.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;

use crate::editor::edit::Edit;
use crate::editor::placement::{Axis, Placed, Thing};
use crate::editor::selection::LevelView;
use crate::level::{Block, BlockId, Level, Point};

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

    /// The unselected blocks that lie at the images of the selected ones.
    pub(in crate::editor) fn twins(&self, view: LevelView) -> Twins {
        let (centre, mut pairs, mut taken) =
            (view.level.field.bounds().centre(), Vec::new(), BTreeSet::new());
        let selected = view.selection.ids().iter().filter(|_| *self != Self::default());
        for (&id, block) in selected.zip(view.selected_blocks()) {
            for (place, image) in
                self.images(Placed::of_block(block), centre).iter().enumerate().skip(1)
            {
                let is_twin = |other: &BlockId| {
                    let is_there = |other: &Block| {
                        other.at.vec().distance(image.at.vec()) < 1e-3
                            && (other.shape.reach() - block.shape.reach()).abs() < 1e-3
                    };
                    view.level.blocks.get(*other).is_some_and(is_there)
                        && view.is_editable(*other)
                        && !view.selection.ids().contains(other)
                };
                let twin = view.world.blocks_starting_near(image.body().bounds()).find(is_twin);
                pairs.extend(twin.filter(|twin| taken.insert(*twin)).map(|twin| (id, place, twin)));
            }
        }
        Twins { symmetry: *self, pairs: pairs.into() }
    }

    /// Things that belong together, such as a portal's ends, and then each different image of them all.
    pub(super) fn sets(&self, set: &[Placed], centre: DVec2) -> Vec<Placed> {
        let images: Vec<Vec<Placed>> =
            set.iter().map(|one| self.images(one.clone(), centre)).collect();
        let coincide = |a: &Placed, b: &Placed| {
            let middle = |one: &Placed| one.body().bounds().centre();
            a.at.vec().distance(b.at.vec()) < 1e-3 && middle(a).distance(middle(b)) < 1e-3
        };
        let mut all: Vec<Placed> = Vec::new();
        for place in 0..images.first().map_or(0, Vec::len) {
            let image = || images.iter().map(|images| &images[place]);
            if !image().any(|one| all.iter().any(|other| coincide(one, other))) {
                all.extend(image().cloned());
            }
        }
        all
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

/// Blocks that stay the images of others while those are moved.
#[derive(Clone, Debug)]
pub(in crate::editor) struct Twins {
    symmetry: Symmetry,
    /// A block, one of its images by its place among them, and the block that is there.
    pairs: Arc<[(BlockId, usize, BlockId)]>,
}

impl Twins {
    pub fn following(self, edit: Edit) -> Edit {
        Edit::new(edit.name, move |level| {
            (edit.change)(level);
            self.follow(level);
        })
    }

    pub fn follow(&self, level: &mut Level) {
        let centre = level.field.bounds().centre();
        for &(id, place, twin) in self.pairs.iter() {
            let Some(original) = Thing::Block(id).placed(level) else { continue };
            let image = self.symmetry.images(original, centre).swap_remove(place);
            Thing::Block(twin).change(level, |own| Placed {
                motion: own.motion,
                spin: own.spin,
                ..image
            });
        }
    }
}
