use serde::{Deserialize, Serialize};

use super::{Layer, Point};

/// What a level's balls are like.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BallSettings {
    /// In field units.
    pub radius: f64,
    /// Of a ball served from the paddle, in units a second.
    pub speed: f64,
    /// The heading at which a ball leaves the paddle when it is served, in degrees.
    pub launch_angle: f64,
    /// Makes balls faster as they fly.
    pub speed_up: Option<SpeedUp>,
    /// The name of the layer that ordinary balls are on.
    pub layer: String,
    /// What forces and bounciness cannot push a ball past. With none, it is ten times `speed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub top_speed: Option<f64>,
}

impl Default for BallSettings {
    fn default() -> Self {
        let layer = Layer::BALL.built_in_name().into();
        Self {
            radius: 0.25,
            speed: 15.0,
            launch_angle: 75.0,
            speed_up: None,
            layer,
            top_speed: None,
        }
    }
}

impl BallSettings {
    pub(crate) fn most_speed(&self) -> f64 {
        self.top_speed.unwrap_or(10.0 * self.speed)
    }
}

/// A gain in speed with time in flight. It is paid out at each bounce, so paths stay straight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SpeedUp {
    /// Units a second gained for each second in flight.
    pub rate: f64,
    /// Where the gain stops, in units a second.
    pub top_speed: f64,
}

impl Default for SpeedUp {
    fn default() -> Self {
        Self { rate: 0.1, top_speed: 25.0 }
    }
}

/// A ball that starts in flight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Ball {
    /// Its centre.
    pub at: Point,
    /// In units a second.
    pub velocity: Point,
    /// In place of the level's ball radius. With 0 it is a ray, which reflects on the surface itself.
    pub radius: Option<f64>,
    /// In place of the usual mass, which is its area over that of a ball of radius 0.25.
    pub mass: Option<f64>,
    /// In place of the level's ball layer.
    pub layer: Option<String>,
}

impl Ball {
    /// A ball like the level's others.
    pub fn new(at: impl Into<Point>, velocity: impl Into<Point>) -> Self {
        Self { at: at.into(), velocity: velocity.into(), ..Self::default() }
    }
}
