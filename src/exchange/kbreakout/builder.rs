//! Makes a level of rows and gifts, as both of the game's file forms give them.

use super::legend::GAME;
use super::{COLUMNS, ROWS};
use crate::level::{Block, Level, Loot, limits};

pub(super) struct Builder {
    level: Level,
    cells: Vec<Option<Block>>,
    /// Bricks that hold no gift.
    free: usize,
}

/// What was wrong with a row or a gift, of which the rest has been taken.
type Taken = Result<(), String>;

impl Builder {
    pub fn new(name: &str) -> Self {
        let level = Level { name: name.into(), ..GAME.level.clone() };
        Self { level, cells: vec![None; COLUMNS * ROWS], free: 0 }
    }

    fn cell(column: i64, row: i64) -> Option<usize> {
        let is_inside = (1..=COLUMNS as i64).contains(&column) && (1..=ROWS as i64).contains(&row);
        is_inside.then(|| (row as usize - 1) * COLUMNS + column as usize - 1)
    }

    pub fn add_row(&mut self, row: i64, bricks: &str) -> Taken {
        let mut taken = Ok(());
        for (brick, column) in bricks.chars().zip(1..).filter(|(brick, _)| *brick != '-') {
            let Some(cell) = Self::cell(column, row) else {
                return Err(format!(
                    "row {row}, from column {column}, is outside the field of {COLUMNS} by {ROWS}; its bricks there were skipped"
                ));
            };
            if self.cells[cell].is_some() {
                taken = Err(format!(
                    "row {row} is given twice; bricks that stand on others were skipped"
                ));
                continue;
            }
            if !GAME.bricks.contains(brick) {
                taken =
                    Err(format!("{brick:?} is not a brick, and is read as `1`, as the game does"));
            }
            self.cells[cell] = GAME.block(brick, cell).or(GAME.block('1', cell));
            self.free += 1;
        }
        taken
    }

    /// `place` is a column and a row, from 1.
    pub fn add_gift(&mut self, name: &str, count: i64, place: Option<(i64, i64)>) -> Taken {
        if name.trim().is_empty() || self.level.power_ups.len() == limits::DEFINITIONS {
            return Err("a gift has no usable type, and was skipped".into());
        }
        let wanted = usize::try_from(count).unwrap_or(0);
        let given = wanted.min(self.free);
        let mut at_random = Some((name.to_string(), given));
        if let Some((column, row)) = place.filter(|_| given == 1) {
            let Some(block) = Self::cell(column, row).and_then(|cell| self.cells[cell].as_mut())
            else {
                return Err(format!(
                    "there is no brick at {column},{row}, so the gift there was skipped"
                ));
            };
            at_random = match block.drop.replace(Loot::PowerUp(name.into())) {
                Some(Loot::PowerUp(earlier)) => Some((earlier, 1)),
                _ => None,
            };
        }
        self.free -= given;
        if let Some((name, count)) = at_random.filter(|(_, count)| *count > 0) {
            let before = self.level.scattered.get(&name).copied().unwrap_or(0);
            self.level.scattered.insert(name, before + count as u32);
        }
        if let Some(stranger) =
            GAME.stranger.clone().filter(|_| self.level.power_ups.get(name).is_none())
        {
            self.level.power_ups.insert(name, stranger);
            return Err(format!(
                "the game has no gift called {name:?}; it falls, and gives only the points for a catch"
            ));
        }
        if given < wanted {
            return Err(format!(
                "there are not enough bricks for {wanted} of {name:?}; {given} were kept"
            ));
        }
        Ok(())
    }

    pub fn finish(self) -> Level {
        Level { blocks: self.cells.into_iter().flatten().collect(), ..self.level }
    }
}
