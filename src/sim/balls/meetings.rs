//! Which balls may meet which, and how soon. It only spares searches: the exact time is found in the step.
//!
//! Where balls are far apart it looks several steps ahead, and only those that turn are looked at again.

use super::{Ball, Balls, Surroundings, UNKNOWN};
use crate::geometry::Aabb;
use crate::sim::collision::BroadPhase;
use crate::sim::common::Step;

/// Balls that pass this near are taken to meet, which covers all rounding.
const MARGIN: f64 = 1e-4;
const MOST_STEPS_AHEAD: f64 = 16.0;
/// Past this many tests for each ball, they are too crowded for pairs to be worth noting.
const CROWDED: usize = 200;

#[derive(Debug, Default)]
pub(super) struct Meetings {
    pub broad_phase: BroadPhase,
    /// The time up to which the broad phase has every ball's way, if it has more than their places.
    until: Option<f64>,
    is_crowded: bool,
    prospects: Prospects,
}

/// For each ball.
#[derive(Debug, Default)]
struct Prospects {
    /// No meeting is sooner. It stands apart so that a quiet step reads nothing else.
    first: Vec<f64>,
    /// The ball that it may meet then, and the soonest that it may meet any other.
    rest: Vec<(u32, f64)>,
}

/// The balls that one may meet in what is left of a step.
pub(super) enum Company {
    Nobody,
    Only(u32),
    Several,
}

/// No later than two balls first touch, from `from` on.
#[inline(always)]
fn meeting_time(a: &Ball, b: &Ball, from: f64) -> f64 {
    let later = |x: f64, y: f64| if x > y { x } else { y };
    let base = later(from, later(a.leg.start, b.leg.start));
    let at = |ball: &Ball| ball.leg.from + ball.leg.velocity * (base - ball.leg.start);
    let (offset, velocity) = (at(a) - at(b), a.leg.velocity - b.leg.velocity);
    let reach = a.radius + b.radius + MARGIN;
    let (closing, excess) = (-offset.dot(velocity), offset.length_squared() - reach * reach);
    let square = closing * closing - velocity.length_squared() * excess;
    if (closing < -1e-7 * velocity.abs().element_sum()) | (square < 0.0) {
        return f64::INFINITY;
    }
    if excess > 0.0 { base + excess / (closing + square.sqrt()).abs() } else { base }
}

impl Prospects {
    #[inline(always)]
    fn compare(&mut self, pair: [u32; 2], list: &[Ball], times: (f64, f64), around: &Surroundings) {
        let [a, b] = pair.map(|index| &list[index as usize]);
        let time = meeting_time(a, b, times.0);
        if time <= times.1 && around.scene.matrix.meets(a.layer, b.layer) {
            self.note(pair[0], pair[1], time);
            self.note(pair[1], pair[0], time);
        }
    }

    #[inline(always)]
    fn note(&mut self, ball: u32, other: u32, time: f64) {
        let (first, (partner, second)) =
            (&mut self.first[ball as usize], &mut self.rest[ball as usize]);
        let (sooner, later) = if time < *first { (time, *first) } else { (*first, time) };
        *second = if *partner != other && later < *second { later } else { *second };
        *partner = if time < *first { other } else { *partner };
        *first = sooner;
    }
}

impl Meetings {
    /// For each ball, a time before which it meets no other.
    #[inline]
    pub fn soonest(&self) -> &[f64] {
        &self.prospects.first
    }

    #[inline]
    pub fn company(&self, ball: usize, step: &Step) -> Company {
        let (partner, second) = self.prospects.rest[ball];
        if self.is_crowded || step.is_brute_force() || second < step.clock.end {
            Company::Several
        } else if self.prospects.first[ball] < step.clock.end {
            Company::Only(partner)
        } else {
            Company::Nobody
        }
    }

    pub fn forget(&mut self) {
        self.until = None;
    }
}

impl Balls {
    /// Brings the meetings up to date at the start of a step.
    #[inline(never)]
    pub(super) fn foresee_meetings(&mut self, around: &Surroundings, step: &Step) {
        let Meetings { until, is_crowded, prospects, .. } = &*self.meetings;
        let is_current = until.is_some_and(|until| step.clock.end <= until);
        if !is_current || *is_crowded || prospects.first.len() != self.list.len() {
            return self.find_meetings(around, step);
        }
        let is_stale = |due: f64, first: f64| (due == UNKNOWN) | (first < step.clock.start);
        let all = self.due.iter().zip(&prospects.first);
        if all.fold(false, |any, (due, first)| any | is_stale(*due, *first)) {
            for index in 0..self.list.len() {
                if is_stale(self.due[index], self.meetings.prospects.first[index]) {
                    self.relist(index, step.clock.start, around, step);
                }
            }
        }
    }

    fn find_meetings(&mut self, around: &Surroundings, step: &Step) {
        let (from, count) = (step.clock.start, self.list.len());
        let until =
            step.clock.end + (self.steps_ahead(around, step) - 0.999) * step.clock.step_seconds;
        let Meetings { broad_phase, prospects, .. } = &mut *self.meetings;
        prospects.first.clear();
        prospects.first.resize(count, f64::INFINITY);
        prospects.rest.clear();
        prospects.rest.resize(count, (u32::MAX, f64::INFINITY));
        let ways =
            self.list.iter().map(|ball| ball.in_flight().then(|| ball.swept_bounds(from, until)));
        let field = around.scene.level.field.bounds();
        let is_whole = broad_phase.fill_in_pairs(field, ways, CROWDED * count, |a, b| {
            prospects.compare([a, b], &self.list, (from, until), around)
        });
        if !is_whole {
            prospects.first.fill(from);
        }
        (self.meetings.until, self.meetings.is_crowded) = (Some(until), !is_whole);
    }

    /// About as many as take a ball half-way to its neighbour, judged by a few of them.
    fn steps_ahead(&self, around: &Surroundings, step: &Step) -> f64 {
        let Some(first) = self.list.first().filter(|_| !around.scene.has_forces) else {
            return 1.0;
        };
        let speeds = self.list.iter().step_by(self.list.len().div_ceil(16)).map(|ball| ball.speed);
        let (sum, count) =
            speeds.fold((1e-9, 0.0), |(sum, count), speed| (sum + speed, count + 1.0));
        let area = around.scene.level.field.size.vec().element_product();
        let gap = (area / self.list.len() as f64).sqrt() - 2.0 * first.radius;
        (0.6 * gap * count / (sum * step.clock.step_seconds)).floor().clamp(1.0, MOST_STEPS_AHEAD)
    }

    /// Lists the balls where they are at the end of the step, for overlap tests.
    pub(super) fn list_places(&mut self, around: &Surroundings, step: &Step) {
        let place = |ball: &Ball| Aabb::of_disc(ball.leg.at(step.clock.end), ball.radius);
        let places = self.list.iter().map(|ball| ball.in_flight().then(|| place(ball)));
        self.meetings.broad_phase.fill(around.scene.level.field.bounds(), places);
        self.meetings.forget();
    }

    /// Notes where a ball that has turned or been moved goes from the time `from`.
    #[inline]
    pub(super) fn relist(&mut self, index: usize, from: f64, around: &Surroundings, step: &Step) {
        if self.collide {
            self.note_way(index as u32, from, around, step);
        }
    }

    fn note_way(&mut self, index: u32, from: f64, around: &Surroundings, step: &Step) {
        let (ball, Meetings { broad_phase, until, is_crowded, prospects }) =
            (&self.list[index as usize], &mut *self.meetings);
        let way = ball.swept_bounds(from, until.unwrap_or(step.clock.end));
        broad_phase.update(index, way);
        let Some(until) = until.filter(|_| !*is_crowded) else { return };
        (prospects.first[index as usize], prospects.rest[index as usize]) =
            (f64::INFINITY, (u32::MAX, f64::INFINITY));
        if ball.in_flight() {
            let looked_at = broad_phase.near(way, |other| {
                if other != index {
                    prospects.compare([index, other], &self.list, (from, until), around);
                }
            });
            // From here on the searches do the work, and count it toward the cap.
            *is_crowded = looked_at > 4 * CROWDED;
        }
    }
}
