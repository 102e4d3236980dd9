//! Finds when a ball's centre next enters or leaves a zone.

use glam::DVec2;

use super::{Area, Zones};
use crate::geometry::{Aabb, Impact, Ray};
use crate::level::Layer;
use crate::sim::collision::{Earliest, Leg, Obstacle};
use crate::sim::common::Step;
use crate::sim::groups::Groups;

/// A ball has left a zone once it is this far outside, so that rounding cannot carry it back in.
const LEFT: f64 = 1e-7;

impl Zones {
    /// Searches the rest of the step from the time `from`, for a ball that is `inside` these zones.
    pub fn sweep(
        &self,
        (leg, layer): (&Leg, Layer),
        (inside, from): (&[u32], f64),
        groups: &Groups,
        earliest: &mut Earliest,
        step: &Step,
    ) {
        let from = from.max(earliest.from);
        let (ray, span) = (Ray::new(leg.at(from), leg.velocity, 0.0), step.clock.end - from);
        let way = Aabb::between(ray.from, ray.at(span)).grown(LEFT);
        earliest.tests += self.0.len();
        for (index, area) in (0..).zip(self.0.iter()) {
            let time = match (inside.contains(&index), area.takes(layer, groups)) {
                (true, true) => area.exit_time(&ray, from, span, groups),
                (true, false) => Some(0.0),
                (false, true) if area.range.touches(way) => {
                    area.entry_time(&ray, (from, span), groups, earliest, step)
                }
                (false, _) => None,
            };
            if let Some(time) = time {
                earliest.offer(
                    from,
                    Impact::on_face(time, DVec2::ZERO),
                    Obstacle::Zone(index),
                    |_| false,
                );
            }
        }
    }
}

impl Area {
    fn crossing(&self, ray: &Ray, margin: f64) -> Option<[f64; 2]> {
        self.body.crossing(self.start.to_local(ray.from), self.start.unturned(ray.velocity), margin)
    }

    fn holds(&self, point: DVec2, time: f64, margin: f64, groups: &Groups) -> bool {
        self.body.gap(self.frame(time, groups).pose.to_local(point)).distance < margin
    }

    fn entry_time(
        &self,
        ray: &Ray,
        (from, span): (f64, f64),
        groups: &Groups,
        earliest: &mut Earliest,
        step: &Step,
    ) -> Option<f64> {
        if !self.moves {
            return self.crossing(ray, 0.0).map(|[enters, _]| enters);
        }
        if self.holds(ray.from, from, 0.0, groups) {
            return Some(0.0);
        }
        let frame = |time: f64| self.frame(from + time, groups);
        earliest.sweep_within_cap(ray, span, &self.body, frame, step).map(|(impact, _)| impact.time)
    }

    fn exit_time(&self, ray: &Ray, from: f64, span: f64, groups: &Groups) -> Option<f64> {
        if !self.moves {
            let crossing = self.crossing(ray, LEFT).filter(|[enters, _]| *enters == 0.0);
            return Some(crossing.map_or(0.0, |[_, leaves]| leaves))
                .filter(|leaves| leaves.is_finite());
        }
        let holds = |time: f64| self.holds(ray.at(time), from + time, LEFT, groups);
        if !holds(0.0) {
            return Some(0.0);
        }
        // A zone is convex, and one step's path in its frame is nearly straight, so it leaves only once.
        (!holds(span)).then(|| {
            let halve = |[inside, outside]: [f64; 2], _| {
                let middle = (inside + outside) / 2.0;
                if holds(middle) { [middle, outside] } else { [inside, middle] }
            };
            (0..40).fold([0.0, span], halve)[1]
        })
    }
}
