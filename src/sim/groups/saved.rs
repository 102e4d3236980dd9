use serde::{Deserialize, Serialize};

use super::Groups;
use crate::sim::collision::GroupClock;

/// A group as a replay's checkpoint keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SavedGroup {
    pub present: bool,
    pub health: Option<u32>,
    pub clock: f64,
    pub running: bool,
    pub reversed: bool,
}

impl Groups {
    pub fn saved(&self, now: f64) -> impl Iterator<Item = SavedGroup> {
        self.standings.iter().zip(&self.rigs.clocks).map(move |(standing, clock)| SavedGroup {
            present: standing.is_present,
            health: standing.health,
            clock: clock.at(now),
            running: clock.is_running,
            reversed: clock.runs_back,
        })
    }

    pub fn restore(&mut self, saved: &[SavedGroup], now: f64) {
        for ((standing, clock), saved) in
            self.standings.iter_mut().zip(&mut self.rigs.clocks).zip(saved)
        {
            standing.is_present = saved.present;
            standing.health = standing.health.map(|health| saved.health.unwrap_or(health));
            *clock = GroupClock {
                reading: saved.clock,
                since: now,
                is_running: saved.running,
                runs_back: saved.reversed,
            };
        }
    }
}
