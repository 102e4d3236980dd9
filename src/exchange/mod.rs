//! Every format that Carom reads or writes, recognised by content.

mod board;
mod export;
mod json;
mod kbreakout;
mod lbreakout;
mod notes;
mod pixels;
mod stock;
mod table;
#[cfg(test)]
mod tests;
mod tiled;
mod xml;

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

pub(crate) use export::{Export, Target, export};
use export::{note_pack, xml_name};
pub(crate) use notes::{Note, differences, numbered};
pub(crate) use pixels::Mosaic;
pub(crate) use table::{csv_row, csv_text};

use crate::level::lesson::Lesson;
use crate::level::source::Cursor;
use crate::level::{Error, ErrorKind, Level, Pack, PowerUp, limits, read};
use crate::sim::Replay;

/// Carom's own formats, which hold everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// The pack's own fields, without its levels.
    fn about_pack(&self) -> Pack {
        let Self::Pack(Pack { title, author, properties, .. }) = self else {
            return Pack::default();
        };
        Pack {
            title: title.clone(),
            author: author.clone(),
            properties: properties.clone(),
            levels: Vec::new(),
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
    /// What was skipped.
    pub notes: Vec<Note>,
    pub source: Option<Source>,
}

/// What the levels were taken from, where that is more than they are.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Picture(Arc<image::RgbaImage>),
    /// They are its scenes.
    Lesson(Lesson),
}

impl Opened {
    fn foreign(pack: Pack, notes: Vec<Note>) -> Self {
        Self { contents: Contents::Pack(pack), format: None, notes, source: None }
    }
}

/// Which of Carom's own sorts of file this is, in RON or JSON, without reading it through.
pub(crate) fn sort_of(bytes: &[u8]) -> Option<&'static str> {
    let text = read::decode(bytes).ok()?;
    let is_json = text.trim_start().starts_with('{');
    let tag = if is_json { json::file_type(&text) } else { read::file_type(&text) }?;
    ["Level", "Pack", "Replay", "Preset", "Lesson"].into_iter().find(|sort| *sort == tag)
}

/// An empty level with the field, the bricks and the bonuses of the game that `target` is for.
pub(crate) fn empty_level_for(target: Target) -> Option<Level> {
    match target {
        Target::Lbreakout => Some(lbreakout::GAME.level.clone()),
        Target::Kbreakout => Some(kbreakout::GAME.level.clone()),
        Target::Ron | Target::Json | Target::Tmx => None,
    }
}

/// Whether it is one of another game's own, which every level of that game has to paint with.
pub(crate) fn is_stock(name: &str, power_up: &PowerUp) -> bool {
    [&lbreakout::GAME, &kbreakout::GAME].iter().any(|game| game.has_bonus(name, power_up))
}

/// The grid of the game whose set this level belongs to, if any.
pub(crate) fn grid_limits(level: &Level) -> Option<board::GridLimits> {
    [&lbreakout::GAME, &kbreakout::GAME].iter().find_map(|game| game.grid_limits(level))
}

fn too_many_levels() -> Error {
    Error::new(ErrorKind::Invalid, format!("a pack holds at most {} levels", limits::LEVELS))
}

pub(crate) fn open(path: &Path) -> Result<Opened, Error> {
    read::from_path(path, |bytes| from_bytes(bytes, path))
}

/// Unicode, or else each line as UTF-8 if it can be and as Latin-1 if not. Says whether any was.
fn decode_leniently(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    if let Ok(text) = read::decode(bytes) {
        return (text, false);
    }
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let decode = |line: &[u8]| {
        String::from_utf8(line.into())
            .unwrap_or_else(|_| line.iter().copied().map(char::from).collect())
    };
    (bytes.split_inclusive(|byte| *byte == b'\n').map(decode).collect(), true)
}

/// Some formats take their title from `path`, and a Tiled map finds its tilesets by it.
pub(crate) fn from_bytes(bytes: &[u8], path: &Path) -> Result<Opened, Error> {
    read::check_size(bytes.len())?;
    let [name, stem] =
        [path.file_name(), path.file_stem()].map(|part| part.unwrap_or_default().to_string_lossy());
    if pixels::is_png(bytes) {
        let image = pixels::decode(bytes)?;
        let contents = Contents::Level(Mosaic::suiting(&image).level(&image, &stem).into());
        return Ok(Opened {
            contents,
            format: None,
            notes: Vec::new(),
            source: Some(Source::Picture(image.into())),
        });
    }
    let (text, is_latin_1) = decode_leniently(bytes);
    match xml::root_name(&text) {
        Some("map") => tiled::read(&text, path),
        Some("tileset") => {
            Err(Error::new(ErrorKind::Invalid, "this is a Tiled tileset; open a map that uses it")
                .at(1, 1))
        }
        Some(_) if kbreakout::is_xml(&text) => kbreakout::read_xml(&text, &stem),
        _ if lbreakout::is_set(&text) => lbreakout::read(&text, &name, is_latin_1),
        _ if kbreakout::is_ini(&text) => kbreakout::read_ini(&text, &stem),
        _ if is_latin_1 => read::decode(bytes).and_then(|text| own_format(&text)),
        _ => own_format(&text),
    }
}

fn own_format(text: &str) -> Result<Opened, Error> {
    let (contents, format) = match read::file_type(text) {
        _ if Cursor::new(text).peek().is_some_and(|(.., first)| first == "{") => {
            (json::read(text)?, Format::Json)
        }
        Some("Lesson") => {
            let lesson = Lesson::from_ron(text)?;
            let owners = lesson
                .steps
                .iter()
                .enumerate()
                .filter(|(index, step)| *index == 0 || step.scene.is_some());
            let levels = owners.map(|(index, _)| lesson.scene_of(index)).collect();
            let pack = Pack { title: lesson.title.clone(), levels, ..Pack::default() };
            return Ok(Opened {
                source: Some(Source::Lesson(lesson)),
                ..Opened::foreign(pack, Vec::new())
            });
        }
        Some("Pack") => (Contents::Pack(Pack::from_ron(text)?), Format::Ron),
        Some("Replay") => (Contents::Replay(Replay::from_ron(text)?.into()), Format::Ron),
        Some("Level" | "Preset") => (Contents::Level(Level::from_ron(text)?.into()), Format::Ron),
        _ => {
            let (message, offset) = match Cursor::new(text).peek() {
                None => ("the file is empty", 0),
                Some((_, offset, _)) => (
                    "this is not a file that Carom reads: expected `Level(`, `Pack(`, `Replay(`, Carom JSON, an LBreakout or KBreakout set, a Tiled map or a PNG",
                    offset,
                ),
            };
            return Err(Error::new(ErrorKind::Syntax, message).at_offset(text, offset));
        }
    };
    Ok(Opened { contents, format: Some(format), notes: Vec::new(), source: None })
}
