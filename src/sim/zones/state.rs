use super::Zones;
use crate::level::{Level, Point, Zone};
use crate::sim::groups::Groups;

/// A zone in play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ZoneState<'a> {
    /// Its name.
    pub name: &'a str,
    /// The zone as the level has it.
    pub zone: &'a Zone,
    /// Its centre now.
    pub at: Point,
    /// Its rotation now, in degrees.
    pub angle: f64,
    /// False while its group is not there.
    pub present: bool,
}

impl Zones {
    pub fn states<'a>(
        &'a self,
        time: f64,
        level: &'a Level,
        groups: &'a Groups,
    ) -> impl Iterator<Item = ZoneState<'a>> {
        self.0.iter().zip(level.zones.iter()).map(move |(area, (name, zone))| ZoneState {
            name,
            zone,
            at: Point::of(area.frame(time, groups).pose.at),
            angle: zone.angle + groups.rigs().turned(area.group, time),
            present: groups.is_present(area.group),
        })
    }
}
