//! Where two bodies touch, for things that are not discs: debris and the paddle.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::Body;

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

pub(crate) fn manifold(first: &Body, second: &Body) -> Manifold {
    let flipped = |manifold: Manifold| Manifold { normal: -manifold.normal, ..manifold };
    match (first, second) {
        (Body::Disc { centre, radius }, _) => {
            let gap = second.gap(*centre);
            let separation = gap.distance - radius;
            let points = smallvec![(*centre - gap.normal * *radius, separation)];
            Manifold { normal: gap.normal, separation, points }
        }
        (_, Body::Disc { .. }) => flipped(manifold(second, first)),
        (_, Body::Curve(_)) => {
            let parts = second.convex_parts(first.bounds().grown(NEAR));
            let touches = parts.iter().map(|part| manifold(first, part));
            let apart = Manifold { normal: DVec2::Y, separation: NEAR, points: SmallVec::new() };
            touches.min_by(|a, b| a.separation.total_cmp(&b.separation)).unwrap_or(apart)
        }
        (Body::Curve(_), _) => flipped(manifold(second, first)),
        (Body::Box(_) | Body::Hull { .. }, Body::Box(_) | Body::Hull { .. }) => {
            let rounding = first.rounding() + second.rounding();
            let (first, second) = (first.corners(), second.corners());
            let on_second = against_best_face(&first, &second, rounding);
            let on_first = against_best_face(&second, &first, rounding);
            if on_first.separation > on_second.separation { flipped(on_first) } else { on_second }
        }
    }
}

/// Finds the face of `owner` that best parts it from `visitor`, and clips the visitor to it.
fn against_best_face(visitor: &[DVec2], owner: &[DVec2], rounding: f64) -> Manifold {
    let side = |corners: &[DVec2], index: usize| {
        let (from, to) = (corners[index], corners[(index + 1) % corners.len()]);
        (from, to, -(to - from).normalize_or_zero().perp())
    };
    let (mut best, mut separation) = (0, f64::NEG_INFINITY);
    for index in 0..owner.len() {
        let (from, _, normal) = side(owner, index);
        let nearest = visitor.iter().map(|&c| normal.dot(c - from)).fold(f64::INFINITY, f64::min);
        if nearest > separation {
            (best, separation) = (index, nearest);
        }
    }
    let (from, to, normal) = side(owner, best);
    let facing = (0..visitor.len()).map(|index| side(visitor, index));
    let (a, b, _) = facing
        .min_by(|x, y| x.2.dot(normal).total_cmp(&y.2.dot(normal)))
        .unwrap_or((from, to, normal));

    let along = |point: DVec2| normal.perp_dot(point - from);
    let length = along(to);
    let mut points = SmallVec::new();
    if along(a).max(along(b)) >= 0.0 && along(a).min(along(b)) <= length {
        for (end, other) in [(a, b), (b, a)] {
            let excess = along(end).clamp(0.0, length) - along(end);
            let share = if excess == 0.0 { 0.0 } else { excess / (along(other) - along(end)) };
            let point = end.lerp(other, share);
            points.push((point, normal.dot(point - from) - rounding));
        }
    }
    Manifold { normal, separation: separation - rounding, points }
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
