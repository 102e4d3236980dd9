//! Catching a power-up: what its instant effects do, and how its lasting ones start and end.

use glam::DVec2;

use super::World;
use crate::level::{Effect, Level, lasting_effect};
use crate::sim::common::{Cap, EventKind, caps};
use crate::sim::paddle::Paddle;

impl World {
    #[inline]
    pub(super) fn move_pickups(&mut self) {
        if self.pickups.count() > 0 {
            // They take effect afterwards, since a power-up can take other pickups away.
            for (power_up, at) in
                self.pickups.fall(&self.balls, surroundings!(self), &self.step.clock)
            {
                self.catch(power_up, at);
            }
        }
    }

    /// Gives the player a power-up whose pickup was at `at`, and whatever that one gives in turn.
    pub(in crate::sim) fn catch(&mut self, index: usize, at: DVec2) {
        let mut given = vec![index];
        for next in 0..caps::CATCHES {
            let Some(&index) = given.get(next) else { return };
            self.give(index, at, &mut given);
        }
        if given.len() > caps::CATCHES {
            self.step.reach_cap(Cap::Catches);
        }
    }

    /// Adds the power-ups that this one leads to to `given`.
    fn give(&mut self, index: usize, at: DVec2, given: &mut Vec<usize>) {
        let design = self.blocks.design().clone();
        let level = &design.level;
        let Some((name, power_up)) = level.power_ups.at(index) else { return };
        self.step.raise_now(EventKind::Caught { power_up: name.into() });
        // These two are about the power-ups that were running before this one.
        for effect in &power_up.effects {
            if let Effect::AddTime(seconds) = effect {
                self.power_ups.add_time(*seconds);
            } else if *effect == Effect::EndEffects {
                self.end_power_ups();
            }
        }
        if power_up.effects.iter().any(Effect::lasts) {
            self.power_ups.start(index, level, &mut self.step);
            self.apply_modifiers();
        }
        for effect in &power_up.effects {
            self.apply_effect(effect, name, at, level, given);
        }
    }

    /// Does what an effect does at once.
    fn apply_effect(
        &mut self,
        effect: &Effect,
        power_up: &str,
        at: DVec2,
        level: &Level,
        given: &mut Vec<usize>,
    ) {
        let (around, step) = (surroundings!(self), &mut self.step);
        match effect {
            Effect::GhostBall(count) => self.balls.add_ghosts(*count, at, around, step),
            Effect::ExtraBall(count) => self.balls.serve_more(*count, around, step),
            Effect::MultiBall(count) => self.balls.split(*count, around, step),
            Effect::LoseLife => self.balls.lose_ordinary(step),
            Effect::ExtraLife(lives) => self.scoreboard.add_lives(*lives, &level.rules),
            Effect::Points(points) => self.scoreboard.add_points(*points),
            Effect::Win => self.scoreboard.grant_win(),
            Effect::Draw(table) => {
                let drawn =
                    level.tables.get(table).and_then(|table| table.draw(step.random.share()));
                given.extend(drawn.and_then(|name| level.power_ups.index_of(name)));
            }
            Effect::CatchAll(times) => {
                let taken = self.pickups.take(false, level).into_iter();
                given.extend(taken.flat_map(|one| std::iter::repeat_n(one, *times as usize)));
            }
            Effect::ClearHarmful => _ = self.pickups.take(true, level),
            Effect::Reveal => self.blocks.reveal_all(step),
            // A block of another kind may be on another layer, so the balls look ahead again.
            Effect::ChangeKind { from, to } => {
                if self.blocks.change_kind(from, to, step) {
                    self.refresh_balls();
                }
            }
            Effect::SpreadBlasts => {
                if self.blocks.spread_blasts(step) {
                    self.refresh_balls();
                }
            }
            Effect::Custom(name) => {
                step.raise_now(EventKind::Custom { name: name.clone(), power_up: power_up.into() })
            }
            // These acted before the power-up's own timer started.
            Effect::EndEffects | Effect::AddTime(_) => {}
            lasting_effect!() => {}
        }
    }

    /// Timers run only while a ball is in flight.
    #[inline]
    pub(super) fn run_timers(&mut self) {
        let is_in_flight = self.balls.any_off_the_paddle();
        if is_in_flight {
            self.power_ups.run_timers(&self.step.clock);
        }
        if !self.triggers.is_empty() {
            self.triggers.begin(is_in_flight, &self.blocks.scene().level, &self.step.clock);
        }
    }

    #[inline]
    pub(super) fn expire_power_ups(&mut self) {
        if self.power_ups.expire(&self.blocks.scene().level, &mut self.step) {
            self.apply_modifiers();
        }
    }

    pub(super) fn end_power_ups(&mut self) {
        self.power_ups.end_all(&self.blocks.scene().level, &mut self.step);
        self.apply_modifiers();
    }

    /// Brings the paddle and the balls into line with the power-ups that are now running.
    pub(super) fn apply_modifiers(&mut self) {
        let scene = self.blocks.scene();
        let old = self.power_ups.update_modifiers(&scene.level);
        let new = *self.power_ups.modifiers();
        if new.width != old.width {
            self.paddle = Paddle::new(scene, self.paddle.as_ref(), new.width);
        }
        if new.differs_from(&old) {
            self.refresh_balls();
        }
    }
}
