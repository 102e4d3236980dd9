//! The subjects of a level in play, and the order of a step.

/// What the balls and pickups move among. As a macro it borrows only those fields of the world.
macro_rules! surroundings {
    ($world:ident) => {
        &crate::sim::balls::Surroundings {
            scene: $world.blocks.scene(),
            modifiers: $world.power_ups.modifiers(),
            blocks: &$world.blocks,
            paddle: $world.paddle.as_ref(),
            debris: &$world.debris,
            zones: &$world.zones,
        }
    };
}
#[cfg(test)]
pub(super) use surroundings;

mod actions;
mod contacts;
mod effects;
mod moment;
mod patch;
mod scoreboard;
mod view;

use std::sync::Arc;

pub use self::moment::Moment;
pub(crate) use self::patch::Correction;
pub use self::scoreboard::Outcome;
use self::scoreboard::Scoreboard;
use super::balls::Balls;
use super::blocks::{Blocks, Occupants};
use super::collision::Queue;
use super::common::{Event, Input, StateHash, Step};
use super::debris::Debris;
use super::lasers::Lasers;
use super::paddle::Paddle;
use super::pickups::Pickups;
use super::power_ups::PowerUps;
use super::scene::Scene;
use super::triggers::Triggers;
use super::zones::Zones;
use crate::level::{Condition, Detection, Error, Level};

/// A level being played. Cloning it is cheap, and the clone plays on exactly as the original would.
#[derive(Clone, Debug)]
pub struct World {
    seed: u64,
    pub(super) step: Step,
    queue: Queue,
    scoreboard: Scoreboard,
    pub(super) power_ups: PowerUps,
    pub(super) blocks: Blocks,
    pub(super) paddle: Option<Paddle>,
    pub(super) debris: Debris,
    pub(super) balls: Balls,
    pub(super) pickups: Pickups,
    lasers: Lasers,
    pub(super) zones: Zones,
    pub(super) triggers: Triggers,
}

impl World {
    /// Sets a level up. The seed decides every random draw.
    pub fn new(level: &Level, seed: u64) -> Result<Self, Error> {
        level.validate().map(|()| Self::from_valid(level, seed))
    }

    pub(crate) fn from_valid(level: &Level, seed: u64) -> Self {
        Self::in_scene(Arc::new(Scene::new(level)), seed)
    }

    /// The same level from its start, without setting it up again.
    pub(crate) fn restarted(&self, seed: u64) -> Self {
        Self::in_scene(self.blocks.design().clone(), seed)
    }

    fn in_scene(scene: Arc<Scene>, seed: u64) -> Self {
        let (level, blocks) = (&scene.level, Blocks::new(scene.clone()));
        let mut world = Self {
            seed,
            step: Step::new(seed, level.rules.step_rate),
            queue: Queue::default(),
            scoreboard: Scoreboard::new(&level.rules),
            power_ups: PowerUps::NONE,
            paddle: Paddle::new(&scene, None, 1.0),
            debris: Debris::default(),
            balls: Balls::default(),
            pickups: Pickups::new(level, seed),
            lasers: Lasers::default(),
            zones: Zones::new(level, blocks.groups()),
            triggers: Triggers::new(level),
            blocks,
        };
        world.balls.add_starting_balls(surroundings!(world), &mut world.step);
        world.settle_balls();
        if !world.triggers.is_empty() {
            world.triggers.notice(0, &mut world.blocks, &mut world.step);
        }
        world
    }

    /// Plays one step, and returns what happened in it. Once the game has ended it does nothing.
    pub fn step(&mut self, input: Input) -> &[Event] {
        self.step.forget_delivered_events();
        if self.scoreboard.outcome() == Outcome::Running {
            self.advance(input);
        }
        self.step.deliver_events()
    }

    /// The order of a step. Changing it changes the physics version.
    #[inline]
    fn advance(&mut self, input: Input) {
        self.step.begin();
        self.blocks.follow_movers(&self.step.clock);

        // What does not wait for a contact is given its motion for the whole step.
        self.apply_input(input);
        self.run_timers();
        self.steer_debris();
        self.apply_forces();

        // Balls and shots fly, and their contacts are played in the order of time.
        match self.blocks.scene().level.rules.detection {
            Detection::Swept => self.schedule_balls(),
            Detection::Discrete => self.play_overlaps(),
        }
        self.schedule_shots();
        self.play_contacts();
        self.land_balls();

        // The rest happens at the end of the step, when everything has moved.
        self.set_off_blasts();
        self.grow_blocks();
        self.blocks.heal(&mut self.step);
        self.finish_shots();
        self.move_pickups();
        self.expire_power_ups();
        self.kick_resting_balls();
        if !self.triggers.is_empty() {
            self.fire_triggers(|_| true);
        }
        self.clean_up_debris();
        self.settle_balls();
        self.decide_outcome();
    }

    #[inline]
    fn apply_input(&mut self, input: Input) {
        if self.paddle.is_none() {
            return;
        }
        if self.balls.any_held() {
            self.balls.release(input.launch, surroundings!(self), &mut self.step);
        }
        let Some(paddle) = &mut self.paddle else { return };
        let (level, modifiers) = (&self.blocks.scene().level, self.power_ups.modifiers());
        // A laser whose timer is stopped would never run out.
        if input.fire && (self.balls.any_off_the_paddle() || !self.power_ups.is_laser_timed(level))
        {
            self.lasers.fire(paddle, modifiers, &mut self.step);
        }
        paddle.drive(input, &self.blocks, modifiers, &self.step.clock);
        if paddle.fade(self.balls.any_held(), modifiers, &self.step.clock) {
            self.balls.unsettle_all(&mut self.step);
        }
    }

    #[inline]
    fn steer_debris(&mut self) {
        if !self.debris.is_empty() {
            let (paddle, modifiers) = (self.paddle.as_ref(), self.power_ups.modifiers());
            self.debris.steer(&self.blocks, paddle, modifiers, &self.step.clock);
        }
    }

    #[inline]
    fn apply_forces(&mut self) {
        if self.blocks.scene().has_forces {
            self.balls.set_off(surroundings!(self), &self.step);
        }
    }

    #[inline]
    fn land_balls(&mut self) {
        if self.blocks.scene().has_forces {
            self.balls.land(surroundings!(self), &self.step);
        }
    }

    #[inline]
    fn kick_resting_balls(&mut self) {
        let scene = self.blocks.scene();
        if scene.changes_speeds || scene.colliders.has_curves() {
            self.balls.kick_the_resting(surroundings!(self), &mut self.step);
        }
    }

    #[inline]
    fn grow_blocks(&mut self) {
        if self.blocks.is_growth_due() && self.blocks.grow(&self.occupants(), &mut self.step) {
            // A contact that was planned before may now be behind a new block.
            self.refresh_balls();
            self.debris.wake_all();
        }
    }

    #[cold]
    fn occupants(&self) -> Occupants {
        Occupants {
            balls: self.balls().map(|ball| (ball.at.vec(), ball.radius)).collect(),
            bodies: self.paddle.iter().flat_map(Paddle::placed_bodies).collect(),
            tests: self.balls.all().len(),
        }
    }

    #[inline]
    fn clean_up_debris(&mut self) {
        if !self.debris.is_empty() {
            self.debris.clean_up(self.blocks.scene(), self.step.clock.end);
        }
    }

    #[inline]
    pub(super) fn settle_balls(&mut self) {
        if self.balls.need_settling() {
            self.balls.settle(surroundings!(self), &mut self.step);
        }
    }

    pub(super) fn refresh_balls(&mut self) {
        self.balls.refresh(surroundings!(self), &self.step);
    }

    #[inline]
    fn decide_outcome(&mut self) {
        let is_won = self.scoreboard.is_win_granted()
            || (self.blocks.are_cleared() && !self.triggers.holds_the_win(&self.blocks));
        if is_won && !self.blocks.is_sandbox() {
            self.balls.remove_lost();
            self.scoreboard.win(&mut self.step);
        } else if self.balls.any_lost() {
            self.remove_lost_balls();
        }
    }

    /// Losing the last ordinary ball costs a life and every power-up.
    fn remove_lost_balls(&mut self) {
        let costs_a_life = self.balls.has_lost_the_last();
        self.balls.remove_lost();
        if !costs_a_life {
            return;
        }
        self.scoreboard.lose_life(&mut self.step);
        if !self.blocks.is_sandbox() && (self.scoreboard.lives() == 0 || self.paddle.is_none()) {
            return self.scoreboard.lose(&mut self.step);
        }
        self.end_power_ups();
        self.blocks.set_streak(0);
        self.balls.serve(surroundings!(self), &mut self.step);
        if !self.triggers.is_empty() {
            self.fire_triggers(|when| *when == Condition::LifeLost);
        }
        self.settle_balls();
    }

    /// A fingerprint of the state of play. Names, colours and the order of blocks do not affect it.
    ///
    /// It is the same on every platform, for one [`PHYSICS_VERSION`](super::PHYSICS_VERSION).
    /// `carom simulate` prints it as 16 hexadecimal digits.
    pub fn hash(&self) -> u64 {
        let Self {
            seed: _,
            queue: _,
            step,
            scoreboard,
            power_ups,
            blocks,
            paddle,
            debris,
            balls,
            pickups,
            lasers,
            zones: _,
            triggers,
        } = self;
        let (mut hash, now) = (StateHash::new(), step.clock.end);
        hash.add_bits(step.clock.steps);
        scoreboard.hash(&mut hash);
        hash.add_bits(step.random.0);
        paddle.iter().for_each(|paddle| paddle.hash(&mut hash));
        balls.hash(now, &mut hash);
        debris.hash(now, &mut hash);
        pickups.hash(&mut hash);
        lasers.hash(now, &mut hash);
        power_ups.hash(&mut hash);
        blocks.hash(now, &mut hash);
        triggers.hash(&mut hash);
        hash.finish()
    }
}
