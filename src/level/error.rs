use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file or a level was refused, and where.
///
/// It prints as `file:line:column: cause`, with whichever of those are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    file: Option<PathBuf>,
    place: Option<(usize, usize)>,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file could not be read or written.
    Io,
    /// The text is not in the expected form.
    Syntax,
    /// It is well formed, but a value is out of range or a name is unknown.
    Invalid,
    /// It was made with a newer Carom.
    NewerVersion,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), file: None, place: None }
    }

    pub(crate) fn at(self, line: usize, column: usize) -> Self {
        Self { place: Some((line, column)), ..self }
    }

    /// Placed at the byte `offset` of `text`.
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        self.at(before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { file: Some(path.into()), ..self }
    }

    /// `doing` completes "cannot ...".
    pub(crate) fn io(doing: &str, error: &std::io::Error) -> Self {
        let cause = error.to_string();
        // The system's error number and the names of temporary files tell a user nothing.
        let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
        Self::new(ErrorKind::Io, format!("cannot {doing}: {cause}"))
    }

    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause in plain words, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file, if one was read.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.map(|(line, _)| line)
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.map(|(_, column)| column)
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(formatter, "{}:", file.display())?;
        }
        if let Some((line, column)) = self.place {
            write!(formatter, "{line}:{column}:")?;
        }
        let space = if self.file.is_some() || self.place.is_some() { " " } else { "" };
        write!(formatter, "{space}{}", self.message)
    }
}

/// The name among `known` that `typed` is most likely a slip for.
pub(crate) fn nearest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    let scored = known.into_iter().map(|name| (likeness(name), name));
    scored
        .filter(|(score, _)| *score > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// Says that `found` is not a known `what`, and offers the nearest name or else all of them.
pub(crate) fn unknown_name(what: &str, found: &str, known: &[&str]) -> String {
    match nearest(found, known.iter().copied()) {
        Some(name) => format!("unknown {what} `{found}`; did you mean `{name}`?"),
        None if known.is_empty() => format!("unknown {what} `{found}`; none is defined"),
        None => {
            let more = if known.len() > 20 { ", ..." } else { "" };
            let list = known[..known.len().min(20)].join("`, `");
            format!("unknown {what} `{found}`; the choices are `{list}`{more}")
        }
    }
}
