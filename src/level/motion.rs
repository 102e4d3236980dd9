use serde::{Deserialize, Serialize};

use super::Point;

/// How a block travels. Places are relative to the block's start, so the motion moves with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Motion {
    /// In straight lines from the start through some points, for ever.
    Path {
        /// The points after the start.
        #[serde(default = "default_path")]
        through: Vec<Point>,
        /// In units a second.
        #[serde(default = "default_speed")]
        speed: f64,
        /// Whether it goes straight from the last point to the start, and not back the way it came.
        #[serde(default)]
        closed: bool,
    },
    /// In a circle.
    Orbit {
        /// The circle's centre.
        #[serde(default = "default_centre")]
        around: Point,
        /// In degrees a second.
        #[serde(default = "default_rate")]
        rate: f64,
    },
}

impl Motion {
    pub(crate) fn path() -> Self {
        Self::Path { through: default_path(), speed: default_speed(), closed: false }
    }

    pub(crate) fn orbit() -> Self {
        Self::Orbit { around: default_centre(), rate: default_rate() }
    }
}

fn default_path() -> Vec<Point> {
    vec![Point::new(4.0, 0.0)]
}

fn default_speed() -> f64 {
    3.0
}

fn default_centre() -> Point {
    Point::new(0.0, -2.0)
}

fn default_rate() -> f64 {
    45.0
}
