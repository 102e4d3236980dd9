use serde::{Deserialize, Serialize};

use super::{Color, Named};

/// Something that falls from a destroyed block and takes effect when it is caught.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

/// One thing that a power-up does, at once or for as long as it lasts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Effect {
    /// Lasting: multiplies every ball's radius.
    BallSize(f64),
    /// Lasting: multiplies every ball's speed.
    BallSpeed(f64),
    /// Lasting: moves ordinary balls to the layer of this name.
    BallLayer(String),
    /// Lasting: a ball deals this many hits at once, and flies on through what it destroys.
    Piercing(u32),
    /// Lasting: multiplies the paddle's width.
    PaddleWidth(f64),
    /// Lasting: the paddle holds a ball until it is launched, or for this many seconds.
    Sticky(f64),
    /// Lasting: the paddle fires a shot from each tip.
    Laser {
        /// The least time between volleys, in seconds.
        #[serde(default = "default_interval")]
        interval: f64,
        /// Of a shot, in units a second.
        #[serde(default = "default_shot_speed")]
        speed: f64,
    },
    /// Lasting: closes the floor at this height.
    FloorShield(f64),
    /// Adds this many balls whose loss costs nothing.
    GhostBall(u32),
    /// Turns each ordinary ball into this many.
    MultiBall(u32),
    /// Adds this many lives.
    ExtraLife(u32),
    /// Adds this to the score.
    Points(i64),
    /// Only raises an event with this name, for the host game.
    Custom(String),
}

impl Effect {
    pub(crate) fn laser() -> Self {
        Self::Laser { interval: default_interval(), speed: default_shot_speed() }
    }

    /// Whether it runs for the power-up's duration. A host may want that of a custom one too.
    pub(crate) fn lasts(&self) -> bool {
        !matches!(
            self,
            Self::GhostBall(_) | Self::MultiBall(_) | Self::ExtraLife(_) | Self::Points(_)
        )
    }
}

fn default_interval() -> f64 {
    0.4
}

fn default_shot_speed() -> f64 {
    30.0
}

/// What catching a power-up does while it is still running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[non_exhaustive]
pub enum Loot {
    /// Nothing, even if its kind drops something.
    Nothing,
    /// The power-up of this name.
    PowerUp(String),
    /// A draw from the table of this name.
    Table(String),
}

/// A weighted choice of power-ups. Each block's draw is fixed by the seed and the block's place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
