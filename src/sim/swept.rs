//! `Swept` detection: every contact of a step, across balls and shots, in the order of time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::ball::Leg;
use super::contact::{Contact, Target, Touch};
use super::{Cap, World, caps};
use crate::level::Layer;

/// In `due`: the ball's leg has changed, and what lies ahead is not yet known.
pub(super) const UNKNOWN: f64 = f64::NEG_INFINITY;

/// Set in a queue entry's actor when it is a shot. Balls therefore win ties.
const SHOT: u32 = 1 << 31;

/// Rank, actor and ticket in one number. Ranks are never negative, so their bits sort as they do.
pub(super) type Queue = BinaryHeap<Reverse<u128>>;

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
        // Most balls have nothing to do in most steps, and whole rows of them are passed at once.
        const ROW: usize = 8;
        let rows = self.due.len() / ROW;
        for row in 0..rows {
            let dues = self.due[row * ROW..][..ROW].iter().enumerate();
            let mut busy = dues.fold(0_u32, |bits, (bit, due)| bits | u32::from(*due < end) << bit);
            while busy != 0 {
                self.schedule(row * ROW + busy.trailing_zeros() as usize);
                busy &= busy - 1;
            }
        }
        for index in rows * ROW..self.due.len() {
            if self.due[index] < end {
                self.schedule(index);
            }
        }
    }

    #[inline]
    fn has_moving_things(&self) -> bool {
        let stage = &*self.stage;
        self.bat.is_some()
            || self.balls_meet
            || !stage.movers.is_empty()
            || (!self.debris.is_empty() && stage.matrix.row(Layer::DEBRIS) & self.ball_layers != 0)
    }

    pub(super) fn fill_crowd(&mut self, from: f64) {
        let end = self.clock.end;
        let flying = (0..).zip(&self.balls).filter(|(_, ball)| ball.in_flight());
        self.crowd.fill(flying.map(|(index, ball)| (index, ball.swept_bounds(from, end))));
    }

    /// Queues a ball's next contact, if that falls in this step.
    fn schedule(&mut self, index: usize) {
        let end = self.clock.end;
        let ball = &mut self.balls[index];
        ball.ticket = ball.ticket.wrapping_add(1);
        ball.sooner = None;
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
            let ahead = self.look_ahead(&self.balls[index]);
            self.work += ahead.tests;
            self.due[index] = ahead.best.rank;
            self.balls[index].ahead = ahead.best;
        }
        let mut rank = self.due[index];
        if self.has_moving_things() {
            let around = self.look_around(index, rank.min(end));
            self.work += around.tests;
            if let Some(contact) = around.found() {
                rank = contact.rank;
                self.balls[index].sooner = Some(contact);
            }
            if around.crowded {
                self.unsettle(index);
            }
        }
        if rank < end {
            self.enqueue(rank, index as u32, self.balls[index].ticket);
        }
    }

    fn schedule_shot(&mut self, index: usize) {
        if let Some(contact) = self.aim_shot(index) {
            self.enqueue(contact.rank, index as u32 | SHOT, 0);
        }
    }

    #[inline]
    fn enqueue(&mut self, rank: f64, actor: u32, ticket: u32) {
        let rank = u128::from((rank + 0.0).to_bits());
        self.queue.push(Reverse(rank << 64 | u128::from(actor) << 32 | u128::from(ticket)));
    }

    fn run_queue(&mut self) {
        while let Some(Reverse(entry)) = self.queue.pop() {
            let (actor, ticket) = ((entry >> 32) as u32, entry as u32);
            let index = (actor & !SHOT) as usize;
            if actor & SHOT != 0 {
                if !self.land_shot(index) {
                    self.schedule_shot(index);
                }
            } else if self.balls[index].ticket == ticket {
                self.play_contact(index);
            }
        }
    }

    fn play_contact(&mut self, index: usize) {
        let ball = &self.balls[index];
        let contact = ball.sooner.unwrap_or(ball.ahead);
        if !self.still_holds(&contact) {
            // A block's death can only put contacts off, so a cached one is checked when it is due.
            if ball.sooner.is_none() {
                self.due[index] = UNKNOWN;
            }
            return self.schedule(index);
        }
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
        if self.balls_meet {
            for index in std::iter::once(index).chain(other) {
                let bounds = self.balls[index].swept_bounds(touch.time, self.clock.end);
                self.crowd.add(index as u32, bounds);
            }
        }
        self.schedule(index);
        if let Some(other) = other {
            self.schedule(other);
        }
    }

    #[inline]
    pub(super) fn still_holds(&self, contact: &Contact) -> bool {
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
