//! The zones in play: where they are, the forces in them, and when a ball's centre crosses their edges.
//!
//! A zone is named by its place in the level's list. Each ball keeps the list of those that it is in.

mod search;
mod state;

use std::sync::Arc;

use glam::DVec2;

pub use self::state::ZoneState;
use super::collision::{Frame, GroupId};
use super::groups::Groups;
use crate::geometry::{Aabb, Body, Pose};
use crate::level::{Layer, Level, Zone, ZoneEffect};

#[derive(Debug)]
struct Area {
    /// About its own centre, unturned.
    body: Body,
    start: Pose,
    /// Everywhere that it can ever be.
    range: Aabb,
    group: Option<GroupId>,
    moves: bool,
    /// One bit for each layer whose balls enter it.
    layers: u32,
    exit: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Zones(Arc<[Area]>);

impl Zones {
    pub fn new(level: &Level, groups: &Groups) -> Self {
        if level.zones.is_empty() {
            return Self::default();
        }
        let matrix = level.layers.matrix();
        let area = |zone: &Zone| {
            let group = GroupId::find(zone.group.as_deref(), level);
            let layer = zone.layer.as_ref().and_then(|name| level.layers.find(name));
            Area {
                body: Body::new(&zone.shape, Pose::ORIGIN),
                start: zone.pose(),
                range: groups.rigs().range(group, Body::new(&zone.shape, zone.pose()).bounds()).0,
                group,
                moves: groups.rigs().carrier(group).is_some(),
                layers: layer.map_or(u32::MAX, |layer| matrix.row(layer)),
                exit: zone
                    .does
                    .exit()
                    .and_then(|name| level.zones.index_of(name))
                    .map(|exit| exit as u32),
            }
        };
        Self(level.zones.values().map(area).collect())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The acceleration of a ball at `at` from the zones that it is `inside`.
    pub fn force(
        &self,
        inside: &[u32],
        at: DVec2,
        time: f64,
        level: &Level,
        groups: &Groups,
    ) -> DVec2 {
        let force = |&zone: &u32| match level.zones.at(zone as usize)?.1.does {
            ZoneEffect::Push(x, y) => Some(DVec2::new(x, y)),
            ZoneEffect::Attract(strength) => Some(
                (self.0[zone as usize].frame(time, groups).pose.at - at).normalize_or_zero()
                    * strength,
            ),
            ZoneEffect::Nothing | ZoneEffect::Portal(_) => None,
        };
        inside.iter().filter_map(force).sum()
    }

    /// If `zone` is a portal whose exit is there: that exit, and the two zones' poses.
    pub fn passage(&self, zone: u32, time: f64, groups: &Groups) -> Option<(u32, [Pose; 2])> {
        let exit = self.0[zone as usize].exit.filter(|&exit| exit != zone)?;
        let ends = [zone, exit].map(|end| &self.0[end as usize]);
        groups
            .is_present(ends[1].group)
            .then(|| (exit, ends.map(|end| end.frame(time, groups).pose)))
    }
}

impl Area {
    fn frame(&self, time: f64, groups: &Groups) -> Frame {
        groups.rigs().carry(self.group, Frame { pose: self.start, ..Frame::STILL }, time)
    }

    fn takes(&self, layer: Layer, groups: &Groups) -> bool {
        self.layers >> layer.0 & 1 == 1 && groups.is_present(self.group)
    }
}
