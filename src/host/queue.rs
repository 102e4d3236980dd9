//! Jobs for a host with one thread: they take turns, for a part of each frame.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Clock, Jobs, Slice};

pub(super) struct QueuedJobs {
    queue: Mutex<VecDeque<Slice>>,
    clock: Arc<dyn Clock>,
    least_time: Duration,
    last_turn_ended: Mutex<Duration>,
}

impl QueuedJobs {
    /// Where frames are slow, the jobs get up to four times `least_time` in each, to keep their share.
    pub fn new(clock: Arc<dyn Clock>, least_time: Duration) -> Self {
        Self { queue: Mutex::default(), clock, least_time, last_turn_ended: Mutex::default() }
    }

    fn queue(&self) -> MutexGuard<'_, VecDeque<Slice>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Jobs for QueuedJobs {
    fn spawn(&self, slice: Slice) {
        self.queue().push_back(slice);
    }

    fn workers(&self) -> usize {
        1
    }

    fn advance(&self) -> bool {
        let mut ended = self.last_turn_ended.lock().unwrap_or_else(PoisonError::into_inner);
        let began = self.clock.now();
        let time = (began.saturating_sub(*ended) / 2).clamp(self.least_time, 4 * self.least_time);
        *ended = began;
        while *ended < began + time {
            let Some(mut slice) = self.queue().pop_front() else { break };
            if slice() {
                self.spawn(slice);
            }
            *ended = self.clock.now();
        }
        !self.queue().is_empty()
    }
}
