//! The pointer and keys that drive the paddle.

use crate::sim::{Input, World};

/// The paddle's speed under the keys, in field widths a second.
const KEY_SPEED: f64 = 1.1;

/// What the user is doing with the paddle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Controls {
    /// Where the pointer wants the paddle.
    pub target_x: Option<f64>,
    /// The direction from the keys: -1, 0 or 1.
    pub push: f64,
    /// Whether the button that launches and fires is down.
    pub trigger: bool,
    /// Fires without launching, as a finger does while it steers.
    pub fires: bool,
}

impl Controls {
    /// `steps_left` in this frame share the pointer's travel, so that the paddle does not move in bursts.
    pub fn input(self, world: &World, steps_left: u32) -> Input {
        let x = world.paddle().map_or(0.0, |paddle| paddle.at.x);
        let pushed = x + self.push * KEY_SPEED * world.level().field.size.x * world.step_seconds();
        // Finer than a pixel, and short to write: a replay has one of these for each step.
        let places = if world.level().field.size.x >= 16.0 { 100.0 } else { 10_000.0 };
        let pointed = self
            .target_x
            .filter(|_| self.push == 0.0)
            .map(|to| x + (to - x) / f64::from(steps_left))
            .map(|to| (to * places).round() / places);
        Input::toward(pointed.unwrap_or(pushed))
            .launching(self.trigger)
            .firing(self.trigger || self.fires)
    }
}
