//! A text that lists its bricks, one to a line, with their places in two of its columns.

use std::collections::HashSet;

use glam::DVec2;

use super::lines::{Content, Line, commonest};
use super::naming::{self, key_of_heading, names_the_column, names_the_row};
use super::{Alphabet, Separator, Sheet, list};
use crate::exchange::layout::words::{Meaning, meaning, named_color};
use crate::level::{Error, Value};

const MOST_COLUMNS: usize = 16;
/// Where only its numbers show a list, a wider or shorter one could be a grid.
const MOST_BARE_COLUMNS: usize = 6;
const FEWEST_BARE_BRICKS: usize = 12;

pub(super) struct Table {
    /// Empty where there is no heading.
    keys: Vec<String>,
    records: Vec<Vec<String>>,
    /// Those of the heading and the records.
    pub line_numbers: Vec<usize>,
    /// The columns that hold x and y.
    place: [usize; 2],
}

fn number(cell: &str) -> Option<f64> {
    cell.parse::<f64>().ok().filter(|number| number.abs() <= 1e6)
}

fn distinct<T: Eq + std::hash::Hash>(values: impl Iterator<Item = T>) -> usize {
    values.collect::<HashSet<_>>().len()
}

impl Table {
    /// None unless most of `lines` are bricks with a place each.
    pub fn find(lines: &[Line], separator: Separator) -> Option<Self> {
        if separator == Separator::None {
            return None;
        }
        let mut splitter = separator.splitter();
        let mut split = |text: &str| {
            let mut cells = splitter(text);
            cells.pop_if(|last| last.is_empty());
            cells
        };
        let is_written = |line: &&Line| matches!(line.content, Content::Row(_) | Content::Text);
        let is_record = |cells: &[String]| {
            cells.len() <= MOST_COLUMNS && cells.iter().filter_map(|cell| number(cell)).count() >= 2
        };
        let mut found: Vec<(usize, Vec<String>)> = (lines.iter().filter(is_written))
            .map(|line| (line.number, split(line.text)))
            .filter(|(_, cells)| is_record(cells))
            .collect();
        // A count or a size can stand on top, and a brick's last field can be missing.
        let usual = commonest(found.iter().map(|(_, cells)| cells.len()));
        let first = found.iter().position(|(_, cells)| cells.len() >= usual)?;
        let (mut line_numbers, mut records): (Vec<_>, Vec<_>) = found.drain(first..).unzip();
        if lines.iter().filter(is_written).count() > records.len() + records.len() / 4 + 4 {
            return None;
        }
        let width = records.iter().map(Vec::len).max()?;
        records.iter_mut().for_each(|record| record.resize(width, String::new()));

        let above = lines
            .iter()
            .rfind(|line| line.number < line_numbers[0] && line.content != Content::Blank);
        let heading = above
            .map(|line| (line.number, split(line.text.trim_start_matches(['#', '/', '%', ' ']))))
            .filter(|(_, cells)| cells.len() >= width && !is_record(cells));
        let mut keys = vec![String::new(); width];
        if let Some((number, cells)) = heading {
            keys = cells.iter().take(width).map(|cell| key_of_heading(cell)).collect();
            line_numbers.push(number);
        }
        let mut table = Self { keys, records, line_numbers, place: [0, 1] };
        table.place = table.place_by_heading().or_else(|| table.place_by_values())?;
        Some(table)
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.records.iter().map(move |record| record[column].as_str())
    }

    fn numeric_columns(&self) -> Vec<usize> {
        let is_numeric = |column: &usize| self.column(*column).all(|cell| number(cell).is_some());
        (0..self.keys.len()).filter(is_numeric).collect()
    }

    fn place_count(&self, [x, y]: [usize; 2]) -> usize {
        distinct(self.column(x).zip(self.column(y)))
    }

    /// Unlike measurements, bricks line up, and few share a place.
    fn place_by_heading(&self) -> Option<[usize; 2]> {
        let numeric = self.numeric_columns();
        let named =
            |test: fn(&str) -> bool| numeric.iter().copied().find(|at| test(&self.keys[*at]));
        let (x, y, count) = (named(names_the_column)?, named(names_the_row)?, self.records.len());
        let lines = distinct(self.column(x)).min(distinct(self.column(y)));
        (x != y && 10 * self.place_count([x, y]) >= 9 * count && 4 * lines <= 3 * count)
            .then_some([x, y])
    }

    /// The neighbouring columns whose values are unique together and repeat singly.
    fn place_by_values(&self) -> Option<[usize; 2]> {
        let (count, numeric) = (self.records.len(), self.numeric_columns());
        let is_brick =
            |cell: &str| meaning(cell) == Some(Meaning::Brick) || named_color(cell).is_some();
        let names_bricks = (0..self.keys.len()).any(|column| self.column(column).all(is_brick));
        let fewest = if names_bricks { 4 } else { FEWEST_BARE_BRICKS };
        if count < fewest || self.keys.len() > MOST_BARE_COLUMNS {
            return None;
        }
        let repeats = |column: usize| {
            let values = distinct(self.column(column));
            if names_bricks { values < count } else { 2 * values <= count }
        };
        // Some pair of a narrow grid's columns can be unique by chance, but is not in order too.
        let is_in_order = |column: usize| {
            2 * self.records.chunk_by(|a, b| a[column] == b[column]).count() <= count
        };
        let is_place = |&[x, y]: &[usize; 2]| {
            self.place_count([x, y]) == count
                && repeats(x)
                && repeats(y)
                && (x == numeric[0] || is_in_order(x) || is_in_order(y))
        };
        let [x, y] = numeric.windows(2).map(|pair| [pair[0], pair[1]]).find(is_place)?;
        let is_swapped = names_the_row(&self.keys[x]) || names_the_column(&self.keys[y]);
        Some(if is_swapped { [y, x] } else { [x, y] })
    }

    pub fn guess(&self) -> String {
        let [x, y] = self.place.map(|column| column + 1);
        format!("each line is one brick, with its column in field {x} and its row in field {y}")
    }

    pub fn sheet(&self, alphabet: &mut Alphabet) -> Result<Sheet, Error> {
        let fields: Vec<usize> =
            (0..self.keys.len()).filter(|at| !self.place.contains(at)).collect();
        let keys: Vec<&str> = fields.iter().map(|at| self.keys[*at].as_str()).collect();
        let names = naming::names(self.records.len(), &keys, |brick, key| {
            Some(self.records[brick][fields[key]].as_str().into())
        });
        let mut bricks = Vec::new();
        for (record, name) in self.records.iter().zip(names) {
            let symbol = alphabet.add_described(&name, |about| {
                for (key, at) in keys.iter().zip(&fields) {
                    about.insert(format!("{key:.40}").as_str(), Value::Text(record[*at].clone()));
                }
            })?;
            let at = self.place.map(|column| number(&record[column]).unwrap_or_default());
            bricks.push((DVec2::from(at), symbol));
        }
        Ok(Sheet::of_cells("", list::in_cells(bricks)))
    }
}
