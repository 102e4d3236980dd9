use glam::DVec2;

use super::mover_index::Way;
use super::track::Track;
use super::{BroadPhase, Frame, GroupId, Rigs};
use crate::geometry::{Aabb, Body, Pose};
use crate::level::{Block, BlockId};

/// A block that travels or spins, by itself or with a group.
#[derive(Clone, Debug)]
pub(crate) struct Mover {
    pub id: BlockId,
    /// About its own centre, at its starting angle.
    pub body: Body,
    /// Everywhere that it can ever be.
    pub range: Aabb,
    /// The same, if no group carried it.
    pub own_range: Aabb,
    /// The nearest group around it that moves.
    pub carrier: Option<GroupId>,
    /// Around it at any angle that its own spin gives it, about its centre.
    pub extent: Aabb,
    /// Of its centre, if no group carried it.
    pub top_speed: f64,
    home: DVec2,
    /// Degrees a second.
    spin: f64,
    track: Track,
}

impl Mover {
    pub fn new(id: BlockId, block: &Block, group: Option<GroupId>, rigs: &Rigs) -> Self {
        let (track, home, carrier) =
            (Track::new(block.motion.as_ref()), block.at.vec(), rigs.carrier(group));
        let body = Body::new(&block.shape, Pose::new(DVec2::ZERO, block.angle));
        let own_range = match block.moves() {
            true => track.bounds().moved(home).grown(block.shape.reach()),
            false => body.bounds().moved(home),
        };
        let (range, _) = rigs.range(carrier, own_range);
        let extent = if block.spin == 0.0 {
            body.bounds()
        } else {
            Aabb::of_disc(DVec2::ZERO, block.shape.reach())
        };
        Self {
            id,
            body,
            range,
            own_range,
            carrier,
            extent,
            top_speed: track.top_speed(),
            home,
            spin: block.spin,
            track,
        }
    }

    /// How far it has turned from its starting angle, in degrees.
    pub fn turned(&self, time: f64, rigs: &Rigs) -> f64 {
        self.spin * time + rigs.turned(self.carrier, time)
    }

    /// For one that no group carries: around all that it can cover within `span` seconds of `time`.
    pub fn bounds_from(&self, time: f64, span: f64, rigs: &Rigs) -> Aabb {
        self.extent.moved(self.frame(time, rigs).pose.at).grown(self.top_speed * span)
    }

    #[inline]
    pub fn frame(&self, time: f64, rigs: &Rigs) -> Frame {
        let mut frame = Frame::gliding(
            Pose::new(self.home, self.spin * time),
            DVec2::ZERO,
            self.spin.to_radians(),
        );
        self.track.advance(&mut frame, time, false);
        rigs.carry(self.carrier, frame, time)
    }
}

/// The movers that one group carries, indexed as they are at the start. They are searched in its frame.
#[derive(Debug)]
pub(super) struct Cargo {
    group: GroupId,
    range: Aabb,
    top_speed: f64,
    /// Their places in the list of movers, by their numbers in `broad_phase`.
    places: Vec<u32>,
    broad_phase: BroadPhase,
}

impl Cargo {
    /// `items` are the movers' places, each with its own range.
    pub fn new(group: GroupId, items: &[(u32, Aabb)], rigs: &Rigs) -> Self {
        let bounds = items.iter().fold(Aabb::EMPTY, |all, (_, range)| all.union(*range));
        let ((range, top_speed), mut broad_phase) =
            (rigs.range(Some(group), bounds), BroadPhase::default());
        broad_phase.fill(bounds, items.iter().map(|(_, range)| Some(*range)));
        Self {
            group,
            range,
            top_speed,
            places: items.iter().map(|(place, _)| *place).collect(),
            broad_phase,
        }
    }

    /// Where the field's origin has been carried to.
    pub fn frame(&self, time: f64, rigs: &Rigs) -> Frame {
        rigs.carry(Some(self.group), Frame::STILL, time)
    }

    /// Visits the places of the movers that the disc may touch. `frame` is at the way's start, if that is known.
    #[inline]
    pub fn along(
        &self,
        way: &Way,
        frame: Option<&Frame>,
        rigs: &Rigs,
        mut visit: impl FnMut(u32),
    ) -> usize {
        if !self.range.touches(way.bounds()) {
            return 1;
        }
        let Way { from, velocity, radius, start, span } = *way;
        let frame = frame.copied().unwrap_or_else(|| self.frame(start, rigs));
        let (relative, stray) = if span <= frame.smooth_for && span <= rigs.horizon * 1.001 {
            (
                velocity - frame.velocity_at(from),
                frame.bend(from, velocity, span) * span * span / 2.0,
            )
        } else {
            (velocity, self.top_speed * span)
        };
        let local = Way {
            from: frame.pose.to_local(from),
            velocity: frame.pose.unturned(relative),
            radius: radius + stray,
            ..*way
        };
        self.broad_phase.near(local.bounds(), |item| visit(self.places[item as usize]))
    }
}
