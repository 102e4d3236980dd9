//! Power-ups that have been caught.
//!
//! Sizes and speeds are always worked out afresh from what is running, never changed and changed
//! back, so they return exactly.

use glam::DVec2;

use super::paddle::Bat;
use super::{Cap, EventKind, World, caps};
use crate::level::{Effect, Layer, Level, Stacking, limits};

#[derive(Clone, Copy, Debug)]
pub(super) struct Running {
    /// Its place among the level's power-ups.
    pub power_up: usize,
    /// On the clock of play. Infinite for one that lasts until a life is lost.
    pub ends: f64,
}

/// What the running power-ups add up to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Modifiers {
    pub radius: f64,
    pub speed: f64,
    pub width: f64,
    pub layer: Option<Layer>,
    pub piercing: u32,
    pub sticky: Option<f64>,
    /// The interval and the shots' speed.
    pub laser: Option<(f64, f64)>,
    pub shield: Option<f64>,
}

impl Modifiers {
    pub const NONE: Self = Self {
        radius: 1.0,
        speed: 1.0,
        width: 1.0,
        layer: None,
        piercing: 0,
        sticky: None,
        laser: None,
        shield: None,
    };

    /// Factors multiply; of the rest, the latest caught wins.
    fn of(running: &[Running], level: &Level) -> Self {
        let mut all = Self::NONE;
        let power_ups = running.iter().filter_map(|one| level.power_ups.at(one.power_up));
        let times = |so_far: f64, factor: f64| (so_far * factor).clamp(1e-100, 1e100);
        for effect in power_ups.flat_map(|(_, power_up)| &power_up.effects) {
            match effect {
                Effect::BallSize(factor) => all.radius = times(all.radius, *factor),
                Effect::BallSpeed(factor) => all.speed = times(all.speed, *factor),
                Effect::PaddleWidth(factor) => all.width = times(all.width, *factor),
                Effect::BallLayer(name) => all.layer = level.layers.find(name),
                Effect::Piercing(hits) => all.piercing = *hits,
                Effect::Sticky(seconds) => all.sticky = Some(*seconds),
                Effect::Laser { interval, speed } => all.laser = Some((*interval, *speed)),
                Effect::FloorShield(height) => all.shield = Some(*height),
                Effect::GhostBall(_)
                | Effect::MultiBall(_)
                | Effect::ExtraLife(_)
                | Effect::Points(_)
                | Effect::Custom(_) => {}
            }
        }
        for factor in [&mut all.radius, &mut all.speed, &mut all.width] {
            *factor = factor.clamp(*limits::FACTOR.start(), *limits::FACTOR.end());
        }
        all
    }
}

impl World {
    /// Gives the player a power-up whose pickup was at `at`.
    pub(super) fn catch(&mut self, index: usize, at: DVec2) {
        let stage = self.stage.clone();
        let Some((name, power_up)) = stage.level.power_ups.at(index) else { return };
        self.raise_now(EventKind::Caught { power_up: name.into() });
        if power_up.effects.iter().any(Effect::lasts) {
            self.start_timer(index, power_up.duration.unwrap_or(f64::INFINITY), power_up.stacking);
            self.apply_modifiers();
        }
        for effect in &power_up.effects {
            match effect {
                Effect::GhostBall(count) => (0..*count).for_each(|_| self.add_ghost(at)),
                Effect::MultiBall(count) => self.split_balls(*count),
                Effect::ExtraLife(lives) => self.lives = self.lives.saturating_add(*lives),
                Effect::Points(points) => self.score = self.score.saturating_add(*points),
                Effect::Custom(custom) => {
                    self.raise_now(EventKind::Custom {
                        name: custom.clone(),
                        power_up: name.into(),
                    });
                }
                _ => {}
            }
        }
    }

    fn start_timer(&mut self, power_up: usize, duration: f64, stacking: Stacking) {
        let ends = self.play_time + duration;
        match (self.running.iter_mut().find(|running| running.power_up == power_up), stacking) {
            (Some(running), Stacking::Extend) => running.ends += duration,
            (Some(running), Stacking::Refresh) => running.ends = ends,
            _ => self.running.push(Running { power_up, ends }),
        }
        if self.running.len() > caps::RUNNING_EFFECTS {
            self.reach_cap(Cap::Effects);
            self.end_effects(|(place, _)| place == 0);
        }
    }

    pub(super) fn expire_effects(&mut self) {
        let (clock, now) = (self.clock, self.play_time);
        if self.running.iter().any(|running| clock.reaches(now, running.ends)) {
            self.end_effects(|(_, running)| clock.reaches(now, running.ends));
        }
    }

    pub(super) fn end_effects(&mut self, ends: impl Fn((usize, Running)) -> bool) {
        for (place, running) in std::mem::take(&mut self.running).into_iter().enumerate() {
            if !ends((place, running)) {
                self.running.push(running);
            } else if let Some((name, _)) = self.stage.level.power_ups.at(running.power_up) {
                self.raise_now(EventKind::Expired { power_up: name.into() });
            }
        }
        self.apply_modifiers();
    }

    pub(super) fn apply_modifiers(&mut self) {
        let new = Modifiers::of(&self.running, &self.stage.level);
        let old = std::mem::replace(&mut self.modifiers, new);
        if new.width != old.width {
            self.bat = Bat::new(&self.stage, self.bat.as_ref(), new.width);
        }
        if new != old {
            self.refit_balls();
        }
    }

    /// Starts every ball afresh from where it is, after a change to what it is like or what it meets.
    pub(super) fn refit_balls(&mut self) {
        let now = self.clock.end;
        (self.ball_layers, self.balls_meet) = (0, false);
        for index in 0..self.balls.len() {
            let ball = &self.balls[index];
            let base_speed = ball.base_speed;
            self.start_leg(index, ball.leg.at(now), now, ball.velocity);
            self.set_base_speed(index, base_speed);
            self.dress(index);
        }
    }
}
