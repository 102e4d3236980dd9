//! What a ball does when it meets a wall, a block or the paddle.

use glam::DVec2;

use super::ball::{Hold, Leg, with_speed};
use super::blocks::Blow;
use super::contact::{Target, Touch};
use super::squeeze::{Squeeze, way_out};
use super::swept::UNKNOWN;
use super::{EventKind, Surface, World};
use crate::geometry::{Aabb, Body, direction};
use crate::level::{Bounce, Point};

/// Contacts without any travel after which a ball counts as wedged.
const WEDGED_AFTER: u32 = 12;

/// Pushes in one step after which a ball counts as pinched.
const PINCHED_AFTER: u32 = 8;

/// The least and the most that the loop guard turns a ball, in degrees.
const GUARD_TURN: (f64, f64) = (10.0, 30.0);

/// How far from the normal a random rebound can be, in degrees.
const SCATTER_SPREAD: f64 = 75.0;

impl World {
    #[inline]
    pub(super) fn resolve(&mut self, index: usize, touch: &Touch) {
        match touch.target {
            Target::Exit => self.lose_ball(index, touch.at, touch.time),
            Target::Ball(other) => self.knock_balls(index, other as usize, touch),
            Target::Debris(piece) => self.knock_debris(index, piece as usize, touch),
            Target::Wall | Target::Shield | Target::Block(_) | Target::Paddle => {
                self.rebound(index, touch)
            }
        }
    }

    /// Sets a ball off on a new leg, with `velocity` as its own.
    #[inline]
    pub(super) fn start_leg(&mut self, index: usize, from: DVec2, start: f64, velocity: DVec2) {
        let ball = &mut self.balls[index];
        if start > ball.leg.start {
            ball.earlier = ball.leg;
        }
        ball.leg = Leg { from, velocity, start };
        ball.velocity = velocity;
        ball.legs = ball.legs.wrapping_add(1);
        self.due[index] = UNKNOWN;
    }

    /// Stops a trapped ball until the end of the step, when it is given a free place.
    pub(super) fn halt(&mut self, index: usize, at: DVec2) {
        self.start_leg(index, at, self.clock.end, self.balls[index].velocity);
        self.unsettle(index);
    }

    fn rebound(&mut self, index: usize, touch: &Touch) {
        let ball = &self.balls[index];
        let incoming = ball.velocity;
        if incoming.dot(touch.normal) >= 0.0 {
            let same_push = |(pusher, step): (Target, u64)| {
                pusher == touch.target && step + 1 >= self.clock.steps
            };
            if touch.surface.dot(touch.normal) <= 0.0 {
                // Only being carried has brought it here.
                return self.halt(index, touch.at);
            } else if ball.pushed_by.is_some_and(same_push) {
                self.start_leg(index, touch.at, touch.time, incoming);
                return self.carry_clear(index, touch);
            }
        }

        let squeeze = self.balls[index].judge_squeeze(touch);
        if let Squeeze::Slide(velocity) = squeeze {
            return self.slide(index, touch, velocity);
        }
        let block = if let Target::Block(id) = touch.target { Some(id) } else { None };
        let struck = block.filter(|&id| squeeze == Squeeze::Free && !self.stage.solid(id).inert);
        let mut blow = Blow::of_ball(&self.modifiers, touch, incoming);
        let hurts = struck.is_some_and(|id| self.damage_from(id, &blow) > 0);
        if hurts && self.modifiers.weakness > 0.0 && self.random.share() < self.modifiers.weakness {
            blow.hits = 0;
        }
        if hurts || touch.target == Target::Paddle {
            self.balls[index].useful_at = touch.time;
        }
        if let Some(id) = struck.filter(|&id| blow.pierces() && self.is_lethal(id, &blow)) {
            self.due[index] = UNKNOWN;
            return self.strike(id, &blow);
        }

        self.renew_speed(index, touch);
        let scatters =
            block.is_some_and(|id| self.modifiers.scatters || self.stage.solid(id).scatters);
        let unclamped = if scatters {
            self.random_velocity(index, touch)
        } else {
            self.natural_velocity(index, touch)
        };
        let velocity = if let Squeeze::Escape(velocity) = squeeze {
            with_speed(velocity, self.balls[index].speed)
        } else {
            self.corrected_velocity(index, touch, unclamped)
        };
        self.start_leg(index, touch.at, touch.time, velocity);
        let ball = &mut self.balls[index];
        ball.last_normal = touch.normal;
        ball.bounces =
            if touch.target == Target::Paddle { 0 } else { ball.bounces.saturating_add(1) };
        let with = match touch.target {
            Target::Block(_) => Surface::Block,
            Target::Paddle => Surface::Paddle,
            Target::Shield => Surface::Shield,
            _ => Surface::Wall,
        };
        if with == Surface::Paddle && self.stick(index, touch) {
            return;
        }
        let [at, normal, incoming, unclamped, velocity] =
            [touch.at, touch.normal, incoming, unclamped, velocity].map(Point::of);
        let ball = self.balls[index].id;
        self.raise(
            touch.time,
            EventKind::Bounce { ball, with, block, at, normal, incoming, unclamped, velocity },
        );
        if let Some(id) = struck {
            self.strike(id, &blow);
        }
        if touch.surface != DVec2::ZERO && block.is_none_or(|id| self.stands(id)) {
            self.carry_clear(index, touch);
        }
    }

    /// Pays the speed-up, and at the paddle gives a knocked ball its pace back.
    #[inline]
    fn renew_speed(&mut self, index: usize, touch: &Touch) {
        let ball = &mut self.balls[index];
        let before = ball.base_speed;
        if touch.target == Target::Paddle {
            ball.base_speed = ball.pace.take().unwrap_or(before);
        }
        if let Some(gain) = self.stage.level.ball.speed_up {
            let gained = ball.base_speed + gain.rate * (touch.time - ball.gained_at).max(0.0);
            ball.base_speed = gained.min(gain.top_speed).max(ball.base_speed);
        }
        ball.gained_at = touch.time;
        if ball.base_speed != before {
            self.balls[index].speed = self.speed_for(self.balls[index].base_speed);
        }
    }

    /// Where the bounce rule or the paddle's response sends the ball, at its own speed.
    #[inline]
    fn natural_velocity(&self, index: usize, touch: &Touch) -> DVec2 {
        let ball = &self.balls[index];
        let Touch { normal, surface, .. } = *touch;
        let relative = ball.velocity - surface;
        let turned = match self.axis_box(touch) {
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
        if touch.target == Target::Paddle {
            self.paddle_response(touch, velocity, ball.speed)
        } else {
            velocity
        }
    }

    #[cold]
    fn random_velocity(&mut self, index: usize, touch: &Touch) -> DVec2 {
        let turn = direction(self.random.between(-SCATTER_SPREAD, SCATTER_SPREAD));
        with_speed(turn.rotate(touch.normal), self.balls[index].speed)
    }

    /// Where the block is, if the `Axis` rule applies to it.
    #[inline]
    fn axis_box(&self, touch: &Touch) -> Option<Aabb> {
        let (Target::Block(id), Bounce::Axis) = (touch.target, self.stage.level.rules.bounce)
        else {
            return None;
        };
        let Body::Box(bounds) = self.stage.solid(id).body else { return None };
        let Some(frame) = self.stage.mover(id).map(|mover| mover.frame(touch.time)) else {
            return Some(bounds);
        };
        (frame.spin == 0.0).then(|| Aabb::around(frame.pose.at, bounds.size() / 2.0))
    }

    fn paddle_response(&self, touch: &Touch, mirrored: DVec2, speed: f64) -> DVec2 {
        let (Some(paddle), Some(bat)) = (&self.stage.level.paddle, &self.bat) else {
            return mirrored;
        };
        let leaves = |velocity: &DVec2| velocity.dot(touch.normal) > 0.0;
        let offset = bat.offset_of(touch.at.x - bat.at(touch.time, &self.clock).x);
        let steered = paddle.response.heading(offset).map(|heading| direction(heading) * speed);
        let velocity = steered.filter(leaves).unwrap_or(mirrored);
        let spun = with_speed(velocity + touch.surface * paddle.spin, speed);
        Some(spun).filter(leaves).unwrap_or(velocity)
    }

    /// Frees a wedged ball, or else applies the clamp and the loop guard.
    #[inline]
    fn corrected_velocity(&mut self, index: usize, touch: &Touch, natural: DVec2) -> DVec2 {
        let ball = &self.balls[index];
        if ball.churn.standstills >= WEDGED_AFTER {
            return with_speed(way_out(touch.normal, ball.last_normal, natural), ball.speed);
        }
        let stage = &*self.stage;
        let legal = if touch.target == Target::Paddle { &stage.legal } else { &stage.always_legal };
        let clamped = legal.as_ref().map_or(natural, |legal| legal.nearest(natural, touch.normal));
        match stage.level.rules.loop_guard {
            Some(patience) if touch.time - ball.useful_at >= patience => {
                self.break_loop(index, touch, clamped)
            }
            _ => clamped,
        }
    }

    #[cold]
    fn break_loop(&mut self, index: usize, touch: &Touch, velocity: DVec2) -> DVec2 {
        let speed = self.balls[index].speed;
        let side = if self.random.share() < 0.5 { -1.0 } else { 1.0 };
        let turn = side * self.random.between(GUARD_TURN.0, GUARD_TURN.1);
        // A turn can lead into the surface, or be undone by the clamp. Then try the other way, or further.
        let turned = [1.0, -1.0, 3.0, -3.0].into_iter().find_map(|times| {
            let turned = with_speed(direction(turn * times).rotate(velocity), speed);
            let turned =
                self.stage.legal.map_or(turned, |legal| legal.nearest(turned, touch.normal));
            let differs = turned.distance(velocity) > 0.02 * speed;
            (differs && turned.dot(touch.normal) > 0.02 * speed).then_some(turned)
        });
        let Some(turned) = turned else { return velocity };
        self.balls[index].useful_at = touch.time;
        self.raise(touch.time, EventKind::LoopGuard { ball: self.balls[index].id });
        turned
    }

    /// Returns whether a sticky paddle keeps the ball.
    fn stick(&mut self, index: usize, touch: &Touch) -> bool {
        let (Some(seconds), Some(bat)) = (self.modifiers.sticky, &self.bat) else { return false };
        if touch.normal.y <= 0.0 {
            return false;
        }
        let offset = (touch.at.x - bat.at(touch.time, &self.clock).x) / bat.width;
        let release = Some((self.balls[index].velocity, touch.time + seconds));
        self.start_leg(index, touch.at, touch.time, DVec2::ZERO);
        self.balls[index].hold = Some(Box::new(Hold { offset, release }));
        self.held += 1;
        self.raise(touch.time, EventKind::Held { ball: self.balls[index].id });
        true
    }

    /// Keeps the ball ahead of a surface that is faster than it, for the rest of the step.
    pub(super) fn carry_clear(&mut self, index: usize, touch: &Touch) {
        let ball = &mut self.balls[index];
        let shortfall = (touch.surface - ball.velocity).dot(touch.normal);
        if shortfall <= 0.0 {
            return;
        }
        // A block's surface may curve into the ball again, so it needs a real lead. The paddle's cannot.
        let lead = if touch.target == Target::Paddle { 1e-9 } else { 0.05 };
        ball.leg.velocity += touch.normal * (shortfall + lead * touch.surface.length());
        ball.pushed_by = Some((touch.target, self.clock.steps));
        ball.churn.pushes += 1;
        if ball.churn.pushes > PINCHED_AFTER {
            self.halt(index, touch.at);
        }
        self.unsettle(index);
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
