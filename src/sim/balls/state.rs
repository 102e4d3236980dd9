use super::{Ball, Balls};
use crate::level::{Layer, Point};
use crate::sim::common::BallId;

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

impl Balls {
    #[inline]
    pub fn states(&self, time: f64) -> impl Iterator<Item = BallState> {
        self.list.iter().filter(|ball| !ball.lost).map(move |ball| ball.state(time))
    }

    pub fn state(&self, id: BallId, time: f64) -> Option<BallState> {
        self.find(id).map(|ball| ball.state(time))
    }

    pub fn layer_of(&self, id: BallId) -> Option<Layer> {
        self.find(id).map(|ball| ball.layer)
    }

    pub(super) fn find(&self, id: BallId) -> Option<&Ball> {
        self.list.binary_search_by_key(&id, |ball| ball.id).ok().map(|index| &self.list[index])
    }
}

impl Ball {
    #[inline]
    pub fn state(&self, time: f64) -> BallState {
        let leg = if time < self.leg.start { &self.earlier } else { &self.leg };
        BallState {
            id: self.id,
            at: Point::of(leg.at(time)),
            velocity: Point::of(self.velocity),
            radius: self.radius,
            ghost: self.spec.ghost,
            held: self.hold.is_some(),
        }
    }
}
