//! A file's text, made a few kilobytes at a time, so that writing a large one can be spread over frames.

use std::ops::Range;

use super::write::Writer;

const PIECE_BYTES: usize = 4096;

/// The pieces that are still to come, the next one last.
pub(crate) struct Pieces(Vec<Piece>);

enum Piece {
    Text(String),
    List(LongList),
}

/// Writes the entry at a place in a list, if there is one.
pub(super) type WriteEntry = Box<dyn Fn(usize, &mut Writer) + Send>;

/// The entries of a list that have yet to be written.
pub(super) struct LongList {
    pub indent: usize,
    pub is_at_start: bool,
    pub places: Range<usize>,
    pub write_entry: WriteEntry,
}

impl Pieces {
    pub(super) fn of(written: Writer) -> Self {
        let mut pieces = Self(Vec::new());
        pieces.put_first(written);
        pieces
    }

    fn put_first(&mut self, written: Writer) {
        let (mut text, lists) = written.into_parts();
        for (offset, list) in lists.into_iter().rev() {
            self.0.extend([Piece::Text(text.split_off(offset)), Piece::List(list)]);
        }
        self.0.push(Piece::Text(text));
    }
}

impl From<String> for Pieces {
    fn from(text: String) -> Self {
        Self(vec![Piece::Text(text)])
    }
}

impl Iterator for Pieces {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        loop {
            let mut list = match self.0.pop()? {
                Piece::Text(text) => return Some(text),
                Piece::List(list) => list,
            };
            let mut out = Writer::within_list(list.indent, list.is_at_start);
            while out.len() < PIECE_BYTES
                && let Some(place) = list.places.next()
            {
                (list.write_entry)(place, &mut out);
            }
            if !list.places.is_empty() {
                self.0.push(Piece::List(LongList { is_at_start: false, ..list }));
            }
            self.put_first(out);
        }
    }
}
