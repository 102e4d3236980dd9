//! Parses XML in bounded time and memory, with a place on every error.

use roxmltree::{Document, Node, ParsingOptions};

use crate::level::{Error, ErrorKind};

const MOST_DEPTH: usize = 64;
const MOST_ATTRIBUTES: usize = 64;
/// Of elements and attributes together.
const MOST_PARTS: usize = 3_000_000;

/// The name of the first element, even in a file that is damaged further on.
pub(super) fn root_name(text: &str) -> Option<&str> {
    text.trim_start().starts_with('<').then_some(())?;
    let (_, tag) = tags(text).find(|(_, tag)| tag.starts_with(char::is_alphabetic))?;
    tag.split(|c: char| c.is_whitespace() || c == '/').next()
}

/// What stands between each `<` and its `>`, with its offset. Comments and CDATA are passed over.
pub(super) fn tags(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let start = next + text[next..].find('<')?;
            let rest = &text[start + 1..];
            let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
            if let Some((open, close)) = skipped.iter().find(|(open, _)| rest.starts_with(open)) {
                next = start + 1 + open.len() + rest[open.len()..].find(close)?;
                continue;
            }
            let mut quote = None;
            let length = rest.find(|c: char| {
                match (quote, c) {
                    (None, '"' | '\'') => quote = Some(c),
                    (Some(open), _) if open == c => quote = None,
                    _ => {}
                }
                c == '<' || (c == '>' && quote.is_none())
            });
            next = start + 1 + length.unwrap_or(rest.len());
            return Some((start, &text[start + 1..next]));
        }
    })
}

/// Blanks the declaration and a plain doctype, which say nothing once the text is decoded, and which
/// a parser refuses after a blank line. Every place stays where it was.
pub(super) fn without_prolog(text: &str) -> String {
    let mut text = text.to_string();
    for start in ["<?xml", "<!DOCTYPE"] {
        let from = text.len() - text.trim_start().len();
        let length = text[from..].find('>').filter(|_| text[from..].starts_with(start));
        if let Some(old) =
            length.map(|length| &text[from..=from + length]).filter(|old| !old.contains('['))
        {
            let blank: String = old.chars().map(|c| if c == '\n' { c } else { ' ' }).collect();
            text.replace_range(from..from + old.len(), &blank);
        }
    }
    text
}

/// Refuses what would cost the parser too much stack, time or memory.
pub(super) fn check_limits(text: &str) -> Result<(), Error> {
    let (mut depth, mut parts) = (0_usize, 0);
    for (offset, tag) in tags(text) {
        let attributes = tag.matches(['"', '\'']).count().div_ceil(2).min(tag.matches('=').count());
        parts += 1 + attributes;
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.ends_with('/') {
            depth += 1;
        }
        let cause = match () {
            () if tag.starts_with("!ENTITY") => {
                "XML entities are not read, since they can expand without bound".into()
            }
            () if depth > MOST_DEPTH => format!("elements are nested more than {MOST_DEPTH} deep"),
            () if attributes > MOST_ATTRIBUTES => {
                format!("an element has more than {MOST_ATTRIBUTES} attributes")
            }
            () if parts > MOST_PARTS => {
                format!("there are more than {MOST_PARTS} tags and attributes")
            }
            () => continue,
        };
        return Err(Error::new(ErrorKind::Invalid, cause).at_offset(text, offset));
    }
    Ok(())
}

pub(super) fn parse(text: &str) -> Result<Document<'_>, Error> {
    check_limits(text)?;
    let options = ParsingOptions { nodes_limit: MOST_PARTS as u32, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        use roxmltree::Error::{NoRootNode, UnclosedRootNode, UnexpectedEndOfStream};
        if matches!(error, NoRootNode | UnclosedRootNode | UnexpectedEndOfStream) {
            let message = "the file ends too soon; it may have been cut off";
            return Error::new(ErrorKind::Syntax, message).at_offset(text, text.len());
        }
        let (place, full) = (error.pos(), error.to_string());
        let cause = full.replace(&format!(" at {place}"), "");
        Error::new(ErrorKind::Syntax, format!("this is not well-formed XML: {cause}"))
            .at(place.row as usize, place.col as usize)
    })
}

pub(super) fn refuse(node: Node, message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Invalid, message)
        .at_offset(node.document().input_text(), node.range().start)
}

/// All the text inside an element.
pub(super) fn text_in(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect()
}
