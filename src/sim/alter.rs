//! Blocks that come to be, or change their kind, in play. The level itself stays as it was.

use std::sync::Arc;

use super::blocks::Mark;
use super::{EventKind, World};
use crate::level::{Block, BlockId, Blocks};

impl World {
    /// Changes the blocks in play. Those that it adds or changes start whole.
    pub(super) fn alter_blocks(&mut self, change: impl FnOnce(&mut Blocks)) {
        let mut level = self.stage.level.clone();
        change(&mut level.blocks);
        let changed: Vec<BlockId> = level.blocks.changed_since(&self.stage.level.blocks).collect();
        if changed.is_empty() {
            return;
        }
        self.stage = Arc::new(self.stage.edited(&level, &changed));
        self.make_whole(&changed);
        self.count_needed();
    }

    pub(super) fn make_whole(&mut self, ids: &[BlockId]) {
        self.damage.grow_to(self.stage.solids.len());
        self.marks.grow_to(self.stage.solids.len());
        for id in ids {
            *self.damage.edit(id.number()) = 0;
            *self.marks.edit(id.number()) =
                Mark { is_revealed: false, resting_since: self.clock.end };
        }
        self.next_heal = 0.0;
    }

    /// Each block keeps its place, its shape and its own drop.
    pub(super) fn change_kinds<'a>(
        &mut self,
        changes: impl IntoIterator<Item = (BlockId, &'a str)>,
    ) {
        let mut changed = Vec::new();
        self.alter_blocks(|blocks| {
            for (id, kind) in changes {
                if let Some(block) = blocks.get_mut(id).filter(|block| block.kind != kind) {
                    block.kind = kind.into();
                    changed.push(id);
                }
            }
        });
        if !changed.is_empty() {
            // The new kind may be on another layer.
            self.refit_balls();
        }
        changed.into_iter().for_each(|block| self.raise_now(EventKind::Changed { block }));
    }

    /// The blocks in play that are not as they were designed, standing or not.
    pub(super) fn altered_blocks(&self) -> impl Iterator<Item = (BlockId, &Block)> {
        let blocks = &self.stage.level.blocks;
        blocks.changed_since(&self.design.level.blocks).filter_map(|id| Some((id, blocks.get(id)?)))
    }

    pub(crate) fn has_grown(&self, id: BlockId) -> bool {
        id.number() >= self.design.level.blocks.id_count()
    }
}
