//! Changes to a pack as a whole.

use std::sync::Arc;

use super::{Draft, Session};
use crate::level::{Level, Pack, validate};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LevelChange {
    Add,
    Duplicate,
    Delete,
    MoveUp,
    MoveDown,
}

impl Session {
    /// `change` returns the level to show afterwards. Returns whether it was allowed.
    pub(super) fn edit_pack(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Draft, usize) -> usize,
    ) -> bool {
        let mut result = Ok(());
        self.with_document(|document| result = document.edit_pack(name, change));
        if let Err(fault) = &result {
            self.notice = Some(format!("Not changed: {}", fault.cause()));
        }
        result.is_ok()
    }

    pub fn change_levels(&mut self, change: LevelChange) {
        let (level, last) = (self.level().clone(), self.document.draft().levels.len() - 1);
        match (change, self.document.current()) {
            (LevelChange::Add, _) => {
                let empty = Level {
                    name: String::new(),
                    blocks: Default::default(),
                    waiting: Vec::new(),
                    properties: Default::default(),
                    ..Level::clone(&level)
                };
                self.insert_levels("Add a level", vec![empty]);
            }
            (LevelChange::Duplicate, _) => {
                self.insert_levels(
                    "Duplicate a level",
                    vec![Level {
                        name: format!("{} copy", level.name).trim().into(),
                        ..Level::clone(&level)
                    }],
                );
            }
            (LevelChange::Delete, _) if last > 0 => {
                self.edit_pack("Delete a level", |draft, current| {
                    draft.levels.remove(current);
                    current.min(last - 1)
                });
            }
            (LevelChange::MoveUp, current @ 1..) => self.swap_levels(current - 1),
            (LevelChange::MoveDown, current) if current < last => self.swap_levels(current + 1),
            _ => {}
        }
    }

    fn swap_levels(&mut self, other: usize) {
        self.edit_pack("Move a level", |draft, current| {
            draft.levels.swap(current, other);
            other
        });
    }

    /// After the current one. A lone level becomes a pack.
    pub fn insert_levels(&mut self, name: &str, levels: Vec<Level>) {
        self.edit_pack(name, |draft, current| {
            draft.pack.get_or_insert_with(|| Arc::new(Pack::default()));
            draft.levels.splice(current + 1..current + 1, levels.into_iter().map(Arc::new));
            current + 1
        });
    }

    pub fn describe_pack(&mut self, name: &str, about: Pack) {
        self.edit_pack(name, |draft, current| {
            draft.pack = Some(Arc::new(about));
            current
        });
    }
}

pub(super) fn check(new: &Draft, old: &Draft) -> Result<(), validate::Fault> {
    validate::level_count(new.levels.len())?;
    new.pack.iter().try_for_each(|pack| validate::properties(&pack.properties, 0))?;
    let is_known = |level: &&Arc<Level>| old.levels.iter().any(|known| Arc::ptr_eq(known, level));
    new.levels.iter().filter(|level| !is_known(level)).try_for_each(|level| validate::level(level))
}
