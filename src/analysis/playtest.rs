//! Plays many seeded games of a level. Any number of workers share them, a slice at a time.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::report::{Attempt, HEAT_CELLS, Report, Stretch, Trace};
use super::sealed::sealed_blocks;
use super::{Bot, Player, Skill};
use crate::level::Level;
use crate::sim::{EventKind, Outcome, World};
use crate::slices::{Meter, Sliced};

/// Steps between looks at where the balls are.
const SAMPLE_STEPS: u64 = 8;
const SAMPLED_BALLS: usize = 64;
/// The work of one step, for each ball or piece of debris and for the player.
const BODY_WORK: usize = 3;
/// The work of a bounce or any other event. A fast ball has hundreds in a step.
const EVENT_WORK: usize = 10;
/// The work of starting a run and of adding it to the report, apart from its blocks.
const RUN_WORK: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plan {
    pub player: Player,
    pub runs: u32,
    /// That of the first run. The others count on from it.
    pub seed: u64,
    /// Seconds after which a run counts as stalled.
    pub time_limit: f64,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            player: Player::Bot(Bot::new(Skill::Average)),
            runs: 200,
            seed: 0,
            time_limit: 600.0,
        }
    }
}

/// One level's playtest. It can be read and stopped from other threads while it runs.
pub(crate) struct Playtest {
    pub level: Arc<Level>,
    pub plan: Plan,
    report: Mutex<Arc<Report>>,
    /// The first run that no worker has taken.
    next_run: AtomicU32,
    is_sealed_search_taken: AtomicBool,
    is_sealed_search_done: AtomicBool,
    is_cancelled: AtomicBool,
}

/// Takes runs from a playtest until there are none left.
pub(crate) struct PlaytestWorker {
    test: Arc<Playtest>,
    work: Sliced<()>,
}

impl PlaytestWorker {
    pub fn new(test: Arc<Playtest>) -> Self {
        let shared = test.clone();
        Self { test, work: Sliced::new(async move { shared.work().await }) }
    }

    /// Plays a bounded number of steps, and returns whether this worker has more to do.
    pub fn advance(&mut self) -> bool {
        !self.test.is_cancelled() && self.work.advance().is_none()
    }
}

impl Playtest {
    /// `level` is valid.
    pub fn new(level: Arc<Level>, plan: Plan) -> Self {
        Self {
            level,
            plan,
            report: Mutex::default(),
            next_run: AtomicU32::new(0),
            is_sealed_search_taken: AtomicBool::new(false),
            is_sealed_search_done: AtomicBool::new(false),
            is_cancelled: AtomicBool::new(false),
        }
    }

    fn locked_report(&self) -> MutexGuard<'_, Arc<Report>> {
        self.report.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Of the runs that have ended so far.
    pub fn report(&self) -> Arc<Report> {
        self.locked_report().clone()
    }

    pub fn runs_ended(&self) -> usize {
        self.locked_report().games.len()
    }

    fn change_report(&self, change: impl FnOnce(&mut Report)) {
        let mut report = self.locked_report();
        // Its tables are made on first use, so that a pack's waiting playtests cost nothing.
        if report.heat.is_empty() {
            *report = Report::new(&self.level).into();
        }
        change(Arc::make_mut(&mut report));
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    pub fn is_complete(&self) -> bool {
        self.is_sealed_search_done.load(Ordering::Acquire)
            && self.runs_ended() == self.plan.runs as usize
    }

    fn take_run(&self) -> Option<u32> {
        let next = |run: u32| (run < self.plan.runs).then(|| run + 1);
        self.next_run.fetch_update(Ordering::Relaxed, Ordering::Relaxed, next).ok()
    }

    async fn work(&self) {
        let meter = &mut Meter::default();
        // Threads that shared one world would contend for its reference counts.
        let mut own_world = None;
        let build = || World::from_valid(&self.level, self.plan.seed);
        if !self.is_sealed_search_taken.swap(true, Ordering::Relaxed) {
            let start = own_world.insert(build());
            meter.spend(4 * self.level.blocks.len()).await;
            let sealed = sealed_blocks(start, meter).await;
            self.change_report(|report| report.sealed = sealed);
            self.is_sealed_search_done.store(true, Ordering::Release);
        }
        while let Some(run) = self.take_run() {
            let (game, trace) = self.play(own_world.get_or_insert_with(build), run, meter).await;
            self.change_report(|report| report.add(game, &trace));
            meter.spend(RUN_WORK + self.level.blocks.len()).await;
        }
    }

    async fn play(&self, start: &World, run: u32, meter: &mut Meter) -> (Attempt, Trace) {
        let (level, mut player) = (&*self.level, self.plan.player);
        let mut world = start.restarted(self.plan.seed.wrapping_add(run.into()));
        let (mut game, mut trace) = (Attempt::new(run, world.seed()), Trace::new(level));
        let last_step = (self.plan.time_limit * f64::from(level.rules.step_rate)).round() as u64;
        let to_cell = HEAT_CELLS as f64 / level.field.size.vec();
        let (tenth, mut progress_at, mut tail_from) = (world.needed_left().div_ceil(10), 0.0, None);
        let movers = level.blocks.values().filter(|block| level.moves(block)).count();
        let mut step_work = 0;
        while world.outcome() == Outcome::Running && world.steps() < last_step {
            if world.steps().is_multiple_of(SAMPLE_STEPS) {
                let bodies = 1 + world.ball_count() + world.debris().count();
                step_work = BODY_WORK * bodies + movers;
                for ball in world.balls().take(SAMPLED_BALLS).filter(|ball| !ball.held) {
                    let [column, row] = (ball.at.vec() * to_cell)
                        .to_array()
                        .map(|at| (at as usize).min(HEAT_CELLS - 1));
                    trace.heat[row * HEAT_CELLS + column] += 1;
                }
            }
            if world.time() >= trace.needed.len() as f64 {
                trace.needed.push(world.needed_left() as u64);
            }
            if world.needed_left() <= tenth {
                tail_from.get_or_insert(world.time());
            }
            let input = player.input(&world);
            let events = world.step(input);
            let work = step_work + EVENT_WORK * events.len();
            for event in events {
                let power_up = |name: &str| level.power_ups.index_of(name).unwrap_or(0);
                match &event.kind {
                    EventKind::Damaged { block, .. } => trace.hits.push((*block, None)),
                    EventKind::Destroyed { block, .. } => {
                        trace.hits.push((*block, Some(event.t)));
                        game.note_wait(Stretch {
                            from: std::mem::replace(&mut progress_at, event.t),
                            to: event.t,
                        });
                    }
                    EventKind::LifeLost { .. } => game.lives_lost += 1,
                    EventKind::LoopGuard { .. } => _ = game.first_loop.get_or_insert(event.t),
                    EventKind::Dropped { power_up: name, .. } => {
                        trace.pickups[power_up(name)].0 += 1
                    }
                    EventKind::Caught { power_up: name } => trace.pickups[power_up(name)].1 += 1,
                    _ => {}
                }
            }
            meter.spend(work).await;
        }
        game.note_wait(Stretch { from: progress_at, to: world.time() });
        trace.needed.push(world.needed_left() as u64);
        (game.outcome, game.seconds, game.score) = (world.outcome(), world.time(), world.score());
        game.tail_seconds = game.seconds - tail_from.unwrap_or(game.seconds);
        (game, trace)
    }
}
