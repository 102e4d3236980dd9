//! Putting a tool's blocks into the level.

use std::collections::{BTreeSet, HashSet};

use super::figures::Figure;
use super::{Request, Tools};
use crate::editor::edit::Edit;
use crate::editor::placement::Placed;
use crate::editor::selection::LevelView;
use crate::level::{Block, BlockId, Level};

impl Tools {
    /// The blocks and their symmetric images, less any outside the field, or of a kind that is gone.
    pub(super) fn with_images(&self, blocks: Vec<Block>, level: &Level) -> Vec<Block> {
        let mut places = HashSet::new();
        let field = level.field.bounds();
        let images =
            blocks.into_iter().flat_map(|block| self.symmetry.blocks(block, field.centre()));
        images
            .filter(|block| {
                field.grown(-1e-6).contains(block.at.vec())
                    && level.kinds.get(&block.kind).is_some()
            })
            .filter(|block| places.insert((block.at.vec() * 1e3).round().as_i64vec2()))
            .collect()
    }

    /// Puts blocks down in place of what they cover. They keep off what is locked or hidden.
    pub(super) fn lay(
        &self,
        name: &'static str,
        blocks: Vec<Block>,
        view: LevelView,
    ) -> Vec<Request> {
        let mut requests = Vec::new();
        if view.level.kinds.is_empty() {
            requests.push(Request::Notice("Add a block kind to paint with"));
        }
        // A wave that has yet to be placed lies over other blocks.
        let is_there = |id: &BlockId| {
            view.level
                .blocks
                .get(*id)
                .is_some_and(|old| view.level.starts_present(old.group.as_deref()))
        };
        let covered = |block: &Block| {
            view.blocks_under(&block.body()).into_iter().filter(is_there).collect::<BTreeSet<_>>()
        };
        let covering = blocks.into_iter().map(|block| (covered(&block), block));
        let allowed: Vec<_> =
            covering.filter(|(under, _)| under.iter().all(|&id| view.is_editable(id))).collect();
        if !allowed.is_empty() {
            let is_copy = self.active.figure().is_some_and(Figure::lays_copies);
            requests.push(Request::Edit(Edit::new(name, move |level| {
                for (under, block) in allowed {
                    replace(level, under, block, is_copy);
                }
            })));
        }
        requests
    }
}

/// A block in just the same place is changed, and so keeps its line in the file.
fn replace(level: &mut Level, under: BTreeSet<BlockId>, mut block: Block, is_copy: bool) {
    block.group.take_if(|name| level.groups.get(name).is_none());
    let place = |block: &Block| Placed { motion: None, spin: 0.0, ..Placed::of_block(block) };
    let kept = under
        .iter()
        .copied()
        .find(|&id| level.blocks.get(id).is_some_and(|old| place(old) == place(&block)));
    under.into_iter().filter(|id| Some(*id) != kept).for_each(|id| _ = level.blocks.remove(id));
    match kept.and_then(|id| level.blocks.get_mut(id)) {
        Some(old) if is_copy => *old = Block { name: old.name.take(), ..block },
        Some(old) => old.kind = block.kind,
        None => _ = level.blocks.push(block),
    }
}
