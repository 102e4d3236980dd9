//! The blocks that a trigger's target names, and how they are brought in and taken away.

use glam::DVec2;

use super::{Blocks, DEAD};
use crate::level::{BlockId, Target};
use crate::sim::collision::{GroupClock, GroupId};
use crate::sim::common::{EventKind, Step};

impl Blocks {
    fn group_named(&self, name: &str) -> Option<GroupId> {
        GroupId::find(Some(name), &self.scene.level)
    }

    fn group_in(&self, target: &Target) -> Option<GroupId> {
        if let Target::Group(name) = target { self.group_named(name) } else { None }
    }

    pub(super) fn group_of(&self, id: BlockId) -> Option<GroupId> {
        self.scene.colliders.get(id).group()
    }

    /// Tells whether a block, standing or not, is among those of `target`.
    pub fn matcher<'a>(&'a self, target: &'a Target) -> impl Fn(BlockId) -> bool + 'a {
        let (level, group) = (&self.scene.level, self.group_in(target));
        move |id| match group {
            Some(group) => self.groups.is_within(self.group_of(id), group),
            None => level.blocks.get(id).is_some_and(|block| target.holds(block, level)),
        }
    }

    fn ids(&self) -> impl Iterator<Item = BlockId> + use<> {
        (0..self.scene.colliders.all().len() as u32).map(BlockId)
    }

    pub fn first_standing(&self, target: &Target) -> Option<BlockId> {
        let holds = self.matcher(target);
        self.ids().find(|&id| self.stands(id) && holds(id))
    }

    /// Standing or not, in an order that the file's order does not change.
    fn all_of(&self, target: &Target, step: &mut Step) -> Vec<BlockId> {
        let holds = self.matcher(target);
        let mut ids: Vec<BlockId> = self.ids().filter(|&id| holds(id)).collect();
        step.spend(self.scene.colliders.all().len() + 20 * ids.len());
        ids.sort_unstable_by(|&a, &b| self.scene.colliders.order(a, b));
        ids
    }

    /// The standing blocks of `target`, for the caller to remove or destroy. A group goes with them.
    pub fn doom(&mut self, target: &Target, is_destroyed: bool, step: &mut Step) -> Vec<BlockId> {
        self.group_in(target)
            .into_iter()
            .for_each(|group| self.groups.take_away(group, is_destroyed));
        self.revision += 1;
        self.all_of(target, step).into_iter().filter(|&id| self.stands(id)).collect()
    }

    pub fn remove(&mut self, target: &Target, step: &mut Step) {
        for block in self.doom(target, false, step) {
            *self.damage.edit(block.number()) = DEAD;
            self.note_if_gone_for_good(block);
            step.raise_now(EventKind::Removed { block });
        }
        self.count_needed();
    }

    /// Blocks that grew in play do not come back.
    pub fn place(&mut self, target: &Target, step: &mut Step) {
        let group = self.group_in(target);
        group.into_iter().for_each(|group| self.groups.bring_in(group, &self.scene.level));
        let mut ids = self.all_of(target, step);
        ids.retain(|&id| {
            !self.has_grown(id) && (group.is_none() || self.groups.is_present(self.group_of(id)))
        });
        self.make_whole(&ids, step.clock.end);
        for block in ids {
            self.groups.revive(self.group_of(block), &self.scene.level);
            step.raise_now(EventKind::Placed { block });
        }
        self.count_needed();
    }

    /// Whether a toggle would take it away. A group of zones alone has no block to tell by.
    pub fn is_there(&self, target: &Target) -> bool {
        let is_bare = || !self.ids().any(self.matcher(target));
        self.first_standing(target).is_some()
            || self
                .group_in(target)
                .is_some_and(|group| self.groups.is_present(Some(group)) && is_bare())
    }

    /// Whether placing it would bring in a block that is needed.
    pub fn has_needed_in(&self, target: &Target) -> bool {
        let holds = self.matcher(target);
        self.ids().any(|id| {
            holds(id)
                && !self.has_grown(id)
                && self.scene.kind(id).is_some_and(|kind| kind.is_needed())
        })
    }

    /// Where a drop from `target` falls from: each standing block, or the middle of a group's. With
    /// `counts_the_fallen`, blocks that have gone stand in if there is no other.
    pub fn drop_places(
        &self,
        target: &Target,
        counts_the_fallen: bool,
        step: &mut Step,
    ) -> Vec<DVec2> {
        let (all, now, level) = (self.all_of(target, step), step.clock.end, &self.scene.level);
        let takes_all = counts_the_fallen && !all.iter().any(|&id| self.stands(id));
        let chosen = all.iter().filter(|&&id| takes_all || self.stands(id));
        let places: Vec<DVec2> = chosen
            .filter_map(|&id| Some(self.place_of(id, level.blocks.get(id)?, now).0))
            .collect();
        match self.group_in(target) {
            Some(group) if all.is_empty() => {
                let state = self.groups.states(now, level).nth(group.index());
                state
                    .filter(|group| group.present)
                    .map(|group| group.pivot.vec())
                    .into_iter()
                    .collect()
            }
            Some(_) if !places.is_empty() => {
                vec![places.iter().sum::<DVec2>() / places.len() as f64]
            }
            Some(_) | None => places,
        }
    }

    pub fn health_of(&self, group: &str) -> Option<u32> {
        self.groups.health(self.group_named(group)?)
    }

    /// Returns whether that is any change.
    pub fn set_clock(
        &mut self,
        group: &str,
        now: f64,
        change: impl FnOnce(&mut GroupClock),
    ) -> bool {
        self.revision += 1;
        self.mover_index.forget_standstill();
        self.group_named(group).is_some_and(|group| self.groups.set_clock(group, now, change))
    }

    /// Takes out the blocks whose groups are not there.
    pub(super) fn leave_out_absent(&mut self) {
        if !self.scene.level.groups.is_empty() {
            self.ids().for_each(|id| self.leave_out_if_absent(id));
        }
    }

    pub(super) fn leave_out_if_absent(&mut self, id: BlockId) {
        if !self.groups.is_present(self.group_of(id)) {
            *self.damage.edit(id.number()) = DEAD;
        }
    }
}
