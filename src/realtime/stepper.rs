//! Turns frame time into simulated time and fixed steps.

use std::sync::Arc;
use std::time::Duration;

use super::Deadline;
use crate::host::Clock;
use crate::sim::World;

/// The most that one frame spends on stepping, so that the window stays usable in any level.
pub(crate) const STEPPING_TIME: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stepper {
    /// In seconds. A longer frame drops the rest of its time, so that a stall is not a leap.
    longest_frame: f64,
    /// Simulated seconds that are due and do not yet make a step.
    remainder: f64,
    /// The share of the time that was due that has been played lately.
    pace: f64,
    /// When this frame's stepping began.
    began: Duration,
}

impl Stepper {
    pub const fn new(longest_frame: f64) -> Self {
        Self { longest_frame, remainder: 0.0, pace: 1.0, began: Duration::ZERO }
    }

    /// The simulated seconds that a frame of `seconds` is worth.
    pub fn simulated_seconds(&self, seconds: f64, speed: f64) -> f64 {
        seconds.min(self.longest_frame) * speed
    }

    /// One item for each step that a frame of `seconds` makes due: how many are left, itself
    /// included. The first is always given, and those past [`STEPPING_TIME`] are dropped.
    pub fn steps(
        &mut self,
        seconds: f64,
        speed: f64,
        step_seconds: f64,
        clock: &Arc<dyn Clock>,
    ) -> impl Iterator<Item = u32> + use<> {
        self.remainder += self.simulated_seconds(seconds, speed);
        let due = (self.remainder / step_seconds + 1e-9) as u32;
        self.remainder = (self.remainder - f64::from(due) * step_seconds).max(0.0);
        self.began = clock.now();
        let deadline = Deadline::after(STEPPING_TIME, clock);
        (1..=due).rev().take_while(move |&left| left == due || !deadline.has_passed())
    }

    /// After a frame's [`steps`](Self::steps): `played` simulated seconds, of the `wanted`, took `seconds`.
    pub fn note_pace(&mut self, played: f64, wanted: f64, seconds: f64, clock: &Arc<dyn Clock>) {
        // A frame that was late for another reason, such as a hidden window, is not the level's fault.
        let ran_out = clock.now().saturating_sub(self.began) > STEPPING_TIME;
        let pace = if ran_out && played < wanted { played / wanted } else { 1.0 };
        self.pace += (pace - self.pace) * (2.0 * seconds).min(0.2);
    }

    /// The percentage of full speed, while the steps cannot keep up.
    pub fn slowness(&self) -> Option<u32> {
        (self.pace < 0.8).then(|| (20.0 * self.pace).ceil() as u32 * 5)
    }

    /// Forgets the part of a step that is due, after a jump in time.
    pub fn reset(&mut self) {
        self.remainder = 0.0;
    }

    /// The moment to draw: a part of a step behind a moving world, so that motion is smooth.
    pub fn shown_time(&self, world: &World, is_moving: bool) -> f64 {
        let lag = if is_moving { (world.step_seconds() - self.remainder).max(0.0) } else { 0.0 };
        (world.time() - lag).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Host;

    #[test]
    fn short_frames_add_up_and_a_long_one_is_cut() {
        let (mut stepper, clock) = (Stepper::new(0.1), Host::in_memory().clock);
        let steps = [0.004, 0.004, 0.004, 0.028, 5.0]
            .map(|seconds| stepper.steps(seconds, 1.0, 0.01, &clock).count());
        assert_eq!(steps, [0, 0, 1, 3, 10]);
    }

    #[test]
    fn slowness_is_told_while_steps_take_too_long_and_not_for_a_late_frame() {
        let (mut stepper, clock) = (Stepper::new(0.1), Host::in_memory().clock);
        let mut frames = |cost: Duration| {
            for _ in 0..40 {
                let end = clock.now() + cost;
                _ = stepper.steps(0.1, 1.0, 0.01, &clock);
                while clock.now() < end {}
                stepper.note_pace(0.019, 0.1, 0.1, &clock);
            }
            stepper.slowness()
        };
        assert_eq!(frames(Duration::ZERO), None);
        assert_eq!(frames(2 * STEPPING_TIME), Some(20));
        assert_eq!(frames(Duration::ZERO), None);
    }

    #[test]
    fn a_frame_that_runs_out_of_time_drops_its_other_steps() {
        let (mut stepper, clock) = (Stepper::new(0.1), Host::in_memory().clock);
        let mut steps = stepper.steps(0.05, 2.0, 0.01, &clock);
        while clock.now() < 2 * STEPPING_TIME {}
        assert_eq!((steps.next(), steps.next()), (Some(10), None));
        assert_eq!(stepper.steps(0.0, 1.0, 0.01, &clock).count(), 0);
    }
}
