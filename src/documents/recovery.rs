//! Copies of unsaved work, kept outside the user's folders and offered after a crash.
//!
//! Each window holds a lock on its own copy. The system drops that lock however the process ends, so
//! a copy that can be locked is one whose window is gone.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::document::Revision;
use super::open_file::OpenFile;
use super::{Content, Document, OpenDocument, open_file};
use crate::exchange::{self, FileSort, Format};
use crate::host::{Host, Job, JobState, Lock, Platform, Sighting, Stamp, Storage};
use crate::level::Error;
use crate::level::file::read;
use crate::slices::at_once;

/// From a change to the writing of its copy, in seconds.
const COPY_AFTER: f64 = 1.5;

fn failure(error: &std::io::Error) -> Error {
    Error::io("keep a recovery copy", error)
}

/// The comment on a copy's first line. The rest is an ordinary level, pack or lesson.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Origin {
    name: String,
    file: Option<PathBuf>,
    /// How that file looked when the work was based on it.
    stamp: Option<Stamp>,
    is_json: bool,
    /// The level or the step that was on show.
    page: usize,
    /// It equals that file, which a browser cannot open again by itself.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_saved: bool,
}

/// One document's place in the recovery folder.
struct Slot {
    storage: Arc<dyn Storage>,
    lock_path: PathBuf,
    /// Counts the writes and removals that have been asked for. Only the latest is carried out.
    turn: Mutex<u64>,
    _lock: Lock,
}

impl Slot {
    fn claim(storage: &Arc<dyn Storage>, lock_path: PathBuf, waits: bool) -> std::io::Result<Self> {
        let lock = storage.lock(&lock_path, waits)?;
        Ok(Self { storage: storage.clone(), lock_path, turn: Mutex::new(0), _lock: lock })
    }

    fn new(storage: &Arc<dyn Storage>, folder: &Path) -> std::io::Result<Self> {
        storage.create_folder(folder)?;
        let name = format!("work-{:016x}.lock", RandomState::new().hash_one(0));
        Self::claim(storage, folder.join(name), true)
    }

    fn path(&self) -> PathBuf {
        self.lock_path.with_extension("ron")
    }

    /// Returns the write, which does nothing once another has been asked for or the copy is cleared.
    fn prepare(
        self: &Arc<Self>,
        document: &dyn OpenDocument,
    ) -> impl Future<Output = Result<(), Error>> + use<> {
        let file = document.file();
        let origin = Origin {
            name: document.name(),
            file: file.map(|file| self.storage.resolve(&file.seen.path, false)),
            stamp: file.and_then(|file| file.seen.stamp),
            is_json: file.is_some_and(|file| file.format == Format::Json),
            page: document.shown_page(),
            is_saved: !document.has_unsaved_changes(),
        };
        let (slot, snapshot) = (self.clone(), document.snapshot());
        let own_turn = self.take_turn(|_| ());
        async move {
            // A path that is not text is left out, and the copy is then offered as untitled.
            let header = serde_json::to_string(&origin).unwrap_or_default();
            let ron = exchange::join((snapshot.to_pieces)(Format::Ron)?).await?;
            let text = format!("// {header}\n{ron}");
            read::check_size_to_write(text.len())?;
            let turn = slot.turn.lock().unwrap_or_else(PoisonError::into_inner);
            if *turn == own_turn {
                slot.storage
                    .write(&slot.path(), text.as_bytes())
                    .map_err(|error| failure(&error))?;
            }
            Ok(())
        }
    }

    fn take_turn(&self, act: impl FnOnce(&Self)) -> u64 {
        let mut turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        *turn += 1;
        act(self);
        *turn
    }

    fn clear(&self) {
        // If it cannot be removed it is offered once more, which loses nothing.
        self.take_turn(|slot| _ = slot.storage.remove(&slot.path()));
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let _ = self.storage.remove(&self.lock_path);
    }
}

/// A copy that no running window owns. It is this window's until it is dropped.
pub(super) struct Orphan {
    slot: Slot,
    origin: Origin,
    pub is_lesson: bool,
}

impl Orphan {
    /// Oldest first.
    pub fn all(host: &Host) -> Vec<Self> {
        let storage = &host.storage;
        let mut copies =
            host.recovery_folder.as_deref().map(|folder| storage.list(folder)).unwrap_or_default();
        copies.retain(|path| path.extension().is_some_and(|ending| ending == "ron"));
        copies.sort_by_cached_key(|path| storage.stamp(path));
        let claim = |path: PathBuf| {
            let slot = Slot::claim(storage, path.with_extension("lock"), false).ok()?;
            let bytes = storage.read(&path).unwrap_or_default();
            let header =
                bytes.split(|byte| *byte == b'\n').next().and_then(|line| line.strip_prefix(b"//"));
            let origin =
                header.and_then(|header| serde_json::from_slice(header).ok()).unwrap_or_default();
            Some(Self {
                slot,
                origin,
                is_lesson: exchange::sort_of(&bytes) == Some(FileSort::Lesson),
            })
        };
        copies.into_iter().filter_map(claim).collect()
    }

    pub fn name(&self) -> &str {
        &self.origin.name
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub fn is_saved(&self) -> bool {
        self.origin.is_saved
    }

    pub fn is_of(&self, file: &Path) -> bool {
        self.origin.file.as_deref() == Some(file)
    }

    pub fn discard(self) {
        self.slot.clear();
    }
}

/// With whether it is unsaved.
fn state_of(document: &dyn OpenDocument) -> (Revision, bool) {
    (document.revision(), document.has_unsaved_changes())
}

/// None if the document needs no copy. On the site, one that has a file needs it to outlast a reload.
fn folder_for<'a>(document: &dyn OpenDocument, host: &'a Host) -> Option<&'a Path> {
    let is_out_of_reach = host.platform == Platform::Site && document.file().is_some();
    host.recovery_folder.as_deref().filter(|_| document.has_unsaved_changes() || is_out_of_reach)
}

/// Keeps a copy of one document while it has unsaved changes.
#[derive(Default)]
pub(super) struct RecoveryCopy {
    slot: Option<Arc<Slot>>,
    copied: Option<(Revision, bool)>,
    due_at: Option<f64>,
    writing: Option<Job<Result<(), Error>>>,
}

impl RecoveryCopy {
    /// The work, as unsaved changes to its file, which is not touched. The orphan becomes this copy,
    /// so that the work is never without one.
    pub fn adopt<C: Content>(&mut self, orphan: Orphan) -> Result<Document<C>, Error> {
        let Orphan { slot, origin, .. } = orphan;
        let mut document = Document::new(C::of_file(open_file(&*slot.storage, &slot.path())?)?);
        let format = if origin.is_json { Format::Json } else { Format::Ron };
        // The file may have been worked on since, and that is then asked about.
        let seen = origin.file.map(|path| Sighting { path, stamp: origin.stamp });
        let file = seen.map(|seen| OpenFile { seen, format, sort: document.sort() });
        document.set_file(file, origin.is_saved.then(|| document.revision()));
        document.turn_to(origin.page);
        self.forget();
        (self.slot, self.copied) = (Some(slot.into()), Some(state_of(&document)));
        Ok(document)
    }

    /// For when the work has been saved or given up.
    pub fn forget(&mut self) {
        (self.writing, self.due_at) = (None, None);
        if self.copied.take().is_some() {
            self.slot.iter().for_each(|slot| slot.clear());
        }
    }

    fn prepare(
        &mut self,
        document: &dyn OpenDocument,
        host: &Host,
        folder: &Path,
    ) -> Result<impl Future<Output = Result<(), Error>> + use<>, Error> {
        (self.copied, self.due_at) = (Some(state_of(document)), None);
        let slot = match self.slot.take() {
            Some(slot) => slot,
            None => Slot::new(&host.storage, folder).map_err(|error| failure(&error))?.into(),
        };
        Ok(self.slot.insert(slot).prepare(document))
    }

    /// Writes the copy a moment after each change. Returns the seconds until it has to be called again.
    pub fn keep_up(
        &mut self,
        document: &dyn OpenDocument,
        host: &Host,
        now: f64,
    ) -> Result<Option<f64>, Error> {
        let Some(folder) = folder_for(document, host) else {
            self.forget();
            return Ok(None);
        };
        match self.writing.take().map(|job| (job.poll(), job)) {
            Some((JobState::Running, job)) => self.writing = Some(job),
            Some((JobState::Done(written), _)) => written?,
            Some((JobState::Failed, _)) | None => {}
        }
        if self.copied == Some(state_of(document)) {
            return Ok(None);
        }
        let due_at = *self.due_at.get_or_insert(now + COPY_AFTER);
        if now < due_at || self.writing.is_some() {
            return Ok(Some((due_at - now).max(0.1)));
        }
        self.writing = Some(host.start_sliced(self.prepare(document, host, folder)?));
        Ok(None)
    }

    /// For when the program is about to end.
    pub fn write_now(&mut self, document: &dyn OpenDocument, host: &Host) -> Result<(), Error> {
        match folder_for(document, host) {
            Some(folder) => at_once(self.prepare(document, host, folder)?),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::documents::Draft;
    use crate::level::Level;

    fn unsaved(name: &str) -> Document {
        let mut document = Document::of_level(Level { name: name.into(), ..Level::default() });
        document.mark_unsaved();
        document
    }

    #[test]
    fn a_copy_is_offered_only_once_its_window_is_gone_and_only_to_one_other() {
        let folder = tempfile::tempdir().unwrap();
        let on_disk = Host { recovery_folder: Some(folder.path().into()), ..Host::headless() };
        for host in [on_disk, Host::in_memory()] {
            let [first, _second] = ["one\nline", "two"].map(|name| {
                let mut copy = RecoveryCopy::default();
                copy.write_now(&unsaved(name), &host).unwrap();
                copy
            });
            assert!(Orphan::all(&host).is_empty());
            drop(first);
            let mut orphans = Orphan::all(&host);
            assert!(
                orphans.len() == 1
                    && orphans[0].name() == "one\nline"
                    && Orphan::all(&host).is_empty()
            );
            let recovered: Document<Draft> =
                RecoveryCopy::default().adopt(orphans.remove(0)).unwrap();
            assert!(
                recovered.draft() == unsaved("one\nline").draft()
                    && recovered.has_unsaved_changes()
            );
        }
    }

    #[test]
    fn a_write_that_is_overtaken_by_a_save_leaves_no_copy() {
        let (host, mut copy) = (Host::in_memory(), RecoveryCopy::default());
        let write = copy.prepare(&unsaved("a"), &host, "/recovery".as_ref()).unwrap();
        copy.forget();
        at_once(write).unwrap();
        drop(copy);
        assert!(Orphan::all(&host).is_empty());
    }
}
