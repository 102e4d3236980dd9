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
    /// How far it moved in the last step.
    pub moved: DVec2,
    /// When it started to fall.
    pub born: f64,
    pub rested: f64,
}

impl World {
    pub(super) fn drop_pickup(&mut self, power_up: usize, at: DVec2, time: f64) {
        if self.pickups.len() >= caps::PICKUPS {
            return self.reach_cap(Cap::Pickups);
        }
        self.pickups.push(Pickup { power_up, at, moved: DVec2::ZERO, born: time, rested: 0.0 });
        if let Some((name, _)) = self.stage.level.power_ups.at(power_up) {
            self.raise(time, EventKind::Dropped { power_up: name.into(), at: Point::of(at) });
        }
    }

    pub(super) fn move_pickups(&mut self) {
        let (mut index, mut caught) = (0, Vec::new());
        while let Some(&pickup) = self.pickups.get(index) {
            let Some((_, power_up)) = self.stage.level.power_ups.at(pickup.power_up) else { break };
            let seconds = self.clock.end - pickup.born.max(self.clock.start);
            let pull = self.modifiers.pull[usize::from(power_up.harmful)] * seconds;
            let mut at = pickup.at;
            if let Some(bat) = self.bat.as_ref().filter(|bat| pull > 0.0 && at.y > bat.y) {
                let way = DVec2::X * (bat.x - at.x).signum();
                at += way * self.clear_way(index, at, way, pull.min((bat.x - at.x).abs()));
            }
            let wanted = power_up.fall_speed * seconds;
            let fell = self.clear_way(index, at, DVec2::NEG_Y, wanted);
            at.y -= fell;
            let rested = pickup.rested + if fell < wanted { self.clock.step_seconds } else { 0.0 };
            let is_caught = self.is_caught(pickup.at, at);
            if is_caught || at.y < -PICKUP_RADIUS || rested > PATIENCE {
                self.pickups.remove(index);
            } else {
                self.pickups[index] = Pickup { at, moved: at - pickup.at, rested, ..pickup };
                index += 1;
            }
            caught.extend(is_caught.then_some((pickup.power_up, at)));
        }
        // Afterwards, since a power-up can take other pickups away.
        caught.into_iter().for_each(|(power_up, at)| self.catch(power_up, at));
    }

    /// Removes the harmful pickups, or the others, and returns their power-ups.
    pub(super) fn take_pickups(&mut self, harmful: bool) -> Vec<usize> {
        let power_ups = &self.stage.level.power_ups;
        let is_wanted = |pickup: &mut Pickup| {
            power_ups.at(pickup.power_up).is_some_and(|(_, one)| one.harmful == harmful)
        };
        self.pickups.extract_if(.., is_wanted).map(|pickup| pickup.power_up).collect()
    }

    /// How far a pickup goes, up to `most`, before something that it meets is in its way.
    fn clear_way(&self, index: usize, from: DVec2, way: DVec2, mut most: f64) -> f64 {
        let (stage, now) = (&*self.stage, self.clock.end);
        let meets = |layer: Layer| stage.matrix.meets(Layer::PICKUP, layer);
        let ray = Ray::new(from, way, PICKUP_RADIUS);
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
        match self
            .floor_height()
            .filter(|&floor| meets(Layer::WALL) && way.y < 0.0 && from.y > floor)
        {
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
