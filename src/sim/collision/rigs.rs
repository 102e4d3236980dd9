//! How groups move, and carry what is in them.

use std::sync::Arc;

use glam::DVec2;

use super::Frame;
use super::track::Track;
use crate::geometry::{Aabb, Pose};
use crate::level::Level;

/// A group, by its place in the level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GroupId(pub u16);

impl GroupId {
    pub fn find(name: Option<&str>, level: &Level) -> Option<Self> {
        level.groups.index_of(name?).map(|index| Self(index as u16))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Debug)]
struct Rig {
    parent: Option<GroupId>,
    pivot: DVec2,
    /// Degrees a second.
    spin: f64,
    track: Track,
    moves: bool,
}

/// A group's own time, which triggers can stop and turn back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GroupClock {
    /// What it read at the world's time `since`.
    pub reading: f64,
    pub since: f64,
    pub is_running: bool,
    pub runs_back: bool,
}

impl GroupClock {
    fn rate(self) -> f64 {
        match (self.is_running, self.runs_back) {
            (false, _) => 0.0,
            (true, false) => 1.0,
            (true, true) => -1.0,
        }
    }

    pub fn at(self, time: f64) -> f64 {
        self.reading + self.rate() * (time - self.since)
    }
}

/// The motion of every group of a level.
#[derive(Clone, Debug)]
pub(crate) struct Rigs {
    rigs: Arc<[Rig]>,
    pub clocks: Vec<GroupClock>,
    /// The seconds for which a frame's `acceleration` has to hold: one step.
    pub(super) horizon: f64,
}

impl Rigs {
    pub fn new(level: &Level) -> Self {
        let rigs = level.groups.values().map(|group| Rig {
            parent: GroupId::find(group.parent.as_deref(), level),
            pivot: group.pivot.vec(),
            spin: group.spin,
            track: Track::new(group.motion.as_ref()),
            moves: group.moves(),
        });
        let clocks = level.groups.values().map(|group| GroupClock {
            reading: 0.0,
            since: 0.0,
            is_running: group.running,
            runs_back: false,
        });
        Self {
            rigs: rigs.collect(),
            clocks: clocks.collect(),
            horizon: 1.0 / f64::from(level.rules.step_rate),
        }
    }

    /// The group, then its parent, and so on outward.
    #[inline]
    pub fn lineage(&self, group: Option<GroupId>) -> impl Iterator<Item = GroupId> + use<'_> {
        std::iter::successors(group, |group| self.rigs[group.index()].parent)
    }

    #[inline]
    fn moving(&self, group: Option<GroupId>) -> impl Iterator<Item = (&Rig, GroupClock)> {
        let each = self.lineage(group).map(|id| (&self.rigs[id.index()], self.clocks[id.index()]));
        each.filter(|(rig, _)| rig.moves)
    }

    /// The nearest group that moves, of this one and those around it.
    pub fn carrier(&self, group: Option<GroupId>) -> Option<GroupId> {
        self.lineage(group).find(|group| self.rigs[group.index()].moves)
    }

    /// Where `frame`, which is in the field as it was at the start, has been carried to by `time`.
    #[inline]
    pub fn carry(&self, group: Option<GroupId>, frame: Frame, time: f64) -> Frame {
        self.moving(group)
            .fold(frame, |inner, (rig, clock)| rig.carry(inner, clock, time, self.horizon))
    }

    /// How far the groups have turned what they carry, in degrees.
    pub fn turned(&self, group: Option<GroupId>, time: f64) -> f64 {
        self.moving(group).map(|(rig, clock)| rig.spin * clock.at(time)).sum()
    }

    /// Everywhere that a point in `area` can be carried to, and the fastest that it can be.
    pub fn range(&self, group: Option<GroupId>, area: Aabb) -> (Aabb, f64) {
        self.moving(group).fold((area, 0.0), |(area, speed), (rig, _)| {
            let furthest = (area.min - rig.pivot).abs().max((area.max - rig.pivot).abs()).length();
            let turned = if rig.spin == 0.0 { area } else { Aabb::of_disc(rig.pivot, furthest) };
            let travel = rig.track.bounds();
            let range = Aabb { min: turned.min + travel.min, max: turned.max + travel.max };
            (range, speed + rig.track.top_speed() + rig.spin.to_radians().abs() * furthest)
        })
    }
}

impl Rig {
    fn carry(&self, inner: Frame, clock: GroupClock, time: f64, horizon: f64) -> Frame {
        let (reading, rate) = (clock.at(time), clock.rate());
        let mut own = Frame::gliding(Pose::new(self.pivot, self.spin * reading), DVec2::ZERO, 0.0);
        self.track.advance(&mut own, reading, clock.runs_back);
        let own = match clock.is_running {
            true => {
                Frame { velocity: own.velocity * rate, spin: self.spin.to_radians() * rate, ..own }
            }
            false => Frame::gliding(own.pose, DVec2::ZERO, 0.0),
        };
        let arm = inner.pose.at - self.pivot;
        let pose = Pose { at: own.pose.to_world(arm), turn: own.pose.turn.rotate(inner.pose.turn) };
        let pace = inner.velocity.length() + inner.acceleration * horizon;
        let turning =
            own.spin.abs() * (2.0 * pace + own.spin.abs() * (arm.length() + pace * horizon));
        Frame {
            pose,
            velocity: own.velocity_at(pose.at) + own.pose.turn.rotate(inner.velocity),
            spin: own.spin + inner.spin,
            acceleration: own.acceleration + inner.acceleration + turning,
            smooth_for: own.smooth_for.min(inner.smooth_for),
        }
    }
}
