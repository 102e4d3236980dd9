//! Reads a file of any format from storage, with the further files that it names.

use std::path::Path;

use crate::exchange::{self, Opened, Recognised};
use crate::host::Storage;
use crate::level::Error;

pub(crate) fn recognise_file(storage: &dyn Storage, path: &Path) -> Result<Recognised, Error> {
    exchange::recognise(&storage.read_file(path)?, path, &|linked| storage.read_linked(linked))
}

/// With every choice of an import guessed.
pub(crate) fn open_file(storage: &dyn Storage, path: &Path) -> Result<Opened, Error> {
    exchange::open(&storage.read_file(path)?, path, &|linked| storage.read_linked(linked))
}
