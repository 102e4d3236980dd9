//! Finding the blocks at a point or in an area.

use std::collections::BTreeSet;

use glam::DVec2;

use super::Selection;
use crate::geometry::{Aabb, Body, Ray, manifold};
use crate::level::{Block, BlockId, Level, Shape, Zone};
use crate::sim::World;

/// Shapes that overlap by no more than this only touch.
const LEAST_OVERLAP: f64 = 1e-3;
const CURVE_REACH: f64 = 0.15;
/// From its centre.
const SMALL_ZONE: f64 = 2.5;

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
        // A curve can be too thin to click on.
        let is_on = |body: Body| {
            body.gap(point).distance <= if body.is_curve() { CURVE_REACH } else { 0.0 }
        };
        let covers = |id: &BlockId| {
            self.level.blocks.get(*id).is_some_and(|block| {
                let is_shown_moved = block.group.is_some() || self.world.condition(*id).is_some();
                let now = self.world.pose_of(*id, self.world.time()).filter(|_| is_shown_moved);
                is_on(block.body()) || now.is_some_and(|pose| is_on(Body::new(&block.shape, pose)))
            })
        };
        self.editable_near(Aabb::of_disc(point, CURVE_REACH)).filter(covers).max()
    }

    /// The smallest zone at `point`. A large one is found by its edge or its centre until it is selected,
    /// so that a box can be dragged inside it. `pixel` is the size of one.
    pub fn zone_at(self, point: DVec2, pixel: f64) -> Option<&'a str> {
        let is_hit = |(name, zone): &(&str, &Zone)| {
            let now = self.world.carriage(zone.group.as_deref(), self.world.time());
            let is_solid = zone.shape.reach() <= SMALL_ZONE || self.selection.zones.contains(*name);
            let covers = |point: DVec2| {
                let gap = Body::new(&zone.shape, zone.pose()).gap(point).distance;
                gap.abs() < 5.0 * pixel
                    || (gap < 0.0 && is_solid)
                    || point.distance(zone.at.vec()) < 12.0 * pixel
            };
            self.selection.guards.allow_zone(name, self.level)
                && (covers(point) || covers(now.to_local(point)))
        };
        let hit = self.level.zones.iter().filter(is_hit);
        hit.min_by(|a, b| a.1.shape.reach().total_cmp(&b.1.shape.reach())).map(|(name, _)| name)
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
                area.contains(block.at.vec())
                    && matches!(block.shape, Shape::Rect(..) | Shape::Circle(_))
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
