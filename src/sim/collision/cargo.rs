use super::courses::Courses;
use super::leg::Way;
use super::mover::Mover;
use super::{BroadPhase, Frame, GroupId, Rigs};
use crate::geometry::Aabb;

/// What the index has of a cargo for some time: its frame at the start, and its travellers' courses.
pub(super) type Known<'a> = (Option<&'a Frame>, Option<&'a Courses>);

/// The movers that one group carries. They are searched in its frame.
#[derive(Debug)]
pub(super) struct Cargo {
    group: GroupId,
    /// Everywhere that they can be in the field, and in the group's frame.
    range: Aabb,
    pub own_range: Aabb,
    top_speed: f64,
    /// The places, in the list of movers, of those that keep their place in the group and of the rest.
    riders: Vec<u32>,
    pub travellers: Vec<u32>,
    /// Those two lists by their own ranges.
    ranges: [BroadPhase; 2],
}

impl Cargo {
    pub fn new(group: GroupId, places: &[u32], movers: &[Mover], rigs: &Rigs) -> Self {
        let range_of = |place: &u32| movers[*place as usize].own_range;
        let own_range = places.iter().map(range_of).fold(Aabb::EMPTY, Aabb::union);
        let (range, top_speed) = rigs.range(Some(group), own_range);
        let (riders, travellers): (Vec<u32>, Vec<u32>) =
            places.iter().partition(|&&place| movers[place as usize].top_speed == 0.0);
        let ranges = [&riders, &travellers].map(|places| {
            let mut ranges = BroadPhase::default();
            ranges.fill(own_range, places.iter().map(range_of).map(Some));
            ranges
        });
        Self { group, range, own_range, top_speed, riders, travellers, ranges }
    }

    /// Where the field's origin has been carried to.
    pub fn frame(&self, time: f64, rigs: &Rigs) -> Frame {
        rigs.carry(Some(self.group), Frame::STILL, time)
    }

    /// A way in the group's frame that covers `way`. `frame` is at its start, if that is known.
    #[inline]
    fn local(&self, way: &Way, frame: Option<&Frame>, rigs: &Rigs) -> Option<Way> {
        if !self.range.touches(way.bounds()) {
            return None;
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
        Some(Way {
            from: frame.pose.to_local(from),
            velocity: frame.pose.unturned(relative),
            radius: radius + stray,
            ..*way
        })
    }

    /// Visits the places of the movers that the disc may touch, and returns how many tests that took.
    #[inline]
    pub fn along(
        &self,
        way: &Way,
        (frame, courses): Known,
        rigs: &Rigs,
        mut visit: impl FnMut(u32),
    ) -> usize {
        let Some(local) = self.local(way, frame, rigs) else { return 1 };
        let among_riders =
            self.ranges[0].near(local.bounds(), |item| visit(self.riders[item as usize]));
        among_riders
            + match courses {
                _ if self.travellers.is_empty() => 0,
                Some(courses) => courses.along(&local, visit),
                None => self.ranges[1]
                    .near(local.bounds(), |item| visit(self.travellers[item as usize])),
            }
    }

    /// The same for a whole step. Of those that `is_wanted`, it visits the same whatever is known.
    pub fn near(
        &self,
        way: &Way,
        (frame, courses): Known,
        movers: &[Mover],
        rigs: &Rigs,
        is_wanted: impl Fn(&Mover) -> bool,
        mut visit: impl FnMut(&Mover),
    ) {
        let Some(area) = self.local(way, frame, rigs).map(|local| local.bounds()) else { return };
        let mut test = |place: u32, is_near: bool| {
            let mover = &movers[place as usize];
            if is_wanted(mover) && (is_near || mover.comes_near(area, way.start, way.span)) {
                visit(mover);
            }
        };
        self.ranges[0].near(area, |item| test(self.riders[item as usize], true));
        match courses {
            Some(courses) => courses.near(area, way.start, |place| test(place, false)),
            None => self.ranges[1].near(area, |item| test(self.travellers[item as usize], false)),
        };
    }
}
