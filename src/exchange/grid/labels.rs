//! Takes off what a table has around its cells: headings, row numbers and closing separators.

use std::collections::HashSet;

use super::groups::RowGroup;
use super::naming::names_the_row;
use super::{Alphabet, Separator};

/// Whether they run 1, 2, 3 or A, B, C, or from 0.
fn count_up<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let rank = |label: &str| match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(u64::from(letter % 32)),
        _ => label.parse::<u32>().ok().map(u64::from),
    };
    let Some(ranks) = labels.map(rank).collect::<Option<Vec<u64>>>() else { return false };
    ranks.len() >= 2 && ranks[0] <= 2 && ranks.windows(2).all(|pair| pair[0] + 1 == pair[1])
}

/// Whether `cells` head the columns of rows that are `width` long and start with a label.
fn is_heading(cells: &[&str], width: usize) -> bool {
    let names = match cells {
        [corner, names @ ..] if ["", "#"].contains(corner) || names_the_row(corner) => names,
        names if names.len() + 1 == width => names,
        _ => return false,
    };
    let is_name = |name: &&str| name.starts_with(char::is_alphabetic);
    names.len() + 1 >= width
        && names.iter().collect::<HashSet<_>>().len() == names.len()
        && (count_up(names.iter().copied()) || names.iter().all(is_name))
}

/// Drops a first column that numbers the rows, with the heading above it, and says whether it did.
/// Rows of 1, 2 and 3 are a common level, so it takes a heading, or numbers that no cell has.
pub(super) fn drop_row_numbers(
    group: &mut RowGroup,
    alphabet: &Alphabet,
    split: &mut impl FnMut(&str) -> Vec<String>,
) -> bool {
    let are_numbered = |rows: &[Vec<u32>]| {
        count_up(rows.iter().map(|row| row.first().map_or("", |cell| alphabet.name(*cell))))
    };
    let Some((top, rest)) = group.rows.split_first() else { return false };
    let width = rest.iter().map(Vec::len).max().unwrap_or(0);
    if width < 3 {
        return false;
    }
    let top: Vec<&str> = top.iter().map(|cell| alphabet.name(*cell)).collect();
    if is_heading(&top, width) && are_numbered(rest) {
        group.keep(1..group.rows.len());
    } else if are_numbered(&group.rows) {
        let above = group.texts_above.last().map(|text| split(text)).unwrap_or_default();
        let cells: HashSet<&u32> = group.rows.iter().flat_map(|row| &row[1..]).collect();
        let unused = group.rows.iter().filter(|row| !cells.contains(&row[0])).count();
        if is_heading(&above.iter().map(String::as_str).collect::<Vec<_>>(), width) {
            // The heading still starts a level, but is not its name.
            group.texts_above.pop();
            group.texts_above.push("");
        } else if unused < 3 || 2 * unused < group.rows.len() {
            return false;
        }
    } else {
        return false;
    }
    group.rows.iter_mut().for_each(|row| _ = row.remove(0));
    true
}

/// A separator that closes every line starts no cell, and nor does a bar that opens every line.
pub(super) fn drop_outer_separators(
    groups: &mut [RowGroup],
    alphabet: &Alphabet,
    separator: Separator,
) {
    let is_blank = |cell: Option<&u32>| cell.is_some_and(|cell| alphabet.name(*cell).is_empty());
    let rows = || groups.iter().flat_map(|group| &group.rows);
    let widest = rows().map(Vec::len).max().unwrap_or(0);
    let is_closed = rows().all(|row| row.len() < widest || is_blank(row.last()));
    let is_opened = separator == Separator::Bar && rows().all(|row| is_blank(row.first()));
    for row in groups.iter_mut().flat_map(|group| &mut group.rows) {
        if is_opened {
            row.remove(0);
        }
        row.pop_if(|last| is_closed && is_blank(Some(last)));
    }
}
