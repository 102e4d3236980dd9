//! Moving, resizing and rotating by handles, for blocks and for paddle parts alike.

use glam::DVec2;

use crate::geometry::{Aabb, Body, Pose, heading, normalize_degrees, tidy};
use crate::level::{Block, Motion, Part, Point, Shape};

/// The smallest that a handle makes anything.
const LEAST_SIZE: f64 = 0.1;

fn tidy_point(point: DVec2) -> Point {
    Point::of(point.map(tidy))
}

/// What handles can change about a block or a paddle part.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placed {
    pub shape: Shape,
    pub at: Point,
    pub angle: f64,
    pub motion: Option<Motion>,
    pub spin: f64,
}

impl Placed {
    pub fn of_block(block: &Block) -> Self {
        Self {
            shape: block.shape.clone(),
            at: block.at,
            angle: block.angle,
            motion: block.motion.clone(),
            spin: block.spin,
        }
    }

    pub fn of_part(part: &Part) -> Self {
        Self { shape: part.shape.clone(), at: part.at, angle: part.angle, motion: None, spin: 0.0 }
    }

    pub fn put_in_block(self, block: &mut Block) {
        block.spin = self.spin;
        (block.shape, block.at, block.angle, block.motion) =
            (self.shape, self.at, self.angle, self.motion);
    }

    pub fn put_in_part(self, part: &mut Part) {
        (part.shape, part.at, part.angle) = (self.shape, self.at, self.angle);
    }

    /// Its mirror image across the line where the coordinate on `axis` is `line`, motion included.
    pub fn flipped(&self, axis: usize, line: f64) -> Self {
        let (mut image, flip) = (self.clone(), DVec2::ONE - 2.0 * DVec2::AXES[axis]);
        image.at = tidy_point(self.at.vec() * flip + DVec2::AXES[axis] * 2.0 * line);
        (image.angle, image.spin) = (0.0 - self.angle, 0.0 - self.spin);
        if let Shape::Polygon(corners) = &mut image.shape {
            corners.iter_mut().for_each(|corner| *corner = Point::of(corner.vec() * flip + 0.0));
        }
        if let Some(Motion::Orbit { rate, .. }) = &mut image.motion {
            *rate = 0.0 - *rate;
        }
        image.waypoints().iter_mut().for_each(|point| *point = Point::of(point.vec() * flip + 0.0));
        image
    }

    /// Turned about `centre`, path included.
    pub fn turned(&self, centre: DVec2, degrees: f64) -> Self {
        let (mut image, turn) = (self.clone(), Pose::new(centre, degrees));
        image.at = tidy_point(turn.to_world(self.at.vec() - centre));
        image.angle = tidy(normalize_degrees(self.angle + degrees));
        image
            .waypoints()
            .iter_mut()
            .for_each(|point| *point = tidy_point(turn.turn.rotate(point.vec())));
        image
    }

    fn pose(&self) -> Pose {
        Pose::new(self.at.vec(), self.angle)
    }

    /// The points of its motion that can be dragged, relative to `at`.
    fn waypoints(&mut self) -> &mut [Point] {
        match &mut self.motion {
            Some(Motion::Path { through, .. }) => through,
            Some(Motion::Orbit { around, .. }) => std::slice::from_mut(around),
            None => &mut [],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grip {
    Move,
    /// Which way the handle lies from the middle: -1, 0 or 1 on each axis.
    Resize(DVec2),
    Rotate,
    /// Of a polygon.
    Corner(usize),
    Waypoint(usize),
}

/// The box around what is selected. Around one thing, it turns with it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Handles {
    pose: Pose,
    angle: f64,
    half: DVec2,
    /// A lone thing's corners and waypoints.
    points: Vec<(Grip, DVec2)>,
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

/// The steps that a drag moves in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Snap {
    pub travel: DVec2,
    pub size: DVec2,
    pub degrees: f64,
}

impl Snap {
    pub const FINE: Self =
        Self { travel: DVec2::splat(0.01), size: DVec2::splat(0.01), degrees: 0.1 };
}

/// A handle in the user's hand. Each move is worked out from the start, so nothing piles up.
#[derive(Clone, Debug)]
pub(crate) struct Drag {
    pub grip: Grip,
    pub handles: Handles,
    pub from: DVec2,
}

impl Drag {
    /// What becomes of `original` with the pointer at `to`.
    pub fn apply(&self, original: &Placed, to: DVec2, snap: Snap) -> Placed {
        let Handles { pose, angle, half, .. } = self.handles;
        let stepped = |vector: DVec2, step: DVec2| (vector / step).round() * step;
        let pulled = stepped(pose.to_local(to) - pose.to_local(self.from), snap.size);
        let mut item = original.clone();
        match self.grip {
            Grip::Move => {
                let travel = stepped(to - self.from, snap.travel);
                if travel != DVec2::ZERO {
                    item.at = tidy_point(item.at.vec() + travel);
                }
            }
            Grip::Rotate => {
                let swept = heading(to - pose.at) - heading(self.from - pose.at);
                let turn = ((angle + swept) / snap.degrees).round() * snap.degrees - angle;
                item = item.turned(pose.at, turn);
            }
            Grip::Resize(side) if side * pulled != DVec2::ZERO => {
                let size = (2.0 * half + side * pulled)
                    .max((2.0 * half).min(snap.size.max(DVec2::splat(LEAST_SIZE))));
                let (scale, anchor) = (size / (2.0 * half), -side * half);
                let moved =
                    |place: DVec2| pose.to_world(anchor + (pose.to_local(place) - anchor) * scale);
                item.at = tidy_point(moved(original.at.vec()));
                // A pivot without a handle is one of a group's, and a ring's have to stay together.
                if let Some(Motion::Orbit { around, .. }) = &mut item.motion
                    && self.handles.points.is_empty()
                {
                    *around = tidy_point(moved(original.at.vec() + around.vec()) - item.at.vec());
                }
                // Each of its own axes stretches as much as the box does in that direction.
                let axis = Pose::new(DVec2::ZERO, item.angle - angle).turn;
                item.shape = tidy_shape(item.shape.stretched(DVec2::new(
                    (axis * scale).length(),
                    (axis.perp() * scale).length(),
                )));
            }
            Grip::Resize(_) => {}
            Grip::Corner(index) => {
                if let Shape::Polygon(corners) = &mut item.shape
                    && let Some(corner) = corners.get_mut(index)
                {
                    *corner = tidy_point(corner.vec() + pulled);
                }
            }
            Grip::Waypoint(index) => {
                // A pivot goes to a place on the grid, which other blocks can share. A stop moves
                // in steps, so that a level path stays level.
                if let Some(Motion::Orbit { around, .. }) = &mut item.motion {
                    let place = item.at.vec() + around.vec() + to - self.from;
                    *around = tidy_point(stepped(place, snap.size) - item.at.vec());
                } else if let Some(point) = item.waypoints().get_mut(index) {
                    *point = tidy_point(point.vec() + stepped(to - self.from, snap.size));
                }
            }
        }
        item
    }
}

pub(crate) fn tidy_shape(shape: Shape) -> Shape {
    match shape {
        Shape::Rect(width, height) => Shape::Rect(tidy(width), tidy(height)),
        Shape::Circle(radius) => Shape::Circle(tidy(radius)),
        Shape::Polygon(corners) => {
            Shape::Polygon(corners.iter().map(|corner| tidy_point(corner.vec())).collect())
        }
    }
}
