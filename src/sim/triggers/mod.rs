//! The triggers in play: which are due, and how often each has fired. The world carries out their actions.
//!
//! A trigger is named by its place in the level's list.

mod conditions;

use serde::{Deserialize, Serialize};

use super::blocks::Blocks;
use super::common::{Cap, Clock, StateHash, Step, Tag, bytes_of, caps};
use crate::level::{BlockId, Condition, Level, Trigger};

#[derive(Clone, Copy, Debug)]
struct Watch {
    fired: u32,
    /// Whether a condition about the blocks held at the last look. It fires as it comes to hold.
    holds: bool,
    /// A block that stood in the way of `Cleared`, which saves a search while it still does.
    witness: Option<BlockId>,
    /// The time in flight at which a timed one is next due.
    next_time: f64,
    /// It is due, at the end of a chain of this many triggers.
    due: Option<u32>,
}

impl Watch {
    /// One that starts to look after `flight_time`, and does not fire for what has already happened.
    fn new(trigger: &Trigger, flight_time: f64) -> Self {
        let next_time = match trigger.when {
            Condition::After(seconds) if seconds >= flight_time => seconds,
            Condition::Every(seconds) => seconds * (libm::floor(flight_time / seconds) + 1.0),
            Condition::After(_)
            | Condition::Hit(_)
            | Condition::Cleared(_)
            | Condition::HealthBelow(..)
            | Condition::BlocksLeft(_)
            | Condition::Caught(_)
            | Condition::Entered(_)
            | Condition::LifeLost => f64::INFINITY,
        };
        let holds = matches!(trigger.when, Condition::Cleared(_));
        Self { fired: 0, holds, witness: None, next_time, due: None }
    }

    fn is_spent(&self, trigger: &Trigger) -> bool {
        trigger.times.is_some_and(|times| self.fired >= times)
    }
}

/// The triggers as a replay's checkpoint keeps them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SavedTriggers {
    pub flight_time: f64,
    pub fired: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Triggers {
    watches: Vec<Watch>,
    /// Seconds in which a ball was in flight.
    flight_time: f64,
    /// How many of the step's events, and which revision of the blocks, have been looked at.
    seen: (usize, Option<u64>),
    /// The steps in a row for which a win has waited for triggers that were due.
    waited: u32,
    /// What was last said, and when.
    message: Option<(String, f64)>,
}

impl Triggers {
    pub fn new(level: &Level) -> Self {
        Self {
            watches: level.triggers.iter().map(|trigger| Watch::new(trigger, 0.0)).collect(),
            ..Self::default()
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.watches.is_empty()
    }

    /// Starts a step, in which a ball may be in flight.
    pub fn begin(&mut self, is_in_flight: bool, level: &Level, clock: &Clock) {
        self.seen.0 = 0;
        if !is_in_flight {
            return;
        }
        self.flight_time += clock.step_seconds;
        for (watch, trigger) in self.watches.iter_mut().zip(&level.triggers) {
            if clock.reaches(self.flight_time, watch.next_time) {
                watch.next_time =
                    Watch::new(trigger, self.flight_time + clock.step_seconds / 2.0).next_time;
                watch.due = Some(0).filter(|_| !watch.is_spent(trigger));
            }
        }
    }

    /// Marks those that are due through what has happened since the last look. That was at the end of a
    /// chain of `depth` triggers.
    pub fn notice(&mut self, depth: u32, blocks: &mut Blocks, step: &mut Step) {
        let hits = blocks.take_hits();
        let have_blocks_changed = self.seen.1.replace(blocks.revision()) != Some(blocks.revision());
        let events = &step.events()[self.seen.0.min(step.events().len())..];
        if !have_blocks_changed && hits.is_empty() && events.is_empty() {
            return;
        }
        let news = conditions::News { events, hits: &hits, have_blocks_changed };
        let (mut is_cut, mut work) = (false, self.watches.len() * (1 + events.len() + hits.len()));
        for (watch, trigger) in self.watches.iter_mut().zip(&blocks.scene().level.triggers) {
            if watch.comes_true(&trigger.when, &news, blocks, &mut work) && !watch.is_spent(trigger)
            {
                is_cut |= depth >= caps::TRIGGER_CHAIN;
                watch.due = watch.due.or(Some(depth).filter(|depth| *depth < caps::TRIGGER_CHAIN));
            }
        }
        step.spend(work);
        if is_cut {
            step.reach_cap(Cap::Triggers);
        }
        self.seen.0 = step.events().len();
    }

    /// Those that are due now, in file order.
    pub fn due(&self) -> Vec<usize> {
        (0..self.watches.len()).filter(|&index| self.watches[index].due.is_some()).collect()
    }

    /// Counts a firing, and returns the length of the chain that it ends.
    pub fn fire(&mut self, index: usize) -> u32 {
        let watch = &mut self.watches[index];
        watch.fired = watch.fired.saturating_add(1);
        watch.due.take().unwrap_or(0) + 1
    }

    pub fn times_fired(&self) -> impl Iterator<Item = u32> {
        self.watches.iter().map(|watch| watch.fired)
    }

    /// Whether a level that is clear has to wait for its win in this step.
    pub fn holds_the_win(&mut self, blocks: &Blocks) -> bool {
        let is_due = self.watches.iter().any(|watch| watch.due.is_some());
        self.waited = if is_due { self.waited.saturating_add(1) } else { 0 };
        let will_place = |(watch, trigger): (&Watch, &Trigger)| {
            let runs_out = matches!(trigger.when, Condition::After(_)) || trigger.times.is_some();
            let mut placed = trigger.then.iter().filter_map(|action| action.places());
            runs_out
                && watch.next_time.is_finite()
                && !watch.is_spent(trigger)
                && placed.any(|target| blocks.has_needed_in(target))
        };
        (is_due && self.waited <= caps::TRIGGER_CHAIN)
            || self.watches.iter().zip(&blocks.scene().level.triggers).any(will_place)
    }

    pub fn say(&mut self, text: &str, now: f64) {
        self.message = Some((text.into(), now));
    }

    pub fn message(&self) -> Option<(&str, f64)> {
        self.message.as_ref().map(|(text, time)| (text.as_str(), *time))
    }

    /// Follows an edit from `old` to `level`. A trigger whose condition it has changed starts afresh.
    pub fn patch(&mut self, old: &Level, level: &Level) {
        let mut earlier: Vec<_> =
            old.triggers.iter().zip(std::mem::take(&mut self.watches)).collect();
        for trigger in &level.triggers {
            let same = earlier.iter().position(|(old, _)| *old == trigger);
            let place =
                same.or_else(|| earlier.iter().position(|(old, _)| old.when == trigger.when));
            let kept = place.map(|place| Watch { witness: None, ..earlier.remove(place).1 });
            self.watches.push(kept.unwrap_or_else(|| Watch::new(trigger, self.flight_time)));
        }
        self.seen.1 = None;
    }

    pub fn saved(&self) -> Option<SavedTriggers> {
        (!self.is_empty()).then(|| SavedTriggers {
            flight_time: self.flight_time,
            fired: self.times_fired().collect(),
        })
    }

    /// The blocks have been restored already.
    pub fn restore(&mut self, saved: &SavedTriggers, blocks: &mut Blocks, step: &mut Step) {
        self.flight_time = saved.flight_time;
        let (triggers, half_step) = (&blocks.scene().level.triggers, step.clock.step_seconds / 2.0);
        for ((watch, trigger), &fired) in self.watches.iter_mut().zip(triggers).zip(&saved.fired) {
            let fresh = Watch::new(trigger, saved.flight_time + half_step);
            *watch = Watch { fired, holds: fresh.holds || fired > 0, ..fresh };
        }
        self.seen.1 = None;
        self.notice(0, blocks, step);
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for watch in &self.watches {
            let state = [
                watch.fired.into(),
                watch.next_time - self.flight_time,
                u8::from(watch.due.is_some()).into(),
            ];
            hash.add(Tag::Trigger, &state);
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.watches)
    }
}
