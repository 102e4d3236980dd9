//! The handles around what is selected.

use glam::DVec2;

use super::Placed;
use crate::geometry::{Aabb, Pose, direction};
use crate::level::Shape;

/// One of the handles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grip {
    Move,
    /// Which way the handle lies from the middle: -1, 0 or 1 on each axis.
    Resize(DVec2),
    Rotate,
    /// A polygon's corner. Of an arc, its end and its middle, and of a parabola, its end and its focus.
    Corner(usize),
    /// A path's stop, or an orbit's pivot.
    Waypoint(usize),
    /// What a group spins about.
    Pivot,
    /// The edge of a block's blast.
    Blast,
}

/// The box around what is selected. Around one thing, it turns with it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Handles {
    pub(super) pose: Pose,
    pub(super) angle: f64,
    pub(super) half: DVec2,
    /// A lone thing's corners and waypoints.
    pub(super) points: Vec<(Grip, DVec2)>,
    pub(super) is_around_one: bool,
}

fn waypoints_of(mut item: Placed) -> Vec<(Grip, DVec2)> {
    let home = item.at.vec();
    item.waypoints()
        .iter()
        .enumerate()
        .map(|(index, point)| (Grip::Waypoint(index), home + point.vec()))
        .collect()
}

pub(super) fn corners_of(shape: &Shape) -> Vec<DVec2> {
    match *shape {
        Shape::Polygon(ref corners) => corners.iter().map(|corner| corner.vec()).collect(),
        Shape::Arc { radius, span, .. } => vec![direction(span / 2.0) * radius, DVec2::X * radius],
        Shape::Parabola { focus, width, .. } => {
            vec![DVec2::new(width / 2.0, width * width / (16.0 * focus)), DVec2::Y * focus]
        }
        Shape::Rect(..) | Shape::Circle(_) | Shape::Ellipse { .. } => Vec::new(),
    }
}

/// Where a blast's handle is.
pub(super) fn rim_of(area: &Shape) -> DVec2 {
    if let Shape::Circle(radius) = area { DVec2::X * *radius } else { area.bounds().max }
}

impl Handles {
    pub fn around(mut items: impl Iterator<Item = Placed>) -> Option<Self> {
        let first = items.next()?;
        let bounds_of = |item: &Placed| item.body().bounds();
        if let Some(others) = items.map(|item| bounds_of(&item)).reduce(Aabb::union) {
            let all = others.union(bounds_of(&first));
            return Some(Self {
                pose: Pose::new(all.centre(), 0.0),
                angle: 0.0,
                half: all.size() / 2.0,
                points: Vec::new(),
                is_around_one: false,
            });
        }
        let (bounds, pose) = (first.shape.bounds(), first.pose());
        let corners = corners_of(&first.shape).into_iter().enumerate();
        let corners = corners.map(|(index, corner)| (Grip::Corner(index), pose.to_world(corner)));
        let points = waypoints_of(first.clone()).into_iter().chain(corners).collect();
        let pose = Pose { at: pose.to_world(bounds.centre()), ..pose };
        Some(Self {
            pose,
            angle: first.angle,
            half: bounds.size() / 2.0,
            points,
            is_around_one: true,
        })
    }

    /// With a group's pivot and path, in place of any other points.
    #[must_use]
    pub fn with_group(self, group: Placed) -> Self {
        let pivot = (Grip::Pivot, group.at.vec());
        Self { points: waypoints_of(group).into_iter().chain([pivot]).collect(), ..self }
    }

    #[must_use]
    pub fn with_blast(mut self, blast: &Placed) -> Self {
        self.points.push((Grip::Blast, blast.pose().to_world(rim_of(&blast.shape))));
        self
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
