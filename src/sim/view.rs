//! What a game reads from a world in order to draw it.

use super::ball::Ball;
use super::blocks::DEAD;
use super::{BallId, Outcome, World};
use crate::geometry::Body;
use crate::level::{Block, BlockId, Color, Kind, Layer, Level, Point, PowerUp, Shape};

/// A ball in play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BallState {
    /// Which ball it is.
    pub id: BallId,
    /// Its centre.
    pub at: Point,
    /// In units a second. Zero while it is held.
    pub velocity: Point,
    /// In field units.
    pub radius: f64,
    /// Whether losing it costs nothing.
    pub ghost: bool,
    /// Whether it is on the paddle, waiting to be launched.
    pub held: bool,
}

/// A block that still stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlockState<'a> {
    /// Which block it is.
    pub id: BlockId,
    /// The block as the level has it.
    pub block: &'a Block,
    /// Its kind.
    pub kind: &'a Kind,
    /// Its centre now.
    pub at: Point,
    /// Its rotation now, in degrees.
    pub angle: f64,
    /// How many more hits destroy it, if it is breakable.
    pub hits_left: u32,
}

/// The paddle in play. Its parts are those of the level's paddle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PaddleState {
    /// Its centre.
    pub at: Point,
    /// How far it is stretched sideways about its centre; 1 is its normal width.
    pub stretch: f64,
    /// Whether it can fire.
    pub armed: bool,
}

/// A destroyed block in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebrisState<'a> {
    /// Its outline, about `at`.
    pub shape: &'a Shape,
    /// The colour of the block that it was.
    pub color: Color,
    /// Its centre.
    pub at: Point,
    /// Its rotation, in degrees.
    pub angle: f64,
    /// Until its lifetime is over.
    pub seconds_left: f64,
}

/// A falling pickup.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PickupState<'a> {
    /// The power-up's name.
    pub name: &'a str,
    /// The power-up.
    pub power_up: &'a PowerUp,
    /// Its centre.
    pub at: Point,
}

/// A power-up that is running.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EffectState<'a> {
    /// The power-up's name.
    pub name: &'a str,
    /// The power-up.
    pub power_up: &'a PowerUp,
    /// None if it lasts until a life is lost.
    pub seconds_left: Option<f64>,
}

impl World {
    /// The level that is being played.
    pub fn level(&self) -> &Level {
        &self.stage.level
    }

    /// How many steps have been played.
    pub fn steps(&self) -> u64 {
        self.clock.steps
    }

    /// Seconds played.
    pub fn time(&self) -> f64 {
        self.clock.end
    }

    /// The length of one step, in seconds.
    pub fn step_seconds(&self) -> f64 {
        self.clock.step_seconds
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Points so far.
    pub fn score(&self) -> i64 {
        self.score
    }

    /// Lives left, the one in play included.
    pub fn lives(&self) -> u32 {
        self.lives
    }

    /// How many breakable blocks still stand.
    pub fn blocks_left(&self) -> usize {
        self.blocks().filter(|block| block.kind.breakable).count()
    }

    /// Every ball, oldest first.
    pub fn balls(&self) -> impl Iterator<Item = BallState> {
        self.balls_at(self.clock.end)
    }

    /// One ball, unless it has been lost.
    pub fn ball(&self, id: BallId) -> Option<BallState> {
        let index = self.balls.binary_search_by_key(&id, |ball| ball.id).ok()?;
        Some(ball_state(&self.balls[index], self.clock.end))
    }

    /// Every block that still stands, in file order.
    pub fn blocks(&self) -> impl Iterator<Item = BlockState<'_>> {
        self.stage.level.blocks.iter().filter_map(|(id, _)| self.block(id))
    }

    /// One block, unless it has been destroyed.
    pub fn block(&self, id: BlockId) -> Option<BlockState<'_>> {
        self.block_at(id, self.clock.end)
    }

    /// The paddle, if the level has one.
    pub fn paddle(&self) -> Option<PaddleState> {
        self.paddle_at(self.clock.end)
    }

    /// Every piece of debris.
    pub fn debris(&self) -> impl Iterator<Item = DebrisState<'_>> {
        self.debris_at(self.clock.end)
    }

    /// Every pickup.
    pub fn pickups(&self) -> impl Iterator<Item = PickupState<'_>> {
        self.pickups_at(self.clock.end)
    }

    /// The centre of every laser shot.
    pub fn shots(&self) -> impl Iterator<Item = Point> {
        self.shots_at(self.clock.end)
    }

    /// The power-ups that are running, oldest first.
    pub fn effects(&self) -> impl Iterator<Item = EffectState<'_>> {
        self.running.iter().filter_map(|running| {
            let (name, power_up) = self.stage.level.power_ups.at(running.power_up)?;
            let seconds_left = running.ends.is_finite().then_some(running.ends - self.play_time);
            Some(EffectState { name, power_up, seconds_left })
        })
    }

    /// The height of the floor shield, while there is one.
    pub fn shield(&self) -> Option<f64> {
        self.modifiers.shield
    }
}

/// For the editor. A `time` is any moment of the last step, so that drawing can interpolate.
impl World {
    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// Those of the last step, and those raised since by setting up or by an edit.
    pub(crate) fn recent_events(&self) -> &[super::Event] {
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
        Some(BlockState { id, block, kind, at: Point::of(at), angle, hits_left })
    }

    /// A block's kind and the hits that it has left, unless it is destroyed.
    #[inline]
    pub(crate) fn condition(&self, id: BlockId) -> Option<(&Kind, u32)> {
        let kind = self.stage.kind(id).filter(|_| self.stands(id))?;
        Some((kind, self.hits_left(id, kind)))
    }

    #[inline]
    pub(crate) fn starting_bounds(&self, id: BlockId) -> crate::geometry::Aabb {
        self.stage.solid(id).body.bounds()
    }

    pub(crate) fn moving_blocks(&self) -> impl Iterator<Item = BlockId> {
        self.stage.movers.iter().map(|mover| mover.id)
    }

    /// Blocks, standing or not, that may be in `area` at the start.
    pub(crate) fn blocks_starting_near(
        &self,
        area: crate::geometry::Aabb,
    ) -> impl Iterator<Item = BlockId> {
        self.stage.grid.near(area).map(BlockId).chain(self.moving_blocks())
    }

    /// Stretches of ids outside which every block is the same, and as damaged, as in `other`.
    pub(crate) fn blocks_unlike<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = std::ops::Range<usize>> + 'a {
        self.damage.unshared(&other.damage).chain(self.stage.solids.unshared(&other.stage.solids))
    }

    pub(crate) fn paddle_at(&self, time: f64) -> Option<PaddleState> {
        let bat = self.bat.as_ref()?;
        let armed = self.modifiers.laser.is_some();
        Some(PaddleState { at: Point::of(bat.at(time, &self.clock)), stretch: bat.width, armed })
    }

    /// About the paddle's centre, at its current width.
    pub(crate) fn paddle_bodies(&self) -> impl Iterator<Item = &Body> {
        self.bat.iter().flat_map(|bat| bat.parts.iter()).map(|(body, _)| body)
    }

    pub(crate) fn paddle_bounds(&self) -> Option<crate::geometry::Aabb> {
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
                at: Point::new(pickup.at.x, pickup.at.y + pickup.fell * share),
            })
        })
    }

    pub(crate) fn shots_at(&self, time: f64) -> impl Iterator<Item = Point> {
        self.shots.iter().map(move |shot| Point::of(shot.leg.at(time)))
    }

    pub(crate) fn is_piercing(&self) -> bool {
        self.modifiers.piercing > 0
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
            + if shares_stage { 0 } else { self.stage.bytes_beyond(&other.stage) }
    }
}

fn ball_state(ball: &Ball, time: f64) -> BallState {
    let leg = if time < ball.leg.start { &ball.earlier } else { &ball.leg };
    BallState {
        id: ball.id,
        at: Point::of(leg.at(time)),
        velocity: Point::of(ball.velocity),
        radius: ball.radius,
        ghost: ball.build.ghost,
        held: ball.hold.is_some(),
    }
}
