//! Files in a browser. A path from the root is Carom's own, and is kept in `localStorage`. Any other
//! is the user's: reading takes the file of that name that they gave, and writing downloads one.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::bridge::{self, Refusal};
use crate::host::{Entry, Lock, Stamp, Storage, Waker, Watch, WriteFailure};

pub(super) const PLAYER_FOLDER: &str = "/player";
/// A map may name its tileset by a path from the root too.
const OWN_FOLDERS: [&str; 2] = ["/settings", "/recovery"];

pub(super) struct BrowserStorage;

fn key_of(path: &Path) -> Option<&str> {
    path.to_str().filter(|_| OWN_FOLDERS.iter().any(|folder| path.starts_with(folder)))
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

impl From<Refusal> for io::Error {
    fn from(refusal: Refusal) -> Self {
        Self::other(match refusal.name().as_deref() {
            Some("QuotaExceededError") => "the browser's storage is full",
            _ => "the browser forbids this page to store anything",
        })
    }
}

/// A value is the time of its writing, in milliseconds since 1970, on a line above its text.
fn read_kept(key: &str) -> io::Result<(Duration, String)> {
    let value = bridge::read_kept(key)?.ok_or(ErrorKind::NotFound)?;
    let (time, text) = value.split_once('\n').unwrap_or(("", &value));
    Ok((Duration::from_millis(time.parse().unwrap_or(0)), text.into()))
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match key_of(path) {
        Some(key) => {
            let now = bridge::milliseconds_since_1970() as u64;
            bridge::keep(key, &format!("{now}\n{}", String::from_utf8_lossy(bytes)))?;
        }
        None => bridge::download(name_of(path), bytes),
    }
    Ok(())
}

struct HeldLock(String);

impl Drop for HeldLock {
    fn drop(&mut self) {
        bridge::unlock(&self.0);
    }
}

/// A page is not told when a file that it was given changes.
struct NoWatch;

impl Watch for NoWatch {
    fn take_change(&self) -> bool {
        false
    }
}

impl Storage for BrowserStorage {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match key_of(path) {
            Some(key) => Ok(read_kept(key)?.1.into_bytes()),
            None if path.starts_with(PLAYER_FOLDER) => Ok(bridge::player().into_bytes()),
            None => bridge::read_given(name_of(path)).ok_or_else(|| {
                io::Error::new(ErrorKind::NotFound, "it is not among the files that were chosen")
            }),
        }
    }

    /// A backup comes before the file that it is of, so a failure between the two loses nothing.
    fn write_together<'a>(&self, files: &[(&'a Path, &[u8])]) -> Result<(), WriteFailure<'a>> {
        files
            .iter()
            .try_for_each(|&(path, bytes)| write(path, bytes).map_err(|error| (path, error)))
    }

    /// None for the user's files, since a download replaces nothing.
    fn entry(&self, path: &Path) -> Option<Entry> {
        match read_kept(key_of(path)?) {
            Ok((time, text)) => Some(Entry::File(Stamp(Some(time), text.len() as u64))),
            Err(_) => (!self.list(path).is_empty()).then_some(Entry::Folder),
        }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let keys = bridge::kept_keys().unwrap_or_default();
        let all = keys.iter().flat_map(|key| Path::new(key).ancestors());
        let inside: BTreeSet<&Path> = all.filter(|path| path.parent() == Some(folder)).collect();
        inside.into_iter().map(PathBuf::from).collect()
    }

    fn create_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        Ok(bridge::forget(key_of(path).ok_or(ErrorKind::NotFound)?)?)
    }

    fn resolve(&self, path: &Path, _: bool) -> PathBuf {
        key_of(path).unwrap_or(name_of(path)).into()
    }

    /// A page cannot wait, so with `waits` it goes ahead, and holds the lock when its turn comes.
    fn lock(&self, path: &Path, waits: bool) -> io::Result<Lock> {
        let key = key_of(path).ok_or(ErrorKind::Unsupported)?;
        if !waits && bridge::is_locked_elsewhere(key) {
            return Err(ErrorKind::WouldBlock.into());
        }
        bridge::lock(key);
        Ok(Box::new(HeldLock(key.into())))
    }

    fn watch(&self, _: &Path, _: Waker) -> Box<dyn Watch> {
        Box::new(NoWatch)
    }
}
