//! Collision searches among the blocks that still stand, for something on a layer.

use super::Blocks;
use crate::geometry::{Aabb, Body, Pose, Ray};
use crate::level::{BlockId, Layer};
use crate::sim::collision::{Deepest, Earliest, Filter, Frame};
use crate::sim::common::{Clock, Step};

impl Blocks {
    #[inline]
    fn standing(&self, layer: Option<Layer>) -> Filter<impl Fn(BlockId) -> bool> {
        let layers = layer.map_or(u32::MAX, |layer| self.scene.matrix.row(layer));
        Filter { layers, is_present: |id| self.stands(id) }
    }

    #[inline]
    pub fn sweep_fixed(&self, ray: &Ray, layer: Layer, earliest: &mut Earliest, step: &Step) {
        self.scene.colliders.sweep_fixed(ray, self.standing(Some(layer)), earliest, step);
    }

    #[inline]
    pub fn sweep_movers(&self, ray: &Ray, layer: Layer, earliest: &mut Earliest, step: &Step) {
        self.scene.colliders.sweep_movers(
            ray,
            self.standing(Some(layer)),
            self.groups.rigs(),
            earliest,
            step,
        );
    }

    #[inline]
    pub fn overlap(&self, layer: Layer, deepest: &mut Deepest, step: &Step) {
        self.scene.colliders.overlap(self.standing(Some(layer)), self.groups.rigs(), deepest, step);
    }

    /// The standing blocks that may touch `area`, in an order that the file's order does not change.
    /// With a layer, only those that it meets.
    pub fn near(&self, area: Aabb, layer: Option<Layer>, clock: &Clock) -> Vec<BlockId> {
        self.scene.colliders.near(area, self.standing(layer), self.groups.rigs(), clock)
    }

    /// A block where it is at `time`, and how it is moving.
    pub fn body(&self, id: BlockId, time: f64) -> (Body, Frame) {
        match self.scene.colliders.mover(id).zip(self.scene.level.blocks.get(id)) {
            Some((mover, block)) => {
                let (centre, angle) = self.place_of(id, block, time);
                (
                    Body::new(&block.shape, Pose::new(centre, angle)),
                    mover.frame(time, self.groups.rigs()),
                )
            }
            None => (self.scene.colliders.get(id).body.clone(), Frame::STILL),
        }
    }
}
