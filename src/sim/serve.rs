//! How balls come into play and leave it, and what losing them costs.

use glam::DVec2;

use super::ball::{Ball, BallId, Build, Hold, Leg, with_speed};
use super::swept::UNKNOWN;
use super::{Cap, EventKind, Outcome, World, caps};
use crate::geometry::direction;
use crate::level::{Layer, Point};

/// Draws for a ghost's heading, before the clamp is left to correct it.
const GHOST_DRAWS: usize = 32;

/// Up to this many balls on the paddle, a further one looks for a seat of its own.
const SEATS: usize = 64;

impl World {
    /// The level's listed balls, or else one on the paddle.
    pub(super) fn put_out_balls(&mut self) {
        let stage = self.stage.clone();
        for (listed, ball) in stage.level.balls.iter().enumerate() {
            self.add_ball(
                Build::new(&stage.level, false, Some(listed)),
                ball.at.vec(),
                ball.velocity.vec(),
            );
        }
        if stage.level.balls.is_empty() {
            self.serve();
        }
    }

    pub(super) fn serve(&mut self) {
        let build = Build::new(&self.stage.level, false, None);
        let Some(bat) = &self.bat else { return };
        // Further balls wait beside the first, to the right and the left in turn.
        let seat = |number: usize| {
            let side = if number % 2 == 1 { 1.0 } else { -1.0 };
            let aside =
                (number.div_ceil(2) as f64 * 2.2 * build.radius) % (bat.bounds.size().x / 2.0);
            bat.bounds.centre().x + side * aside
        };
        // Two balls on one seat would be launched as twins.
        let is_free = |x: &f64| {
            let mut holds = self.balls.iter().filter_map(Ball::held);
            holds.all(|hold| (hold.offset * bat.width - x).abs() > build.radius / 4.0)
        };
        let middle = (self.held..SEATS).map(seat).find(is_free).unwrap_or(seat(self.held));
        let hold = Hold { offset: middle / bat.width, release: None };
        if let Some(index) = self.add_ball(build, bat.seat(middle, build.radius), DVec2::ZERO) {
            self.balls[index].hold = Some(Box::new(hold));
            self.held += 1;
            self.set_base_speed(index, self.stage.level.ball.speed);
        }
    }

    /// `velocity` is before power-ups and the cap.
    pub(super) fn add_ball(&mut self, build: Build, from: DVec2, velocity: DVec2) -> Option<usize> {
        if self.balls.len() >= caps::BALLS {
            self.reach_cap(Cap::Balls);
            return None;
        }
        let index = self.balls.len();
        self.balls.push(Ball::new(
            BallId(self.next_ball),
            build,
            Leg { from, velocity, start: self.clock.end },
        ));
        self.due.push(UNKNOWN);
        self.next_ball += 1;
        self.set_base_speed(index, velocity.length());
        self.dress(index);
        Some(index)
    }

    /// Puts a ball on the layer that it should be on, and has its size and place checked.
    pub(super) fn dress(&mut self, index: usize) {
        let ball = &mut self.balls[index];
        ball.layer = self.modifiers.layer.filter(|_| !ball.build.ghost).unwrap_or(ball.build.layer);
        if self.ball_layers >> ball.layer.0 & 1 == 0 {
            self.ball_layers |= 1 << ball.layer.0;
            let mut layers = (0..32).filter(|bit| self.ball_layers >> bit & 1 == 1);
            self.balls_meet =
                layers.any(|bit| self.stage.matrix.row(Layer(bit)) & self.ball_layers != 0);
        }
        self.unsettle(index);
    }

    pub(super) fn speed_for(&self, base_speed: f64) -> f64 {
        self.modifiers
            .fixed_speed
            .unwrap_or(base_speed * self.modifiers.speed)
            .min(self.stage.speed_cap)
    }

    /// Changes a ball's speed at the end of a step.
    pub(super) fn set_base_speed(&mut self, index: usize, base_speed: f64) {
        let speed = self.speed_for(base_speed);
        let ball = &mut self.balls[index];
        ball.base_speed = base_speed;
        if std::mem::replace(&mut ball.speed, speed) != speed {
            let (at, velocity) = (ball.leg.at(self.clock.end), with_speed(ball.velocity, speed));
            self.start_leg(index, at, self.clock.end, velocity);
        }
    }

    /// A unit vector near `way` that the clamp allows.
    pub(super) fn legal_way(&self, way: DVec2, normal: DVec2) -> DVec2 {
        self.stage.legal.map_or(way, |legal| legal.nearest(way, normal))
    }

    pub(super) fn launch_way(&self, hold: Hold) -> DVec2 {
        let served = || self.legal_way(direction(self.stage.level.ball.launch_angle), DVec2::Y);
        hold.release.and_then(|(velocity, _)| velocity.try_normalize()).unwrap_or_else(served)
    }

    pub(super) fn release_balls(&mut self, launch: bool) {
        let time = self.clock.start;
        for index in 0..self.balls.len() {
            let ball = &self.balls[index];
            let Some(hold) = ball.held() else { continue };
            if launch
                || hold.release.is_some_and(|(_, deadline)| self.clock.reaches(time, deadline))
            {
                self.let_go(index, hold, time);
            }
        }
    }

    pub(super) fn let_go(&mut self, index: usize, hold: Hold, time: f64) {
        let velocity = self.launch_way(hold) * self.balls[index].speed;
        let ball = &mut self.balls[index];
        (ball.hold, ball.gained_at, ball.useful_at) = (None, time, time);
        self.held -= 1;
        self.start_leg(index, self.balls[index].leg.from, time, velocity);
        self.unsettle(index);
        self.announce(index);
    }

    pub(super) fn announce(&mut self, index: usize) {
        let Ball { id: ball, leg, .. } = self.balls[index];
        self.raise(
            leg.start,
            EventKind::Launched {
                ball,
                at: Point::of(leg.from),
                velocity: Point::of(leg.velocity),
            },
        );
    }

    /// Sends a ghost up from the paddle, or from `fallback` where there is none.
    pub(super) fn add_ghost(&mut self, fallback: DVec2) {
        let build = Build::new(&self.stage.level, true, None);
        let from =
            self.bat.as_ref().map_or(fallback, |bat| bat.seat(bat.bounds.centre().x, build.radius));
        // The clamp would put every forbidden draw on one of a few headings, as twins.
        let mut way = DVec2::Y;
        for _ in 0..GHOST_DRAWS {
            way = direction(self.random.between(30.0, 150.0));
            if self.legal_way(way, DVec2::Y) == way {
                break;
            }
        }
        let velocity = self.legal_way(way, DVec2::Y) * self.stage.level.ball.speed;
        if let Some(index) = self.add_ball(build, from, velocity) {
            self.announce(index);
        }
    }

    pub(super) fn lose_ball(&mut self, index: usize, at: DVec2, time: f64) {
        self.start_leg(index, at, time, DVec2::ZERO);
        self.balls[index].lost = true;
        self.any_lost = true;
        self.raise(time, EventKind::BallLost { ball: self.balls[index].id });
    }

    pub(super) fn lose_ordinary_balls(&mut self) {
        let now = self.clock.end;
        for index in 0..self.balls.len() {
            let ball = &mut self.balls[index];
            if !ball.lost && !ball.build.ghost {
                self.held -= usize::from(ball.hold.take().is_some());
                self.lose_ball(index, self.balls[index].leg.at(now), now);
            }
        }
    }

    pub(super) fn drop_lost_balls(&mut self) {
        let mut lost = self.balls.iter().map(|ball| ball.lost);
        self.due.retain(|_| lost.next() == Some(false));
        self.balls.retain(|ball| !ball.lost);
        self.any_lost = false;
    }

    /// Sweeps up lost balls. Losing the last ordinary one costs a life and every power-up.
    pub(super) fn count_the_cost(&mut self) {
        let lost_ordinary = self.balls.iter().any(|ball| ball.lost && !ball.build.ghost);
        self.drop_lost_balls();
        if !lost_ordinary || self.balls.iter().any(|ball| !ball.build.ghost) {
            return;
        }
        self.lives = self.lives.saturating_sub(1);
        self.raise_now(EventKind::LifeLost { lives: self.lives });
        if !self.is_sandbox && (self.lives == 0 || self.bat.is_none()) {
            return self.end(Outcome::Lost);
        }
        self.end_effects(|_| true);
        self.serve();
        self.settle();
    }
}
