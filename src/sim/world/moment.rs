use super::World;
use crate::level::Point;
use crate::sim::balls::BallState;
use crate::sim::blocks::BlockState;
use crate::sim::debris::DebrisState;
use crate::sim::groups::GroupState;
use crate::sim::paddle::PaddleState;
use crate::sim::pickups::PickupState;
use crate::sim::zones::ZoneState;

/// What moves in a world, as it was part of the way through the last step. Draw this, and motion is
/// smooth at any frame rate.
///
/// ```
/// let level = carom::Level::from_ron("Level(version: 1, balls: [(at: (12, 3), velocity: (0, 100))])")?;
/// let mut world = carom::World::new(&level, 0)?;
/// world.step(carom::Input::default());
/// assert_eq!(world.moment(0.5).balls().map(|ball| ball.at.y).sum::<f64>(), 3.5);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    pub(super) world: &'a World,
    pub(super) time: f64,
}

impl<'a> Moment<'a> {
    /// Every ball, oldest first.
    pub fn balls(self) -> impl Iterator<Item = BallState> {
        self.world.balls_at(self.time)
    }

    /// Every block that still stands, in file order, and then those that have grown.
    pub fn blocks(self) -> impl Iterator<Item = BlockState<'a>> {
        self.world.blocks.states(self.time)
    }

    /// Every group, in file order, whether it is there or not.
    pub fn groups(self) -> impl Iterator<Item = GroupState<'a>> {
        self.world.blocks.groups().states(self.time, self.world.level())
    }

    /// Every zone, in file order, whether it is there or not.
    pub fn zones(self) -> impl Iterator<Item = ZoneState<'a>> {
        self.world.zones.states(self.time, self.world.level(), self.world.blocks.groups())
    }

    /// The paddle, if the level has one.
    pub fn paddle(self) -> Option<PaddleState> {
        self.world.paddle_at(self.time)
    }

    /// The corners of each of the paddle's parts, in place and stretched, anticlockwise.
    pub fn paddle_outlines(self) -> impl Iterator<Item = Vec<Point>> {
        let centre = self.paddle().map(|paddle| paddle.at).unwrap_or_default();
        self.world.paddle_bodies().map(move |body| body.moved(centre.vec()).outline())
    }

    /// Every piece of debris.
    pub fn debris(self) -> impl Iterator<Item = DebrisState<'a>> {
        self.world.debris_at(self.time)
    }

    /// Every pickup.
    pub fn pickups(self) -> impl Iterator<Item = PickupState<'a>> {
        self.world.pickups_at(self.time)
    }

    /// The centre of every laser shot.
    pub fn shots(self) -> impl Iterator<Item = Point> {
        self.world.shots_at(self.time)
    }
}
