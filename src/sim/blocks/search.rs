//! Collision searches among the blocks that still stand, for something on a layer.

use glam::DVec2;
use smallvec::SmallVec;

use super::Blocks;
use crate::geometry::{Aabb, Body, Pose, Ray};
use crate::level::{BlockId, Layer};
use crate::sim::collision::{Deepest, Earliest, Filter, Frame, Moving};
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
    fn moving(&self) -> Moving<'_> {
        Moving { rigs: self.groups.rigs(), index: &self.mover_index }
    }

    /// Notes where the movers are, as a step begins.
    #[inline]
    pub fn follow_movers(&mut self, clock: &Clock) {
        let scene = &*self.scene;
        if !scene.colliders.movers().is_empty() {
            self.mover_index.follow(
                &scene.colliders,
                scene.level.field.bounds(),
                self.groups.rigs(),
                clock,
            );
        }
    }

    /// `disc` is its centre as the search starts, its velocity and its radius.
    #[inline]
    pub fn sweep_movers(
        &self,
        disc: (DVec2, DVec2, f64),
        layer: Layer,
        earliest: &mut Earliest,
        step: &Step,
    ) {
        self.scene.colliders.sweep_movers(
            disc,
            self.standing(Some(layer)),
            self.moving(),
            earliest,
            step,
        );
    }

    #[inline]
    pub fn overlap(&self, layer: Layer, deepest: &mut Deepest, step: &Step) {
        self.scene.colliders.overlap(self.standing(Some(layer)), self.moving(), deepest, step);
    }

    /// The standing blocks that may touch `area`, in an order that the file's order does not change.
    /// With a layer, only those that it meets.
    pub fn near(&self, area: Aabb, layer: Option<Layer>, clock: &Clock) -> SmallVec<[BlockId; 16]> {
        let mut ids = self.near_in_any_order(area, layer, clock);
        ids.sort_unstable_by(|&a, &b| self.scene.colliders.order(a, b));
        ids
    }

    pub fn near_in_any_order(
        &self,
        area: Aabb,
        layer: Option<Layer>,
        clock: &Clock,
    ) -> SmallVec<[BlockId; 16]> {
        self.scene.colliders.near(area, self.standing(layer), self.moving(), clock)
    }

    /// A block where it is at `time`.
    pub fn body(&self, id: BlockId, time: f64) -> Body {
        match self.scene.colliders.mover(id).and(self.scene.level.blocks.get(id)) {
            Some(block) => {
                let (centre, angle) = self.place_of(id, block, time);
                Body::new(&block.shape, Pose::new(centre, angle))
            }
            None => self.scene.colliders.get(id).body.clone(),
        }
    }

    /// The same with nothing built: a body, and the frame that places and moves it.
    pub fn body_in_frame(&self, id: BlockId, time: f64) -> (&Body, Frame) {
        match self.scene.colliders.mover(id) {
            Some(mover) => (&mover.body, mover.frame(time, self.groups.rigs())),
            None => (&self.scene.colliders.get(id).body, Frame::STILL),
        }
    }

    /// The area of the standing blocks that something on `layer` meets.
    pub fn area_met_by(&self, layer: Layer) -> f64 {
        let meets = |id: BlockId| {
            self.stands(id) && self.scene.matrix.meets(layer, self.scene.colliders.get(id).layer)
        };
        let solids = self
            .scene
            .level
            .blocks
            .iter()
            .filter(|(id, block)| meets(*id) && !block.shape.is_curve());
        // In whole hundredths, so that the order of the blocks does not affect the sum.
        solids.map(|(_, block)| (100.0 * block.shape.mass_distribution().0).floor()).sum::<f64>()
            / 100.0
    }
}
