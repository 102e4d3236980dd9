//! Finds a text's comments: those that are whole lines, and those beside a row.

use super::lines::has_words;
use crate::exchange::layout::words::color_code;

/// Less than this before a remark is a setting's value.
const SHORTEST_ROW: usize = 5;

/// Whether it ends as a row of source code does, outside any quotes.
fn is_row_of_code(text: &str) -> bool {
    let is_closed = |quote: char| text.matches(quote).count().is_multiple_of(2);
    text.trim_end().trim_end_matches([',', ';']).ends_with([']', '}', ')', '"', '\''])
        && text.contains([',', '"', '\''])
        && is_closed('"')
        && is_closed('\'')
}

/// `line` without a comment before or after its row. The marks can be bricks too, so it takes
/// code before one, or words after it.
pub(super) fn without_comment(line: &str) -> &str {
    let after_block = line.trim_start().strip_prefix("/*").and_then(|rest| rest.split_once("*/"));
    let line = after_block.map(|(_, row)| row).filter(|row| row.contains(',')).unwrap_or(line);
    let row_before = |mark: &str| {
        let (row, comment) = line.rsplit_once(mark)?;
        let is_remark = row.ends_with([' ', '\t'])
            && row.trim().len() >= SHORTEST_ROW
            && !has_words(row)
            && has_words(comment)
            && comment.contains(char::is_lowercase);
        (is_row_of_code(row) || is_remark).then_some(row.trim_end())
    };
    let rows = ["//", "/*", "# ", "-- "].into_iter().filter_map(row_before);
    rows.min_by_key(|row| row.len()).unwrap_or(line)
}

/// Returns the test for a comment among `lines`. A `#` that rows use starts none without words.
pub(super) fn comment_test(lines: &[(usize, &str)]) -> impl Fn(&str) -> bool + use<> {
    let is_in_rows = |mark: &char| {
        let rest = |line: &str| line.trim_start().chars().skip(1).any(|c| c == *mark);
        lines.iter().any(|(_, line)| rest(line) && !has_words(line))
    };
    let unused: Vec<char> = ['#', ';', '%'].into_iter().filter(|mark| !is_in_rows(mark)).collect();
    move |line| {
        let line = line.trim_start();
        let is_color = line.get(..7).and_then(color_code).is_some();
        let is_marked =
            line.starts_with(['#', ';', '%']) || line.starts_with("//") || line.starts_with("-- ");
        is_marked
            && !is_color
            && (has_words(line) || line.starts_with(&unused[..]) || line.starts_with("// "))
    }
}
