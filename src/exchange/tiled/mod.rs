//! Tiled maps. The convention that carries a level's meaning is in `docs/other-formats.md`.

mod cells;
mod element;
mod figure;
mod read;
mod resources;
mod symbols;
#[cfg(test)]
pub(super) mod tests;
mod tileset;
mod write;

pub(super) use read::{read, read_json};
pub(super) use write::{cells_for, write};

/// The map's property for everything in a level but its blocks, as RON.
const SETTINGS: &str = "carom_settings";
/// An object's property for its block, as RON. It holds what Tiled has no place for, such as motion.
const EXACT_BLOCK: &str = "carom_block";
/// The properties of a tile or an object that say what it drops.
const POWER_UP: &str = "power_up";
const TABLE: &str = "table";
/// The class of a tile that gives a drop to the block under it, or leaves one waiting.
const DROP_CLASS: &str = "carom_drop";
