//! A run's past, from which any step of it can be had again.

use std::collections::VecDeque;
use std::time::Duration;

use crate::sim::{Event, EventKind, Input, World};

const KEPT_SECONDS: f64 = 600.0;
/// The most real time that playing from one keyframe to the next may take, so that rewinding is quick.
const LONGEST_REPLAY: Duration = Duration::from_millis(150);
const KEPT_FIRINGS: usize = 2_000;

/// The memory for keyframes. Past it they are thinned, and then the oldest history is dropped.
const KEPT_BYTES: usize = 128 << 20;

#[derive(Clone, Debug)]
struct Keyframe {
    world: World,
    /// An edit led here, so it cannot be worked out from the keyframe before.
    follows_edit: bool,
    bytes: usize,
}

/// The last ten minutes of a run: every input, and now and then the whole world.
#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    /// There is always at least one keyframe.
    keyframes: VecDeque<Keyframe>,
    /// The inputs from the first keyframe's step on.
    inputs: VecDeque<Input>,
    /// The steps in which something bounced, with their times.
    bounces: VecDeque<(u64, f64)>,
    /// The step, the time and the trigger of each firing.
    firings: VecDeque<(u64, f64, usize)>,
    end_time: f64,
    /// Seconds between keyframes. It doubles whenever they are thinned.
    spacing: f64,
    /// Of the steps since the last keyframe.
    cost: Duration,
    bytes: usize,
    budget: usize,
}

impl Timeline {
    pub fn new(world: &World) -> Self {
        Self::with_budget(world, KEPT_BYTES)
    }

    pub fn with_budget(world: &World, budget: usize) -> Self {
        let keyframes =
            VecDeque::from([Keyframe { world: world.clone(), follows_edit: false, bytes: 0 }]);
        Self {
            keyframes,
            inputs: VecDeque::new(),
            bounces: VecDeque::new(),
            firings: VecDeque::new(),
            end_time: world.time(),
            spacing: 1.0,
            cost: Duration::ZERO,
            bytes: 0,
            budget,
        }
    }

    fn first(&self) -> &World {
        &self.keyframes[0].world
    }

    fn last(&self) -> &World {
        &self.keyframes[self.keyframes.len() - 1].world
    }

    pub fn first_step(&self) -> u64 {
        self.first().steps()
    }

    pub fn last_step(&self) -> u64 {
        self.first_step() + self.inputs.len() as u64
    }

    pub fn times(&self) -> (f64, f64) {
        (self.first().time(), self.end_time)
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The input that was given after `step`.
    pub fn input_after(&self, step: u64) -> Option<Input> {
        self.inputs.get(step.checked_sub(self.first_step())? as usize).copied()
    }

    pub fn is_edited_after(&self, step: u64) -> bool {
        self.keyframes
            .iter()
            .rev()
            .take_while(|key| key.world.steps() > step)
            .any(|key| key.follows_edit)
    }

    /// The inputs up to `step`, if they run from an unedited start.
    pub fn inputs_from_start(&self, step: u64) -> Option<impl Iterator<Item = Input>> {
        (self.first_step() == 0 && !self.is_edited_after(0))
            .then(|| self.inputs.iter().copied().take(step as usize))
    }

    /// Adds the step that has just led to `world`.
    pub fn record(&mut self, input: Input, world: &World) {
        self.inputs.push_back(input);
        self.end_time = world.time();
        if has_bounce(world.recent_events()) {
            self.bounces.push_back((world.steps(), world.time()));
        }
        for event in world.recent_events() {
            if let EventKind::Triggered { trigger } = event.kind {
                self.firings.push_back((world.steps(), world.time(), trigger));
            }
        }
        self.firings.drain(..self.firings.len().saturating_sub(KEPT_FIRINGS));
        if world.time() - self.last().time() >= self.spacing {
            self.keep(world, false);
        }
    }

    /// Notes the real time that the step just recorded took.
    pub fn add_cost(&mut self, cost: Duration, world: &World) {
        self.cost += cost;
        if self.cost > LONGEST_REPLAY.mul_f64(self.spacing) && self.last().steps() < world.steps() {
            self.keep(world, false);
        }
    }

    /// Starts a new future from `world`, which has been edited.
    pub fn record_edit(&mut self, world: &World) {
        self.forget_after(world);
        if self.last().steps() == world.steps() {
            if self.keyframes.len() == 1 {
                return *self = Self::with_budget(world, self.budget);
            }
            self.bytes -= self.keyframes.pop_back().map_or(0, |key| key.bytes);
        }
        self.keep(world, true);
    }

    pub fn forget_after(&mut self, world: &World) {
        let step = world.steps();
        while self.keyframes.len() > 1 && self.last().steps() > step {
            self.bytes -= self.keyframes.pop_back().map_or(0, |key| key.bytes);
        }
        self.inputs.truncate(step.saturating_sub(self.first_step()) as usize);
        self.bounces.truncate(self.bounces.partition_point(|bounce| bounce.0 <= step));
        self.firings.retain(|firing| firing.0 <= step);
        self.end_time = world.time();
    }

    fn keep(&mut self, world: &World, follows_edit: bool) {
        let world = world.clone();
        let bytes = world.bytes_beyond(self.last());
        (self.bytes, self.cost) = (self.bytes + bytes, Duration::ZERO);
        self.keyframes.push_back(Keyframe { world, follows_edit, bytes });
        if self.bytes > self.budget {
            self.thin();
        }
        while self.keyframes.get(1).is_some_and(|second| {
            self.end_time - second.world.time() >= KEPT_SECONDS || self.bytes > self.budget
        }) {
            let old_first = self.first_step();
            self.bytes -= self.keyframes.pop_front().map_or(0, |key| key.bytes);
            let first = self.first_step();
            self.inputs.drain(..(first - old_first) as usize);
            self.bounces.drain(..self.bounces.partition_point(|bounce| bounce.0 <= first));
            self.firings.retain(|firing| firing.0 > first);
        }
    }

    /// Drops every other keyframe that can be worked out again, if that would make real room.
    fn thin(&mut self) {
        let spare: usize =
            self.keyframes.iter().filter(|key| !key.follows_edit).map(|key| key.bytes).sum();
        if spare < self.budget / 4 {
            return;
        }
        let mut is_kept = false;
        self.keyframes.retain(|key| {
            is_kept = !is_kept || key.follows_edit;
            is_kept
        });
        self.spacing *= 2.0;
        for index in 1..self.keyframes.len() {
            self.keyframes[index].bytes =
                self.keyframes[index].world.bytes_beyond(&self.keyframes[index - 1].world);
        }
        self.bytes = self.keyframes.iter().map(|key| key.bytes).sum();
    }

    /// The world as it was after `step`, or at the nearest step that is kept.
    pub fn world_at(&self, step: u64) -> World {
        let step = step.clamp(self.first_step(), self.last_step());
        let index = self.keyframes.partition_point(|key| key.world.steps() <= step) - 1;
        let mut world = self.keyframes[index].world.clone();
        for input in (world.steps()..step).filter_map(|step| self.input_after(step)) {
            world.step(input);
        }
        world
    }

    pub fn step_at(&self, time: f64) -> u64 {
        let index =
            self.keyframes.partition_point(|key| key.world.time() <= time).saturating_sub(1);
        let key = &self.keyframes[index].world;
        key.steps() + ((time - key.time()) / key.step_seconds()).round().max(0.0) as u64
    }

    pub fn bounce_before(&self, step: u64) -> Option<u64> {
        let index = self.bounces.partition_point(|bounce| bounce.0 < step).checked_sub(1)?;
        Some(self.bounces[index].0)
    }

    pub fn bounce_after(&self, step: u64) -> Option<u64> {
        self.bounces
            .get(self.bounces.partition_point(|bounce| bounce.0 <= step))
            .map(|bounce| bounce.0)
    }

    /// When triggers fired, each with its place in the level's list.
    pub fn firings(&self) -> impl Iterator<Item = (f64, usize)> {
        self.firings.iter().map(|&(_, time, trigger)| (time, trigger))
    }

    /// The times of the bounces, unless there are more than `most`.
    pub fn bounce_times(&self, most: usize) -> impl Iterator<Item = f64> {
        self.bounces
            .iter()
            .take(if self.bounces.len() <= most { most } else { 0 })
            .map(|bounce| bounce.1)
    }
}

pub(super) fn has_bounce(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event.kind, EventKind::Bounce { .. }))
}
