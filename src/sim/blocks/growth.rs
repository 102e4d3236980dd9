//! Blocks that grow around one that has been destroyed.

use std::sync::Arc;

use glam::DVec2;

use super::Blocks;
use crate::geometry::{Body, Pose};
use crate::level::{Block, BlockId, Loot, Point, Shape, limits};
use crate::sim::common::{Cap, Clock, EventKind, Step, caps};
use crate::sim::scene::Scene;

/// Things that overlap by less than this only abut.
const SLACK: f64 = 1e-6;

/// What looking for room around one block counts as, in collision tests.
const TESTS_TO_GROW: usize = 2_000;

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

/// What is in the field, other than blocks, that a block may not grow over.
pub(crate) struct Occupants {
    /// Each ball's centre and radius.
    pub balls: Vec<(DVec2, f64)>,
    pub bodies: Vec<Body>,
    /// What looking through them counts as, in collision tests.
    pub tests: usize,
}

impl Blocks {
    #[inline]
    pub fn is_growth_due(&self) -> bool {
        !self.parents.is_empty()
    }

    /// Returns whether any block grew.
    #[cold]
    pub fn grow(&mut self, occupants: &Occupants, step: &mut Step) -> bool {
        let before = self.scene.level.blocks.id_count();
        for _ in 0..caps::GROWTHS {
            let Some((parent, centre)) = self.parents.pop_front() else { break };
            for block in self.offspring(parent, centre, occupants, step) {
                self.sprout(block, step);
            }
            step.spend(TESTS_TO_GROW + occupants.tests + self.scene.level.waiting.len());
            if step.is_overworked() {
                break;
            }
        }
        if self.is_growth_due() && !step.is_overworked() {
            step.reach_cap(Cap::Growths);
        }
        if !self.fallen.is_empty() {
            let Scene { colliders, level, .. } = Arc::make_mut(&mut self.scene);
            colliders.retire(&std::mem::take(&mut self.fallen), level);
        }
        self.scene.level.blocks.id_count() > before
    }

    fn sprout(&mut self, block: Block, step: &mut Step) {
        let Scene { colliders, level, .. } = Arc::make_mut(&mut self.scene);
        let (at, id) = (block.at, level.blocks.push(block.clone()));
        colliders.add_fixed(id, &block, level);
        let (heals, next_heal) =
            (level.kinds.get(&block.kind).is_some_and(|kind| kind.heal.is_some()), self.next_heal);
        self.make_whole(&[id], step.clock.end);
        self.next_heal = if heals { self.next_heal } else { next_heal };
        self.needed +=
            usize::from(self.scene.kind(id).is_some_and(|kind| self.is_needed(id, kind)));
        self.has_had_needed |= self.needed > 0;
        self.revision += 1;
        step.raise_now(EventKind::Grown { block: id, at });
    }

    /// A grown block never comes back. One with a drop stays in the grid, to show that the drop is taken.
    pub(super) fn note_if_gone_for_good(&mut self, id: BlockId) {
        let has_no_drop =
            || self.scene.level.blocks.get(id).is_some_and(|block| block.drop.is_none());
        if self.has_grown(id) && !self.stands(id) && has_no_drop() {
            self.fallen.push(id);
        }
    }

    /// After the colliders have been made anew, or the grown blocks have been given other ids.
    pub(super) fn find_the_fallen(&mut self) {
        self.fallen.clear();
        let grown = self.design.level.blocks.id_count()..self.scene.level.blocks.id_count();
        grown.for_each(|number| self.note_if_gone_for_good(BlockId(number as u32)));
    }

    /// The blocks that grow around `parent`. Their cells are of the parent's size, and turned as it was at the start.
    fn offspring(
        &self,
        parent: BlockId,
        centre: DVec2,
        occupants: &Occupants,
        step: &mut Step,
    ) -> Vec<Block> {
        let scene = self.scene();
        let (Some(parent), Some(kind)) = (scene.level.blocks.get(parent), scene.kind(parent))
        else {
            return Vec::new();
        };
        if scene.level.blocks.len() + NEIGHBOURS.len() > limits::BLOCKS {
            step.reach_cap(Cap::Blocks);
            return Vec::new();
        }
        let (cell, turn) = (parent.shape.bounds().size(), parent.pose().turn);
        // A curve needs the whole of its cell, so that it does not grow around something.
        let footprint = match parent.shape.is_curve() {
            true => Shape::Polygon(parent.shape.bounds().corners().map(Point::of).into()),
            false => parent.shape.clone(),
        };
        let grow = |offset: (f64, f64)| {
            let at = Point::of(centre + turn.rotate(DVec2::from(offset) * cell));
            let mut block =
                Block { shape: parent.shape.clone(), angle: parent.angle, ..Block::new("", at) };
            let body = Body::new(&footprint, block.pose());
            self.has_room_for(&body, occupants, &step.clock).then(|| {
                let choice = step.random.share() * kind.grows.len() as f64;
                block.kind = kind.grows.get(choice as usize)?.clone();
                block.drop = self.drop_waiting_in(&body);
                Some(block)
            })?
        };
        NEIGHBOURS.into_iter().filter_map(grow).collect()
    }

    fn has_room_for(&self, body: &Body, occupants: &Occupants, clock: &Clock) -> bool {
        let bounds = body.bounds();
        let field = self.scene.level.field.bounds().grown(SLACK);
        let is_in_the_way = |id: BlockId| {
            let (other, frame) = self.body_in_frame(id, clock.end);
            body.overlaps(other, frame.pose, SLACK)
        };
        let covers = |&(centre, radius): &(DVec2, f64)| {
            bounds.grown(radius).contains(centre) && body.gap(centre).distance < radius
        };
        field.contains(bounds.min)
            && field.contains(bounds.max)
            && !self
                .near_in_any_order(bounds.grown(-SLACK), None, clock)
                .into_iter()
                .any(is_in_the_way)
            && !occupants.balls.iter().any(covers)
            && !occupants.bodies.iter().any(|other| body.overlaps(other, Pose::ORIGIN, SLACK))
    }

    fn drop_waiting_in(&self, body: &Body) -> Option<Loot> {
        let scene = &*self.scene;
        let covers = |body: &Body, at: Point| body.gap(at.vec()).distance < 0.0;
        let waiting = scene.level.waiting.iter().find(|waiting| covers(body, waiting.at))?;
        let mut earlier = scene
            .colliders
            .grid()
            .near(body.bounds())
            .map(BlockId)
            .filter(|&id| self.has_grown(id));
        (!earlier.any(|id| covers(&scene.colliders.get(id).body, waiting.at)))
            .then(|| waiting.drop.clone())
    }
}
