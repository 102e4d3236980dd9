//! The two ways in which a pack is changed. Both refuse a change that would make it invalid.

use std::sync::Arc;

use super::pack::sharing::spread;
use crate::documents::{Document, Draft};
use crate::level::Level;
use crate::level::validate::{self, Fault};

impl Document<Draft> {
    /// Changes the current level, and what it shares with others in those too.
    pub fn edit(&mut self, name: &str, change: impl FnOnce(&mut Level)) -> Result<(), Fault> {
        let mut level = Level::clone(self.level());
        change(&mut level);
        if level != **self.level() {
            validate::edited(&level, self.level())?;
            let mut draft = self.draft().clone();
            draft.levels[self.page()] = Arc::new(level);
            spread(&mut draft, self.page(), self.level());
            let pairs = draft.levels.iter().zip(&self.draft().levels).enumerate();
            for (index, (new, old)) in pairs.filter(|(index, _)| *index != self.page()) {
                if !Arc::ptr_eq(new, old) {
                    let in_level = |fault: Fault| {
                        Fault::new(format!("in level {}, {}", index + 1, fault.cause()))
                    };
                    validate::edited(new, old).map_err(in_level)?;
                }
            }
            self.change(name, draft, self.page());
        }
        Ok(())
    }

    /// Changes the list of levels, or the pack's own fields. `change` returns the level to show.
    pub fn edit_pack(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Draft, usize) -> usize,
    ) -> Result<(), Fault> {
        let mut draft = self.draft().clone();
        let page = change(&mut draft, self.page());
        check(&draft, self.draft())?;
        self.change(name, draft, page);
        Ok(())
    }
}

fn check(new: &Draft, old: &Draft) -> Result<(), Fault> {
    validate::level_count(new.levels.len())?;
    new.pack.iter().try_for_each(|pack| validate::properties(&pack.properties, 0))?;
    let is_known = |level: &&Arc<Level>| old.levels.iter().any(|known| Arc::ptr_eq(known, level));
    new.levels.iter().filter(|level| !is_known(level)).try_for_each(|level| validate::level(level))
}
