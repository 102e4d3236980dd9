use serde::Serialize;

use crate::level::Rules;
use crate::sim::common::{EventKind, StateHash, Step};

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on. A sandbox always does.
    Running,
    /// Every block that is needed to win is destroyed.
    Won,
    /// No life is left, or no ball is left and there is no paddle to serve one.
    Lost,
}

/// The score, the lives and the outcome.
#[derive(Clone, Debug)]
pub(super) struct Scoreboard {
    outcome: Outcome,
    score: i64,
    lives: u32,
    /// A power-up has won the level.
    is_win_granted: bool,
}

impl Scoreboard {
    pub fn new(rules: &Rules) -> Self {
        Self::restored(Outcome::Running, 0, rules.lives)
    }

    pub fn restored(outcome: Outcome, score: i64, lives: u32) -> Self {
        Self { outcome, score, lives, is_win_granted: false }
    }

    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    pub fn score(&self) -> i64 {
        self.score
    }

    pub fn lives(&self) -> u32 {
        self.lives
    }

    #[inline]
    pub fn is_win_granted(&self) -> bool {
        self.is_win_granted
    }

    pub fn add_points(&mut self, points: i64) {
        self.score = self.score.saturating_add(points);
    }

    pub fn add_lives(&mut self, lives: u32, rules: &Rules) {
        let most = rules.most_lives.unwrap_or(u32::MAX).max(self.lives);
        self.lives = self.lives.saturating_add(lives).min(most);
    }

    pub fn lose_life(&mut self, step: &mut Step) {
        self.lives = self.lives.saturating_sub(1);
        step.raise_now(EventKind::LifeLost { lives: self.lives });
    }

    /// Has the level won at the end of this step.
    pub fn grant_win(&mut self) {
        self.is_win_granted = true;
    }

    pub fn win(&mut self, step: &mut Step) {
        self.outcome = Outcome::Won;
        step.raise_now(EventKind::Won);
    }

    pub fn lose(&mut self, step: &mut Step) {
        self.outcome = Outcome::Lost;
        step.raise_now(EventKind::Lost);
    }

    /// Follows an edit of the number of lives. It never takes the last one.
    pub fn patch(&mut self, old: &Rules, rules: &Rules) {
        self.lives =
            self.lives.saturating_add(rules.lives).saturating_sub(old.lives).max(self.lives.min(1));
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for bits in [self.outcome as u64, self.score as u64, self.lives.into()] {
            hash.add_bits(bits);
        }
    }
}
