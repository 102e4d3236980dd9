//! What the Select tool takes hold of, and what dragging it does.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;

use super::gesture::{Gesture, Pointer};
use super::symmetry::Twins;
use super::{Request, Tools};
use crate::editor::edit::Edit;
use crate::editor::placement::{Drag, Grip, Placed, Snap, Thing};
use crate::editor::selection::{Choice, LevelView, Selection};
use crate::level::BlockId;

/// A handle, or the selection, in the pointer's hold.
#[derive(Debug)]
pub(super) struct Grab {
    pub drag: Drag,
    /// As they were at the press.
    originals: Arc<[(Thing, Placed)]>,
    twins: Twins,
    pub has_moved: bool,
    /// What a click selects, if it is no drag.
    pub on_click: Option<Choice>,
}

impl Grab {
    pub fn edit(&self, to: DVec2, snap: Snap) -> Edit {
        let has_blocks = self.originals.iter().any(|(thing, _)| matches!(thing, Thing::Block(_)));
        let name = match (self.drag.grip, has_blocks) {
            (Grip::Move, true) => "Move blocks",
            (Grip::Resize(_), true) => "Resize blocks",
            (Grip::Rotate, true) => "Rotate blocks",
            (Grip::Move, false) => "Move a zone",
            (Grip::Resize(_), false) => "Resize a zone",
            (Grip::Rotate, false) => "Rotate a zone",
            (Grip::Corner(_), _) => "Move a corner",
            (Grip::Waypoint(_), _) => "Change a path",
            (Grip::Pivot, _) => "Move a pivot",
            (Grip::Blast, _) => "Resize a blast",
        };
        let (drag, originals) = (self.drag.clone(), self.originals.clone());
        self.twins.clone().following(Edit::new(name, move |level| {
            originals
                .iter()
                .for_each(|(thing, original)| _ = thing.put(drag.apply(original, to, snap), level))
        }))
    }
}

impl Tools {
    /// A press of the Select tool: on a handle, on a block, on a zone, or on the empty field.
    pub(super) fn grab(
        &self,
        pointer: Pointer,
        view: LevelView,
        requests: &mut Vec<Request>,
    ) -> Gesture {
        let (at, selection) = (pointer.at, view.selection);
        if let Some(grip) = selection.handles().and_then(|all| all.grip_at(at, pointer.pixel)) {
            return self.hold(selection, grip, at, None, view);
        }
        let (mut ids, mut zones) = (BTreeSet::new(), BTreeSet::new());
        let block = view.block_at(at);
        ids.extend(block);
        zones.extend(view.zone_at(at, pointer.pixel).filter(|_| block.is_none()).map(String::from));
        if ids.is_empty() && zones.is_empty() {
            let kept = if pointer.adds {
                (selection.ids().clone(), selection.zones().clone())
            } else {
                (ids, zones)
            };
            return Gesture::Marquee { from: at, to: at, kept };
        }
        if pointer.adds {
            requests.push(Request::Select(Choice::Things(
                selection.ids() ^ &ids,
                selection.zones() ^ &zones,
            )));
            return Gesture::Idle;
        }
        let is_selected = ids.is_subset(selection.ids()) && zones.is_subset(selection.zones());
        let choice = block
            .and_then(|id| next_group(id, view))
            .map_or(Choice::Things(ids, zones), Choice::Group);
        if is_selected {
            return self.hold(selection, Grip::Move, at, Some(choice), view);
        }
        let mut next = selection.clone();
        next.choose(choice.clone(), view.level);
        requests.push(Request::Select(choice));
        self.hold(&next, Grip::Move, at, None, view)
    }

    fn hold(
        &self,
        selection: &Selection,
        grip: Grip,
        from: DVec2,
        on_click: Option<Choice>,
        view: LevelView,
    ) -> Gesture {
        let Some(handles) = selection.handles().cloned() else { return Gesture::Idle };
        let things = selection.held_by(grip, view.level).into_iter();
        let originals = things
            .filter_map(|thing| thing.placed(view.level).map(|placed| (thing, placed)))
            .collect();
        let twins = self.symmetry.twins(LevelView { selection, ..view });
        let drag = Drag { grip, handles, from };
        Gesture::Dragging(Box::new(Grab { drag, originals, twins, has_moved: false, on_click }))
    }
}

/// The group that a click on a block selects: its outermost, and with each further click the next one in.
/// None for the block itself, which is also what a click beside one of its fellows selects.
fn next_group(id: BlockId, view: LevelView) -> Option<String> {
    let group = view.level.blocks.get(id)?.group.as_deref();
    let chosen = view.selection.group();
    if chosen.is_none() && view.selected_blocks().any(|block| block.group.as_deref() == group) {
        return None;
    }
    let inside =
        view.level.lineage(group).map(|(name, _)| name).take_while(|name| Some(*name) != chosen);
    inside.last().map(String::from)
}
