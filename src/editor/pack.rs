//! Changes to a pack as a whole.

use std::sync::Arc;

use super::definitions::{add_missing_layers, forget_missing_names};
use super::{Draft, Session};
use crate::level::{Level, Named, Pack, validate};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LevelChange {
    Add,
    Duplicate,
    Delete,
    MoveUp,
    MoveDown,
}

/// What one level can give to all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shared {
    Paddle,
    Matrix,
    Rules,
    Kinds,
    PowerUps,
}

fn merge<T: Clone>(into: &mut Named<T>, from: &Named<T>) {
    from.iter().for_each(|(name, one)| _ = into.insert(name, one.clone()));
}

impl Shared {
    /// Definitions are added or replaced by name, so that no block loses what it refers to.
    fn give(self, from: &Level, to: &mut Level) {
        match self {
            Self::Paddle => to.paddle.clone_from(&from.paddle),
            Self::Matrix => (to.layers, to.debris) = (from.layers.clone(), from.debris),
            Self::Rules => (to.rules, to.ball) = (from.rules, from.ball.clone()),
            Self::Kinds | Self::PowerUps => {
                // A kind's drop has to come with it.
                let is_wanted =
                    self == Self::PowerUps || from.kinds.values().any(|kind| kind.drop.is_some());
                if is_wanted {
                    merge(&mut to.power_ups, &from.power_ups);
                    merge(&mut to.tables, &from.tables);
                }
                if self == Self::Kinds {
                    merge(&mut to.kinds, &from.kinds);
                }
            }
        }
        add_missing_layers(to);
        forget_missing_names(to);
    }
}

impl Session {
    /// `change` returns the level to show afterwards.
    fn edit_pack(&mut self, name: &str, change: impl FnOnce(&mut Draft, usize) -> usize) {
        let mut result = Ok(());
        self.with_document(|document| result = document.edit_pack(name, change));
        self.notice = result
            .err()
            .map(|fault| format!("Not changed: {}", fault.cause()))
            .or(self.notice.take());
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
                })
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

    pub fn give_to_all(&mut self, what: Shared) {
        let source = self.level().clone();
        self.edit_pack("Apply to all levels", |draft, current| {
            for level in draft.levels.iter_mut().filter(|level| !Arc::ptr_eq(level, &source)) {
                what.give(&source, Arc::make_mut(level));
            }
            current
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
