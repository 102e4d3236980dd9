//! What a document can hold.

use super::footprint;
use crate::exchange::{FileSort, Format, Opened, Pieces};
use crate::level::file::write::to_pieces;
use crate::level::lesson::Lesson;
use crate::level::{Error, ErrorKind};

pub(crate) trait Content: Clone + Send + 'static {
    /// What it is called with no title.
    const UNTITLED: &str;

    fn of_file(opened: Opened) -> Result<Self, Error>;

    fn to_pieces(&self, format: Format) -> Result<Pieces, Error>;

    fn sort(&self) -> FileSort;

    fn title(&self) -> &str;

    /// How many levels or steps it has, which is at least one.
    fn pages(&self) -> usize;

    fn equals(&self, other: &Self) -> bool;

    /// An estimate of the memory that it does not share with `newer`.
    fn bytes_beyond(&self, newer: &Self) -> usize;
}

impl Content for Lesson {
    const UNTITLED: &str = "Untitled lesson";

    fn of_file(opened: Opened) -> Result<Self, Error> {
        opened.lesson.ok_or_else(|| Error::new(ErrorKind::Invalid, "the file is not a lesson"))
    }

    /// A lesson is always RON.
    fn to_pieces(&self, _: Format) -> Result<Pieces, Error> {
        Ok(to_pieces(self))
    }

    fn sort(&self) -> FileSort {
        FileSort::Lesson
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn pages(&self) -> usize {
        self.steps.len()
    }

    fn equals(&self, other: &Self) -> bool {
        self == other
    }

    fn bytes_beyond(&self, newer: &Self) -> usize {
        footprint::of_lesson(self, newer)
    }
}
