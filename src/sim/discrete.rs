//! `Discrete` detection: overlaps at the end of the step, as many arcade games do it.

use glam::DVec2;

use super::World;
use super::contact::{Target, Touch};

/// Without hard bounds a wall is this thick, and a fast ball can jump it.
const WALL_THICKNESS: f64 = 1.0;

/// Enough for a ball in a corner between several things.
const ROUNDS: usize = 4;

impl World {
    pub(super) fn overlap_balls(&mut self) {
        if self.balls_meet {
            self.fill_crowd(self.clock.end);
        }
        for index in 0..self.balls.len() {
            for _ in 0..ROUNDS {
                if !self.balls[index].in_flight()
                    || self.is_overworked()
                    || !self.hit_deepest(index)
                {
                    break;
                }
            }
            for axis in 0..2 {
                if self.balls[index].in_flight() {
                    self.check_edge(index, axis);
                }
            }
            self.relist(index, self.clock.end);
        }
    }

    fn hit_deepest(&mut self, index: usize) -> bool {
        let time = self.clock.end;
        let ball = &self.balls[index];
        let (at, velocity) = (ball.leg.at(time), ball.velocity);
        let Some(overlap) = self.deepest_overlap(index, at, ball.radius) else { return false };
        let (normal, surface) = (overlap.normal, overlap.surface);
        let closing = (velocity - surface).dot(normal) < 0.0;
        if closing {
            self.count_contact(index, false);
            let at = at + normal * overlap.depth;
            self.resolve(index, &Touch { time, at, normal, surface, target: overlap.target });
        }
        closing
    }

    fn check_edge(&mut self, index: usize, axis: usize) {
        let time = self.clock.end;
        let ball = &self.balls[index];
        let room = self.room(ball, ball.radius);
        let mut at = ball.leg.at(time);
        let inside = at[axis].max(room.centres.min[axis]).min(room.centres.max[axis]);
        let depth = inside - at[axis];
        if depth == 0.0 {
            return;
        }
        let mut target = if axis == 1 && depth > 0.0 { room.floor } else { room.sides };
        let jumped = depth.abs() > WALL_THICKNESS + 2.0 * ball.radius;
        if jumped && !self.stage.level.rules.hard_bounds {
            target = Target::Exit;
        }
        let mut normal = DVec2::ZERO;
        (normal[axis], at[axis]) = (depth.signum(), inside);
        if target == Target::Exit || ball.velocity.dot(normal) < 0.0 {
            self.count_contact(index, false);
            self.resolve(index, &Touch { time, at, normal, surface: DVec2::ZERO, target });
        } else {
            self.start_leg(index, at, time, ball.velocity);
        }
    }
}
