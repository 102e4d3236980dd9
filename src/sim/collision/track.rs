//! The way that a block's centre or a group's pivot goes, as a function of time.

use glam::DVec2;

use super::Frame;
use crate::geometry::{Aabb, direction};
use crate::level::Motion;

/// Places are relative to the start.
#[derive(Clone, Debug)]
pub(super) enum Track {
    Still,
    Loop(Loop),
    Orbit { around: DVec2, rate: f64 },
}

#[derive(Clone, Debug)]
pub(super) struct Loop {
    /// Each stop with the distance to it, ending where it began. A pause counts as the distance that
    /// would have been covered in it.
    stops: Vec<(DVec2, f64)>,
    speed: f64,
    eased: bool,
    phase: f64,
}

impl Track {
    pub fn new(motion: Option<&Motion>) -> Self {
        match motion {
            None => Self::Still,
            Some(&Motion::Orbit { around, rate }) => Self::Orbit { around: around.vec(), rate },
            Some(&Motion::Path { ref through, speed, closed, pause, eased, phase }) => {
                let back = through.iter().rev().skip(if closed { through.len() } else { 1 });
                let mut stops = vec![(DVec2::ZERO, 0.0)];
                for point in
                    through.iter().chain(back).map(|point| point.vec()).chain([DVec2::ZERO])
                {
                    let (last, so_far) = stops[stops.len() - 1];
                    if last.distance(point) > 1e-9 {
                        let arrives = so_far + last.distance(point);
                        let leaves = arrives + pause * speed;
                        stops.push((point, arrives));
                        stops.extend((leaves > arrives).then_some((point, leaves)));
                    }
                }
                if stops.len() > 1 {
                    Self::Loop(Loop { stops, speed, eased, phase })
                } else {
                    Self::Still
                }
            }
        }
    }

    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Still => Aabb::default(),
            Self::Loop(path) => Aabb::of_points(path.stops.iter().map(|stop| stop.0)),
            Self::Orbit { around, .. } => Aabb::of_disc(*around, around.length()),
        }
    }

    pub fn top_speed(&self) -> f64 {
        match self {
            Self::Still => 0.0,
            Self::Loop(path) => path.speed * if path.eased { 1.5 } else { 1.0 },
            Self::Orbit { around, rate } => around.length() * rate.to_radians().abs(),
        }
    }

    /// Sets `frame`, which is at the start, to where it is at `time`. If the time `runs_back`, its
    /// velocity next jumps at the stop behind it.
    #[inline]
    pub fn advance(&self, frame: &mut Frame, time: f64, runs_back: bool) {
        match self {
            Self::Still => {}
            Self::Loop(path) => path.advance(frame, time, runs_back),
            Self::Orbit { around, rate } => {
                let arm = direction(rate * time).rotate(-*around);
                frame.pose.at += *around + arm;
                frame.velocity = arm.perp() * rate.to_radians();
                frame.acceleration = frame.velocity.length() * rate.to_radians().abs();
            }
        }
    }
}

impl Loop {
    #[inline]
    fn advance(&self, frame: &mut Frame, time: f64, runs_back: bool) {
        let Self { ref stops, speed, eased, phase } = *self;
        if (0.0..phase).contains(&time) {
            frame.smooth_for = if runs_back { time } else { phase - time };
            return;
        }
        let time = if time < 0.0 { time } else { time - phase };
        let distance = (time * speed).rem_euclid(stops[stops.len() - 1].1);
        let next = stops.partition_point(|stop| stop.1 <= distance).clamp(1, stops.len() - 1);
        let ((from, passed), (to, reaches)) = (stops[next - 1], stops[next]);
        let way = (to - from) / (reaches - passed);
        if eased {
            let share = (distance - passed) / (reaches - passed);
            frame.pose.at += from + (to - from) * (share * share * (3.0 - 2.0 * share));
            frame.velocity = way * (speed * 6.0 * share * (1.0 - share));
            frame.acceleration = way.length() * 6.0 * speed * speed / (reaches - passed);
        } else {
            frame.pose.at += from + way * (distance - passed);
            frame.velocity = way * speed;
        }
        frame.smooth_for = if runs_back { distance - passed } else { reaches - distance } / speed;
    }
}
