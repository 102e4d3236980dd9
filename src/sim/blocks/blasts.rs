//! Explosions, and the chains that they set off.

use std::collections::{BTreeMap, VecDeque};

use glam::DVec2;

use super::{Blocks, Hit};
use crate::geometry::{Body, Pose, TOUCH};
use crate::level::{Blast, BlockId, Breaker};
use crate::sim::common::{Cap, StateHash, Step, Tag, bytes_of, caps};

/// How fast a blast throws what it destroys, in units a second.
const BLAST_SPEED: f64 = 15.0;

/// A blast that is waiting to go off.
#[derive(Clone, Debug)]
struct Fuse {
    time: f64,
    centre: DVec2,
    area: Body,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fuses {
    /// Oldest first.
    lit: VecDeque<Fuse>,
    /// Those that this step has looked at and left for a later one. It is empty between steps.
    passed_over: Vec<Fuse>,
    /// How many have gone off in this step. It is 0 between steps.
    gone_off: usize,
}

impl Fuses {
    pub fn light(&mut self, blast: &Blast, pose: Pose, time: f64) {
        let area = Body::new(&blast.area, pose);
        self.lit.push_back(Fuse { time: time + blast.delay, centre: pose.at, area });
    }

    fn next_due(&mut self, step: &mut Step) -> Option<Fuse> {
        while let Some(fuse) = self.lit.pop_front() {
            if fuse.time <= step.clock.end && !step.is_overworked() {
                if self.gone_off < caps::BLASTS {
                    self.gone_off += 1;
                    return Some(fuse);
                }
                step.reach_cap(Cap::Blasts);
            }
            self.passed_over.push(fuse);
        }
        (self.lit, self.gone_off) = (std::mem::take(&mut self.passed_over).into(), 0);
        None
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for fuse in &self.lit {
            hash.add(Tag::Fuse, &[fuse.centre.x, fuse.centre.y, fuse.time]);
        }
    }

    pub fn bytes(&self) -> usize {
        self.lit.capacity() * size_of::<Fuse>() + bytes_of(&self.passed_over)
    }
}

impl Blocks {
    #[inline]
    pub fn has_fuses(&self) -> bool {
        !self.fuses.lit.is_empty()
    }

    /// The hits of the next blast that is due in this step. Striking with them may light more
    /// fuses, so call this until it gives none.
    pub fn next_blast(
        &mut self,
        step: &mut Step,
    ) -> Option<impl Iterator<Item = (BlockId, Hit)> + use<>> {
        let fuse = self.fuses.next_due(step)?;
        let (time, from) = (fuse.time.max(step.clock.start), fuse.centre);
        Some(self.within(&fuse.area, time, step).into_iter().map(move |(id, centre)| {
            let inward = (centre - from).normalize_or(DVec2::Y);
            let (breaker, velocity) = (Some(Breaker::Blast), inward * BLAST_SPEED);
            (id, Hit { time, hits: u32::MAX, breaker, explodes: false, from, inward, velocity })
        }))
    }

    /// The standing blocks whose centres are in `area`, each with its centre.
    fn within(&self, area: &Body, time: f64, step: &mut Step) -> Vec<(BlockId, DVec2)> {
        step.spend(self.scene.colliders.grid().listings_near(area.bounds()));
        let placed = self.near(area.bounds(), None, &step.clock).into_iter().filter_map(|id| {
            Some((id, self.place_of(id, self.scene.level.blocks.get(id)?, time).0))
        });
        placed.filter(|(_, centre)| area.gap(*centre).distance <= TOUCH).collect()
    }

    /// Gives an exploding block's kind to each one that its blast could destroy from where it is.
    /// Returns whether any changed.
    pub fn spread_blasts(&mut self, step: &mut Step) -> bool {
        let mut sources: Vec<(BlockId, Body, String)> = (self.states(step.clock.end))
            .filter_map(|one| {
                let area =
                    Body::new(&one.kind.blast.as_ref()?.area, Pose::new(one.at.vec(), one.angle));
                Some((one.id, area, one.block.kind.clone()))
            })
            .collect();
        sources.sort_by(|a, b| self.scene.colliders.order(a.0, b.0));
        let mut changes = BTreeMap::new();
        for (_, area, name) in &sources {
            if step.is_overworked() {
                break;
            }
            for (id, _) in self.within(area, step.clock.end, step) {
                if self.scene.kind(id).is_some_and(|kind| {
                    kind.blast.is_none()
                        && (kind.breakable || kind.broken_by.contains(&Breaker::Blast))
                }) {
                    changes.insert(id, name.as_str());
                }
            }
        }
        self.change_kinds(changes, step)
    }
}
