use glam::DVec2;

use crate::geometry::{direction, heading};
use crate::level::{Ball, Layers, Level, Paddle, Point, Rules};
use crate::sim::{EventKind, Input, Surface, World};

/// Where the paddle sends one ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ResponseSample {
    /// Of the ball's centre at the contact: -1 at the left tip and 1 at the right.
    pub offset: f64,
    /// That centre, from the paddle's.
    pub at: DVec2,
    /// Headings in degrees, from -90 up to 270 so that upward ones never wrap.
    pub unclamped: f64,
    pub outgoing: f64,
}

/// Throws `count` balls at the level's still paddle, all heading `incoming` degrees, in the real
/// simulation. The samples run from left to right; balls that miss give none.
pub(crate) fn paddle_response(level: &Level, incoming: f64, count: usize) -> Vec<ResponseSample> {
    let Some(paddle) = &level.paddle else { return Vec::new() };
    let (bounds, radius, way) = (paddle.bounds(), level.ball.radius, direction(incoming));
    let run_up = bounds.size().length() / 2.0 + 2.0 * radius;
    let centre = DVec2::splat(3.0 * run_up) - bounds.centre();

    // Evenly across the beam of paths that can touch the paddle between its tips.
    let across = |point: DVec2| way.perp_dot(point - bounds.centre());
    let edges = bounds.moved(DVec2::Y * radius).corners().map(across);
    let [low, high] =
        [f64::min, f64::max].map(|pick| edges.into_iter().reduce(pick).unwrap_or(0.0));
    let balls = (0..count).map(|index| {
        let aside = low + (high - low) * (index as f64 + 0.5) / count as f64;
        let from = centre + bounds.centre() + way.perp() * aside - way * run_up;
        Ball::new(Point::of(from), Point::of(way * 2.0 * run_up))
    });

    let mut parts = paddle.parts.clone();
    parts.retain(|part| level.layers.collides(&part.layer, &level.ball.layer));
    let mut range = Level {
        paddle: Some(Paddle { at: Point::of(centre), ..paddle.clone() }),
        rules: Rules { clamp: level.rules.clamp, step_rate: 1, ..Rules::default() },
        layers: Layers { custom: level.layers.custom.clone(), collide: Vec::new() },
        balls: balls.collect(),
        ..Level::default()
    };
    range.field.size = Point::of(DVec2::splat(6.0 * run_up));
    range.ball.radius = radius;
    parts.iter().for_each(|part| range.layers.set("ball", &part.layer, true));

    let upright = |velocity: Point| (heading(velocity.vec()) + 90.0) % 360.0 - 90.0;
    let mut samples = vec![None; count];
    for event in World::from_valid(&range, 0).step(Input::default()) {
        if let EventKind::Bounce { ball, with: Surface::Paddle, at, unclamped, velocity, .. } =
            event.kind
        {
            let at = at.vec() - centre;
            let offset = (at.x - bounds.centre().x) / (bounds.size().x / 2.0);
            let sample = ResponseSample {
                offset,
                at,
                unclamped: upright(unclamped),
                outgoing: upright(velocity),
            };
            samples[ball.number() as usize].get_or_insert(sample);
        }
    }
    let mut samples: Vec<ResponseSample> = samples.into_iter().flatten().collect();
    samples.sort_by(|a, b| a.offset.total_cmp(&b.offset));
    samples
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::tests::level;

    #[test]
    fn steering_gives_its_line_and_the_clamp_cuts_out_the_middle() {
        let samples =
            paddle_response(&level("rules: (), paddle: Some((response: Steer(60)))"), 270.0, 40);
        assert_eq!(samples.len(), 40);
        for sample in samples {
            let line = 90.0 - 60.0 * sample.offset;
            let legal = if (75.0..105.0).contains(&line) {
                90.0 - 15.0 * sample.offset.signum()
            } else {
                line
            };
            assert!(
                (sample.unclamped - line).abs() < 1e-9 && (sample.outgoing - legal).abs() < 1e-9
            );
        }
    }

    #[test]
    fn a_flat_surface_mirrors_a_slanting_ball() {
        let samples = paddle_response(&level(""), 310.0, 40);
        let on_top: Vec<_> = samples.iter().filter(|sample| sample.offset.abs() <= 1.0).collect();
        assert!(
            on_top.len() > 30 && on_top.iter().all(|sample| (sample.outgoing - 50.0).abs() < 1e-9)
        );
    }
}
