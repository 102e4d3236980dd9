//! Collisions in which a ball trades momentum: with another ball, or with debris.

use glam::DVec2;

use super::ball::with_speed;
use super::{Balls, Reaction, Surroundings};
use crate::level::Point;
use crate::sim::collision::{Obstacle, Touch};
use crate::sim::common::{EventKind, Step, Surface};

/// While a clamp is on, a collision leaves a ball at least this share of the level's ball speed.
const LEAST_SPEED_SHARE: f64 = 0.25;

impl Balls {
    pub(super) fn collide_with_ball(
        &mut self,
        index: usize,
        other_index: usize,
        touch: &Touch,
        around: &Surroundings,
        step: &mut Step,
    ) {
        let (ball, other) = (&self.list[index], &self.list[other_index]);
        let closing = (other.velocity - ball.velocity).dot(touch.normal);
        let other_at = other.leg.at(touch.time);
        if closing <= 0.0 {
            // One was carried into the other.
            let (carried, at) = if ball.leg.velocity == ball.velocity {
                (other_index, other_at)
            } else {
                (index, touch.at)
            };
            return self.halt(carried, at, step);
        }
        let change = touch.normal * (2.0 * closing / (ball.mass() + other.mass()));
        let velocity = ball.velocity + change * other.mass();
        let other_velocity = other.velocity - change * ball.mass();
        self.deflect(index, touch, Surface::Ball, velocity, around, step);
        let other_touch = Touch { at: other_at, normal: -touch.normal, ..*touch };
        self.deflect(other_index, &other_touch, Surface::Ball, other_velocity, around, step);
    }

    pub(super) fn collide_with_debris(
        &mut self,
        index: usize,
        piece_index: usize,
        touch: &Touch,
        around: &Surroundings,
        step: &mut Step,
    ) -> Option<Reaction> {
        let (ball, piece) = (&self.list[index], &around.debris.pieces()[piece_index]);
        let closing = (touch.surface - ball.velocity).dot(touch.normal);
        if closing <= 0.0 {
            self.halt(index, touch.at, step);
            return None;
        }
        let restitution = around.scene.level.debris.map_or(0.0, |debris| debris.restitution);
        let point = touch.at - touch.normal * ball.radius;
        let mobility =
            1.0 / ball.mass() + piece.mobility(point - piece.leg().at(touch.time), touch.normal);
        // Parting a little even with no restitution saves an endless run of ever smaller contacts.
        let impulse = touch.normal * ((closing + (restitution * closing).max(0.1)) / mobility);
        let velocity = ball.velocity + impulse / ball.mass();
        self.deflect(index, touch, Surface::Debris, velocity, around, step);
        self.unsettle_all(step);
        Some(Reaction::Push { piece: piece_index, time: touch.time, point, impulse: -impulse })
    }

    /// Turns a falling ball upward, as a laser shot does.
    pub fn turn_upward(&mut self, index: usize, around: &Surroundings, step: &mut Step) {
        let (ball, time) = (&self.list[index], step.clock.end);
        let (at, velocity) = (ball.leg.at(time), ball.velocity);
        if velocity.y < 0.0 {
            let touch = Touch {
                time,
                at,
                normal: DVec2::Y,
                surface: DVec2::ZERO,
                obstacle: Obstacle::Exit,
            };
            self.deflect(
                index,
                &touch,
                Surface::Laser,
                velocity * DVec2::new(1.0, -1.0),
                around,
                step,
            );
        }
    }

    /// Gives a ball the `physical` velocity, within the least and the most that its speed may be.
    fn deflect(
        &mut self,
        index: usize,
        touch: &Touch,
        with: Surface,
        physical: DVec2,
        around: &Surroundings,
        step: &mut Step,
    ) {
        let scene = around.scene;
        let least = if scene.paddle_clamp.is_some() {
            LEAST_SPEED_SHARE * scene.level.ball.speed
        } else {
            0.0
        };
        let speed = physical.length().max(least).min(scene.speed_cap);
        let velocity =
            with_speed(if physical.length() > 1e-12 { physical } else { touch.normal }, speed);
        let ball = &mut self.list[index];
        ball.change_speed(speed, around);
        ball.flight.iter_mut().for_each(|flight| flight.support = None);
        let (ball, incoming) = (ball.id, ball.velocity);
        self.start_leg(index, touch.at, touch.time, velocity);
        let [at, normal, incoming, unclamped, velocity] =
            [touch.at, touch.normal, incoming, physical, velocity].map(Point::of);
        let block = None;
        step.raise(
            touch.time,
            EventKind::Bounce { ball, with, block, at, normal, incoming, unclamped, velocity },
        );
    }
}
