//! How balls come into play and leave it.

use glam::DVec2;

use super::ball::{Hold, Spec};
use super::{Ball, Balls, Surroundings, UNKNOWN};
use crate::geometry::direction;
use crate::level::Point;
use crate::sim::collision::Leg;
use crate::sim::common::{BallId, Cap, EventKind, Step, caps};

/// Draws for a ghost's heading, before the clamp is left to correct it.
const GHOST_DRAWS: usize = 32;

/// Up to this many balls on the paddle, a further one looks for a seat of its own.
const SEATS: usize = 64;

impl Balls {
    /// Adds the level's listed balls, or else one on the paddle.
    pub fn add_starting_balls(&mut self, around: &Surroundings, step: &mut Step) {
        let scene = around.scene;
        for (listed, ball) in scene.level.balls.iter().enumerate() {
            self.add_ball(
                Spec::new(&scene.level, false, Some(listed)),
                ball.at.vec(),
                ball.velocity.vec(),
                around,
                step,
            );
        }
        if scene.level.balls.is_empty() {
            self.serve(around, step);
        }
    }

    /// Puts a ball on the paddle, if there is one.
    pub fn serve(&mut self, around: &Surroundings, step: &mut Step) {
        let spec = Spec::new(&around.scene.level, false, None);
        let Some(paddle) = around.paddle else { return };
        // Further balls wait beside the first, to the right and the left in turn.
        let seat = |number: usize| {
            let side = if number % 2 == 1 { 1.0 } else { -1.0 };
            let aside =
                (number.div_ceil(2) as f64 * 2.2 * spec.radius) % (paddle.bounds().size().x / 2.0);
            paddle.bounds().centre().x + side * aside
        };
        // Two balls on one seat would be launched as twins.
        let is_free = |x: &f64| {
            let mut holds = self.list.iter().filter_map(Ball::held);
            holds.all(|hold| (hold.offset * paddle.width() - x).abs() > spec.radius / 4.0)
        };
        let middle = (self.held..SEATS).map(seat).find(is_free).unwrap_or(seat(self.held));
        let hold = Hold { offset: middle / paddle.width(), release: None };
        if let Some(index) =
            self.add_ball(spec, paddle.seat(middle, spec.radius), DVec2::ZERO, around, step)
        {
            self.list[index].hold = Some(Box::new(hold));
            self.held += 1;
            self.set_base_speed(index, around.scene.level.ball.speed, around, step);
        }
    }

    /// `velocity` is before power-ups and the cap.
    pub(super) fn add_ball(
        &mut self,
        spec: Spec,
        from: DVec2,
        velocity: DVec2,
        around: &Surroundings,
        step: &mut Step,
    ) -> Option<usize> {
        if self.list.len() >= caps::BALLS {
            step.reach_cap(Cap::Balls);
            return None;
        }
        let index = self.list.len();
        self.list.push(Ball::new(
            BallId(self.next_id),
            spec,
            Leg { from, velocity, start: step.clock.end },
        ));
        self.due.push(UNKNOWN);
        self.next_id += 1;
        self.set_base_speed(index, velocity.length(), around, step);
        self.assign_layer(index, around);
        Some(index)
    }

    pub(super) fn launch_way(&self, hold: Hold, around: &Surroundings) -> DVec2 {
        let served = || {
            around.scene.clamped_launch(direction(around.scene.level.ball.launch_angle), DVec2::Y)
        };
        hold.release.and_then(|(velocity, _)| velocity.try_normalize()).unwrap_or_else(served)
    }

    /// Lets go of the held balls: all of them at a `launch`, or else those whose time is up.
    pub fn release(&mut self, launch: bool, around: &Surroundings, step: &mut Step) {
        let time = step.clock.start;
        for index in 0..self.list.len() {
            let ball = &self.list[index];
            let Some(hold) = ball.held() else { continue };
            if launch
                || hold.release.is_some_and(|(_, deadline)| step.clock.reaches(time, deadline))
            {
                self.let_go(index, hold, time, around, step);
            }
        }
    }

    pub(super) fn let_go(
        &mut self,
        index: usize,
        hold: Hold,
        time: f64,
        around: &Surroundings,
        step: &mut Step,
    ) {
        let velocity = self.launch_way(hold, around) * self.list[index].speed;
        let ball = &mut self.list[index];
        (ball.hold, ball.gained_at, ball.useful_at) = (None, time, time);
        self.held -= 1;
        self.start_leg(index, self.list[index].leg.from, time, velocity);
        self.unsettle(index);
        self.raise_launched(index, step);
    }

    pub(super) fn raise_launched(&mut self, index: usize, step: &mut Step) {
        let Ball { id: ball, leg, .. } = self.list[index];
        step.raise(
            leg.start,
            EventKind::Launched {
                ball,
                at: Point::of(leg.from),
                velocity: Point::of(leg.velocity),
            },
        );
    }

    /// Sends a ghost up from the paddle, or from `fallback` where there is none.
    pub(super) fn add_ghost(&mut self, fallback: DVec2, around: &Surroundings, step: &mut Step) {
        let spec = Spec::new(&around.scene.level, true, None);
        let from = around
            .paddle
            .map_or(fallback, |paddle| paddle.seat(paddle.bounds().centre().x, spec.radius));
        // The clamp would put every forbidden draw on one of a few headings, as twins.
        let mut way = DVec2::Y;
        for _ in 0..GHOST_DRAWS {
            way = direction(step.random.between(30.0, 150.0));
            if around.scene.clamped_launch(way, DVec2::Y) == way {
                break;
            }
        }
        let velocity = around.scene.clamped_launch(way, DVec2::Y) * around.scene.level.ball.speed;
        if let Some(index) = self.add_ball(spec, from, velocity, around, step) {
            self.raise_launched(index, step);
        }
    }

    pub(super) fn lose_ball(&mut self, index: usize, at: DVec2, time: f64, step: &mut Step) {
        self.start_leg(index, at, time, DVec2::ZERO);
        self.list[index].lost = true;
        self.any_lost = true;
        step.raise(time, EventKind::BallLost { ball: self.list[index].id });
    }

    pub fn lose_ordinary(&mut self, step: &mut Step) {
        let now = step.clock.end;
        for index in 0..self.list.len() {
            let ball = &mut self.list[index];
            if !ball.lost && !ball.spec.ghost {
                self.held -= usize::from(ball.hold.take().is_some());
                self.lose_ball(index, self.list[index].leg.at(now), now, step);
            }
        }
    }

    /// Whether the last ordinary ball is among those that are lost.
    pub fn has_lost_the_last(&self) -> bool {
        let mut ordinary = self.list.iter().filter(|ball| !ball.spec.ghost).peekable();
        ordinary.peek().is_some() && ordinary.all(|ball| ball.lost)
    }

    pub fn remove_lost(&mut self) {
        let mut lost = self.list.iter().map(|ball| ball.lost);
        self.due.retain(|_| lost.next() == Some(false));
        self.list.retain(|ball| !ball.lost);
        self.any_lost = false;
        self.meetings.forget();
    }
}
