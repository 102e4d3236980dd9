//! The selected blocks, which blocks can be selected, and the edits that act on a selection.

mod arrange;
mod view;

use std::collections::BTreeSet;

use glam::DVec2;

pub(crate) use arrange::Arrangement;
pub(crate) use view::LevelView;

use super::edit::Edit;
use super::placement::{Handles, Placed, tidy_point};
use crate::level::{Block, BlockId, Kind, Level};

/// The layers, by name, whose blocks the tools leave alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guards {
    pub locked: BTreeSet<String>,
    /// These layers are also not drawn.
    pub hidden: BTreeSet<String>,
}

impl Guards {
    /// Whether the block exists, and its layer is neither locked nor hidden.
    fn allow(&self, id: BlockId, level: &Level) -> bool {
        let is_guarded =
            |kind: &Kind| self.locked.contains(&kind.layer) || self.hidden.contains(&kind.layer);
        level.blocks.get(id).is_some_and(|block| {
            (self.locked.is_empty() && self.hidden.is_empty())
                || !level.kinds.get(&block.kind).is_some_and(is_guarded)
        })
    }
}

/// Holds only blocks that exist and are not guarded.
#[derive(Debug, Default)]
pub(crate) struct Selection {
    ids: BTreeSet<BlockId>,
    handles: Option<Handles>,
    guards: Guards,
}

impl Selection {
    pub fn ids(&self) -> &BTreeSet<BlockId> {
        &self.ids
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    pub fn guards(&self) -> &Guards {
        &self.guards
    }

    pub(super) fn handles(&self) -> Option<&Handles> {
        self.handles.as_ref()
    }

    pub(super) fn blocks<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = &'a Block> {
        self.ids.iter().filter_map(|&id| level.blocks.get(id))
    }

    pub(super) fn set(&mut self, ids: impl IntoIterator<Item = BlockId>, level: &Level) {
        self.ids = ids.into_iter().filter(|&id| self.guards.allow(id, level)).collect();
        self.handles = Handles::around(self.blocks(level).map(Placed::of_block));
    }

    pub(super) fn set_guards(&mut self, guards: Guards, level: &Level) {
        self.guards = guards;
        self.follow(level);
    }

    /// Lets go of the blocks that an edit has removed, and fits the handles to the rest.
    pub(super) fn follow(&mut self, level: &Level) {
        let ids = std::mem::take(&mut self.ids);
        self.set(ids, level);
    }

    pub(super) fn delete(&self) -> Edit {
        let ids = self.ids.clone();
        Edit::new("Delete blocks", |level| {
            ids.into_iter().for_each(|id| _ = level.blocks.remove(id))
        })
    }

    pub(super) fn nudge(&self, by: DVec2) -> Edit {
        self.change_each("Nudge blocks", move |block| block.at = tidy_point(block.at.vec() + by))
    }

    fn change_each(&self, name: &'static str, change: impl Fn(&mut Block) + 'static) -> Edit {
        let ids = self.ids.clone();
        Edit::new(name, move |level| {
            ids.into_iter().for_each(|id| _ = level.blocks.get_mut(id).map(&change))
        })
    }
}
