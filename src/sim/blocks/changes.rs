//! Blocks that come to be, or change their kind, in play. The designed level stays as it was.

use std::sync::Arc;

use super::{Blocks, Mark};
use crate::level::{self, BlockId};
use crate::sim::common::{EventKind, Step};

impl Blocks {
    /// Changes the blocks in play. Those that it adds or changes start whole.
    pub(super) fn change(&mut self, now: f64, change: impl FnOnce(&mut level::Blocks)) {
        let mut level = self.scene.level.clone();
        change(&mut level.blocks);
        let changed: Vec<BlockId> = level.blocks.changed_since(&self.scene.level.blocks).collect();
        if changed.is_empty() {
            return;
        }
        self.scene = Arc::new(self.scene.edited(&level, &changed));
        self.make_whole(&changed, now);
        self.find_the_fallen();
        self.count_needed();
    }

    pub(super) fn make_whole(&mut self, ids: &[BlockId], now: f64) {
        self.damage.grow_to(self.scene.colliders.all().len());
        self.marks.grow_to(self.scene.colliders.all().len());
        for id in ids {
            *self.damage.edit(id.number()) = 0;
            *self.marks.edit(id.number()) = Mark { is_revealed: false, resting_since: now };
        }
        self.next_heal = 0.0;
    }

    /// Turns every standing block of the kind `from` into one of `to`. Returns whether any changed.
    pub fn change_kind(&mut self, from: &str, to: &str, step: &mut Step) -> bool {
        let matching = self.states(step.clock.end).filter(|one| one.block.kind == from);
        self.change_kinds(matching.map(|one| (one.id, to)).collect::<Vec<_>>(), step)
    }

    /// Each block keeps its place, its shape and its own drop. Returns whether any changed.
    pub(super) fn change_kinds<'a>(
        &mut self,
        changes: impl IntoIterator<Item = (BlockId, &'a str)>,
        step: &mut Step,
    ) -> bool {
        let mut changed = Vec::new();
        self.change(step.clock.end, |blocks| {
            for (id, kind) in changes {
                if let Some(block) = blocks.get_mut(id).filter(|block| block.kind != kind) {
                    block.kind = kind.into();
                    changed.push(id);
                }
            }
        });
        changed.iter().for_each(|&block| step.raise_now(EventKind::Changed { block }));
        !changed.is_empty()
    }
}
