//! Copying blocks as the text of a level, so that they paste into any level in any window.

use glam::DVec2;

use super::definitions::{Sort, add_missing_layers};
use super::{Session, Tool, tidy};
use crate::level::{Block, Level, Point};

impl Session {
    /// The selected blocks, with the kinds, power-ups and tables that they use.
    pub fn copy(&self) -> String {
        let source = self.level();
        let mut excerpt = Level {
            blocks: self.selected_blocks().cloned().collect(),
            kinds: source.kinds.clone(),
            power_ups: source.power_ups.clone(),
            tables: source.tables.clone(),
            ..Level::default()
        };
        // Each removal can leave more unused.
        let sorts = [Sort::Kind, Sort::Table, Sort::PowerUp];
        while let Some((sort, names)) = sorts
            .into_iter()
            .map(|sort| (sort, sort.unused(&excerpt)))
            .find(|(_, names)| !names.is_empty())
        {
            names.iter().for_each(|name| sort.remove(&mut excerpt, name));
        }
        add_missing_layers(&mut excerpt);
        excerpt.to_ron()
    }

    /// A definition whose name is taken by a different one comes in under a new name.
    pub fn paste(&mut self, text: &str) {
        let Some(mut excerpt) =
            Level::from_ron(text).ok().filter(|excerpt| !excerpt.blocks.is_empty())
        else {
            self.notice = Some("The clipboard holds no blocks".into());
            return;
        };
        for sort in [Sort::PowerUp, Sort::Table, Sort::Kind] {
            for name in sort.names(&excerpt) {
                let candidates =
                    (1..).map(
                        |number| {
                            if number == 1 { name.clone() } else { format!("{name} {number}") }
                        },
                    );
                let mut free =
                    candidates.filter(|new| *new == name || !sort.is_taken(&excerpt, new));
                let new = free.find(|new| {
                    !sort.is_taken(self.level(), new)
                        || sort.is_same(self.level(), new, &excerpt, &name)
                });
                // Renaming to the same name is refused, and nothing needs doing then.
                let _ = sort.rename(&mut excerpt, &name, &new.unwrap_or_default());
            }
        }
        let blocks = excerpt.blocks.values().cloned().collect();
        self.add_and_select("Paste blocks", blocks, |level| {
            excerpt
                .power_ups
                .iter()
                .for_each(|(name, one)| _ = level.power_ups.insert(name, one.clone()));
            excerpt
                .tables
                .iter()
                .for_each(|(name, one)| _ = level.tables.insert(name, one.clone()));
            excerpt.kinds.iter().for_each(|(name, one)| _ = level.kinds.insert(name, one.clone()));
            add_missing_layers(level);
        });
    }

    pub fn duplicate(&mut self) {
        let copies =
            self.selected_blocks().map(|block| Block { name: None, ..block.clone() }).collect();
        self.add_and_select("Duplicate blocks", copies, |_| {});
    }

    /// Blocks that would hide exactly behind others go below them instead.
    fn add_and_select(
        &mut self,
        name: &str,
        mut blocks: Vec<Block>,
        prepare: impl FnOnce(&mut Level),
    ) {
        let is_hidden = |block: &Block| {
            self.blocks_under(&block.body())
                .iter()
                .any(|&id| self.level().blocks.get(id).is_some_and(|old| old.at == block.at))
        };
        if blocks.iter().all(is_hidden) {
            let bounds = blocks
                .iter()
                .fold(crate::geometry::Aabb::EMPTY, |all, block| all.union(block.body().bounds()));
            let below = DVec2::NEG_Y
                * (bounds.size().y / self.lattice.cell.y - 1e-6).ceil()
                * self.lattice.cell.y;
            let travel =
                if bounds.min.y + below.y >= 0.0 { below } else { self.lattice.cell / 2.0 };
            blocks
                .iter_mut()
                .for_each(|block| block.at = Point::of((block.at.vec() + travel).map(tidy)));
        }
        let mut ids = Vec::new();
        let is_added = self.edit(name, |level| {
            prepare(level);
            ids = blocks.into_iter().map(|block| level.blocks.push(block)).collect();
        });
        if is_added {
            self.tool = Tool::Select;
            self.select(ids);
        }
    }
}
