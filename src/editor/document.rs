use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::footprint;
use crate::exchange::{Contents, Format};
use crate::level::validate::{self, Fault};
use crate::level::{Level, Pack};

/// The memory that the undo history may hold. The newest step is kept whatever it costs.
pub(super) const UNDO_BYTES: usize = 256 << 20;

/// Everything that a save writes. Copies share whatever they have not changed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    /// The pack without its levels, or none for a lone level.
    pub pack: Option<Arc<Pack>>,
    /// At least one.
    pub levels: Vec<Arc<Level>>,
}

impl Draft {
    fn new(contents: Contents) -> Self {
        match contents {
            Contents::Pack(mut pack) => {
                let levels = std::mem::take(&mut pack.levels).into_iter().map(Arc::new).collect();
                Self { pack: Some(Arc::new(pack)), levels }
            }
            other => {
                Self { pack: None, levels: other.levels().iter().cloned().map(Arc::new).collect() }
            }
        }
    }

    pub fn contents(&self) -> Contents {
        let mut levels = self.levels.iter().map(|level| Level::clone(level));
        match &self.pack {
            Some(pack) => Contents::Pack(Pack { levels: levels.collect(), ..Pack::clone(pack) }),
            None => Contents::Level(levels.next().unwrap_or_default().into()),
        }
    }

    /// Whether it is the very same state, which is quick to tell.
    pub fn is(&self, other: &Self) -> bool {
        self.pack == other.pack
            && self.levels.len() == other.levels.len()
            && self.levels.iter().zip(&other.levels).all(|(a, b)| Arc::ptr_eq(a, b))
    }

    fn equals(&self, other: &Self) -> bool {
        self.pack == other.pack
            && self.levels.len() == other.levels.len()
            && self.levels.iter().zip(&other.levels).all(|(a, b)| Arc::ptr_eq(a, b) || a == b)
    }
}

/// The state on the far side of a named change.
#[derive(Clone, Debug)]
struct Step {
    name: String,
    draft: Draft,
    current: usize,
    /// What the state before the change holds beyond the one after it.
    bytes: usize,
}

/// The open level or pack, with one undo history for every change to it.
#[derive(Debug)]
pub(crate) struct Document {
    draft: Draft,
    current: usize,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// How many of the oldest steps have gone to keep within [`UNDO_BYTES`].
    dropped_steps: usize,
    /// The state before the gesture that is under way.
    open: Option<Step>,
    saved: Option<Draft>,
    /// Where Save writes without asking.
    file: Option<(PathBuf, Format)>,
    file_holds_pack: bool,
}

impl Document {
    /// Counts as saved until it is edited, since it can be had again from where it came.
    pub fn new(contents: Contents, file: Option<(PathBuf, Format)>) -> Self {
        let draft = Draft::new(contents);
        Self {
            saved: Some(draft.clone()),
            file_holds_pack: draft.pack.is_some(),
            draft,
            current: 0,
            undo: Vec::new(),
            redo: Vec::new(),
            dropped_steps: 0,
            open: None,
            file,
        }
    }

    pub fn of_level(level: Level) -> Self {
        Self::new(Contents::Level(level.into()), None)
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.draft.levels[self.current]
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn choose_level(&mut self, index: usize) {
        self.commit();
        self.current = index.min(self.draft.levels.len() - 1);
    }

    /// A level that has become a pack, or the other way round, needs a file of its own.
    pub fn file(&self) -> Option<(&Path, Format)> {
        let file = self.file.as_ref().filter(|_| self.file_holds_pack == self.draft.pack.is_some());
        file.map(|(path, format)| (path.as_path(), *format))
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.saved.as_ref().is_none_or(|saved| !saved.is(&self.draft))
    }

    /// `draft` is what was written, which may be older than what is open by now.
    pub fn mark_saved(&mut self, draft: Draft, path: PathBuf, format: Format) {
        self.file_holds_pack = draft.pack.is_some();
        (self.saved, self.file) = (Some(draft), Some((path, format)));
    }

    /// Makes it a copy, which no save writes over its file.
    pub fn detach(&mut self) {
        self.file = None;
    }

    /// For when no file holds any state of it.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    /// Becomes what its file now holds, as a step that can be undone.
    pub fn reload(&mut self, other: Self) {
        self.begin("Reload");
        self.current = self.current.min(other.draft.levels.len() - 1);
        self.draft = other.draft;
        self.commit();
        (self.saved, self.file, self.file_holds_pack) =
            (Some(self.draft.clone()), other.file, other.file_holds_pack);
    }

    /// Changes the current level, unless that would make it invalid.
    ///
    /// Changes of the same name make one undo step, until [`commit`](Self::commit) ends the gesture.
    pub fn edit(&mut self, name: &str, change: impl FnOnce(&mut Level)) -> Result<(), Fault> {
        let mut level = Level::clone(self.level());
        change(&mut level);
        if level != **self.level() {
            validate::edited(&level, self.level())?;
            self.begin(name);
            self.draft.levels[self.current] = Arc::new(level);
        }
        Ok(())
    }

    /// Changes the list of levels, or the pack's own fields. `change` returns the level to show.
    pub fn edit_pack(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Draft, usize) -> usize,
    ) -> Result<(), Fault> {
        let mut draft = self.draft.clone();
        let current = change(&mut draft, self.current);
        super::pack::check(&draft, &self.draft)?;
        self.begin(name);
        (self.draft, self.current) = (draft, current);
        Ok(())
    }

    /// The names of the steps, oldest first, with those that have been undone at the end.
    pub fn history(&self) -> impl Iterator<Item = &str> {
        self.undo.iter().chain(self.redo.iter().rev()).map(|step| step.name.as_str())
    }

    /// Undoes or redoes until `steps` of the history are done.
    pub fn travel_to(&mut self, steps: usize) {
        self.commit();
        let done = self.undo.len();
        (steps..done).for_each(|_| self.undo());
        (done..steps).for_each(|_| self.redo());
    }

    fn here(&self, name: String) -> Step {
        Step { name, draft: self.draft.clone(), current: self.current, bytes: 0 }
    }

    fn go_to(&mut self, step: Step) -> Step {
        let left = Step { bytes: step.bytes, ..self.here(step.name) };
        (self.draft, self.current) = (step.draft, step.current);
        left
    }

    fn begin(&mut self, name: &str) {
        if self.open.as_ref().is_none_or(|open| open.name != name) {
            self.commit();
            self.open = Some(self.here(name.into()));
        }
    }

    pub fn is_mid_gesture(&self) -> bool {
        self.open.is_some()
    }

    /// Ends the gesture. One that came back to where it began leaves no step.
    pub fn commit(&mut self) {
        match self.open.take() {
            Some(before) if before.draft.equals(&self.draft) => self.draft = before.draft,
            Some(before) => {
                let bytes = footprint::bytes_beyond(&before.draft, &self.draft);
                self.undo.push(Step { bytes, ..before });
                self.redo.clear();
                self.drop_steps_over_budget();
            }
            None => {}
        }
    }

    fn drop_steps_over_budget(&mut self) {
        let mut bytes = 0;
        let fits = |step: &&Step| {
            bytes += step.bytes;
            bytes <= UNDO_BYTES
        };
        let excess = self.undo.len() - self.undo.iter().rev().take_while(fits).count().max(1);
        self.undo.drain(..excess);
        self.dropped_steps += excess;
    }

    pub fn dropped_steps(&self) -> usize {
        self.dropped_steps
    }

    /// Names the state that undoing everything goes back to.
    pub fn oldest_state_name(&self) -> &'static str {
        if self.dropped_steps == 0 { "As it was opened" } else { "The oldest that is kept" }
    }

    /// Takes the gesture back without a trace.
    pub fn cancel(&mut self) {
        if let Some(before) = self.open.take() {
            self.go_to(before);
        }
    }

    pub fn undo_steps(&self) -> usize {
        self.undo.len()
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.open.as_ref().or(self.undo.last()).map(|step| step.name.as_str())
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.redo.last().filter(|_| self.open.is_none()).map(|step| step.name.as_str())
    }

    pub fn undo(&mut self) {
        self.commit();
        if let Some(step) = self.undo.pop() {
            // Redoing goes back to the level that the change was made in, wherever the user is now.
            let current = step.current.min(self.draft.levels.len() - 1);
            let left = self.go_to(step);
            self.redo.push(Step { current, ..left });
        }
    }

    pub fn redo(&mut self) {
        self.commit();
        if let Some(step) = self.redo.pop() {
            let current = step.current.min(self.draft.levels.len() - 1);
            let left = self.go_to(step);
            self.undo.push(Step { current, ..left });
        }
    }
}
