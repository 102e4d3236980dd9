use super::legend::{BONUSES, GAME};
use super::{COLUMNS, LATIN_1, VERSION};
use crate::exchange::Contents;
use crate::exchange::notes::Losses;
use crate::level::{Pack, Value};

/// The games show this much of a title or an author.
const SHOWN_BYTES: usize = 30;
/// They take a longer line for several.
const LINE_BYTES: usize = 1_000;
/// LBreakout2's editor has room for this many.
const SAFE_LEVELS: usize = 40;

/// `name` is the file's, which is the only title that a set has.
pub(in crate::exchange) fn write(contents: &Contents, name: &str, losses: &mut Losses) -> Vec<u8> {
    let mut about = contents.about_pack();
    let is_version = |text: &str| {
        text.contains('.')
            && text.len() < 24
            && text.chars().all(|c| c == '.' || c.is_ascii_digit())
    };
    let version = match about.properties.remove(VERSION) {
        Some(Value::Text(version)) if is_version(&version) => version,
        _ => "1.00".into(),
    };
    let is_latin_1 = about.properties.remove(LATIN_1) == Some(Value::Bool(true));
    note_the_set(about, name, contents.levels().len(), losses);

    let mut out = format!("Version: {version}\n").into_bytes();
    for (level, number) in contents.levels().iter().zip(1..) {
        losses.level = number;
        out.extend(b"Level:\n");
        for (what, text) in [("author", &level.author), ("title", &level.name)] {
            out.extend(line(what, text, is_latin_1, losses));
        }
        let mut board = GAME.lay(level, losses);
        GAME.lay_waiting(level, &mut board, losses);
        if !level.scattered.is_empty() {
            losses.add("the power-ups that are placed at random are given fixed places");
        }
        let bonus = |name: &Option<String>| {
            BONUSES.chars().nth(GAME.level.power_ups.index_of(name.as_ref()?)?)
        };
        let bonuses: Vec<Option<char>> = board.bonuses.iter().map(bonus).collect();
        for (marker, cells) in [("Bricks:\n", &board.bricks), ("Bonus:\n", &bonuses)] {
            out.extend(marker.bytes());
            for row in cells.chunks(COLUMNS) {
                out.extend(row.iter().map(|cell| cell.unwrap_or('.') as u8).chain([b'\n']));
            }
        }
    }
    out
}

fn note_the_set(about: Pack, name: &str, levels: usize, losses: &mut Losses) {
    crate::exchange::note_pack(about, name, losses);
    if levels > SAFE_LEVELS {
        losses.add(format!("the set has {levels} levels; it plays, but LBreakout2's own editor is unsafe above {SAFE_LEVELS}"));
    }
    if name.starts_with(['!', '~']) || name.starts_with("N_") {
        losses.add("the games give a special meaning to a file name that starts with !, ~ or N_");
    }
}

fn line(what: &str, text: &str, prefers_latin_1: bool, losses: &mut Losses) -> Vec<u8> {
    let breaks = |c: char| c.is_ascii_control() && c != '\t';
    if text.contains(breaks) {
        losses
            .add(format!("the {what}'s line breaks and control characters are written as spaces"));
    }
    if text.len() > LINE_BYTES {
        losses.add(format!("the {what} is cut to {LINE_BYTES} bytes"));
    }
    let text = text[..text.floor_char_boundary(LINE_BYTES)].replace(breaks, " ");
    let latin_1: Option<Vec<u8>> = text.chars().map(|c| u8::try_from(c).ok()).collect();
    // Bytes that happen to be good UTF-8 would be read back as other letters.
    let latin_1 = latin_1.filter(|bytes| prefers_latin_1 && str::from_utf8(bytes).is_err());
    let mut bytes = latin_1.unwrap_or(text.into_bytes());
    if bytes.len() > SHOWN_BYTES {
        losses.add(format!("the games show only the first {SHOWN_BYTES} bytes of the {what}"));
    }
    bytes.push(b'\n');
    bytes
}
