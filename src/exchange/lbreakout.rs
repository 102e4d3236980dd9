//! Reads LBreakout2 and LBreakoutHD level sets. Twenty of the games' pixels make one unit.

use std::collections::BTreeSet;

use super::lbreakout_legend::{BONUSES, BRICKS, bonus, brick};
use super::{Contents, Note, Opened};
use crate::level::{
    Block, Error, ErrorKind, Level, Loot, Named, Pack, Paddle, Part, Point, Response, Shape,
    SpeedUp, Value, limits,
};

const COLUMNS: usize = 14;
const ROWS: usize = 18;
const FIELD: Point = Point::new(28.0, 23.0);

type Cells = [[char; COLUMNS]; ROWS];

pub(super) fn is_set(text: &str) -> bool {
    let start = text.trim_start();
    start.starts_with("Version:") || start.starts_with("Level:")
}

/// Old sets have Latin-1 in some titles. Each line is read as UTF-8 if it can be.
pub(super) fn decode_mixed(bytes: &[u8]) -> String {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let decode = |line: &[u8]| {
        String::from_utf8(line.into())
            .unwrap_or_else(|_| line.iter().copied().map(char::from).collect())
    };
    bytes.split_inclusive(|byte| *byte == b'\n').map(decode).collect()
}

pub(super) fn read(text: &str, name: &str) -> Result<Opened, Error> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = Reader {
        lines: text.lines().peekable(),
        line: 0,
        notes: Vec::new(),
        missing: BTreeSet::new(),
        stranded: 0,
    };
    let mut pack = Pack { title: name.into(), ..Pack::default() };
    reader.skip_blank_lines();
    if let Some(version) =
        reader.lines.peek().and_then(|line| line.trim_start().strip_prefix("Version:"))
    {
        pack.properties.insert("lbreakout_version", Value::Text(version.trim().into()));
        reader.next_line("the version")?;
    }
    let mut first_error = None;
    while reader.skip_blank_lines() || (pack.levels.is_empty() && first_error.is_none()) {
        if pack.levels.len() == limits::LEVELS {
            let message = format!("a pack holds at most {} levels", limits::LEVELS);
            return Err(Error::new(ErrorKind::Invalid, message).at(reader.line + 1, 1));
        }
        match reader.level() {
            Ok(level) => pack.levels.push(level),
            Err(error) => {
                reader.note(format!("{}; the level there was skipped", error.message()));
                first_error.get_or_insert(error);
                while reader.lines.next_if(|line| !line.starts_with("Level:")).is_some() {
                    reader.line += 1;
                }
            }
        }
    }
    if let Some(error) = first_error.filter(|_| pack.levels.is_empty()) {
        return Err(error);
    }
    if pack.levels.iter().all(|level| level.author == pack.levels[0].author) {
        pack.author.clone_from(&pack.levels[0].author);
    }
    Ok(Opened { contents: Contents::Pack(pack), format: None, notes: reader.into_notes() })
}

struct Reader<'a> {
    lines: std::iter::Peekable<std::str::Lines<'a>>,
    /// The number of the last line read.
    line: usize,
    notes: Vec<Note>,
    missing: BTreeSet<&'static str>,
    /// Bonuses on empty cells.
    stranded: usize,
}

impl<'a> Reader<'a> {
    const MOST_NOTES: usize = 20;

    fn note(&mut self, message: String) {
        let line = Some(self.line);
        match self.notes.len() {
            ..Self::MOST_NOTES => self.notes.push(Note { message, line }),
            Self::MOST_NOTES => {
                self.notes.push(Note { message: "there is more damage from here on".into(), line })
            }
            _ => {}
        }
    }

    fn into_notes(mut self) -> Vec<Note> {
        let mut add = |message: String| self.notes.push(Note { message, line: None });
        if !self.missing.is_empty() {
            add(format!("not simulated: {}", Vec::from_iter(self.missing).join(", ")));
        }
        if self.stranded > 0 {
            add(format!(
                "skipped: bonuses that wait on an empty cell for a grown brick ({})",
                self.stranded
            ));
        }
        self.notes
    }

    /// Returns whether there is more.
    fn skip_blank_lines(&mut self) -> bool {
        while self
            .lines
            .next_if(|line| line.trim_matches([' ', '\t', '\u{1a}']).is_empty())
            .is_some()
        {
            self.line += 1;
        }
        self.lines.peek().is_some()
    }

    fn error(&self, column: usize, message: String) -> Error {
        Error::new(ErrorKind::Syntax, message).at(self.line.max(1), column)
    }

    fn next_line(&mut self, what: &str) -> Result<&'a str, Error> {
        let line = self
            .lines
            .next()
            .ok_or_else(|| self.error(1, format!("the file ends before {what}")))?;
        self.line += 1;
        Ok(line)
    }

    fn marker(&mut self, marker: &str) -> Result<(), Error> {
        self.skip_blank_lines();
        if self.next_line(&format!("`{marker}`"))?.trim_start().starts_with(marker) {
            Ok(())
        } else {
            Err(self.error(1, format!("expected `{marker}`")))
        }
    }

    fn cells(&mut self, what: &str, known: &str) -> Result<Cells, Error> {
        let mut cells = [['.'; COLUMNS]; ROWS];
        for (number, row) in cells.iter_mut().enumerate() {
            while self.lines.next_if(|line| line.is_empty()).is_some() {
                self.line += 1;
            }
            if self.lines.peek().is_some_and(|line| line.starts_with("Level:")) {
                return Err(self.error(1, format!("there are {number} {what} rows, not {ROWS}")));
            }
            let line = self.next_line(&format!("{what} row {}", number + 1))?;
            let length = line.chars().take(COLUMNS).count();
            if length < COLUMNS {
                return Err(self.error(
                    length + 1,
                    format!("a {what} row needs {COLUMNS} characters, not {length}"),
                ));
            }
            for (cell, character) in row.iter_mut().zip(line.chars()) {
                // The game marks bricks that have grown with capitals.
                let grown = known == BRICKS && ('F'..='K').contains(&character);
                if grown || known.contains(character) {
                    *cell = if grown { character.to_ascii_lowercase() } else { character };
                } else if !". ".contains(character) {
                    self.note(format!(
                        "{character:?} is not a {what}, and is read as an empty cell"
                    ));
                }
            }
        }
        Ok(cells)
    }

    fn level(&mut self) -> Result<Level, Error> {
        self.marker("Level:")?;
        let mut level = Level {
            author: self.next_line("the author")?.into(),
            name: self.next_line("the title")?.into(),
            ..empty_level()
        };
        self.marker("Bricks:")?;
        let bricks = self.cells("brick", BRICKS)?;
        self.marker("Bonus:")?;
        let bonuses = self.cells("bonus", BONUSES)?;

        let mut dropped = Vec::new();
        for (index, (&character, &gift)) in
            bricks.as_flattened().iter().zip(bonuses.as_flattened()).enumerate()
        {
            let Some(kind) = brick(character) else {
                self.stranded += usize::from(gift != '.');
                continue;
            };
            let at =
                [(index % COLUMNS) as f64 * 2.0 + 1.0, FIELD.y - (index / COLUMNS) as f64 - 0.5];
            let drop = bonus(gift).map(|gift| Loot::PowerUp(gift.name.into()));
            level.blocks.push(Block { drop, ..Block::new(kind.name, at) });
            dropped.push(gift);
        }
        for kind in BRICKS.chars().filter(|c| bricks.as_flattened().contains(c)).filter_map(brick) {
            self.missing.extend(kind.missing);
            level.kinds.insert(kind.name, kind.value);
        }
        for gift in BONUSES.chars().filter(|c| dropped.contains(c)).filter_map(bonus) {
            self.missing.extend(gift.missing);
            level.power_ups.insert(gift.name, gift.value);
        }
        Ok(level)
    }
}

/// The games' field, ball and paddle, at medium difficulty.
fn empty_level() -> Level {
    let mut level = Level { kinds: Named::default(), ..Level::default() };
    level.field.size = FIELD;
    (level.ball.radius, level.ball.speed) = (0.3, 13.5);
    level.ball.speed_up = Some(SpeedUp { top_speed: 21.5, ..SpeedUp::default() });
    level.paddle = Some(Paddle {
        at: Point::new(FIELD.x / 2.0, 1.55),
        parts: vec![Part::new(Shape::Rect(3.6, 0.9), Point::default(), 0.0)],
        response: Response::Steer(Response::DEFAULT_STEER),
        ..Paddle::default()
    });
    level
}

#[cfg(test)]
mod tests {
    use super::super::from_bytes;
    use super::*;
    use crate::level::Color;

    fn level_text(title: &str, first_bricks: &str, first_bonuses: &str) -> String {
        let empty = "..............\n".repeat(ROWS - 1);
        format!(
            "Level:\nA. Author\n{title}\nBricks:\n{first_bricks}\n{empty}Bonus:\n{first_bonuses}\n{empty}"
        )
    }

    fn sample() -> String {
        format!("Version: 1.02\n{}", level_text("Café", "dc#E........xG", "l...0.......d."))
    }

    #[test]
    fn layout_colours_hits_and_bonuses_are_read() {
        let opened = from_bytes(sample().as_bytes(), "Mine").unwrap();
        let level = &opened.contents.levels()[0];
        level.validate().unwrap();
        let blocks: Vec<_> = level
            .blocks
            .values()
            .map(|block| (block.at, level.kinds.get(&block.kind).unwrap()))
            .collect();
        let summary: Vec<_> =
            blocks.iter().map(|(at, kind)| (at.x, at.y, kind.hits, kind.breakable)).collect();
        let expected = [
            (1.0, 1, true),
            (3.0, 3, true),
            (5.0, 1, false),
            (7.0, 1, false),
            (25.0, 1, true),
            (27.0, 1, true),
        ];
        assert_eq!(summary, expected.map(|(x, hits, breakable)| (x, 22.5, hits, breakable)));
        assert_eq!(
            (blocks[0].1.color, blocks[5].1.color),
            (Color::hex(0xa63a3a), Color::hex(0x3e3eaa))
        );
        assert_eq!(
            level.blocks.values().next().unwrap().drop,
            Some(Loot::PowerUp("extra life".into()))
        );
        let notes: Vec<String> = opened.notes.iter().map(Note::to_string).collect();
        assert_eq!(notes[0], "not simulated: darkness, healing bricks");
        assert!(notes[1].ends_with("grown brick (1)"));
    }

    #[test]
    fn every_character_of_the_legend_has_a_meaning() {
        assert_eq!(
            (BRICKS.chars().filter_map(brick).count(), BONUSES.chars().filter_map(bonus).count()),
            (20, 29)
        );
    }

    #[test]
    fn encodings_line_ends_and_blank_lines_make_no_difference() {
        let clean = from_bytes(sample().as_bytes(), "Mine").unwrap().contents;
        let variants = [
            sample().chars().map(|c| c as u8).collect::<Vec<u8>>(),
            format!("\u{feff}\n{}\n\n", sample().replace("Bonus:", "\nBonus:"))
                .replace('\n', "\r\n")
                .into_bytes(),
            format!("\u{feff}{}", sample()).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        for bytes in variants {
            assert_eq!(from_bytes(&bytes, "Mine").unwrap().contents, clean);
        }
    }

    #[test]
    fn a_damaged_level_is_skipped_with_its_place_and_alone_it_is_an_error() {
        let (good, bad) = (
            level_text("Good", "dddddddddddddd", ".............."),
            level_text("Bad", "ddd", ".............."),
        );
        let opened = from_bytes(format!("{good}{bad}{good}").as_bytes(), "Mine").unwrap();
        assert_eq!(opened.contents.levels().len(), 2);
        assert_eq!(
            opened.notes[0].to_string(),
            "line 46: a brick row needs 14 characters, not 3; the level there was skipped"
        );
        assert_eq!(
            from_bytes(bad.as_bytes(), "Mine").unwrap_err().to_string(),
            "5:4: a brick row needs 14 characters, not 3"
        );
        assert_eq!(
            from_bytes(b"Version: 1.00\n", "Mine").unwrap_err().to_string(),
            "1:1: the file ends before `Level:`"
        );
    }
}
