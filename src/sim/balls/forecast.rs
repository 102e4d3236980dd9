//! What a player can see and guess, for the bots. Nothing here changes the world.

use glam::DVec2;

use super::heading::mirror;
use super::{Ball, Balls, Surroundings, UNKNOWN};
use crate::geometry::{Ray, direction};
use crate::sim::collision::{Actor, Leg, Queue};
use crate::sim::common::{BallId, Clock, Event, Step};
use crate::sim::debris::Debris;
use crate::sim::power_ups::Modifiers;

/// A ball as a player believes it to be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub id: BallId,
    pub at: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
    pub is_ghost: bool,
    pub is_held: bool,
    /// It has turned, and the player has yet to notice.
    pub is_late: bool,
    /// Changes whenever the player sees it turn.
    pub leg: u32,
    /// Its bounces since it left the paddle.
    pub bounces: u32,
}

impl Balls {
    /// Each ball as it is seen by one who notices a turn `delay` seconds after it.
    #[inline]
    pub fn sightings(&self, delay: f64, now: f64) -> impl Iterator<Item = Sighting> {
        self.list.iter().map(move |ball| {
            let is_held = ball.hold.is_some();
            let (turn, count, before) = ball.last_turn();
            let is_late = now - turn.start < delay && !is_held;
            let (at, velocity) = match ball.chord() {
                None if is_late => (ball.earlier.at(now), before),
                None => (ball.leg.at(now), ball.leg.velocity),
                Some(_) if is_late => (Leg { velocity: before, ..turn }.at(now), before),
                Some(_) => (ball.leg.at(now), ball.velocity),
            };
            Sighting {
                id: ball.id,
                at,
                velocity,
                radius: ball.radius,
                is_ghost: ball.spec.ghost,
                is_held,
                is_late,
                leg: count.wrapping_sub(is_late.into()),
                bounces: ball.bounces.saturating_sub(is_late.into()),
            }
        })
    }

    /// Where and how fast a ball would leave the paddle, if it came down to its top at `x` with the
    /// paddle's centre `offset` to its left. Spin is not foreseen.
    pub fn rebound_off_paddle(
        &self,
        ball: BallId,
        (x, velocity): (f64, DVec2),
        offset: f64,
        around: &Surroundings,
    ) -> Option<(DVec2, DVec2)> {
        let (scene, paddle, ball) = (around.scene, around.paddle?, self.find(ball)?);
        let way = velocity.try_normalize()?;
        let above = DVec2::new(offset, paddle.bounds().max.y + ball.radius);
        let ray = Ray::new(above - way * 0.01, way, ball.radius);
        let impacts = paddle.parts().iter().filter_map(|(part, _)| ray.sweep(part));
        let impact = impacts.min_by(|a, b| a.time.total_cmp(&b.time))?;
        let touch = ray.at(impact.time);
        let steered = scene.level.paddle.as_ref()?.response.heading(paddle.offset_of(touch.x));
        let natural = steered.map_or(mirror(way, impact.normal), direction);
        let speed =
            ball.served_speed.map_or(velocity.length(), |served| self.speed_for(served, around));
        let at = touch + DVec2::new(x - offset, paddle.centre().y);
        Some((at, scene.clamped_launch(natural, impact.normal) * speed))
    }

    /// A ball like this one, in the same zones, that sets off on `leg` and flies `rate` steps a second.
    pub fn probe(&self, ball: BallId, leg: Leg, rate: u32) -> Option<Probe> {
        let original = self.find(ball)?;
        let mut ball = Ball::new(ball, original.spec, leg);
        (ball.radius, ball.layer) = (original.radius, original.layer);
        if !original.zones().is_empty() {
            ball.flight_mut().zones = original.zones().into();
        }
        let mut step = Step::new(0, rate);
        step.clock = Clock::starting_at(leg.start, rate);
        let balls = Self {
            layers: 1 << ball.layer.0,
            list: vec![ball],
            due: vec![UNKNOWN],
            ..Self::default()
        };
        Some(Probe { balls, queue: Queue::default(), step })
    }
}

/// A ball in a player's mind. It flies as a real one does, and breaks nothing.
pub(crate) struct Probe {
    balls: Balls,
    queue: Queue,
    step: Step,
}

impl Probe {
    /// Plays one of its steps, with no paddle, debris or power-up, and returns the events.
    pub(in crate::sim) fn advance(&mut self, around: &Surroundings) -> &[Event] {
        let Self { balls, queue, step } = self;
        let around = &Surroundings {
            paddle: None,
            modifiers: &Modifiers::NONE,
            debris: &Debris::default(),
            ..*around
        };
        step.forget_delivered_events();
        step.begin();
        balls.set_off(around, step);
        balls.schedule_all(around, queue, step);
        queue.open(step.clock.start, step.clock.end);
        while let Some((Actor::Ball(index), ticket, contact)) = queue.pop() {
            if balls.confirm(index, ticket, &contact, around, queue, step) {
                let (time, _) = balls.play_contact(index, &contact, around, step);
                balls.reschedule(index, contact.obstacle, time, around, queue, step);
            }
        }
        balls.land(around, step);
        step.deliver_events()
    }

    /// Its time, place and velocity, unless it is lost.
    pub fn state(&self) -> Option<(f64, DVec2, DVec2)> {
        let (ball, now) = (self.balls.list.first().filter(|ball| !ball.lost)?, self.step.clock.end);
        Some((now, ball.leg.at(now), ball.velocity))
    }
}
