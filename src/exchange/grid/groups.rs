//! Gathers a text's rows into groups, and takes off the lines that only look like rows.

use std::ops::Range;

use super::lines::{Content, Line, commonest};
use super::{Alphabet, wrapping};

/// Rows with nothing between them but comments.
#[derive(Default)]
pub(super) struct RowGroup<'a> {
    pub rows: Vec<Vec<u32>>,
    pub line_numbers: Vec<usize>,
    pub blank_lines_above: usize,
    pub texts_above: Vec<&'a str>,
    /// From short lines of numbers on top, such as a size.
    pub stated: Vec<usize>,
}

impl RowGroup<'_> {
    pub fn keep(&mut self, rows: Range<usize>) {
        self.rows = self.rows[rows.clone()].to_vec();
        self.line_numbers = self.line_numbers[rows].to_vec();
    }
}

pub(super) fn groups<'a>(lines: &[Line<'a>]) -> Vec<RowGroup<'a>> {
    let mut groups = vec![RowGroup::default()];
    for line in lines {
        let ends_group = matches!(line.content, Content::Blank | Content::Text);
        if ends_group && groups.last().is_some_and(|group| !group.rows.is_empty()) {
            groups.push(RowGroup::default());
        }
        let Some(group) = groups.last_mut() else { continue };
        match &line.content {
            Content::Blank => group.blank_lines_above += 1,
            Content::Text => group.texts_above.push(line.text),
            Content::Comment => {}
            Content::Row(row) => {
                group.rows.push(row.clone());
                group.line_numbers.push(line.number);
            }
        }
    }
    groups.retain(|group| !group.rows.is_empty());
    groups
}

/// The few whole numbers that `row` is made of, whatever it was split at.
fn numbers_in(row: &[u32], alphabet: &Alphabet, is_by_character: bool) -> Option<Vec<usize>> {
    let spelled = row
        .iter()
        .take(16)
        .map(|cell| Some(alphabet.name(*cell)).filter(|name| !name.is_empty()).unwrap_or(" "));
    let text = spelled.collect::<Vec<_>>().join(if is_by_character { "" } else { " " });
    let numbers =
        text.split([' ', ',', 'x']).filter(|part| !part.is_empty()).map(|part| part.parse().ok());
    numbers.collect::<Option<Vec<usize>>>().filter(|numbers| (1..=4).contains(&numbers.len()))
}

/// Takes short lines of numbers, such as a size, off both ends of rows that otherwise have one length.
pub(super) fn drop_headers(group: &mut RowGroup, alphabet: &Alphabet, is_wrapped: bool) {
    let filled = |row: &[u32]| {
        row.len() - row.iter().rev().take_while(|cell| alphabet.name(**cell).is_empty()).count()
    };
    let usual = commonest(group.rows.iter().map(Vec::len));
    let is_by_character = alphabet.symbols.keys().all(|name| name.chars().count() <= 1)
        && group.rows.iter().flatten().any(|cell| alphabet.name(*cell).is_empty())
        || group.rows.iter().all(|row| row.len() != 2);
    let numbers = |row: &Vec<u32>| {
        let is_short = row.len() != usual
            && (2 * filled(row) <= usual || row.iter().any(|cell| alphabet.name(*cell).is_empty()));
        numbers_in(row, alphabet, is_by_character)
            .filter(|_| is_short && !alphabet.name(row[0]).is_empty())
    };
    let top = group.rows.iter().take(4).map_while(numbers).count();
    let bottom = group.rows[top..].iter().rev().take(4).map_while(numbers).count();
    let stated: Vec<usize> = group.rows[..top].iter().filter_map(numbers).flatten().collect();
    let body = &group.rows[top..group.rows.len() - bottom];
    let cells: usize = body.iter().map(Vec::len).sum();
    let is_sized = stated.windows(2).any(|size| size[0].checked_mul(size[1]) == Some(cells));
    // Rows that grow from a point, as a pyramid's do, have no one length.
    let is_even = body.len() >= 2 && body.iter().all(|row| row.len() == usual);
    if is_sized || (is_even && !is_wrapped && wrapping::likely_width(&group.rows, &[]).is_none()) {
        group.keep(top..group.rows.len() - bottom);
        group.stated = stated;
    }
}

/// Drops a lone short row that is far from the others, such as a count, and blank rows at either end.
pub(super) fn without_strays<'a>(
    mut groups: Vec<RowGroup<'a>>,
    alphabet: &Alphabet,
) -> Vec<RowGroup<'a>> {
    let is_blank = |row: &Vec<u32>| row.iter().all(|cell| alphabet.name(*cell).is_empty());
    for group in &mut groups {
        let top = group.rows.iter().take_while(|row| is_blank(row)).count();
        let end = group.rows.len()
            - group.rows[top..].iter().rev().take_while(|row| is_blank(row)).count();
        group.keep(top..end);
    }
    let widths = || {
        groups
            .iter()
            .filter(|group| group.rows.len() > 1)
            .flat_map(|group| &group.rows)
            .map(Vec::len)
    };
    let usual = Some(commonest(widths()))
        .filter(|usual| widths().all(|width| width == *usual))
        .unwrap_or(0);
    let mut texts = Vec::new();
    groups.retain_mut(|group| {
        texts.append(&mut group.texts_above);
        let is_kept =
            group.rows.len() > 1 || group.rows.first().is_some_and(|row| 2 * row.len() > usual);
        if is_kept {
            group.texts_above = std::mem::take(&mut texts);
        }
        is_kept
    });
    groups
}
