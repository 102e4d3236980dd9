use super::Groups;
use crate::geometry::Pose;
use crate::level::{Group, Level, Point};
use crate::sim::collision::Frame;

/// A group in play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupState<'a> {
    /// Its name.
    pub name: &'a str,
    /// The group as the level has it.
    pub group: &'a Group,
    /// Where its pivot is now.
    pub pivot: Point,
    /// How far it has turned since the start, with its parents, in degrees.
    pub angle: f64,
    /// What is left of its health, if it has any.
    pub health: Option<u32>,
    /// Whether it is there.
    pub present: bool,
}

impl Groups {
    pub fn states<'a>(
        &'a self,
        time: f64,
        level: &'a Level,
    ) -> impl Iterator<Item = GroupState<'a>> {
        self.ids().zip(level.groups.iter()).map(move |(id, (name, group))| {
            let start = Frame { pose: Pose::new(group.pivot.vec(), 0.0), ..Frame::STILL };
            GroupState {
                name,
                group,
                pivot: Point::of(self.rigs.carry(Some(id), start, time).pose.at),
                angle: self.rigs.turned(Some(id), time) + 0.0,
                health: self.health(id),
                present: self.is_present(Some(id)),
            }
        })
    }
}
