//! Reading, writing and migrating Carom's own files.

mod pieces;
pub(crate) mod read;
pub(crate) mod schema_key;
mod sort;
pub(crate) mod source;
pub(crate) mod stored;
pub(crate) mod version;
pub(crate) mod write;

#[cfg(test)]
mod schema;

pub(crate) use pieces::Pieces;
pub(crate) use sort::FileSort;
