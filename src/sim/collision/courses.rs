//! Movers by where their own motion has them over a short time, as if no group carried them.

use glam::DVec2;

use super::leg::Way;
use super::mover::Mover;
use super::{BroadPhase, Frame};
use crate::geometry::Aabb;
use crate::sim::common::Clock;

/// From this many movers that travel, it pays to index them by where they are.
const MANY_MOVERS: usize = 8;
const SECONDS_AHEAD: f64 = 0.16;

/// A mover, taken as a box that goes straight.
#[derive(Clone, Copy, Debug)]
struct Course {
    /// Its place in the list of movers.
    place: u32,
    /// At the start of the index's times, with all that the mover can stray by.
    bounds: Aabb,
    velocity: DVec2,
    /// At least as far as it can go in a step.
    travel: f32,
}

#[derive(Debug, Default)]
pub(super) struct Courses {
    times: Option<(f64, f64)>,
    list: Vec<Course>,
    broad_phase: BroadPhase,
}

impl Courses {
    /// Makes it hold for the step that has just begun, if there are enough movers at `places`.
    #[inline]
    pub fn follow(&mut self, movers: &[Mover], places: &[u32], area: Aabb, clock: &Clock) {
        if places.len() >= MANY_MOVERS && !self.covers(clock.start, clock.step_seconds) {
            self.fill(movers, places, area, clock);
        }
    }

    fn fill(&mut self, movers: &[Mover], places: &[u32], area: Aabb, clock: &Clock) {
        let movers = || places.iter().map(|&place| (place, &movers[place as usize]));
        // It holds for about as long as a mover takes to reach the next one's place.
        let spacing = (area.size().element_product() / places.len() as f64).sqrt();
        let speed = movers().map(|(_, mover)| mover.top_speed).sum::<f64>() / places.len() as f64;
        let ahead = (spacing / speed).max(4.0 * clock.step_seconds).min(16.0 * clock.step_seconds);
        let span = ahead.min(SECONDS_AHEAD).max(clock.step_seconds) + 1e-6;
        self.times = Some((clock.start, clock.start + span));
        self.list.clear();
        let ways = movers().map(|(place, mover)| {
            let Frame { pose, velocity, acceleration, smooth_for, .. } =
                mover.own_frame(clock.start);
            let (velocity, stray) = match smooth_for >= span {
                true => (velocity, acceleration * span * span / 2.0),
                false => (DVec2::ZERO, mover.top_speed * span),
            };
            let bounds = mover.extent.moved(pose.at).grown(stray);
            let travel = (1.001 * mover.top_speed * clock.step_seconds + 1e-6) as f32;
            self.list.push(Course { place, bounds, velocity, travel });
            let way = bounds.union(bounds.moved(velocity * span)).within(mover.own_range);
            Some(way.grown(mover.top_speed * clock.step_seconds))
        });
        self.broad_phase.fill(area, ways);
    }

    #[inline]
    pub fn covers(&self, start: f64, span: f64) -> bool {
        self.times.is_some_and(|(first, last)| first <= start && start + span <= last)
    }

    /// Visits the places of those that, at `time`, may be within a step's travel of `area`.
    #[inline]
    pub fn near(&self, area: Aabb, time: f64, mut visit: impl FnMut(u32)) -> usize {
        let since = time - self.times.map_or(0.0, |(first, _)| first);
        self.broad_phase.near(area, |course| {
            let Course { place, bounds, velocity, travel } = self.list[course as usize];
            if bounds.moved(velocity * since).grown(f64::from(travel)).touches(area) {
                visit(place);
            }
        })
    }

    /// Visits the places of those that the disc may touch.
    #[inline]
    pub fn along(&self, way: &Way, mut visit: impl FnMut(u32)) -> usize {
        let since = way.start - self.times.map_or(0.0, |(first, _)| first);
        self.broad_phase.near(way.bounds(), |course| {
            let Course { place, bounds, velocity, .. } = self.list[course as usize];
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
