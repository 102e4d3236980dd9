//! Finds what a ball meets first, and what it overlaps most.

use glam::DVec2;

use super::meetings::Company;
use super::{Ball, Balls, Surroundings};
use crate::geometry::{Aabb, Gap, Impact, Ray};
use crate::sim::collision::{Deepest, Earliest, Leg, Obstacle, Overlap};
use crate::sim::common::Step;

/// What foreseeing a meeting of two balls counts as, in collision tests.
const TESTS_TO_FIND_ONE: usize = 16;

impl Ball {
    /// The first edge or fixed block on a ball's leg. It depends on the leg and not on the step, so
    /// it can be kept until the leg or the blocks change.
    #[inline]
    pub(super) fn search_fixed(&self, around: &Surroundings, step: &Step) -> Earliest {
        let Leg { from, velocity, start } = self.leg;
        let is_chord = around.scene.has_forces && self.chord().is_some();
        // A chord ends with the step.
        let mut earliest =
            Earliest::new(&self.leg, start, if is_chord { step.clock.end } else { f64::INFINITY });
        let edges = around.edges(self, self.radius);
        if is_chord && !step.is_brute_force() {
            let way = Aabb::between(from, self.leg.at(step.clock.end)).grown(1e-6);
            if edges.centres.union(way) == edges.centres
                && !around.scene.colliders.has_fixed_near(way.grown(self.radius))
            {
                return earliest;
            }
        }
        for axis in 0..2 {
            if velocity[axis] != 0.0 {
                let forward = velocity[axis] > 0.0;
                let edge = if forward { edges.centres.max[axis] } else { edges.centres.min[axis] };
                let mut normal = DVec2::ZERO;
                normal[axis] = if forward { -1.0 } else { 1.0 };
                let time = ((edge - from[axis]) / velocity[axis]).max(0.0);
                let obstacle = if axis == 1 && !forward { edges.floor } else { edges.sides };
                earliest.offer(start, Impact::on_face(time, normal), obstacle, |_| false);
            }
        }
        if around.scene.colliders.grid().listed() > 0 {
            around.blocks.sweep_fixed(
                &Ray::new(from, velocity, self.radius),
                self.layer,
                &mut earliest,
                step,
            );
        }
        earliest
    }
}

impl Balls {
    /// The first moving thing that a ball meets in what is left of this step, before `limit`.
    pub(super) fn search_moving(
        &self,
        index: usize,
        limit: f64,
        around: &Surroundings,
        step: &Step,
    ) -> Earliest {
        let ball = &self.list[index];
        let mut earliest = Earliest::new(&ball.leg, step.clock.start, limit);
        let area = ball.swept_bounds(earliest.from, step.clock.end).grown(1e-6);
        if let Some(paddle) = around.paddle.filter(|paddle| paddle.swept_bounds().touches(area)) {
            paddle.sweep(
                &ball.leg,
                ball.radius,
                ball.layer,
                &around.scene.matrix,
                &mut earliest,
                &step.clock,
            );
        }
        if !around.scene.colliders.movers().is_empty() {
            around.blocks.sweep_movers(
                (ball.leg.at(earliest.from), ball.leg.velocity, ball.radius),
                ball.layer,
                &mut earliest,
                step,
            );
        }
        if self.collide {
            self.search_balls(index, area, &mut earliest, around, step);
        }
        if !around.debris.is_empty() && around.meets_debris(ball) {
            around.debris.sweep(&ball.leg, ball.radius, area, &mut earliest, step);
        }
        if !around.zones.is_empty() {
            ball.search_zones(&mut earliest, around, step);
        }
        earliest
    }

    /// Visits the other balls in flight that this one meets, and that may be in `area`.
    /// Returns how many it looked at.
    #[inline]
    pub(super) fn balls_near(
        &self,
        index: usize,
        area: Aabb,
        around: &Surroundings,
        step: &Step,
        mut visit: impl FnMut(u32, &Ball),
    ) -> usize {
        let layer = self.list[index].layer;
        let test = |other_index: u32| {
            if other_index as usize != index {
                let other = &self.list[other_index as usize];
                if other.in_flight() && around.scene.matrix.meets(layer, other.layer) {
                    visit(other_index, other);
                }
            }
        };
        if step.is_brute_force() {
            (0..self.list.len() as u32).for_each(test);
            return 0;
        }
        self.meetings.broad_phase.near(area, test)
    }

    fn search_balls(
        &self,
        index: usize,
        area: Aabb,
        earliest: &mut Earliest,
        around: &Surroundings,
        step: &Step,
    ) {
        let ball = &self.list[index];
        let mut test = |other_index: u32, other: &Ball| {
            let base = earliest.from.max(other.leg.start);
            let ray =
                Ray::new(ball.leg.at(base), ball.leg.velocity - other.leg.velocity, ball.radius);
            let wins_tie =
                |rival: Obstacle| matches!(rival, Obstacle::Ball(rival) if other_index < rival);
            if let Some(impact) = ray.sweep_disc(other.leg.at(base), other.radius)
                && earliest.offer(base, impact, Obstacle::Ball(other_index), wins_tie)
            {
                earliest.best.other_legs = other.legs;
            }
        };
        let looked_at = match self.meetings.company(index, step) {
            Company::Nobody => 0,
            Company::Only(other) => {
                let partner = &self.list[other as usize];
                partner.in_flight().then(|| test(other, partner)).map_or(0, |()| TESTS_TO_FIND_ONE)
            }
            Company::Several => self.balls_near(index, area, around, step, test),
        };
        earliest.tests += looked_at;
    }

    /// The deepest overlap that a ball would have at the end of this step, walls apart.
    pub(super) fn deepest_overlap(
        &self,
        index: usize,
        at: DVec2,
        radius: f64,
        around: &Surroundings,
        step: &mut Step,
    ) -> Option<Overlap> {
        let (ball, now) = (&self.list[index], step.clock.end);
        let mut deepest = Deepest::new(at, radius, &around.scene.colliders);
        around.blocks.overlap(ball.layer, &mut deepest, step);
        if let Some(paddle) = around.paddle {
            paddle.overlap(ball.layer, &around.scene.matrix, &mut deepest);
        }
        if self.collide && ball.hold.is_none() {
            let looked_at =
                self.balls_near(index, deepest.area(), around, step, |other_index, other| {
                    let gap = Gap::to_disc(at, other.leg.at(now), other.radius);
                    deepest.offer(gap, other.velocity, Obstacle::Ball(other_index));
                });
            deepest.tests += looked_at;
        }
        if around.meets_debris(ball) && ball.hold.is_none() {
            around.debris.overlap(now, &mut deepest);
        }
        step.spend(deepest.tests);
        deepest.best
    }
}
