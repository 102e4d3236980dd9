//! Every format that Carom reads or writes, recognised by content.

mod json;
mod lbreakout;
mod lbreakout_legend;

use std::path::Path;

use crate::level::source::Cursor;
use crate::level::{Error, ErrorKind, Level, Pack, read};
use crate::sim::Replay;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Ron,
    Json,
}

impl Format {
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "ron" => Some(Self::Ron),
            "json" => Some(Self::Json),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Contents {
    Level(Box<Level>),
    Pack(Pack),
    Replay(Box<Replay>),
}

impl Contents {
    pub fn levels(&self) -> &[Level] {
        match self {
            Self::Level(level) => std::slice::from_ref(level),
            Self::Pack(pack) => &pack.levels,
            Self::Replay(replay) => std::slice::from_ref(replay.level()),
        }
    }

    pub fn to_text(&self, format: Format) -> Result<String, Error> {
        let text = match (format, self) {
            (Format::Json, _) => json::write(self)?,
            (Format::Ron, Self::Level(level)) => level.to_ron(),
            (Format::Ron, Self::Pack(pack)) => pack.to_ron(),
            (Format::Ron, Self::Replay(replay)) => replay.to_ron(),
        };
        // Never write what could not be opened again.
        read::check_size(text.len()).map_err(|error| {
            Error::new(error.kind(), format!("{}, which is more than Carom opens", error.message()))
        })?;
        Ok(text)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Opened {
    pub contents: Contents,
    /// None for another program's format, which Carom does not save over.
    pub format: Option<Format>,
    /// What was skipped, and what does not play as it does in the file's own game.
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    pub message: String,
    pub line: Option<usize>,
}

impl std::fmt::Display for Note {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.line.map_or(Ok(()), |line| write!(out, "line {line}: "))?;
        out.write_str(&self.message)
    }
}

pub(crate) fn open(path: &Path) -> Result<Opened, Error> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    read::from_path(path, |bytes| from_bytes(bytes, &name))
}

/// `name` is the file's, for formats that take their title from it.
pub(crate) fn from_bytes(bytes: &[u8], name: &str) -> Result<Opened, Error> {
    read::check_size(bytes.len())?;
    let text = match read::decode(bytes) {
        Ok(text) => text,
        Err(error) => {
            let old_set = lbreakout::decode_mixed(bytes);
            return if lbreakout::is_set(&old_set) {
                lbreakout::read(&old_set, name)
            } else {
                Err(error)
            };
        }
    };
    if lbreakout::is_set(&text) {
        return lbreakout::read(&text, name);
    }
    let (contents, format) = match read::file_type(&text) {
        _ if Cursor::new(&text).peek().is_some_and(|(.., first)| first == "{") => {
            (json::read(&text)?, Format::Json)
        }
        Some("Pack") => (Contents::Pack(Pack::from_ron(&text)?), Format::Ron),
        Some("Replay") => (Contents::Replay(Replay::from_ron(&text)?.into()), Format::Ron),
        Some("Level" | "Preset") => (Contents::Level(Level::from_ron(&text)?.into()), Format::Ron),
        _ => {
            let (message, offset) = match Cursor::new(&text).peek() {
                None => ("the file is empty", 0),
                Some((_, offset, _)) => (
                    "this is not a file that Carom reads: expected `Level(`, `Pack(`, `Replay(`, Carom JSON or an LBreakout set",
                    offset,
                ),
            };
            return Err(Error::new(ErrorKind::Syntax, message).at_offset(&text, offset));
        }
    };
    Ok(Opened { contents, format: Some(format), notes: Vec::new() })
}
