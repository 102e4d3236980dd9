use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Point;
use crate::geometry::Aabb;

/// The playing area. It has walls on the left, on the right and at the top.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Field {
    /// Width and height.
    pub size: Point,
    /// What is at the bottom.
    pub floor: Floor,
}

impl Default for Field {
    fn default() -> Self {
        Self { size: Point::new(24.0, 26.0), floor: Floor::Open }
    }
}

impl Field {
    pub(crate) fn bounds(&self) -> Aabb {
        Aabb { min: DVec2::ZERO, max: self.size.vec() }
    }
}

/// The bottom of the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Floor {
    /// Balls fall out.
    Open,
    /// A fourth wall.
    Solid,
}

/// How destroyed blocks fly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Debris {
    /// Downward, in units a second each second.
    pub gravity: f64,
    /// The share of its closing speed that a piece keeps when it bounces.
    pub restitution: f64,
    /// Mass for each square unit. A ball of radius 0.25 has mass 1.
    pub density: f64,
    /// The share of the ball's speed with which a piece is flung.
    pub fling: f64,
    /// Seconds until a piece that stays in the field is removed.
    pub lifetime: f64,
}

impl Default for Debris {
    fn default() -> Self {
        Self { gravity: 20.0, restitution: 0.3, density: 0.25, fling: 0.7, lifetime: 8.0 }
    }
}
