//! Reads a file of any format from storage, with the further files that it names.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::exchange::{self, Import, Opened, Recognised};
use crate::host::Storage;
use crate::level::Error;

pub(crate) fn recognise_file(storage: &dyn Storage, path: &Path) -> Result<Recognised, Error> {
    exchange::recognise(&storage.read_file(path)?, path, &|linked| storage.read_linked(linked))
}

/// The same, for a job.
pub(super) async fn recognise_in_slices(
    storage: &dyn Storage,
    path: &Path,
) -> Result<Recognised, Error> {
    let bytes = storage.read_file(path)?;
    match exchange::open_sound_ron(&bytes).await {
        Some(opened) => Ok(Recognised::Whole(opened)),
        None => exchange::recognise(&bytes, path, &|linked| storage.read_linked(linked)),
    }
}

/// For a text that the user says is a grid.
pub(crate) fn read_as_grid(storage: &dyn Storage, path: &Path) -> Result<Import, Error> {
    Ok(exchange::as_grid(&storage.read_file(path)?, path))
}

/// With every choice of an import guessed.
pub(crate) fn open_file(storage: &dyn Storage, path: &Path) -> Result<Opened, Error> {
    exchange::open(&storage.read_file(path)?, path, &|linked| storage.read_linked(linked))
}

/// Of files that were chosen together, those that no other one names as its tileset, picture or level.
pub(super) fn without_companions(storage: &dyn Storage, mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let named = RefCell::new(HashSet::new());
    for path in paths.iter().filter(|_| paths.len() > 1) {
        let own = storage.resolve(path, true);
        // A map of Carom's own is read without the picture that was exported with it.
        named.borrow_mut().insert(storage.resolve(&path.with_extension("tiles.png"), true));
        let noting = |linked: &Path| {
            named.borrow_mut().extend(Some(storage.resolve(linked, true)).filter(|at| *at != own));
            storage.read_linked(linked)
        };
        // What is wrong with a file is reported when it is opened.
        let _ =
            storage.read_file(path).and_then(|bytes| exchange::recognise(&bytes, path, &noting));
    }
    let is_companion = |path: &PathBuf| named.borrow().contains(&storage.resolve(path, true));
    if !paths.iter().all(is_companion) {
        paths.retain(|path| !is_companion(path));
    }
    paths
}
