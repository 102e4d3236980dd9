//! Jobs for a host with one thread: they take turns, for a part of each frame.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Clock, Jobs, Slice};

pub(super) struct QueuedJobs {
    queue: Mutex<VecDeque<Slice>>,
    clock: Arc<dyn Clock>,
    time_a_frame: Duration,
}

impl QueuedJobs {
    pub fn new(clock: Arc<dyn Clock>, time_a_frame: Duration) -> Self {
        Self { queue: Mutex::default(), clock, time_a_frame }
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
        let deadline = self.clock.now() + self.time_a_frame;
        loop {
            let Some(mut slice) = self.queue().pop_front() else { return false };
            if slice() {
                self.spawn(slice);
            }
            if self.clock.now() >= deadline {
                return !self.queue().is_empty();
            }
        }
    }
}
