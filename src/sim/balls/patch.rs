//! Brings an edit of the level, or a replay's checkpoint, into the balls in play.

use serde::{Deserialize, Serialize};

use super::ball::Spec;
use super::{Balls, Surroundings};
use crate::level::{Level, Point};
use crate::sim::common::Step;

/// A ball as a replay's checkpoint keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SavedBall {
    pub at: Point,
    pub velocity: Point,
    pub ghost: bool,
    pub held: bool,
}

impl Balls {
    /// Follows an edit from `old` to the level that is now in play.
    pub fn patch(&mut self, old: &Level, around: &Surroundings, step: &mut Step) {
        let level = &around.scene.level;
        let starts = |level: &Level| -> Vec<_> {
            level.balls.iter().map(|ball| (ball.at, ball.velocity)).collect()
        };
        if starts(level) != starts(old) {
            self.clear();
        }
        for index in 0..self.list.len() {
            let ball = &mut self.list[index];
            ball.spec = Spec::new(level, ball.spec.ghost, ball.spec.listed);
            ball.follow_zones(old, level);
            if ball.spec.listed.is_none() && level.ball.speed != old.ball.speed {
                (ball.base_speed, ball.served_speed) = (level.ball.speed, None);
            }
            if let Some(hold) = ball.held().filter(|_| around.paddle.is_none()) {
                self.let_go(index, hold, step.clock.end, around, step);
            }
        }
        self.refresh(around, step);
        if self.list.is_empty() {
            self.add_starting_balls(around, step);
        }
    }

    /// Replaces every ball with those of a checkpoint.
    pub fn restore(&mut self, balls: &[SavedBall], around: &Surroundings, step: &mut Step) {
        self.clear();
        for saved in balls {
            if saved.held {
                self.serve(around, step);
            } else {
                let spec = Spec::new(&around.scene.level, saved.ghost, None);
                self.add_ball(
                    spec,
                    saved.at.vec(),
                    saved.velocity.vec() / around.modifiers.speed,
                    around,
                    step,
                );
            }
        }
    }

    fn clear(&mut self) {
        self.list.clear();
        self.due.clear();
        self.held = 0;
    }
}
