//! Collision searches against the paddle, for a disc on a layer.

use super::Paddle;
use crate::geometry::{Ray, TOUCH};
use crate::level::{Layer, Matrix};
use crate::sim::collision::{Deepest, Earliest, Leg, Obstacle};
use crate::sim::common::Clock;

impl Paddle {
    #[inline]
    pub fn sweep(
        &self,
        leg: &Leg,
        radius: f64,
        layer: Layer,
        matrix: &Matrix,
        earliest: &mut Earliest,
        clock: &Clock,
    ) {
        let (base, surface) = (earliest.from, self.velocity());
        // A ray keeps clear of the rounding in where a moving paddle is.
        let radius = if radius == 0.0 && self.velocity != 0.0 { 8.0 * TOUCH } else { radius };
        let ray = Ray::new(leg.at(base) - self.at(base, clock), leg.velocity - surface, radius);
        for body in self.parts_meeting(matrix, layer) {
            earliest.tests += 1;
            if ray
                .sweep(body)
                .is_some_and(|impact| earliest.offer(base, impact, Obstacle::Paddle, |_| false))
            {
                earliest.best.surface = surface;
            }
        }
    }

    #[inline]
    pub fn overlap(&self, layer: Layer, matrix: &Matrix, deepest: &mut Deepest) {
        if self.swept_bounds().touches(deepest.area()) {
            for body in self.parts_meeting(matrix, layer) {
                deepest.offer(
                    body.gap(deepest.centre - self.centre()),
                    self.velocity(),
                    Obstacle::Paddle,
                );
            }
        }
    }
}
