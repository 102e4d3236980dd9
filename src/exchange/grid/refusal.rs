//! Tells a grid from other text, and says why a text is taken for none.

use std::collections::{HashMap, HashSet};

use super::groups::RowGroup;
use super::lines::{Content, Line, commonest, has_words};
use super::{Alphabet, can_be_empty, means_nothing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::exchange) enum Refusal {
    Binary,
    TooLarge,
    NoRows,
    Prose,
    Scattered,
    Varied,
    Table,
}

impl Refusal {
    /// To follow "since".
    pub fn reason(self) -> &'static str {
        match self {
            Self::Binary => "it is not text",
            Self::TooLarge => "it has more than 16 MiB or 200,000 lines",
            Self::NoRows => "none of its lines looks like a row of cells",
            Self::Prose => "it has more prose and comments than rows",
            Self::Scattered => "its rows are too short, or do not stand together",
            Self::Varied => "its symbols do not repeat enough",
            Self::Table => "it has columns of names and of numbers, and none that are places",
        }
    }

    /// Whether choosing a separator gets the file read all the same.
    pub fn can_be_overruled(self) -> bool {
        !matches!(self, Self::Binary | Self::TooLarge)
    }
}

/// A grid outweighs the text around it, stands in blocks of rows, and repeats a few symbols.
pub(super) fn check(
    groups: &[RowGroup],
    lines: &[Line],
    alphabet: &Alphabet,
) -> Result<(), Refusal> {
    let rows = || groups.iter().flat_map(|group| &group.rows);
    let (cells, height) = (rows().map(Vec::len).sum::<usize>(), rows().count());
    let (mut prose_lines, mut prose_bytes, mut comments, mut wordy_rows) = (0, 0, 0, 0);
    for line in lines {
        match line.content {
            Content::Text if has_words(line.text) => {
                prose_lines += 1;
                prose_bytes += line.text.trim_matches([',', ';', ' ']).len();
            }
            Content::Comment => comments += 1,
            Content::Row(_) => wordy_rows += usize::from(has_words(line.text)),
            Content::Text | Content::Blank => {}
        }
    }
    let outweighs =
        prose_lines <= height + 2 && prose_bytes <= 2 * cells + 60 && comments <= 2 * height + 8;

    let blocks = || {
        groups
            .iter()
            .filter(|group| group.rows.len() > 1 && group.rows.iter().any(|row| row.len() > 2))
    };
    let in_blocks: usize = blocks().map(|group| group.rows.len()).sum();
    let is_gap = |row: &[u32]| matches!(row, [only] if means_nothing(alphabet.name(*only)));
    let of_usual_width = |group: &RowGroup| {
        let usual = commonest(group.rows.iter().filter(|row| !is_gap(row)).map(Vec::len));
        group.rows.iter().filter(|row| row.len() == usual || is_gap(row)).count()
    };
    let is_even = 10 * blocks().map(of_usual_width).sum::<usize>() >= 8 * height;
    let is_bare = prose_lines + comments <= 1 && wordy_rows == 0 && cells >= 4;
    let stands = (is_bare && cells >= 2 * height) || 10 * in_blocks >= 7 * height;

    let mut counts: HashMap<u32, usize> = HashMap::new();
    rows().flatten().for_each(|symbol| *counts.entry(*symbol).or_default() += 1);
    let alike = |row: &Vec<u32>| row.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let is_empty =
        |(symbol, count): (&u32, &usize)| can_be_empty(alphabet.name(*symbol)) && 4 * count > cells;
    let has_pattern =
        6 * rows().map(alike).sum::<usize>() >= cells || (is_even && counts.iter().any(is_empty));
    let most_symbols = match (is_even, 4 * wordy_rows > height) {
        (true, false) if has_pattern => usize::MAX,
        (false, false) if has_pattern => 24,
        (true, _) => 16,
        (false, _) => 9,
    };
    // Among comments, lines of their mark are their frame.
    let is_marked =
        |line: &&Line| matches!(line.content, Content::Row(_)) && line.text.starts_with('#');
    let is_banner = 2 * comments > height + 4 && lines.iter().filter(is_marked).count() == height;
    match () {
        () if groups.is_empty() => Err(Refusal::NoRows),
        () if !outweighs || is_banner => Err(Refusal::Prose),
        () if !stands => Err(Refusal::Scattered),
        () if counts.len() > most_symbols.min(cells / 2 + 2) => Err(Refusal::Varied),
        () if groups.iter().all(|group| is_table(&group.rows, alphabet)) => Err(Refusal::Table),
        () => Ok(()),
    }
}

/// Whether one column is numbers, and another is various names that no other column has.
fn is_table(rows: &[Vec<u32>], alphabet: &Alphabet) -> bool {
    let width = rows.first().map_or(0, Vec::len);
    if rows.iter().any(|row| row.len() != width) {
        return false;
    }
    let column = |at: usize| rows.iter().map(move |row| row[at]);
    let mut counts: HashMap<u32, usize> = HashMap::new();
    rows.iter().flatten().for_each(|symbol| *counts.entry(*symbol).or_default() += 1);
    let is_name = |symbol: &u32| {
        alphabet.name(*symbol).chars().filter(|c| c.is_alphabetic()).nth(1).is_some()
    };
    let holds_names = |at: usize| {
        let own: HashSet<u32> = column(at).collect();
        own.len() > 1
            && own.iter().all(is_name)
            && own.iter().map(|symbol| counts[symbol]).sum::<usize>() == rows.len()
    };
    let holds_numbers =
        |at: usize| column(at).all(|cell| alphabet.name(cell).parse::<f64>().is_ok());
    (0..width).any(holds_names) && (0..width).any(holds_numbers)
}
