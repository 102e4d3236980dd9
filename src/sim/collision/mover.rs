use glam::DVec2;

use super::track::Track;
use super::{Frame, GroupId, Rigs};
use crate::geometry::{Aabb, Body, Grid, Pose};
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
        Self { id, body, range, own_range, carrier, home, spin: block.spin, track }
    }

    /// How far it has turned from its starting angle, in degrees.
    pub fn turned(&self, time: f64, rigs: &Rigs) -> f64 {
        self.spin * time + rigs.turned(self.carrier, time)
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
    /// Around them all, at the start.
    bounds: Aabb,
    range: Aabb,
    top_speed: f64,
    /// Their places in the list of movers. Its origin is the low corner of `bounds`.
    grid: Grid,
}

impl Cargo {
    /// `items` are the movers' places, each with its own range.
    pub fn new(group: GroupId, mut items: Vec<(u32, Aabb)>, rigs: &Rigs) -> Self {
        let bounds = items.iter().fold(Aabb::EMPTY, |all, (_, range)| all.union(*range));
        items.iter_mut().for_each(|(_, range)| *range = range.moved(-bounds.min));
        let (range, top_speed) = rigs.range(Some(group), bounds);
        let grid = Grid::new(bounds.size().max(DVec2::ONE), 0.0, &items);
        Self { group, bounds, range, top_speed, grid }
    }

    /// Visits, once each, the movers that may touch `area` within `span` seconds of `time`.
    pub fn near<'a>(
        &self,
        area: Aabb,
        (time, span): (f64, f64),
        movers: &'a [Mover],
        rigs: &Rigs,
        visit: impl FnMut(&'a Mover),
    ) {
        if !self.range.touches(area) {
            return;
        }
        let origin = rigs.carry(Some(self.group), Frame::STILL, time).pose;
        let reach = area.size().length() / 2.0 + self.top_speed * span + 1e-6;
        let area = Aabb::of_disc(origin.to_local(area.centre()), reach);
        if self.bounds.touches(area) {
            let listed = self.grid.near(area.moved(-self.bounds.min));
            let mut places: smallvec::SmallVec<[u32; 16]> =
                listed.filter(|&place| movers[place as usize].own_range.touches(area)).collect();
            places.sort_unstable();
            places.dedup();
            places.into_iter().map(|place| &movers[place as usize]).for_each(visit);
        }
    }
}
