use glam::DVec2;

use super::{Cap, EventKind, World, caps};
use crate::geometry::{Aabb, Body, Ray};
use crate::level::{Layer, Point};

/// A pickup collides as a disc of this radius.
pub(crate) const PICKUP_RADIUS: f64 = 0.45;

/// Seconds that a pickup lies on something before it is removed.
const PATIENCE: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pickup {
    /// Its place among the level's power-ups.
    pub power_up: usize,
    pub at: DVec2,
    /// How far it fell in the last step.
    pub fell: f64,
    /// When it started to fall.
    pub born: f64,
    pub rested: f64,
}

impl World {
    pub(super) fn drop_pickup(&mut self, power_up: usize, at: DVec2, time: f64) {
        if self.pickups.len() >= caps::PICKUPS {
            return self.reach_cap(Cap::Pickups);
        }
        self.pickups.push(Pickup { power_up, at, fell: 0.0, born: time, rested: 0.0 });
        if let Some((name, _)) = self.stage.level.power_ups.at(power_up) {
            self.raise(time, EventKind::Dropped { power_up: name.into(), at: Point::of(at) });
        }
    }

    pub(super) fn move_pickups(&mut self) {
        let mut index = 0;
        while let Some(&pickup) = self.pickups.get(index) {
            let speed =
                self.stage.level.power_ups.at(pickup.power_up).map_or(1.0, |(_, p)| p.fall_speed);
            let wanted = speed * (self.clock.end - pickup.born.max(self.clock.start));
            let fell = self.clear_fall(index, wanted);
            let rested = pickup.rested + if fell < wanted { self.clock.step_seconds } else { 0.0 };
            let moved = Pickup { at: pickup.at - DVec2::Y * fell, fell, rested, ..pickup };
            let caught = self.is_caught(pickup.at, moved.at);
            if caught || moved.at.y < -PICKUP_RADIUS || rested > PATIENCE {
                self.pickups.remove(index);
            } else {
                self.pickups[index] = moved;
                index += 1;
            }
            if caught {
                self.catch(pickup.power_up, moved.at);
            }
        }
    }

    /// How far a pickup falls, up to `most`, before it lands on something that it meets.
    fn clear_fall(&self, index: usize, mut most: f64) -> f64 {
        let (stage, now) = (&*self.stage, self.clock.end);
        let meets = |layer: Layer| stage.matrix.meets(Layer::PICKUP, layer);
        let ray = Ray::new(self.pickups[index].at, DVec2::NEG_Y, PICKUP_RADIUS);
        let area = Aabb::between(ray.from, ray.at(most)).grown(PICKUP_RADIUS);
        let mut land_on =
            |body: &Body| most = ray.sweep(body).map_or(most, |impact| most.min(impact.time));
        if stage.matrix.row(Layer::PICKUP) & !(1 << Layer::PADDLE.0) == 0 {
            return most;
        }
        for id in self.blocks_near(area, Some(Layer::PICKUP)) {
            land_on(&self.block_body(id, now).0);
        }
        for piece in self.debris.iter().filter(|_| meets(Layer::DEBRIS)) {
            if piece.swept_bounds(now).touches(area) {
                land_on(&piece.placed_body(now));
            }
        }
        for (other_index, other) in self.pickups.iter().enumerate().filter(|_| meets(Layer::PICKUP))
        {
            if other_index != index {
                land_on(&Body::Disc { centre: other.at, radius: PICKUP_RADIUS });
            }
        }
        match self.floor_height().filter(|&floor| meets(Layer::WALL) && ray.from.y > floor) {
            Some(floor) => most.min((ray.from.y - PICKUP_RADIUS - floor).max(0.0)),
            None => most,
        }
    }

    /// Whether the paddle or a ball touched a pickup on its way in this step.
    fn is_caught(&self, from: DVec2, to: DVec2) -> bool {
        let matrix = &self.stage.matrix;
        let relative = |its_from: DVec2, its_to: DVec2| {
            Ray::new(from - its_from, (to - its_to) - (from - its_from), PICKUP_RADIUS)
        };
        let by_paddle = self.bat.as_ref().is_some_and(|bat| {
            bat.swept_bounds().touches(Aabb::between(from, to).grown(PICKUP_RADIUS)) && {
                let ray = relative(DVec2::new(bat.from_x, bat.y), bat.centre());
                bat.parts_meeting(matrix, Layer::PICKUP).any(|body| ray.passes_through(body))
            }
        });
        by_paddle
            || matrix.row(Layer::PICKUP) & self.ball_layers != 0
                && self
                    .balls
                    .iter()
                    .filter(|ball| !ball.lost && matrix.meets(ball.layer, Layer::PICKUP))
                    .any(|ball| {
                        let ray =
                            relative(ball.leg.at(self.clock.start), ball.leg.at(self.clock.end));
                        ray.passes_through(&Body::Disc { centre: DVec2::ZERO, radius: ball.radius })
                    })
    }
}
