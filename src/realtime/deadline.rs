//! A limit on the real time that some work may take.

use std::sync::Arc;
use std::time::Duration;

use crate::host::Clock;

pub(crate) struct Deadline {
    clock: Arc<dyn Clock>,
    at: Duration,
}

impl Deadline {
    pub fn after(allowance: Duration, clock: &Arc<dyn Clock>) -> Self {
        Self { clock: clock.clone(), at: clock.now() + allowance }
    }

    pub fn has_passed(&self) -> bool {
        self.clock.now() > self.at
    }
}
