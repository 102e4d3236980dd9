//! How pickups fall, come to rest and are caught.

use glam::DVec2;

use super::{PICKUP_RADIUS, Pickup, Pickups};
use crate::geometry::{Aabb, Body, Ray};
use crate::level::Layer;
use crate::sim::balls::{Balls, Surroundings};
use crate::sim::common::Clock;
use crate::sim::paddle::Paddle;

/// Seconds that a pickup lies on something before it is removed.
const PATIENCE: f64 = 10.0;

impl Pickups {
    /// Moves each pickup through the step. Returns the power-up and the place of each one caught.
    pub fn fall(
        &mut self,
        balls: &Balls,
        around: &Surroundings,
        clock: &Clock,
    ) -> Vec<(usize, DVec2)> {
        let (mut index, mut caught) = (0, Vec::new());
        while let Some(&pickup) = self.falling.get(index) {
            let Some((_, power_up)) = around.scene.level.power_ups.at(pickup.power_up) else {
                break;
            };
            let seconds = clock.end - pickup.born.max(clock.start);
            let pull = around.modifiers.pull[usize::from(power_up.harmful)] * seconds;
            let mut at = pickup.at;
            if let Some(paddle) =
                around.paddle.map(Paddle::centre).filter(|paddle| pull > 0.0 && at.y > paddle.y)
            {
                let way = DVec2::X * (paddle.x - at.x).signum();
                at += way
                    * self.clear_distance(
                        index,
                        at,
                        way,
                        pull.min((paddle.x - at.x).abs()),
                        around,
                        clock,
                    );
            }
            let wanted = power_up.fall_speed * seconds;
            let fell = self.clear_distance(index, at, DVec2::NEG_Y, wanted, around, clock);
            at.y -= fell;
            let rested = pickup.rested + if fell < wanted { clock.step_seconds } else { 0.0 };
            let is_caught = is_caught(pickup.at, at, balls, around, clock);
            if is_caught || at.y < -PICKUP_RADIUS || rested > PATIENCE {
                self.falling.remove(index);
            } else {
                self.falling[index] = Pickup { at, moved: at - pickup.at, rested, ..pickup };
                index += 1;
            }
            caught.extend(is_caught.then_some((pickup.power_up, at)));
        }
        caught
    }

    /// How far a pickup goes, up to `most`, before something that it meets is in its way.
    fn clear_distance(
        &self,
        index: usize,
        from: DVec2,
        way: DVec2,
        mut most: f64,
        around: &Surroundings,
        clock: &Clock,
    ) -> f64 {
        let (scene, now) = (around.scene, clock.end);
        let meets = |layer: Layer| scene.matrix.meets(Layer::PICKUP, layer);
        let ray = Ray::new(from, way, PICKUP_RADIUS);
        let area = Aabb::between(ray.from, ray.at(most)).grown(PICKUP_RADIUS);
        let mut land_on =
            |body: &Body| most = ray.sweep(body).map_or(most, |impact| most.min(impact.time));
        if scene.matrix.row(Layer::PICKUP) & !(1 << Layer::PADDLE.0) == 0 {
            return most;
        }
        for id in around.blocks.near_in_any_order(area, Some(Layer::PICKUP), clock) {
            land_on(&around.blocks.body(id, now));
        }
        if meets(Layer::DEBRIS) {
            around.debris.near(area, now).for_each(|(_, piece)| land_on(&piece.placed_body(now)));
        }
        if meets(Layer::PICKUP) {
            let (middle, reach) = (area.centre(), area.size() / 2.0 + PICKUP_RADIUS + 1e-6);
            for (other_index, other) in self.falling.iter().enumerate() {
                // Nearly all fail the first test, so its branch is predicted.
                if (other.at.x - middle.x).abs() < reach.x
                    && (other.at.y - middle.y).abs() < reach.y
                    && other_index != index
                {
                    land_on(&Body::Disc { centre: other.at, radius: PICKUP_RADIUS });
                }
            }
        }
        match around
            .modifiers
            .floor_height(&scene.level)
            .filter(|&floor| meets(Layer::WALL) && way.y < 0.0 && from.y > floor)
        {
            Some(floor) => most.min((ray.from.y - PICKUP_RADIUS - floor).max(0.0)),
            None => most,
        }
    }
}

/// Whether the paddle or a ball touched a pickup on its way in this step.
fn is_caught(from: DVec2, to: DVec2, balls: &Balls, around: &Surroundings, clock: &Clock) -> bool {
    let matrix = &around.scene.matrix;
    let relative = |its_from: DVec2, its_to: DVec2| {
        Ray::new(from - its_from, (to - its_to) - (from - its_from), PICKUP_RADIUS)
    };
    let by_paddle = around.paddle.is_some_and(|paddle| {
        paddle.swept_bounds().touches(Aabb::between(from, to).grown(PICKUP_RADIUS)) && {
            let ray = relative(paddle.start_centre(), paddle.centre());
            paddle.parts_meeting(matrix, Layer::PICKUP).any(|body| ray.passes_through(body))
        }
    });
    by_paddle
        || balls.meeting(Layer::PICKUP, matrix).any(|(_, ball)| {
            let [its_from, its_to] = [clock.start, clock.end].map(|time| ball.leg().at(time));
            Aabb::between(its_from, its_to)
                .grown(ball.radius() + PICKUP_RADIUS + 1e-6)
                .touches(Aabb::between(from, to))
                && relative(its_from, its_to)
                    .passes_through(&Body::Disc { centre: DVec2::ZERO, radius: ball.radius() })
        })
}
