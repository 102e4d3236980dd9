//! The Lab: a lesson, the scene as the class has moved it, and the trial that plays in it.

mod authoring;
mod handles;
mod shipped;
mod table;
#[cfg(test)]
mod tests;

use glam::DVec2;

pub(crate) use handles::Handle;
pub(crate) use shipped::shipped_lessons;

use crate::analysis::{Rebound, Track, Trial};
use crate::documents::Document;
use crate::geometry::{Aabb, Pose, direction};
use crate::level::lesson::{Aid, Contrast, Lesson, LessonStep, plain_scene};
use crate::level::{Ball, BlockId, Level, Point};
use crate::picture::{Diagram, Instruments};
use crate::realtime::Stepper;
use crate::sim::{Input, World};

/// The Lab seeks to exact moments, such as a bounce, so no part of a step is ever left over.
const STEPPER: Stepper = Stepper::new(0.25);

/// How many earlier trials' measurements are kept.
const MOST_LOGGED: usize = 50;

/// One of the trials that are shown side by side.
pub(crate) struct Side {
    pub trial: Trial,
    caption: Option<String>,
    fan: Vec<Track>,
    /// The trial's world, played as far as the Lab's time.
    world: World,
}

pub(crate) struct Lab {
    /// Its page is the step that is shown.
    pub document: Document<Lesson>,
    /// Whether changes go into the lesson, and not only into this showing of it.
    pub is_editing: bool,
    /// The step as the class has changed it. It always has a scene.
    step: LessonStep,
    sides: Vec<Side>,
    /// What is shown of the field. It holds still during a drag.
    frame: Aabb,
    time: f64,
    pub is_playing: bool,
    pub speed: f64,
    pub pauses_on_bounce: bool,
    pub from_surface: bool,
    is_revealed: bool,
    guesses: Vec<DVec2>,
    protractor: Pose,
    ruler: [DVec2; 2],
    pub mirror: Option<BlockId>,
    /// One bounce of each earlier trial.
    log: Vec<Rebound>,
    /// The bounce in focus before the change that is under way.
    unlogged: Option<Rebound>,
}

/// The level with a ball in flight, and no game that can end.
fn as_sandbox(mut level: Level) -> Level {
    level.kinds.values_mut().for_each(|kind| kind.optional |= kind.breakable);
    if level.balls.is_empty() {
        let served = World::from_valid(&level, 0).balls().next().map(|ball| ball.at);
        let velocity = Point::of(direction(level.ball.launch_angle) * level.ball.speed);
        level
            .balls
            .push(Ball::new(served.unwrap_or(Point::of(level.field.bounds().centre())), velocity));
    }
    level
}

impl Lab {
    pub fn new(document: Document<Lesson>) -> Self {
        let mut lab = Self {
            document,
            is_editing: false,
            step: LessonStep::default(),
            sides: Vec::new(),
            frame: Aabb::default(),
            time: 0.0,
            is_playing: false,
            speed: 1.0,
            pauses_on_bounce: false,
            from_surface: false,
            is_revealed: false,
            guesses: Vec::new(),
            protractor: Pose::ORIGIN,
            ruler: [DVec2::ZERO; 2],
            mirror: None,
            log: Vec::new(),
            unlogged: None,
        };
        lab.reset();
        lab
    }

    pub fn lesson(&self) -> &Lesson {
        self.document.content()
    }

    /// The step's place in the lesson, from 0.
    pub fn place(&self) -> usize {
        self.document.page()
    }

    pub fn step(&self) -> &LessonStep {
        &self.step
    }

    pub fn scene(&self) -> &Level {
        self.sides[0].trial.start.level()
    }

    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    pub fn go_to(&mut self, place: usize) {
        self.document.turn_to(place);
        self.reset();
    }

    /// Puts the step back as the lesson has it.
    pub fn reset(&mut self) {
        let scene = Some(as_sandbox(self.lesson().scene_of(self.place())));
        self.step = LessonStep { scene, ..self.lesson().steps[self.place()].clone() };
        (self.is_revealed, self.is_playing, self.time, self.unlogged) = (false, false, 0.0, None);
        self.guesses.clear();
        self.log.clear();
        self.shoot();
        let first = self.mirrors().next().map(|(id, _)| id);
        self.mirror = first;
        self.lay_out_instruments();
        self.reframe();
    }

    pub fn frame(&self) -> Aabb {
        self.frame
    }

    /// Side by side there is little room, so only the part of the field that is used is shown.
    fn reframe(&mut self) {
        let (scene, field) = (self.scene(), self.scene().field.bounds());
        let whole = field.grown(0.015 * field.size().max_element());
        let tracks = self.sides.iter().flat_map(|side| &side.trial.tracks);
        let paths = Aabb::of_points(tracks.flat_map(|track| &track.corners).map(|corner| corner.1));
        let paddle = scene.paddle.iter().map(|paddle| paddle.bounds().moved(paddle.at.vec()));
        let used = scene
            .blocks
            .values()
            .map(|block| block.body().bounds())
            .chain(paddle)
            .fold(paths, Aabb::union);
        let margin = DVec2::new(0.07, 0.17) * field.size().max_element();
        let used = Aabb { min: used.min - margin, max: used.max + margin };
        let cropped = Aabb { min: used.min.max(whole.min), max: used.max.min(whole.max) };
        self.frame = if self.sides.len() > 1 && cropped.size().min_element() > 0.0 {
            cropped
        } else {
            whole
        };
    }

    fn lay_out_instruments(&mut self) {
        let field = self.scene().field.bounds();
        let at_bounce = self.focus().map(|rebound| Pose { at: rebound.at, turn: rebound.normal });
        self.protractor = at_bounce.unwrap_or(Pose::new(field.centre(), 90.0));
        self.ruler = [0.1, 0.45].map(|share| field.size() * DVec2::new(share, 0.1));
    }

    fn shoot(&mut self) {
        let LessonStep { seconds, bounces, compare, scene, .. } = &self.step;
        let scene = scene.clone().unwrap_or_else(plain_scene);
        let other = compare.as_ref().map(|contrast| {
            let mut other = scene.clone();
            contrast.apply(&mut other);
            other
        });
        let side = |level: &Level| {
            let trial = Trial::play(level, *seconds, *bounces);
            let fan = if self.shows(Aid::Fan) {
                Trial::fan(level, *seconds, *bounces)
            } else {
                Vec::new()
            };
            Side {
                caption: compare.as_ref().map(|contrast| contrast.describe(level)),
                fan,
                world: trial.start.clone(),
                trial,
            }
        };
        self.sides = [scene].iter().chain(&other).map(side).collect();
        self.seek(self.time);
    }

    /// Every change to the step comes through here. One that would make the scene invalid is not made.
    pub fn change(&mut self, change: impl FnOnce(&mut LessonStep, &mut Level)) {
        let (mut step, mut scene) = (self.step.clone(), self.scene().clone());
        change(&mut step, &mut scene);
        if scene.validate().is_err() {
            return;
        }
        let has_moved = scene != *self.scene();
        step.scene = Some(as_sandbox(scene));
        if step == self.step {
            return;
        }
        if has_moved && self.unlogged.is_none() && !self.is_predicting() {
            self.unlogged = self.focus().cloned();
        }
        self.step = step;
        if self.is_editing {
            self.keep_step(has_moved);
        }
        self.shoot();
    }

    /// Ends a drag, or the typing of a value.
    pub fn commit(&mut self) {
        if let Some(earlier) = self.unlogged.take().filter(|earlier| Some(earlier) != self.focus())
        {
            self.log.push(earlier);
            self.log.drain(..self.log.len().saturating_sub(MOST_LOGGED));
        }
        self.document.commit();
        self.reframe();
    }

    pub fn shows(&self, aid: Aid) -> bool {
        self.step.aids.contains(&aid)
    }

    pub fn toggle(&mut self, aid: Aid) {
        self.change(|step, _| match step.aids.iter().position(|shown| *shown == aid) {
            Some(index) => drop(step.aids.remove(index)),
            None => step.aids.push(aid),
        });
        match aid {
            Aid::Predict => (self.is_revealed, self.guesses, self.time) = (false, Vec::new(), 0.0),
            Aid::Protractor | Aid::Ruler if self.shows(aid) => self.lay_out_instruments(),
            Aid::Parts | Aid::Fan | Aid::Unfold | Aid::Protractor | Aid::Ruler | Aid::Census => {}
        }
        self.seek(self.time);
    }

    pub fn compare(&mut self, contrast: Option<Contrast>) {
        self.change(|step, _| step.compare = contrast);
        self.reframe();
    }

    pub fn is_predicting(&self) -> bool {
        self.shows(Aid::Predict) && !self.is_revealed
    }

    pub fn is_revealed(&self) -> bool {
        self.is_revealed
    }

    pub fn has_something_to_reveal(&self) -> bool {
        !self.is_revealed && (self.shows(Aid::Predict) || !self.step.answer.is_empty())
    }

    pub fn reveal(&mut self) {
        self.is_revealed = true;
    }

    /// In a prediction, the last bounce of the first ball.
    fn predicted<'a>(&self, trial: &'a Trial) -> Option<&'a Rebound> {
        let ball = trial.tracks.first()?.ball;
        trial
            .rebounds
            .iter()
            .rfind(|rebound| rebound.ball == ball)
            .filter(|_| self.shows(Aid::Predict))
    }

    pub fn hidden_from(&self, trial: &Trial) -> f64 {
        self.predicted(trial)
            .filter(|_| !self.is_revealed)
            .map_or(f64::INFINITY, |rebound| rebound.time)
    }

    /// The bounce that is being explained: the one to predict, the last so far, or else the first.
    pub fn focus_in<'a>(&self, trial: &'a Trial) -> Option<&'a Rebound> {
        let passed = trial.rebounds.iter().rfind(|rebound| rebound.time <= self.time + 1e-9);
        let is_pinned = !self.is_revealed || !self.guesses.is_empty() || passed.is_none();
        self.predicted(trial).filter(|_| is_pinned).or(passed).or(trial.rebounds.first())
    }

    pub fn focus(&self) -> Option<&Rebound> {
        self.focus_in(&self.sides[0].trial)
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    /// The last moment that can be shown.
    pub fn end(&self) -> f64 {
        let whole = self.sides.iter().map(|side| side.trial.seconds).fold(0.0, f64::max);
        self.sides.iter().map(|side| self.hidden_from(&side.trial)).fold(whole, f64::min)
    }

    pub fn seek(&mut self, time: f64) {
        self.time = time.clamp(0.0, self.end());
        for Side { trial, world, .. } in &mut self.sides {
            if world.time() - world.step_seconds() > self.time {
                world.clone_from(&trial.start);
            }
            while world.time() < self.time.min(trial.seconds) {
                world.step(Input::default());
            }
        }
    }

    pub fn bounce_times(&self) -> impl Iterator<Item = f64> {
        let all =
            self.sides.iter().flat_map(|side| &side.trial.rebounds).map(|rebound| rebound.time);
        all.filter(|time| *time <= self.end())
    }

    fn next_bounce_time(&self) -> Option<f64> {
        self.bounce_times().filter(|time| *time > self.time + 1e-9).reduce(f64::min)
    }

    pub fn next_bounce(&mut self) {
        self.is_playing = false;
        self.seek(self.next_bounce_time().unwrap_or(f64::MAX));
    }

    pub fn previous_bounce(&mut self) {
        self.is_playing = false;
        self.seek(self.bounce_times().filter(|time| *time < self.time - 1e-9).fold(0.0, f64::max));
    }

    /// A trial that has reached its end plays again from the start.
    pub fn play_or_pause(&mut self) {
        self.is_playing ^= true;
        if self.is_playing && self.time >= self.end() {
            self.seek(0.0);
        }
    }

    /// Lets `seconds` of real time pass.
    pub fn advance(&mut self, seconds: f64) {
        if self.is_playing {
            let stop =
                self.next_bounce_time().filter(|_| self.pauses_on_bounce).unwrap_or(self.end());
            self.seek((self.time + STEPPER.simulated_seconds(seconds, self.speed)).min(stop));
            self.is_playing = self.time < stop;
        }
    }

    pub fn diagrams(&self) -> Vec<Diagram<'_>> {
        let instruments = Instruments {
            protractor: self
                .shows(Aid::Protractor)
                .then_some((self.protractor, self.protractor_radius())),
            ruler: self.shows(Aid::Ruler).then_some(self.ruler),
        };
        let diagrams = self.sides.iter().map(|side| Diagram {
            trial: &side.trial,
            world: &side.world,
            time: self.time.min(side.trial.seconds),
            frame: self.frame,
            caption: side.caption.clone(),
            focus: self.focus_in(&side.trial),
            hidden_from: self.hidden_from(&side.trial),
            guesses: &self.guesses,
            fan: &side.fan,
            from_surface: self.from_surface,
            shows_parts: self.shows(Aid::Parts),
            unfolds: self.shows(Aid::Unfold),
            instruments,
            handles: Vec::new(),
        });
        diagrams.collect()
    }
}
