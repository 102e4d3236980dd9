use serde::{Deserialize, Serialize};

use super::{Layer, Point, Shape};
use crate::geometry::{Aabb, Body, Pose};

/// The player's paddle: parts that move sideways, and stretch, as one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Paddle {
    /// Where it starts.
    pub at: Point,
    /// What it is made of.
    pub parts: Vec<Part>,
    /// How it sends the ball back.
    pub response: Response,
    /// In units a second.
    pub top_speed: f64,
    /// The share of its sideways velocity that it gives to a ball, whose speed is then restored.
    pub spin: f64,
    /// The least and the most that power-ups can multiply its width by.
    pub stretch_limits: Option<(f64, f64)>,
}

impl Default for Paddle {
    fn default() -> Self {
        Self {
            at: Point::new(12.0, 0.75),
            parts: vec![Part::default()],
            response: Response::Surface,
            top_speed: 60.0,
            spin: 0.0,
            stretch_limits: None,
        }
    }
}

impl Paddle {
    /// Of all parts, about the paddle's centre.
    pub(crate) fn bounds(&self) -> Aabb {
        self.parts.iter().fold(Aabb::EMPTY, |all, part| all.union(part.body().bounds()))
    }
}

/// One piece of a paddle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Part {
    /// Its outline.
    pub shape: Shape,
    /// Its offset from the paddle's centre.
    pub at: Point,
    /// Its rotation, in degrees.
    pub angle: f64,
    /// The name of the layer that it is on.
    pub layer: String,
}

impl Default for Part {
    fn default() -> Self {
        Self::new(Shape::Rect(4.0, 0.5), Point::default(), 0.0)
    }
}

impl Part {
    /// A part on the paddle layer.
    pub fn new(shape: Shape, at: impl Into<Point>, angle: f64) -> Self {
        Self { shape, at: at.into(), angle, layer: Layer::PADDLE.built_in_name().into() }
    }

    pub(crate) fn body(&self) -> Body {
        Body::new(&self.shape, Pose::new(self.at.vec(), self.angle))
    }
}

/// How the paddle sends the ball back. The offset runs from -1 at its left tip to 1 at its right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Response {
    /// Mirrors off whichever part was hit.
    Surface,
    /// Leaves at 90 degrees, less this many times the offset.
    Steer(f64),
    /// Leaves at the heading read off straight lines between these `(offset, degrees)` points.
    Curve(Vec<Point>),
}

impl Response {
    pub(crate) const DEFAULT_STEER: f64 = 60.0;

    /// The heading that the response asks for at `offset`, unless the surface decides.
    pub(crate) fn heading(&self, offset: f64) -> Option<f64> {
        match self {
            Self::Surface => None,
            Self::Steer(most) => Some(90.0 - most * offset),
            Self::Curve(points) => {
                let next = points.partition_point(|point| point.x < offset);
                let before = points.get(next.saturating_sub(1))?;
                let after = points.get(next).unwrap_or(before);
                let width = after.x - before.x;
                let share = if width > 0.0 { (offset - before.x) / width } else { 0.0 };
                Some(before.y + (after.y - before.y) * share)
            }
        }
    }
}
