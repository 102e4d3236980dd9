use glam::DVec2;

use super::frame::{Sweep, sweep_moving};
use super::{Contact, Frame, Leg, Obstacle};
use crate::geometry::{Body, Impact, Ray};
use crate::sim::common::{Step, caps};

/// What one round of a sweep against a moving body counts as, in collision tests.
const TESTS_PER_ROUND: usize = 4;

/// The rounds that such a sweep may take even when the step's work is used up.
const LEAST_ROUNDS: usize = 8;

/// The earliest contact so far on one leg, from one moment on.
pub(crate) struct Earliest {
    pub best: Contact,
    /// Whether something was close enough that it may end the step overlapping.
    pub is_near_mover: bool,
    /// Whether the step's work ran out during the search, so that a contact may have been missed.
    pub is_cut_short: bool,
    pub tests: usize,
    leg_start: f64,
    /// When the search starts.
    pub from: f64,
}

impl Earliest {
    /// Only what is ranked before `limit` will be kept.
    #[inline]
    pub fn new(leg: &Leg, from: f64, limit: f64) -> Self {
        let best = Contact { rank: limit, ..Contact::NEVER };
        Self {
            best,
            is_near_mover: false,
            is_cut_short: false,
            tests: 0,
            leg_start: leg.start,
            from: from.max(leg.start),
        }
    }

    #[inline]
    pub fn found(&self) -> Option<Contact> {
        self.best.delay.is_finite().then_some(self.best)
    }

    /// `impact` is timed from `base`. `wins_tie` is asked about the rival at exactly the same rank.
    #[inline]
    pub fn offer(
        &mut self,
        base: f64,
        impact: Impact,
        obstacle: Obstacle,
        wins_tie: impl FnOnce(Obstacle) -> bool,
    ) -> bool {
        let rank = base + impact.rank;
        let wins =
            rank < self.best.rank || (rank == self.best.rank && wins_tie(self.best.obstacle));
        if wins {
            let delay = (base - self.leg_start) + impact.time;
            self.best = Contact { rank, delay, normal: impact.normal, obstacle, ..Contact::NEVER };
        }
        wins
    }

    /// The first touch on a moving body, as far as the work that is left in this step can find it.
    #[inline]
    pub fn sweep_within_cap(
        &mut self,
        ray: &Ray,
        span: f64,
        body: &Body,
        frame: impl Fn(f64) -> Frame,
        step: &Step,
    ) -> Option<(Impact, DVec2)> {
        let tests_left = if step.is_brute_force() {
            caps::TESTS_PER_STEP
        } else {
            step.tests_left().saturating_sub(self.tests)
        };
        let most_rounds = (tests_left / TESTS_PER_ROUND).max(LEAST_ROUNDS);
        let (sweep, rounds) = sweep_moving(ray, span, body, most_rounds, frame);
        self.is_near_mover |= !matches!(sweep, Sweep::Clear);
        self.tests += TESTS_PER_ROUND * (rounds + 1);
        match sweep {
            Sweep::Touch(impact, surface) => return Some((impact, surface)),
            Sweep::Clear | Sweep::Grazes => {}
            Sweep::CutShort => self.is_cut_short = true,
        }
        None
    }
}
