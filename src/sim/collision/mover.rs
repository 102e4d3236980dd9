use glam::DVec2;

use super::Frame;
use crate::geometry::{Aabb, Body, Pose, direction};
use crate::level::{Block, BlockId, Motion};

/// A block that travels or spins. Its place is a function of the time alone.
#[derive(Clone, Debug)]
pub(crate) struct Mover {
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
