//! Moving, resizing and rotating by a handle.

use glam::DVec2;

use super::handles::{corners_of, rim_of};
use super::{Grip, Handles, Placed, tidy_point, tidy_shape};
use crate::geometry::{Pose, heading, normalize_degrees, tidy};
use crate::level::{Motion, Shape};

/// The smallest that a handle makes anything.
const LEAST_SIZE: f64 = 0.1;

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

/// A handle that is being dragged. Each move is worked out from the start, so nothing piles up.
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
                    && !self.handles.is_around_one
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
                if let Some(corner) = corners_of(&item.shape).get(index) {
                    let free = *corner + pose.to_local(to) - pose.to_local(self.from);
                    move_corner(&mut item.shape, index, (*corner + pulled, free), snap);
                }
            }
            Grip::Pivot => item.at = tidy_point(stepped(item.at.vec() + to - self.from, snap.size)),
            Grip::Blast => {
                let rim = rim_of(&item.shape).max(DVec2::splat(LEAST_SIZE));
                let scale = (rim + pulled).max(DVec2::splat(LEAST_SIZE)) / rim;
                let is_round = matches!(item.shape, Shape::Circle(_));
                item.shape = tidy_shape(item.shape.stretched(if is_round {
                    DVec2::splat(scale.x)
                } else {
                    scale
                }));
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

/// Takes one of a shape's own handles to a place, which is given with and without snapping.
fn move_corner(shape: &mut Shape, index: usize, (to, free): (DVec2, DVec2), snap: Snap) {
    let length = |length: f64| tidy(length.max(LEAST_SIZE));
    match (shape, index) {
        (Shape::Polygon(corners), _) => corners[index] = tidy_point(to),
        (Shape::Arc { span, .. }, 0) => {
            let around = 2.0 * normalize_degrees(heading(free)).abs();
            *span = tidy((around / snap.degrees).round().max(1.0) * snap.degrees).min(360.0);
        }
        (Shape::Arc { radius, .. }, _) => *radius = length(to.x),
        (Shape::Parabola { width, .. }, 0) => *width = length(2.0 * to.x),
        (Shape::Parabola { focus, .. }, _) => *focus = length(to.y),
        (Shape::Rect(..) | Shape::Circle(_) | Shape::Ellipse { .. }, _) => {}
    }
}
