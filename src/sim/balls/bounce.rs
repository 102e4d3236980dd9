//! What a ball does when it meets a wall, a block or the paddle.

use glam::DVec2;

use super::ball::{Hold, with_speed};
use super::squeeze::Squeeze;
use super::{Ball, Balls, Reaction, Surroundings, UNKNOWN};

use crate::level::{Breaker, OnBounce, Point};
use crate::sim::blocks::Hit;
use crate::sim::collision::{Obstacle, Touch};
use crate::sim::common::{EventKind, Step, Surface};
use crate::sim::power_ups::Modifiers;

/// Pushes in one step after which a ball counts as pinched.
const PINCHED_AFTER: u32 = 8;
/// The share of a block's speed by which a ball that it pushes keeps ahead.
const LEAD: f64 = 0.05;

impl Balls {
    #[inline]
    pub(super) fn resolve(
        &mut self,
        index: usize,
        touch: &Touch,
        around: &Surroundings,
        step: &mut Step,
    ) -> Option<Reaction> {
        if (around.scene.has_forces || around.may_be_hollow(touch.obstacle))
            && self.glance(index, touch, around, step)
        {
            return None;
        }
        match touch.obstacle {
            Obstacle::Zone(zone) => self.cross_zone(index, zone, touch, around, step),
            Obstacle::Exit => self.lose_ball(index, touch.at, touch.time, step),
            Obstacle::Ball(other) => {
                self.collide_with_ball(index, other as usize, touch, around, step)
            }
            Obstacle::Debris(piece) => {
                return self.collide_with_debris(index, piece as usize, touch, around, step);
            }
            Obstacle::Wall | Obstacle::Shield | Obstacle::Block(_) | Obstacle::Paddle => {
                if !self.carry_on(index, touch, step) {
                    return self.rebound(index, touch, around, step);
                }
            }
        }
        None
    }

    /// Halts or pushes on a ball that is only being carried. Returns false if the touch is a bounce.
    #[inline]
    fn carry_on(&mut self, index: usize, touch: &Touch, step: &Step) -> bool {
        let Ball { velocity, pushed_by, .. } = self.list[index];
        if touch.surface != DVec2::ZERO && self.list[index].chatters(touch) {
            self.start_leg(index, touch.at, touch.time, velocity);
            self.carry_clear(index, touch, step);
            return true;
        }
        if velocity.dot(touch.normal) < 0.0 {
            return false;
        }
        let same_push = |(pusher, when): (Obstacle, u64)| {
            pusher == touch.obstacle && when + 1 >= step.clock.steps
        };
        if touch.surface.dot(touch.normal) <= 0.0 {
            self.halt(index, touch.at, step);
        } else if pushed_by.is_some_and(same_push) {
            self.start_leg(index, touch.at, touch.time, velocity);
            self.carry_clear(index, touch, step);
        } else {
            return false;
        }
        true
    }

    fn rebound(
        &mut self,
        index: usize,
        touch: &Touch,
        around: &Surroundings,
        step: &mut Step,
    ) -> Option<Reaction> {
        let (modifiers, blocks) = (around.modifiers, around.blocks);
        let incoming = self.list[index].velocity;
        let squeeze = self.list[index].judge_squeeze(touch);
        if let Squeeze::Slide(velocity) = squeeze {
            self.slide(index, touch, velocity, step);
            return None;
        }
        let block = if let Obstacle::Block(id) = touch.obstacle { Some(id) } else { None };
        let kind = block.and_then(|id| around.scene.kind(id));
        let is_felt = || kind.is_some_and(|kind| !kind.is_inert()) || around.scene.watches_hits;
        let struck = block.filter(|_| squeeze == Squeeze::Free && is_felt());
        let mut hit = hit_by_ball(modifiers, touch, incoming);
        let hurts = struck.is_some_and(|id| blocks.damage_from(id, &hit) > 0);
        if hurts && modifiers.weakness > 0.0 && step.random.share() < modifiers.weakness {
            hit.hits = 0;
        }
        if hurts || touch.obstacle == Obstacle::Paddle {
            self.list[index].useful_at = touch.time;
        }
        let destroys = || struck.is_some_and(|id| blocks.is_lethal(id, &hit));
        if hit.breaker == Some(Breaker::Piercing) && destroys() {
            self.due[index] = UNKNOWN;
            return struck.map(|id| Reaction::Strike(id, hit));
        }

        let OnBounce { scatters, bounciness } =
            kind.map_or(OnBounce::PLAIN, |kind| kind.behaviours().on_bounce);
        self.renew_speed(index, touch, around);
        let mut unclamped = if scatters || (modifiers.scatters && block.is_some()) {
            self.random_velocity(index, touch, step)
        } else {
            self.natural_velocity(index, touch, around, step)
        };
        if bounciness != 1.0 {
            unclamped = self.list[index].scaled_off(touch.normal, unclamped, bounciness, around);
        }
        let is_served =
            touch.obstacle == Obstacle::Paddle && self.list[index].spec.listed.is_none();
        let rests = around.scene.changes_speeds
            && !is_served
            && self.list[index].comes_to_rest(unclamped, touch, step)
            && !destroys();
        let velocity = if let Squeeze::Escape(velocity) = squeeze {
            with_speed(velocity, self.list[index].speed)
        } else if rests {
            unclamped
        } else {
            self.corrected_velocity(index, touch, unclamped, around, step)
        };
        self.start_leg(index, touch.at, touch.time, velocity);
        let with = match touch.obstacle {
            Obstacle::Block(_) => Surface::Block,
            Obstacle::Paddle => Surface::Paddle,
            Obstacle::Shield => Surface::Shield,
            Obstacle::Wall | Obstacle::Exit | Obstacle::Zone(_) => Surface::Wall,
            Obstacle::Ball(_) => Surface::Ball,
            Obstacle::Debris(_) => Surface::Debris,
        };
        let ball = &mut self.list[index];
        ball.last_normal = touch.normal;
        ball.bounces = if with == Surface::Paddle { 0 } else { ball.bounces.saturating_add(1) };
        ball.flight.iter_mut().for_each(|flight| flight.support = None);
        let returned = (with == Surface::Paddle).then_some(Reaction::Returned);
        if with == Surface::Paddle && self.stick(index, touch, around, step) {
            return returned;
        }
        let [at, normal, incoming, unclamped, velocity] =
            [touch.at, touch.normal, incoming, unclamped, velocity].map(Point::of);
        let ball = self.list[index].id;
        step.raise(
            touch.time,
            EventKind::Bounce { ball, with, block, at, normal, incoming, unclamped, velocity },
        );
        if rests {
            self.rest(index, touch, bounciness >= 1.0, around, step);
        } else if touch.surface != DVec2::ZERO && !destroys() {
            self.carry_clear(index, touch, step);
        }
        struck.map(|id| Reaction::Strike(id, hit)).or(returned)
    }

    /// Pays the speed-up, and at the paddle gives a deflected ball its served speed back.
    #[inline]
    fn renew_speed(&mut self, index: usize, touch: &Touch, around: &Surroundings) {
        let ball = &mut self.list[index];
        let before = ball.base_speed;
        if touch.obstacle == Obstacle::Paddle {
            ball.base_speed = ball.served_speed.take().unwrap_or(before);
        }
        if let Some(gain) = around.scene.level.ball.speed_up {
            let more = gain.rate * (touch.time - ball.gained_at).max(0.0);
            // Under a force, it is the speed at the paddle that lasts.
            let served = ball.served_speed.as_mut().filter(|_| around.scene.changes_speeds);
            for speed in served.into_iter().chain([&mut ball.base_speed]) {
                *speed = (*speed + more).min(gain.top_speed).max(*speed);
            }
        }
        ball.gained_at = touch.time;
        if ball.base_speed != before {
            self.list[index].speed = self.speed_for(self.list[index].base_speed, around);
        }
    }

    /// Returns whether a sticky paddle keeps the ball.
    fn stick(
        &mut self,
        index: usize,
        touch: &Touch,
        around: &Surroundings,
        step: &mut Step,
    ) -> bool {
        let (Some(seconds), Some(paddle)) = (around.modifiers.sticky, around.paddle) else {
            return false;
        };
        if touch.normal.y <= 0.0 {
            return false;
        }
        let offset = (touch.at.x - paddle.at(touch.time, &step.clock).x) / paddle.width();
        let release = Some((self.list[index].velocity, touch.time + seconds));
        self.start_leg(index, touch.at, touch.time, DVec2::ZERO);
        self.list[index].hold = Some(Box::new(Hold { offset, release }));
        self.held += 1;
        step.raise(touch.time, EventKind::Held { ball: self.list[index].id });
        true
    }

    /// Keeps the ball ahead of a surface that is faster than it, for the rest of the step.
    pub(super) fn carry_clear(&mut self, index: usize, touch: &Touch, step: &Step) {
        let ball = &mut self.list[index];
        let shortfall = (touch.surface - ball.velocity).dot(touch.normal);
        if shortfall <= 0.0 {
            return;
        }
        // A block's surface may curve into the ball again, so it needs a real lead. The paddle's cannot.
        let lead = if touch.obstacle == Obstacle::Paddle { 1e-9 } else { LEAD };
        ball.leg.velocity += touch.normal * (shortfall + lead * touch.surface.length());
        ball.pushed_by = Some((touch.obstacle, step.clock.steps));
        ball.counts.pushes += 1;
        if ball.counts.pushes > PINCHED_AFTER {
            self.halt(index, touch.at, step);
        }
        self.unsettle(index);
    }
}

impl Ball {
    /// Whether a block that it has just left is curving back into it. Bounces would come ever faster.
    #[cold]
    fn chatters(&self, touch: &Touch) -> bool {
        let closing = (touch.surface - self.velocity).dot(touch.normal);
        matches!(touch.obstacle, Obstacle::Block(_))
            && self.last_obstacle == touch.obstacle
            && self.counts.contacts > 1
            && closing > 0.0
            && closing < LEAD * touch.surface.length()
    }

    /// `velocity`, with its part along `normal` multiplied by `bounciness`. That becomes its speed.
    #[cold]
    fn scaled_off(
        &mut self,
        normal: DVec2,
        velocity: DVec2,
        bounciness: f64,
        around: &Surroundings,
    ) -> DVec2 {
        let scaled = velocity + normal * ((bounciness - 1.0) * velocity.dot(normal).max(0.0));
        let speed = self.within_top_speed(scaled.length(), around);
        self.change_speed(speed, around);
        self.flight_mut().is_slowed |= bounciness < 1.0;
        with_speed(scaled, speed)
    }
}

#[inline]
fn hit_by_ball(modifiers: &Modifiers, touch: &Touch, velocity: DVec2) -> Hit {
    let explodes = modifiers.blast.is_some();
    Hit {
        time: touch.time,
        hits: if explodes { u32::MAX } else { modifiers.piercing.max(1) },
        breaker: (modifiers.piercing > 0).then_some(Breaker::Piercing),
        explodes,
        from: touch.at,
        inward: -touch.normal,
        velocity,
    }
}
