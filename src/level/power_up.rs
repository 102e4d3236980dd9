use serde::{Deserialize, Serialize};

use super::{Color, Effect, Named, Point};

/// Something that falls from a destroyed block and takes effect when it is caught.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PowerUp {
    /// A few letters to show on the pickup.
    pub label: String,
    /// The pickup's colour.
    pub color: Color,
    /// What it does.
    pub effects: Vec<Effect>,
    /// Seconds that its lasting effects last. With none, they last until a life is lost.
    pub duration: Option<f64>,
    /// What catching it again does while it lasts.
    pub stacking: Stacking,
    /// How fast the pickup falls, in units a second.
    pub fall_speed: f64,
    /// Whether a player would rather avoid it.
    pub harmful: bool,
}

impl Default for PowerUp {
    fn default() -> Self {
        Self {
            label: String::new(),
            color: Color::hex(0xf472c0),
            effects: Vec::new(),
            duration: Some(10.0),
            stacking: Stacking::Extend,
            fall_speed: 6.0,
            harmful: false,
        }
    }
}

/// What catching a power-up does while it is still running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Stacking {
    /// Adds its duration to the time that is left.
    Extend,
    /// Starts its duration again.
    Refresh,
    /// Runs again beside the first, on its own timer, so that factors multiply.
    Multiply,
}

/// What a block drops.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Loot {
    /// Nothing, even if its kind drops something.
    Nothing,
    /// The power-up of this name.
    PowerUp(String),
    /// A draw from the table of this name.
    Table(String),
}

/// A drop on an empty cell. The first block that grows there carries it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WaitingDrop {
    /// A point in the cell.
    pub at: Point,
    /// What that block drops.
    pub drop: Loot,
}

impl WaitingDrop {
    /// A drop that waits at `at`.
    pub fn new(at: impl Into<Point>, drop: Loot) -> Self {
        Self { at: at.into(), drop }
    }
}

/// A weighted choice of power-ups. Each block's draw is fixed by the seed and the block's place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DropTable {
    /// The weight of each power-up, by its name.
    pub weights: Named<f64>,
    /// The weight of dropping nothing.
    pub nothing: f64,
}

impl DropTable {
    pub(crate) fn total(&self) -> f64 {
        self.weights.values().sum::<f64>() + self.nothing
    }

    /// The power-up that `roll`, from 0 up to 1, stands for.
    pub(crate) fn draw(&self, roll: f64) -> Option<&str> {
        let mut left = roll * self.total();
        let found = self.weights.iter().find(|(_, weight)| {
            left -= **weight;
            left < 0.0
        });
        found.map(|(name, _)| name)
    }
}
