//! Things that travel and turn, and the time at which a disc first touches one.

use glam::DVec2;

use crate::geometry::{Aabb, Body, Gap, Impact, Pose, Ray, direction};
use crate::level::{Block, BlockId, Motion};

/// How something is placed and moving at one moment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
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
    const TOUCHING: f64 = 1e-10;
    let mut time = 0.0;
    for round in 1..=most_rounds {
        let now = frame(time);
        let centre = ray.at(time);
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
        let left = span - time;
        let pace = (ray.velocity - now.velocity).length() + now.acceleration * left;
        let arm = centre.distance(now.pose.at) + pace * left;
        let bend = now.acceleration + 2.0 * now.spin.abs() * pace + now.spin * now.spin * arm;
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
            return (Sweep::Clear, round);
        }
    }
    (Sweep::CutShort, most_rounds)
}

/// A block that travels or spins. Its place is a function of the time alone.
#[derive(Clone, Debug)]
pub(super) struct Mover {
    pub id: BlockId,
    /// About its own centre, at its starting angle.
    pub body: Body,
    /// Everywhere that it can ever be.
    pub range: Aabb,
    home: DVec2,
    /// Degrees a second.
    spin: f64,
    track: Track,
}

#[derive(Clone, Debug)]
enum Track {
    Still,
    /// Each stop with the distance to it, ending where it began.
    Loop {
        stops: Vec<(DVec2, f64)>,
        speed: f64,
    },
    Orbit {
        around: DVec2,
        rate: f64,
    },
}

impl Track {
    fn along(points: impl Iterator<Item = DVec2>, speed: f64) -> Self {
        let mut stops = vec![(DVec2::ZERO, 0.0)];
        for point in points.chain([DVec2::ZERO]) {
            let (last, so_far) = stops[stops.len() - 1];
            if last.distance(point) > 1e-9 {
                stops.push((point, so_far + last.distance(point)));
            }
        }
        if stops.len() > 1 { Self::Loop { stops, speed } } else { Self::Still }
    }
}

impl Mover {
    pub fn new(id: BlockId, block: &Block) -> Self {
        let track = match &block.motion {
            None => Track::Still,
            Some(Motion::Orbit { around, rate }) => {
                Track::Orbit { around: around.vec(), rate: *rate }
            }
            Some(Motion::Path { through, speed, closed }) => {
                let back = through.iter().rev().skip(if *closed { through.len() } else { 1 });
                Track::along(through.iter().chain(back).map(|point| point.vec()), *speed)
            }
        };
        let travel = match &track {
            Track::Still => Aabb::default(),
            Track::Loop { stops, .. } => Aabb::of_points(stops.iter().map(|stop| stop.0)),
            Track::Orbit { around, .. } => Aabb::of_disc(*around, around.length()),
        };
        let (home, reach) = (block.at.vec(), block.shape.reach());
        let body = Body::new(&block.shape, Pose::new(DVec2::ZERO, block.angle));
        Self { id, body, range: travel.moved(home).grown(reach), home, spin: block.spin, track }
    }

    /// How far it has turned from its starting angle, in degrees.
    pub fn turned(&self, time: f64) -> f64 {
        self.spin * time
    }

    pub fn frame(&self, time: f64) -> Frame {
        let mut frame = Frame::gliding(
            Pose::new(self.home, self.turned(time)),
            DVec2::ZERO,
            self.spin.to_radians(),
        );
        match &self.track {
            Track::Still => {}
            Track::Loop { stops, speed } => {
                let distance = (time * speed).rem_euclid(stops[stops.len() - 1].1);
                let next =
                    stops.partition_point(|stop| stop.1 <= distance).clamp(1, stops.len() - 1);
                let ((from, passed), (to, reaches)) = (stops[next - 1], stops[next]);
                let way = (to - from) / (reaches - passed);
                frame.pose.at += from + way * (distance - passed);
                frame.velocity = way * *speed;
                frame.smooth_for = (reaches - distance) / speed;
            }
            Track::Orbit { around, rate } => {
                let arm = direction(rate * time).rotate(-*around);
                frame.pose.at += *around + arm;
                frame.velocity = arm.perp() * rate.to_radians();
                frame.acceleration = frame.velocity.length() * rate.to_radians().abs();
            }
        }
        frame
    }
}
