//! Packs and lessons as files that are opened and saved.

mod read;

pub(crate) use read::{open_file, recognise_file};
