//! Ends each step with every ball at its right size and in free space.

use glam::DVec2;

use super::ball::Leg;
use super::contact::Target;
use super::{Cap, EventKind, World};
use crate::geometry::{Aabb, Gap, direction};
use crate::level::{BlockId, Point, limits};

/// Less overlap than this is rounding: at top speed, late in a long game, a contact's time is
/// rounded by about this much distance.
const ALLOWED_OVERLAP: f64 = 1e-7;

const RING_PLACES: u32 = 48;

#[derive(Clone, Copy, Debug)]
pub(super) struct Overlap {
    pub depth: f64,
    pub normal: DVec2,
    pub surface: DVec2,
    pub target: Target,
}

impl World {
    pub(super) fn unsettle(&mut self, index: usize) {
        self.balls[index].unsettled = true;
        self.any_unsettled = true;
    }

    pub(super) fn unsettle_all(&mut self) {
        self.work += self.balls.len() / 4;
        (0..self.balls.len()).for_each(|index| self.unsettle(index));
    }

    #[inline]
    pub(super) fn settle(&mut self) {
        if self.any_unsettled || self.held > 0 {
            self.settle_balls();
        }
    }

    fn settle_balls(&mut self) {
        self.any_unsettled = false;
        // Settling has an allowance of its own, so that a busy step still ends with free balls.
        self.work = 0;
        if self.balls_meet {
            self.fill_crowd(self.clock.end);
        }
        for index in 0..self.balls.len() {
            let ball = &mut self.balls[index];
            if !ball.lost && (std::mem::take(&mut ball.unsettled) || ball.hold.is_some()) {
                if self.is_overworked() {
                    self.unsettle(index);
                } else {
                    self.settle_ball(index);
                }
            }
        }
    }

    /// Where a ball would be at this radius if nothing were in its way.
    fn natural_place(&self, index: usize, radius: f64) -> DVec2 {
        match (self.balls[index].held(), &self.bat) {
            (Some(hold), Some(bat)) => bat.seat(hold.offset * bat.width, radius),
            _ => self.balls[index].leg.at(self.clock.end),
        }
    }

    /// A free place no further than `most` from where the ball would be.
    fn step_aside(&mut self, index: usize, radius: f64, most: f64) -> Option<DVec2> {
        let start = self.natural_place(index, radius);
        self.pushed_free(index, start, radius, 8).filter(|to| to.distance(start) <= most)
    }

    /// The ball's radius and place. It is as large as its power-ups ask, if there is room.
    fn fit(&mut self, index: usize) -> Option<(f64, DVec2)> {
        let (current, own) = (self.balls[index].radius, self.balls[index].build.radius);
        let largest = self.stage.level.field.size.vec().min_element() / 2.0;
        let wanted = (own * self.modifiers.radius).max(*limits::BALL_RADIUS.start()).min(largest);
        // It grows where stepping aside makes room. In a tight gap it waits.
        let most = (1.5 * (wanted - current)).min(wanted + current);
        if wanted > current
            && let Some(at) = self.step_aside(index, wanted, most)
        {
            return Some((wanted, at));
        }
        let mut radius = current.min(wanted);
        // A grown ball that is crushed goes back to its own size, and does not leap to find room.
        let place = if radius > own { self.step_aside(index, radius, radius) } else { None };
        if place.is_none() {
            radius = radius.min(own);
        }
        if radius < wanted {
            self.unsettle(index);
        }
        let start = self.natural_place(index, radius);
        let place = place.or_else(|| self.nearest_free(index, start, radius));
        place.or(self.balls[index].held().map(|_| start)).map(|at| (radius, at))
    }

    fn settle_ball(&mut self, index: usize) {
        let now = self.clock.end;
        let ball = &self.balls[index];
        let (was, held, old_radius) = (ball.leg.at(now), ball.hold.is_some(), ball.radius);
        let Some((radius, at)) = self.fit(index) else {
            self.reach_cap(Cap::NoRoom);
            return self.lose_ball(index, was, now);
        };
        let ball = &self.balls[index];
        if !held && !self.room(ball, radius).centres.grown(2.0 * ALLOWED_OVERLAP).contains(at) {
            // It was partly out of an open edge, and has shrunk.
            return self.lose_ball(index, at, now);
        }
        if at != was || radius != ball.radius || ball.leg.velocity != ball.velocity {
            self.start_leg(index, at, now, ball.velocity);
            self.balls[index].radius = radius;
            self.relist(index, now);
        }
        if held {
            let velocity = (at - was) / self.clock.step_seconds;
            self.balls[index].earlier =
                Leg { from: was, velocity, start: now - self.clock.step_seconds };
        } else if at != was && radius <= old_radius {
            let ball = self.balls[index].id;
            self.raise_now(EventKind::Moved { ball, from: Point::of(was), at: Point::of(at) });
        }
    }

    /// The nearest point to `at` that is inside the ball's walls.
    fn within_walls(&self, index: usize, at: DVec2, radius: f64) -> DVec2 {
        let room = self.room(&self.balls[index], radius);
        let mut bounds = if room.sides == Target::Exit {
            room.centres.grown(f64::INFINITY)
        } else {
            room.centres
        };
        bounds.min.y =
            if room.floor == Target::Exit { f64::NEG_INFINITY } else { room.centres.min.y };
        if bounds.grown(ALLOWED_OVERLAP).contains(at) {
            at
        } else {
            at.max(bounds.min).min(bounds.max)
        }
    }

    /// Steps out of one overlap after another, the shortest way each time.
    fn pushed_free(
        &mut self,
        index: usize,
        mut at: DVec2,
        radius: f64,
        pushes: usize,
    ) -> Option<DVec2> {
        for _ in 0..=pushes {
            at = self.within_walls(index, at, radius);
            match self.deepest_overlap(index, at, radius) {
                Some(overlap) => at += overlap.normal * overlap.depth,
                None => return Some(at),
            }
        }
        None
    }

    fn nearest_free(&mut self, index: usize, from: DVec2, radius: f64) -> Option<DVec2> {
        let field = self.stage.level.field.bounds();
        // Never toward an open edge: a rescue must not cost the ball.
        let allowed = field.grown(-radius + ALLOWED_OVERLAP).union(Aabb::between(from, from));
        if let Some(at) =
            self.pushed_free(index, from, radius, 1).filter(|at| allowed.contains(*at))
        {
            return Some(at);
        }
        let centre = from.max(allowed.min).min(allowed.max);
        let centre = self.within_walls(index, centre, radius);
        let mut distance = radius / 4.0;
        while distance < allowed.size().length() {
            let places = (0..RING_PLACES).filter_map(|place| {
                let way = direction(90.0 + f64::from(place) * 360.0 / f64::from(RING_PLACES));
                // One push from each place on the ring also finds gaps that the ring itself misses.
                let at = self.pushed_free(index, centre + way * distance, radius, 1)?;
                (allowed.contains(at) && at.distance(centre) <= 1.25 * distance + 1e-9)
                    .then_some(at)
            });
            let nearest = places.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
            if nearest.is_some() {
                return nearest;
            }
            distance = (distance * 1.15).max(distance + radius / 4.0);
        }
        None
    }

    /// The deepest overlap that a ball would have at the end of this step, walls apart.
    pub(super) fn deepest_overlap(
        &mut self,
        index: usize,
        at: DVec2,
        radius: f64,
    ) -> Option<Overlap> {
        let (stage, now) = (&*self.stage, self.clock.end);
        let ball = &self.balls[index];
        let area = Aabb::of_disc(at, radius);
        let mut deepest: Option<Overlap> = None;
        let (mut tests, mut balls_looked_at) = (1, 0);
        let mut offer = |gap: Gap, surface: DVec2, target: Target| {
            tests += 1;
            let depth = radius - gap.distance;
            let wins = |rival: Overlap| match (target, rival.target) {
                _ if depth != rival.depth => depth > rival.depth,
                (Target::Block(ours), Target::Block(theirs)) => stage.order(ours, theirs).is_lt(),
                (Target::Ball(ours), Target::Ball(theirs)) => ours < theirs,
                _ => false,
            };
            if depth > ALLOWED_OVERLAP && deepest.is_none_or(wins) {
                deepest = Some(Overlap { depth, normal: gap.normal, surface, target });
            }
        };

        let mut test_block = |id: u32| {
            let (id, solid) = (BlockId(id), stage.solid(BlockId(id)));
            if self.stands(id) && stage.matrix.meets(ball.layer, solid.layer) {
                offer(solid.body.gap(at), DVec2::ZERO, Target::Block(id));
            }
        };
        if self.is_reference() {
            self.all_fixed_blocks().for_each(&mut test_block);
        } else {
            stage.grid.near(area).for_each(&mut test_block);
        }
        self.movers_near(area, ball.layer, |mover| {
            let (gap, surface) = mover.frame(now).gap(&mover.body, at, radius);
            offer(gap, surface, Target::Block(mover.id));
        });
        if let Some(bat) = self.bat.as_ref().filter(|bat| bat.swept_bounds().touches(area)) {
            for body in bat.parts_meeting(&stage.matrix, ball.layer) {
                offer(body.gap(at - bat.centre()), DVec2::X * bat.velocity, Target::Paddle);
            }
        }
        if self.balls_meet && ball.hold.is_none() {
            balls_looked_at = self.balls_near(index, area, |other_index, other| {
                let gap = Gap::to_disc(at, other.leg.at(now), other.radius);
                offer(gap, other.velocity, Target::Ball(other_index));
            });
        }
        if self.meets_debris(ball) && ball.hold.is_none() {
            for (piece_index, piece) in (0..).zip(&self.debris) {
                if !piece.gone && piece.swept_bounds(now).touches(area) {
                    let (gap, surface) = piece.frame(now).gap(&piece.body, at, radius);
                    offer(gap, surface, Target::Debris(piece_index));
                }
            }
        }
        self.work += tests + balls_looked_at;
        deepest
    }
}
