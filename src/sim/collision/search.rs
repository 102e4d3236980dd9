//! Sweeps and overlap tests against the blocks' colliders.

use glam::DVec2;

use super::mover::Mover;
use super::{Collider, Colliders, Deepest, Earliest, Obstacle, Rigs};
use crate::geometry::{Aabb, Ray};
use crate::level::BlockId;
use crate::sim::common::{Clock, Step};

/// From this many movers, it pays to use their grid.
const MANY_MOVERS: usize = 16;

/// Which colliders a search can find.
#[derive(Clone, Copy)]
pub(crate) struct Filter<F> {
    /// One bit for each layer.
    pub layers: u32,
    pub is_present: F,
}

impl<F: Fn(BlockId) -> bool> Filter<F> {
    #[inline]
    fn has_layer_of(&self, collider: &Collider) -> bool {
        self.layers >> collider.layer.0 & 1 == 1
    }

    #[inline]
    fn accepts(&self, id: BlockId, collider: &Collider) -> bool {
        self.has_layer_of(collider) && (self.is_present)(id)
    }
}

impl Colliders {
    #[inline]
    pub fn sweep_fixed(
        &self,
        ray: &Ray,
        filter: Filter<impl Fn(BlockId) -> bool>,
        earliest: &mut Earliest,
        step: &Step,
    ) {
        let base = earliest.from;
        // The margin covers the rounding of a time into an absolute rank.
        let margin = if step.is_brute_force() { f64::INFINITY } else { 1e-9 };
        let horizon = |earliest: &Earliest| (earliest.best.rank - base) + margin;
        let until = horizon(earliest);
        let mut test = |id: u32| {
            let id = BlockId(id);
            let collider = self.get(id);
            earliest.tests += 1;
            if filter.has_layer_of(collider)
                && let Some(impact) = ray.sweep_until(&collider.body, horizon(earliest))
                && (filter.is_present)(id)
            {
                earliest.offer(base, impact, Obstacle::Block(id), |rival| self.precedes(id, rival));
            }
            horizon(earliest)
        };
        if step.is_brute_force() {
            return self.fixed_ids().for_each(|id| _ = test(id));
        }
        self.grid.along(ray, until, test);
    }

    /// Searches what is left of the step.
    pub fn sweep_movers(
        &self,
        ray: &Ray,
        filter: Filter<impl Fn(BlockId) -> bool>,
        rigs: &Rigs,
        earliest: &mut Earliest,
        step: &Step,
    ) {
        earliest.tests += self.cargoes.len();
        let (base, span) = (earliest.from, step.clock.end - earliest.from);
        let area = Aabb::between(ray.from, ray.at(span)).grown(ray.radius + 1e-6);
        self.movers_near(area, (base, span), &filter, rigs, step, |mover| {
            let id = mover.id;
            // Which balls are settled decides which of two gives way, so it must not depend on an index.
            earliest.is_near_mover |= mover.carrier.is_none();
            if let Some((impact, surface)) = earliest.sweep_within_cap(
                ray,
                span,
                &mover.body,
                |t| mover.frame(base + t, rigs),
                step,
            ) && earliest
                .offer(base, impact, Obstacle::Block(id), |rival| self.precedes(id, rival))
            {
                earliest.best.surface = surface;
            }
        });
    }

    /// Tests the fixed blocks, and the movers where they are at the end of the step.
    #[inline]
    pub fn overlap(
        &self,
        filter: Filter<impl Fn(BlockId) -> bool>,
        rigs: &Rigs,
        deepest: &mut Deepest,
        step: &Step,
    ) {
        let (centre, radius, area) = (deepest.centre, deepest.radius, deepest.area());
        let test = |id: u32| {
            let (id, collider) = (BlockId(id), self.get(BlockId(id)));
            if filter.accepts(id, collider) {
                deepest.offer(collider.body.gap(centre), DVec2::ZERO, Obstacle::Block(id));
            }
        };
        if step.is_brute_force() {
            self.fixed_ids().for_each(test);
        } else {
            self.grid.near(area).for_each(test);
        }
        self.movers_near(area, (step.clock.end, 0.0), &filter, rigs, step, |mover| {
            let (gap, surface) = mover.frame(step.clock.end, rigs).gap(&mover.body, centre, radius);
            deepest.offer(gap, surface, Obstacle::Block(mover.id));
        });
    }

    /// The blocks that may touch `area` in this step, in an order that the file's order does not change.
    pub fn near(
        &self,
        area: Aabb,
        filter: Filter<impl Fn(BlockId) -> bool>,
        rigs: &Rigs,
        clock: &Clock,
    ) -> Vec<BlockId> {
        let fixed = self
            .grid
            .near(area)
            .map(BlockId)
            .filter(|&id| self.get(id).body.bounds().touches(area));
        let movers = self.mover_grid.near(area).map(|index| &self.movers[index as usize]);
        let mut carried = Vec::new();
        for cargo in self.cargoes.iter() {
            let times = (clock.start, clock.step_seconds);
            cargo.near(area, times, &self.movers, rigs, |mover| carried.push(mover.id));
        }
        let mut ids: Vec<BlockId> = fixed
            .chain(carried)
            .chain(movers.filter(|mover| mover.range.touches(area)).map(|mover| mover.id))
            .filter(|&id| filter.accepts(id, self.get(id)))
            .collect();
        ids.sort_unstable_by(|&a, &b| self.order(a, b));
        ids.dedup();
        ids
    }

    /// Visits the movers that may reach `area` within some seconds of a time.
    #[inline]
    fn movers_near(
        &self,
        area: Aabb,
        times: (f64, f64),
        filter: &Filter<impl Fn(BlockId) -> bool>,
        rigs: &Rigs,
        step: &Step,
        mut visit: impl FnMut(&Mover),
    ) {
        let mut test = |mover: &Mover| {
            if mover.range.touches(area) && filter.accepts(mover.id, self.get(mover.id)) {
                visit(mover);
            }
        };
        if step.is_brute_force() || (self.movers.len() < MANY_MOVERS && self.cargoes.is_empty()) {
            return self.movers.iter().for_each(test);
        }
        self.mover_grid.near(area).for_each(|index| test(&self.movers[index as usize]));
        self.cargoes
            .iter()
            .for_each(|cargo| cargo.near(area, times, &self.movers, rigs, &mut test));
    }

    fn fixed_ids(&self) -> impl Iterator<Item = u32> {
        (0..).zip(self.by_id.iter()).filter(|(_, collider)| collider.is_fixed()).map(|(id, _)| id)
    }

    fn precedes(&self, id: BlockId, rival: Obstacle) -> bool {
        matches!(rival, Obstacle::Block(other) if self.order(id, other).is_lt())
    }
}
