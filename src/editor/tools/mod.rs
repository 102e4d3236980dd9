//! The tools: their settings, and what each does with the pointer and says about it.
//!
//! A tool changes nothing but its own state. It reads a [`LevelView`] and returns [`Request`]s.

mod drops;
mod figures;
mod gesture;
mod grab;
mod laying;
mod sketch;
mod symmetry;
mod tool;

pub(crate) use gesture::{Pointer, Preview};
pub(crate) use symmetry::Symmetry;
pub(crate) use tool::{Cursor, Tool, ToolOption};

use super::edit::Edit;
use super::placement::Lattice;
use super::selection::{Assembly, Choice, LevelView};
use super::triggers::Clause;
use crate::level::{Level, Loot};
use gesture::Gesture;

/// What a tool wants done.
pub(super) enum Request {
    Edit(Edit),
    Select(Choice),
    /// An edit of this name, which says what to select afterwards.
    Make(&'static str, Box<dyn FnOnce(&mut Level) -> Choice>),
    Notice(&'static str),
}

pub(crate) struct Tools {
    pub active: Tool,
    /// The kind that the brush paints and the Blocks panel edits.
    pub kind: String,
    pub lattice: Lattice,
    pub symmetry: Symmetry,
    /// Whether rectangles and ellipses are whole, or only rims.
    pub fills_figures: bool,
    pub arc_degrees: f64,
    /// What the power-up brush gives.
    pub loot: Option<Loot>,
    /// What the stamp lays copies of.
    stamp: Assembly,
    /// The next click picks what this is about, whatever the tool.
    pub aim: Option<Clause>,
    gesture: Gesture,
}

impl Tools {
    pub(super) fn new(level: &Level) -> Self {
        Self {
            active: Tool::Brush,
            kind: level.kinds.names().next().unwrap_or_default().into(),
            lattice: Lattice::fitting(level),
            symmetry: Symmetry::default(),
            fills_figures: true,
            arc_degrees: 360.0,
            loot: level.power_ups.names().next().map(|name| Loot::PowerUp(name.into())),
            stamp: Assembly::default(),
            aim: None,
            gesture: Gesture::Idle,
        }
    }

    /// Makes `tool` the active one, unless it has nothing to work with.
    pub(super) fn take(&mut self, tool: Tool, view: LevelView) -> Vec<Request> {
        if tool == Tool::Stamp && !view.selection.is_empty() {
            self.stamp = Assembly::of_selection(view).unnamed();
        }
        if tool == Tool::Stamp && self.stamp.is_empty() {
            return vec![Request::Notice(
                "Select some blocks first, or choose a preset under Stamps in the Blocks panel",
            )];
        }
        (self.active, self.aim) = (tool, None);
        Vec::new()
    }

    pub(super) fn load_stamp(&mut self, stamp: Assembly) {
        (self.stamp, self.active) = (stamp.unnamed(), Tool::Stamp);
    }

    /// A kind that `new` no longer has gives way to the one in its place, or else to the first.
    pub(super) fn follow(&mut self, old: &Level, new: &Level) {
        self.aim.take_if(|clause| clause.prompt(new).is_none());
        if new.kinds.get(&self.kind).is_none() {
            let same_place = old.kinds.index_of(&self.kind).and_then(|index| new.kinds.at(index));
            self.kind = same_place.or(new.kinds.at(0)).map_or("", |(name, _)| name).into();
        }
    }
}
