//! Sweeps and overlap tests against the blocks' colliders.

use glam::DVec2;
use smallvec::SmallVec;

use super::leg::Way;
use super::mover::Mover;
use super::{Collider, Colliders, Deepest, Earliest, Frame, MoverIndex, Obstacle, Rigs};
use crate::geometry::{Aabb, Ray};
use crate::level::BlockId;
use crate::sim::common::{Clock, Step};

/// What says where the movers are.
#[derive(Clone, Copy)]
pub(crate) struct Moving<'a> {
    pub rigs: &'a Rigs,
    pub index: &'a MoverIndex,
}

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
        (self.is_present)(id) && self.has_layer_of(collider)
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

    /// Whether the bounds of any fixed block, standing or not, touch `area`.
    #[inline]
    pub fn has_fixed_near(&self, area: Aabb) -> bool {
        self.grid.any_near(area, |id| self.get(BlockId(id)).body.bounds().touches(area))
    }

    /// Searches what is left of the step, for a disc that is at `from` as the search starts.
    #[inline]
    pub fn sweep_movers(
        &self,
        (from, velocity, radius): (DVec2, DVec2, f64),
        filter: Filter<impl Fn(BlockId) -> bool>,
        moving: Moving,
        earliest: &mut Earliest,
        step: &Step,
    ) {
        let (start, span) = (earliest.from, step.clock.end - earliest.from);
        let looked_at = self.movers_along(
            &Way { from, velocity, radius, start, span },
            &filter,
            moving,
            step,
            |mover| {
                let (id, frame) = (mover.id, |time: f64| mover.frame(start + time, moving.rigs));
                if let Some((impact, surface)) = earliest.sweep_within_cap(
                    &Ray::new(from, velocity, radius),
                    span,
                    &mover.body,
                    frame,
                    step,
                ) && earliest
                    .offer(start, impact, Obstacle::Block(id), |rival| self.precedes(id, rival))
                {
                    earliest.best.surface = surface;
                }
            },
        );
        earliest.tests += looked_at;
    }

    /// Tests the fixed blocks, and the movers where they are at the end of the step.
    #[inline]
    pub fn overlap(
        &self,
        filter: Filter<impl Fn(BlockId) -> bool>,
        moving: Moving,
        deepest: &mut Deepest,
        step: &Step,
    ) {
        let (centre, radius, area) = (deepest.centre, deepest.radius, deepest.area());
        let mut test = |id: u32| {
            let (id, collider) = (BlockId(id), self.get(BlockId(id)));
            if filter.accepts(id, collider)
                && (step.is_brute_force() || collider.body.bounds().touches(area))
            {
                deepest.offer(collider.body.gap(centre), DVec2::ZERO, Obstacle::Block(id));
            }
            deepest.tests += 1;
            false
        };
        if step.is_brute_force() {
            self.fixed_ids().for_each(|id| _ = test(id));
        } else {
            self.grid.any_near(area, test);
        }
        if self.movers.is_empty() {
            return;
        }
        let mut test = |mover: &Mover, frame: &Frame| {
            if step.is_brute_force()
                || mover.body.bounds().grown(radius).contains(frame.pose.to_local(centre))
            {
                let (gap, surface) = frame.gap(&mover.body, centre, radius);
                deepest.offer(gap, surface, Obstacle::Block(mover.id));
            }
        };
        let looked_at = if let Some(all) = moving.index.standstill(self, moving.rigs, step) {
            all.broad_phase.near(area, |place| {
                let mover = &self.movers[place as usize];
                if filter.accepts(mover.id, self.get(mover.id)) {
                    test(mover, &all.frames[place as usize]);
                }
            })
        } else {
            let way = Way {
                from: centre,
                velocity: DVec2::ZERO,
                radius,
                start: step.clock.end,
                span: 0.0,
            };
            self.movers_along(&way, &filter, moving, step, |mover| {
                test(mover, &mover.frame(way.start, moving.rigs))
            })
        };
        deepest.tests += looked_at;
    }

    /// The blocks that may touch `area` in this step, once each.
    pub fn near(
        &self,
        area: Aabb,
        filter: Filter<impl Fn(BlockId) -> bool>,
        Moving { rigs, index }: Moving,
        clock: &Clock,
    ) -> SmallVec<[BlockId; 16]> {
        let (mut ids, accepts) = (SmallVec::new(), |id: BlockId| filter.accepts(id, self.get(id)));
        self.grid.any_near(area, |id| {
            let id = BlockId(id);
            if accepts(id) && self.get(id).body.bounds().touches(area) {
                ids.push(id);
            }
            false
        });
        if !self.movers.is_empty() {
            let (start, span) = (clock.start, clock.step_seconds);
            let is_wanted = |mover: &Mover| accepts(mover.id) && mover.range.touches(area);
            let add = |place: u32| {
                let mover = &self.movers[place as usize];
                if is_wanted(mover) && mover.comes_near(area, start, span) {
                    ids.push(mover.id);
                }
            };
            match index.free(self, start, span) {
                Some(courses) => courses.near(area, start, add),
                None => self.mover_ranges.near(area, add),
            };
            let way = Way {
                from: area.centre(),
                velocity: DVec2::ZERO,
                radius: area.size().length() / 2.0,
                start,
                span,
            };
            for (place, cargo) in self.cargoes.iter().enumerate() {
                cargo.near(
                    &way,
                    index.cargo(self, place, start, span),
                    &self.movers,
                    rigs,
                    is_wanted,
                    |mover| ids.push(mover.id),
                );
            }
        }
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Visits the movers that the disc may touch, and returns how many tests it took to find them.
    #[inline]
    fn movers_along(
        &self,
        way: &Way,
        filter: &Filter<impl Fn(BlockId) -> bool>,
        moving: Moving,
        step: &Step,
        mut visit: impl FnMut(&Mover),
    ) -> usize {
        let (area, mut places) = (way.bounds(), SmallVec::<[u32; 16]>::new());
        let mut add = |place: u32| places.push(place);
        let mut looked_at = match moving.index.free(self, way.start, way.span) {
            _ if step.is_brute_force() => (0..self.movers.len() as u32).map(&mut add).count(),
            _ if self.free_movers.is_empty() => 0,
            Some(courses) => courses.along(way, &mut add),
            None => self.mover_ranges.near(area, &mut add),
        };
        if !step.is_brute_force() {
            looked_at += self.carried_along(way, moving, add);
        }
        for mover in places.into_iter().map(|place| &self.movers[place as usize]) {
            if mover.range.touches(area) && filter.accepts(mover.id, self.get(mover.id)) {
                visit(mover);
            }
        }
        looked_at
    }

    #[inline]
    fn carried_along(
        &self,
        way: &Way,
        Moving { rigs, index }: Moving,
        mut visit: impl FnMut(u32),
    ) -> usize {
        self.cargoes
            .iter()
            .enumerate()
            .map(|(place, cargo)| {
                cargo.along(way, index.cargo(self, place, way.start, way.span), rigs, &mut visit)
            })
            .sum()
    }

    fn fixed_ids(&self) -> impl Iterator<Item = u32> {
        (0..).zip(self.by_id.iter()).filter(|(_, collider)| collider.is_fixed()).map(|(id, _)| id)
    }

    fn precedes(&self, id: BlockId, rival: Obstacle) -> bool {
        matches!(rival, Obstacle::Block(other) if self.order(id, other).is_lt())
    }
}
