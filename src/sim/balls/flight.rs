//! Flight under gravity and the zones' forces.
//!
//! In each step a ball flies along the chord of its parabola, so every search is still for a straight leg,
//! and the step ends on the parabola. At a contact its speed is the one that keeps its energy.

use glam::DVec2;
use smallvec::SmallVec;

use super::ball::with_speed;
use super::resting::Support;
use super::{Ball, Balls, Surroundings};
use crate::sim::collision::Leg;
use crate::sim::common::Step;

/// What a ball remembers of forces, zones and sliding.
#[derive(Clone, Debug, Default)]
pub(super) struct Flight {
    chord: Option<Chord>,
    /// The leg that it set off on at its last bounce, launch or portal, with its count and the velocity before.
    turn: (Leg, u32, DVec2),
    pub support: Option<Support>,
    /// A bounce has taken some of its speed.
    pub is_slowed: bool,
    /// The zones that it is in, in order, and when it last crossed an edge of one.
    pub zones: SmallVec<[u32; 4]>,
    pub crossed_at: f64,
}

/// A leg that stands for a piece of a parabola.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chord {
    /// The ball's count of legs. With any other, this is out of date.
    leg: u32,
    /// When the ball's `velocity` holds.
    since: f64,
    velocity: DVec2,
    /// The force that does work on it, and the part of that which no surface holds back.
    pub force: DVec2,
    pub acceleration: DVec2,
}

impl Ball {
    #[inline]
    pub(super) fn chord(&self) -> Option<&Chord> {
        self.flight.as_ref()?.chord.as_ref().filter(|chord| chord.leg == self.legs)
    }

    pub(super) fn flight_mut(&mut self) -> &mut Flight {
        self.flight.get_or_insert_default()
    }

    /// The leg that it set off on at its last turn, that leg's count, and its velocity before.
    #[inline]
    pub(super) fn last_turn(&self) -> (Leg, u32, DVec2) {
        match &self.flight {
            Some(flight) if self.chord().is_some() => flight.turn,
            Some(_) | None => (self.leg, self.legs, self.earlier.velocity),
        }
    }

    pub(super) fn zones(&self) -> &[u32] {
        self.flight.as_ref().map_or(&[], |flight| &flight.zones)
    }

    /// Its acceleration from `time` to the end of the step. A pull toward a point is taken half-way there.
    pub(super) fn force(&self, at: DVec2, time: f64, around: &Surroundings, step: &Step) -> DVec2 {
        let (level, half) = (&around.scene.level, (step.clock.end - time) / 2.0);
        let middle = at + self.velocity * half;
        level.gravity.vec()
            + around.zones.force(self.zones(), middle, time + half, level, around.blocks.groups())
    }

    /// `speed`, unless that takes it further past the level's top speed, or a power-up fixes its speed.
    pub(super) fn within_top_speed(&self, speed: f64, around: &Surroundings) -> f64 {
        let most = around.scene.level.ball.most_speed().max(self.speed);
        around.modifiers.fixed_speed.unwrap_or(speed.min(most)).min(around.scene.speed_cap)
    }

    /// Gives it a speed that a served ball keeps until it is back at the paddle.
    pub(super) fn change_speed(&mut self, speed: f64, around: &Surroundings) {
        if self.spec.listed.is_none() {
            self.served_speed.get_or_insert(self.base_speed);
        }
        self.speed = speed;
        if around.modifiers.fixed_speed.is_none() {
            self.base_speed = speed / around.modifiers.speed;
        }
    }

    /// Brings its velocity up to `time`, when it is `shift` from where its chord has it.
    pub(super) fn catch_up(&mut self, time: f64, shift: DVec2, around: &Surroundings) {
        let Some(&chord) = self.chord() else { return };
        let seconds = (time - chord.since).max(0.0);
        let before = self.velocity.length_squared();
        let mut velocity = self.velocity + chord.acceleration * seconds;
        let square = before + 2.0 * chord.force.dot(chord.velocity * seconds + shift);
        // At the end of a whole chord the two agree, and the square root would only add rounding.
        if (square - velocity.length_squared()).abs() > 1e-12 * (square.abs() + before) {
            velocity = with_speed(velocity, square.max(0.0).sqrt());
        }
        let speed = self.within_top_speed(velocity.length(), around);
        self.velocity = with_speed(velocity, speed);
        self.change_speed(speed, around);
        self.flight_mut().chord = Some(Chord { since: time.max(chord.since), ..chord });
    }

    /// Bends the leg that it has just started into a chord to the end of the step.
    pub(super) fn bend(
        &mut self,
        force: DVec2,
        acceleration: DVec2,
        around: &Surroundings,
        step: &Step,
    ) {
        let chord =
            self.velocity + acceleration * ((step.clock.end - self.leg.start).max(0.0) / 2.0);
        let velocity = with_speed(chord, self.within_top_speed(chord.length(), around));
        // Whatever carries it still does.
        self.leg.velocity = velocity + (self.leg.velocity - self.velocity);
        let chord = Chord { leg: self.legs, since: self.leg.start, velocity, force, acceleration };
        self.flight_mut().chord = Some(chord);
    }
}

impl Balls {
    /// Gives each ball that a force acts on its chord for this step.
    pub fn set_off(&mut self, around: &Surroundings, step: &Step) {
        let start = step.clock.start;
        for index in 0..self.list.len() {
            let ball = &self.list[index];
            let at = ball.leg.at(start);
            let is_forced =
                || ball.chord().is_some() || ball.force(at, start, around, step) != DVec2::ZERO;
            if ball.in_flight() && is_forced() {
                self.fly_on(index, at, start, around, step);
            }
        }
    }

    /// Starts a leg that is no turn, since only the forces on the ball are new.
    pub(super) fn start_leg_unturned(
        &mut self,
        index: usize,
        at: DVec2,
        time: f64,
        velocity: DVec2,
    ) {
        let ball = &mut self.list[index];
        ball.flight_mut().turn = ball.last_turn();
        self.start_leg(index, at, time, velocity);
    }

    pub(super) fn fly_on(
        &mut self,
        index: usize,
        at: DVec2,
        time: f64,
        around: &Surroundings,
        step: &Step,
    ) {
        self.start_leg_unturned(index, at, time, self.list[index].velocity);
        self.bend_if_forced(index, around, step);
    }

    /// Bends the leg that a ball has set off on at a contact at `time`, if it has.
    pub(super) fn bend_new_leg(
        &mut self,
        index: usize,
        time: f64,
        around: &Surroundings,
        step: &Step,
    ) {
        let ball = &mut self.list[index];
        if ball.in_flight() && ball.chord().is_none() && ball.leg.start >= time {
            ball.flight_mut().turn = ball.last_turn();
            self.bend_if_forced(index, around, step);
        }
    }

    fn bend_if_forced(&mut self, index: usize, around: &Surroundings, step: &Step) {
        let ball = &mut self.list[index];
        let force = ball.force(ball.leg.from, ball.leg.start, around, step);
        if force != DVec2::ZERO {
            ball.bend(force, force, around, step);
        }
    }

    /// Brings every ball's velocity up to the end of the step.
    pub fn land(&mut self, around: &Surroundings, step: &Step) {
        self.list.iter_mut().for_each(|ball| ball.catch_up(step.clock.end, DVec2::ZERO, around));
    }
}
