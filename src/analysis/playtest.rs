//! Plays many seeded games of a level, on every thread of the current rayon pool.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::report::{Attempt, HEAT_CELLS, Report, Stretch, Trace};
use super::{Bot, Player, Skill, sealed_blocks};
use crate::level::Level;
use crate::sim::{EventKind, Outcome, World};

/// Steps between looks at where the balls are.
const SAMPLE_STEPS: u64 = 8;
const SAMPLED_BALLS: usize = 64;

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
    is_cancelled: AtomicBool,
}

impl Playtest {
    /// `level` is valid.
    pub fn new(level: Arc<Level>, plan: Plan) -> Self {
        Self { level, plan, report: Mutex::default(), is_cancelled: AtomicBool::new(false) }
    }

    /// Of the runs that have ended so far.
    pub fn report(&self) -> Arc<Report> {
        self.report.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn change_report(&self, change: impl FnOnce(&mut Report)) {
        change(Arc::make_mut(&mut self.report.lock().unwrap_or_else(PoisonError::into_inner)));
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    pub fn is_complete(&self) -> bool {
        self.report().games.len() == self.plan.runs as usize
    }

    /// Calls `after_run` as each run ends.
    pub fn run(&self, after_run: impl Fn() + Sync) {
        if self.is_cancelled() {
            return;
        }
        let start = || World::from_valid(&self.level, self.plan.seed);
        let sealed = sealed_blocks(&start());
        self.change_report(|report| *report = Report::new(&self.level, sealed));
        // Threads that shared one world would contend for its reference counts.
        let worlds: Vec<_> =
            (0..rayon::current_num_threads()).map(|_| std::sync::OnceLock::new()).collect();
        (0..self.plan.runs).into_par_iter().with_max_len(1).try_for_each(|run| {
            let own = worlds.get(rayon::current_thread_index().unwrap_or(0)).unwrap_or(&worlds[0]);
            let (game, trace) = self.play(own.get_or_init(start), run)?;
            self.change_report(|report| report.add(game, &trace));
            after_run();
            Some(())
        });
    }

    /// None if it was cancelled.
    fn play(&self, start: &World, run: u32) -> Option<(Attempt, Trace)> {
        let (level, mut player) = (&*self.level, self.plan.player);
        let mut world = start.restarted(self.plan.seed.wrapping_add(run.into()));
        let (mut game, mut trace) = (Attempt::new(run, world.seed()), Trace::new(level));
        let last_step = (self.plan.time_limit * f64::from(level.rules.step_rate)).round() as u64;
        let to_cell = HEAT_CELLS as f64 / level.field.size.vec();
        let (tenth, mut progress_at, mut tail_from) = (world.needed_left().div_ceil(10), 0.0, None);
        while world.outcome() == Outcome::Running && world.steps() < last_step {
            if world.steps().is_multiple_of(SAMPLE_STEPS) {
                if self.is_cancelled() {
                    return None;
                }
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
            for event in world.step(input) {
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
        }
        game.note_wait(Stretch { from: progress_at, to: world.time() });
        trace.needed.push(world.needed_left() as u64);
        (game.outcome, game.seconds, game.score) = (world.outcome(), world.time(), world.score());
        game.tail_seconds = game.seconds - tail_from.unwrap_or(game.seconds);
        Some((game, trace))
    }
}

/// For the benchmarks: a playtest by the expert or the average bot. Returns the seconds that it simulated.
pub fn simulate_bot_games(level: &Level, is_expert: bool, runs: u32) -> f64 {
    let player = Player::Bot(Bot::new(if is_expert { Skill::Expert } else { Skill::Average }));
    let test = Playtest::new(level.clone().into(), Plan { player, runs, ..Plan::default() });
    test.run(|| ());
    test.report().simulated_seconds()
}
