//! The groups in play: which are there, their health, and their clocks.

mod saved;
mod state;

pub(crate) use self::saved::SavedGroup;
pub use self::state::GroupState;
use super::collision::{GroupClock, GroupId, Rigs};
use super::common::{StateHash, Tag, bytes_of};
use crate::level::{Group, Level};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Standing {
    is_present: bool,
    health: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Groups {
    rigs: Rigs,
    standings: Vec<Standing>,
}

impl Groups {
    pub fn new(level: &Level) -> Self {
        let standing = |(name, group): (&str, &Group)| Standing {
            is_present: level.starts_present(Some(name)),
            health: group.health,
        };
        Self { rigs: Rigs::new(level), standings: level.groups.iter().map(standing).collect() }
    }

    #[inline]
    pub fn rigs(&self) -> &Rigs {
        &self.rigs
    }

    fn ids(&self) -> impl Iterator<Item = GroupId> + use<> {
        (0..self.standings.len() as u16).map(GroupId)
    }

    #[inline]
    pub fn is_present(&self, group: Option<GroupId>) -> bool {
        group.is_none_or(|group| self.standings[group.index()].is_present)
    }

    pub fn is_within(&self, inner: Option<GroupId>, outer: GroupId) -> bool {
        self.rigs.lineage(inner).any(|group| group == outer)
    }

    pub fn health(&self, group: GroupId) -> Option<u32> {
        self.standings[group.index()].health
    }

    /// The nearest group with health, of this one and those around it, and that health.
    #[inline]
    pub fn pool(&self, group: Option<GroupId>) -> Option<(GroupId, u32)> {
        self.rigs.lineage(group).find_map(|group| Some((group, self.health(group)?)))
    }

    pub fn set_health(&mut self, group: GroupId, health: u32) {
        self.standings[group.index()].health = Some(health);
    }

    /// Takes a group away, with those inside it. If it `is_destroyed`, they have no health left.
    pub fn take_away(&mut self, outer: GroupId, is_destroyed: bool) {
        for group in self.ids() {
            if self.is_within(Some(group), outer) {
                let standing = &mut self.standings[group.index()];
                standing.is_present = false;
                standing.health =
                    standing.health.map(|health| if is_destroyed { 0 } else { health });
            }
        }
    }

    /// Brings a group in, whole, with those inside it. One of those that waits to be placed itself does not come.
    pub fn bring_in(&mut self, outer: GroupId, level: &Level) {
        let design = |group: GroupId| level.groups.at(group.index()).map(|(_, design)| design);
        let waits = |group: GroupId| {
            !self.is_present(Some(group)) && design(group).is_some_and(|one| !one.present)
        };
        let comes = |group: &GroupId| {
            self.rigs.lineage(Some(*group)).find(|&one| one == outer || waits(one)) == Some(outer)
        };
        for group in self.ids().filter(comes).collect::<Vec<_>>() {
            let health = design(group).and_then(|design| design.health);
            self.standings[group.index()] = Standing { is_present: true, health };
        }
    }

    /// Fills the empty pool that a block which has come back by itself draws on.
    pub fn revive(&mut self, group: Option<GroupId>, level: &Level) {
        if let Some((pool, 0)) = self.pool(group) {
            self.standings[pool.index()].health =
                level.groups.at(pool.index()).and_then(|(_, design)| design.health);
        }
    }

    /// Changes how a group's clock runs from `now` on. Returns whether that is any change.
    pub fn set_clock(
        &mut self,
        group: GroupId,
        now: f64,
        change: impl FnOnce(&mut GroupClock),
    ) -> bool {
        let clock = &mut self.rigs.clocks[group.index()];
        let before = GroupClock { reading: clock.at(now), since: now, ..*clock };
        let mut after = before;
        change(&mut after);
        if after != before {
            *clock = after;
        }
        after != before
    }

    /// The groups after an edit from `old` to `level`. What the edit has changed about one starts afresh.
    pub fn patched(&self, old: &Level, level: &Level) -> Self {
        let mut groups = Self::new(level);
        for (index, (name, group)) in level.groups.iter().enumerate() {
            let Some(place) = level.groups.earlier_place(name, &old.groups) else { continue };
            let Some((old_name, before)) = old.groups.at(place) else { continue };
            if before.running == group.running {
                groups.rigs.clocks[index] = self.rigs.clocks[place];
            }
            if before.health == group.health {
                groups.standings[index].health = self.standings[place].health;
            }
            if old.starts_present(Some(old_name)) == level.starts_present(Some(name)) {
                groups.standings[index].is_present = self.standings[place].is_present;
            }
        }
        groups
    }

    pub fn hash(&self, now: f64, hash: &mut StateHash) {
        for SavedGroup { present, health, clock, running, reversed } in self.saved(now) {
            let flags = u8::from(present) + 2 * u8::from(running) + 4 * u8::from(reversed);
            hash.add(Tag::Group, &[clock, health.map_or(-1.0, f64::from), flags.into()]);
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.standings) + bytes_of(&self.rigs.clocks)
    }
}
