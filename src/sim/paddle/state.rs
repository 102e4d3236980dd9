use super::Paddle;
use crate::level::Point;
use crate::sim::common::Clock;
use crate::sim::power_ups::Modifiers;

/// The paddle in play. Its parts are those of the level's paddle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PaddleState {
    /// Its centre.
    pub at: Point,
    /// How far it is stretched sideways about its centre; 1 is its normal width.
    pub stretch: f64,
    /// Whether it can fire.
    pub armed: bool,
    /// Whether it has faded, so that it is not there until it moves.
    pub faded: bool,
}

impl Paddle {
    pub fn state(&self, time: f64, modifiers: &Modifiers, clock: &Clock) -> PaddleState {
        PaddleState {
            at: Point::of(self.at(time, clock)),
            stretch: self.width,
            armed: modifiers.laser.is_some(),
            faded: self.is_gone,
        }
    }
}
