//! The paddle's laser shots.

mod loose;

use glam::DVec2;

use super::blocks::{Blocks, Hit};
use super::collision::{Actor, Contact, Earliest, Leg, Obstacle, Queue};
use super::common::{Cap, EventKind, StateHash, Step, Tag, bytes_of, caps};
use super::paddle::Paddle;
use super::power_ups::Modifiers;
use crate::geometry::Ray;
use crate::level::{BlockId, Breaker, Layer, Point};

/// A shot collides as a disc of this radius.
pub(crate) const SHOT_RADIUS: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
struct Shot {
    leg: Leg,
    spent: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lasers {
    shots: Vec<Shot>,
}

impl Lasers {
    #[inline]
    pub fn count(&self) -> usize {
        self.shots.len()
    }

    /// Fires a shot from each tip of the paddle, if it has a laser and that is loaded.
    #[inline]
    pub fn fire(&mut self, paddle: &mut Paddle, modifiers: &Modifiers, step: &mut Step) {
        let Some((interval, speed)) = modifiers.laser else { return };
        if !paddle.is_loaded(&step.clock) {
            return;
        }
        if self.shots.len() + 2 > caps::SHOTS {
            return step.reach_cap(Cap::Shots);
        }
        let start = step.clock.start;
        paddle.reload_at(start + interval);
        let bounds = paddle.bounds().moved(paddle.centre());
        let inset = (bounds.size().x / 4.0).min(0.25);
        for x in [bounds.min.x + inset, bounds.max.x - inset] {
            let from = DVec2::new(x, bounds.max.y + SHOT_RADIUS);
            self.shots
                .push(Shot { leg: Leg { from, velocity: DVec2::Y * speed, start }, spent: false });
        }
        step.raise(start, EventKind::Fired);
    }

    /// Queues the block that a shot meets in this step. Balls share the blocks, so it waits its turn.
    pub fn schedule(&mut self, index: usize, blocks: &Blocks, queue: &mut Queue, step: &mut Step) {
        let (leg, clock) = (self.shots[index].leg, step.clock);
        let ray = Ray::new(leg.at(clock.start), leg.velocity, SHOT_RADIUS);
        let mut earliest = Earliest::new(&leg, clock.start, clock.end);
        blocks.sweep_fixed(&ray, Layer::LASER, &mut earliest, step);
        blocks.sweep_movers(
            (ray.from, ray.velocity, ray.radius),
            Layer::LASER,
            &mut earliest,
            step,
        );
        step.spend(earliest.tests);
        if earliest.is_cut_short {
            step.reach_cap(Cap::Work);
            self.shots[index].leg = Leg { from: ray.from, start: clock.end, ..leg };
        } else if let Some(contact) = earliest.found() {
            queue.push(Actor::Shot(index), contact);
        }
    }

    /// Spends a shot on the block of its contact, and returns the hit. If that block has been
    /// destroyed since, the shot flies on.
    pub fn land(
        &mut self,
        index: usize,
        contact: &Contact,
        blocks: &Blocks,
        queue: &mut Queue,
        step: &mut Step,
    ) -> Option<(BlockId, Hit)> {
        let Obstacle::Block(id) = contact.obstacle else { return None };
        if !blocks.stands(id) {
            self.schedule(index, blocks, queue, step);
            return None;
        }
        let Shot { leg, spent } = &mut self.shots[index];
        *spent = true;
        let time = leg.start + contact.delay;
        let hit = Hit {
            time,
            hits: 1,
            breaker: Some(Breaker::Laser),
            explodes: false,
            from: leg.at(time),
            inward: -contact.normal,
            velocity: leg.velocity / 2.0,
        };
        Some((id, hit))
    }

    pub fn centres(&self, time: f64) -> impl Iterator<Item = Point> {
        self.shots.iter().map(move |shot| Point::of(shot.leg.at(time)))
    }

    pub fn hash(&self, now: f64, hash: &mut StateHash) {
        self.shots.iter().for_each(|shot| hash.add(Tag::Shot, &shot.leg.at(now).to_array()));
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.shots)
    }
}
