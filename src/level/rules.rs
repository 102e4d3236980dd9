use serde::{Deserialize, Serialize};

/// How the ball behaves, and how the simulation runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// How a ball bounces off blocks.
    pub bounce: Bounce,
    /// Which headings are forbidden.
    pub clamp: Option<Clamp>,
    /// Seconds after which a ball that has touched neither the paddle nor a breakable block is turned.
    pub loop_guard: Option<f64>,
    /// Keeps balls inside the field, whatever the collision matrix says.
    pub hard_bounds: bool,
    /// How contacts are found.
    pub detection: Detection,
    /// Steps a second.
    pub step_rate: u32,
    /// How fast a ball may go before `Discrete` detection is unreliable.
    pub safe_speed: SafeSpeed,
    /// Lives at the start.
    pub lives: u32,
    /// The count at which extra lives stop being added.
    pub most_lives: Option<u32>,
    /// Multiplies points for hits between touches of the paddle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub combo: Option<Combo>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            bounce: Bounce::Mirror,
            clamp: Some(Clamp::default()),
            loop_guard: Some(10.0),
            hard_bounds: true,
            detection: Detection::Swept,
            step_rate: 100,
            safe_speed: SafeSpeed::default(),
            lives: 3,
            most_lives: None,
            combo: None,
        }
    }
}

/// A multiplier of points. It is 1 after each touch of the paddle, and rises with each hit that does damage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Combo {
    /// What each hit adds to it.
    pub gain: f64,
    /// Where it stops.
    pub most: f64,
}

impl Default for Combo {
    fn default() -> Self {
        Self { gain: 0.5, most: 5.0 }
    }
}

impl Combo {
    pub(crate) fn multiplier(self, earlier_hits: u32) -> f64 {
        (1.0 + self.gain * f64::from(earlier_hits)).min(self.most)
    }
}

/// How a ball bounces off blocks. Both rules keep its speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Bounce {
    /// The angle of reflection equals the angle of incidence, about the true normal.
    Mirror,
    /// The arcade rule: x or y flips. Rotated and round blocks still mirror.
    Axis,
}

/// Forbids headings that are too flat or too steep.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Clamp {
    /// Headings within this many degrees of level are forbidden.
    pub horizontal: f64,
    /// Headings within this many degrees of upright are forbidden.
    pub vertical: f64,
    /// When it applies.
    pub when: ClampWhen,
}

impl Default for Clamp {
    fn default() -> Self {
        Self { horizontal: 30.0, vertical: 15.0, when: ClampWhen::Always }
    }
}

/// When the clamp applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum ClampWhen {
    /// At launch and after every bounce, except off another ball or debris.
    Always,
    /// At launch and at the paddle.
    Paddle,
}

/// How contacts are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Detection {
    /// At their exact times, at any speed.
    Swept,
    /// By overlap at the end of each step. A fast ball tunnels through thin things.
    Discrete,
}

/// The speed up to which `Discrete` detection is trusted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SafeSpeed {
    /// The share of the thinnest block or paddle part that a ball may cross in one step.
    pub share: f64,
    /// Whether balls are held to that speed under `Discrete` detection.
    pub cap: bool,
}

impl Default for SafeSpeed {
    fn default() -> Self {
        Self { share: 0.25, cap: false }
    }
}
