//! Copying blocks as the text of a level, so that they paste into any level in any window.

use glam::DVec2;

use super::imports::{Definition, lacking};
use super::{Session, Tool};
use crate::geometry::tidy;
use crate::level::{Block, Level, Point};

impl Session {
    /// The selected blocks, with the kinds, power-ups and tables that they use.
    pub fn copy(&self) -> String {
        let source = self.level();
        let mut excerpt = Level {
            blocks: self.selected_blocks().cloned().collect(),
            kinds: Default::default(),
            layers: source.layers.clone(),
            ..Level::default()
        };
        for used in lacking(Definition::used_by(self.selected_blocks()), source, &excerpt) {
            used.copy(source, &mut excerpt);
        }
        excerpt.to_ron()
    }

    pub fn duplicate(&mut self) {
        let copies =
            self.selected_blocks().map(|block| Block { name: None, ..block.clone() }).collect();
        self.add_and_select("Duplicate blocks", copies, |_| {});
    }

    /// Blocks that would hide exactly behind others go below them instead. Returns whether they
    /// were allowed.
    pub(super) fn add_and_select(
        &mut self,
        name: &str,
        mut blocks: Vec<Block>,
        prepare: impl FnOnce(&mut Level),
    ) -> bool {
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
        is_added
    }
}
