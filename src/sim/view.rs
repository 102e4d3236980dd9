//! What a game reads from a world in order to draw it.

use super::ball::Ball;
use super::{BallId, Outcome, World};
use crate::level::{Block, BlockId, Color, Kind, Level, Point, PowerUp, Shape};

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
    /// The block as the level has it, or as it has grown or been changed in play.
    pub block: &'a Block,
    /// Its kind.
    pub kind: &'a Kind,
    /// Its centre now.
    pub at: Point,
    /// Its rotation now, in degrees.
    pub angle: f64,
    /// How many more hits destroy it, if it is breakable.
    pub hits_left: u32,
    /// Whether the player cannot see it yet.
    pub hidden: bool,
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
    /// Whether it has faded, so that it is not there until it moves.
    pub faded: bool,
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
    /// It is caught as a disc of this radius, in field units.
    pub radius: f64,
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
        &self.design.level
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

    /// Every block that still stands, in file order, and then those that have grown.
    pub fn blocks(&self) -> impl Iterator<Item = BlockState<'_>> {
        self.moment(1.0).blocks()
    }

    /// One block, unless it has been destroyed.
    pub fn block(&self, id: BlockId) -> Option<BlockState<'_>> {
        self.block_at(id, self.clock.end)
    }

    /// The name of the power-up that a block drops in this game, random draws included.
    pub fn drop_of(&self, id: BlockId) -> Option<&str> {
        self.level().power_ups.at(self.power_up_in(id)?).map(|(name, _)| name)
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

    /// Whether a power-up hides the blocks in darkness.
    pub fn is_dark(&self) -> bool {
        self.modifiers.is_dark
    }

    /// The height of the floor shield, while there is one.
    pub fn shield(&self) -> Option<f64> {
        self.modifiers.shield
    }
}

pub(super) fn ball_state(ball: &Ball, time: f64) -> BallState {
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
