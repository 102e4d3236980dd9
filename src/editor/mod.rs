//! The open document, its history, the tools that edit it and the run that plays it. No egui.

mod clipboard;
mod commands;
pub(crate) mod definitions;
mod document;
mod edit;
pub(crate) mod examples;
pub(crate) mod groups;
mod pack;
mod placement;
pub(crate) mod playtests;
pub(crate) mod presets;
mod problem_list;
mod run;
mod selection;
mod session;
mod tools;
pub(crate) mod triggers;

#[cfg(test)]
mod tests;

pub(crate) use clipboard::{Clash, PasteChoice};
pub(crate) use pack::sharing::{self, SharingChange, Standing};
pub(crate) use pack::{Consequence, LevelChange, Proposal, Shared};
pub(crate) use placement::Lattice;
pub(crate) use placement::{
    Axis, Drag, Grip, Handles, Placed, Snap, Thing, match_portals, tidy_shape,
};
pub(crate) use run::Run;
pub(crate) use selection::{Arrangement, Choice, Guards, centre_on_resize, turn_together};
pub(crate) use session::{Question, Session};
pub(crate) use tools::{Cursor, Pointer, Preview, Tool, ToolOption};
