//! Copying blocks as the text of a level, so that they paste into any level in any window.

mod paste;

use glam::DVec2;

pub(crate) use paste::{Clash, Paste, PasteChoice};

use super::definitions::{Definition, lacking};
use super::placement::Lattice;
use super::selection::{Assembly, LevelView};
use crate::geometry::Aabb;
use crate::level::{Block, Level, Zone};

/// The selection as a level of its own, with the kinds, power-ups and tables that it uses.
pub(super) fn excerpt(view: LevelView) -> Level {
    let mut excerpt =
        Level { kinds: Default::default(), layers: view.level.layers.clone(), ..Level::default() };
    Assembly::of_selection(view).add_to(&mut excerpt);
    excerpt.drop_broken_links();
    for used in lacking(Definition::used_by(view.selected_blocks()), view.level, &excerpt) {
        used.copy(view.level, &mut excerpt);
    }
    excerpt
}

fn bounds_of(blocks: &[Block]) -> Aabb {
    blocks.iter().fold(Aabb::EMPTY, |all, block| all.union(block.body().bounds()))
}

/// Moves blocks from a larger level into the field, by whole cells, as far as they fit.
pub(super) fn moved_into_field(copies: Assembly, lattice: Lattice, field: Aabb) -> Assembly {
    let bounds = bounds_of(&copies.blocks);
    let excess = (bounds.max - field.max).max(DVec2::ZERO);
    let travel = ((excess / lattice.cell - 1e-6).ceil() * lattice.cell)
        .min(bounds.min - field.min)
        .max(DVec2::ZERO);
    let is_outside = copies.blocks.iter().any(|block| block.at.vec().cmpgt(field.max).any());
    if is_outside { copies.moved(-travel) } else { copies }
}

/// Moves new blocks that would all hide exactly behind others to below those.
pub(super) fn moved_into_sight(copies: Assembly, lattice: Lattice, view: LevelView) -> Assembly {
    let is_hidden = |block: &Block| {
        let near = view.world.blocks_starting_near(block.body().bounds());
        near.filter_map(|id| view.level.blocks.get(id)).any(|old| old.at == block.at)
    };
    let is_covered = |zone: &Zone| view.level.zones.values().any(|old| old.at == zone.at);
    if !copies.blocks.iter().all(is_hidden) || !copies.zones.values().all(is_covered) {
        return copies;
    }
    let bounds = bounds_of(&copies.blocks);
    let below = DVec2::NEG_Y * (bounds.size().y / lattice.cell.y - 1e-6).ceil() * lattice.cell.y;
    let fits = !copies.blocks.is_empty() && bounds.min.y + below.y >= 0.0;
    copies.moved(if fits { below } else { lattice.cell / 2.0 })
}
