//! The power-up brush.

use std::collections::BTreeSet;

use glam::{DVec2, I64Vec2};

use super::{Request, Tools};
use crate::editor::edit::Edit;
use crate::editor::selection::LevelView;
use crate::geometry::Aabb;
use crate::level::{BlockId, Loot, Point, WaitingDrop};

const EDIT_NAME: &str = "Paint drops";

impl Tools {
    /// Gives the brush's drop to blocks and to empty cells, or takes their drops away.
    pub(super) fn paint_drops(
        &self,
        ids: BTreeSet<BlockId>,
        cells: &[I64Vec2],
        removes: bool,
        view: LevelView,
    ) -> Vec<Request> {
        let loot = self.loot.clone().filter(|_| !removes);
        let waiting = self.waiting_drops(cells, loot.as_ref(), view);
        let mut requests =
            vec![Request::Edit(Edit::new(EDIT_NAME, |level| level.waiting = waiting))];
        if ids.is_empty() {
            return requests;
        }
        requests.push(if loot.is_none() && !removes {
            Request::Notice("Choose what this brush gives in the Blocks panel")
        } else {
            Request::Edit(Edit::new(EDIT_NAME, move |level| {
                for id in ids {
                    if let Some(block) = level.blocks.get_mut(id) {
                        block.drop.clone_from(&loot);
                    }
                }
            }))
        });
        requests
    }

    /// The level's waiting drops once `cells` are painted. Only empty cells beside a block that
    /// grows can ever give their drop, so only they take one.
    fn waiting_drops(
        &self,
        cells: &[I64Vec2],
        loot: Option<&Loot>,
        view: LevelView,
    ) -> Vec<WaitingDrop> {
        let (level, lattice) = (view.level, self.lattice);
        let grows = |id: BlockId| {
            level
                .blocks
                .get(id)
                .and_then(|block| level.kinds.get(&block.kind))
                .is_some_and(|kind| !kind.grows.is_empty())
        };
        let can_be_grown_into = |at: &DVec2| {
            view.block_at(*at).is_none()
                && view.blocks_in(Aabb::around(*at, lattice.cell)).into_iter().any(grows)
        };
        let mut waiting = level.waiting.clone();
        for &cell in cells {
            let at = lattice.centre(cell);
            let fresh = loot
                .filter(|_| can_be_grown_into(&at))
                .map(|loot| WaitingDrop::new(Point::of(at), loot.clone()));
            if loot.is_none() || fresh.as_ref().is_some_and(|fresh| !waiting.contains(fresh)) {
                waiting.retain(|old| lattice.cell_at(old.at.vec()) != cell);
                waiting.extend(fresh);
            }
        }
        waiting
    }
}
