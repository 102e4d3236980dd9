//! Finding the blocks at a point or in an area.

use std::collections::BTreeSet;

use glam::DVec2;

use super::Selection;
use crate::geometry::{Aabb, Body, Pose, Ray, manifold};
use crate::level::{Block, BlockId, Level, Shape};
use crate::sim::World;

/// Shapes that overlap by no more than this only touch.
const LEAST_OVERLAP: f64 = 1e-3;

/// What the tools may read: the level, its selection, and the run's world, which indexes its blocks.
#[derive(Clone, Copy)]
pub(crate) struct LevelView<'a> {
    pub level: &'a Level,
    pub world: &'a World,
    pub selection: &'a Selection,
}

impl<'a> LevelView<'a> {
    pub fn is_editable(self, id: BlockId) -> bool {
        self.selection.guards.allow(id, self.level)
    }

    pub fn selected_blocks(self) -> impl Iterator<Item = &'a Block> {
        self.selection.blocks(self.level)
    }

    /// The topmost block at `point`, standing or destroyed. A mover is found at its start and where it is.
    pub fn block_at(self, point: DVec2) -> Option<BlockId> {
        let covers = |id: &BlockId| {
            let now = self
                .world
                .block(*id)
                .map(|now| Body::new(&now.block.shape, Pose::new(now.at.vec(), now.angle)));
            let start = self.level.blocks.get(*id).map(Block::body);
            start.iter().chain(&now).any(|body| body.gap(point).distance <= 0.0)
        };
        self.editable_near(Aabb::of_disc(point, 0.0)).filter(covers).max()
    }

    /// The editable blocks that a straight stroke passes through, at their starts.
    pub fn blocks_along(self, from: DVec2, to: DVec2) -> impl Iterator<Item = BlockId> {
        let stroke = Ray::new(from, to - from, 0.0);
        self.editable_near(Aabb::between(from, to)).filter(move |&id| {
            self.level.blocks.get(id).is_some_and(|block| stroke.passes_through(&block.body()))
        })
    }

    /// The blocks that overlap `area` at the start, guarded ones included.
    pub fn blocks_in(self, area: Aabb) -> BTreeSet<BlockId> {
        let overlaps = |id: &BlockId| {
            self.level.blocks.get(*id).is_some_and(|block| {
                area.contains(block.at.vec()) && !matches!(block.shape, Shape::Polygon(_))
                    || overlap(block, &Body::Box(area))
            })
        };
        self.world.blocks_starting_near(area).filter(overlaps).collect()
    }

    /// The blocks that `body` would overlap at the start, guarded ones included.
    pub fn blocks_under(self, body: &Body) -> BTreeSet<BlockId> {
        let (world, area) = (self.world, body.bounds().grown(-LEAST_OVERLAP));
        world
            .blocks_starting_near(area)
            .filter(|&id| world.starting_bounds(id).touches(area))
            .filter(|&id| self.level.blocks.get(id).is_some_and(|block| overlap(block, body)))
            .collect()
    }

    fn editable_near(self, area: Aabb) -> impl Iterator<Item = BlockId> {
        self.world.blocks_starting_near(area).filter(move |&id| self.is_editable(id))
    }
}

fn overlap(block: &Block, body: &Body) -> bool {
    manifold(&block.body(), body).separation < -LEAST_OVERLAP
}
