use serde::{Deserialize, Serialize};

use super::Blast;

/// One thing that a power-up does, at once or for as long as it lasts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    #[non_exhaustive]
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
    /// Lasting: every ball flies at this speed, in units a second.
    FixedSpeed(f64),
    /// Lasting: multiplies the paddle's top speed. 0 freezes it.
    PaddleSpeed(f64),
    /// Lasting: once the paddle has been still for this many seconds, it is gone until it moves.
    PaddleFades(f64),
    /// Lasting: a block that a ball hits is destroyed as if by this blast, and sets it off.
    ExplosiveBall(Blast),
    /// Lasting: this share of the balls' hits do no damage.
    WeakBall(f64),
    /// Lasting: balls leave every block in a random direction.
    Scatter,
    /// Lasting: the blocks cannot be seen.
    Darkness,
    /// Lasting: falling pickups drift toward the paddle.
    #[non_exhaustive]
    Magnet {
        /// Whether it draws the harmful ones, or the others.
        #[serde(default)]
        harmful: bool,
        /// Sideways, in units a second.
        #[serde(default = "default_pull")]
        speed: f64,
    },
    /// Lasting: blocks that would drop nothing drop the power-up of this name.
    DefaultDrop(String),
    /// Puts this many ordinary balls on the paddle.
    ExtraBall(u32),
    /// Adds this many balls whose loss costs nothing.
    GhostBall(u32),
    /// Turns each ordinary ball into this many.
    MultiBall(u32),
    /// Adds this many lives.
    ExtraLife(u32),
    /// Adds this to the score.
    Points(i64),
    /// Takes every ordinary ball, and so a life.
    LoseLife,
    /// Wins the level, unless it is a sandbox.
    Win,
    /// Gives a power-up drawn from the table of this name.
    Draw(String),
    /// Catches every falling pickup that is not harmful, this many times each.
    CatchAll(u32),
    /// Removes every falling pickup that is harmful.
    ClearHarmful,
    /// Ends every running power-up.
    EndEffects,
    /// Adds this many seconds to every running power-up.
    AddTime(f64),
    /// Shows every hidden block. That counts as a hit on it, unless it would be its last.
    Reveal,
    /// Turns every block of one kind into a whole block of another.
    #[non_exhaustive]
    ChangeKind {
        /// The name of the kind that changes.
        from: String,
        /// The name of the kind that it becomes.
        to: String,
    },
    /// Every block that an exploding one's blast would reach becomes its kind.
    SpreadBlasts,
    /// Only raises an event with this name, for the host game.
    Custom(String),
}

/// A pattern for the effects that act while their power-up runs. `Custom` is in neither pattern.
macro_rules! lasting_effect {
    () => {
        Effect::BallSize(_)
            | Effect::BallSpeed(_)
            | Effect::BallLayer(_)
            | Effect::Piercing(_)
            | Effect::PaddleWidth(_)
            | Effect::Sticky(_)
            | Effect::Laser { .. }
            | Effect::FloorShield(_)
            | Effect::FixedSpeed(_)
            | Effect::PaddleSpeed(_)
            | Effect::PaddleFades(_)
            | Effect::ExplosiveBall(_)
            | Effect::WeakBall(_)
            | Effect::Scatter
            | Effect::Darkness
            | Effect::Magnet { .. }
            | Effect::DefaultDrop(_)
    };
}

/// A pattern for the effects that act once, when their power-up is caught.
macro_rules! instant_effect {
    () => {
        Effect::ExtraBall(_)
            | Effect::GhostBall(_)
            | Effect::MultiBall(_)
            | Effect::ExtraLife(_)
            | Effect::Points(_)
            | Effect::LoseLife
            | Effect::Win
            | Effect::Draw(_)
            | Effect::CatchAll(_)
            | Effect::ClearHarmful
            | Effect::EndEffects
            | Effect::AddTime(_)
            | Effect::Reveal
            | Effect::ChangeKind { .. }
            | Effect::SpreadBlasts
    };
}

pub(crate) use {instant_effect, lasting_effect};

impl Effect {
    /// A [`Laser`](Self::Laser) with `interval` seconds between volleys, whose shots fly at `speed`.
    pub fn laser(interval: f64, speed: f64) -> Self {
        Self::Laser { interval, speed }
    }

    /// A [`Magnet`](Self::Magnet) that draws the `harmful` pickups, or the others, at `speed`.
    pub fn magnet(harmful: bool, speed: f64) -> Self {
        Self::Magnet { harmful, speed }
    }

    /// A [`ChangeKind`](Self::ChangeKind) between the kinds of these names.
    pub fn change_kind(from: impl Into<String>, to: impl Into<String>) -> Self {
        Self::ChangeKind { from: from.into(), to: to.into() }
    }

    pub(crate) fn default_laser() -> Self {
        Self::laser(default_interval(), default_shot_speed())
    }

    pub(crate) fn default_magnet(harmful: bool) -> Self {
        Self::magnet(harmful, default_pull())
    }

    /// Whether it runs for the power-up's duration. A host may want that of a custom one too.
    pub(crate) fn lasts(&self) -> bool {
        match self {
            lasting_effect!() | Self::Custom(_) => true,
            instant_effect!() => false,
        }
    }
}

fn default_pull() -> f64 {
    6.0
}

fn default_interval() -> f64 {
    0.4
}

fn default_shot_speed() -> f64 {
    30.0
}
