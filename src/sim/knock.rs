//! Collisions in which a ball trades momentum: with another ball, or with debris.

use glam::DVec2;

use super::ball::with_speed;
use super::contact::Touch;
use super::{EventKind, Surface, World};
use crate::level::Point;

/// While a clamp is on, a knock leaves a ball at least this share of the level's ball speed.
const LEAST_SPEED_SHARE: f64 = 0.25;

impl World {
    pub(super) fn knock_balls(&mut self, index: usize, other_index: usize, touch: &Touch) {
        let (ball, other) = (&self.balls[index], &self.balls[other_index]);
        let closing = (other.velocity - ball.velocity).dot(touch.normal);
        let other_at = other.leg.at(touch.time);
        if closing <= 0.0 {
            // One was carried into the other.
            let (carried, at) = if ball.leg.velocity == ball.velocity {
                (other_index, other_at)
            } else {
                (index, touch.at)
            };
            return self.halt(carried, at);
        }
        let change = touch.normal * (2.0 * closing / (ball.mass() + other.mass()));
        let velocity = ball.velocity + change * other.mass();
        let other_velocity = other.velocity - change * ball.mass();
        self.knock(index, touch, Surface::Ball, velocity);
        let other_touch = Touch { at: other_at, normal: -touch.normal, ..*touch };
        self.knock(other_index, &other_touch, Surface::Ball, other_velocity);
    }

    pub(super) fn knock_debris(&mut self, index: usize, piece_index: usize, touch: &Touch) {
        let (ball, piece) = (&self.balls[index], &self.debris[piece_index]);
        let closing = (touch.surface - ball.velocity).dot(touch.normal);
        if closing <= 0.0 {
            return self.halt(index, touch.at);
        }
        let restitution = self.stage.level.debris.map_or(0.0, |debris| debris.restitution);
        let point = touch.at - touch.normal * ball.radius;
        let give = 1.0 / ball.mass() + piece.give(point - piece.leg.at(touch.time), touch.normal);
        // Parting a little even with no restitution saves an endless run of ever smaller contacts.
        let impulse = touch.normal * ((closing + (restitution * closing).max(0.1)) / give);
        let velocity = ball.velocity + impulse / ball.mass();
        self.debris[piece_index].hit(touch.time, point, -impulse);
        self.knock(index, touch, Surface::Debris, velocity);
        self.unsettle_all();
    }

    pub(super) fn knock(&mut self, index: usize, touch: &Touch, with: Surface, physical: DVec2) {
        let stage = &*self.stage;
        let least =
            if stage.legal.is_some() { LEAST_SPEED_SHARE * stage.level.ball.speed } else { 0.0 };
        let speed = physical.length().max(least).min(stage.speed_cap);
        let velocity =
            with_speed(if physical.length() > 1e-12 { physical } else { touch.normal }, speed);
        let ball = &mut self.balls[index];
        if ball.build.listed.is_none() {
            ball.pace.get_or_insert(ball.base_speed);
        }
        ball.speed = speed;
        if self.modifiers.fixed_speed.is_none() {
            ball.base_speed = speed / self.modifiers.speed;
        }
        let (ball, incoming) = (ball.id, ball.velocity);
        self.start_leg(index, touch.at, touch.time, velocity);
        let [at, normal, incoming, unclamped, velocity] =
            [touch.at, touch.normal, incoming, physical, velocity].map(Point::of);
        let block = None;
        self.raise(
            touch.time,
            EventKind::Bounce { ball, with, block, at, normal, incoming, unclamped, velocity },
        );
    }
}
