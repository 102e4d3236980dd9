//! Blocks that grow around one that has been destroyed.

use glam::DVec2;

use super::{Cap, EventKind, World};
use crate::geometry::{Body, manifold};
use crate::level::{Block, BlockId, Loot, Point, limits};

/// Things that overlap by less than this only abut.
const SLACK: f64 = 1e-6;

const NEIGHBOURS: [(f64, f64); 8] = [
    (-1.0, 1.0),
    (0.0, 1.0),
    (1.0, 1.0),
    (-1.0, 0.0),
    (1.0, 0.0),
    (-1.0, -1.0),
    (0.0, -1.0),
    (1.0, -1.0),
];

impl World {
    #[cold]
    pub(super) fn grow_blocks(&mut self) {
        let before = self.stage.level.blocks.id_count();
        let mut sprouts = std::mem::take(&mut self.sprouts).into_iter();
        while let Some((parent, centre)) = sprouts.next() {
            let fresh = self.offspring(parent, centre);
            let mut grown = Vec::new();
            self.alter_blocks(|blocks| {
                grown.extend(fresh.into_iter().map(|block| (block.at, blocks.push(block))))
            });
            grown
                .into_iter()
                .for_each(|(at, block)| self.raise_now(EventKind::Grown { block, at }));
            self.work +=
                self.stage.solids.len() + self.balls.len() + self.stage.level.waiting.len();
            if self.is_overworked() {
                self.sprouts.extend(sprouts.by_ref());
            }
        }
        if self.stage.level.blocks.id_count() > before {
            // A contact that was planned before may now be behind a new block.
            self.refit_balls();
            self.debris.iter_mut().for_each(|piece| piece.wake());
        }
    }

    /// The cells are of the parent's size, and turned as it was at the start.
    fn offspring(&mut self, parent: BlockId, centre: DVec2) -> Vec<Block> {
        let stage = self.stage.clone();
        let (Some(parent), Some(kind)) = (stage.level.blocks.get(parent), stage.kind(parent))
        else {
            return Vec::new();
        };
        if stage.level.blocks.len() + NEIGHBOURS.len() > limits::BLOCKS {
            self.reach_cap(Cap::Blocks);
            return Vec::new();
        }
        let (cell, turn) = (parent.shape.bounds().size(), parent.pose().turn);
        let grow = |step: (f64, f64)| {
            let at = Point::of(centre + turn.rotate(DVec2::from(step) * cell));
            let mut block =
                Block { shape: parent.shape.clone(), angle: parent.angle, ..Block::new("", at) };
            let body = block.body();
            self.has_room_for(&body).then(|| {
                let choice = self.random.share() * kind.grows.len() as f64;
                block.kind = kind.grows.get(choice as usize)?.clone();
                block.drop = self.drop_waiting_in(&body);
                Some(block)
            })?
        };
        NEIGHBOURS.into_iter().filter_map(grow).collect()
    }

    fn has_room_for(&self, body: &Body) -> bool {
        let (now, bounds) = (self.clock.end, body.bounds());
        let field = self.stage.level.field.bounds().grown(SLACK);
        let overlaps = |other: &Body| manifold(body, other).separation < -SLACK;
        let mut parts = self
            .bat
            .iter()
            .flat_map(|bat| bat.parts.iter().map(|(part, _)| part.moved(bat.centre())));
        field.contains(bounds.min)
            && field.contains(bounds.max)
            && !self
                .blocks_near(bounds, None)
                .into_iter()
                .any(|id| overlaps(&self.block_body(id, now).0))
            && self.balls_at(now).all(|ball| body.gap(ball.at.vec()).distance >= ball.radius)
            && !parts.any(|part| overlaps(&part))
    }

    fn drop_waiting_in(&self, body: &Body) -> Option<Loot> {
        let stage = &*self.stage;
        let covers = |body: &Body, at: Point| body.gap(at.vec()).distance < 0.0;
        let waiting = stage.level.waiting.iter().find(|waiting| covers(body, waiting.at))?;
        let mut earlier =
            stage.grid.near(body.bounds()).map(BlockId).filter(|&id| self.has_grown(id));
        (!earlier.any(|id| covers(&stage.solid(id).body, waiting.at))).then(|| waiting.drop.clone())
    }
}
