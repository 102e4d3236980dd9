use crate::level::PowerUp;

/// A power-up that is running.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EffectState<'a> {
    /// The power-up's name.
    pub name: &'a str,
    /// The power-up.
    pub power_up: &'a PowerUp,
    /// None if it lasts until a life is lost.
    pub seconds_left: Option<f64>,
}
