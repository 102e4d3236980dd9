//! `Swept` detection: every contact of a step, across balls and shots, in the order of time.

use super::ball::Leg;
use super::contact::{Contact, Target, Touch};
use super::search::Earliest;
use super::{Cap, World, caps};
use crate::level::Layer;

/// In `due`: the ball's leg has changed, and what lies ahead is not yet known.
pub(super) const UNKNOWN: f64 = f64::NEG_INFINITY;

/// Set in a queue entry's actor when it is a shot. Balls therefore win ties.
const SHOT: u32 = 1 << 31;

const NO_TICKET: u32 = u32::MAX;

/// From this many, it pays to list the busy balls first.
const MANY_BALLS: usize = 32;

impl World {
    #[inline]
    pub(super) fn sweep(&mut self, with_balls: bool) {
        if with_balls {
            self.schedule_balls();
        }
        for index in 0..self.shots.len() {
            self.schedule_shot(index);
        }
        if !self.queue.is_empty() {
            self.run_queue();
        }
    }

    #[inline]
    fn schedule_balls(&mut self) {
        let end = self.clock.end;
        if self.is_reference() {
            self.due.fill(UNKNOWN);
        }
        if self.balls_meet {
            self.fill_crowd(self.clock.start);
        }
        if self.has_moving_things() {
            (0..self.balls.len()).for_each(|index| self.schedule(index));
            return;
        }
        if self.balls.len() >= MANY_BALLS {
            return self.schedule_many();
        }
        for index in 0..self.due.len() {
            if self.due[index] < end || (self.balls_meet && self.crowd.has_company(index)) {
                self.schedule(index);
            }
        }
    }

    /// Most balls have nothing to do in most steps. The rest are picked out with no branch.
    #[inline(never)]
    fn schedule_many(&mut self) {
        let (end, mut busy) = (self.clock.end, std::mem::take(&mut self.queue.busy));
        busy.resize(self.due.len(), 0);
        let mut count = 0;
        let mut pick = |index: usize, is_busy: bool| {
            busy[count] = index as u32;
            count += usize::from(is_busy);
        };
        let is_due = self.due.iter().map(|due| *due < end).enumerate();
        if self.balls_meet {
            is_due.for_each(|(index, is_due)| pick(index, is_due | self.crowd.has_company(index)));
        } else {
            is_due.for_each(|(index, is_due)| pick(index, is_due));
        }
        self.warm(&busy[..count]);
        busy[..count].iter().for_each(|&index| self.schedule(index as usize));
        self.queue.busy = busy;
    }

    /// Other than balls.
    #[inline]
    fn has_moving_things(&self) -> bool {
        let stage = &*self.stage;
        self.bat.is_some()
            || !stage.movers.is_empty()
            || (!self.debris.is_empty() && stage.matrix.row(Layer::DEBRIS) & self.ball_layers != 0)
    }

    pub(super) fn fill_crowd(&mut self, from: f64) {
        let end = self.clock.end;
        self.crowd.fill(
            self.balls.iter().map(|ball| ball.in_flight().then(|| ball.swept_bounds(from, end))),
        );
    }

    /// Tells the crowd where a ball is going from the time `from`, after it has turned or been moved.
    #[inline]
    pub(super) fn relist(&mut self, index: usize, from: f64) {
        if self.balls_meet {
            self.crowd.add(index as u32, self.balls[index].swept_bounds(from, self.clock.end));
        }
    }

    /// Queues a ball's next contact, if that falls in this step.
    fn schedule(&mut self, index: usize) {
        let end = self.clock.end;
        let ball = &mut self.balls[index];
        ball.ticket = NO_TICKET;
        if !ball.in_flight() {
            self.due[index] = f64::INFINITY;
            return;
        }
        if ball.leg.start >= end {
            return;
        }
        if self.is_overworked() {
            return self.halt(index, self.balls[index].leg.at(self.clock.start));
        }
        if self.due[index] == UNKNOWN {
            let Earliest { best, tests, .. } = self.look_ahead(&self.balls[index]);
            self.work += tests;
            self.due[index] = best.rank;
            self.balls[index].ahead = (best.delay, best.normal, best.target);
        }
        let (delay, normal, target) = self.balls[index].ahead;
        let mut next = Contact { rank: self.due[index], delay, normal, target, ..Contact::NEVER };
        if self.balls_meet || self.has_moving_things() {
            let around = self.look_around(index, next.rank.min(end));
            self.work += around.tests;
            if around.is_cut_short {
                self.reach_cap(Cap::Work);
                return self.halt(index, self.balls[index].leg.at(self.clock.start));
            }
            next = around.found().unwrap_or(next);
            if around.crowded {
                self.unsettle(index);
            }
        }
        if next.rank < end {
            self.balls[index].ticket = self.queue.push(index as u32, next);
        }
    }

    fn schedule_shot(&mut self, index: usize) {
        if let Some(contact) = self.aim_shot(index) {
            self.queue.push(index as u32 | SHOT, contact);
        }
    }

    fn run_queue(&mut self) {
        self.queue.open(self.clock.start, self.clock.end);
        while let Some((actor, ticket, contact)) = self.queue.pop() {
            let index = (actor & !SHOT) as usize;
            match (actor & SHOT != 0, self.still_holds(&contact)) {
                (true, true) => self.land_shot(index, &contact),
                (true, false) => self.schedule_shot(index),
                _ if self.balls[index].ticket != ticket => {}
                (false, true) => self.play_contact(index, contact),
                (false, false) => {
                    // A block's death can only put contacts off, so a kept one is checked when it is due.
                    if self.balls[index].ahead.2 == contact.target {
                        self.due[index] = UNKNOWN;
                    }
                    self.schedule(index);
                }
            }
        }
    }

    fn play_contact(&mut self, index: usize, contact: Contact) {
        let ball = &self.balls[index];
        let Leg { from, velocity, start } = ball.leg;
        let Contact { delay, normal, surface, target, .. } = contact;
        let touch =
            Touch { time: start + delay, at: from + velocity * delay, normal, surface, target };
        if self.count_contact(index, touch.at.distance_squared(from) < 1e-14) {
            self.resolve(index, &touch);
        } else {
            self.reach_cap(Cap::Contacts);
            self.halt(index, touch.at);
        }
        let other = if let Target::Ball(other) = target { Some(other as usize) } else { None };
        self.relist(index, touch.time);
        if let Some(other) = other {
            self.relist(other, touch.time);
        }
        self.schedule(index);
        if let Some(other) = other {
            self.schedule(other);
        }
    }

    #[inline]
    fn still_holds(&self, contact: &Contact) -> bool {
        match contact.target {
            Target::Block(id) => self.stands(id),
            Target::Ball(other) => self.balls[other as usize].legs == contact.other_legs,
            Target::Debris(piece) => self.debris[piece as usize].legs == contact.other_legs,
            Target::Wall | Target::Shield | Target::Exit | Target::Paddle => true,
        }
    }

    /// Returns whether the ball may make this contact.
    #[inline]
    pub(super) fn count_contact(&mut self, index: usize, at_standstill: bool) -> bool {
        let churn = &mut self.balls[index].churn;
        if churn.step != self.clock.steps {
            *churn = super::ball::Churn { step: self.clock.steps, ..Default::default() };
        }
        churn.contacts += 1;
        churn.standstills = if at_standstill { churn.standstills + 1 } else { 0 };
        churn.contacts <= caps::CONTACTS_PER_BALL
    }
}
