use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;

use super::{Document, Gesture, Handles, Lattice, Placed, Run, tidy};
use crate::analysis::{Problem, problems};
use crate::geometry::{Aabb, Body, Pose};
use crate::level::{Block, BlockId, Level, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Select,
    Brush,
    Eraser,
    /// The pointer drives the paddle.
    Paddle,
}

/// One open document with everything that goes with editing it.
pub(crate) struct Session {
    pub document: Document,
    pub run: Run,
    pub tool: Tool,
    /// The kind that the brush paints and the Blocks panel edits.
    pub kind: String,
    pub lattice: Lattice,
    pub gesture: Gesture,
    /// Something to tell the user, such as why an edit was refused.
    pub notice: Option<String>,
    selection: BTreeSet<BlockId>,
    handles: Option<Handles>,
    /// The level that the run, the selection and the kind were last brought in line with.
    synced: (usize, Arc<Level>),
    problems: (Option<Arc<Level>>, Vec<Problem>),
}

impl Session {
    pub fn new(document: Document) -> Self {
        let level = document.level().clone();
        Self {
            run: Run::new(&level),
            tool: Tool::Brush,
            kind: level.kinds.names().next().unwrap_or_default().into(),
            lattice: Lattice::default(),
            gesture: Gesture::Idle,
            notice: None,
            selection: BTreeSet::new(),
            handles: None,
            synced: (document.current(), level.clone()),
            problems: (None, Vec::new()),
            document,
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        self.document.level()
    }

    /// Every change to a level comes through here. Returns whether it was allowed.
    pub fn edit(&mut self, name: &str, change: impl FnOnce(&mut Level)) -> bool {
        let result = self.document.edit(name, change);
        if let Err(fault) = &result {
            self.notice = Some(format!("Not changed: {}", fault.cause()));
        }
        self.sync();
        result.is_ok()
    }

    /// Acts on the document as a whole, such as to undo. Any drag is dropped first.
    pub fn with_document(&mut self, act: impl FnOnce(&mut Document)) {
        self.gesture = Gesture::Idle;
        act(&mut self.document);
        self.sync();
    }

    /// Ends the undo step that is open.
    pub fn commit(&mut self) {
        self.document.commit();
        self.sync();
    }

    fn sync(&mut self) {
        let (index, level) = (self.document.current(), self.level().clone());
        if Arc::ptr_eq(&level, &self.synced.1) {
            self.synced.0 = index;
            return;
        }
        if index == self.synced.0 {
            self.run.set_level(&level);
        } else {
            self.run.start_on(&level);
            self.selection.clear();
        }
        if level.kinds.get(&self.kind).is_none() {
            let same_place =
                self.synced.1.kinds.index_of(&self.kind).and_then(|index| level.kinds.at(index));
            self.kind = same_place.or(level.kinds.at(0)).map_or("", |(name, _)| name).into();
        }
        self.synced = (index, level);
        let selection = std::mem::take(&mut self.selection);
        self.select(selection);
    }

    /// They are looked for again once a gesture is over.
    pub fn problems(&mut self) -> &[Problem] {
        let is_stale =
            self.problems.0.as_ref().is_none_or(|checked| !Arc::ptr_eq(checked, self.level()));
        if is_stale && !self.document.is_mid_gesture() {
            self.problems = (Some(self.level().clone()), problems(self.run.world()));
        }
        &self.problems.1
    }

    pub fn selection(&self) -> &BTreeSet<BlockId> {
        &self.selection
    }

    pub fn selected_blocks(&self) -> impl Iterator<Item = &Block> {
        self.selection.iter().filter_map(|&id| self.level().blocks.get(id))
    }

    pub fn select(&mut self, ids: impl IntoIterator<Item = BlockId>) {
        self.selection =
            ids.into_iter().filter(|&id| self.level().blocks.get(id).is_some()).collect();
        self.handles = Handles::around(self.selected_blocks().map(Placed::of_block));
    }

    pub fn handles(&self) -> Option<&Handles> {
        self.handles.as_ref().filter(|_| self.tool == Tool::Select)
    }

    /// The topmost block at `point`, standing or destroyed. A mover is found at its start and where it is.
    pub fn block_at(&self, point: DVec2) -> Option<BlockId> {
        let world = self.run.world();
        let covers = |id: &BlockId| {
            let now = world
                .block(*id)
                .map(|now| Body::new(&now.block.shape, Pose::new(now.at.vec(), now.angle)));
            let start = self.level().blocks.get(*id).map(Block::body);
            start.iter().chain(&now).any(|body| body.gap(point).distance <= 0.0)
        };
        world.blocks_starting_near(Aabb::of_disc(point, 0.0)).filter(covers).max()
    }

    /// The blocks that overlap `area` at the start, by more than a touch.
    pub fn blocks_in(&self, area: Aabb) -> BTreeSet<BlockId> {
        let overlaps = |id: &BlockId| {
            self.level().blocks.get(*id).is_some_and(|block| {
                area.contains(block.at.vec())
                    && !matches!(block.shape, crate::level::Shape::Polygon(_))
                    || crate::geometry::manifold(&block.body(), &Body::Box(area)).separation < -1e-3
            })
        };
        self.run.world().blocks_starting_near(area).filter(overlaps).collect()
    }

    pub fn edit_selected(&mut self, name: &str, change: impl Fn(&mut Block)) {
        let ids = self.selection.clone();
        self.edit(name, |level| {
            ids.iter().for_each(|&id| _ = level.blocks.get_mut(id).map(&change))
        });
    }

    pub fn delete_selected(&mut self) {
        let ids = self.selection.clone();
        self.edit("Delete blocks", |level| ids.iter().for_each(|&id| _ = level.blocks.remove(id)));
    }

    pub fn nudge_selected(&mut self, by: DVec2) {
        self.edit_selected("Nudge blocks", |block| {
            block.at = Point::of((block.at.vec() + by).map(tidy))
        });
    }
}
