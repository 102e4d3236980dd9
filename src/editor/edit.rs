//! A change to a level that has been worked out, and not yet made.

use crate::level::Level;

pub(super) struct Edit {
    /// The edit's name in the history. Edits of one name in one gesture are one undo step.
    pub name: &'static str,
    pub change: Box<dyn FnOnce(&mut Level)>,
}

impl Edit {
    pub fn new(name: &'static str, change: impl FnOnce(&mut Level) + 'static) -> Self {
        Self { name, change: Box::new(change) }
    }
}
