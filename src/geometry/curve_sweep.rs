//! The exact time at which a disc, moving in a straight line, first touches a curve.
//!
//! The disc's centre touches on a line beside the curve's own. That line crosses the ray's at most once
//! between two places where it runs along the ray or has a cusp, so every crossing is found.

use glam::DVec2;

use super::curve::{Curve, Line, Spot, rising_root};
use super::{Body, Impact, Ray};

/// A disc that leaves a hollow wall at less than this angle, in radians, is still following it.
pub(crate) const GRAZING: f64 = 1e-4;

/// The path of a disc's centre, in a curve's own frame.
struct Approach {
    from: DVec2,
    way: DVec2,
    /// How far from the curve's line the centre is when the disc touches.
    reach: f64,
    touch: f64,
    /// The distance to the first touch so far, and the normal there.
    first: Option<(f64, DVec2)>,
}

impl Approach {
    fn offer(&mut self, centre: DVec2, normal: DVec2) {
        let distance = (centre - self.from).dot(self.way);
        if distance >= -self.touch && self.first.is_none_or(|(first, _)| distance < first) {
            self.first = Some((distance, normal));
        }
    }

    /// How far to the left of the path the centre would be, touching at `spot`. `side` is 1 on the
    /// hollow side and -1 on the other.
    fn miss(&self, spot: Spot, side: f64) -> f64 {
        self.way.perp_dot(spot.at + spot.inward() * (side * self.reach) - self.from)
    }

    fn offer_spot(&mut self, spot: Spot, side: f64) {
        let normal = spot.inward() * side;
        self.offer(spot.at + normal * self.reach, normal);
    }

    fn meet_circle(&mut self, curve: &Curve, radius: f64) {
        let miss = self.way.perp_dot(self.from);
        for side in [-1.0, 1.0] {
            let ring = radius - side * self.reach;
            if miss.abs() < ring {
                let half_chord = ((ring - miss) * (ring + miss)).sqrt();
                let centre = self.way.perp() * miss + self.way * (side * half_chord);
                if curve.spans(centre) {
                    self.offer(centre, centre * (-side / ring));
                }
            }
        }
    }

    fn meet_line(&mut self, curve: &Curve, line: Line) {
        let turns =
            line.places_along(self.way).into_iter().chain(line.places_bending_as(self.reach));
        for stretch in curve.cut_at(turns).windows(2) {
            let middle = line.spot((stretch[0] + stretch[1]) / 2.0);
            // The disc can close on only one side of a stretch.
            let side = self.way.perp_dot(middle.tangent).signum();
            let miss = |spot: Spot| side * self.miss(spot, side);
            let shrink = |spot: Spot| 1.0 - side * self.reach * spot.curvature();
            if shrink(middle) > 0.0
                && miss(line.spot(stretch[0])) <= 0.0
                && miss(line.spot(stretch[1])) >= 0.0
            {
                let place = rising_root([stretch[0], stretch[1]], |place| {
                    let spot = line.spot(place);
                    (miss(spot), side * self.way.perp_dot(spot.tangent) * shrink(spot))
                });
                self.offer_spot(line.spot(place), side);
            }
        }
    }

    /// A disc that runs onto the hollow side along its tangent only grazes the end, and yet has to turn.
    fn meet_lip(&mut self, end: Spot, onward: f64) {
        if self.way.dot(end.tangent) * onward > 0.0
            && self.way.dot(end.inward()) < GRAZING
            && self.miss(end, 1.0).abs() <= 2.0 * self.touch
        {
            self.offer_spot(end, 1.0);
        }
    }
}

impl Ray {
    /// Like [`sweep`](Self::sweep), for a disc that is known to start clear, by however little.
    pub fn sweep_from_clear(&self, body: &Body) -> Option<Impact> {
        let mut exact = *self;
        exact.touch = 0.0;
        exact.sweep(body)
    }

    pub(super) fn sweep_curve(&self, curve: &Curve) -> Option<Impact> {
        if self.speed == 0.0 {
            return None;
        }
        let near = curve.bounds.grown(self.radius + 1e-6);
        if near.contains(self.from) {
            let (gap, hollowness) = curve.gap_and_hollowness(self.from);
            let closing = -gap.normal.dot(self.velocity);
            let follows = hollowness > 0.0 && closing > -GRAZING * self.speed;
            if gap.distance <= self.radius + self.touch && (follows || self.closes(closing)) {
                return Some(Impact::on_curve(0.0, gap.normal, self.speed));
            }
        } else {
            Body::Box(near).crossing(self.from, self.velocity, 0.0)?;
        }
        let mut approach = Approach {
            from: curve.pose.to_local(self.from),
            way: curve.pose.unturned(self.velocity) / self.speed,
            reach: self.radius + curve.rounding,
            touch: self.touch,
            first: None,
        };
        match curve.circle() {
            Some(radius) => approach.meet_circle(curve, radius),
            None => approach.meet_line(curve, curve.line),
        }
        let ends = || curve.ends.into_iter().filter(|_| !curve.is_closed());
        ends().zip([1.0, -1.0]).for_each(|(end, onward)| approach.meet_lip(end, onward));
        let on_side = approach.first.map(|(distance, normal)| {
            Impact::on_curve(
                distance.max(0.0) / self.speed,
                curve.pose.turn.rotate(normal),
                self.speed,
            )
        });
        let on_ends =
            ends().filter_map(|end| self.sweep_disc(curve.pose.to_world(end.at), curve.rounding));
        on_side.into_iter().chain(on_ends).min_by(|a, b| a.time.total_cmp(&b.time))
    }
}
