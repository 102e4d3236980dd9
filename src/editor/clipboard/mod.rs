//! Copying blocks as the text of a level, so that they paste into any level in any window.

mod paste;

use glam::DVec2;

pub(crate) use paste::{Clash, Paste, PasteChoice};

use super::definitions::{Definition, lacking};
use super::placement::{Lattice, tidy_point};
use super::selection::LevelView;
use crate::geometry::Aabb;
use crate::level::{Block, Level};

/// The selected blocks, with the kinds, power-ups and tables that they use.
pub(super) fn copy(view: LevelView) -> String {
    let mut excerpt = Level {
        blocks: view.selected_blocks().cloned().collect(),
        kinds: Default::default(),
        layers: view.level.layers.clone(),
        ..Level::default()
    };
    for used in lacking(Definition::used_by(view.selected_blocks()), view.level, &excerpt) {
        used.copy(view.level, &mut excerpt);
    }
    excerpt.to_ron()
}

/// Moves blocks from a larger level into the field, by whole cells, as far as they fit.
pub(super) fn move_into_field(blocks: &mut [Block], lattice: Lattice, field: Aabb) {
    let bounds = blocks.iter().fold(Aabb::EMPTY, |all, block| all.union(block.body().bounds()));
    let excess = (bounds.max - field.max).max(DVec2::ZERO);
    let travel = ((excess / lattice.cell - 1e-6).ceil() * lattice.cell)
        .min(bounds.min - field.min)
        .max(DVec2::ZERO);
    if blocks.iter().any(|block| block.at.vec().cmpgt(field.max).any()) {
        blocks.iter_mut().for_each(|block| block.at = tidy_point(block.at.vec() - travel));
    }
}

/// Moves new blocks that would all hide exactly behind others to below those.
pub(super) fn move_into_sight(blocks: &mut [Block], lattice: Lattice, view: LevelView) {
    let is_hidden = |block: &Block| {
        let under = view.blocks_under(&block.body());
        under.iter().any(|&id| view.level.blocks.get(id).is_some_and(|old| old.at == block.at))
    };
    if blocks.iter().all(is_hidden) {
        let bounds = blocks.iter().fold(Aabb::EMPTY, |all, block| all.union(block.body().bounds()));
        let below =
            DVec2::NEG_Y * (bounds.size().y / lattice.cell.y - 1e-6).ceil() * lattice.cell.y;
        let travel = if bounds.min.y + below.y >= 0.0 { below } else { lattice.cell / 2.0 };
        blocks.iter_mut().for_each(|block| block.at = tidy_point(block.at.vec() + travel));
    }
}
