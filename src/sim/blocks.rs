//! Damage and death.

use glam::DVec2;

use super::contact::Touch;
use super::modifiers::Modifiers;
use super::mover::Frame;
use super::{EventKind, World};
use crate::geometry::{Aabb, Body, Pose};
use crate::level::{Block, BlockId, Breaker, Kind, Layer, Point, Visibility};

/// In `damage`: the block is destroyed.
pub(super) const DEAD: i16 = i16::MAX;

/// What a hidden or a healing block remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Mark {
    pub is_revealed: bool,
    /// When it was last hit or healed, or came to be.
    pub resting_since: f64,
}

/// One hit on a block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    pub time: f64,
    pub hits: u32,
    pub breaker: Option<Breaker>,
    /// It is an explosive ball's, so it also counts as a blast.
    pub explodes: bool,
    /// Where it came from, the way into the block, and how it was moving.
    pub from: DVec2,
    pub inward: DVec2,
    pub velocity: DVec2,
}

impl Blow {
    #[inline]
    pub fn of_ball(modifiers: &Modifiers, touch: &Touch, velocity: DVec2) -> Self {
        let explodes = modifiers.blast.is_some();
        Self {
            time: touch.time,
            hits: if explodes { u32::MAX } else { modifiers.piercing.max(1) },
            breaker: (modifiers.piercing > 0).then_some(Breaker::Piercing),
            explodes,
            from: touch.at,
            inward: -touch.normal,
            velocity,
        }
    }

    pub fn pierces(&self) -> bool {
        self.breaker == Some(Breaker::Piercing)
    }
}

impl World {
    #[inline]
    pub(super) fn stands(&self, id: BlockId) -> bool {
        self.damage[id.number()] != DEAD
    }

    /// At least 1, even if an edit has made the kind weaker than the damage done.
    pub(super) fn hits_left(&self, id: BlockId, kind: &Kind) -> u32 {
        kind.hits.saturating_add_signed(-i32::from(self.damage[id.number()])).max(1)
    }

    pub(crate) fn is_hidden(&self, id: BlockId, kind: &Kind) -> bool {
        kind.visibility != Visibility::Shown && !self.marks[id.number()].is_revealed
    }

    /// Whether the level cannot be won while this block stands.
    pub(crate) fn is_needed(&self, id: BlockId, kind: &Kind) -> bool {
        kind.counts(self.marks[id.number()].is_revealed)
    }

    pub(super) fn count_needed(&mut self) {
        let kinds: Vec<&Kind> = self.stage.level.kinds.values().collect();
        let blocks = self.stage.solids.iter().zip(self.damage.iter()).zip(self.marks.iter());
        let needed = blocks.filter(|((solid, damage), mark)| {
            solid.exists
                && **damage != DEAD
                && kinds[usize::from(solid.kind)].counts(mark.is_revealed)
        });
        self.needed = needed.count();
        let mut designed = self.design.solids.iter();
        self.is_sandbox =
            !designed.any(|solid| solid.exists && kinds[usize::from(solid.kind)].is_needed());
    }

    pub(super) fn damage_from(&self, id: BlockId, blow: &Blow) -> u32 {
        let breaks = |breaker: &Breaker| {
            blow.breaker == Some(*breaker) || (blow.explodes && *breaker == Breaker::Blast)
        };
        match self.stage.kind(id) {
            Some(kind) if kind.breakable => blow.hits,
            Some(kind) if blow.hits > 0 && kind.broken_by.iter().any(breaks) => u32::MAX,
            _ => 0,
        }
    }

    pub(super) fn is_lethal(&self, id: BlockId, blow: &Blow) -> bool {
        self.stage
            .kind(id)
            .is_some_and(|kind| self.damage_from(id, blow) >= self.hits_left(id, kind))
    }

    pub(super) fn strike(&mut self, id: BlockId, blow: &Blow) {
        if self.is_lethal(id, blow) {
            self.destroy(id, blow);
        } else {
            self.reveal(id, blow.time);
            self.wound(id, self.damage_from(id, blow), blow.time);
        }
    }

    /// `hits` is fewer than the block has left.
    fn wound(&mut self, id: BlockId, hits: u32, time: f64) {
        let Some(kind) = self.stage.kind(id).filter(|_| hits > 0) else { return };
        let hits_left = self.hits_left(id, kind) - hits;
        *self.damage.edit(id.number()) += hits as i16;
        if let Some(heal) = kind.heal {
            self.marks.edit(id.number()).resting_since = time;
            self.next_heal = self.next_heal.min(time + heal.every);
        }
        self.raise(time, EventKind::Damaged { block: id, hits_left });
    }

    /// Returns whether it was hidden.
    fn reveal(&mut self, id: BlockId, time: f64) -> bool {
        let Some(kind) = self.stage.kind(id).filter(|kind| self.is_hidden(id, kind)) else {
            return false;
        };
        self.needed += usize::from(kind.counts(true) && !kind.counts(false));
        self.marks.edit(id.number()).is_revealed = true;
        self.raise(time, EventKind::Revealed { block: id });
        true
    }

    pub(super) fn reveal_all(&mut self) {
        let now = self.clock.end;
        let standing = self.blocks().map(|one| (one.id, one.kind.breakable && one.hits_left > 1));
        for (id, can_spare_a_hit) in standing.collect::<Vec<_>>() {
            if self.reveal(id, now) {
                self.wound(id, can_spare_a_hit.into(), now);
            }
        }
    }

    fn destroy(&mut self, id: BlockId, blow: &Blow) {
        let stage = self.stage.clone();
        let (Some(block), Some(kind)) = (stage.level.blocks.get(id), stage.kind(id)) else {
            return;
        };
        *self.damage.edit(id.number()) = DEAD;
        self.needed -= usize::from(self.is_needed(id, kind));
        self.score = self.score.saturating_add(kind.points);
        let (centre, angle) = self.place_of(id, block, blow.time);
        self.raise(
            blow.time,
            EventKind::Destroyed { block: id, at: Point::of(centre), points: kind.points },
        );
        let lent = self.modifiers.blast(&stage.level).filter(|_| blow.explodes);
        if let Some(blast) = kind.blast.as_ref().or(lent) {
            self.light_fuse(blast, Pose::new(centre, angle), blow.time);
        }
        if !kind.grows.is_empty() {
            self.sprouts.push((id, centre));
        }
        if let Some(power_up) = self.power_up_in(id).or(self.modifiers.default_drop) {
            self.drop_pickup(power_up, centre, blow.time);
        }
        self.wake_debris(Aabb::of_disc(centre, block.shape.reach()));
        self.fling(&block.shape, kind.color, (centre, angle), blow);
    }

    /// A block's centre and angle.
    pub(super) fn place_of(&self, id: BlockId, block: &Block, time: f64) -> (DVec2, f64) {
        match self.stage.mover(id) {
            Some(mover) => (mover.frame(time).pose.at, block.angle + mover.turned(time)),
            None => (block.at.vec(), block.angle),
        }
    }

    /// The standing blocks that may touch `area`, in an order that the file's order does not change.
    /// With a layer, only those that it meets.
    pub(super) fn blocks_near(&self, area: Aabb, layer: Option<Layer>) -> Vec<BlockId> {
        let stage = &*self.stage;
        let fixed = stage
            .grid
            .near(area)
            .map(BlockId)
            .filter(|&id| stage.solid(id).body.bounds().touches(area));
        let movers = stage.mover_grid.near(area).map(|index| &stage.movers[index as usize]);
        let mut ids: Vec<BlockId> = fixed
            .chain(movers.filter(|mover| mover.range.touches(area)).map(|mover| mover.id))
            .filter(|&id| {
                self.stands(id)
                    && layer.is_none_or(|layer| stage.matrix.meets(layer, stage.solid(id).layer))
            })
            .collect();
        ids.sort_unstable_by(|&a, &b| stage.order(a, b));
        ids.dedup();
        ids
    }

    /// A block where it is at `time`, and how it is moving.
    pub(super) fn block_body(&self, id: BlockId, time: f64) -> (Body, Frame) {
        match self.stage.mover(id).zip(self.stage.level.blocks.get(id)) {
            Some((mover, block)) => {
                let (centre, angle) = self.place_of(id, block, time);
                (Body::new(&block.shape, Pose::new(centre, angle)), mover.frame(time))
            }
            None => (self.stage.solid(id).body.clone(), Frame::STILL),
        }
    }
}
