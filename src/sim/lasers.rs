use glam::DVec2;

use super::ball::Leg;
use super::blocks::Blow;
use super::contact::{Contact, Target, Touch};
use super::pickups::PICKUP_RADIUS;
use super::search::Earliest;
use super::{Cap, EventKind, Surface, World, caps};
use crate::geometry::{Body, Ray};
use crate::level::{Breaker, Effect, Layer};

/// A shot collides as a disc of this radius.
pub(crate) const SHOT_RADIUS: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    pub leg: Leg,
    spent: bool,
}

impl World {
    pub(super) fn fire(&mut self) {
        if !self.timers_run() && self.is_laser_timed() {
            return;
        }
        let (Some((interval, speed)), Some(bat)) = (self.modifiers.laser, &mut self.bat) else {
            return;
        };
        let start = self.clock.start;
        if !self.clock.reaches(start, bat.reloads_at) {
            return;
        }
        if self.shots.len() + 2 > caps::SHOTS {
            return self.reach_cap(Cap::Shots);
        }
        bat.reloads_at = start + interval;
        let bounds = bat.bounds.moved(bat.centre());
        let inset = (bounds.size().x / 4.0).min(0.25);
        for x in [bounds.min.x + inset, bounds.max.x - inset] {
            let leg = Leg {
                from: DVec2::new(x, bounds.max.y + SHOT_RADIUS),
                velocity: DVec2::Y * speed,
                start,
            };
            self.shots.push(Shot { leg, spent: false });
        }
        self.raise(start, EventKind::Fired);
    }

    /// Whether the laser in use will run out. It would never do so while its timer is stopped.
    fn is_laser_timed(&self) -> bool {
        let is_laser = |effect: &Effect| matches!(effect, Effect::Laser { .. });
        let in_use = self.running.iter().rfind(|running| {
            let power_up = self.stage.level.power_ups.at(running.power_up);
            power_up.is_some_and(|(_, power_up)| power_up.effects.iter().any(is_laser))
        });
        in_use.is_some_and(|running| running.ends.is_finite())
    }

    /// The block that a shot meets in this step. Blocks are shared with balls, so it waits its turn.
    pub(super) fn aim_shot(&mut self, index: usize) -> Option<Contact> {
        let leg = self.shots[index].leg;
        let ray = Ray::new(leg.at(self.clock.start), leg.velocity, SHOT_RADIUS);
        let mut earliest = Earliest::new(&leg, self.clock.start, self.clock.end);
        self.search_fixed_blocks(&ray, Layer::LASER, &mut earliest);
        self.search_movers(&ray, Layer::LASER, &mut earliest);
        self.work += earliest.tests;
        if earliest.is_cut_short {
            self.reach_cap(Cap::Work);
            self.shots[index].leg = Leg { from: ray.from, start: self.clock.end, ..leg };
            return None;
        }
        earliest.found()
    }

    pub(super) fn land_shot(&mut self, index: usize, contact: &Contact) {
        let (Target::Block(id), leg) = (contact.target, self.shots[index].leg) else { return };
        let time = leg.start + contact.delay;
        let (from, inward, breaker) = (leg.at(time), -contact.normal, Some(Breaker::Laser));
        self.shots[index].spent = true;
        self.strike(
            id,
            &Blow {
                time,
                hits: 1,
                breaker,
                explodes: false,
                from,
                inward,
                velocity: leg.velocity / 2.0,
            },
        );
    }

    pub(super) fn finish_shots(&mut self) {
        let height = self.stage.level.field.size.y;
        let stopped = self.stage.matrix.meets(Layer::LASER, Layer::WALL);
        let top = if stopped { height - SHOT_RADIUS } else { height + self.off_screen_margin() };
        for index in 0..self.shots.len() {
            let Shot { leg, spent } = self.shots[index];
            self.shots[index].spent =
                spent || self.hit_loose_thing(&leg) || leg.at(self.clock.end).y >= top;
        }
        self.shots.retain(|shot| !shot.spent);
    }

    /// A shot destroys a pickup or a piece of debris, and turns a ball upward.
    fn hit_loose_thing(&mut self, leg: &Leg) -> bool {
        let (matrix, time) = (self.stage.matrix, self.clock.end);
        let ray = Ray::new(
            leg.at(self.clock.start),
            leg.at(time) - leg.at(self.clock.start),
            SHOT_RADIUS,
        );
        // Each thing is met in its own frame, so a fast one cannot slip through between steps.
        let meets = |body: Body, moved: DVec2| {
            Ray::new(ray.from + moved, ray.velocity - moved, SHOT_RADIUS).passes_through(&body)
        };
        let disc = |centre: DVec2, radius: f64| Body::Disc { centre, radius };
        if matrix.meets(Layer::LASER, Layer::PICKUP)
            && let Some(index) = self
                .pickups
                .iter()
                .position(|pickup| meets(disc(pickup.at, PICKUP_RADIUS), pickup.moved))
        {
            self.pickups.remove(index);
            return true;
        }
        let travel = |leg: &Leg| leg.at(time) - leg.at(self.clock.start);
        if matrix.meets(Layer::LASER, Layer::DEBRIS)
            && let Some(index) = self
                .debris
                .iter()
                .position(|piece| !piece.gone && meets(piece.placed_body(time), travel(&piece.leg)))
        {
            self.debris[index].gone = true;
            return true;
        }
        let hit_ball = self
            .balls
            .iter()
            .take_while(|_| matrix.row(Layer::LASER) & self.ball_layers != 0)
            .position(|ball| {
                ball.in_flight()
                    && matrix.meets(Layer::LASER, ball.layer)
                    && meets(disc(ball.leg.at(time), ball.radius), travel(&ball.leg))
            });
        let Some(index) = hit_ball else { return false };
        let (at, velocity) = (self.balls[index].leg.at(time), self.balls[index].velocity);
        if velocity.y < 0.0 {
            let touch =
                Touch { time, at, normal: DVec2::Y, surface: DVec2::ZERO, target: Target::Exit };
            self.knock(index, &touch, Surface::Laser, velocity * DVec2::new(1.0, -1.0));
        }
        true
    }
}
