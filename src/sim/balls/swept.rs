//! `Swept` detection: queues each ball's next contact, and plays it when its turn comes.

use super::ball::ContactCounts;
use super::{Balls, Reaction, Surroundings, UNKNOWN};
use crate::level::Layer;
use crate::sim::collision::{Actor, Contact, Earliest, Leg, Obstacle, Queue, Touch};
use crate::sim::common::{Cap, Step, caps};

const NO_TICKET: u32 = u32::MAX;

/// From this many, it pays to list the busy balls first.
const MANY_BALLS: usize = 32;

impl Balls {
    /// Queues the first contact of each ball that has one in this step.
    #[inline]
    pub fn schedule_all(&mut self, around: &Surroundings, queue: &mut Queue, step: &mut Step) {
        let end = step.clock.end;
        if step.is_brute_force() {
            self.due.fill(UNKNOWN);
        }
        if self.collide {
            self.foresee_meetings(around, step);
        }
        if self.has_moving_things(around) {
            (0..self.list.len()).for_each(|index| self.schedule(index, around, queue, step));
            return;
        }
        if self.list.len() >= MANY_BALLS {
            return self.schedule_many(around, queue, step);
        }
        for index in 0..self.due.len() {
            if self.due[index] < end || (self.collide && self.meetings.soonest()[index] < end) {
                self.schedule(index, around, queue, step);
            }
        }
    }

    /// Most balls have nothing to do in most steps. The rest are picked out with no branch.
    #[inline(never)]
    fn schedule_many(&mut self, around: &Surroundings, queue: &mut Queue, step: &mut Step) {
        let (end, mut busy) = (step.clock.end, std::mem::take(&mut *self.busy));
        busy.resize(self.due.len(), 0);
        let mut count = 0;
        let mut pick = |index: usize, is_busy: bool| {
            busy[count] = index as u32;
            count += usize::from(is_busy);
        };
        let is_due = self.due.iter().map(|due| *due < end).enumerate();
        if self.collide {
            is_due
                .zip(self.meetings.soonest())
                .for_each(|((index, is_due), meets)| pick(index, is_due | (*meets < end)));
        } else {
            is_due.for_each(|(index, is_due)| pick(index, is_due));
        }
        self.prefetch(&busy[..count], around, step);
        busy[..count].iter().for_each(|&index| self.schedule(index as usize, around, queue, step));
        *self.busy = busy;
    }

    /// Whether a ball can meet a zone, or anything that moves other than a ball.
    #[inline]
    fn has_moving_things(&self, around: &Surroundings) -> bool {
        let scene = around.scene;
        around.paddle.is_some()
            || !around.zones.is_empty()
            || !scene.colliders.movers().is_empty()
            || (!around.debris.is_empty() && self.may_meet(Layer::DEBRIS, &scene.matrix))
    }

    /// Queues a ball's next contact, if that falls in this step.
    fn schedule(
        &mut self,
        index: usize,
        around: &Surroundings,
        queue: &mut Queue,
        step: &mut Step,
    ) {
        let end = step.clock.end;
        let ball = &mut self.list[index];
        ball.ticket = NO_TICKET;
        if !ball.in_flight() {
            self.due[index] = f64::INFINITY;
            return;
        }
        if ball.leg.start >= end {
            return;
        }
        if step.is_overworked() {
            return self.halt(index, self.list[index].leg.at(step.clock.start), step);
        }
        if self.due[index] == UNKNOWN {
            let Earliest { best, tests, .. } = self.list[index].search_fixed(around, step);
            step.spend(tests);
            self.due[index] = best.rank;
            self.list[index].ahead = (best.delay, best.normal, best.obstacle);
        }
        let (delay, normal, obstacle) = self.list[index].ahead;
        let mut next = Contact { rank: self.due[index], delay, normal, obstacle, ..Contact::NEVER };
        if self.collide || self.has_moving_things(around) {
            let moving = self.search_moving(index, next.rank.min(end), around, step);
            step.spend(moving.tests);
            if moving.is_cut_short {
                step.reach_cap(Cap::Work);
                return self.halt(index, self.list[index].leg.at(step.clock.start), step);
            }
            next = moving.found().unwrap_or(next);
            if moving.is_near_mover {
                self.unsettle(index);
            }
        }
        if next.rank < end {
            self.list[index].ticket = queue.push(Actor::Ball(index), next);
        }
    }

    /// Whether a contact that has come out of the queue is still to be played. If what it was with
    /// has gone or turned, the ball's next contact is queued instead.
    #[inline]
    pub fn confirm(
        &mut self,
        index: usize,
        ticket: u32,
        contact: &Contact,
        around: &Surroundings,
        queue: &mut Queue,
        step: &mut Step,
    ) -> bool {
        if self.list[index].ticket != ticket {
            return false;
        }
        let holds = self.still_holds(contact, around);
        if !holds {
            // A block's death can only put contacts off, so a kept one is checked when it is due.
            if self.list[index].ahead.2 == contact.obstacle {
                self.due[index] = UNKNOWN;
            }
            self.schedule(index, around, queue, step);
        }
        holds
    }

    /// Plays a contact, and returns its time and what it does to the obstacle.
    #[inline]
    pub fn play_contact(
        &mut self,
        index: usize,
        contact: &Contact,
        around: &Surroundings,
        step: &mut Step,
    ) -> (f64, Option<Reaction>) {
        let Leg { from, velocity, start } = self.list[index].leg;
        let Contact { delay, normal, surface, obstacle, .. } = *contact;
        let touch =
            Touch { time: start + delay, at: from + velocity * delay, normal, surface, obstacle };
        let at_standstill =
            touch.at.distance_squared(from) < 1e-14 && !matches!(obstacle, Obstacle::Zone(_));
        if self.count_contact(index, at_standstill, step) {
            return (touch.time, self.resolve(index, &touch, around, step));
        }
        step.reach_cap(Cap::Contacts);
        self.halt(index, touch.at, step);
        (touch.time, None)
    }

    /// Queues the next contact of a ball that met `obstacle` at `time`, and that of a ball it met.
    #[inline]
    pub fn reschedule(
        &mut self,
        index: usize,
        obstacle: Obstacle,
        time: f64,
        around: &Surroundings,
        queue: &mut Queue,
        step: &mut Step,
    ) {
        let other = if let Obstacle::Ball(other) = obstacle { Some(other as usize) } else { None };
        if around.scene.has_forces {
            other
                .into_iter()
                .chain([index])
                .for_each(|one| self.bend_new_leg(one, time, around, step));
        }
        self.relist(index, time, around, step);
        if let Some(other) = other {
            self.relist(other, time, around, step);
        }
        self.schedule(index, around, queue, step);
        if let Some(other) = other {
            self.schedule(other, around, queue, step);
        }
    }

    #[inline]
    fn still_holds(&self, contact: &Contact, around: &Surroundings) -> bool {
        match contact.obstacle {
            Obstacle::Block(id) => around.blocks.stands(id),
            Obstacle::Ball(other) => self.list[other as usize].legs == contact.other_legs,
            Obstacle::Debris(piece) => around.debris.legs_of(piece as usize) == contact.other_legs,
            Obstacle::Wall
            | Obstacle::Shield
            | Obstacle::Exit
            | Obstacle::Paddle
            | Obstacle::Zone(_) => true,
        }
    }

    /// Returns whether the ball may make this contact.
    #[inline]
    pub(super) fn count_contact(&mut self, index: usize, at_standstill: bool, step: &Step) -> bool {
        let counts = &mut self.list[index].counts;
        if counts.step != step.clock.steps {
            *counts = ContactCounts { step: step.clock.steps, ..Default::default() };
        }
        counts.contacts += 1;
        counts.standstills = if at_standstill { counts.standstills + 1 } else { 0 };
        counts.contacts <= caps::CONTACTS_PER_BALL
    }
}
