//! Damage and death.

use glam::DVec2;

use super::{BlockState, Blocks, DEAD};
use crate::geometry::Pose;
use crate::level::{BlockId, Breaker, OnDeath, Point, Target};
use crate::sim::collision::GroupId;
use crate::sim::common::{EventKind, Step};
use crate::sim::power_ups::Modifiers;

/// One hit on a block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub time: f64,
    pub hits: u32,
    pub breaker: Option<Breaker>,
    /// The hit is an explosive ball's, so it also counts as a blast.
    pub explodes: bool,
    /// Where it came from, the way into the block, and how it was moving.
    pub from: DVec2,
    pub inward: DVec2,
    pub velocity: DVec2,
}

/// Where a block was when it was destroyed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Destroyed {
    pub centre: DVec2,
    /// In degrees.
    pub angle: f64,
    pub points: i64,
}

/// What a hit has brought down.
pub(crate) enum Fall {
    Block(Destroyed),
    /// A group's health has run out, so its blocks are to be destroyed.
    Group(Target),
}

impl Blocks {
    pub fn damage_from(&self, id: BlockId, hit: &Hit) -> u32 {
        let breaks = |breaker: &Breaker| {
            hit.breaker == Some(*breaker) || (hit.explodes && *breaker == Breaker::Blast)
        };
        match self.scene.kind(id) {
            Some(kind) if kind.breakable => hit.hits,
            Some(kind) if hit.hits > 0 && kind.broken_by.iter().any(breaks) => u32::MAX,
            _ => 0,
        }
    }

    /// The group whose health a block's hits drain, and that health.
    #[inline]
    pub(super) fn pool_of(&self, id: BlockId) -> Option<(GroupId, u32)> {
        let pool = self.groups.pool(self.group_of(id))?;
        self.scene.kind(id)?.breakable.then_some(pool)
    }

    /// What a hit takes from a pool. One that would destroy any block takes that block's hits.
    fn drain_of(&self, id: BlockId, hit: &Hit) -> u32 {
        self.scene.kind(id).filter(|_| hit.hits == u32::MAX).map_or(hit.hits, |kind| kind.hits)
    }

    pub fn is_lethal(&self, id: BlockId, hit: &Hit) -> bool {
        if let Some((_, health)) = self.pool_of(id) {
            return self.drain_of(id, hit) >= health;
        }
        self.scene
            .kind(id)
            .is_some_and(|kind| self.damage_from(id, hit) >= self.hits_left(id, kind))
    }

    pub fn strike(
        &mut self,
        id: BlockId,
        hit: &Hit,
        modifiers: &Modifiers,
        step: &mut Step,
    ) -> Option<Fall> {
        // A blast's hits are listed before any lands, and one of them can take a whole group.
        if !self.stands(id) {
            return None;
        }
        if self.scene.watches_hits {
            self.hit.push(id);
        }
        let fall = if let Some((group, health)) = self.pool_of(id) {
            self.drain(id, group, health, hit, step)
        } else if self.is_lethal(id, hit) {
            self.destroy(id, hit, modifiers, step).map(Fall::Block)
        } else {
            self.reveal(id, hit.time, step);
            self.add_damage(id, self.damage_from(id, hit), hit.time, step);
            None
        };
        if self.scene.level.rules.combo.is_some() && self.damage_from(id, hit) > 0 {
            self.streak = self.streak.saturating_add(1);
        }
        fall
    }

    #[cold]
    fn drain(
        &mut self,
        id: BlockId,
        group: GroupId,
        health: u32,
        hit: &Hit,
        step: &mut Step,
    ) -> Option<Fall> {
        self.reveal(id, hit.time, step);
        let hits_left = health.saturating_sub(self.drain_of(id, hit));
        self.groups.set_health(group, hits_left);
        if hits_left == 0 {
            let (name, _) = self.scene.level.groups.at(group.index())?;
            step.raise(hit.time, EventKind::GroupDestroyed { group: name.into() });
            return Some(Fall::Group(Target::Group(name.into())));
        }
        if hits_left < health {
            self.revision += 1;
            step.raise(hit.time, EventKind::Damaged { block: id, hits_left });
        }
        None
    }

    /// `hits` is fewer than the block has left.
    fn add_damage(&mut self, id: BlockId, hits: u32, time: f64, step: &mut Step) {
        let Some(kind) = self.scene.kind(id).filter(|_| hits > 0) else { return };
        let hits_left = self.hits_left(id, kind) - hits;
        *self.damage.edit(id.number()) += hits as i16;
        if let Some(heal) = kind.heal {
            self.marks.edit(id.number()).resting_since = time;
            self.next_heal = self.next_heal.min(time + heal.every);
        }
        step.raise(time, EventKind::Damaged { block: id, hits_left });
    }

    /// Returns whether it was hidden.
    fn reveal(&mut self, id: BlockId, time: f64, step: &mut Step) -> bool {
        let Some(kind) = self.scene.kind(id).filter(|kind| self.is_hidden(id, kind)) else {
            return false;
        };
        self.needed += usize::from(kind.counts(true) && !kind.counts(false));
        self.revision += 1;
        self.marks.edit(id.number()).is_revealed = true;
        step.raise(time, EventKind::Revealed { block: id });
        true
    }

    pub fn reveal_all(&mut self, step: &mut Step) {
        let now = step.clock.end;
        let can_spare_a_hit = |one: &BlockState| {
            one.kind.breakable && one.hits_left > 1 && self.pool_of(one.id).is_none()
        };
        let standing = self.states(now).map(|one| (one.id, can_spare_a_hit(&one)));
        for (id, can_spare_a_hit) in standing.collect::<Vec<_>>() {
            if self.reveal(id, now, step) {
                self.add_damage(id, can_spare_a_hit.into(), now, step);
            }
        }
    }

    pub fn destroy(
        &mut self,
        id: BlockId,
        hit: &Hit,
        modifiers: &Modifiers,
        step: &mut Step,
    ) -> Option<Destroyed> {
        let level = &self.scene.level;
        let (block, kind) = level.blocks.get(id).zip(self.scene.kind(id))?;
        *self.damage.edit(id.number()) = DEAD;
        self.needed -= usize::from(self.is_needed(id, kind));
        self.revision += 1;
        let (centre, angle) = self.place_of(id, block, hit.time);
        let points = match level.rules.combo {
            Some(_) => (kind.points as f64 * self.multiplier()).round() as i64,
            None => kind.points,
        };
        step.raise(hit.time, EventKind::Destroyed { block: id, at: Point::of(centre), points });
        let OnDeath { blast, grows } = kind.behaviours().on_death;
        let balls_blast = modifiers.blast(level).filter(|_| hit.explodes);
        if let Some(blast) = blast.or(balls_blast) {
            self.fuses.light(blast, Pose::new(centre, angle), hit.time);
        }
        if !grows.is_empty() {
            self.parents.push_back((id, centre));
        }
        self.note_if_gone_for_good(id);
        Some(Destroyed { centre, angle, points })
    }
}
