//! How a moving body is placed, and the time at which a disc first touches it.

use glam::DVec2;

use crate::geometry::{Aabb, Body, Gap, Impact, Pose, Ray};

/// A disc this near to a moving body is touching it.
const TOUCHING: f64 = 1e-10;

/// How something is placed and moving at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub pose: Pose,
    pub velocity: DVec2,
    /// Radians a second.
    pub spin: f64,
    /// The size of its centre's acceleration.
    pub acceleration: f64,
    /// Seconds until its velocity next jumps.
    pub smooth_for: f64,
}

impl Frame {
    pub const STILL: Self = Self::gliding(Pose::ORIGIN, DVec2::ZERO, 0.0);

    pub const fn gliding(pose: Pose, velocity: DVec2, spin: f64) -> Self {
        Self { pose, velocity, spin, acceleration: 0.0, smooth_for: f64::INFINITY }
    }

    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        self.velocity + (point - self.pose.at).perp() * self.spin
    }

    /// The most that a point which moves straight from `at` seems to accelerate in this frame, over `span` seconds.
    #[inline]
    pub fn bend(&self, at: DVec2, velocity: DVec2, span: f64) -> f64 {
        if self.spin == 0.0 {
            return self.acceleration;
        }
        let pace = (velocity - self.velocity).length() + self.acceleration * span;
        let arm = at.distance(self.pose.at) + pace * span;
        self.acceleration + 2.0 * self.spin.abs() * pace + self.spin * self.spin * arm
    }

    /// Whether the disc of `ray`, going on from `centre`, surely stays off `bounds` in this frame for `span` seconds.
    fn keeps_clear(&self, bounds: Aabb, centre: DVec2, ray: &Ray, span: f64) -> bool {
        let (from, travel) = (
            self.pose.to_local(centre),
            self.pose.unturned(ray.velocity - self.velocity_at(centre)) * span,
        );
        let stray = self.bend(centre, ray.velocity, span) * span * span / 2.0;
        span <= self.smooth_for
            && !Aabb::between(from, from + travel).grown(ray.radius + stray + 1e-6).touches(bounds)
    }

    /// How a disc's centre stands to `body` in this frame, and the surface's velocity by the disc.
    pub fn gap(&self, body: &Body, centre: DVec2, radius: f64) -> (Gap, DVec2) {
        let local = body.gap(self.pose.to_local(centre));
        let normal = self.pose.turn.rotate(local.normal);
        (Gap { normal, ..local }, self.velocity_at(centre - normal * radius))
    }
}

/// How a sweep against a moving body ended.
pub(super) enum Sweep {
    /// The first touch, and the surface's velocity there.
    Touch(Impact, DVec2),
    Clear,
    /// It touches without closing, so it may end a hair inside.
    Grazes,
    /// The rounds ran out first, so there may be a touch.
    CutShort,
}

/// Looks for the first touch of `ray` on `body` within `span` seconds, in at most `most_rounds`, and
/// also returns the rounds that it took. `frame` places the body, given the seconds since the ray's
/// start.
///
/// The distance to a convex body lies above its tangent, less what the path's curvature can take
/// off. Each round goes as far as that bound allows, so it converges quadratically and never
/// overshoots.
pub(super) fn sweep_moving(
    ray: &Ray,
    span: f64,
    body: &Body,
    most_rounds: usize,
    frame: impl Fn(f64) -> Frame,
) -> (Sweep, usize) {
    let (mut time, mut end) = (0.0, Sweep::Clear);
    for round in 1..=most_rounds {
        let now = frame(time);
        let centre = ray.at(time);
        if body.is_curve() && now.keeps_clear(body.bounds(), centre, ray, span - time) {
            return (end, round);
        }
        let (gap, surface) = now.gap(body, centre, ray.radius);
        let normal = gap.normal;
        let clearance = (gap.distance - ray.radius).max(0.0);
        let relative = ray.velocity - surface;
        let opening = relative.dot(normal);
        if clearance <= TOUCHING && opening < -1e-9 * relative.length() {
            let impact = if gap.curved {
                Impact::on_curve(time, normal, relative.length())
            } else {
                Impact::on_face(time, normal)
            };
            return (Sweep::Touch(impact, surface), round);
        }
        if clearance <= TOUCHING {
            end = Sweep::Grazes;
        }
        let bend = now.bend(centre, ray.velocity, span - time);
        if body.is_curve() {
            let local = Ray::new(
                now.pose.to_local(centre),
                now.pose.unturned(ray.velocity - now.velocity_at(centre)),
                ray.radius,
            );
            let Some(safe) = safe_time_by_curve(body, &local, clearance, opening, bend, span)
            else {
                return (
                    Sweep::Touch(Impact::on_curve(time, normal, relative.length()), surface),
                    round,
                );
            };
            time += safe.min(now.smooth_for + 1e-12);
            if time >= span {
                return (end, round);
            }
            continue;
        }
        let root = (opening * opening + 2.0 * bend * clearance).sqrt();
        let safe = match (opening < 0.0, bend > 0.0) {
            (true, _) => 2.0 * clearance / (root - opening),
            (false, true) => (opening + root) / bend,
            (false, false) => f64::INFINITY,
        };
        // Sliding along the surface would otherwise never get anywhere.
        let least = if clearance <= TOUCHING { span / 32.0 } else { 0.0 };
        time += safe.max(least).min(now.smooth_for + 1e-12);
        if time >= span {
            return (end, round);
        }
    }
    (Sweep::CutShort, most_rounds)
}

/// How long a disc stays clear of a curve, if its path strays from `ray` by no more than an acceleration
/// of `bend` allows. It is none if the disc is following the hollow side.
///
/// A curve is not convex, so the path's tangent is swept instead, with a margin for that straying.
fn safe_time_by_curve(
    curve: &Body,
    ray: &Ray,
    clearance: f64,
    opening: f64,
    bend: f64,
    span: f64,
) -> Option<f64> {
    let first_touch = |margin: f64| {
        let grown = Ray::new(ray.from, ray.velocity, ray.radius + margin);
        grown.sweep_from_clear(curve).map_or(f64::INFINITY, |impact| impact.time)
    };
    if clearance <= TOUCHING {
        let next = ray.sweep(curve).map_or(f64::INFINITY, |impact| impact.time);
        let is_slow = ray.speed * span <= TOUCHING;
        return (next > 0.0 || is_slow).then(|| {
            (opening / bend).max(span / 32.0).min(if is_slow { span } else { next / 2.0 })
        });
    }
    let horizon = if opening < 0.0 { span.min(-2.0 * clearance / opening) } else { span };
    let margin = (bend * horizon * horizon / 2.0).clamp(TOUCHING / 2.0, clearance / 2.0);
    Some(first_touch(margin).min((2.0 * margin / bend).sqrt()))
}
