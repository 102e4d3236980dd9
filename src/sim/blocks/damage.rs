//! Damage and death.

use glam::DVec2;

use super::{Blocks, DEAD};
use crate::geometry::Pose;
use crate::level::{BlockId, Breaker, OnDeath, Point};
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

    pub fn is_lethal(&self, id: BlockId, hit: &Hit) -> bool {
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
    ) -> Option<Destroyed> {
        if self.is_lethal(id, hit) {
            return self.destroy(id, hit, modifiers, step);
        }
        self.reveal(id, hit.time, step);
        self.add_damage(id, self.damage_from(id, hit), hit.time, step);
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
        self.marks.edit(id.number()).is_revealed = true;
        step.raise(time, EventKind::Revealed { block: id });
        true
    }

    pub fn reveal_all(&mut self, step: &mut Step) {
        let now = step.clock.end;
        let standing =
            self.states(now).map(|one| (one.id, one.kind.breakable && one.hits_left > 1));
        for (id, can_spare_a_hit) in standing.collect::<Vec<_>>() {
            if self.reveal(id, now, step) {
                self.add_damage(id, can_spare_a_hit.into(), now, step);
            }
        }
    }

    fn destroy(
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
        let (centre, angle) = self.place_of(id, block, hit.time);
        step.raise(
            hit.time,
            EventKind::Destroyed { block: id, at: Point::of(centre), points: kind.points },
        );
        let OnDeath { blast, grows } = kind.behaviours().on_death;
        let balls_blast = modifiers.blast(level).filter(|_| hit.explodes);
        if let Some(blast) = blast.or(balls_blast) {
            self.fuses.light(blast, Pose::new(centre, angle), hit.time);
        }
        if !grows.is_empty() {
            self.parents.push((id, centre));
        }
        Some(Destroyed { centre, angle })
    }
}
