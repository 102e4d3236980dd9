//! Power-ups that have been caught: what they do at once, and their timers.

use glam::DVec2;

use super::modifiers::Modifiers;
use super::paddle::Bat;
use super::{Cap, EventKind, World, caps};
use crate::level::{Effect, Stacking};

#[derive(Clone, Copy, Debug)]
pub(super) struct Running {
    /// Its place among the level's power-ups.
    pub power_up: usize,
    /// On the clock of play. Infinite for one that lasts until a life is lost.
    pub ends: f64,
}

impl World {
    /// Gives the player a power-up whose pickup was at `at`, and whatever that one gives in turn.
    pub(super) fn catch(&mut self, index: usize, at: DVec2) {
        let mut given = vec![index];
        for next in 0..caps::CATCHES {
            let Some(&index) = given.get(next) else { return };
            self.take_effect(index, at, &mut given);
        }
        if given.len() > caps::CATCHES {
            self.reach_cap(Cap::Catches);
        }
    }

    fn take_effect(&mut self, index: usize, at: DVec2, given: &mut Vec<usize>) {
        let design = self.design.clone();
        let level = &design.level;
        let Some((name, power_up)) = level.power_ups.at(index) else { return };
        self.raise_now(EventKind::Caught { power_up: name.into() });
        // These two are about the power-ups that were running before this one.
        for effect in &power_up.effects {
            match effect {
                Effect::EndEffects => self.end_effects(|_| true),
                Effect::AddTime(seconds) => {
                    self.running.iter_mut().for_each(|running| running.ends += seconds)
                }
                _ => {}
            }
        }
        if power_up.effects.iter().any(Effect::lasts) {
            self.start_timer(index, power_up.duration.unwrap_or(f64::INFINITY), power_up.stacking);
            self.apply_modifiers();
        }
        for effect in &power_up.effects {
            match effect {
                Effect::GhostBall(count) => (0..*count).for_each(|_| self.add_ghost(at)),
                Effect::ExtraBall(count) => (0..*count).for_each(|_| self.serve()),
                Effect::MultiBall(count) => self.split_balls(*count),
                Effect::ExtraLife(lives) => {
                    let most = level.rules.most_lives.unwrap_or(u32::MAX).max(self.lives);
                    self.lives = self.lives.saturating_add(*lives).min(most);
                }
                Effect::Points(points) => self.score = self.score.saturating_add(*points),
                Effect::LoseLife => self.lose_ordinary_balls(),
                Effect::Win => self.is_granted = true,
                Effect::Draw(table) => {
                    let drawn =
                        level.tables.get(table).and_then(|table| table.draw(self.random.share()));
                    given.extend(drawn.and_then(|name| level.power_ups.index_of(name)));
                }
                Effect::CatchAll(times) => {
                    let taken = self.take_pickups(false).into_iter();
                    given.extend(taken.flat_map(|one| std::iter::repeat_n(one, *times as usize)));
                }
                Effect::ClearHarmful => _ = self.take_pickups(true),
                Effect::Reveal => self.reveal_all(),
                Effect::ChangeKind { from, to } => {
                    let matching = self.blocks().filter(|one| one.block.kind == *from);
                    self.change_kinds(
                        matching.map(|one| (one.id, to.as_str())).collect::<Vec<_>>(),
                    );
                }
                Effect::SpreadBlasts => self.spread_blasts(),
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
        let earlier = self.running.iter().position(|running| running.power_up == power_up);
        let starts = match (earlier, stacking) {
            (Some(place), Stacking::Extend) => self.running.remove(place).ends,
            (Some(place), Stacking::Refresh) => {
                self.running.remove(place);
                self.play_time
            }
            (Some(_), Stacking::Multiply) | (None, _) => self.play_time,
        };
        // The list is in the order of catching, so that the latest catch takes over.
        self.running.push(Running { power_up, ends: starts + duration });
        if self.running.len() > caps::RUNNING_EFFECTS {
            self.reach_cap(Cap::Effects);
            self.end_effects(|(place, _)| place == 0);
        }
    }

    /// Timers run only while a ball is in flight.
    #[inline]
    pub(super) fn timers_run(&self) -> bool {
        self.balls.len() > self.held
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
