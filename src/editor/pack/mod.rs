//! Changes to a pack as a whole.

mod apply_to_all;
pub(crate) mod sharing;

use std::sync::Arc;

pub(crate) use apply_to_all::{Consequence, Proposal, Shared};

use crate::documents::Draft;
use crate::level::{Level, Pack};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LevelChange {
    Add,
    Duplicate,
    Delete,
    MoveUp,
    MoveDown,
}

impl LevelChange {
    /// The change's name in the history.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Add => "Add a level",
            Self::Duplicate => "Duplicate a level",
            Self::Delete => "Delete a level",
            Self::MoveUp | Self::MoveDown => "Move a level",
        }
    }

    pub fn is_possible(self, draft: &Draft, current: usize) -> bool {
        match self {
            Self::Add | Self::Duplicate => true,
            Self::Delete => draft.levels.len() > 1,
            Self::MoveUp => current > 0,
            Self::MoveDown => current + 1 < draft.levels.len(),
        }
    }

    /// Makes a change that is possible, and returns the level to show afterwards.
    pub(super) fn apply(self, draft: &mut Draft, current: usize) -> usize {
        let level = &draft.levels[current];
        match self {
            Self::Add => {
                let empty = Level {
                    name: String::new(),
                    blocks: Default::default(),
                    waiting: Vec::new(),
                    properties: Default::default(),
                    groups: Default::default(),
                    zones: Default::default(),
                    triggers: Vec::new(),
                    ..Level::clone(level)
                };
                insert_offshoot(draft, current, sharing::without_overrides(empty, draft))
            }
            Self::Duplicate => {
                let name = format!("{} copy", level.name).trim().into();
                let copy = Level { name, ..Level::clone(level) };
                insert_offshoot(draft, current, copy)
            }
            Self::Delete => {
                draft.levels.remove(current);
                current.min(draft.levels.len() - 1)
            }
            Self::MoveUp => {
                draft.levels.swap(current, current - 1);
                current - 1
            }
            Self::MoveDown => {
                draft.levels.swap(current, current + 1);
                current + 1
            }
        }
    }
}

/// Puts in a level that was made from the current one. A pack that begins so shares all that they have.
fn insert_offshoot(draft: &mut Draft, current: usize, level: Level) -> usize {
    let is_new_pack = draft.pack.is_none();
    let place = insert_levels(draft, current, vec![level]);
    if is_new_pack {
        sharing::share_identical(draft);
    }
    place
}

/// Puts `levels` after the current one, and returns the first's place. A lone level becomes a pack.
pub(super) fn insert_levels(draft: &mut Draft, current: usize, levels: Vec<Level>) -> usize {
    draft.pack.get_or_insert_with(|| Arc::new(Pack::default()));
    draft.levels.splice(current + 1..current + 1, levels.into_iter().map(Arc::new));
    sharing::fill_in(draft);
    current + 1
}
