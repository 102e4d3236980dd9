//! Reads a file of any format from storage, with the further files that it names.

use std::path::Path;

use crate::exchange::{self, Import, Opened, Recognised};
use crate::host::Storage;
use crate::level::Error;

pub(crate) fn recognise_file(storage: &dyn Storage, path: &Path) -> Result<Recognised, Error> {
    exchange::recognise(&storage.read_file(path)?, path, &|linked| storage.read_linked(linked))
}

/// For a text that the user says is a grid.
pub(crate) fn read_as_grid(storage: &dyn Storage, path: &Path) -> Result<Import, Error> {
    Ok(exchange::as_grid(&storage.read_file(path)?, path))
}

/// With every choice of an import guessed.
pub(crate) fn open_file(storage: &dyn Storage, path: &Path) -> Result<Opened, Error> {
    exchange::open(&storage.read_file(path)?, path, &|linked| storage.read_linked(linked))
}
