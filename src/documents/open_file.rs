//! A document's file, and whether that holds what is open.

use super::document::Revision;
use super::{Content, Document, names};
use crate::exchange::{FileSort, Format, Opened, Pieces};
use crate::host::Sighting;
use crate::level::Error;

/// Where Save writes without asking.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpenFile {
    /// As it was when it was last read or written.
    pub seen: Sighting,
    pub format: Format,
    pub sort: FileSort,
}

#[derive(Clone, Debug)]
pub(super) struct FileState {
    file: Option<OpenFile>,
    saved: Option<Revision>,
    /// The file that the document was made from, if Save does not write to it.
    source: Option<Sighting>,
}

impl FileState {
    pub fn new(revision: Revision) -> Self {
        Self { file: None, saved: Some(revision), source: None }
    }
}

/// One state of a document, which can be written on another thread.
pub(crate) struct Snapshot {
    pub revision: Revision,
    pub sort: FileSort,
    pub to_pieces: ToPieces,
}

pub(crate) type ToPieces = Box<dyn FnOnce(Format) -> Result<Pieces, Error> + Send>;

/// All that saving, reloading and recovery need of a document, whatever it holds.
pub(crate) trait OpenDocument {
    /// A level that has become a pack, or the other way round, needs a file of its own.
    fn file(&self) -> Option<&OpenFile>;

    fn source(&self) -> Option<&Sighting>;

    /// Its file's name, or else its title.
    fn name(&self) -> String;

    fn title(&self) -> &str;

    fn sort(&self) -> FileSort;

    fn shown_page(&self) -> usize;

    fn revision(&self) -> Revision;

    fn has_unsaved_changes(&self) -> bool;

    fn snapshot(&self) -> Snapshot;

    fn end_gesture(&mut self);

    fn is_being_edited(&self) -> bool;

    /// `revision` is what `file` holds, which may be older than what is open by now. With none, no
    /// file holds any state of the document.
    fn set_file(&mut self, file: Option<OpenFile>, revision: Option<Revision>);

    /// Becomes what its file now holds, as a change that can be undone.
    fn reload(&mut self, opened: Opened, seen: Sighting) -> Result<(), Error>;
}

impl<C: Content> Document<C> {
    /// Only Carom's own formats are ever saved over.
    pub fn of_file(content: C, seen: Sighting, format: Option<Format>) -> Self {
        let mut document = Self::new(content);
        document.attach(seen, format);
        document
    }

    fn attach(&mut self, seen: Sighting, format: Option<Format>) {
        let source = format.is_none().then(|| seen.clone());
        let file = format.map(|format| OpenFile { seen, format, sort: self.content().sort() });
        self.file_state = FileState { file, source, saved: Some(self.current_revision()) };
    }

    /// Makes it a copy, which no save writes over its file.
    pub fn detach(&mut self) {
        self.file_state.file = None;
    }

    /// For when no file holds any state of it.
    pub fn mark_unsaved(&mut self) {
        self.file_state.saved = None;
    }
}

impl<C: Content> OpenDocument for Document<C> {
    fn file(&self) -> Option<&OpenFile> {
        self.file_state.file.as_ref().filter(|file| file.sort == self.content().sort())
    }

    fn source(&self) -> Option<&Sighting> {
        self.file_state.source.as_ref()
    }

    fn shown_page(&self) -> usize {
        self.page()
    }

    fn name(&self) -> String {
        match (self.file(), self.title()) {
            (Some(file), _) => names::file_name(&file.seen.path),
            (None, title) if title.trim().is_empty() => C::UNTITLED.into(),
            (None, title) => title.into(),
        }
    }

    fn title(&self) -> &str {
        self.content().title()
    }

    fn sort(&self) -> FileSort {
        self.content().sort()
    }

    fn revision(&self) -> Revision {
        self.current_revision()
    }

    fn has_unsaved_changes(&self) -> bool {
        self.file_state.saved != Some(self.current_revision())
    }

    fn snapshot(&self) -> Snapshot {
        let content = self.content().clone();
        let to_pieces = Box::new(move |format| content.to_pieces(format));
        Snapshot { revision: self.current_revision(), sort: self.sort(), to_pieces }
    }

    fn end_gesture(&mut self) {
        self.commit();
    }

    fn is_being_edited(&self) -> bool {
        self.is_mid_gesture()
    }

    fn set_file(&mut self, file: Option<OpenFile>, revision: Option<Revision>) {
        (self.file_state.file, self.file_state.saved) = (file, revision);
    }

    fn reload(&mut self, opened: Opened, seen: Sighting) -> Result<(), Error> {
        let format = own_format(&opened, self.sort());
        self.change("Reload", C::of_file(opened)?, self.page());
        self.commit();
        self.attach(seen, format);
        Ok(())
    }
}

/// The format that a document of `sort` which was opened from this file is saved back in, if it is.
pub(super) fn own_format(opened: &Opened, sort: FileSort) -> Option<Format> {
    let is_same_sort = opened.lesson.is_some() == (sort == FileSort::Lesson);
    opened.format.filter(|_| is_same_sort && opened.contents.replay().is_none())
}
