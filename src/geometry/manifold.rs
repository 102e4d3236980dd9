//! Where two bodies touch, for things that are not discs: debris and the paddle.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::{Body, Convex, Gap};

/// Parts of a curve that are further than this from a body are not looked at.
const NEAR: f64 = 0.25;

#[derive(Clone, Debug)]
pub(crate) struct Manifold {
    /// From the second body to the first.
    pub normal: DVec2,
    /// A lower bound on the distance along the normal; negative when they overlap.
    pub separation: f64,
    /// Up to two places, each with the distance there.
    pub points: SmallVec<[(DVec2, f64); 2]>,
}

impl Manifold {
    /// `gap` is from the disc's centre to the second body.
    pub(super) fn of_disc(centre: DVec2, radius: f64, gap: Gap) -> Self {
        let separation = gap.distance - radius;
        Self {
            normal: gap.normal,
            separation,
            points: smallvec![(centre - gap.normal * radius, separation)],
        }
    }

    pub(super) fn flipped(self) -> Self {
        Self { normal: -self.normal, ..self }
    }
}

pub(crate) fn manifold(first: &Body, second: &Body) -> Manifold {
    let apart = || Manifold { normal: DVec2::Y, separation: NEAR, points: SmallVec::new() };
    match (first, second) {
        (&Body::Disc { centre, radius }, _) => {
            Manifold::of_disc(centre, radius, second.gap(centre))
        }
        (_, Body::Disc { .. }) | (Body::Curve(_), Body::Box(_) | Body::Hull { .. }) => {
            manifold(second, first).flipped()
        }
        (_, Body::Curve(_)) => {
            let parts = second.convex_parts(first.bounds().grown(NEAR));
            let touches = parts.iter().map(|part| manifold(first, part));
            touches.min_by(|a, b| a.separation.total_cmp(&b.separation)).unwrap_or_else(apart)
        }
        (Body::Box(_) | Body::Hull { .. }, Body::Box(_) | Body::Hull { .. }) => {
            let (ours, theirs) = (first.edges(), second.edges());
            let theirs = Convex { edges: &theirs, rounding: second.rounding() };
            Convex { edges: &ours, rounding: first.rounding() }
                .manifold(theirs, f64::INFINITY)
                .unwrap_or_else(apart)
        }
    }
}

/// How far `mover` can slide along the unit vector `way`, up to `most`, before `obstacle` stops it.
pub(crate) fn slide_distance(mover: &Body, way: DVec2, most: f64, obstacle: &Body) -> f64 {
    // Going this far in tells a real obstacle from one that the mover merely slides along.
    const PROBE: f64 = 1e-7;
    if obstacle.is_curve() || mover.is_curve() {
        let swept = |body: &Body, way: DVec2| body.bounds().union(body.bounds().moved(way * most));
        let obstacles = obstacle.convex_parts(swept(mover, way));
        return obstacles.iter().fold(most, |most, obstacle| {
            let movers = mover.convex_parts(swept(obstacle, -way));
            movers.iter().fold(most, |most, part| slide_distance(part, way, most, obstacle))
        });
    }
    let mut travelled = 0.0;
    for _ in 0..32 {
        let touch = manifold(&mover.moved(way * travelled), obstacle);
        let closing = -touch.normal.dot(way);
        if closing <= 1e-9 {
            return most;
        }
        if touch.separation < -PROBE / 2.0 {
            return (travelled + touch.separation / closing).max(0.0);
        }
        travelled += (touch.separation + PROBE) / closing;
        if travelled - PROBE / closing >= most {
            return most;
        }
    }
    travelled.min(most)
}

#[cfg(test)]
mod tests {
    use super::super::{Pose, Shape};
    use super::*;

    fn block(x: f64, y: f64) -> Body {
        Body::new(&Shape::default(), Pose::new(DVec2::new(x, y), 0.0))
    }

    #[test]
    fn stacked_blocks_touch_at_the_ends_of_their_shared_stretch() {
        let touch = manifold(&block(0.5, 0.75), &block(0.0, 0.0));
        assert_eq!((touch.normal, touch.separation), (DVec2::Y, -0.25));
        assert_eq!(touch.points.iter().map(|(at, _)| at.x).collect::<Vec<_>>(), [-0.5, 1.0]);
    }

    #[test]
    fn a_slide_stops_at_a_block_in_the_way_and_passes_one_that_it_brushes() {
        let slide = |obstacle: &Body| slide_distance(&block(0.0, 0.0), DVec2::X, 10.0, obstacle);
        assert!((slide(&block(5.0, 0.0)) - 3.0).abs() < 1e-9);
        assert_eq!(slide(&block(5.0, 1.0)), 10.0);
        assert_eq!(slide(&block(-2.0, 0.0)), 10.0);
    }
}
