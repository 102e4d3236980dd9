//! The time that the Lab shows.

use super::{Lab, Side};
use crate::realtime::Stepper;
use crate::sim::Input;

/// The Lab seeks to exact moments, such as a bounce, so no part of a step is ever left over.
const STEPPER: Stepper = Stepper::new(0.25);

impl Lab {
    /// Whether there is a ball to watch. Light is drawn whole.
    pub fn has_motion(&self) -> bool {
        self.sides[0].trial.tracks.iter().any(|track| track.radius > 0.0)
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    /// The last moment that can be shown.
    pub fn end(&self) -> f64 {
        let whole = self.sides.iter().map(|side| side.trial.seconds).fold(0.0, f64::max);
        self.sides.iter().map(|side| self.hidden_from(&side.trial)).fold(whole, f64::min)
    }

    pub fn seek(&mut self, time: f64) {
        self.time = time.clamp(0.0, self.end());
        for Side { trial, world, .. } in &mut self.sides {
            if world.time() - world.step_seconds() > self.time {
                world.clone_from(&trial.start);
            }
            while world.time() < self.time.min(trial.seconds) {
                world.step(Input::default());
            }
        }
    }

    pub fn bounce_times(&self) -> impl Iterator<Item = f64> {
        let all =
            self.sides.iter().flat_map(|side| &side.trial.rebounds).map(|rebound| rebound.time);
        all.filter(|time| *time <= self.end())
    }

    fn next_bounce_time(&self) -> Option<f64> {
        self.bounce_times().filter(|time| *time > self.time + 1e-9).reduce(f64::min)
    }

    pub fn next_bounce(&mut self) {
        self.is_playing = false;
        self.seek(self.next_bounce_time().unwrap_or(f64::MAX));
    }

    pub fn previous_bounce(&mut self) {
        self.is_playing = false;
        self.seek(self.bounce_times().filter(|time| *time < self.time - 1e-9).fold(0.0, f64::max));
    }

    /// A trial that has reached its end plays again from the start.
    pub fn play_or_pause(&mut self) {
        self.is_playing ^= true;
        if self.is_playing && self.time >= self.end() {
            self.seek(0.0);
        }
    }

    /// Lets `seconds` of real time pass.
    pub fn advance(&mut self, seconds: f64) {
        if self.is_playing {
            let stop =
                self.next_bounce_time().filter(|_| self.pauses_on_bounce).unwrap_or(self.end());
            self.seek((self.time + STEPPER.simulated_seconds(seconds, self.speed)).min(stop));
            self.is_playing = self.time < stop;
        }
    }
}
