use glam::DVec2;

use super::track::Track;
use super::{Frame, GroupId, Rigs};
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

    /// Whether it may touch `area` within `span` seconds of `time`, if no group carried it.
    pub fn comes_near(&self, area: Aabb, time: f64, span: f64) -> bool {
        let bounds =
            || self.extent.moved(self.own_frame(time).pose.at).grown(self.top_speed * span);
        self.own_range.touches(area) && bounds().touches(area)
    }

    /// As if no group carried it.
    #[inline]
    pub fn own_frame(&self, time: f64) -> Frame {
        let mut frame = Frame::gliding(
            Pose::new(self.home, self.spin * time),
            DVec2::ZERO,
            self.spin.to_radians(),
        );
        self.track.advance(&mut frame, time, false);
        frame
    }

    #[inline]
    pub fn frame(&self, time: f64, rigs: &Rigs) -> Frame {
        rigs.carry(self.carrier, self.own_frame(time), time)
    }
}
