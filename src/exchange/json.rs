//! JSON with the same structure as RON, plus a `format` field, and with every default written out.

use serde::Serialize;

use super::Contents;
use crate::level::file::FileSort;
use crate::level::file::read::{Stored, parse_and_check};
use crate::level::file::source::{Cursor, PathPart, Token, Tokens};
use crate::level::file::stored::{StoredLevel, StoredPack};
use crate::level::{Error, ErrorKind, unknown_name};
use crate::sim::StoredReplay;

const LEVEL: &str = "carom-level";
const PACK: &str = "carom-pack";
const REPLAY: &str = "carom-replay";

/// The `format` field, and its offset.
fn format_of(text: &str) -> Option<(usize, &str)> {
    let (_, offset, word) = Cursor::new(text).enter(&PathPart::Field("format"))?.peek()?;
    Some((offset, word.trim_matches('"')))
}

pub(super) fn sort_of(text: &str) -> Option<FileSort> {
    match format_of(text)?.1 {
        LEVEL => Some(FileSort::Level),
        PACK => Some(FileSort::Pack),
        REPLAY => Some(FileSort::Replay),
        _ => None,
    }
}

pub(super) fn read(text: &str) -> Result<Contents, Error> {
    match format_of(text) {
        Some((_, LEVEL)) => parse::<StoredLevel>(text).map(|level| Contents::Level(level.into())),
        Some((_, PACK)) => parse::<StoredPack>(text).map(Contents::Pack),
        Some((_, REPLAY)) => {
            parse::<StoredReplay>(text).map(|replay| Contents::Replay(replay.into()))
        }
        Some((offset, other)) => Err(Error::new(
            ErrorKind::Invalid,
            unknown_name("format", other, &[LEVEL, PACK, REPLAY]),
        )
        .at_offset(text, offset)),
        None => Err(unlabelled()),
    }
}

/// Whether the text is JSON that calls itself Carom's. A game's own can have a `format` too.
pub(super) fn is_caroms(text: &str) -> bool {
    let cursor = Cursor::new(text);
    let has = |field: &'static str| cursor.enter(&PathPart::Field(field)).is_some();
    let is_ours =
        |(_, format): (usize, &str)| format.to_lowercase().contains("carom") || has("kinds");
    cursor.peek().is_some_and(|(.., first)| first == "{") && format_of(text).is_some_and(is_ours)
}

/// Whether JSON with no `format` is a level or a pack all the same, as a game's serde writes one.
pub(super) fn has_caroms_fields(root: &serde_json::Value) -> bool {
    let is_level = |level: &serde_json::Value| {
        level["kinds"].is_object() || level["blocks"][0]["at"].is_array()
    };
    is_level(root) || is_level(&root["levels"][0])
}

pub(super) fn unlabelled() -> Error {
    let message = format!(
        "this JSON does not say what it is, and holds no grid; a Carom level has \"format\": \"{LEVEL}\""
    );
    Error::new(ErrorKind::Invalid, message).at(1, 1)
}

fn parse<S: Stored>(text: &str) -> Result<S::Checked, Error> {
    parse_and_check::<S>(text, |text| {
        serde_json::from_str(&without_empty_decimals(text)).map_err(|error| explain(&error, text))
    })
}

/// Turns `3.0` into `3` and spaces, since some engines write every number with a decimal point.
/// In properties the point means something, and stays.
fn without_empty_decimals(text: &str) -> String {
    let mut out = text.to_string();
    // While inside properties, how many brackets deep.
    let (mut depth, mut key) = (0, "");
    // The key of each bracket that is open. Within these, "properties" is only a name.
    let mut outer: Vec<&str> = Vec::new();
    const NAMED: [&str; 7] = [
        "\"groups\"",
        "\"zones\"",
        "\"scattered\"",
        "\"kinds\"",
        "\"power_ups\"",
        "\"tables\"",
        "\"weights\"",
    ];
    for (token, offset, word) in Tokens::new(text) {
        let is_name = outer.last().is_some_and(|key| NAMED.contains(key));
        match token {
            Token::Text => key = word,
            Token::Open if depth > 0 || (key == "\"properties\"" && !is_name) => depth += 1,
            Token::Open => {
                outer.push(Some(std::mem::take(&mut key)).filter(|_| !is_name).unwrap_or(""))
            }
            Token::Close if depth > 0 => (depth, key) = (depth - 1, ""),
            Token::Close => _ = outer.pop(),
            Token::Word if depth == 0 && word.ends_with(".0") && word != "-0.0" => {
                out.replace_range(offset + word.len() - 2..offset + word.len(), "  ");
            }
            _ => {}
        }
    }
    out
}

pub(super) fn explain(error: &serde_json::Error, text: &str) -> Error {
    let full = error.to_string();
    let cause = full.rsplit_once(" at line ").map_or(full.as_str(), |(cause, _)| cause);
    // serde_json has no typed errors. Its text is "unknown field `x`, expected one of `a`, `b`".
    let names: Vec<&str> = cause.split('`').skip(1).step_by(2).collect();
    let message = match names.split_first() {
        Some((found, known)) if cause.starts_with("unknown field") => {
            unknown_name("field", found, known)
        }
        Some((found, known)) if cause.starts_with("unknown variant") => {
            unknown_name("name", found, known)
        }
        _ if cause == "expected value" => {
            "expected a value; JSON has no comments, NaN or Infinity".into()
        }
        _ if error.is_eof() => "the file ends too soon; it may have been cut off".into(),
        _ => cause.replace("f64", "a number").replace("u32", "a whole number that is not negative"),
    };
    // It counts columns in bytes.
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    Error::new(ErrorKind::Syntax, message)
        .at_offset(text, line_start + error.column().saturating_sub(1))
}

pub(super) fn write(contents: &Contents) -> Result<String, Error> {
    #[derive(Serialize)]
    struct Tagged<'a, T> {
        format: &'static str,
        #[serde(flatten)]
        body: &'a T,
    }
    fn tagged(format: &'static str, body: &impl Serialize) -> serde_json::Result<String> {
        serde_json::to_string(&Tagged { format, body })
    }
    let compact = match contents {
        Contents::Level(level) => tagged(LEVEL, level),
        Contents::Pack(pack) => tagged(PACK, pack),
        Contents::Replay(replay) => tagged(REPLAY, replay),
    };
    compact
        .map(|text| lay_out(&text))
        .map_err(|error| Error::new(ErrorKind::Invalid, error.to_string()))
}

/// Breaks compact JSON into lines as RON is: a field a line, and a block a line.
fn lay_out(compact: &str) -> String {
    const LISTS: [&str; 12] = [
        "groups",
        "zones",
        "triggers",
        "levels",
        "power_ups",
        "tables",
        "kinds",
        "blocks",
        "waiting",
        "balls",
        "inputs",
        "checkpoints",
    ];
    let mut out = String::with_capacity(compact.len() + compact.len() / 8);
    // For each open bracket: whether it has a line for each entry, and whether its entries are levels.
    let mut open: Vec<(bool, bool)> = Vec::new();
    let (mut key, mut last) = ("", Token::Comma);
    let new_line = |out: &mut String, depth: usize| {
        out.push('\n');
        out.extend(std::iter::repeat_n("  ", depth));
    };
    for (token, _, text) in Tokens::new(compact) {
        let (in_lines, holds_levels) = open.last().copied().unwrap_or((true, true));
        if token == Token::Close {
            open.pop();
        }
        let starts_entry = matches!(last, Token::Open | Token::Comma);
        if in_lines && !out.is_empty() && starts_entry != (token == Token::Close) {
            new_line(&mut out, open.len());
        }
        out += text;
        match token {
            Token::Text if starts_entry => key = text.trim_matches('"'),
            Token::Open => {
                let is_field_of_level =
                    open.len().checked_sub(2).is_none_or(|outer| open[outer].1) || open.len() == 2;
                let listed = last == Token::Colon
                    && is_field_of_level
                    && (LISTS.contains(&key) || key == "level" || key == "shared");
                open.push((in_lines && (holds_levels || listed), listed && key == "levels"));
            }
            _ => {}
        }
        last = token;
    }
    out + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Pack;
    use crate::sim::tests::random_level::random_level;

    #[test]
    fn a_pack_comes_back_exactly_with_defaults_written_and_a_block_a_line() {
        let level = random_level(4);
        let contents = Contents::Pack(Pack::from(level.clone()));
        let text = write(&contents).unwrap();
        assert_eq!(read(&text).unwrap(), contents);
        assert!(
            text.starts_with("{\n  \"format\":\"carom-pack\",\n  \"version\":1,")
                && text.contains("\"step_rate\":100")
        );
        let block_lines = text.lines().filter(|line| {
            line.trim_start().starts_with("{\"kind\"") && line.contains("\"properties\"")
        });
        assert_eq!(block_lines.count(), level.blocks.len());
    }

    #[test]
    fn whole_numbers_may_have_a_decimal_point_and_properties_keep_theirs() {
        let text = r#"{"format": "carom-level", "properties": {"x": [2.0]}, "version": 1.0, "rules": {"lives": 5.0}}"#;
        let expected = "Level(version: 1, rules: (lives: 5), properties: {\"x\": [2.0]})";
        assert_eq!(
            read(text).unwrap().levels(),
            [crate::level::Level::from_ron(expected).unwrap()]
        );
    }

    #[test]
    fn a_kind_can_be_called_properties() {
        let text =
            r#"{"format": "carom-level", "version": 1, "kinds": {"properties": {"hits": 2.0}}}"#;
        assert_eq!(read(text).unwrap().levels()[0].kinds.get("properties").unwrap().hits, 2);
    }

    #[test]
    fn mistakes_have_their_place_and_cause() {
        let message = |body: &str| {
            read(&format!("{{\"format\": \"carom-level\", \"version\": 1,\n{body}}}"))
                .unwrap_err()
                .to_string()
        };
        assert_eq!(
            message(r#""name": "é", "bal": {}"#),
            "2:18: unknown field `bal`; did you mean `ball`?"
        );
        assert_eq!(
            message(r#""ball": {"speed": -1}"#),
            "2:19: ball.speed: must be from 0.01 to 100000, not -1"
        );
        assert!(
            read(r#"{"format": "carom-level", "version": 7, "x": 1}"#)
                .unwrap_err()
                .message()
                .contains("newer Carom")
        );
        assert!(read("{}").unwrap_err().message().contains("does not say what it is"));
    }
}
