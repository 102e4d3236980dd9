//! Tells a text's rows from its titles, comments and prose.

use std::collections::{HashMap, HashSet};

use super::comments::{comment_test, without_comment};
use super::separator::is_run;
use super::{Alphabet, Separator, can_be_empty, means_nothing};
use crate::exchange::layout::words::{color_code, named_color, names_a_level, words};
use crate::level::Error;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    Blank,
    Row(Vec<u32>),
    /// Ends a level, and may name the next.
    Text,
    Comment,
}

#[derive(Clone, Debug)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
    pub content: Content,
}

/// Whether it reads as a word, and not as letters that stand for bricks.
pub(super) fn is_word(text: &str) -> bool {
    let letters: Vec<char> = text.chars().take(64).flat_map(char::to_lowercase).collect();
    let distinct: HashSet<&char> = letters.iter().collect();
    let is_vowel = |letter: &char| "aeiouy".contains(*letter) || !letter.is_ascii();
    // Scripts without capitals have words of two characters.
    let least = if text.chars().any(|c| c.is_lowercase() || c.is_uppercase()) { 3 } else { 2 };
    distinct.len() >= least
        && letters.iter().all(|letter| letter.is_alphabetic())
        && letters.iter().any(is_vowel)
        && !letters.windows(3).any(|three| three[0] == three[1] && three[1] == three[2])
}

pub(super) fn has_words(text: &str) -> bool {
    !text.split_whitespace().all(|token| color_code(token).is_some() || token.starts_with("0x"))
        && words(text).iter().any(|word| is_word(word))
}

/// The value that most of `values` have, and the greatest of those on a tie.
pub(super) fn commonest(values: impl Iterator<Item = usize>) -> usize {
    let mut counts: HashMap<usize, usize> = HashMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().max_by_key(|(value, count)| (*count, *value)).map_or(0, |(value, _)| value)
}

/// The rows of a level that is written on one line, as in `Rows=01100,01100,11111`.
fn rows_within(line: &str) -> Option<Vec<&str>> {
    let (key, value) = line.split_once(['=', ':']).unwrap_or(("", line));
    let rows: Vec<&str> = value
        .trim()
        .split([',', ';', '|', '/'])
        .map(str::trim)
        .filter(|row| !row.is_empty())
        .collect();
    let is_row = |row: &&str| {
        row.len() == rows[0].len()
            && row.len() >= 5
            && (is_run(row) || row.parse::<u32>().is_ok())
            && !row.contains(' ')
    };
    (rows.len() >= 3 && rows.iter().all(is_row) && (key.is_empty() || has_words(key)))
        .then_some(rows)
}

/// Each line with its number: without the quotes and comments of code, and with a level that is on one line spread out.
pub(super) fn numbered(text: &str) -> Vec<(usize, &str)> {
    let mut lines: Vec<(usize, &str)> = Vec::new();
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let is_one_line = !text.trim().contains(ending);
    for (line, number) in
        text.split(ending).map(|line| line.trim_end_matches(['\r', '\u{1a}'])).zip(1..)
    {
        match rows_within(line).filter(|_| is_one_line || line.contains(['=', ':'])) {
            Some(rows) => lines.extend(rows.into_iter().chain([""]).map(|row| (number, row))),
            None => lines.push((number, without_comment(line))),
        }
    }
    fn quoted(line: &str) -> Option<&str> {
        let parts =
            |quote: char| <[&str; 3]>::try_from(line.splitn(4, quote).collect::<Vec<_>>()).ok();
        let [before, inside, after] = parts('"').or_else(|| parts('\''))?;
        (!before.contains(char::is_alphanumeric) && !after.contains(char::is_alphanumeric))
            .then_some(inside)
    }
    let filled = lines.iter().filter(|(_, line)| line.contains(char::is_alphanumeric)).count();
    if 2 * lines.iter().filter(|(_, line)| quoted(line).is_some()).count() > filled {
        for (_, line) in &mut lines {
            *line = quoted(line).unwrap_or(if has_words(line) { line } else { "" });
        }
    }
    lines
}

pub(super) fn classify<'a>(
    lines: &[(usize, &'a str)],
    separator: Separator,
    alphabet: &mut Alphabet,
) -> Result<Vec<Line<'a>>, Error> {
    let is_comment = comment_test(lines);
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let plain = lines.iter().filter(|(_, line)| !line.trim().is_empty() && !has_words(line));
    let margin = plain
        .map(|(_, line)| indent(line))
        .min()
        .filter(|_| separator == Separator::None)
        .unwrap_or(0);
    let (mut split, mut rows) = (separator.splitter(), Vec::new());
    for (_, line) in lines {
        let line = if separator == Separator::None {
            line[margin.min(indent(line))..].trim_end()
        } else {
            line
        };
        let cells = if is_comment(line) { Vec::new() } else { split(line) };
        rows.push(
            cells.iter().map(|cell| alphabet.add(cell)).collect::<Result<Vec<u32>, Error>>()?,
        );
    }
    let texts: Vec<&str> = lines.iter().map(|(_, line)| *line).collect();
    let is_row = match separator {
        Separator::None => rows_of_characters(&texts, &rows, alphabet),
        Separator::Space
        | Separator::Comma
        | Separator::Semicolon
        | Separator::Colon
        | Separator::Tab
        | Separator::Bar => rows_of_tokens(&rows, alphabet),
    };
    let is_filled = |symbol: &u32| !alphabet.name(*symbol).is_empty();
    // Where cells are left blank for empty, a line of separators is a row of them.
    let has_blank_cells = (rows.iter().zip(&is_row)).any(|(row, is_row)| {
        *is_row && row.iter().rev().skip_while(|cell| !is_filled(cell)).any(|cell| !is_filled(cell))
    });
    let content = |((text, row), is_row): ((&'a str, Vec<u32>), bool)| match () {
        () if is_comment(text) && names_a_level(text) => Content::Text,
        () if is_comment(text) => Content::Comment,
        () if is_row || (has_blank_cells && row.len() > 1 && !row.iter().any(is_filled)) => {
            Content::Row(row)
        }
        () if row.iter().any(is_filled) => Content::Text,
        () => Content::Blank,
    };
    let contents = texts.iter().copied().zip(rows).zip(is_row).map(content);
    let line = |(&(number, text), content)| Line { number, text, content };
    let mut lines: Vec<Line> = lines.iter().zip(contents).map(line).collect();
    find_gaps(&mut lines, alphabet)?;
    Ok(lines)
}

/// A lone word such as `GAP` is an empty row, unless it stands once and where a title would.
fn find_gaps(lines: &mut [Line], alphabet: &mut Alphabet) -> Result<(), Error> {
    let is_gap = |line: &Line| line.content == Content::Text && means_nothing(line.text.trim());
    let mut is_among_rows = false;
    let recurs = lines.iter().filter(|line| is_gap(line)).count() > 1;
    for line in lines {
        if is_gap(line) && (recurs || is_among_rows) {
            line.content = Content::Row(vec![alphabet.add(line.text)?]);
        }
        is_among_rows = matches!(line.content, Content::Row(_));
    }
    Ok(())
}

/// For a text that has to be a grid: makes rows of the other lines that have the usual number of
/// cells, and of all of them if no rows stand together.
pub(super) fn insist(
    lines: &mut [Line],
    separator: Separator,
    alphabet: &mut Alphabet,
) -> Result<(), Error> {
    let is_row = |line: &Line| matches!(line.content, Content::Row(_));
    let width = |line: &Line| match &line.content {
        Content::Row(row) => Some(row.len()),
        Content::Blank | Content::Text | Content::Comment => None,
    };
    let has_rows = lines.windows(2).any(|pair| pair.iter().all(is_row));
    let usual = commonest(lines.iter().filter_map(width));
    let mut split = separator.splitter();
    for line in lines.iter_mut().filter(|line| line.content == Content::Text) {
        let cells = split(line.text.trim_end());
        if !has_rows || cells.len() == usual {
            let row = cells.iter().map(|cell| alphabet.add(cell));
            line.content = Content::Row(row.collect::<Result<_, _>>()?);
        }
    }
    Ok(())
}

/// Words can be cells, where they recur and fill a row. Shorter rows then have only such words.
fn rows_of_tokens(rows: &[Vec<u32>], alphabet: &Alphabet) -> Vec<bool> {
    let names = || alphabet.symbols.keys();
    let is_wordy: Vec<bool> =
        names().map(|name| has_words(name) || name.chars().count() > 12).collect();
    let is_known =
        |name: &String| !name.contains(' ') && (named_color(name).is_some() || can_be_empty(name));
    let is_known: Vec<bool> = names().map(is_known).collect();
    let filled =
        |row: &[u32]| row.iter().filter(|symbol| !alphabet.name(**symbol).is_empty()).count();
    let mut counts = vec![0_usize; is_wordy.len()];
    rows.iter()
        .filter(|row| row.len() > 1)
        .flatten()
        .for_each(|symbol| counts[*symbol as usize] += 1);
    let usual = commonest(rows.iter().map(Vec::len).filter(|width| *width > 1));
    let is_row = |row: &Vec<u32>| {
        let wordy = || row.iter().map(|symbol| *symbol as usize).filter(|symbol| is_wordy[*symbol]);
        let rare = wordy().filter(|symbol| counts[*symbol] < 2 && !is_known[*symbol]).count();
        let is_heading = row.len() > 3
            && row.iter().all(|symbol| {
                counts[*symbol as usize] == 1
                    && alphabet.name(*symbol).starts_with(char::is_alphabetic)
            });
        match row[..] {
            _ if filled(row) == 0 || is_heading => false,
            [only] => counts[only as usize] > 0 && !is_wordy[only as usize],
            _ if wordy().next().is_none() => true,
            _ => {
                row.len() >= 3.max(usual * 3 / 4)
                    && 5 * rare <= filled(row)
                    && (filled(row) > 1 || !names_a_level(alphabet.name(row[0])))
            }
        }
    };
    let is_full: Vec<bool> = rows.iter().map(is_row).collect();
    let full = || rows.iter().zip(&is_full).filter(|(_, is)| **is).flat_map(|(row, _)| row);
    if !full().any(|symbol| is_wordy[*symbol as usize]) {
        return is_full;
    }
    let doubled = rows.iter().flat_map(|row| row.windows(2)).filter(|pair| pair[0] == pair[1]);
    let mut is_cell = is_known.clone();
    full().chain(doubled.flatten()).for_each(|symbol| is_cell[*symbol as usize] = true);
    let is_short =
        |row: &[u32]| filled(row) > 0 && row.iter().all(|symbol| is_cell[*symbol as usize]);
    rows.iter().zip(&is_full).map(|(row, is_full)| *is_full || is_short(row)).collect()
}

/// Letters that happen to spell something are a row, where other rows have them too.
fn rows_of_characters(texts: &[&str], rows: &[Vec<u32>], alphabet: &Alphabet) -> Vec<bool> {
    let is_wordy: Vec<bool> =
        texts.iter().map(|text| has_words(text) || names_a_level(text)).collect();
    let width = |index: usize| rows.get(index).map_or(0, Vec::len);
    let is_rule = |index: usize| {
        let row = &rows[index];
        row.len() > 2
            && row.iter().all(|symbol| *symbol == row[0])
            && ["-", "=", "*", "~", "_"].contains(&alphabet.name(row[0]))
    };
    // Prose seldom has three lines of one length, and then it has spaces.
    let is_in_rectangle = |index: usize| {
        let is_like =
            |other: usize| width(other) == width(index) && !texts[other].trim().contains(' ');
        width(index) > 0
            && !names_a_level(texts[index])
            && (index.saturating_sub(2)..=index).any(|top| (top..top + 3).all(is_like))
    };
    let is_sure = |index: usize| !is_rule(index) && (!is_wordy[index] || is_in_rectangle(index));
    let mut rows_with = vec![0_usize; alphabet.symbols.len()];
    for index in (0..rows.len()).filter(|index| is_sure(*index)) {
        rows[index]
            .iter()
            .collect::<HashSet<_>>()
            .into_iter()
            .for_each(|symbol| rows_with[*symbol as usize] += 1);
    }
    let usual = commonest(
        (0..rows.len()).filter(|index| is_sure(*index)).map(width).filter(|width| *width > 0),
    );
    let is_row = |index: usize| {
        let own: HashSet<u32> = rows[index]
            .iter()
            .copied()
            .filter(|symbol| !alphabet.name(*symbol).is_empty())
            .collect();
        let shared = own
            .iter()
            .filter(|symbol| rows_with[**symbol as usize] > usize::from(is_sure(index)))
            .count();
        let is_inside = index > 0 && width(index - 1) == width(index) && !is_rule(index - 1);
        match () {
            () if own.is_empty() || names_a_level(texts[index]) => false,
            () if is_rule(index) => shared > 0 || width(index) == usual,
            () if !is_wordy[index] => true,
            () if is_sure(index) => is_inside || 2 * shared >= own.len(),
            () => 4 * shared >= 3 * own.len(),
        }
    };
    (0..rows.len()).map(is_row).collect()
}
