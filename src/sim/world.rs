use std::sync::Arc;

use serde::Serialize;

use super::ball::Ball;
use super::blasts::Fuse;
use super::blocks::Mark;
use super::clock::Clock;
use super::crowd::Crowd;
use super::debris::Piece;
use super::effects::Running;
use super::lasers::Shot;
use super::modifiers::Modifiers;
use super::paddle::Bat;
use super::pickups::Pickup;
use super::queue::Queue;
use super::random::Random;
use super::stage::Stage;
use super::{Cap, Event, EventKind, Input, caps};
use crate::geometry::SharedVec;
use crate::level::{BlockId, Detection, Error, Level};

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

/// A level being played. Cloning it is cheap, and the clone plays on exactly as the original would.
#[derive(Clone, Debug)]
pub struct World {
    /// The level as it was designed.
    pub(super) design: Arc<Stage>,
    /// The same, with the blocks that have grown or changed their kind in play.
    pub(super) stage: Arc<Stage>,
    pub(super) seed: u64,
    pub(super) random: Random,
    pub(super) clock: Clock,
    pub(super) outcome: Outcome,
    pub(super) score: i64,
    pub(super) lives: u32,

    /// In the order of their ids.
    pub(super) balls: Vec<Ball>,
    /// For each ball, the rank of `ahead`. It stands apart so that a quiet step reads nothing else.
    pub(super) due: Vec<f64>,
    pub(super) next_ball: u64,
    pub(super) held: usize,
    pub(super) any_unsettled: bool,
    pub(super) any_lost: bool,
    /// One bit for each layer that a ball may be on.
    pub(super) ball_layers: u32,
    pub(super) balls_meet: bool,

    /// Hits taken, less those regained, by block id.
    pub(super) damage: SharedVec<i16>,
    pub(super) marks: SharedVec<Mark>,
    /// No block heals before this time.
    pub(super) next_heal: f64,
    /// Blocks that were destroyed in this step and leave others, each with its centre.
    pub(super) sprouts: Vec<(BlockId, glam::DVec2)>,
    /// The power-ups that were placed at random, in the order of their blocks' ids.
    pub(super) scattered: Arc<[(BlockId, usize)]>,
    /// A power-up has won the level.
    pub(super) is_granted: bool,
    pub(super) needed: usize,
    pub(super) is_sandbox: bool,
    pub(super) fuses: Vec<Fuse>,

    pub(super) bat: Option<Bat>,
    pub(super) debris: Vec<Piece>,
    pub(super) pickups: Vec<Pickup>,
    pub(super) shots: Vec<Shot>,
    pub(super) running: Vec<Running>,
    pub(super) modifiers: Modifiers,
    /// Seconds in which a ball was in flight. Power-ups run on this clock.
    pub(super) play_time: f64,

    pub(super) events: Vec<Event>,
    /// How many of `events` the last step returned. The rest were raised since.
    delivered: usize,
    /// Collision tests in this step.
    pub(super) work: usize,
    caps_reached: u32,
    pub(super) queue: Queue,
    pub(super) crowd: Crowd,
    /// Makes this the plain reference that tests compare with: no grids, and nothing cached.
    #[cfg(test)]
    pub(super) brute_force: bool,
}

impl World {
    /// Sets a level up. The seed decides every random draw.
    pub fn new(level: &Level, seed: u64) -> Result<Self, Error> {
        level.validate().map(|()| Self::from_valid(level, seed))
    }

    pub(crate) fn from_valid(level: &Level, seed: u64) -> Self {
        Self::on_stage(Arc::new(Stage::new(level)), seed)
    }

    /// The same level from its start, without setting it up again.
    pub(crate) fn restarted(&self, seed: u64) -> Self {
        Self::on_stage(self.design.clone(), seed)
    }

    fn on_stage(stage: Arc<Stage>, seed: u64) -> Self {
        let level = &stage.level;
        let mut world = Self {
            seed,
            random: Random(seed),
            clock: Clock::new(level.rules.step_rate),
            outcome: Outcome::Running,
            score: 0,
            lives: level.rules.lives,
            balls: Vec::new(),
            due: Vec::new(),
            next_ball: 0,
            held: 0,
            any_unsettled: false,
            any_lost: false,
            ball_layers: 0,
            balls_meet: false,
            damage: SharedVec::with_len(stage.solids.len()),
            marks: SharedVec::with_len(stage.solids.len()),
            next_heal: 0.0,
            sprouts: Vec::new(),
            scattered: super::loot::scatter(level, seed),
            is_granted: false,
            design: stage.clone(),
            needed: 0,
            is_sandbox: true,
            fuses: Vec::new(),
            bat: Bat::new(&stage, None, 1.0),
            debris: Vec::new(),
            pickups: Vec::new(),
            shots: Vec::new(),
            running: Vec::new(),
            modifiers: Modifiers::NONE,
            play_time: 0.0,
            events: Vec::new(),
            delivered: 0,
            work: 0,
            caps_reached: 0,
            queue: Queue::default(),
            crowd: Crowd::default(),
            #[cfg(test)]
            brute_force: false,
            stage,
        };
        world.count_needed();
        world.put_out_balls();
        world.settle();
        world
    }

    /// Plays one step, and returns what happened in it. Once the game has ended it does nothing.
    pub fn step(&mut self, input: Input) -> &[Event] {
        if self.delivered > 0 {
            self.events.drain(..self.delivered);
        }
        if self.outcome == Outcome::Running {
            self.advance(input);
        }
        self.delivered = self.events.len();
        &self.events
    }

    #[inline]
    fn advance(&mut self, input: Input) {
        self.clock.advance();
        (self.work, self.caps_reached) = (0, 0);
        if self.bat.is_some() {
            self.drive_paddle(input);
        }
        if self.timers_run() {
            self.play_time += self.clock.step_seconds;
        }
        if !self.debris.is_empty() {
            self.steer_debris();
        }
        match self.stage.level.rules.detection {
            Detection::Swept => self.sweep(true),
            Detection::Discrete => {
                self.overlap_balls();
                self.sweep(false);
            }
        }
        self.finish_step();
    }

    /// What happens at the end of a step, when everything has moved.
    #[inline]
    fn finish_step(&mut self) {
        if !self.fuses.is_empty() {
            self.set_off_blasts();
        }
        if !self.sprouts.is_empty() {
            self.grow_blocks();
        }
        if self.clock.reaches(self.clock.end, self.next_heal) {
            self.heal_blocks();
        }
        if !self.shots.is_empty() {
            self.finish_shots();
        }
        if !self.pickups.is_empty() {
            self.move_pickups();
        }
        if !self.running.is_empty() {
            self.expire_effects();
        }
        if !self.debris.is_empty() {
            self.sweep_up_debris();
        }
        self.settle();
        if (self.needed == 0 || self.is_granted) && !self.is_sandbox {
            self.drop_lost_balls();
            self.end(Outcome::Won);
        } else if self.any_lost {
            self.count_the_cost();
        }
    }

    pub(super) fn end(&mut self, outcome: Outcome) {
        self.outcome = outcome;
        self.raise_now(if outcome == Outcome::Won { EventKind::Won } else { EventKind::Lost });
    }

    #[inline]
    pub(super) fn raise(&mut self, time: f64, kind: EventKind) {
        // Contacts are sorted by rank, which can differ from their times in the tenth decimal.
        let t = time.max(self.events.last().map_or(self.clock.start, |last| last.t));
        self.events.push(Event { t, kind });
    }

    pub(super) fn raise_now(&mut self, kind: EventKind) {
        self.raise(self.clock.end, kind);
    }

    /// Tells of a cap, once a step.
    pub(super) fn reach_cap(&mut self, cap: Cap) {
        let bit = 1 << cap as u32;
        if self.caps_reached & bit == 0 {
            self.caps_reached |= bit;
            self.raise(self.clock.start, EventKind::CapReached { cap });
        }
    }

    #[inline]
    pub(super) fn is_overworked(&mut self) -> bool {
        let overworked = self.work > caps::TESTS_PER_STEP && !self.is_reference();
        if overworked {
            self.reach_cap(Cap::Work);
        }
        overworked
    }

    #[cfg(test)]
    pub(super) fn is_reference(&self) -> bool {
        self.brute_force
    }

    #[cfg(not(test))]
    pub(super) fn is_reference(&self) -> bool {
        false
    }
}
