//! `Discrete` detection: overlaps at the end of the step, as many arcade games do it.

use glam::DVec2;

use super::{Balls, Reaction, Surroundings};
use crate::sim::collision::{Obstacle, Overlap, Touch};
use crate::sim::common::Step;

/// Without hard bounds a wall is this thick, and a fast ball can jump it.
const WALL_THICKNESS: f64 = 1.0;

impl Balls {
    /// The overlaps that one ball resolves in a step: enough for a corner between several things.
    pub const OVERLAP_ROUNDS: usize = 4;

    #[inline]
    pub fn begin_overlaps(&mut self, around: &Surroundings, step: &Step) {
        if self.collide {
            self.list_places(around, step);
        }
    }

    /// A ball's deepest overlap, as a touch on the surface, if the ball is moving into it.
    #[inline]
    pub fn closing_overlap(
        &self,
        index: usize,
        around: &Surroundings,
        step: &mut Step,
    ) -> Option<Touch> {
        let (ball, time) = (&self.list[index], step.clock.end);
        if !ball.in_flight() || step.is_overworked() {
            return None;
        }
        let at = ball.leg.at(time);
        let Overlap { depth, normal, surface, obstacle } =
            self.deepest_overlap(index, at, ball.radius, around, step)?;
        let is_closing = (ball.velocity - surface).dot(normal) < 0.0;
        is_closing.then(|| Touch { time, at: at + normal * depth, normal, surface, obstacle })
    }

    pub fn play_overlap(
        &mut self,
        index: usize,
        touch: &Touch,
        around: &Surroundings,
        step: &mut Step,
    ) -> Option<Reaction> {
        self.count_contact(index, false, step);
        self.resolve(index, touch, around, step)
    }

    /// Turns back or loses a ball that has passed an edge of the field.
    #[inline]
    pub fn check_edges(&mut self, index: usize, around: &Surroundings, step: &mut Step) {
        let ball = &self.list[index];
        if !around.edges(ball, ball.radius).centres.contains(ball.leg.at(step.clock.end)) {
            for axis in 0..2 {
                if self.list[index].in_flight() {
                    self.check_edge(index, axis, around, step);
                }
            }
        }
        self.relist(index, step.clock.end, around, step);
    }

    fn check_edge(&mut self, index: usize, axis: usize, around: &Surroundings, step: &mut Step) {
        let time = step.clock.end;
        let ball = &self.list[index];
        let edges = around.edges(ball, ball.radius);
        let mut at = ball.leg.at(time);
        let inside = at[axis].max(edges.centres.min[axis]).min(edges.centres.max[axis]);
        let depth = inside - at[axis];
        if depth == 0.0 {
            return;
        }
        let mut obstacle = if axis == 1 && depth > 0.0 { edges.floor } else { edges.sides };
        let jumped = depth.abs() > WALL_THICKNESS + 2.0 * ball.radius;
        if jumped && !around.scene.level.rules.hard_bounds {
            obstacle = Obstacle::Exit;
        }
        let mut normal = DVec2::ZERO;
        (normal[axis], at[axis]) = (depth.signum(), inside);
        if obstacle == Obstacle::Exit || ball.velocity.dot(normal) < 0.0 {
            self.play_overlap(
                index,
                &Touch { time, at, normal, surface: DVec2::ZERO, obstacle },
                around,
                step,
            );
        } else {
            self.start_leg(index, at, time, ball.velocity);
        }
    }
}
