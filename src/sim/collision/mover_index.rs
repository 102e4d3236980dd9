//! Where the movers are about now. It only spares sweeps: no result depends on it.

use std::sync::Arc;

use glam::DVec2;

use super::mover::Mover;
use super::{BroadPhase, Colliders, Frame, Rigs};
use crate::geometry::Aabb;
use crate::sim::common::Clock;

/// From this many movers that no group carries, it pays to index them by where they are.
const MANY_MOVERS: usize = 8;
const SECONDS_AHEAD: f64 = 0.16;

/// What a disc covers in a stretch of time.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub from: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
    pub start: f64,
    pub span: f64,
}

impl Way {
    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb::between(self.from, self.from + self.velocity * self.span).grown(self.radius + 1e-6)
    }
}

/// A mover, taken as a box that goes straight.
#[derive(Clone, Copy, Debug)]
struct Course {
    /// Its place in the list of movers.
    place: u32,
    /// At the start of the index's times, with all that the mover can stray by.
    bounds: Aabb,
    velocity: DVec2,
}

#[derive(Debug, Default)]
pub(crate) struct MoverIndex {
    /// The movers that it is of.
    movers: Option<Arc<[Mover]>>,
    times: Option<(f64, f64)>,
    courses: Vec<Course>,
    broad_phase: BroadPhase,
    /// The start of the step, and the frame of each cargo then.
    cargoes: (f64, Vec<Frame>),
}

impl MoverIndex {
    /// Makes it hold for the step that has just begun.
    pub fn follow(&mut self, colliders: &Colliders, field: Aabb, rigs: &Rigs, clock: &Clock) {
        if !self.is_of(colliders) {
            (self.movers, self.times) = (Some(colliders.movers.clone()), None);
        }
        self.cargoes.0 = clock.start;
        self.cargoes.1.clear();
        self.cargoes.1.extend(colliders.cargoes.iter().map(|cargo| cargo.frame(clock.start, rigs)));
        if colliders.free_movers >= MANY_MOVERS && !self.covers(clock.start, clock.step_seconds) {
            self.fill(&colliders.movers, field, rigs, clock);
        }
    }

    fn fill(&mut self, movers: &[Mover], field: Aabb, rigs: &Rigs, clock: &Clock) {
        let span = SECONDS_AHEAD.min(16.0 * clock.step_seconds).max(clock.step_seconds) + 1e-6;
        self.times = Some((clock.start, clock.start + span));
        self.courses.clear();
        let ways =
            (0..).zip(movers).filter(|(_, mover)| mover.carrier.is_none()).map(|(place, mover)| {
                let Frame { pose, velocity, acceleration, smooth_for, .. } =
                    mover.frame(clock.start, rigs);
                let (velocity, stray) = match smooth_for >= span {
                    true => (velocity, acceleration * span * span / 2.0),
                    false => (DVec2::ZERO, mover.top_speed * span),
                };
                let bounds = mover.extent.moved(pose.at).grown(stray);
                self.courses.push(Course { place, bounds, velocity });
                let way = bounds.union(bounds.moved(velocity * span)).within(mover.range);
                Some(way.grown(mover.top_speed * clock.step_seconds))
            });
        self.broad_phase.fill(field, ways);
    }

    #[inline]
    pub(super) fn is_of(&self, colliders: &Colliders) -> bool {
        self.movers.as_ref().is_some_and(|movers| Arc::ptr_eq(movers, &colliders.movers))
    }

    #[inline]
    pub(super) fn covers(&self, start: f64, span: f64) -> bool {
        self.times.is_some_and(|(first, last)| first <= start && start + span <= last)
    }

    #[inline]
    pub(super) fn cargo_frames(&self, time: f64) -> &[Frame] {
        if self.cargoes.0 == time { &self.cargoes.1 } else { &[] }
    }

    /// Visits the places of the free movers that may come within a step's travel of `area`.
    #[inline]
    pub(super) fn near(&self, area: Aabb, mut visit: impl FnMut(u32)) -> usize {
        self.broad_phase.near(area, |course| visit(self.courses[course as usize].place))
    }

    /// Visits the places of those that the disc may touch.
    #[inline]
    pub(super) fn along(&self, way: &Way, mut visit: impl FnMut(u32)) -> usize {
        let since = way.start - self.times.map_or(0.0, |(first, _)| first);
        self.broad_phase.near(way.bounds(), |course| {
            let Course { place, bounds, velocity } = self.courses[course as usize];
            let relative = Way {
                from: way.from - velocity * since,
                velocity: way.velocity - velocity,
                ..*way
            };
            if relative.bounds().touches(bounds) {
                visit(place);
            }
        })
    }
}
