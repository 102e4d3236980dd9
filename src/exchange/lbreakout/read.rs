use super::legend::{BONUSES, GAME};
use super::{COLUMNS, LATIN_1, ROWS, VERSION};
use crate::exchange::notes::Damage;
use crate::exchange::{Opened, too_many_levels};
use crate::level::{Block, Error, ErrorKind, Level, Loot, Pack, Value, WaitingDrop, limits};

type Cells = [[char; COLUMNS]; ROWS];

pub(in crate::exchange) fn is_set(text: &str) -> bool {
    let start = text.trim_start();
    start.starts_with("Version:") || start.starts_with("Level:")
}

/// As the games read it: `1.5` is 1.50, and `1.05` is 1.05.
fn revision(text: &str) -> String {
    let (major, minor) = text.trim().split_once('.').unwrap_or((text.trim(), "0"));
    let number = |text: &str| -> u32 {
        text.split(|c: char| !c.is_ascii_digit())
            .next()
            .and_then(|digits| digits.parse().ok())
            .unwrap_or(0)
    };
    let scale = if number(minor) < 10 && !minor.starts_with('0') { 10 } else { 1 };
    format!("{}.{:02}", number(major), number(minor) * scale)
}

pub(in crate::exchange) fn read(text: &str, name: &str, is_latin_1: bool) -> Result<Opened, Error> {
    // Old Macs ended lines with CR alone. Elsewhere one that is not before an LF is part of a title.
    let text =
        if text.contains('\n') { text.replace("\r\r\n", "\n") } else { text.replace('\r', "\n") };
    let mut reader = Reader { lines: text.lines().peekable(), line: 0, damage: Damage::default() };
    let mut pack = Pack { title: name.into(), ..Pack::default() };
    if is_latin_1 {
        pack.properties.insert(LATIN_1, Value::Bool(true));
    }
    reader.skip_blank_lines();
    if let Some(version) =
        reader.lines.peek().and_then(|line| line.trim_start().strip_prefix("Version:"))
    {
        if revision(version) != "1.00" {
            pack.properties.insert(VERSION, Value::Text(revision(version)));
        }
        reader.next_line("the version")?;
    }
    let mut first_error = None;
    while reader.skip_blank_lines() || (pack.levels.is_empty() && first_error.is_none()) {
        match reader.level() {
            Ok(_) if pack.levels.len() == limits::LEVELS => {
                return Err(too_many_levels().at(reader.line, 1));
            }
            Ok(level) => pack.levels.push(level),
            Err(error) => {
                reader.damage.add(
                    || reader.line,
                    || format!("{}; the level there was skipped", error.message()),
                );
                first_error.get_or_insert(error);
                while reader.lines.next_if(|line| !line.starts_with("Level:")).is_some() {
                    reader.line += 1;
                }
            }
        }
    }
    match first_error.filter(|_| pack.levels.is_empty()) {
        Some(error) => Err(error),
        None => Ok(Opened::foreign(pack, reader.damage.0)),
    }
}

struct Reader<'a> {
    lines: std::iter::Peekable<std::str::Lines<'a>>,
    /// The number of the last line read.
    line: usize,
    damage: Damage,
}

impl<'a> Reader<'a> {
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
        if marker != "Level:" && self.lines.peek().is_some_and(|line| line.starts_with("Level:")) {
            return Err(self.error(1, format!("the next level starts before `{marker}`")));
        }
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
                let grown = known == GAME.bricks && ('F'..='K').contains(&character);
                if grown || known.contains(character) {
                    *cell = if grown { character.to_ascii_lowercase() } else { character };
                } else if !". ".contains(character) {
                    self.damage.add(
                        || self.line,
                        || format!("{character:?} is not a {what}, and is read as an empty cell"),
                    );
                }
            }
        }
        Ok(cells)
    }

    fn level(&mut self) -> Result<Level, Error> {
        self.marker("Level:")?;
        let (author, name) = (self.next_line("the author")?, self.next_line("the title")?);
        self.marker("Bricks:")?;
        let bricks = self.cells("brick", GAME.bricks)?;
        self.marker("Bonus:")?;
        let bonuses = self.cells("bonus", BONUSES)?;

        let mut level = Level { author: author.into(), name: name.into(), ..GAME.level.clone() };
        for (cell, (&brick, &bonus)) in
            bricks.as_flattened().iter().zip(bonuses.as_flattened()).enumerate()
        {
            let power_up = BONUSES.find(bonus).and_then(|index| GAME.level.power_ups.at(index));
            let drop = power_up.map(|(name, _)| Loot::PowerUp(name.into()));
            match GAME.block(brick, cell) {
                Some(block) => _ = level.blocks.push(Block { drop, ..block }),
                None => {
                    level.waiting.extend(drop.map(|drop| WaitingDrop::new(GAME.centre(cell), drop)))
                }
            }
        }
        Ok(level)
    }
}
