//! Runs a playtest to its end on a chosen number of threads.

use std::sync::Arc;
use std::{io, thread};

use crate::analysis::{Bot, Plan, Player, Playtest, PlaytestWorker, Skill};
use crate::level::Level;

/// The calling thread is one of the `threads`. Each calls `after_slice` as it goes.
pub(crate) fn play_on_threads(
    test: &Arc<Playtest>,
    threads: usize,
    after_slice: impl Fn() + Sync,
) -> io::Result<()> {
    let work = || {
        let mut worker = PlaytestWorker::new(test.clone());
        while worker.advance() {
            after_slice();
        }
        after_slice();
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(test.plan.runs as usize) {
            thread::Builder::new().spawn_scoped(scope, work).inspect_err(|_| test.cancel())?;
        }
        work();
        Ok(())
    })
}

/// For the benchmarks: a playtest by the expert or the average bot. Returns the seconds that it simulated.
pub fn simulate_bot_games(
    level: &Level,
    is_expert: bool,
    runs: u32,
    threads: usize,
) -> io::Result<f64> {
    let player = Player::Bot(Bot::new(if is_expert { Skill::Expert } else { Skill::Average }));
    let plan = Plan { player, runs, ..Plan::default() };
    let test = Arc::new(Playtest::new(level.clone().into(), plan));
    play_on_threads(&test, threads, || ())?;
    Ok(test.report().simulated_seconds())
}
