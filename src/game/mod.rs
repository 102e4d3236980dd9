//! A game in Play: its level, its clock, and who has the paddle. It never changes the document.

mod score_key;

use std::sync::Arc;

use score_key::score_key;

use crate::documents::{Draft, Recording};
use crate::host::Clock;
use crate::realtime::{Controls, Stepper};
use crate::sim::{Event, Input, Outcome, Playback, Replay, World};

/// A longer frame drops the rest of its time, so that a stall does not cost the player a ball.
const LONGEST_FRAME: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// The start card is up.
    Ready,
    Running,
    Paused,
    /// The game is won or lost, or a replay has run out.
    Over,
}

/// Where the paddle's inputs come from.
enum Driver {
    Player { world: Box<World>, inputs: Vec<Input> },
    Replay(Box<Playback>, Box<Replay>),
}

pub(crate) struct Game {
    pub levels: Draft,
    place: usize,
    /// Names the level by what is in it, so that a best score follows it from file to file.
    key: String,
    pub phase: Phase,
    driver: Driver,
    stepper: Stepper,
    clock: Arc<dyn Clock>,
    /// A press that came in a frame too short for a step.
    is_triggered: bool,
    has_pressed: bool,
}

impl Game {
    pub fn new(levels: Draft, place: usize, seed: u64, clock: &Arc<dyn Clock>) -> Self {
        let level = &levels.levels[place];
        let driver =
            Driver::Player { world: World::from_valid(level, seed).into(), inputs: Vec::new() };
        Self {
            key: score_key(level),
            levels,
            place,
            phase: Phase::Ready,
            driver,
            stepper: Stepper::new(LONGEST_FRAME),
            clock: clock.clone(),
            is_triggered: false,
            has_pressed: false,
        }
    }

    pub fn watching(replay: Replay, clock: &Arc<dyn Clock>) -> Self {
        let levels = Draft { pack: None, levels: vec![replay.level().clone().into()] };
        let driver = Driver::Replay(Playback::new(replay.clone()).into(), replay.into());
        Self { driver, ..Self::new(levels, 0, 0, clock) }
    }

    pub fn world(&self) -> &World {
        match &self.driver {
            Driver::Player { world, .. } => world,
            Driver::Replay(playback, _) => playback.world(),
        }
    }

    pub fn place(&self) -> usize {
        self.place
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn has_next(&self) -> bool {
        self.place + 1 < self.levels.levels.len()
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.driver, Driver::Replay(..))
    }

    /// Whether a replay has had to be put back on course, since the physics is not what it was.
    pub fn has_drifted(&self) -> bool {
        matches!(&self.driver, Driver::Replay(playback, _) if !playback.is_exact())
    }

    /// A level whose balls start in flight stands still until the player's first press.
    pub fn is_held_back(&self) -> bool {
        let world = self.world();
        !self.is_replay()
            && !self.has_pressed
            && world.steps() == 0
            && world.balls().any(|ball| !ball.held)
    }

    /// Starts the level again at once, with no start card.
    pub fn retry(&mut self) {
        match &mut self.driver {
            Driver::Player { world, inputs } => {
                **world = world.restarted(world.seed().wrapping_add(1));
                inputs.clear();
            }
            Driver::Replay(playback, replay) => **playback = Playback::new(*replay.clone()),
        }
        self.phase = Phase::Running;
        self.stepper.reset();
        (self.is_triggered, self.has_pressed) = (false, false);
    }

    pub fn go_to(&mut self, place: usize) {
        *self = Self::new(
            self.levels.clone(),
            place.min(self.levels.levels.len() - 1),
            self.world().seed().wrapping_add(1),
            &self.clock,
        );
    }

    pub fn pause(&mut self) {
        if self.phase == Phase::Running {
            self.phase = Phase::Paused;
        }
    }

    /// The game so far, or the whole replay.
    pub fn recording(&self) -> Recording {
        match &self.driver {
            Driver::Player { world, inputs } => Recording::Played {
                level: world.level().clone(),
                seed: world.seed(),
                inputs: inputs.clone(),
            },
            Driver::Replay(_, replay) => Recording::Watched(*replay.clone()),
        }
    }

    /// The moment to draw: a part of a step behind the world, so that motion is smooth.
    pub fn shown_time(&self) -> f64 {
        self.stepper.shown_time(self.world(), self.phase == Phase::Running)
    }

    /// Lets `seconds` of real time pass, and returns what happened.
    pub fn advance(&mut self, seconds: f64, controls: Controls) -> Vec<Event> {
        let mut events = Vec::new();
        self.has_pressed |= controls.trigger;
        if self.phase != Phase::Running || self.is_held_back() {
            return events;
        }
        self.is_triggered |= controls.trigger;
        let (step_seconds, mut has_stepped) = (self.world().step_seconds(), false);
        let before = self.world().time();
        for left in self.stepper.steps(seconds, 1.0, step_seconds, &self.clock) {
            has_stepped = true;
            let happened = match &mut self.driver {
                Driver::Player { world, inputs } => {
                    let input =
                        Controls { trigger: self.is_triggered, ..controls }.input(world, left);
                    inputs.push(input);
                    Some(world.step(input))
                }
                Driver::Replay(playback, _) => playback.step(),
            };
            events.extend_from_slice(happened.unwrap_or_default());
            let has_run_out = happened.is_none();
            let may_revive = matches!(&self.driver, Driver::Replay(playback, _) if playback.has_checkpoint_ahead());
            if has_run_out || (self.world().outcome() != Outcome::Running && !may_revive) {
                self.phase = Phase::Over;
                break;
            }
        }
        self.is_triggered &= !has_stepped;
        self.stepper.note_pace(self.world().time() - before, seconds, seconds, &self.clock);
        events
    }

    pub fn slowness(&self) -> Option<u32> {
        self.stepper.slowness().filter(|_| self.phase == Phase::Running)
    }
}
