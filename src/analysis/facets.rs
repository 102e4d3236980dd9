//! Paddles made of flat facets: evenly curved, or shaped so that true reflections follow a curve.

use glam::DVec2;

use super::paddle_response;
use crate::geometry::direction;
use crate::level::{Level, Part, Point, Response, Shape};

const THICKNESS: f64 = 0.35;

/// Facets with these tilts, left to right, for a ball of `radius` that falls straight down.
///
/// It is the path of the ball's centre that is cut into equal widths, and the surface lies one
/// radius under it. The ball rolls round a ridge between two facets, turning smoothly from one to
/// the other; over a valley the facets simply meet.
fn faceted(tilts: &[f64], width: f64, radius: f64) -> Vec<Part> {
    let normal = |index: usize| direction(90.0 + tilts[index]);
    let share = width / tilts.len() as f64;
    let mut joints = vec![DVec2::new(-width / 2.0, 0.0)];
    let mut height = radius / normal(0).y;
    for index in 0..tilts.len() {
        height -= share * normal(index).x / normal(index).y;
        let next = normal((index + 1).min(tilts.len() - 1));
        let centre = DVec2::new(-width / 2.0 + share * (index + 1) as f64, height);
        let is_tip = index + 1 == tilts.len();
        let down = if is_tip {
            DVec2::Y / next.y
        } else {
            (normal(index) + next) / (1.0 + normal(index).dot(next))
        };
        joints.push(centre - down * radius);
    }
    let middle = joints.iter().map(|joint| joint.y).fold(0.0, f64::max) - 0.25;
    let tidy = |point: DVec2| Point::of((point * 1e4).round() / 1e4 + 0.0);
    let facet = |ends: &[DVec2]| {
        let (centre, below) = ((ends[0] + ends[1]) / 2.0, DVec2::NEG_Y * THICKNESS);
        let corners = [ends[0] + below, ends[1] + below, ends[1], ends[0]];
        let at = tidy(centre - DVec2::Y * middle);
        Part::new(
            Shape::Polygon(
                corners.map(|corner| tidy(corner - DVec2::Y * middle - at.vec())).into(),
            ),
            at,
            0.0,
        )
    };
    joints.windows(2).filter(|ends| ends[1].x - ends[0].x > 0.02).map(facet).collect()
}

/// An arch whose end facets are tilted by `tilt` degrees.
pub(crate) fn arch(count: usize, width: f64, tilt: f64) -> Vec<Part> {
    let lean = |index: usize| {
        if count > 1 { tilt * (1.0 - 2.0 * index as f64 / (count - 1) as f64) } else { 0.0 }
    };
    faceted(&(0..count).map(lean).collect::<Vec<_>>(), width, 0.0)
}

/// The facets whose reflections of a ball falling straight down come nearest to `wanted`.
pub(crate) fn facets_for(wanted: &Response, count: usize, width: f64, radius: f64) -> Vec<Part> {
    // A mirror that is tilted by some angle turns the ball by twice as much.
    let tilt = |index: usize| {
        (wanted.heading((2 * index + 1) as f64 / count as f64 - 1.0).unwrap_or(90.0) - 90.0) / 2.0
    };
    faceted(&(0..count).map(tilt).collect::<Vec<_>>(), width, radius)
}

/// The most that the level's paddle misses `wanted` by, in degrees, before the clamp, in the simulation.
pub(crate) fn worst_miss(level: &Level, wanted: &Response) -> Option<f64> {
    let samples = paddle_response(level, 270.0, 600).into_iter();
    samples
        .filter_map(|sample| Some((wanted.heading(sample.offset)? - sample.unclamped).abs()))
        .reduce(f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::heading;
    use crate::level::Ball;
    use crate::sim::tests::{bounces, level, play, start};

    #[test]
    fn fifteen_facets_reflect_within_five_degrees_of_steering_across_the_paddle() {
        let mut level = level("");
        level.paddle.as_mut().unwrap().parts = facets_for(&Response::Steer(60.0), 15, 4.0, 0.25);
        let mut worst: f64 = 0.0;
        for offset in (-200..=200).map(|step| f64::from(step) / 200.0) {
            level.balls = vec![Ball::new([12.0 + 2.0 * offset, 3.0], [0.0, -10.0])];
            let first = bounces(&play(&mut start(&level), 0.3))[0];
            worst = worst.max((heading(first.velocity) - (90.0 - 60.0 * offset)).abs());
        }
        assert!(worst < 5.0, "{worst}");
        assert!((worst_miss(&level, &Response::Steer(60.0)).unwrap() - worst).abs() < 0.5);
    }

    #[test]
    fn an_arch_is_as_wide_and_as_steep_as_asked() {
        let mut level = level("");
        level.paddle.as_mut().unwrap().parts = arch(5, 6.0, 20.0);
        let samples = paddle_response(&level, 270.0, 5);
        let turns: Vec<f64> =
            samples.iter().map(|sample| (sample.outgoing * 10.0).round() / 10.0).collect();
        assert_eq!(
            (turns, level.paddle.unwrap().bounds().size().x),
            (vec![130.0, 110.0, 90.0, 70.0, 50.0], 6.0)
        );
    }
}
