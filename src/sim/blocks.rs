//! Damage, death, drops and blasts.

use glam::DVec2;

use super::contact::Touch;
use super::mover::Frame;
use super::random::Random;
use super::{EventKind, World};
use crate::geometry::{Aabb, Body, Pose, TOUCH};
use crate::level::{Block, BlockId, Breaker, Kind, Layer, Loot, Point};

/// In `damage`: the block is destroyed.
pub(super) const DEAD: u16 = u16::MAX;

/// How fast a blast throws what it destroys, in units a second.
const BLAST_SPEED: f64 = 15.0;

/// One hit on a block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    pub time: f64,
    pub hits: u32,
    pub breaker: Option<Breaker>,
    /// Where it came from, the way into the block, and how it was moving.
    pub from: DVec2,
    pub inward: DVec2,
    pub velocity: DVec2,
}

impl Blow {
    #[inline]
    pub fn of_ball(piercing: u32, touch: &Touch, velocity: DVec2) -> Self {
        let breaker = (piercing > 0).then_some(Breaker::Piercing);
        Self {
            time: touch.time,
            hits: piercing.max(1),
            breaker,
            from: touch.at,
            inward: -touch.normal,
            velocity,
        }
    }

    pub fn pierces(&self) -> bool {
        self.breaker == Some(Breaker::Piercing)
    }
}

/// A blast that is waiting to go off.
#[derive(Clone, Debug)]
pub(super) struct Fuse {
    pub time: f64,
    pub centre: DVec2,
    area: Body,
}

impl World {
    #[inline]
    pub(super) fn stands(&self, id: BlockId) -> bool {
        self.damage[id.number()] != DEAD
    }

    /// At least 1, even if an edit has made the kind weaker than the damage done.
    pub(super) fn hits_left(&self, id: BlockId, kind: &Kind) -> u32 {
        kind.hits.saturating_sub(self.damage[id.number()].into()).max(1)
    }

    pub(super) fn count_needed(&mut self) {
        let needed_kinds: Vec<bool> =
            self.stage.level.kinds.values().map(Kind::is_needed).collect();
        let (mut all, mut standing) = (0, 0);
        for (solid, damage) in self.stage.solids.iter().zip(self.damage.iter()) {
            if solid.exists && needed_kinds[usize::from(solid.kind)] {
                all += 1;
                standing += usize::from(*damage != DEAD);
            }
        }
        (self.needed, self.is_sandbox) = (standing, all == 0);
    }

    pub(super) fn damage_from(&self, id: BlockId, blow: &Blow) -> u32 {
        match self.stage.kind(id) {
            Some(kind) if kind.breakable => blow.hits,
            Some(kind) if blow.breaker.is_some_and(|breaker| kind.broken_by.contains(&breaker)) => {
                u32::MAX
            }
            _ => 0,
        }
    }

    pub(super) fn is_lethal(&self, id: BlockId, blow: &Blow) -> bool {
        self.stage
            .kind(id)
            .is_some_and(|kind| self.damage_from(id, blow) >= self.hits_left(id, kind))
    }

    pub(super) fn strike(&mut self, id: BlockId, blow: &Blow) {
        let hits = self.damage_from(id, blow);
        if self.is_lethal(id, blow) {
            self.destroy(id, blow);
        } else if let Some(kind) = self.stage.kind(id).filter(|_| hits > 0) {
            let hits_left = self.hits_left(id, kind) - hits;
            *self.damage.edit(id.number()) += hits as u16;
            self.raise(blow.time, EventKind::Damaged { block: id, hits_left });
        }
    }

    fn destroy(&mut self, id: BlockId, blow: &Blow) {
        let stage = self.stage.clone();
        let (Some(block), Some(kind)) = (stage.level.blocks.get(id), stage.kind(id)) else {
            return;
        };
        *self.damage.edit(id.number()) = DEAD;
        self.needed -= usize::from(kind.is_needed());
        self.score = self.score.saturating_add(kind.points);
        let (centre, angle) = self.place_of(id, block, blow.time);
        self.raise(
            blow.time,
            EventKind::Destroyed { block: id, at: Point::of(centre), points: kind.points },
        );
        if let Some(blast) = &kind.blast {
            let area = Body::new(&blast.area, Pose::new(centre, angle));
            self.fuses.push(Fuse { time: blow.time + blast.delay, centre, area });
        }
        if let Some(power_up) = self.hidden_power_up(id) {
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

    /// The power-up that a block will drop. A draw depends on the seed and the block's place alone,
    /// so neither the order of the file nor an edit elsewhere changes it.
    pub(super) fn hidden_power_up(&self, id: BlockId) -> Option<usize> {
        let level = &self.stage.level;
        let block = level.blocks.get(id)?;
        let name = match level.loot_of(block)? {
            Loot::Nothing => None,
            Loot::PowerUp(name) => Some(name.as_str()),
            Loot::Table(table) => {
                let roll =
                    Random(self.seed).keyed(1).keyed_by_numbers(&[block.at.x, block.at.y]).share();
                level.tables.get(table)?.draw(roll)
            }
        };
        level.power_ups.index_of(name?)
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

    pub(super) fn set_off_blasts(&mut self) {
        let mut waiting = Vec::new();
        // Blasts light more fuses, which may be due in this step too.
        while !self.fuses.is_empty() {
            for fuse in std::mem::take(&mut self.fuses) {
                if fuse.time <= self.clock.end && !self.is_overworked() {
                    self.explode(&fuse);
                } else {
                    waiting.push(fuse);
                }
            }
        }
        self.fuses = waiting;
    }

    fn explode(&mut self, fuse: &Fuse) {
        let time = fuse.time.max(self.clock.start);
        let area = fuse.area.bounds();
        self.work += self.stage.grid.near(area).count();
        for id in self.blocks_near(area, None) {
            let Some(block) = self.stage.level.blocks.get(id) else { continue };
            let (centre, _) = self.place_of(id, block, time);
            if fuse.area.gap(centre).distance <= TOUCH {
                let inward = (centre - fuse.centre).normalize_or(DVec2::Y);
                let (breaker, velocity) = (Some(Breaker::Blast), inward * BLAST_SPEED);
                self.strike(
                    id,
                    &Blow { time, hits: u32::MAX, breaker, from: fuse.centre, inward, velocity },
                );
            }
        }
    }
}
