//! The power-ups that are running: their timers, and what their lasting effects add up to.
//!
//! A power-up is named by its place in the level's list.

mod modifiers;
mod state;

pub(crate) use self::modifiers::Modifiers;
pub use self::state::EffectState;
use super::common::{Cap, Clock, EventKind, StateHash, Step, Tag, bytes_of, caps};
use crate::level::{Effect, Level, Stacking};

#[derive(Clone, Copy, Debug)]
struct Timer {
    power_up: usize,
    /// The play time at which it ends. Infinite for one that lasts until a life is lost.
    ends: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct PowerUps {
    /// In the order of catching, so that the latest catch takes over.
    timers: Vec<Timer>,
    modifiers: Modifiers,
    /// Seconds in which a ball was in flight. The timers run on this clock.
    play_time: f64,
}

impl PowerUps {
    pub const NONE: Self = Self { timers: Vec::new(), modifiers: Modifiers::NONE, play_time: 0.0 };

    #[inline]
    pub fn modifiers(&self) -> &Modifiers {
        &self.modifiers
    }

    /// Works the modifiers out anew, after timers have started or ended. Returns the old ones.
    pub fn update_modifiers(&mut self, level: &Level) -> Modifiers {
        let new = Modifiers::of(self.timers.iter().map(|timer| timer.power_up), level);
        std::mem::replace(&mut self.modifiers, new)
    }

    #[inline]
    pub fn run_timers(&mut self, clock: &Clock) {
        self.play_time += clock.step_seconds;
    }

    pub fn start(&mut self, power_up: usize, level: &Level, step: &mut Step) {
        let Some((_, settings)) = level.power_ups.at(power_up) else { return };
        let earlier = self.timers.iter().position(|timer| timer.power_up == power_up);
        let starts = match (earlier, settings.stacking) {
            (Some(place), Stacking::Extend) => self.timers.remove(place).ends,
            (Some(place), Stacking::Refresh) => {
                self.timers.remove(place);
                self.play_time
            }
            (Some(_), Stacking::Multiply) | (None, _) => self.play_time,
        };
        self.timers
            .push(Timer { power_up, ends: starts + settings.duration.unwrap_or(f64::INFINITY) });
        if self.timers.len() > caps::RUNNING_EFFECTS {
            step.reach_cap(Cap::Effects);
            self.timers.remove(0).raise_expired(level, step);
        }
    }

    pub fn add_time(&mut self, seconds: f64) {
        self.timers.iter_mut().for_each(|timer| timer.ends += seconds);
    }

    /// Ends the power-ups whose time is up, and returns whether there were any.
    #[inline]
    pub fn expire(&mut self, level: &Level, step: &mut Step) -> bool {
        let is_up = |timer: &Timer, step: &Step| step.clock.reaches(self.play_time, timer.ends);
        let any_is_up = self.timers.iter().any(|timer| is_up(timer, step));
        if any_is_up {
            self.timers.retain(|timer| {
                let ends = is_up(timer, step);
                if ends {
                    timer.raise_expired(level, step);
                }
                !ends
            });
        }
        any_is_up
    }

    pub fn end_all(&mut self, level: &Level, step: &mut Step) {
        self.timers.drain(..).for_each(|timer| timer.raise_expired(level, step));
    }

    /// Whether the laser in use will run out.
    pub fn is_laser_timed(&self, level: &Level) -> bool {
        let is_laser = |effect: &Effect| matches!(effect, Effect::Laser { .. });
        let in_use = self.timers.iter().rfind(|timer| {
            let power_up = level.power_ups.at(timer.power_up);
            power_up.is_some_and(|(_, power_up)| power_up.effects.iter().any(is_laser))
        });
        in_use.is_some_and(|timer| timer.ends.is_finite())
    }

    pub fn states<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = EffectState<'a>> {
        self.timers.iter().filter_map(|timer| {
            let (name, power_up) = level.power_ups.at(timer.power_up)?;
            let seconds_left = timer.ends.is_finite().then_some(timer.ends - self.play_time);
            Some(EffectState { name, power_up, seconds_left })
        })
    }

    /// Follows an edit from `old` to `level`. A power-up that it removed ends with no event.
    pub fn patch(&mut self, old: &Level, level: &Level) {
        self.timers.retain_mut(|timer| follow_edit(&mut timer.power_up, old, level));
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for timer in &self.timers {
            hash.add(Tag::Timer, &[timer.ends - self.play_time, timer.power_up as f64]);
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.timers)
    }
}

impl Timer {
    fn raise_expired(self, level: &Level, step: &mut Step) {
        if let Some((name, _)) = level.power_ups.at(self.power_up) {
            step.raise_now(EventKind::Expired { power_up: name.into() });
        }
    }
}

/// Changes a power-up's place in `old` to its place in `level`. Returns whether it is still there.
pub(crate) fn follow_edit(power_up: &mut usize, old: &Level, level: &Level) -> bool {
    let by_name = old.power_ups.at(*power_up).and_then(|(name, _)| level.power_ups.index_of(name));
    let renamed = (level.power_ups.len() == old.power_ups.len()).then_some(*power_up);
    by_name.or(renamed).map(|new| *power_up = new).is_some()
}
