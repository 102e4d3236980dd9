//! Copies of unsaved work, kept outside the user's folders and offered after a crash.
//!
//! Each window holds a lock on its own copy. The system drops that lock however the process ends, so
//! a copy that can be locked is one whose window is gone.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::saving::{self, Sighting, Stamp};
use super::{Document, Draft};
use crate::documents;
use crate::exchange::{self, Format};
use crate::host::Disk;
use crate::level::Error;
use crate::level::lesson::Lesson;

/// The comment on a copy's first line. The rest is an ordinary level, pack or lesson.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Origin {
    pub name: String,
    pub file: Option<PathBuf>,
    /// How that file looked when the work was based on it.
    pub stamp: Option<Stamp>,
    pub is_json: bool,
}

/// One window's place in the recovery folder.
#[derive(Debug)]
pub(crate) struct Slot {
    lock_path: PathBuf,
    _lock: File,
}

impl Slot {
    pub fn new(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (lock, lock_path) =
            tempfile::Builder::new().prefix("work-").suffix(".lock").tempfile_in(folder)?.keep()?;
        lock.lock()?;
        Ok(Self { lock_path, _lock: lock })
    }

    /// The copies that no running window owns. They are this window's until they are dropped.
    pub fn orphans(folder: &Path) -> Vec<Self> {
        let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut copies: Vec<PathBuf> =
            files.filter(|path| path.extension().is_some_and(|ending| ending == "ron")).collect();
        copies.sort_by_key(|path| fs::metadata(path).and_then(|about| about.modified()).ok());
        let claim = |copy: PathBuf| {
            let lock_path = copy.with_extension("lock");
            let lock = File::options().append(true).create(true).open(&lock_path).ok()?;
            lock.try_lock().ok().map(|()| Self { lock_path, _lock: lock })
        };
        copies.into_iter().filter_map(claim).collect()
    }

    pub fn path(&self) -> PathBuf {
        self.lock_path.with_extension("ron")
    }

    pub fn write(&self, origin: &Origin, draft: &Draft) -> Result<(), Error> {
        self.write_text(origin, &draft.contents().to_text(Format::Ron)?)
    }

    pub fn write_text(&self, origin: &Origin, ron: &str) -> Result<(), Error> {
        // A path that is not text is left out, and the copy is then offered as untitled.
        let header = serde_json::to_string(origin).unwrap_or_default();
        let text = format!("// {header}\n{ron}");
        saving::check_size(&text)?;
        (&crate::host::Disk as &dyn crate::host::Storage)
            .write(&self.path(), text.as_bytes())
            .map_err(|error| Error::io("keep a recovery copy", &error))
    }

    pub fn origin(&self) -> Origin {
        let first_line = File::open(self.path())
            .ok()
            .and_then(|file| io::BufRead::lines(io::BufReader::new(file)).next()?.ok());
        first_line
            .and_then(|line| serde_json::from_str(line.strip_prefix("//")?).ok())
            .unwrap_or_default()
    }

    /// The work, as unsaved changes to its file. That file is not touched.
    pub fn recover(&self) -> Result<Document, Error> {
        let (opened, origin) = (documents::open_file(&Disk, &self.path())?, self.origin());
        let format = if origin.is_json { Format::Json } else { Format::Ron };
        let mut document = Document::new(opened.contents, origin.file.map(|path| (path, format)));
        document.mark_unsaved();
        Ok(document)
    }

    pub fn holds_lesson(&self) -> bool {
        fs::read(self.path())
            .is_ok_and(|copy| exchange::sort_of(&copy) == Some(exchange::FileSort::Lesson))
    }

    /// If the work is a lesson.
    pub fn recover_lesson(&self) -> Option<(Lesson, Option<Sighting>)> {
        let lesson = documents::open_file(&Disk, &self.path()).ok()?.lesson?;
        let Origin { file, stamp, .. } = self.origin();
        Some((lesson, file.map(|path| Sighting { path, stamp })))
    }

    pub fn clear(&self) {
        // If it cannot be removed it is offered once more, which loses nothing.
        let _ = fs::remove_file(self.path());
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.lock_path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::examples::example;

    #[test]
    fn a_copy_is_offered_only_once_its_window_is_gone_and_only_to_one_other() {
        let folder = tempfile::tempdir().unwrap();
        let document = Document::of_level(example(1));
        let [first, second] = ["one\nline", "two"].map(|name| {
            let slot = Slot::new(folder.path()).unwrap();
            slot.write(&Origin { name: name.into(), ..Origin::default() }, document.draft())
                .unwrap();
            slot
        });
        assert!(Slot::orphans(folder.path()).is_empty());
        drop(first);
        let orphans = Slot::orphans(folder.path());
        assert!(
            orphans.len() == 1
                && orphans[0].origin().name == "one\nline"
                && Slot::orphans(folder.path()).is_empty()
        );
        let recovered = orphans[0].recover().unwrap();
        assert!(
            recovered.draft() == document.draft()
                && recovered.has_unsaved_changes()
                && second.path().exists()
        );
    }
}
