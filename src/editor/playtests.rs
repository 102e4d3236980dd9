//! The playtests of the open document, which run in the background.

use std::sync::Arc;

use crate::analysis::{Plan, Playtest, PlaytestWorker, Report};
use crate::host::Host;
use crate::level::{Clamp, Level, Point, Shape};

/// From an edit to the playtest of its result, in seconds.
const SETTLE: f64 = 0.4;
const SWEEP_STEPS: u32 = 9;

/// Playtests that run one after another. Dropping it stops them.
pub(crate) struct Batch(Vec<Arc<Playtest>>);

impl Batch {
    fn start(levels: impl IntoIterator<Item = Arc<Level>>, plan: Plan, host: &Host) -> Self {
        let tests: Vec<_> =
            levels.into_iter().map(|level| Arc::new(Playtest::new(level, plan))).collect();
        for _ in 0..host.jobs.workers() {
            let mut queue = tests.clone().into_iter().map(PlaytestWorker::new).peekable();
            host.jobs.spawn(Box::new(move || {
                queue.peek_mut().is_some_and(PlaytestWorker::advance) || queue.next().is_some()
            }));
        }
        Self(tests)
    }

    pub fn tests(&self) -> &[Arc<Playtest>] {
        &self.0
    }

    pub fn is_running(&self) -> bool {
        self.0.iter().rev().any(|test| !test.is_complete() && !test.is_cancelled())
    }

    /// The games that have been played, and all that are planned.
    pub fn progress(&self) -> (usize, usize) {
        let counts = self.0.iter().map(|test| (test.runs_ended(), test.plan.runs as usize));
        counts.fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1))
    }

    pub fn cancel(&self) {
        self.0.iter().for_each(|test| test.cancel());
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// A setting that a sweep turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Knob {
    #[default]
    BallSpeed,
    PaddleWidth,
    FlatBand,
    SteepBand,
}

impl Knob {
    pub fn value_in(self, level: &Level) -> f64 {
        match self {
            Self::BallSpeed => level.ball.speed,
            Self::PaddleWidth => {
                level.paddle.as_ref().map_or(0.0, |paddle| paddle.bounds().size().x)
            }
            Self::FlatBand => level.rules.clamp.map_or(0.0, |clamp| clamp.horizontal),
            Self::SteepBand => level.rules.clamp.map_or(0.0, |clamp| clamp.vertical),
        }
    }

    /// From half the level's own value to twice it, or over the clamp's useful angles.
    fn values(self, level: &Level) -> impl Iterator<Item = f64> {
        let own = self.value_in(level);
        (0..SWEEP_STEPS).map(f64::from).map(move |step| match self {
            Self::BallSpeed | Self::PaddleWidth => own * (step / 4.0 - 1.0).exp2(),
            Self::FlatBand => 7.0 * step,
            Self::SteepBand => 5.0 * step,
        })
    }

    fn set(self, level: &mut Level, value: f64) {
        let factor = value / self.value_in(level);
        let open = Clamp { horizontal: 0.0, vertical: 0.0, ..Clamp::default() };
        match self {
            Self::BallSpeed => {
                level.ball.speed = value;
                level.ball.speed_up.iter_mut().for_each(|gain| gain.top_speed *= factor);
                level
                    .balls
                    .iter_mut()
                    .for_each(|ball| ball.velocity = Point::of(ball.velocity.vec() * factor));
            }
            Self::PaddleWidth => {
                // Scaled as a whole, so that every facet keeps its slope, unless it is a plain bar.
                for part in level.paddle.iter_mut().flat_map(|paddle| &mut paddle.parts) {
                    let is_bar = matches!(part.shape, Shape::Rect(..))
                        && part.angle == 0.0
                        && part.at.y == 0.0;
                    part.shape = part
                        .shape
                        .stretched(glam::DVec2::new(factor, if is_bar { 1.0 } else { factor }));
                    part.at = Point::of(part.at.vec() * factor);
                }
            }
            Self::FlatBand => level.rules.clamp.get_or_insert(open).horizontal = value,
            Self::SteepBand => level.rules.clamp.get_or_insert(open).vertical = value,
        }
    }
}

pub(crate) struct Sweep {
    pub knob: Knob,
    /// The level as it was when the sweep began.
    pub of: Arc<Level>,
    pub batch: Batch,
}

pub(crate) struct Playtests {
    host: Host,
    pub plan: Plan,
    /// Of the level that is shown, with that level's place in its pack.
    current: Option<(usize, Batch)>,
    /// The last complete result for that place, from before a change.
    pub previous: Option<Arc<Report>>,
    pub pack: Option<Batch>,
    pub sweep: Option<Sweep>,
    /// Complete playtests of the pack's other levels.
    kept: Vec<Arc<Playtest>>,
    /// The state that is waiting to be tested, and since when.
    waiting: Option<(Arc<Level>, Plan, f64)>,
}

impl Playtests {
    pub fn new(host: Host) -> Self {
        Self {
            host,
            plan: Plan::default(),
            current: None,
            previous: None,
            pack: None,
            sweep: None,
            kept: Vec::new(),
            waiting: None,
        }
    }

    pub fn current(&self) -> Option<&Batch> {
        self.current.as_ref().map(|(_, batch)| batch)
    }

    /// Tests the level at `place` once it has been left alone for a moment. Returns whether that waits.
    pub fn follow(&mut self, levels: &[Arc<Level>], place: usize, now: f64) -> bool {
        let level = &levels[place];
        let is_current =
            |test: &Arc<Playtest>| Arc::ptr_eq(&test.level, level) && test.plan == self.plan;
        if self.current().is_some_and(|batch| batch.0.iter().any(is_current)) {
            return false;
        }
        self.waiting
            .take_if(|(waiting, plan, _)| !Arc::ptr_eq(waiting, level) || *plan != self.plan);
        let since = self.waiting.get_or_insert((level.clone(), self.plan, now)).2;
        let is_same_place = self.current.as_ref().is_some_and(|(tested, _)| *tested == place);
        if is_same_place && now < since + SETTLE {
            return true;
        }
        if let Some(done) = self
            .current()
            .and_then(|batch| batch.0.first())
            .filter(|test| test.is_complete())
            .cloned()
        {
            self.previous = Some(done.report());
            self.kept.retain(|test| {
                !Arc::ptr_eq(&test.level, &done.level)
                    && levels.iter().any(|level| Arc::ptr_eq(level, &test.level))
            });
            self.kept.push(done);
        }
        self.previous.take_if(|_| !is_same_place);
        self.current = Some((place, Batch::start([level.clone()], self.plan, &self.host)));
        false
    }

    pub fn start_again(&mut self) {
        self.current.iter_mut().for_each(|(_, batch)| *batch = Batch(Vec::new()));
    }

    pub fn test_pack(&mut self, levels: &[Arc<Level>]) {
        self.pack = Some(Batch::start(levels.iter().cloned(), self.plan, &self.host));
    }

    pub fn start_sweep(&mut self, knob: Knob, level: &Arc<Level>) {
        let varied = knob.values(level).filter_map(|value| {
            let mut level = Level::clone(level);
            knob.set(&mut level, value);
            level.validate().ok().map(|()| Arc::new(level))
        });
        self.sweep = Some(Sweep {
            knob,
            of: level.clone(),
            batch: Batch::start(varied, self.plan, &self.host),
        });
    }

    /// What is known of a level as it is now, with the current plan.
    pub fn report_on(&self, level: &Arc<Level>) -> Option<Arc<Report>> {
        let tests =
            self.current().into_iter().chain(&self.pack).flat_map(Batch::tests).chain(&self.kept);
        let reports = tests
            .filter(|test| Arc::ptr_eq(&test.level, level) && test.plan == self.plan)
            .map(|test| test.report());
        reports.filter(|report| !report.games.is_empty()).max_by_key(|report| report.games.len())
    }

    pub fn is_running(&self) -> bool {
        let sweep = self.sweep.as_ref().map(|sweep| &sweep.batch);
        self.current().into_iter().chain(&self.pack).chain(sweep).any(Batch::is_running)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pack_is_tested_on_one_thread_and_stops_when_it_is_dropped() {
        let host = Host::in_memory();
        let levels = [0, 3].map(|index| Arc::new(crate::editor::examples::example(index)));
        let mut playtests = Playtests::new(host.clone());
        playtests.test_pack(&levels);
        assert!(host.jobs.advance() && playtests.is_running());
        playtests.plan.runs = 2;
        playtests.test_pack(&levels);
        let first = playtests.pack.take().unwrap().tests()[0].clone();
        assert!(!host.jobs.advance() && first.runs_ended() == 0);

        playtests.test_pack(&levels);
        host.finish_jobs();
        assert!(!playtests.is_running() && playtests.pack.unwrap().progress() == (4, 4));
    }
}
