//! Where a bounce sends a ball: the bounce rule, the paddle's response, the clamp and the loop guard.

use glam::DVec2;

use super::ball::with_speed;
use super::squeeze::way_out;
use super::{Balls, Surroundings};
use crate::geometry::{Aabb, Body, direction};
use crate::level::Bounce;
use crate::sim::collision::{Obstacle, Touch};
use crate::sim::common::{EventKind, Step};

/// Contacts without any travel after which a ball counts as wedged.
const WEDGED_AFTER: u32 = 12;

/// The least and the most that the loop guard turns a ball, in degrees.
const GUARD_TURN: (f64, f64) = (10.0, 30.0);

/// How far from the normal a random rebound can be, in degrees.
const SCATTER_SPREAD: f64 = 75.0;

impl Balls {
    /// Where the bounce rule or the paddle's response sends the ball, at its own speed.
    #[inline]
    pub(super) fn natural_velocity(
        &self,
        index: usize,
        touch: &Touch,
        around: &Surroundings,
        step: &Step,
    ) -> DVec2 {
        let ball = &self.list[index];
        let Touch { normal, surface, .. } = *touch;
        let relative = ball.velocity - surface;
        let turned = match self.axis_box(touch, around) {
            Some(bounds) => flip_axes(relative, touch.at, bounds, normal),
            None => mirror(relative, normal),
        };
        let mut velocity = with_speed(turned + surface, ball.speed);
        // Back at its own speed, it could catch up again with a surface that it followed.
        let stalls =
            velocity.length_squared() == 0.0 || velocity.dot(normal) < surface.dot(normal).min(0.0);
        if stalls && surface != DVec2::ZERO {
            velocity = with_speed(mirror(ball.velocity, normal), ball.speed);
        }
        if touch.obstacle == Obstacle::Paddle {
            self.paddle_response(touch, velocity, ball.speed, around, step)
        } else {
            velocity
        }
    }

    #[cold]
    pub(super) fn random_velocity(
        &mut self,
        index: usize,
        touch: &Touch,
        step: &mut Step,
    ) -> DVec2 {
        let turn = direction(step.random.between(-SCATTER_SPREAD, SCATTER_SPREAD));
        with_speed(turn.rotate(touch.normal), self.list[index].speed)
    }

    /// Where the block is, if the `Axis` rule applies to it.
    #[inline]
    fn axis_box(&self, touch: &Touch, around: &Surroundings) -> Option<Aabb> {
        let (Obstacle::Block(id), Bounce::Axis) = (touch.obstacle, around.scene.level.rules.bounce)
        else {
            return None;
        };
        let Body::Box(bounds) = around.scene.colliders.get(id).body else { return None };
        let Some(frame) = around
            .scene
            .colliders
            .mover(id)
            .map(|mover| mover.frame(touch.time, around.blocks.groups().rigs()))
        else {
            return Some(bounds);
        };
        (frame.spin == 0.0 && frame.pose.turn == DVec2::X)
            .then(|| Aabb::around(frame.pose.at, bounds.size() / 2.0))
    }

    fn paddle_response(
        &self,
        touch: &Touch,
        mirrored: DVec2,
        speed: f64,
        around: &Surroundings,
        step: &Step,
    ) -> DVec2 {
        let (Some(settings), Some(paddle)) = (&around.scene.level.paddle, around.paddle) else {
            return mirrored;
        };
        let leaves = |velocity: &DVec2| velocity.dot(touch.normal) > 0.0;
        let offset = paddle.offset_of(touch.at.x - paddle.at(touch.time, &step.clock).x);
        let steered = settings.response.heading(offset).map(|heading| direction(heading) * speed);
        let velocity = steered.filter(leaves).unwrap_or(mirrored);
        let spun = with_speed(velocity + touch.surface * settings.spin, speed);
        Some(spun).filter(leaves).unwrap_or(velocity)
    }

    /// Frees a wedged ball, or else applies the clamp and the loop guard.
    #[inline]
    pub(super) fn corrected_velocity(
        &mut self,
        index: usize,
        touch: &Touch,
        natural: DVec2,
        around: &Surroundings,
        step: &mut Step,
    ) -> DVec2 {
        let ball = &self.list[index];
        if ball.counts.standstills >= WEDGED_AFTER {
            return with_speed(way_out(touch.normal, ball.last_normal, natural), ball.speed);
        }
        let scene = around.scene;
        let clamped = scene.clamped(natural, touch.normal, touch.obstacle == Obstacle::Paddle);
        if self.is_looping(index, touch.time, around) {
            self.break_loop(index, touch, clamped, around, step)
        } else {
            clamped
        }
    }

    #[inline]
    pub(super) fn is_looping(&self, index: usize, time: f64, around: &Surroundings) -> bool {
        around
            .scene
            .level
            .rules
            .loop_guard
            .is_some_and(|patience| time - self.list[index].useful_at >= patience)
    }

    #[cold]
    pub(super) fn break_loop(
        &mut self,
        index: usize,
        touch: &Touch,
        velocity: DVec2,
        around: &Surroundings,
        step: &mut Step,
    ) -> DVec2 {
        let speed = self.list[index].speed;
        let side = if step.random.share() < 0.5 { -1.0 } else { 1.0 };
        let turn = side * step.random.between(GUARD_TURN.0, GUARD_TURN.1);
        // A turn can lead into the surface, or be undone by the clamp. Then try the other way, or further.
        let turned = [1.0, -1.0, 3.0, -3.0].into_iter().find_map(|times| {
            let turned = with_speed(direction(turn * times).rotate(velocity), speed);
            let turned = around.scene.clamped_launch(turned, touch.normal);
            let differs = turned.distance(velocity) > 0.02 * speed;
            (differs && turned.dot(touch.normal) > 0.02 * speed).then_some(turned)
        });
        let Some(turned) = turned else { return velocity };
        self.list[index].useful_at = touch.time;
        step.raise(touch.time, EventKind::LoopGuard { ball: self.list[index].id });
        turned
    }
}

#[inline]
pub(super) fn mirror(velocity: DVec2, normal: DVec2) -> DVec2 {
    velocity - normal * (2.0 * velocity.dot(normal).min(0.0))
}

fn flip_axes(mut velocity: DVec2, at: DVec2, block: Aabb, normal: DVec2) -> DVec2 {
    let offset = (at - block.centre()) / block.size();
    let first = usize::from(offset.x.abs() < offset.y.abs());
    if velocity[first] * offset[first] < 0.0 {
        velocity[first] = -velocity[first];
    }
    if velocity.dot(normal) < 0.0 {
        velocity[1 - first] = -velocity[1 - first];
    }
    velocity
}
