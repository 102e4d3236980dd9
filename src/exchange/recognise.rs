//! Tells which format a file is in, by its content, and hands it to that format's reader.

use std::path::Path;

use super::grid::{self, GridOptions};
use super::import::{Choices, Conversion, Import, ImportSource};
use super::layout::{LinkedFiles, Resolver, invalid};
use super::pixels::{self, Picture};
use super::{
    Contents, FileSort, Format, Opened, decode_leniently, foreign_json, json, kbreakout, lbreakout,
    ldtk, tiled, xml,
};
use crate::level::file::read;
use crate::level::file::source::{Cursor, Token, Tokens};
use crate::level::lesson::Lesson;
use crate::level::{Error, ErrorKind, Level, Pack};
use crate::sim::Replay;

#[derive(Clone, Debug)]
pub(crate) enum Recognised {
    /// A file that says for itself what everything in it is.
    Whole(Opened),
    Import(Import),
}

impl Recognised {
    /// With every choice guessed.
    pub fn into_opened(self) -> Result<Opened, Error> {
        match self {
            Self::Whole(opened) => Ok(opened),
            Self::Import(import) => {
                Conversion::of(&[import], &Choices::default(), &[]).into_opened()
            }
        }
    }
}

/// `bytes` are those of the file at `path`, which errors name. Some formats take their title from
/// it, and a map finds its tilesets by it, through `resolver`.
pub(crate) fn recognise(
    bytes: &[u8],
    path: &Path,
    resolver: Resolver,
) -> Result<Recognised, Error> {
    recognise_bytes(bytes, path, resolver).map_err(|error| error.in_file(path))
}

pub(super) fn recognise_bytes(
    bytes: &[u8],
    path: &Path,
    resolver: Resolver,
) -> Result<Recognised, Error> {
    read::check_size(bytes.len())?;
    let [name, stem] =
        [path.file_name(), path.file_stem()].map(|part| part.unwrap_or_default().to_string_lossy());
    let import = |source: ImportSource| Recognised::Import(Import::new(&stem, source));
    if pixels::is_picture(bytes) {
        return Ok(import(ImportSource::Picture(Picture::new(pixels::decode(bytes)?))));
    }
    let (text, is_latin_1) = decode_leniently(bytes);
    let linked = LinkedFiles::new(resolver);
    let is_grid =
        || grid::read_text(&text, &stem, GridOptions::default()).map(|grid| grid.is_some());
    // A grid can be headed as the two games' sets are, but lacks their own marks.
    let is_set = |mark: &str| text.contains(mark) || is_grid() != Ok(true);
    let whole = match xml::root_name(&text) {
        Some("map") => {
            return Ok(import(ImportSource::Map(tiled::read(&text, path, linked)?.into())));
        }
        Some(sort @ ("tileset" | "template")) => Err(not_a_map(sort)),
        Some(_) if kbreakout::is_xml(&text) => kbreakout::read_xml(&text, &stem),
        _ if lbreakout::is_set(&text) && is_set("Bricks:") => {
            lbreakout::read(&text, &name, is_latin_1)
        }
        _ if kbreakout::is_ini(&text) && is_set("line1") => kbreakout::read_ini(&text, &stem),
        _ if is_ron(&text) || json::is_caroms(&text) => {
            read::decode(bytes).and_then(|text| own_format(&text))
        }
        _ if is_json(&text) => return of_json(&text, path, linked).map(import),
        _ if is_grid()? => return Ok(import(ImportSource::Text(text.into()))),
        _ => Err(unknown_format(&text)),
    };
    whole.map(Recognised::Whole)
}

fn not_a_map(sort: &str) -> Error {
    invalid(format!("this is a Tiled {sort}; open a map that uses it")).at(1, 1)
}

/// A grid can have "Level 1" above it, and brackets for bricks.
fn is_ron(text: &str) -> bool {
    let mut tokens =
        Tokens::new(text).filter(|(token, ..)| *token != Token::Comment).map(|(.., text)| text);
    match [tokens.next(), tokens.next()] {
        [Some("#!"), Some("[")] => text.contains("enable("),
        [Some(tag), next] if FileSort::of_tag(tag).is_some() => {
            next.is_none_or(|next| ["(", "{", "["].contains(&next))
        }
        [Some("("), _] => text.contains(':'),
        _ => false,
    }
}

/// Rows that were copied out of a program are in brackets too, but not in one pair.
fn is_json(text: &str) -> bool {
    let mut tokens = Tokens::new(text).filter(|(token, ..)| *token != Token::Comment);
    match [tokens.next(), tokens.next()].map(|token| token.map(|(token, _, text)| (token, text))) {
        [Some((_, "{")), next] => {
            next.is_none_or(|(token, _)| matches!(token, Token::Text | Token::Close))
                || text.contains(':')
        }
        [Some((_, "[")), Some((Token::Open | Token::Text, _))] => true,
        [Some((_, "[")), _] => serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok(),
        _ => false,
    }
}

fn of_json(text: &str, path: &Path, linked: LinkedFiles) -> Result<ImportSource, Error> {
    let root = foreign_json::parse(text)?;
    match root["type"].as_str() {
        _ if root["layers"].is_array() && root["tilewidth"].is_number() => {
            Ok(ImportSource::Map(tiled::read_json(&root, path, linked)?.into()))
        }
        Some(sort @ ("tileset" | "template")) => Err(not_a_map(sort)),
        Some("world") => Err(invalid("this is a Tiled world; open one of its maps").at(1, 1)),
        _ if root["tilecount"].is_number() => Err(not_a_map("tileset")),
        _ if ldtk::is_ldtk(&root) => {
            Ok(ImportSource::Project(ldtk::read(&root, path, linked)?.into()))
        }
        _ if !json::has_caroms_fields(&root)
            && grid::read_json(&root, "", GridOptions::default())?.is_some() =>
        {
            Ok(ImportSource::Json(root))
        }
        _ => Err(json::unlabelled()),
    }
}

fn unknown_format(text: &str) -> Error {
    let Some((_, offset, _)) = Cursor::new(text).peek() else {
        return Error::new(ErrorKind::Syntax, "the file is empty").at(1, 1);
    };
    let message = "this is not a file that Carom reads: expected `Level(`, `Pack(`, `Replay(`, JSON, an LBreakout or \
        KBreakout set, a Tiled map, an LDtk project, a picture, or a grid of symbols with little text around it";
    Error::new(ErrorKind::Syntax, message).at_offset(text, offset)
}

fn own_format(text: &str) -> Result<Opened, Error> {
    let (contents, format) = match read::sort_of(text) {
        _ if json::is_caroms(text) => (json::read(text)?, Format::Json),
        Some(FileSort::Lesson) => return Lesson::from_ron(text).map(scenes_of),
        Some(FileSort::Pack) => (Contents::Pack(Pack::from_ron(text)?), Format::Ron),
        Some(FileSort::Replay) => (Contents::Replay(Replay::from_ron(text)?.into()), Format::Ron),
        Some(FileSort::Level | FileSort::Preset) | None => {
            (Contents::Level(Level::from_ron(text)?.into()), Format::Ron)
        }
    };
    Ok(Opened { contents, format: Some(format), notes: Vec::new(), lesson: None })
}

fn scenes_of(lesson: Lesson) -> Opened {
    let owners =
        lesson.steps.iter().enumerate().filter(|(index, step)| *index == 0 || step.scene.is_some());
    let levels = owners.map(|(index, _)| lesson.scene_of(index)).collect();
    let pack = Pack { title: lesson.title.clone(), levels, ..Pack::default() };
    Opened { lesson: Some(lesson), ..Opened::foreign(pack, Vec::new()) }
}
