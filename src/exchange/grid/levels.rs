//! Makes levels of a text's groups of rows.

use std::collections::HashSet;

use super::groups::RowGroup;
use super::lines::has_words;
use super::{Alphabet, GridOptions, Separator, Sheet, can_be_empty, cells_of, wrapping};
use crate::level::Error;

fn name_in(texts: &[&str]) -> String {
    let bare = |text: &str| -> String {
        text.trim_matches(|c: char| c.is_whitespace() || "#;%/-=*[]\"',:".contains(c))
            .chars()
            .take(80)
            .collect()
    };
    let is_name = |key: &str| ["name", "title"].contains(&bare(key).to_lowercase().as_str());
    let keyed =
        texts.iter().filter_map(|text| text.split_once(['=', ':'])).find(|(key, _)| is_name(key));
    let plain =
        || texts.iter().rev().copied().find(|text| has_words(text) && !bare(text).contains('='));
    keyed.map(|(_, name)| name).or_else(plain).map(bare).unwrap_or_default()
}

fn is_after_blank(group: &RowGroup) -> bool {
    group.texts_above.is_empty()
}

/// Whether each group is tall enough to be a level.
fn are_levels(groups: &[RowGroup], alphabet: &Alphabet) -> bool {
    // Where an empty cell has a symbol, an empty row would have been written out with it.
    let has_empty_symbol = groups
        .iter()
        .flat_map(|group| group.rows.iter().flatten())
        .collect::<HashSet<_>>()
        .into_iter()
        .any(|symbol| !alphabet.name(*symbol).is_empty() && can_be_empty(alphabet.name(*symbol)));
    let least = if has_empty_symbol { 2 } else { 4 };
    groups.iter().all(|group| group.rows.len() >= least)
}

/// Joins the groups that are one level. Unless `used` says otherwise, a title starts the next.
fn split<'a>(
    groups: Vec<RowGroup<'a>>,
    alphabet: &Alphabet,
    used: &mut GridOptions,
    guesses: &mut Vec<String>,
) -> Vec<RowGroup<'a>> {
    let at_titles = used.splits.unwrap_or(true);
    let at_blanks = used.splits.unwrap_or_else(|| are_levels(&groups, alphabet));
    if used.splits.is_none() && groups.iter().skip(1).any(is_after_blank) {
        let guess =
            if at_blanks { "blank lines split levels" } else { "blank lines are empty rows" };
        guesses.push(guess.into());
    }
    let can_split = groups.len() > 1;
    let mut levels: Vec<RowGroup> = Vec::new();
    for group in groups {
        let starts_level = if is_after_blank(&group) { at_blanks } else { at_titles };
        match levels.last_mut().filter(|_| !starts_level) {
            Some(level) => {
                level.rows.extend(std::iter::repeat_n(Vec::new(), group.blank_lines_above));
                level.rows.extend(group.rows);
            }
            None => levels.push(group),
        }
    }
    used.splits = can_split.then_some(levels.len() > 1);
    levels
}

/// Makes one cell of every `count` values in `row`.
fn joined(
    row: &[u32],
    count: usize,
    glue: &str,
    alphabet: &mut Alphabet,
) -> Result<Vec<u32>, Error> {
    let cell = |values: &[u32]| {
        let names: Vec<&str> = values.iter().map(|value| alphabet.name(*value)).collect();
        if can_be_empty(names[0]) && names.iter().all(|name| *name == names[0]) {
            return Ok(values[0]);
        }
        let name = names.join(glue);
        alphabet.add(&name)
    };
    row.chunks(count).map(cell).collect()
}

/// Fills in what `used` leaves to be guessed.
pub(super) fn sheets(
    groups: Vec<RowGroup>,
    alphabet: &mut Alphabet,
    used: &mut GridOptions,
    guesses: &mut Vec<String>,
) -> Result<Vec<Sheet>, Error> {
    let levels = split(groups, alphabet, used, guesses);
    let chosen = used.wrap;
    used.wrap = chosen.or(Some(0));
    let values = *used.values_in_a_cell.get_or_insert(1) as usize;
    let glue = if used.separator == Some(Separator::None) { "" } else { " " };
    let sheet = |mut level: RowGroup| {
        if values > 1 {
            // Where lines mean nothing, a cell can go on in the next.
            if chosen.is_some_and(|width| width > 0) {
                level.rows = vec![level.rows.concat()];
            }
            for row in &mut level.rows {
                *row = joined(row, values, glue, alphabet)?;
            }
        }
        let width = chosen.map_or_else(
            || wrapping::likely_width(&level.rows, &level.stated),
            |width| Some(width as usize),
        );
        let rows = match width.filter(|width| *width > 0) {
            Some(width) => {
                if chosen.is_none() && used.wrap.replace(width as u32) == Some(0) {
                    guesses.push(format!("a row is {width} cells, wherever the lines end"));
                }
                wrapping::wrapped(&level.rows, width)
            }
            None => level.rows,
        };
        Ok(Sheet::of_cells(&name_in(&level.texts_above), cells_of(&rows)))
    };
    levels.into_iter().map(sheet).collect()
}
