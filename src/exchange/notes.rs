//! What a reader skipped, and what a writer left out.

use indexmap::IndexMap;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    pub message: String,
    /// A note with a line is about damage there.
    pub line: Option<usize>,
}

impl Note {
    const GUESS: &str = "guessed: ";

    pub fn of_guess(guess: &str) -> Self {
        Self::new(format!("{}{guess}", Self::GUESS))
    }

    pub fn is_guess(&self) -> bool {
        self.message.starts_with(Self::GUESS)
    }

    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), line: None }
    }
}

impl std::fmt::Display for Note {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.line.map_or(Ok(()), |line| write!(out, "line {line}: "))?;
        out.write_str(&self.message)
    }
}

/// A reader's notes. A file can be damaged in millions of places, so only the first are kept.
#[derive(Default)]
pub(super) struct Damage(pub Vec<Note>);

impl Damage {
    const MOST: usize = 20;

    pub fn add(&mut self, line: impl FnOnce() -> usize, message: impl FnOnce() -> String) {
        let message = match self.0.len() {
            ..Self::MOST => message(),
            Self::MOST => "there is more damage from here on".into(),
            _ => return,
        };
        self.0.push(Note { message, line: Some(line()) });
    }
}

/// What an import or an export leaves out. One that holds for several levels is given once, with their numbers.
#[derive(Clone, Debug, Default)]
pub(super) struct Losses {
    /// The level that is being written, from 1, or 0 for the file as a whole.
    pub level: usize,
    found: IndexMap<String, Vec<usize>>,
}

impl Losses {
    const MOST: usize = 1_000;

    pub fn add(&mut self, message: impl Into<String>) {
        // A damaged map can give a different note for each of its objects.
        let message = Some(message.into())
            .filter(|message| self.found.len() < Self::MOST || self.found.contains_key(message));
        let levels = self.found.entry(message.unwrap_or("and more".into())).or_default();
        if self.level > 0 && levels.last() != Some(&self.level) {
            levels.push(self.level);
        }
    }

    pub fn into_notes(self, level_count: usize) -> Vec<Note> {
        let note = |(message, levels): (String, Vec<usize>)| match levels.len() {
            count if count == 0 || level_count == 1 => Note::new(message),
            _ => Note::new(format!("{}: {message}", numbered("level", &levels))),
        };
        self.found.into_iter().map(note).collect()
    }
}

/// "block 4", or "blocks 1-3, 7", for rising numbers.
pub(crate) fn numbered(noun: &str, numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let plural = if numbers.len() == 1 { "" } else { "s" };
    format!("{noun}{plural} {}", runs.collect::<Vec<_>>().join(", "))
}

/// The fields in which two values differ, as a file names them.
pub(crate) fn differences<T: Serialize + PartialEq>(ours: &T, theirs: &T) -> Option<String> {
    if ours == theirs {
        return None;
    }
    let [ours, theirs] = [ours, theirs].map(|one| serde_json::to_value(one).unwrap_or_default());
    // Version 2's fields are left out where they have their defaults.
    let keys =
        [&ours, &theirs].into_iter().filter_map(|one| one.as_object()).flat_map(|all| all.keys());
    let fields = indexmap::IndexSet::<&String>::from_iter(keys).into_iter();
    let unlike: Vec<&str> =
        fields.filter(|name| ours[name] != theirs[name]).map(String::as_str).collect();
    Some(unlike.join(", "))
}
