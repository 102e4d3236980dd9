use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;

use super::definitions::Sort;
use super::document::UNDO_BYTES;
use super::paste::Paste;
use super::playtests::Playtests;
use super::saving::{Sighting, Stamp};
use super::{Document, Gesture, Handles, Lattice, Placed, Proposal, Run, Shared, Snap, Symmetry};
use crate::analysis::{Culprit, Problem, problems};
use crate::exchange::is_stock;
use crate::geometry::{Aabb, Body, Pose, tidy};
use crate::host::Host;
use crate::level::{Block, BlockId, Level, Loot, Point};
use crate::sim::{Replay, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Select,
    Brush,
    Eraser,
    Line,
    Rectangle,
    Ellipse,
    Arc,
    Fill,
    Eyedropper,
    /// Lays copies of what was selected when it was chosen.
    Stamp,
    /// Gives blocks a drop.
    PowerUp,
    /// The pointer drives the paddle.
    Paddle,
}

/// An edit that waits for the user's answer.
#[derive(Clone, Debug)]
pub(crate) enum Question {
    Paste(Paste),
    ApplyToAll(Shared, Vec<Proposal>),
}

/// One open document with everything that goes with editing it.
pub(crate) struct Session {
    pub document: Document,
    pub run: Run,
    pub playtests: Playtests,
    pub tool: Tool,
    /// The kind that the brush paints and the Blocks panel edits.
    pub kind: String,
    pub lattice: Lattice,
    pub symmetry: Symmetry,
    /// Whether rectangles and ellipses are whole, or only rims.
    pub fills_figures: bool,
    pub arc_degrees: f64,
    /// What the power-up brush gives.
    pub loot: Option<Loot>,
    /// Names of layers whose blocks the tools leave alone; and of those that are also not drawn.
    pub locked: BTreeSet<String>,
    pub hidden: BTreeSet<String>,
    pub(super) stamp_blocks: Vec<Block>,
    /// How the document's file looked when it was last read or written.
    pub stamp: Option<Stamp>,
    /// The file that the document was made from, if Save does not write to it.
    pub source: Option<Sighting>,
    /// The replay that the document was opened from, until it has been watched.
    pub replay: Option<Box<Replay>>,
    pub gesture: Gesture,
    /// Something to tell the user, such as why an edit was refused.
    pub notice: Option<String>,
    pub question: Option<Question>,
    /// How many dropped undo steps the user has been told of.
    reported_dropped_steps: usize,
    selection: BTreeSet<BlockId>,
    handles: Option<Handles>,
    /// The level that the run, the selection and the kind were last brought in line with.
    synced: (usize, Arc<Level>),
    level_count: usize,
    problems: (Option<Arc<Level>>, Vec<Problem>),
}

impl Session {
    pub fn new(document: Document, host: &Host) -> Self {
        let world = World::from_valid(document.level(), 0);
        Self::with_world(document, world, host)
    }

    /// `world` is a fresh one of the document's current level, which a background job may have built.
    pub fn with_world(document: Document, world: World, host: &Host) -> Self {
        let level = document.level().clone();
        Self {
            run: Run::new(&level, world, host.clock.clone()),
            playtests: Playtests::new(host.clone()),
            tool: Tool::Brush,
            kind: level.kinds.names().next().unwrap_or_default().into(),
            lattice: Lattice::default(),
            symmetry: Symmetry::default(),
            fills_figures: true,
            arc_degrees: 360.0,
            loot: level.power_ups.names().next().map(|name| Loot::PowerUp(name.into())),
            locked: BTreeSet::new(),
            hidden: BTreeSet::new(),
            stamp_blocks: Vec::new(),
            stamp: None,
            source: None,
            replay: None,
            gesture: Gesture::Idle,
            notice: None,
            question: None,
            reported_dropped_steps: 0,
            selection: BTreeSet::new(),
            handles: None,
            synced: (document.current(), level.clone()),
            level_count: document.draft().levels.len(),
            problems: (None, Vec::new()),
            document,
        }
    }

    pub fn take_tool(&mut self, tool: Tool) {
        self.release();
        if tool == Tool::Stamp && !self.selection.is_empty() {
            self.stamp_blocks = self.selected_blocks().cloned().collect();
        }
        if tool == Tool::Stamp && self.stamp_blocks.is_empty() {
            self.notice = Some("Select some blocks first, and then stamp copies of them".into());
            return;
        }
        self.tool = tool;
    }

    pub(super) fn snap(&self, unsnapped: bool) -> Snap {
        let on_grid =
            Snap { travel: self.lattice.cell / 2.0, size: self.lattice.cell / 4.0, degrees: 15.0 };
        if unsnapped { Snap::FINE } else { on_grid }
    }

    /// Whether it exists, and its layer is neither locked nor hidden.
    pub fn is_editable(&self, id: BlockId) -> bool {
        let is_guarded = |kind: &crate::level::Kind| {
            self.locked.contains(&kind.layer) || self.hidden.contains(&kind.layer)
        };
        self.level().blocks.get(id).is_some_and(|block| {
            (self.locked.is_empty() && self.hidden.is_empty())
                || !self.level().kinds.get(&block.kind).is_some_and(is_guarded)
        })
    }

    pub fn level(&self) -> &Arc<Level> {
        self.document.level()
    }

    /// Every change to a level comes through here. Returns whether it was allowed.
    pub fn edit(&mut self, name: &str, change: impl FnOnce(&mut Level)) -> bool {
        let result = self.document.edit(name, change);
        if let Err(fault) = &result {
            self.notice = Some(format!("Not changed: {}", fault.cause()));
        }
        self.sync();
        result.is_ok()
    }

    /// Acts on the document as a whole, such as to undo. Any drag is dropped first.
    pub fn with_document(&mut self, act: impl FnOnce(&mut Document)) {
        self.gesture = Gesture::Idle;
        act(&mut self.document);
        self.sync();
    }

    /// Ends the undo step that is open.
    pub fn commit(&mut self) {
        self.document.commit();
        self.sync();
    }

    fn report_dropped_steps(&mut self) {
        const OPENING: &str = "Undo keeps up to";
        let dropped = self.document.dropped_steps();
        if std::mem::replace(&mut self.reported_dropped_steps, dropped) < dropped {
            let steps =
                if dropped == 1 { "oldest step".into() } else { format!("{dropped} oldest steps") };
            let limit = UNDO_BYTES >> 20;
            // It follows what the edit itself has to say, and replaces an earlier one of its kind.
            let notice = self.notice.take().unwrap_or_default();
            let other =
                notice.split(OPENING).next().unwrap_or_default().trim_end_matches(['.', ' ']);
            let stop = if other.is_empty() { "" } else { ". " };
            self.notice = Some(format!(
                "{other}{stop}{OPENING} {limit} MiB, so the {steps} can no longer be undone."
            ));
        }
    }

    /// Brings the run, the tools and the selection in line with the document, after any change to it.
    pub fn sync(&mut self) {
        self.report_dropped_steps();
        let (index, level) = (self.document.current(), self.level().clone());
        let count = std::mem::replace(&mut self.level_count, self.document.draft().levels.len());
        if Arc::ptr_eq(&level, &self.synced.1) {
            self.synced.0 = index;
            return;
        }
        // The same place holds another level once one has been added or deleted.
        if index == self.synced.0 && count == self.document.draft().levels.len() {
            self.run.set_level(&level);
        } else {
            self.run.start_on(&level);
            self.selection.clear();
        }
        if level.kinds.get(&self.kind).is_none() {
            let same_place =
                self.synced.1.kinds.index_of(&self.kind).and_then(|index| level.kinds.at(index));
            self.kind = same_place.or(level.kinds.at(0)).map_or("", |(name, _)| name).into();
        }
        self.synced = (index, level);
        let selection = std::mem::take(&mut self.selection);
        self.select(selection);
    }

    /// They are looked for again once a gesture is over.
    pub fn problems(&mut self) -> &[Problem] {
        let is_stale =
            self.problems.0.as_ref().is_none_or(|checked| !Arc::ptr_eq(checked, self.level()));
        if is_stale && !self.document.is_mid_gesture() {
            let mut found = problems(self.run.world());
            // Kinds that are not in use are a palette, and no problem.
            for sort in [Sort::PowerUp, Sort::Table]
                .into_iter()
                .filter(|sort| !sort.names(self.level()).is_empty())
            {
                let message = |name: String| format!("nothing drops the {} {name:?}", sort.noun());
                let is_stock = |name: &String| {
                    self.level().power_ups.get(name).is_some_and(|one| is_stock(name, one))
                };
                found.extend(
                    sort.unused(self.level())
                        .into_iter()
                        .filter(|name| !is_stock(name))
                        .take(5)
                        .map(|name| {
                            let index = self
                                .level()
                                .power_ups
                                .index_of(&name)
                                .filter(|_| sort == Sort::PowerUp);
                            Problem {
                                culprit: index.map_or(Culprit::Tables, Culprit::PowerUp),
                                message: message(name),
                            }
                        }),
                );
            }
            self.problems = (Some(self.level().clone()), found);
        }
        &self.problems.1
    }

    pub fn selection(&self) -> &BTreeSet<BlockId> {
        &self.selection
    }

    pub fn selected_blocks(&self) -> impl Iterator<Item = &Block> {
        self.selection.iter().filter_map(|&id| self.level().blocks.get(id))
    }

    pub fn select(&mut self, ids: impl IntoIterator<Item = BlockId>) {
        self.selection = ids.into_iter().filter(|&id| self.is_editable(id)).collect();
        self.handles = Handles::around(self.selected_blocks().map(Placed::of_block));
    }

    pub fn handles(&self) -> Option<&Handles> {
        self.handles.as_ref().filter(|_| self.tool == Tool::Select)
    }

    /// The topmost block at `point`, standing or destroyed. A mover is found at its start and where it is.
    pub fn block_at(&self, point: DVec2) -> Option<BlockId> {
        let world = self.run.world();
        let covers = |id: &BlockId| {
            let now = world
                .block(*id)
                .map(|now| Body::new(&now.block.shape, Pose::new(now.at.vec(), now.angle)));
            let start = self.level().blocks.get(*id).map(Block::body);
            start.iter().chain(&now).any(|body| body.gap(point).distance <= 0.0)
        };
        world
            .blocks_starting_near(Aabb::of_disc(point, 0.0))
            .filter(|&id| self.is_editable(id))
            .filter(covers)
            .max()
    }

    /// The blocks that overlap `area` at the start, by more than a touch.
    pub fn blocks_in(&self, area: Aabb) -> BTreeSet<BlockId> {
        let overlaps = |id: &BlockId| {
            self.level().blocks.get(*id).is_some_and(|block| {
                area.contains(block.at.vec())
                    && !matches!(block.shape, crate::level::Shape::Polygon(_))
                    || crate::geometry::manifold(&block.body(), &Body::Box(area)).separation < -1e-3
            })
        };
        self.run.world().blocks_starting_near(area).filter(overlaps).collect()
    }

    pub fn edit_selected(&mut self, name: &str, change: impl Fn(&mut Block)) {
        let ids = self.selection.clone();
        self.edit(name, |level| {
            ids.iter().for_each(|&id| _ = level.blocks.get_mut(id).map(&change))
        });
    }

    pub fn delete_selected(&mut self) {
        let ids = self.selection.clone();
        self.edit("Delete blocks", |level| ids.iter().for_each(|&id| _ = level.blocks.remove(id)));
    }

    pub fn nudge_selected(&mut self, by: DVec2) {
        self.edit_selected("Nudge blocks", |block| {
            block.at = Point::of((block.at.vec() + by).map(tidy))
        });
    }
}
