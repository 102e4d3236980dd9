//! Fetches from memory what a step's contacts are about to read. It changes no result.
//!
//! Contacts are played one at a time, so in a world that outgrows the cache each would wait for its
//! ball, then for grid cells, then for blocks. Reads in a plain loop all wait at once.

use std::hint::black_box;
use std::ops::BitXor;

use smallvec::SmallVec;

use super::heading::mirror;
use super::{Ball, Balls, Surroundings};
use crate::geometry::Aabb;
use crate::level::BlockId;
use crate::sim::common::Step;

/// Fewer than this of either stay in the cache, where reading them twice would only cost time.
pub(crate) const BALLS_CACHED: usize = 2_000;
pub(crate) const BLOCKS_CACHED: usize = 12_000;

/// The balls whose blocks are fetched together, and the most blocks for each.
const BATCH: usize = 64;
const BLOCKS_FETCHED: usize = 24;

impl Balls {
    /// `busy` are the balls that may have a contact in this step.
    pub(super) fn prefetch(&self, busy: &[u32], around: &Surroundings, step: &Step) {
        if self.list.len() > BALLS_CACHED {
            let balls = busy.iter().map(|&index| &self.list[index as usize]);
            black_box(balls.map(one_from_each_line).fold(0, u64::bitxor));
        }
        let scene = around.scene;
        if scene.colliders.all().len() > BLOCKS_CACHED {
            for batch in busy.chunks(BATCH) {
                let ways: SmallVec<[Aabb; BATCH]> = batch
                    .iter()
                    .filter_map(|&index| self.likely_way(index as usize, around, step))
                    .collect();
                black_box(
                    ways.iter()
                        .map(|&way| scene.colliders.grid().listings_near(way))
                        .sum::<usize>(),
                );
                let blocks = ways
                    .iter()
                    .flat_map(|&way| scene.colliders.grid().near(way).take(BLOCKS_FETCHED));
                black_box(
                    blocks.map(|id| scene.colliders.get(BlockId(id)).kind).fold(0, u16::bitxor),
                );
            }
        }
    }

    /// Where the search after a ball's bounce in this step will begin.
    fn likely_way(&self, index: usize, around: &Surroundings, step: &Step) -> Option<Aabb> {
        let (ball, due) = (&self.list[index], self.due[index]);
        (step.clock.start..step.clock.end).contains(&due).then(|| {
            let heading = mirror(ball.velocity, ball.ahead.1).normalize_or_zero();
            let at = ball.leg.at(due);
            Aabb::between(at, at + heading * 1.5 * around.scene.colliders.grid().cell_size())
        })
    }
}

/// Reads a field from each 64 bytes of the ball.
fn one_from_each_line(ball: &Ball) -> u64 {
    let fields = [ball.radius, ball.speed, ball.earlier.from.x, ball.ahead.0, ball.spec.mass];
    fields.into_iter().map(f64::to_bits).fold(0, u64::bitxor)
}
