use std::time::{Duration, Instant};

const ROUNDS: usize = 60;
const ROUND: Duration = Duration::from_millis(50);

/// The seconds for one call of each job, in its best round. The jobs take turns, so that they share the
/// machine's good and bad moments.
pub fn seconds_each<const N: usize>(mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let calls = jobs.each_mut().map(|job| {
        let (began, mut calls) = (Instant::now(), 0_u32);
        while began.elapsed() < ROUND {
            let batch = calls.clamp(1, 1 << 20);
            (0..batch).for_each(|_| job());
            calls += batch;
        }
        calls
    });
    let mut rounds = [const { Vec::new() }; N];
    for _ in 0..ROUNDS {
        for ((job, calls), rounds) in jobs.iter_mut().zip(calls).zip(&mut rounds) {
            let began = Instant::now();
            (0..calls).for_each(|_| job());
            rounds.push(began.elapsed().as_secs_f64() / f64::from(calls));
        }
    }
    rounds.map(|rounds| rounds.into_iter().fold(f64::INFINITY, f64::min))
}

/// The seconds for one step, in the best of several whole runs of `steps` from the start. Each of
/// `set_ups` makes what takes a step, and is not timed. They take turns.
pub fn best_runs<const N: usize>(
    steps: u32,
    set_ups: [&dyn Fn() -> Box<dyn FnMut()>; N],
) -> [f64; N] {
    const RUNS: usize = 7;
    let mut best = [f64::INFINITY; N];
    for _ in 0..RUNS {
        for (set_up, best) in set_ups.iter().zip(&mut best) {
            let mut step = set_up();
            *best = best.min(seconds_for(|| (0..steps).for_each(|_| step())) / f64::from(steps));
        }
    }
    best
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn seconds_for(job: impl FnOnce()) -> f64 {
    let began = Instant::now();
    job();
    began.elapsed().as_secs_f64()
}
