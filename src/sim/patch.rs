//! Brings an edit of the level into a world that is being played.

use std::sync::Arc;

use super::World;
use super::ball::Build;
use super::paddle::Bat;
use crate::level::{Block, BlockId, Level};

impl World {
    /// Plays on in `level`, a valid edit of the current one. Blocks that it changes come back whole.
    pub(crate) fn set_level(&mut self, level: &Level) {
        let old_stage = self.design.clone();
        let old = &old_stage.level;
        let changed: Vec<BlockId> = level.blocks.changed_since(&old.blocks).collect();
        if changed.is_empty() && level == old {
            return;
        }
        self.follow_blocks(level, &changed);
        self.clock.set_rate(level.rules.step_rate);
        self.lives = self
            .lives
            .saturating_add(level.rules.lives)
            .saturating_sub(old.rules.lives)
            .max(self.lives.min(1));
        self.follow_power_ups(old, level);

        let stays_put =
            level.paddle.as_ref().map(|p| p.at.x) == old.paddle.as_ref().map(|p| p.at.x);
        self.apply_modifiers();
        self.bat =
            Bat::new(&self.stage, self.bat.as_ref().filter(|_| stays_put), self.modifiers.width);
        if level.debris.is_none() {
            self.debris.clear();
        }
        self.debris.iter_mut().for_each(|piece| piece.wake());
        self.follow_balls(old, level);
        self.settle();
        self.drop_lost_balls();
    }

    /// Blocks that grew or changed in play stay so, unless the edit touches them or their kind goes.
    fn follow_blocks(&mut self, level: &Level, changed: &[BlockId]) {
        let is_kept = |(id, block): &(BlockId, &Block)| {
            level.kinds.get(&block.kind).is_some()
                && (self.has_grown(*id) || changed.binary_search(id).is_err())
        };
        let kept: Vec<_> = (self.altered_blocks().filter(is_kept))
            .map(|(id, block)| {
                let state = (self.damage[id.number()], self.marks[id.number()]);
                (Some(id).filter(|&id| !self.has_grown(id)), block.clone(), state)
            })
            .collect();
        self.design = Arc::new(self.design.edited(level, changed));
        self.stage = self.design.clone();
        self.scattered = super::loot::scatter(level, self.seed);
        self.sprouts.clear();
        self.make_whole(changed);
        let mut states = Vec::new();
        if !kept.is_empty() {
            self.alter_blocks(|blocks| {
                states.extend(
                    kept.into_iter().map(|(id, block, state)| (blocks.put(id, block), state)),
                );
            });
        }
        for (id, state) in states {
            (*self.damage.edit(id.number()), *self.marks.edit(id.number())) = state;
        }
        self.count_needed();
    }

    /// Power-ups are held by their places in the level's list, which the edit may have changed.
    fn follow_power_ups(&mut self, old: &Level, level: &Level) {
        let follow = |index: &mut usize| {
            let by_name =
                old.power_ups.at(*index).and_then(|(name, _)| level.power_ups.index_of(name));
            let renamed = (level.power_ups.len() == old.power_ups.len()).then_some(*index);
            by_name.or(renamed).map(|new| *index = new).is_some()
        };
        self.running.retain_mut(|running| follow(&mut running.power_up));
        self.pickups.retain_mut(|pickup| follow(&mut pickup.power_up));
    }

    fn follow_balls(&mut self, old: &Level, level: &Level) {
        let starts = |level: &Level| -> Vec<_> {
            level.balls.iter().map(|ball| (ball.at, ball.velocity)).collect()
        };
        if starts(level) != starts(old) {
            self.clear_balls();
        }
        for index in 0..self.balls.len() {
            let ball = &mut self.balls[index];
            ball.build = Build::new(level, ball.build.ghost, ball.build.listed);
            if ball.build.listed.is_none() && level.ball.speed != old.ball.speed {
                (ball.base_speed, ball.pace) = (level.ball.speed, None);
            }
            if let Some(hold) = ball.held().filter(|_| self.bat.is_none()) {
                self.let_go(index, hold, self.clock.end);
            }
        }
        self.refit_balls();
        if self.balls.is_empty() {
            self.put_out_balls();
        }
    }

    pub(super) fn clear_balls(&mut self) {
        self.balls.clear();
        self.due.clear();
        self.held = 0;
    }
}
