//! The exact time at which a disc, moving in a straight line, first touches a body.
//!
//! Every result is a function of the ray and one body alone, so the earliest of many is the same
//! in whatever order, and however often, they are tested.

use glam::DVec2;

use super::body::Edge;
use super::{Aabb, Body, TOUCH};

/// Closing on a face more gently than this share of the speed counts as sliding along it.
const SLIDING: f64 = 1e-12;

/// A curve must be met this much sooner than a face to come first. Where two blocks abut, their
/// hidden corners tie with the shared face to within rounding, and the face has to win.
const FACE_HEAD_START: f64 = 1e-10;

/// A moving disc.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub from: DVec2,
    pub velocity: DVec2,
    pub speed: f64,
    pub radius: f64,
    /// Distances below this are rounding noise.
    pub(super) touch: f64,
    /// Seconds to cross one unit along each axis.
    slowness: DVec2,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    /// Seconds from the ray's start.
    pub time: f64,
    /// The time to sort by.
    pub rank: f64,
    pub normal: DVec2,
}

impl Impact {
    pub fn on_face(time: f64, normal: DVec2) -> Self {
        Self { time, rank: time, normal }
    }

    pub fn on_curve(time: f64, normal: DVec2, speed: f64) -> Self {
        Self { time, rank: time + FACE_HEAD_START / speed.max(1e-3), normal }
    }
}

impl Ray {
    #[inline]
    pub fn new(from: DVec2, velocity: DVec2, radius: f64) -> Self {
        let slowness = 1.0 / velocity.abs().max(DVec2::splat(1e-200));
        let ray = Self { from, velocity, speed: velocity.length(), radius, touch: TOUCH, slowness };
        if radius == 0.0 { ray.of_a_point() } else { ray }
    }

    /// A point is swept as a disc a few hundred roundings wide. So it is always on one side of a wall with
    /// no thickness, and cannot slip through the join of two shapes.
    #[cold]
    fn of_a_point(self) -> Self {
        let radius = 1e-12 * (self.from.abs().max_element() / 16.0).max(1.0);
        Self { radius, touch: radius / 8.0, ..self }
    }

    pub fn at(&self, time: f64) -> DVec2 {
        self.from + self.velocity * time
    }

    /// Whether `closing`, a part of the velocity, is more than rounding.
    pub fn closes(&self, closing: f64) -> bool {
        closing > SLIDING * self.speed
    }

    /// A disc that already touches `body` hits it at once if it is closing on it, and never if not.
    pub fn sweep(&self, body: &Body) -> Option<Impact> {
        match body {
            Body::Box(_) => self.sweep_until(body, f64::INFINITY),
            Body::Disc { centre, radius } => self.sweep_disc(*centre, *radius),
            Body::Hull { edges, rounding } => self.sweep_hull(edges, *rounding),
            Body::Curve(curve) => self.sweep_curve(curve),
        }
    }

    /// Whether the disc touches `body` at any time from 0 to 1.
    pub fn passes_through(&self, body: &Body) -> bool {
        body.gap(self.from).distance <= self.radius
            || self.sweep(body).is_some_and(|impact| impact.time <= 1.0)
    }

    pub fn sweep_disc(&self, centre: DVec2, radius: f64) -> Option<Impact> {
        let reach = self.radius + radius;
        let offset = self.from - centre;
        let closing = -offset.dot(self.velocity);
        let miss = offset.perp_dot(self.velocity).abs();
        if !self.closes(closing / reach) || miss >= (reach - self.touch) * self.speed {
            return None;
        }
        let full = reach * self.speed;
        let half_chord = ((full - miss) * (full + miss)).sqrt();
        let time = ((closing - half_chord) / (self.speed * self.speed)).max(0.0);
        let normal = (offset + self.velocity * time).try_normalize()?;
        Some(Impact::on_curve(time, normal, self.speed))
    }

    /// Like [`sweep`](Self::sweep), but free to miss an impact that is later than `until`.
    #[inline(always)]
    pub fn sweep_until(&self, body: &Body, until: f64) -> Option<Impact> {
        let Body::Box(bounds) = *body else { return self.sweep(body) };
        // Distances to the sides that the ray meets first, and past those that it meets last.
        let forward = self.velocity.cmpge(DVec2::ZERO);
        let (below, above) = (bounds.min - self.from, self.from - bounds.max);
        let near = DVec2::select(forward, below, above) - self.radius;
        let past = DVec2::select(forward, above, below) - self.radius;
        let (enters, leaves) = (near * self.slowness, -past * self.slowness);
        // Not `f64::max`, which is a call in wasm.
        let (enters, leaves) = (enters.max_element(), leaves.min_element());
        // One branch, not three: most boxes end here, in no order that could be predicted.
        if (enters > leaves) | (enters > until) | (past.max_element() >= -self.touch) {
            return None;
        }
        self.enter_box(bounds, near, enters.max(0.0))
    }

    /// The ray enters the box, grown by its radius, at the time `enters`.
    fn enter_box(&self, bounds: Aabb, near: DVec2, enters: f64) -> Option<Impact> {
        let Self { from, velocity, radius, .. } = *self;
        let pace = velocity.abs();
        for (axis, across) in [(1, 0), (0, 1)] {
            if !self.closes(pace[axis]) {
                if near[axis] >= -self.touch {
                    return None;
                }
            } else if near[axis] >= -radius {
                let time = near[axis].max(0.0) / pace[axis];
                let foot = from[across] + velocity[across] * time;
                if foot >= bounds.min[across] - self.touch
                    && foot <= bounds.max[across] + self.touch
                {
                    let mut normal = DVec2::ZERO;
                    normal[axis] = -velocity[axis].signum();
                    return Some(Impact::on_face(time, normal));
                }
            }
        }
        // It comes in beside one corner, and cannot get past that to another.
        let corner = DVec2::select(self.at(enters).cmplt(bounds.centre()), bounds.min, bounds.max);
        self.sweep_disc(corner, 0.0)
    }

    fn sweep_hull(&self, edges: &[Edge], rounding: f64) -> Option<Impact> {
        let reach = self.radius + rounding;
        let mut face = None;
        for edge in edges {
            let clearance = edge.normal.dot(self.from - edge.from) - reach;
            let closing = -edge.normal.dot(self.velocity);
            if !self.closes(closing) {
                if clearance >= -self.touch {
                    return None;
                }
            } else if clearance >= -reach {
                let time = clearance.max(0.0) / closing;
                if (-self.touch..=edge.length + self.touch).contains(&edge.along(self.at(time))) {
                    face = Some(Impact::on_face(time, edge.normal));
                }
            }
        }
        let corners = edges.iter().filter_map(|edge| self.sweep_disc(edge.from, rounding));
        face.or_else(|| corners.min_by(|a, b| a.time.total_cmp(&b.time)))
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Point, Pose, Shape, direction};
    use super::*;

    /// The reference: walk along the ray until the distance to the body is the radius.
    fn march(ray: &Ray, body: &Body) -> Option<f64> {
        let mut time = 0.0;
        while time < 20.0 {
            let clearance = body.gap(ray.at(time)).distance - ray.radius;
            if clearance < 1e-11 {
                return Some(time);
            }
            time += clearance / ray.speed;
        }
        None
    }

    #[test]
    fn sweeps_agree_with_marching_on_distances() {
        let triangle = [[-1.0, 0.0], [1.0, 0.0], [0.0, 2.0]].map(Point::from).to_vec();
        let bodies = [
            Body::new(&Shape::default(), Pose::ORIGIN),
            Body::new(&Shape::default(), Pose::new(DVec2::ZERO, 33.0)),
            Body::new(&Shape::Circle(1.2), Pose::ORIGIN),
            Body::new(&Shape::Circle(0.6), Pose::ORIGIN).widened(2.5),
            Body::new(&Shape::Polygon(triangle), Pose::new(DVec2::ZERO, 200.0)),
        ];
        let mut hits = 0;
        for body in &bodies {
            for trial in 0..2000 {
                let around = f64::from(trial) * 7.31;
                let aim = around + 180.0 + f64::from(trial % 61 - 30) * 1.013;
                let ray = Ray::new(direction(around) * 5.0, direction(aim) * 3.0, 0.25);
                let (swept, marched) = (ray.sweep(body), march(&ray, body));
                assert_eq!(swept.is_some(), marched.is_some(), "{ray:?} at {body:?}");
                if let (Some(swept), Some(marched)) = (swept, marched) {
                    assert!((swept.time - marched).abs() < 1e-8, "{ray:?} at {body:?}");
                    assert!(swept.normal.distance(body.gap(ray.at(marched)).normal) < 1e-6);
                    hits += 1;
                }
            }
        }
        assert!(hits > 3000);
    }

    #[test]
    fn a_disc_that_slides_along_a_face_or_leaves_it_is_not_hit() {
        let body = Body::new(&Shape::default(), Pose::ORIGIN);
        assert!(Ray::new(DVec2::new(-3.0, 0.75), DVec2::X, 0.25).sweep(&body).is_none());
        assert!(Ray::new(DVec2::new(0.0, 0.75), DVec2::ONE, 0.25).sweep(&body).is_none());
    }
}
