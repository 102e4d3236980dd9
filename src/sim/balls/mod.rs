//! The balls: how they come into play, find their contacts, bounce, and are kept in free space.
//!
//! A ball is named by its index in the list, which holds until the end of a step.

mod ball;
mod bounce;
mod discrete;
mod flight;
mod forecast;
mod heading;
mod meetings;
mod modifiers;
mod momentum;
mod patch;
mod prefetch;
mod resting;
mod room;
mod search;
mod serve;
mod settle;
mod split;
mod squeeze;
mod state;
mod surroundings;
mod swept;
mod zones;

use glam::DVec2;

pub(crate) use self::ball::Ball;
pub(crate) use self::forecast::{Probe, Sighting};
use self::meetings::Meetings;
pub(crate) use self::patch::SavedBall;
#[cfg(test)]
pub(crate) use self::prefetch::{BALLS_CACHED, BLOCKS_CACHED};
pub use self::state::BallState;
pub(crate) use self::surroundings::Surroundings;
use super::blocks::Hit;
use super::collision::Leg;
use super::common::{Scratch, StateHash, Step, Tag, bytes_of};
use crate::level::{BlockId, Layer, Matrix};

/// In `due`: the ball's leg has changed, and what lies ahead is not yet known.
const UNKNOWN: f64 = f64::NEG_INFINITY;

/// What a ball's contact does to the thing that it met. The world carries it out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reaction {
    Strike(BlockId, Hit),
    /// An impulse on a piece of debris.
    Push {
        piece: usize,
        time: f64,
        point: DVec2,
        impulse: DVec2,
    },
    /// It has touched the paddle, which ends a combo.
    Returned,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Balls {
    /// In the order of their ids.
    list: Vec<Ball>,
    /// For each ball, the rank of `ahead`. It stands apart so that a quiet step reads nothing else.
    due: Vec<f64>,
    next_id: u64,
    /// How many are on the paddle.
    held: usize,
    any_unsettled: bool,
    any_lost: bool,
    /// One bit for each layer that a ball may be on.
    layers: u32,
    /// Whether any two balls may meet.
    collide: bool,
    meetings: Scratch<Meetings>,
    /// The balls that may have a contact in this step.
    busy: Scratch<Vec<u32>>,
}

impl Balls {
    /// Every ball, with those that were lost in this step.
    #[inline]
    pub fn all(&self) -> &[Ball] {
        &self.list
    }

    #[inline]
    pub fn any_held(&self) -> bool {
        self.held > 0
    }

    #[inline]
    pub fn any_off_the_paddle(&self) -> bool {
        self.list.len() > self.held
    }

    #[inline]
    pub fn any_lost(&self) -> bool {
        self.any_lost
    }

    /// Whether any ball may meet something on `layer`.
    #[inline]
    pub fn may_meet(&self, layer: Layer, matrix: &Matrix) -> bool {
        matrix.row(layer) & self.layers != 0
    }

    /// The balls that meet something on `layer`, each with its index.
    #[inline]
    pub fn meeting(&self, layer: Layer, matrix: &Matrix) -> impl Iterator<Item = (usize, &Ball)> {
        let balls = if self.may_meet(layer, matrix) { &self.list[..] } else { &[] };
        balls
            .iter()
            .enumerate()
            .filter(move |(_, ball)| !ball.lost && matrix.meets(ball.layer, layer))
    }

    /// Sets a ball off on a new leg, with `velocity` as its own.
    #[inline]
    fn start_leg(&mut self, index: usize, from: DVec2, start: f64, velocity: DVec2) {
        let ball = &mut self.list[index];
        if start > ball.leg.start {
            ball.earlier = ball.leg;
        }
        ball.leg = Leg { from, velocity, start };
        ball.velocity = velocity;
        ball.legs = ball.legs.wrapping_add(1);
        self.due[index] = UNKNOWN;
    }

    /// Stops a trapped ball until the end of the step, when it is given a free place.
    fn halt(&mut self, index: usize, at: DVec2, step: &Step) {
        self.start_leg(index, at, step.clock.end, self.list[index].velocity);
        self.unsettle(index);
    }

    pub fn hash(&self, now: f64, hash: &mut StateHash) {
        for ball in &self.list {
            let (at, velocity) = (ball.leg.at(now), ball.velocity);
            let flags = f64::from(u8::from(ball.spec.ghost) + 2 * u8::from(ball.hold.is_some()));
            hash.add(Tag::Ball, &[at.x, at.y, velocity.x, velocity.y, ball.radius, flags]);
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.list) + bytes_of(&self.due)
    }
}
