//! The open document, its history, the tools that edit it and the run that plays it. No egui.

mod arrange;
mod clipboard;
pub(crate) mod definitions;
mod document;
pub(crate) mod examples;
mod figures;
mod footprint;
mod gesture;
mod handles;
mod imports;
mod lattice;
mod pack;
mod paste;
pub(crate) mod playtests;
pub(crate) mod presets;
pub(crate) mod recovery;
mod run;
pub(crate) mod saving;
mod session;
mod sharing;
mod symmetry;
mod timeline;

#[cfg(test)]
mod tests;

pub(crate) use arrange::Arrangement;
pub(crate) use document::{Document, Draft};
pub(crate) use gesture::{Gesture, Pointer};
pub(crate) use handles::{Drag, Grip, Handles, Placed, Snap, tidy_shape};
pub(crate) use lattice::Lattice;
pub(crate) use pack::LevelChange;
pub(crate) use paste::{Clash, PasteChoice};
pub(crate) use run::Run;
pub(crate) use session::{Question, Session, Tool};
pub(crate) use sharing::{Consequence, Proposal, Shared};
pub(crate) use symmetry::Symmetry;
