//! Names the bricks that a file describes by several fields, so that alike ones share a symbol.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::exchange::layout::words::{Meaning, meaning, words};

/// What a brick is told apart by, best first.
pub(super) const NAMING_KEYS: [&str; 13] = [
    "type", "kind", "color", "colour", "tile", "sprite", "t", "value", "hits", "hp", "health",
    "strength", "lives",
];
const SIZE_WORDS: [&str; 5] = ["w", "h", "width", "height", "size"];
const COLUMN_WORDS: [&str; 8] =
    ["x", "col", "column", "left", "colonne", "columna", "coluna", "spalte"];
const ROW_WORDS: [&str; 8] = ["y", "row", "line", "top", "ligne", "fila", "linha", "zeile"];
/// A field that would make more symbols than this tells no kinds apart.
const MOST_SYMBOLS: usize = 64;

fn has_word(key: &str, known: &[&str]) -> bool {
    words(key).iter().any(|word| known.contains(&word.as_str()))
}

pub(super) fn names_the_column(key: &str) -> bool {
    has_word(key, &COLUMN_WORDS)
}

pub(super) fn names_the_row(key: &str) -> bool {
    has_word(key, &ROW_WORDS)
}

/// The field of a kind that a table's heading stands for, or else the heading itself.
pub(super) fn key_of_heading(heading: &str) -> String {
    if has_word(heading, &["hit", "hits", "coup", "coups", "golpes", "treffer"]) {
        "hits".into()
    } else if has_word(heading, &["point", "points", "puntos", "pontos", "punkte"]) {
        "points".into()
    } else {
        heading.into()
    }
}

/// What a field adds to a name. A value that says nothing alone, or would mislead, follows its key.
fn label(key: &str, value: &str) -> String {
    let is_plain = value.contains(char::is_alphabetic)
        && !matches!(meaning(value), Some(Meaning::Marker | Meaning::Scenery));
    match value {
        _ if key.is_empty() => value.into(),
        _ if ["", "0"].contains(&value) || meaning(value) == Some(Meaning::Nothing) => {
            String::new()
        }
        "true" => format!("{key:.24}"),
        _ if is_plain => value.into(),
        _ => format!("{key:.24} {value}"),
    }
}

fn distinct(texts: &[String]) -> usize {
    texts.iter().collect::<HashSet<_>>().len()
}

fn joined(name: &str, more: &str) -> String {
    format!("{name} {more}").trim().into()
}

/// A name for each of `count` bricks. `value` takes a brick's place and one in `keys`.
///
/// The usual keys come first. Any other field but the place and the size follows, if its values
/// repeat and it tells more bricks apart.
pub(super) fn names<'a>(
    count: usize,
    keys: &[&str],
    value: impl Fn(usize, usize) -> Option<Cow<'a, str>>,
) -> Vec<String> {
    let place_of = |known: &&str| keys.iter().position(|key| key.eq_ignore_ascii_case(known));
    let usual: Vec<usize> = NAMING_KEYS.iter().filter_map(place_of).collect();
    let by_usual_keys = |brick: usize| {
        let told = usual.iter().filter_map(|key| value(brick, *key)).take(3);
        told.collect::<Vec<_>>().join(" ")
    };
    let mut names: Vec<String> = (0..count).map(by_usual_keys).collect();
    let mut symbols = distinct(&names);
    for (place, key) in keys.iter().enumerate() {
        let is_geometry = names_the_column(key) || names_the_row(key) || has_word(key, &SIZE_WORDS);
        if is_geometry || usual.contains(&place) {
            continue;
        }
        let labels: Vec<String> = (0..count)
            .map(|brick| value(brick, place).map(|text| label(key, &text)).unwrap_or_default())
            .collect();
        if 2 * distinct(&labels) > count + 1 {
            continue;
        }
        let longer: Vec<String> = names.iter().zip(&labels).map(|(a, b)| joined(a, b)).collect();
        let more = distinct(&longer);
        // A level can have one kind only, which keeps the name that it has in the others.
        let is_first_name = names.iter().all(String::is_empty)
            && labels.iter().all(|label| !label.contains(' ') && label != key);
        if (more > symbols || is_first_name) && more <= MOST_SYMBOLS {
            (names, symbols) = (longer, more);
        }
    }
    names.iter_mut().filter(|name| name.trim().is_empty()).for_each(|name| *name = "brick".into());
    names
}
