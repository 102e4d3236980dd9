//! Which power-up each block holds.
//!
//! A draw depends on the seed and the block's place, so the order of the file does not change it.

use std::sync::Arc;

use crate::level::{Block, BlockId, Level, Loot};
use crate::sim::common::random::Random;

#[derive(Clone, Debug)]
pub(super) struct Drops {
    seed: u64,
    /// The power-ups that were placed at random, in the order of their blocks' ids.
    scattered: Arc<[(BlockId, usize)]>,
}

impl Drops {
    pub fn new(level: &Level, seed: u64) -> Self {
        Self { seed, scattered: scatter(level, seed) }
    }

    pub fn patch(&mut self, level: &Level) {
        self.scattered = scatter(level, self.seed);
    }

    pub fn power_up_in(&self, id: BlockId, level: &Level) -> Option<usize> {
        if let Ok(index) = self.scattered.binary_search_by_key(&id, |placed| placed.0) {
            return Some(self.scattered[index].1);
        }

        let block = level.blocks.get(id)?;
        let name = match level.loot_of(block)? {
            Loot::Nothing => None,
            Loot::PowerUp(name) => Some(name.as_str()),
            Loot::Table(table) => {
                level.tables.get(table)?.draw(stream(self.seed, 1, block).share())
            }
        };
        level.power_ups.index_of(name?)
    }
}

fn stream(seed: u64, purpose: u64, block: &Block) -> Random {
    Random(seed).keyed(purpose).keyed_by_numbers(&[block.at.x, block.at.y])
}

/// Places the level's scattered power-ups, until they or the blocks that can hold one run out.
fn scatter(level: &Level, seed: u64) -> Arc<[(BlockId, usize)]> {
    if level.scattered.is_empty() {
        return Arc::default();
    }
    let free = level.blocks.iter().filter(|(_, block)| level.can_take_a_scattered_drop(block));
    let mut shuffled: Vec<_> =
        free.map(|(id, block)| (stream(seed, 2, block).bits(), id)).collect();
    shuffled.sort_unstable();
    let power_ups = level.scattered.iter().flat_map(|(name, count)| {
        level.power_ups.index_of(name).into_iter().cycle().take(*count as usize)
    });
    let mut placed: Vec<_> = shuffled.into_iter().map(|(_, id)| id).zip(power_ups).collect();
    placed.sort_unstable();
    placed.into()
}
