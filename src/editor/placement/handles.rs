//! The handles around what is selected.

use glam::DVec2;

use super::Placed;
use crate::geometry::{Aabb, Body, Pose};
use crate::level::Shape;

/// One of the handles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grip {
    Move,
    /// Which way the handle lies from the middle: -1, 0 or 1 on each axis.
    Resize(DVec2),
    Rotate,
    /// A polygon's corner.
    Corner(usize),
    /// A path's stop, or an orbit's pivot.
    Waypoint(usize),
}

/// The box around what is selected. Around one thing, it turns with it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Handles {
    pub(super) pose: Pose,
    pub(super) angle: f64,
    pub(super) half: DVec2,
    /// A lone thing's corners and waypoints.
    pub(super) points: Vec<(Grip, DVec2)>,
}

impl Handles {
    pub fn around(mut items: impl Iterator<Item = Placed>) -> Option<Self> {
        let mut first = items.next()?;
        let bounds_of = |item: &Placed| Body::new(&item.shape, item.pose()).bounds();
        if let Some(others) = items.map(|item| bounds_of(&item)).reduce(Aabb::union) {
            let all = others.union(bounds_of(&first));
            return Some(Self {
                pose: Pose::new(all.centre(), 0.0),
                angle: 0.0,
                half: all.size() / 2.0,
                points: Vec::new(),
            });
        }
        let (bounds, pose) = (first.shape.bounds(), first.pose());
        let waypoints = first.waypoints().iter().enumerate();
        let mut points: Vec<_> = waypoints
            .map(|(index, point)| (Grip::Waypoint(index), pose.at + point.vec()))
            .collect();
        if let Shape::Polygon(corners) = &first.shape {
            points.extend(
                corners
                    .iter()
                    .enumerate()
                    .map(|(index, c)| (Grip::Corner(index), pose.to_world(c.vec()))),
            );
        }
        let pose = Pose { at: pose.to_world(bounds.centre()), ..pose };
        Some(Self { pose, angle: first.angle, half: bounds.size() / 2.0, points })
    }

    /// `pixel` is the size of one in field units: handles keep their size and distance on screen.
    fn padded_half(&self, pixel: f64) -> DVec2 {
        let has_corners = self.points.iter().any(|(grip, _)| matches!(grip, Grip::Corner(_)));
        (self.half + if has_corners { 12.0 } else { 3.0 } * pixel).max(DVec2::splat(10.0 * pixel))
    }

    pub fn outline(&self, pixel: f64) -> [DVec2; 4] {
        Aabb::around(DVec2::ZERO, self.padded_half(pixel))
            .corners()
            .map(|corner| self.pose.to_world(corner))
    }

    pub fn grips(&self, pixel: f64) -> impl Iterator<Item = (Grip, DVec2)> {
        let half = self.padded_half(pixel);
        let sides = (0..9)
            .filter(|index| *index != 4)
            .map(|index| DVec2::new(f64::from(index % 3), f64::from(index / 3)) - 1.0);
        let resize = sides.map(move |side| (Grip::Resize(side), self.pose.to_world(side * half)));
        let rotate = (Grip::Rotate, self.pose.to_world(DVec2::Y * (half.y + 20.0 * pixel)));
        self.points.iter().copied().chain(resize).chain([rotate])
    }

    pub fn grip_at(&self, point: DVec2, pixel: f64) -> Option<Grip> {
        let distances = self.grips(pixel).map(|(grip, at)| (grip, at.distance(point)));
        distances
            .filter(|(_, distance)| *distance <= 7.0 * pixel)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(grip, _)| grip)
    }
}
