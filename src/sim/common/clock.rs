/// Counts steps. Times are worked out from the count, so rounding does not pile up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub steps: u64,
    /// When the step under way starts and ends, in seconds. Between steps, the last one.
    pub start: f64,
    pub end: f64,
    pub step_seconds: f64,
    rate: f64,
    /// The count and the time at which the rate last changed.
    since: (u64, f64),
}

impl Clock {
    pub fn new(rate: u32) -> Self {
        let rate = f64::from(rate);
        Self { steps: 0, start: 0.0, end: 0.0, step_seconds: 1.0 / rate, rate, since: (0, 0.0) }
    }

    /// One whose first step starts at `time`.
    pub fn starting_at(time: f64, rate: u32) -> Self {
        Self { start: time, end: time, since: (0, time), ..Self::new(rate) }
    }

    #[inline]
    pub fn advance(&mut self) {
        self.steps += 1;
        self.start = self.end;
        self.end = self.since.1 + (self.steps - self.since.0) as i64 as f64 / self.rate;
    }

    pub fn set_rate(&mut self, rate: u32) {
        if f64::from(rate) != self.rate {
            let Self { rate, step_seconds, .. } = Self::new(rate);
            *self = Self { rate, step_seconds, since: (self.steps, self.end), ..*self };
        }
    }

    /// Whether a timer that reads `now` is at the step nearest to `deadline`, or past it.
    pub fn reaches(&self, now: f64, deadline: f64) -> bool {
        now + self.step_seconds / 2.0 > deadline
    }
}
