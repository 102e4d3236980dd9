//! Where the movers are about now. It only spares sweeps: no result depends on it.

use std::sync::{Arc, OnceLock};

use super::cargo::Known;
use super::courses::Courses;
use super::mover::Mover;
use super::{BroadPhase, Colliders, Frame, Rigs};
use crate::geometry::Aabb;
use crate::sim::common::{Clock, Step};

/// After this many tests for each mover, a step has spent more on placing some than placing all costs.
const TESTS_TO_PLACE: usize = 8;

/// Every mover as a step ends. Balls that are trapped try thousands of places then.
#[derive(Debug)]
pub(super) struct Standstill {
    pub frames: Vec<Frame>,
    pub broad_phase: BroadPhase,
}

#[derive(Debug, Default)]
pub(crate) struct MoverIndex {
    /// The movers that it is of.
    movers: Option<Arc<[Mover]>>,
    /// Of those that no group carries.
    free: Courses,
    /// The start of the step.
    start: f64,
    /// For each cargo, its frame then, and the courses of the movers that travel within it.
    cargoes: Vec<(Frame, Courses)>,
    field: Aabb,
    standstill: OnceLock<Standstill>,
}

impl MoverIndex {
    /// Makes it hold for the step that has just begun.
    pub fn follow(&mut self, colliders: &Colliders, field: Aabb, rigs: &Rigs, clock: &Clock) {
        if !self.is_of(colliders) {
            let cargoes =
                colliders.cargoes.iter().map(|_| (Frame::STILL, Courses::default())).collect();
            *self = Self { movers: Some(colliders.movers.clone()), cargoes, ..Self::default() };
        }
        (self.start, self.field) = (clock.start, field);
        self.forget_standstill();
        self.free.follow(&colliders.movers, &colliders.free_movers, field, clock);
        for (cargo, (frame, courses)) in colliders.cargoes.iter().zip(&mut self.cargoes) {
            *frame = cargo.frame(clock.start, rigs);
            courses.follow(&colliders.movers, &cargo.travellers, cargo.own_range, clock);
        }
    }

    #[inline]
    fn is_of(&self, colliders: &Colliders) -> bool {
        self.movers.as_ref().is_some_and(|movers| Arc::ptr_eq(movers, &colliders.movers))
    }

    /// After a group's clock has been changed.
    #[inline]
    pub fn forget_standstill(&mut self) {
        self.standstill.take();
    }

    /// Once this step has cost enough for it to pay.
    #[inline]
    pub(super) fn standstill(
        &self,
        colliders: &Colliders,
        rigs: &Rigs,
        step: &Step,
    ) -> Option<&Standstill> {
        let place_all = || {
            let frames: Vec<Frame> =
                colliders.movers.iter().map(|mover| mover.frame(step.clock.end, rigs)).collect();
            let bounds = |(mover, frame): (&Mover, &Frame)| {
                Some(Aabb::of_points(
                    mover.body.bounds().corners().map(|corner| frame.pose.to_world(corner)),
                ))
            };
            let mut broad_phase = BroadPhase::default();
            broad_phase.fill(self.field, colliders.movers.iter().zip(&frames).map(bounds));
            Standstill { frames, broad_phase }
        };
        let pays = step.work() > TESTS_TO_PLACE * colliders.movers.len() && !step.is_brute_force();
        (pays && self.is_of(colliders) && self.start == step.clock.start)
            .then(|| self.standstill.get_or_init(place_all))
    }

    /// The courses of the movers that no group carries, if they hold for `span` seconds from `start`.
    #[inline]
    pub(super) fn free(&self, colliders: &Colliders, start: f64, span: f64) -> Option<&Courses> {
        (self.is_of(colliders) && self.free.covers(start, span)).then_some(&self.free)
    }

    #[inline]
    pub(super) fn cargo(
        &self,
        colliders: &Colliders,
        place: usize,
        start: f64,
        span: f64,
    ) -> Known<'_> {
        match self.cargoes.get(place).filter(|_| self.is_of(colliders)) {
            Some((frame, courses)) => (
                (self.start == start).then_some(frame),
                courses.covers(start, span).then_some(courses),
            ),
            None => (None, None),
        }
    }
}
