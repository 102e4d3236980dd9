//! Collision searches among the pieces, for a disc.

use super::Debris;
use crate::geometry::{Aabb, Ray};
use crate::sim::collision::{Deepest, Earliest, Leg, Obstacle};
use crate::sim::common::Step;

impl Debris {
    /// `area` holds all that the disc covers in what is left of the step.
    pub fn sweep(&self, leg: &Leg, radius: f64, area: Aabb, earliest: &mut Earliest, step: &Step) {
        let end = step.clock.end;
        earliest.tests += self.pieces.len() / 4;
        for (index, piece) in (0..).zip(&self.pieces) {
            let base = earliest.from.max(piece.leg.start);
            if !piece.gone && piece.swept_bounds(end).touches(area) {
                earliest.is_near_mover = true;
                let ray = Ray::new(leg.at(base), leg.velocity, radius);
                let frame = |time: f64| piece.frame(base + time);
                if let Some((impact, surface)) =
                    earliest.sweep_within_cap(&ray, end - base, &piece.body, frame, step)
                    && earliest.offer(base, impact, Obstacle::Debris(index), |_| false)
                {
                    (earliest.best.surface, earliest.best.other_legs) = (surface, piece.legs);
                }
            }
        }
    }

    pub fn overlap(&self, now: f64, deepest: &mut Deepest) {
        let area = deepest.area();
        for (index, piece) in (0..).zip(&self.pieces) {
            if !piece.gone && piece.swept_bounds(now).touches(area) {
                let (gap, surface) =
                    piece.frame(now).gap(&piece.body, deepest.centre, deepest.radius);
                deepest.offer(gap, surface, Obstacle::Debris(index));
            }
        }
    }

    /// How many legs a piece has begun. A contact that was planned with an earlier one is stale.
    pub fn legs_of(&self, piece: usize) -> u32 {
        self.pieces[piece].legs
    }
}
