//! A pack or a lesson, with one undo history for every change to it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::open_file::FileState;
use super::{Content, Draft};
use crate::exchange::Contents;
use crate::level::Level;

/// The memory that an undo history may hold. The newest change is kept whatever it costs.
pub(crate) const UNDO_BYTES: usize = 256 << 20;

/// In the name of a change, what follows this is the value that it set.
pub(crate) const VALUE_MARK: &str = " → ";

fn without_value(name: &str) -> &str {
    name.split_once(VALUE_MARK).map_or(name, |(subject, _)| subject)
}

/// Names one state of one document. No other state of any document has the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision(u64);

impl Revision {
    fn fresh() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Debug)]
struct State<C> {
    content: C,
    /// The level or the lesson's step that is shown.
    page: usize,
    revision: Revision,
}

/// A named change, with the state on its far side.
#[derive(Clone, Debug)]
struct Edit<C> {
    name: String,
    state: State<C>,
    /// What the state before the change holds beyond the one after it.
    bytes: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Document<C = Draft> {
    state: State<C>,
    undo: Vec<Edit<C>>,
    redo: Vec<Edit<C>>,
    /// How many of the oldest changes have gone to keep within [`UNDO_BYTES`].
    dropped: usize,
    /// The gesture that is under way, with the state before it.
    gesture: Option<Edit<C>>,
    pub(super) file_state: FileState,
}

impl Document<Draft> {
    pub fn of_contents(contents: Contents) -> Self {
        Self::new(Draft::new(contents))
    }

    pub fn of_level(level: Level) -> Self {
        Self::of_contents(Contents::Level(level.into()))
    }

    pub fn draft(&self) -> &Draft {
        self.content()
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.draft().levels[self.page()]
    }
}

impl<C: Content> Document<C> {
    /// Counts as saved until it is edited, since it can be had again from where it came.
    pub fn new(content: C) -> Self {
        let revision = Revision::fresh();
        Self {
            state: State { content, page: 0, revision },
            undo: Vec::new(),
            redo: Vec::new(),
            dropped: 0,
            gesture: None,
            file_state: FileState::new(revision),
        }
    }

    pub fn content(&self) -> &C {
        &self.state.content
    }

    pub(super) fn current_revision(&self) -> Revision {
        self.state.revision
    }

    /// The level or the lesson's step that is shown, from 0.
    pub fn page(&self) -> usize {
        self.state.page
    }

    pub fn turn_to(&mut self, page: usize) {
        self.commit();
        self.state.page = page.min(self.content().pages() - 1);
    }

    /// Makes `content` the state, on `page`. It must be valid.
    ///
    /// Changes of the same name, whatever its value, make one undo step, until [`commit`](Self::commit) ends the gesture.
    pub fn change(&mut self, name: &str, content: C, page: usize) {
        let is_new_gesture = self
            .gesture
            .as_ref()
            .is_none_or(|gesture| without_value(&gesture.name) != without_value(name));
        if is_new_gesture {
            self.commit();
        }
        let page = page.min(content.pages() - 1);
        let before = std::mem::replace(
            &mut self.state,
            State { content, page, revision: Revision::fresh() },
        );
        if is_new_gesture {
            self.gesture = Some(Edit { name: name.into(), state: before, bytes: 0 });
        }
        self.gesture.iter_mut().for_each(|gesture| gesture.name = name.into());
    }

    pub fn is_mid_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Ends the gesture. One that came back to where it began leaves no step.
    pub fn commit(&mut self) {
        match self.gesture.take() {
            Some(Edit { state, .. }) if state.content.equals(self.content()) => {
                self.state = State { page: self.page(), ..state };
            }
            Some(edit) => {
                let bytes = edit.state.content.bytes_beyond(self.content());
                self.undo.push(Edit { bytes, ..edit });
                self.redo.clear();
                self.keep_within_budget();
            }
            None => {}
        }
    }

    /// Takes the gesture back without a trace.
    pub fn cancel(&mut self) {
        if let Some(edit) = self.gesture.take() {
            self.state = edit.state;
        }
    }

    fn keep_within_budget(&mut self) {
        let mut bytes = 0;
        let fits = |edit: &&Edit<C>| {
            bytes += edit.bytes;
            bytes <= UNDO_BYTES
        };
        let excess = self.undo.len() - self.undo.iter().rev().take_while(fits).count().max(1);
        self.undo.drain(..excess);
        self.dropped += excess;
    }

    pub fn dropped_steps(&self) -> usize {
        self.dropped
    }

    /// Names the state that undoing everything goes back to.
    pub fn oldest_state_name(&self) -> &'static str {
        if self.dropped == 0 { "As it was opened" } else { "The oldest that is kept" }
    }

    /// The names of the changes, oldest first, with those that have been undone at the end.
    /// Each is given with a state beside it, and the page that it was made on.
    pub fn history(&self) -> impl Iterator<Item = (&str, &C, usize)> {
        self.undo
            .iter()
            .chain(self.redo.iter().rev())
            .map(|edit| (edit.name.as_str(), &edit.state.content, edit.state.page))
    }

    pub fn undo_steps(&self) -> usize {
        self.undo.len()
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.gesture.as_ref().or(self.undo.last()).map(|edit| without_value(&edit.name))
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.redo.last().filter(|_| self.gesture.is_none()).map(|edit| without_value(&edit.name))
    }

    /// Returns the same change as seen from its other side.
    fn cross(&mut self, edit: Edit<C>) -> Edit<C> {
        // Coming back goes to the page that the change was made on, wherever the user is now.
        let page = edit.state.page.min(self.content().pages() - 1);
        let left = std::mem::replace(&mut self.state, edit.state);
        Edit { state: State { page, ..left }, ..edit }
    }

    pub fn undo(&mut self) {
        self.commit();
        let crossed = self.undo.pop().map(|edit| self.cross(edit));
        self.redo.extend(crossed);
    }

    pub fn redo(&mut self) {
        self.commit();
        let crossed = self.redo.pop().map(|edit| self.cross(edit));
        self.undo.extend(crossed);
    }

    /// Undoes or redoes until `steps` of the history are done.
    pub fn travel_to(&mut self, steps: usize) {
        self.commit();
        let done = self.undo.len();
        (steps..done).for_each(|_| self.undo());
        (done..steps).for_each(|_| self.redo());
    }
}
