//! Reads plain text or CSV as a grid, or as a list of bricks.

use std::collections::HashSet;

use super::groups::{self, RowGroup};
use super::lines::{self, Content, Line};
use super::refusal::{self, Refusal};
use super::table::Table;
use super::{
    Alphabet, Emptiness, GridOptions, Separator, comments, labels, lay_out, levels, means_nothing,
};
use crate::exchange::layout::Layout;
use crate::exchange::notes::numbered;
use crate::level::Error;

const MOST_BYTES: usize = 16 << 20;
const MOST_LINES: usize = 200_000;
/// The lines that the separator is told from.
const SAMPLE: usize = 200;

/// The layout and the options that applied, or why the text is no grid. With a separator in
/// `options`, any text is one.
pub(in crate::exchange) fn read(
    text: &str,
    title: &str,
    options: GridOptions,
) -> Result<Result<(Layout, GridOptions), Refusal>, Error> {
    if text.contains(|c: char| c.is_control() && !"\t\r\n\u{c}\u{1a}".contains(c)) {
        return Ok(Err(Refusal::Binary));
    }
    let line_ends = text.bytes().filter(|byte| b"\n\r".contains(byte)).count();
    if text.len() > MOST_BYTES || line_ends > 2 * MOST_LINES {
        return Ok(Err(Refusal::TooLarge));
    }
    let lines = lines::numbered(text);
    let separator = options.separator.unwrap_or_else(|| likely_separator(&lines));
    let mut alphabet = Alphabet::default();
    let mut lines = lines::classify(&lines, separator, &mut alphabet)?;
    let is_upside_down = options.is_upside_down.unwrap_or(false);
    let mut used =
        GridOptions { separator: Some(separator), is_upside_down: Some(is_upside_down), ..options };
    if let Some(table) = Table::find(&lines, separator) {
        let layout = list_layout(&table, &lines, title, is_upside_down)?;
        let used = GridOptions { splits: None, wrap: None, values_in_a_cell: None, ..used };
        return Ok(Ok((layout, used)));
    }

    let (mut groups, mut guesses) = rows_in(&lines, &alphabet, separator, options.wrap);
    if let Err(refusal) = refusal::check(&groups, &lines, &alphabet) {
        if options.separator.is_none() {
            return Ok(Err(refusal));
        }
        lines::insist(&mut lines, separator, &mut alphabet)?;
        (groups, guesses) = rows_in(&lines, &alphabet, separator, options.wrap);
    }
    if groups.is_empty() {
        return Ok(Err(Refusal::NoRows));
    }
    let row_numbers = groups.iter().flat_map(|group| &group.line_numbers).copied().collect();
    guesses.extend(left_out_lines(row_numbers, &lines));
    let sheets = levels::sheets(groups, &mut alphabet, &mut used, &mut guesses)?;
    let emptiness =
        if separator == Separator::None { Emptiness::Spaces } else { Emptiness::Symbol };
    let mut layout = lay_out(title, sheets, &alphabet, emptiness, is_upside_down)?;
    layout.guesses.extend(guesses);
    Ok(Ok((layout, used)))
}

fn likely_separator(lines: &[(usize, &str)]) -> Separator {
    let is_comment = comments::comment_test(lines);
    let sample: Vec<&str> = (lines.iter())
        .map(|(_, line)| &line[..line.floor_char_boundary(2_000)])
        .filter(|line| !line.trim().is_empty() && !is_comment(line) && !means_nothing(line.trim()))
        .take(SAMPLE)
        .collect();
    Separator::of(&sample)
}

fn list_layout(
    table: &Table,
    lines: &[Line],
    title: &str,
    is_upside_down: bool,
) -> Result<Layout, Error> {
    let mut alphabet = Alphabet::default();
    let sheets = vec![table.sheet(&mut alphabet)?];
    let mut layout = lay_out(title, sheets, &alphabet, Emptiness::Unlisted, is_upside_down)?;
    layout.guesses.push(table.guess());
    layout.guesses.extend(left_out_lines(table.line_numbers.iter().copied().collect(), lines));
    Ok(layout)
}

/// The rows without what stands around them, and what was guessed of that.
fn rows_in<'a>(
    lines: &[Line<'a>],
    alphabet: &Alphabet,
    separator: Separator,
    wrap: Option<u32>,
) -> (Vec<RowGroup<'a>>, Vec<String>) {
    let (mut groups, mut split) = (groups::groups(lines), separator.splitter());
    let is_separated = separator != Separator::None;
    let mut is_numbered = false;
    for group in &mut groups {
        is_numbered |= is_separated && labels::drop_row_numbers(group, alphabet, &mut split);
        groups::drop_headers(group, alphabet, wrap.is_some_and(|width| width > 0));
    }
    let mut groups = groups::without_strays(groups, alphabet);
    if is_separated {
        labels::drop_outer_separators(&mut groups, alphabet, separator);
    }
    let guess = is_numbered.then(|| "the first column only numbers the rows".into());
    (groups, guess.into_iter().collect())
}

fn left_out_lines(used: HashSet<usize>, lines: &[Line]) -> Option<String> {
    let is_left_out = |line: &&Line| line.content != Content::Blank && !used.contains(&line.number);
    let numbers: Vec<usize> =
        lines.iter().filter(is_left_out).map(|line| line.number).take(41).collect();
    let (are, rows) = if numbers.len() == 1 { ("is", "a row") } else { ("are", "rows") };
    let more = if numbers.len() > 40 { " and more" } else { "" };
    (!numbers.is_empty())
        .then(|| format!("{}{more} {are} not {rows} of the grid", numbered("line", &numbers)))
}
