//! Finds things in RON or JSON text without parsing it: a value's place, the version, comments.
//!
//! It works on text that a parser would refuse, such as that of a newer format version.

/// One part of the path to a value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PathPart {
    Field(&'static str),
    Name(String),
    Index(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token {
    Open,
    Close,
    Comma,
    Colon,
    Comment,
    Text,
    /// A name or a number.
    Word,
}

/// The tokens of a text, each with its byte offset and its own text.
#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token, usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.text[self.offset..].trim_start();
        let start = self.text.len() - rest.len();
        let (token, length) = match rest.as_bytes() {
            [] => return None,
            [b'(' | b'[' | b'{', ..] => (Token::Open, 1),
            [b')' | b']' | b'}', ..] => (Token::Close, 1),
            [b',', ..] => (Token::Comma, 1),
            [b':', ..] => (Token::Colon, 1),
            [b'/', b'/', ..] => (Token::Comment, rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] => (Token::Comment, block_comment_length(rest.as_bytes())),
            [b'"', ..] => (Token::Text, quoted_length(rest.as_bytes())),
            _ => raw_text_length(rest).map(|length| (Token::Text, length)).unwrap_or_else(|| {
                let ends_word = |c: char| c.is_whitespace() || "()[]{},:\"/".contains(c);
                let end = rest.char_indices().skip(1).find(|&(_, c)| ends_word(c));
                (Token::Word, end.map_or(rest.len(), |(index, _)| index))
            }),
        };
        self.offset = start + length;
        Some((token, start, &rest[..length]))
    }
}

fn block_comment_length(bytes: &[u8]) -> usize {
    let (mut depth, mut index) = (1, 2);
    while depth > 0 && index < bytes.len() {
        match bytes[index..] {
            [b'/', b'*', ..] => (depth, index) = (depth + 1, index + 2),
            [b'*', b'/', ..] => (depth, index) = (depth - 1, index + 2),
            _ => index += 1,
        }
    }
    index
}

fn quoted_length(bytes: &[u8]) -> usize {
    let mut index = 1;
    while index < bytes.len() && bytes[index] != b'"' {
        index += if bytes[index] == b'\\' { 2 } else { 1 };
    }
    (index + 1).min(bytes.len())
}

/// Of RON's `r#"..."#`.
fn raw_text_length(text: &str) -> Option<usize> {
    let after_r = text.strip_prefix('r')?;
    let body = after_r.trim_start_matches('#').strip_prefix('"')?;
    let closer = format!("\"{}", &after_r[..after_r.len() - body.len() - 1]);
    Some(text.len() - body.len() + body.find(&closer).map_or(body.len(), |end| end + closer.len()))
}

pub(crate) fn has_comments(text: &str) -> bool {
    text.contains('/') && Tokens::new(text).any(|(token, ..)| token == Token::Comment)
}

/// Walks from a file's start to one of its values.
#[derive(Clone)]
pub(crate) struct Cursor<'a>(Tokens<'a>);

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut cursor = Self(Tokens::new(text));
        // RON's `#![enable(...)]` lines come before the value.
        while cursor.peek().is_some_and(|(.., word)| word == "#!") {
            while cursor.take().is_some_and(|(.., text)| text != "]") {}
        }
        cursor
    }

    fn take(&mut self) -> Option<(Token, usize, &'a str)> {
        self.0.find(|(token, ..)| *token != Token::Comment)
    }

    /// The first token of the value that the cursor is at.
    pub fn peek(&self) -> Option<(Token, usize, &'a str)> {
        self.clone().take()
    }

    /// The cursor at a part of this value.
    pub fn enter(&self, part: &PathPart) -> Option<Self> {
        let mut cursor = self.clone();
        loop {
            match cursor.take()? {
                (Token::Word, _, "Some") => drop(cursor.take()),
                (Token::Word, ..) => {}
                (Token::Open, ..) => break,
                _ => return None,
            }
        }
        let key = match part {
            PathPart::Index(index) => {
                return (0..*index).try_for_each(|_| cursor.skip()).map(|()| cursor);
            }
            PathPart::Field(field) => *field,
            PathPart::Name(name) => name.as_str(),
        };
        loop {
            let mut ahead = cursor.clone();
            if ahead.take()?.2.trim_matches('"') == key && ahead.take()?.0 == Token::Colon {
                return Some(ahead);
            }
            cursor.skip()?;
        }
    }

    /// Goes past the next comma between these brackets.
    fn skip(&mut self) -> Option<()> {
        let mut depth = 0_usize;
        loop {
            match self.take()?.0 {
                Token::Open => depth += 1,
                Token::Close => depth = depth.checked_sub(1)?,
                Token::Comma if depth == 0 => return Some(()),
                _ => {}
            }
        }
    }
}

/// The byte offset of the value at `path`, or of the nearest thing around it that is written out.
pub(crate) fn locate(text: &str, path: &[PathPart]) -> usize {
    let mut cursor = Cursor::new(text);
    for part in path {
        let Some(inner) = cursor.enter(part) else { break };
        cursor = inner;
    }
    cursor.peek().map_or(0, |(_, offset, _)| offset)
}
