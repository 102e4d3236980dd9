//! How the running power-ups set a ball's layer and speed. Its size is set when it settles.

use super::ball::with_speed;
use super::{Balls, Surroundings};
use crate::level::Layer;
use crate::sim::common::Step;

impl Balls {
    /// Starts every ball afresh from where it is, after a change to what it is like or what it meets.
    pub fn refresh(&mut self, around: &Surroundings, step: &Step) {
        let now = step.clock.end;
        (self.layers, self.collide) = (0, false);
        for index in 0..self.list.len() {
            let ball = &self.list[index];
            let base_speed = ball.base_speed;
            self.start_leg(index, ball.leg.at(now), now, ball.velocity);
            self.set_base_speed(index, base_speed, around, step);
            self.assign_layer(index, around);
        }
    }

    /// Puts a ball on the layer that it should be on, and has its size and place checked.
    pub(super) fn assign_layer(&mut self, index: usize, around: &Surroundings) {
        let ball = &mut self.list[index];
        ball.layer = around.modifiers.layer.filter(|_| !ball.spec.ghost).unwrap_or(ball.spec.layer);
        if self.layers >> ball.layer.0 & 1 == 0 {
            self.layers |= 1 << ball.layer.0;
            let mut layers = (0..32).filter(|bit| self.layers >> bit & 1 == 1);
            self.collide = layers.any(|bit| around.scene.matrix.row(Layer(bit)) & self.layers != 0);
        }
        self.unsettle(index);
    }

    pub(super) fn speed_for(&self, base_speed: f64, around: &Surroundings) -> f64 {
        around
            .modifiers
            .fixed_speed
            .unwrap_or(base_speed * around.modifiers.speed)
            .min(around.scene.speed_cap)
    }

    /// Changes a ball's speed at the end of a step.
    pub(super) fn set_base_speed(
        &mut self,
        index: usize,
        base_speed: f64,
        around: &Surroundings,
        step: &Step,
    ) {
        let speed = self.speed_for(base_speed, around);
        let ball = &mut self.list[index];
        ball.base_speed = base_speed;
        if std::mem::replace(&mut ball.speed, speed) != speed {
            let (at, velocity) = (ball.leg.at(step.clock.end), with_speed(ball.velocity, speed));
            self.start_leg(index, at, step.clock.end, velocity);
        }
    }
}
