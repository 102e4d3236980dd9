//! Long work, done in slices so that it can be cancelled and needs no thread of its own.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Weak};

use super::Host;
use crate::slices::Sliced;

/// Does a few milliseconds of work, and returns whether there is more.
pub(crate) type Slice = Box<dyn FnMut() -> bool + Send>;

pub(crate) trait Jobs: Send + Sync {
    /// Calls `slice` until it returns false.
    fn spawn(&self, slice: Slice);

    /// How many jobs can run at once.
    fn workers(&self) -> usize;

    /// Called once a frame. A host with no threads does its jobs here, and returns whether any are left.
    fn advance(&self) -> bool;
}

/// Work that is under way. Dropping this cancels it after its current slice.
#[derive(Debug)]
pub(crate) struct Job<T> {
    result: Receiver<T>,
    _wanted: Arc<()>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum JobState<T> {
    Running,
    Done(T),
    /// It panicked, or its result has already been taken.
    Failed,
}

impl<T> Job<T> {
    pub fn poll(&self) -> JobState<T> {
        match self.result.try_recv() {
            Ok(result) => JobState::Done(result),
            Err(TryRecvError::Empty) => JobState::Running,
            Err(TryRecvError::Disconnected) => JobState::Failed,
        }
    }
}

impl Host {
    /// Calls `slice` until it gives its result, and then wakes the window.
    pub fn start<T: Send + 'static>(
        &self,
        mut slice: impl FnMut() -> Option<T> + Send + 'static,
    ) -> Job<T> {
        let (wanted, wake, (sender, result)) = (Arc::new(()), self.wake.clone(), channel());
        let is_wanted: Weak<()> = Arc::downgrade(&wanted);
        self.jobs.spawn(Box::new(move || {
            if is_wanted.strong_count() == 0 {
                return false;
            }
            let Some(result) = slice() else { return true };
            // Nobody is listening only if the job was cancelled in its last slice.
            let _ = sender.send(result);
            wake();
            false
        }));
        Job { result, _wanted: wanted }
    }

    /// For work that ends its own slices, with a [`Meter`](crate::slices::Meter).
    pub fn start_sliced<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Job<T> {
        let mut work = Sliced::new(work);
        self.start(move || work.advance())
    }

    /// For work that is one slice, such as writing a file.
    pub fn start_once<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        self.start_sliced(async { work() })
    }

    /// For work that the platform does. The function gives the job its result.
    #[cfg(target_family = "wasm")]
    pub(super) fn await_outside<T>(&self) -> (Job<T>, impl FnOnce(T) + use<T>) {
        let (wake, (sender, result)) = (self.wake.clone(), channel());
        let finish = move |value: T| sender.send(value).into_iter().for_each(|()| wake());
        (Job { result, _wanted: Arc::new(()) }, finish)
    }

    /// Frees something that is large enough for that to be felt in a frame.
    pub fn discard(&self, value: impl Send + 'static) {
        let mut value = Some(value);
        self.jobs.spawn(Box::new(move || value.take().is_none()));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    #[test]
    fn jobs_take_turns_on_one_thread_and_a_dropped_one_stops() {
        let (host, slices) = (Host::in_memory(), Arc::new(AtomicU32::new(0)));
        let counted = slices.clone();
        let endless = host.start(move || {
            counted.fetch_add(1, Ordering::Relaxed);
            None::<()>
        });
        let mut left = 3;
        let short = host.start(move || {
            left -= 1;
            (left == 0).then_some("done")
        });
        assert_eq!(short.poll(), JobState::Running);
        assert!(host.jobs.advance());
        assert_eq!((short.poll(), endless.poll()), (JobState::Done("done"), JobState::Running));
        drop(endless);
        let before = slices.load(Ordering::Relaxed);
        assert!(before >= 3 && !host.jobs.advance() && slices.load(Ordering::Relaxed) == before);
    }
}
