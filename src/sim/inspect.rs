//! What the editor reads from a world, beyond what a game does.
//!
//! A `time` is any moment of the last step, so that drawing can interpolate.

use std::ops::Range;

use glam::DVec2;

use super::blocks::DEAD;
use super::view::ball_state;
use super::{BallId, BallState, BlockState, DebrisState, Event, PaddleState, PickupState, World};
use crate::geometry::{Aabb, Body};
use crate::level::{BlockId, Blocks, Kind, Layer, Point};

impl World {
    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// Those of the last step, and those raised since by setting up or by an edit.
    pub(crate) fn recent_events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn ball_count(&self) -> usize {
        self.balls.len()
    }

    pub(crate) fn needed_left(&self) -> usize {
        self.needed
    }

    pub(crate) fn balls_at(&self, time: f64) -> impl Iterator<Item = BallState> {
        self.balls.iter().filter(|ball| !ball.lost).map(move |ball| ball_state(ball, time))
    }

    pub(crate) fn block_at(&self, id: BlockId, time: f64) -> Option<BlockState<'_>> {
        let block = self.stage.level.blocks.get(id)?;
        let (kind, hits_left) = self.condition(id)?;
        let (at, angle) = self.place_of(id, block, time);
        Some(BlockState {
            id,
            block,
            kind,
            at: Point::of(at),
            angle,
            hits_left,
            hidden: self.is_hidden(id, kind),
        })
    }

    /// A block's kind and the hits that it has left, unless it is destroyed.
    #[inline]
    pub(crate) fn condition(&self, id: BlockId) -> Option<(&Kind, u32)> {
        let kind = self.stage.kind(id).filter(|_| self.stands(id))?;
        Some((kind, self.hits_left(id, kind)))
    }

    #[inline]
    pub(crate) fn starting_bounds(&self, id: BlockId) -> Aabb {
        self.stage.solid(id).body.bounds()
    }

    pub(crate) fn moving_blocks(&self) -> impl Iterator<Item = BlockId> {
        self.stage.movers.iter().map(|mover| mover.id)
    }

    /// A box around everywhere that a block goes, if it moves.
    pub(crate) fn range_of(&self, id: BlockId) -> Option<Aabb> {
        self.stage.mover(id).map(|mover| mover.range)
    }

    /// Blocks, standing or not, that may be in `area` at the start.
    pub(crate) fn blocks_starting_near(&self, area: Aabb) -> impl Iterator<Item = BlockId> {
        self.fixed_blocks_near(area).chain(self.moving_blocks())
    }

    pub(crate) fn fixed_blocks_near(&self, area: Aabb) -> impl Iterator<Item = BlockId> {
        self.stage.grid.near(area).map(BlockId)
    }

    /// Stretches of ids outside which every block is the same, and as damaged, as in `other`.
    pub(crate) fn blocks_unlike<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = Range<usize>> + 'a {
        self.damage
            .unshared(&other.damage)
            .chain(self.marks.unshared(&other.marks))
            .chain(self.stage.solids.unshared(&other.stage.solids))
    }

    pub(crate) fn paddle_at(&self, time: f64) -> Option<PaddleState> {
        let bat = self.bat.as_ref()?;
        let armed = self.modifiers.laser.is_some();
        Some(PaddleState {
            at: Point::of(bat.at(time, &self.clock)),
            stretch: bat.width,
            armed,
            faded: bat.is_gone,
        })
    }

    /// About the paddle's centre, at its current width.
    pub(crate) fn paddle_bodies(&self) -> impl Iterator<Item = &Body> {
        self.bat.iter().flat_map(|bat| bat.parts.iter()).map(|(body, _)| body)
    }

    pub(crate) fn paddle_bounds(&self) -> Option<Aabb> {
        self.bat.as_ref().map(|bat| bat.bounds)
    }

    pub(crate) fn debris_at(&self, time: f64) -> impl Iterator<Item = DebrisState<'_>> {
        let lifetime = self.stage.level.debris.map_or(0.0, |debris| debris.lifetime);
        self.debris.iter().map(move |piece| DebrisState {
            shape: &piece.shape,
            color: piece.color,
            at: Point::of(piece.leg.at(time)),
            angle: piece.angle_at(time).to_degrees(),
            seconds_left: piece.born + lifetime - time,
        })
    }

    pub(crate) fn pickups_at(&self, time: f64) -> impl Iterator<Item = PickupState<'_>> {
        let share = (self.clock.end - time) / self.clock.step_seconds;
        self.pickups.iter().filter_map(move |pickup| {
            let (name, power_up) = self.stage.level.power_ups.at(pickup.power_up)?;
            Some(PickupState {
                name,
                power_up,
                at: Point::of(pickup.at - pickup.moved * share),
                radius: super::PICKUP_RADIUS,
            })
        })
    }

    pub(crate) fn shots_at(&self, time: f64) -> impl Iterator<Item = Point> {
        self.shots.iter().map(move |shot| Point::of(shot.leg.at(time)))
    }

    pub(crate) fn is_piercing(&self) -> bool {
        self.modifiers.piercing > 0
    }

    pub(crate) fn is_explosive(&self) -> bool {
        self.modifiers.blast.is_some()
    }

    /// The level's blocks, standing or not, with those that have grown or changed in play.
    pub(crate) fn staged_blocks(&self) -> &Blocks {
        &self.stage.level.blocks
    }

    /// What the clamp makes of a velocity that leaves a surface.
    pub(crate) fn clamped(&self, velocity: DVec2, normal: DVec2, at_paddle: bool) -> DVec2 {
        let legal = if at_paddle { self.stage.legal } else { self.stage.always_legal };
        legal.map_or(velocity, |legal| legal.nearest(velocity, normal))
    }

    /// The name of the layer that a ball is on.
    pub(crate) fn layer_of(&self, id: BallId) -> Option<&str> {
        let ball = self.balls.iter().find(|ball| ball.id == id)?;
        self.stage.level.layers.names().nth(ball.layer.0.into())
    }

    /// How many live objects each layer has, in the order of the level's layers.
    pub(crate) fn census(&self) -> Vec<usize> {
        let mut counts = vec![0; self.stage.level.layers.names().count()];
        let mut add = |layer: Layer, count: usize| counts[usize::from(layer.0)] += count;
        self.balls.iter().for_each(|ball| add(ball.layer, 1));
        self.bat.iter().flat_map(|bat| bat.parts.iter()).for_each(|(_, layer)| add(*layer, 1));
        for (solid, damage) in self.stage.solids.iter().zip(self.damage.iter()) {
            add(solid.layer, usize::from(solid.exists && *damage != DEAD));
        }
        add(Layer::WALL, 3 + usize::from(self.floor_height().is_some()));
        add(Layer::DEBRIS, self.debris.len());
        add(Layer::PICKUP, self.pickups.len());
        add(Layer::LASER, self.shots.len());
        counts
    }

    /// Roughly the memory that this world holds beyond what it shares with `other`.
    pub(crate) fn bytes_beyond(&self, other: &Self) -> usize {
        fn held<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        let shares_stage = std::sync::Arc::ptr_eq(&self.stage, &other.stage);
        size_of::<Self>()
            + held(&self.balls)
            + held(&self.due)
            + held(&self.debris)
            + held(&self.pickups)
            + held(&self.shots)
            + held(&self.running)
            + held(&self.fuses)
            + held(&self.events)
            + self.damage.bytes_beyond(&other.damage)
            + self.marks.bytes_beyond(&other.marks)
            + if shares_stage { 0 } else { self.stage.bytes_beyond(&other.stage) }
    }
}
