//! The rows for the selected group.

use super::{DESELECT, group_choice, motion, rotation};
use crate::editor::Session;
use crate::editor::definitions::Sort;
use crate::level::{Block, Level, limits};
use crate::ui::design::panels::rename;
use crate::ui::design::panels::several::Several;
use crate::ui::theme::icon;
use crate::ui::widgets::{Form, Quantity};
use crate::wording::counted;

pub(super) fn show(form: &mut Form, name: &str, level: &mut Level, session: &mut Session) {
    const UNGROUP: &str = "Take the group apart";
    const BLOCKS: &str = "Edit its blocks";
    let Some(mut group) = level.groups.get(name).cloned() else { return };
    let title = format!("Group: {name} · {}", counted(session.selection().len(), "block"));
    let buttons = [
        (icon::SELECTION, BLOCKS),
        (icon::SELECTION_SLASH, UNGROUP),
        (icon::TRASH, "Delete the group and all in it"),
        DESELECT,
    ];
    match form.section_with(&title, &buttons) {
        Some(BLOCKS) => return session.select(session.selection().ids().clone()),
        Some(UNGROUP) => return session.ungroup_selected(),
        Some(label) if label == DESELECT.1 => return session.select([]),
        Some(_) => return session.delete_selected(),
        None => {}
    }
    let typed = form.finished_text("Group name", name, "What triggers, and your game, call it");
    if level.groups.len() > 1 {
        let parent = group_choice(form, Some(&group.parent), level, |other| {
            !level.is_within(Some(other), name)
        });
        group.parent = parent.unwrap_or(group.parent);
    }
    form.point(
        "Pivot",
        &mut group.pivot,
        Quantity::place(0.0..=24.0),
        "What it spins about. You can also drag the cross in the viewport",
    );
    // A group travels as a block at its pivot would.
    let mut mover =
        Block { motion: group.motion.take(), spin: group.spin, ..Block::new("", group.pivot) };
    let mut rows = Several::new([&mover]);
    motion::rows(form, &mut rows);
    rows.finish().apply(&mut mover);
    (group.motion, group.spin) = (mover.motion, mover.spin);
    if group.moves() {
        form.check(
            "Moving from the start",
            &mut group.running,
            "Otherwise it stands still until a trigger starts it",
        );
    }
    form.check(
        "There from the start",
        &mut group.present,
        "Otherwise it is not there until a trigger places it",
    );
    let hint =
        "Hits on its breakable blocks drain one bar, and the whole group goes when that is empty";
    if let Some(health) = form.optional("Has a health bar", &mut group.health, || 20, hint) {
        form.number(
            "Health",
            health,
            Quantity::new(" hits", 1.0..=100.0, limits::HEALTH, 1.0),
            hint,
        );
    }
    level.groups.insert(name, group);
    rotation(form, level, session);
    rename(Sort::Group, name, typed, session);
}
