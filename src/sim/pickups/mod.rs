//! Pickups: which block drops which power-up, and how they fall and are caught.

mod drops;
mod fall;
mod state;

use glam::DVec2;

use self::drops::Drops;
pub use self::state::PickupState;
use super::common::{Cap, EventKind, StateHash, Step, Tag, bytes_of, caps};
use super::power_ups::follow_edit;
use crate::level::{BlockId, Level, Point};

/// A pickup collides as a disc of this radius.
pub(crate) const PICKUP_RADIUS: f64 = 0.45;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pickup {
    /// Its place among the level's power-ups.
    power_up: usize,
    at: DVec2,
    /// How far it moved in the last step.
    moved: DVec2,
    /// When it started to fall.
    born: f64,
    /// Seconds for which it has lain on something.
    rested: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Pickups {
    /// Oldest first.
    falling: Vec<Pickup>,
    drops: Drops,
}

impl Pickups {
    pub fn new(level: &Level, seed: u64) -> Self {
        Self { falling: Vec::new(), drops: Drops::new(level, seed) }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.falling.len()
    }

    /// The power-up that a block of the level in play holds, by its place in the level's list.
    pub fn power_up_in(&self, id: BlockId, level: &Level) -> Option<usize> {
        self.drops.power_up_in(id, level)
    }

    pub fn add(&mut self, power_up: usize, at: DVec2, time: f64, level: &Level, step: &mut Step) {
        if self.falling.len() >= caps::PICKUPS {
            return step.reach_cap(Cap::Pickups);
        }
        self.falling.push(Pickup { power_up, at, moved: DVec2::ZERO, born: time, rested: 0.0 });
        if let Some((name, _)) = level.power_ups.at(power_up) {
            step.raise(time, EventKind::Dropped { power_up: name.into(), at: Point::of(at) });
        }
    }

    /// Removes the harmful pickups, or the others, and returns their power-ups.
    pub fn take(&mut self, harmful: bool, level: &Level) -> Vec<usize> {
        let power_ups = &level.power_ups;
        let is_wanted = |pickup: &mut Pickup| {
            power_ups.at(pickup.power_up).is_some_and(|(_, one)| one.harmful == harmful)
        };
        self.falling.extract_if(.., is_wanted).map(|pickup| pickup.power_up).collect()
    }

    /// Destroys the first pickup that `is_hit`, given its centre and how far it last moved.
    /// Returns whether there was one.
    pub fn destroy_first(&mut self, is_hit: impl Fn(DVec2, DVec2) -> bool) -> bool {
        let hit = self.falling.iter().position(|pickup| is_hit(pickup.at, pickup.moved));
        hit.map(|index| self.falling.remove(index)).is_some()
    }

    /// Follows an edit from `old` to `level`.
    pub fn patch(&mut self, old: &Level, level: &Level) {
        self.drops.patch(level);
        self.falling.retain_mut(|pickup| follow_edit(&mut pickup.power_up, old, level));
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for pickup in &self.falling {
            hash.add(Tag::Pickup, &[pickup.at.x, pickup.at.y, pickup.power_up as f64]);
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.falling)
    }
}
