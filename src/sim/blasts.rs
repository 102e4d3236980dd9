//! Explosions, and the chains that they set off.

use glam::DVec2;

use super::World;
use super::blocks::Blow;
use crate::geometry::{Body, Pose, TOUCH};
use crate::level::{Blast, BlockId, Breaker};

/// How fast a blast throws what it destroys, in units a second.
const BLAST_SPEED: f64 = 15.0;

/// A blast that is waiting to go off.
#[derive(Clone, Debug)]
pub(super) struct Fuse {
    pub time: f64,
    pub centre: DVec2,
    area: Body,
}

impl World {
    pub(super) fn light_fuse(&mut self, blast: &Blast, pose: Pose, time: f64) {
        let area = Body::new(&blast.area, pose);
        self.fuses.push(Fuse { time: time + blast.delay, centre: pose.at, area });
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

    /// The standing blocks whose centres are in `area`, each with its centre.
    fn blocks_within(&mut self, area: &Body, time: f64) -> Vec<(BlockId, DVec2)> {
        self.work += self.stage.grid.near(area.bounds()).count();
        let placed = self.blocks_near(area.bounds(), None).into_iter().filter_map(|id| {
            Some((id, self.place_of(id, self.stage.level.blocks.get(id)?, time).0))
        });
        placed.filter(|(_, centre)| area.gap(*centre).distance <= TOUCH).collect()
    }

    fn explode(&mut self, fuse: &Fuse) {
        let (time, from) = (fuse.time.max(self.clock.start), fuse.centre);
        for (id, centre) in self.blocks_within(&fuse.area, time) {
            let inward = (centre - from).normalize_or(DVec2::Y);
            let (breaker, velocity) = (Some(Breaker::Blast), inward * BLAST_SPEED);
            self.strike(
                id,
                &Blow { time, hits: u32::MAX, breaker, explodes: false, from, inward, velocity },
            );
        }
    }

    /// Makes a block that explodes of each one that a blast could destroy from where it is.
    pub(super) fn spread_blasts(&mut self) {
        let mut sources: Vec<(BlockId, Body, String)> = (self.blocks())
            .filter_map(|one| {
                let area =
                    Body::new(&one.kind.blast.as_ref()?.area, Pose::new(one.at.vec(), one.angle));
                Some((one.id, area, one.block.kind.clone()))
            })
            .collect();
        sources.sort_by(|a, b| self.stage.order(a.0, b.0));
        let mut changes = std::collections::BTreeMap::new();
        for (_, area, name) in &sources {
            if self.is_overworked() {
                break;
            }
            for (id, _) in self.blocks_within(area, self.clock.end) {
                if self.stage.kind(id).is_some_and(|kind| {
                    kind.blast.is_none()
                        && (kind.breakable || kind.broken_by.contains(&Breaker::Blast))
                }) {
                    changes.insert(id, name.as_str());
                }
            }
        }
        self.change_kinds(changes);
    }
}
