//! Ends each step with every ball at its right size and in free space.

use glam::DVec2;

use super::{Balls, Surroundings};
use crate::geometry::{Aabb, direction};
use crate::level::{Point, limits};
use crate::sim::collision::{ALLOWED_OVERLAP, Leg, Obstacle};
use crate::sim::common::{Cap, EventKind, Step};

/// The places tried on each ring around a trapped ball.
const RING_PLACES: usize = 48;

impl Balls {
    pub(super) fn unsettle(&mut self, index: usize) {
        self.list[index].unsettled = true;
        self.any_unsettled = true;
    }

    /// Has every ball checked, since something may have appeared around one.
    pub fn unsettle_all(&mut self, step: &mut Step) {
        step.spend(self.list.len() / 4);
        (0..self.list.len()).for_each(|index| self.unsettle(index));
    }

    #[inline]
    pub fn need_settling(&self) -> bool {
        self.any_unsettled || self.held > 0
    }

    pub fn settle(&mut self, around: &Surroundings, step: &mut Step) {
        self.any_unsettled = false;
        // Settling has an allowance of its own, so that a busy step still ends with free balls.
        step.reset_work();
        if self.collide {
            self.list_places(around, step);
        }
        for index in 0..self.list.len() {
            let ball = &mut self.list[index];
            if !ball.lost && (std::mem::take(&mut ball.unsettled) || ball.hold.is_some()) {
                if step.is_overworked() {
                    self.unsettle(index);
                } else {
                    self.settle_ball(index, around, step);
                }
            }
        }
    }

    /// Where a ball would be at this radius if nothing were in its way.
    fn natural_place(
        &self,
        index: usize,
        radius: f64,
        around: &Surroundings,
        step: &Step,
    ) -> DVec2 {
        match (self.list[index].held(), around.paddle) {
            (Some(hold), Some(paddle)) => paddle.seat(hold.offset * paddle.width(), radius),
            _ => self.list[index].leg.at(step.clock.end),
        }
    }

    /// A free place no further than `most` from where the ball would be.
    fn step_aside(
        &self,
        index: usize,
        radius: f64,
        most: f64,
        around: &Surroundings,
        step: &mut Step,
    ) -> Option<DVec2> {
        let start = self.natural_place(index, radius, around, step);
        self.pushed_free(index, start, radius, 8, around, step)
            .filter(|to| to.distance(start) <= most)
    }

    /// The ball's radius and place. It is as large as its power-ups ask, if there is room.
    fn fit(
        &mut self,
        index: usize,
        around: &Surroundings,
        step: &mut Step,
    ) -> Option<(f64, DVec2)> {
        let (current, own) = (self.list[index].radius, self.list[index].spec.radius);
        let largest = around.scene.level.field.size.vec().min_element() / 2.0;
        let wanted = (own * around.modifiers.radius).max(*limits::BALL_RADIUS.start()).min(largest);
        let wanted = if own == 0.0 { 0.0 } else { wanted };
        // It grows where stepping aside makes room. In a tight gap it waits.
        let most = (1.5 * (wanted - current)).min(wanted + current);
        if wanted > current
            && let Some(at) = self.step_aside(index, wanted, most, around, step)
        {
            return Some((wanted, at));
        }
        let mut radius = current.min(wanted);
        // A grown ball that is crushed goes back to its own size, and does not leap to find room.
        let place =
            if radius > own { self.step_aside(index, radius, radius, around, step) } else { None };
        if place.is_none() {
            radius = radius.min(own);
        }
        if radius < wanted {
            self.unsettle(index);
        }
        let start = self.natural_place(index, radius, around, step);
        let place = place.or_else(|| self.nearest_free(index, start, radius, around, step));
        place.or(self.list[index].held().map(|_| start)).map(|at| (radius, at))
    }

    fn settle_ball(&mut self, index: usize, around: &Surroundings, step: &mut Step) {
        let now = step.clock.end;
        let ball = &self.list[index];
        let (was, held, old_radius) = (ball.leg.at(now), ball.hold.is_some(), ball.radius);
        let Some((radius, at)) = self.fit(index, around, step) else {
            step.reach_cap(Cap::NoRoom);
            return self.lose_ball(index, was, now, step);
        };
        let ball = &self.list[index];
        if !held && !around.edges(ball, radius).centres.grown(2.0 * ALLOWED_OVERLAP).contains(at) {
            // It was partly out of an open edge, and has shrunk.
            return self.lose_ball(index, at, now, step);
        }
        if at != was
            || radius != ball.radius
            || (ball.leg.velocity != ball.velocity && ball.chord().is_none())
        {
            self.start_leg(index, at, now, ball.velocity);
            self.list[index].radius = radius;
            self.relist(index, now, around, step);
        }
        if held {
            let velocity = (at - was) / step.clock.step_seconds;
            self.list[index].earlier =
                Leg { from: was, velocity, start: now - step.clock.step_seconds };
        } else if at != was && radius <= old_radius {
            let ball = self.list[index].id;
            step.raise_now(EventKind::Moved { ball, from: Point::of(was), at: Point::of(at) });
        }
    }

    /// The nearest point to `at` that is inside the ball's walls.
    fn within_walls(&self, index: usize, at: DVec2, radius: f64, around: &Surroundings) -> DVec2 {
        let edges = around.edges(&self.list[index], radius);
        let mut bounds = if edges.sides == Obstacle::Exit {
            edges.centres.grown(f64::INFINITY)
        } else {
            edges.centres
        };
        bounds.min.y =
            if edges.floor == Obstacle::Exit { f64::NEG_INFINITY } else { edges.centres.min.y };
        if bounds.grown(ALLOWED_OVERLAP).contains(at) {
            at
        } else {
            at.max(bounds.min).min(bounds.max)
        }
    }

    /// Steps out of one overlap after another, the shortest way each time.
    fn pushed_free(
        &self,
        index: usize,
        mut at: DVec2,
        radius: f64,
        pushes: usize,
        around: &Surroundings,
        step: &mut Step,
    ) -> Option<DVec2> {
        for _ in 0..=pushes {
            at = self.within_walls(index, at, radius, around);
            match self.deepest_overlap(index, at, radius, around, step) {
                Some(overlap) => at += overlap.normal * overlap.depth,
                None => return Some(at),
            }
        }
        None
    }

    fn nearest_free(
        &self,
        index: usize,
        from: DVec2,
        radius: f64,
        around: &Surroundings,
        step: &mut Step,
    ) -> Option<DVec2> {
        let field = around.scene.level.field.bounds();
        // Never toward an open edge: a rescue must not cost the ball.
        let allowed = field.grown(-radius + ALLOWED_OVERLAP).union(Aabb::between(from, from));
        if let Some(at) = self
            .pushed_free(index, from, radius, 1, around, step)
            .filter(|at| allowed.contains(*at))
        {
            return Some(at);
        }
        let centre = from.max(allowed.min).min(allowed.max);
        let centre = self.within_walls(index, centre, radius, around);
        let least_step = radius.max(*limits::BALL_RADIUS.start()) / 4.0;
        let ways: [DVec2; RING_PLACES] = std::array::from_fn(|place| {
            direction(90.0 + place as f64 * 360.0 / RING_PLACES as f64)
        });
        let mut distance = least_step;
        while distance < allowed.size().length() {
            let mut nearest: Option<DVec2> = None;
            for way in ways {
                let is_better = |at: DVec2| {
                    allowed.contains(at)
                        && at.distance(centre) <= 1.25 * distance + 1e-9
                        && nearest.is_none_or(|best| at.distance(from) < best.distance(from))
                };
                let mut at = self.within_walls(index, centre + way * distance, radius, around);
                // One push from each place on the ring also finds gaps that the ring itself misses.
                if let Some(overlap) = self.deepest_overlap(index, at, radius, around, step) {
                    at = self.within_walls(
                        index,
                        at + overlap.normal * overlap.depth,
                        radius,
                        around,
                    );
                    if !is_better(at)
                        || self.deepest_overlap(index, at, radius, around, step).is_some()
                    {
                        continue;
                    }
                }
                nearest = is_better(at).then_some(at).or(nearest);
            }
            if nearest.is_some() {
                return nearest;
            }
            distance = (distance * 1.15).max(distance + least_step);
        }
        None
    }
}
