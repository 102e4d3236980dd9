//! What pressing, dragging and releasing in the viewport do, and what is shown meanwhile.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use glam::{DVec2, I64Vec2};

use super::tool::{Action, Hover};
use super::{Cursor, Request, Tool, Tools};
use crate::editor::edit::Edit;
use crate::editor::placement::{Drag, Grip, Handles, Placed};
use crate::editor::selection::LevelView;
use crate::geometry::Aabb;
use crate::level::{Block, BlockId};

/// The pointer, in field units, and what its buttons and modifier keys ask for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pointer {
    pub at: DVec2,
    /// The size of a pixel.
    pub pixel: f64,
    pub erases: bool,
    pub picks: bool,
    pub adds: bool,
    pub unsnapped: bool,
}

/// The dragged blocks as they were at the press.
type Originals = Arc<[(BlockId, Placed)]>;

/// What is under way between a press and its release.
#[derive(Debug)]
pub(super) enum Gesture {
    Idle,
    Painting {
        last: DVec2,
        done: HashSet<I64Vec2>,
    },
    /// Erasing, or with the power-up brush giving drops or taking them away.
    Wiping {
        last: DVec2,
        removes: bool,
    },
    /// Drawing a figure. Nothing is laid until the release.
    Drawing {
        from: DVec2,
        blocks: Vec<Block>,
    },
    Marquee {
        from: DVec2,
        to: DVec2,
        kept: BTreeSet<BlockId>,
    },
    Dragging {
        drag: Drag,
        originals: Originals,
        has_moved: bool,
    },
}

/// What the viewport draws for the active tool.
pub(crate) enum Preview<'a> {
    Nothing,
    /// Blocks that are about to be laid.
    Blocks(Cow<'a, [Block]>),
    Outline(&'a Block),
    Marquee(Aabb),
}

impl Tools {
    /// Starts a gesture. Its first [`drag`](Self::drag) is to the same place.
    pub(in crate::editor) fn press(&mut self, pointer: Pointer, view: LevelView) -> Vec<Request> {
        let (at, mut requests) = (pointer.at, Vec::new());
        self.gesture = match self.active.action() {
            Action::DrivePaddle => Gesture::Idle,
            Action::Select if pointer.erases => Gesture::Idle,
            Action::Select => grab(pointer, view, &mut requests),
            Action::PickKind => {
                self.pick_kind(at, view);
                self.active = Tool::Brush;
                Gesture::Idle
            }
            Action::Paint | Action::Draw(_) | Action::Erase | Action::GiveDrops
                if pointer.picks =>
            {
                self.pick_kind(at, view);
                Gesture::Idle
            }
            Action::Erase | Action::GiveDrops => {
                Gesture::Wiping { last: at, removes: pointer.erases }
            }
            Action::Paint | Action::Draw(_) if pointer.erases => {
                Gesture::Wiping { last: at, removes: true }
            }
            Action::Paint if !pointer.unsnapped => {
                Gesture::Painting { last: at, done: HashSet::new() }
            }
            Action::Paint | Action::Draw(_) => Gesture::Drawing { from: at, blocks: Vec::new() },
        };
        requests
    }

    pub(in crate::editor) fn drag(&mut self, pointer: Pointer, view: LevelView) -> Vec<Request> {
        let mut gesture = std::mem::replace(&mut self.gesture, Gesture::Idle);
        let requests = match &mut gesture {
            Gesture::Idle => Vec::new(),
            Gesture::Painting { last, done } => {
                let mut cells =
                    self.lattice.cells_between(std::mem::replace(last, pointer.at), pointer.at);
                cells.retain(|cell| done.insert(*cell));
                let blocks = cells.into_iter().map(|cell| self.cell_block(cell)).collect();
                self.lay("Paint blocks", self.with_images(blocks, view.level), view)
            }
            Gesture::Wiping { last, removes } => {
                self.wipe(std::mem::replace(last, pointer.at), pointer.at, *removes, view)
            }
            Gesture::Drawing { from, blocks } => {
                *blocks = self.figure(*from, pointer.at, pointer.unsnapped, view);
                Vec::new()
            }
            Gesture::Marquee { from, to, kept } => {
                *to = pointer.at;
                vec![Request::Select(&view.blocks_in(Aabb::between(*from, *to)) | kept)]
            }
            Gesture::Dragging { drag, originals, has_moved } => {
                // A click that wobbles is still a click.
                *has_moved |= drag.from.distance(pointer.at) > 3.0 * pointer.pixel;
                let edit =
                    has_moved.then(|| self.transform(drag.clone(), originals.clone(), pointer));
                edit.map(Request::Edit).into_iter().collect()
            }
        };
        self.gesture = gesture;
        requests
    }

    pub(in crate::editor) fn release(&mut self, view: LevelView) -> Vec<Request> {
        match std::mem::replace(&mut self.gesture, Gesture::Idle) {
            Gesture::Dragging {
                drag: Drag { grip: Grip::Move, from, .. },
                has_moved: false,
                ..
            } => {
                self.pick_kind(from, view);
                vec![Request::Select(view.block_at(from).into_iter().collect())]
            }
            Gesture::Drawing { blocks, .. } => self.lay("Draw blocks", blocks, view),
            Gesture::Idle
            | Gesture::Painting { .. }
            | Gesture::Wiping { .. }
            | Gesture::Marquee { .. }
            | Gesture::Dragging { .. } => Vec::new(),
        }
    }

    pub(in crate::editor) fn drop_gesture(&mut self) {
        self.gesture = Gesture::Idle;
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.gesture, Gesture::Idle)
    }

    /// Whether the gesture needs every place that the pointer passes, and not only the last.
    pub fn is_stroking(&self) -> bool {
        match self.gesture {
            Gesture::Painting { .. } | Gesture::Wiping { .. } => true,
            Gesture::Idle
            | Gesture::Drawing { .. }
            | Gesture::Marquee { .. }
            | Gesture::Dragging { .. } => false,
        }
    }

    /// The selection's handles, if the active tool has any use for them.
    pub fn handles<'a>(&self, view: LevelView<'a>) -> Option<&'a Handles> {
        view.selection.handles().filter(|_| self.active.selects())
    }

    /// `hover` is where the pointer is, while it holds nothing.
    pub fn preview<'a>(
        &'a self,
        hover: Option<DVec2>,
        unsnapped: bool,
        view: LevelView<'a>,
    ) -> Preview<'a> {
        match &self.gesture {
            Gesture::Drawing { blocks, .. } => return Preview::Blocks(blocks.into()),
            Gesture::Marquee { from, to, .. } => {
                return Preview::Marquee(Aabb::between(*from, *to));
            }
            Gesture::Idle
            | Gesture::Painting { .. }
            | Gesture::Wiping { .. }
            | Gesture::Dragging { .. } => {}
        }
        let Some(at) = hover else { return Preview::Nothing };
        match self.active.behaviour().hover {
            Hover::Nothing => Preview::Nothing,
            Hover::Figure => Preview::Blocks(self.figure(at, at, unsnapped, view).into()),
            Hover::Outline => {
                let block = view.block_at(at).and_then(|id| view.level.blocks.get(id));
                block.map_or(Preview::Nothing, Preview::Outline)
            }
        }
    }

    /// `pixel` is the size of one, in field units.
    pub fn cursor(&self, at: DVec2, pixel: f64, view: LevelView) -> Cursor {
        let grip = match &self.gesture {
            Gesture::Dragging { drag, .. } => Some(drag.grip),
            Gesture::Idle
            | Gesture::Painting { .. }
            | Gesture::Wiping { .. }
            | Gesture::Drawing { .. }
            | Gesture::Marquee { .. } => {
                self.handles(view).and_then(|handles| handles.grip_at(at, pixel))
            }
        };
        grip.map_or(self.active.cursor(), Cursor::Grip)
    }

    /// The status bar's text. `unsnap_key` names the key that turns snapping off.
    pub(in crate::editor) fn hint(
        &self,
        has_paddle: bool,
        unsnap_key: &str,
        view: LevelView,
    ) -> String {
        match self.gesture {
            Gesture::Dragging { .. } => {
                format!("Hold {unsnap_key} to drag without snapping · Esc cancels")
            }
            Gesture::Painting { .. }
            | Gesture::Wiping { .. }
            | Gesture::Drawing { .. }
            | Gesture::Marquee { .. } => "Release to finish · Esc cancels".into(),
            Gesture::Idle if has_paddle && !self.active.drives_paddle() => {
                "You have the paddle · A and D move it · W launches and fires · Esc gives it back"
                    .into()
            }
            Gesture::Idle if self.active.selects() && !view.selection.is_empty() => {
                "Select · drag to move · handles resize and rotate · arrows nudge · Delete removes"
                    .into()
            }
            Gesture::Idle => self.active.behaviour().hint.into(),
        }
    }

    fn pick_kind(&mut self, at: DVec2, view: LevelView) {
        if let Some(block) = view.block_at(at).and_then(|id| view.level.blocks.get(id)) {
            self.kind = block.kind.clone();
        }
    }

    /// Acts on what a straight stroke and its symmetric images pass over.
    fn wipe(&self, from: DVec2, to: DVec2, removes: bool, view: LevelView) -> Vec<Request> {
        let centre = view.level.field.bounds().centre();
        let (mut ids, mut cells) = (BTreeSet::new(), Vec::new());
        for (from, to) in self.symmetry.points(from, centre).zip(self.symmetry.points(to, centre)) {
            ids.extend(view.blocks_along(from, to).chain(view.block_at(to)));
            cells.extend(self.lattice.cells_between(from, to));
        }
        if self.active.action() == Action::GiveDrops {
            self.paint_drops(ids, &cells, removes, view)
        } else if ids.is_empty() {
            Vec::new()
        } else {
            vec![Request::Edit(Edit::new("Erase blocks", |level| {
                ids.into_iter().for_each(|id| _ = level.blocks.remove(id))
            }))]
        }
    }

    fn transform(&self, drag: Drag, originals: Originals, pointer: Pointer) -> Edit {
        let snap = self.lattice.snap(pointer.unsnapped);
        let name = match drag.grip {
            Grip::Move => "Move blocks",
            Grip::Resize(_) => "Resize blocks",
            Grip::Rotate => "Rotate blocks",
            Grip::Corner(_) => "Move a corner",
            Grip::Waypoint(_) => "Change a path",
        };
        Edit::new(name, move |level| {
            for (id, original) in originals.iter() {
                if let Some(block) = level.blocks.get_mut(*id) {
                    drag.apply(original, pointer.at, snap).put_in_block(block);
                }
            }
        })
    }
}

/// A press of the Select tool: on a handle, on a block, or on the empty field.
fn grab(pointer: Pointer, view: LevelView, requests: &mut Vec<Request>) -> Gesture {
    let (at, selected) = (pointer.at, view.selection.ids());
    let start_drag = |ids: &BTreeSet<BlockId>, grip: Grip| {
        let placed = |&id: &BlockId| Some((id, Placed::of_block(view.level.blocks.get(id)?)));
        let originals: Originals = ids.iter().filter_map(placed).collect();
        let handles = Handles::around(originals.iter().map(|(_, placed)| placed.clone()));
        handles.map_or(Gesture::Idle, |handles| Gesture::Dragging {
            drag: Drag { grip, handles, from: at },
            originals,
            has_moved: false,
        })
    };
    if let Some(grip) = view.selection.handles().and_then(|all| all.grip_at(at, pointer.pixel)) {
        return start_drag(selected, grip);
    }
    let Some(id) = view.block_at(at) else {
        let kept = if pointer.adds { selected.clone() } else { BTreeSet::new() };
        return Gesture::Marquee { from: at, to: at, kept };
    };
    let clicked = BTreeSet::from([id]);
    if pointer.adds {
        requests.push(Request::Select(selected ^ &clicked));
        Gesture::Idle
    } else if selected.contains(&id) {
        start_drag(selected, Grip::Move)
    } else {
        requests.push(Request::Select(clicked.clone()));
        start_drag(&clicked, Grip::Move)
    }
}
