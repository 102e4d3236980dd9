//! A grid in plain text or CSV: its levels, and whether it is a grid at all.

use std::collections::{HashMap, HashSet};

use super::lines::{self, Content, Line, commonest, has_words};
use super::{
    Alphabet, Emptiness, GridOptions, Separator, Sheet, can_be_empty, cells_of, lay_out, list,
    wrapping,
};
use crate::exchange::layout::Layout;
use crate::exchange::notes::numbered;
use crate::level::Error;

const MOST_BYTES: usize = 16 << 20;
const MOST_LINES: usize = 200_000;
/// The lines that the separator is told from.
const SAMPLE: usize = 200;

/// Rows with nothing between them but comments.
#[derive(Default)]
struct RowGroup<'a> {
    rows: Vec<Vec<u32>>,
    line_numbers: Vec<usize>,
    blank_lines_above: usize,
    texts_above: Vec<&'a str>,
    /// From short lines of numbers on top, such as a size.
    stated: Vec<usize>,
}

/// The layout, and the options that applied. None if the text is no grid.
pub(in crate::exchange) fn read(
    text: &str,
    title: &str,
    options: GridOptions,
) -> Result<Option<(Layout, GridOptions)>, Error> {
    let is_binary = text.contains(|c: char| c.is_control() && !"\t\r\n\u{c}\u{1a}".contains(c));
    if text.len() > MOST_BYTES
        || is_binary
        || text.bytes().filter(|byte| b"\n\r".contains(byte)).count() > 2 * MOST_LINES
    {
        return Ok(None);
    }
    let lines = lines::numbered(text);
    let is_comment = lines::comment_test(&lines);
    let sample = lines
        .iter()
        .map(|(_, line)| *line)
        .filter(|line| !line.trim().is_empty() && !is_comment(line));
    let sample: Vec<&str> =
        sample.take(SAMPLE).map(|line| &line[..line.floor_char_boundary(2_000)]).collect();
    let separator = options.separator.unwrap_or_else(|| Separator::of(&sample));
    let mut alphabet = Alphabet::default();
    let lines = lines::classify(&lines, separator, &mut alphabet)?;
    let mut groups = groups(&lines);
    let mut guesses = Vec::new();
    let mut used = GridOptions {
        separator: Some(separator),
        is_upside_down: options.is_upside_down.or(Some(false)),
        ..options
    };
    let listed = as_list(&mut groups, &mut alphabet)?;
    let emptiness = match (&listed, separator) {
        (Some(_), _) => Emptiness::Unlisted,
        (None, Separator::None) => Emptiness::Spaces,
        (None, _) => Emptiness::Symbol,
    };
    let sheets = if let Some(sheet) = listed {
        guesses
            .push("each line is one brick, since the lines start with a column and a row".into());
        (used.splits, used.wrap) = (None, None);
        vec![sheet]
    } else {
        groups.iter_mut().for_each(|group| {
            drop_headers(group, &alphabet, options.wrap.is_some_and(|width| width > 0))
        });
        let groups = without_strays(groups, &alphabet);
        if groups.is_empty()
            || (options.separator.is_none() && !is_grid(&groups, &lines, &alphabet))
        {
            return Ok(None);
        }
        guesses.extend(left_out_lines(&groups, &lines));
        sheets(groups, &alphabet, &mut used, &mut guesses)
    };
    let mut layout =
        lay_out(title, sheets, &alphabet, emptiness, used.is_upside_down == Some(true))?;
    layout.guesses.extend(guesses);
    Ok(Some((layout, used)))
}

fn groups<'a>(lines: &[Line<'a>]) -> Vec<RowGroup<'a>> {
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

fn as_list(groups: &mut [RowGroup], alphabet: &mut Alphabet) -> Result<Option<Sheet>, Error> {
    let [group] = groups else { return Ok(None) };
    let usual = commonest(group.rows.iter().map(Vec::len));
    let rows = group.rows.iter().skip_while(|row| row.len() < usual);
    let rows: Vec<Vec<&str>> =
        rows.map(|row| row.iter().map(|cell| alphabet.name(*cell)).collect()).collect();
    let Some(places) = list::places_in(&rows) else { return Ok(None) };
    let names: Vec<String> = rows
        .iter()
        .map(|row| if row.len() > 2 { row[2..].join(" ") } else { "brick".into() })
        .collect();
    *alphabet = Alphabet::default();
    let symbols = names.iter().map(|name| alphabet.add(name)).collect::<Result<Vec<_>, _>>()?;
    Ok(Some(Sheet::of_cells("", list::in_cells(places.into_iter().zip(symbols).collect()))))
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
fn drop_headers(group: &mut RowGroup, alphabet: &Alphabet, is_wrapped: bool) {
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
        let kept = top..group.rows.len() - bottom;
        (group.rows, group.line_numbers) =
            (group.rows[kept.clone()].to_vec(), group.line_numbers[kept].to_vec());
        group.stated = stated;
    }
}

/// Drops a lone short row that is far from the others, such as a count, and blank rows at either end.
fn without_strays<'a>(mut groups: Vec<RowGroup<'a>>, alphabet: &Alphabet) -> Vec<RowGroup<'a>> {
    let is_blank = |row: &Vec<u32>| row.iter().all(|cell| alphabet.name(*cell).is_empty());
    for group in &mut groups {
        let top = group.rows.iter().take_while(|row| is_blank(row)).count();
        let end = group.rows.len()
            - group.rows[top..].iter().rev().take_while(|row| is_blank(row)).count();
        (group.rows, group.line_numbers) =
            (group.rows[top..end].to_vec(), group.line_numbers[top..end].to_vec());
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

/// A grid outweighs the text around it, stands in blocks of rows, and repeats a few symbols.
fn is_grid(groups: &[RowGroup], lines: &[Line], alphabet: &Alphabet) -> bool {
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
    let of_usual_width = |group: &RowGroup| {
        let usual = commonest(group.rows.iter().map(Vec::len));
        group.rows.iter().filter(|row| row.len() == usual).count()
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
    outweighs && stands && !is_banner && counts.len() <= most_symbols.min(cells / 2 + 2)
}

fn left_out_lines(groups: &[RowGroup], lines: &[Line]) -> Option<String> {
    let used: HashSet<usize> =
        groups.iter().flat_map(|group| &group.line_numbers).copied().collect();
    let is_left_out = |line: &&Line| line.content != Content::Blank && !used.contains(&line.number);
    let numbers: Vec<usize> =
        lines.iter().filter(is_left_out).map(|line| line.number).take(41).collect();
    let (are, rows) = if numbers.len() == 1 { ("is", "a row") } else { ("are", "rows") };
    let more = if numbers.len() > 40 { " and more" } else { "" };
    (!numbers.is_empty())
        .then(|| format!("{}{more} {are} not {rows} of the grid", numbered("line", &numbers)))
}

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

fn sheets(
    groups: Vec<RowGroup>,
    alphabet: &Alphabet,
    used: &mut GridOptions,
    guesses: &mut Vec<String>,
) -> Vec<Sheet> {
    let is_after_blank = |group: &RowGroup| group.texts_above.is_empty();
    // Where an empty cell has a symbol, an empty row would have been written out with it.
    let has_empty_symbol = groups
        .iter()
        .flat_map(|group| group.rows.iter().flatten())
        .collect::<HashSet<_>>()
        .into_iter()
        .any(|symbol| !alphabet.name(*symbol).is_empty() && can_be_empty(alphabet.name(*symbol)));
    let least = if has_empty_symbol { 2 } else { 4 };
    if !groups[1..].iter().any(is_after_blank) {
        used.splits = None;
    } else if used.splits.is_none() {
        let splits = groups.iter().all(|group| group.rows.len() >= least);
        guesses.push(
            if splits { "blank lines split levels" } else { "blank lines are empty rows" }.into(),
        );
        used.splits = Some(splits);
    }
    let mut levels: Vec<RowGroup> = Vec::new();
    for group in groups {
        match levels.last_mut().filter(|_| is_after_blank(&group) && used.splits != Some(true)) {
            Some(level) => {
                level.rows.extend(std::iter::repeat_n(Vec::new(), group.blank_lines_above));
                level.rows.extend(group.rows);
            }
            None => levels.push(group),
        }
    }
    let chosen = used.wrap;
    used.wrap = chosen.or(Some(0));
    let sheet = |level: RowGroup| {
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
        Sheet::of_cells(&name_in(&level.texts_above), cells_of(&rows))
    };
    levels.into_iter().map(sheet).collect()
}
