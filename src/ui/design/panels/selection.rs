//! The part of the Blocks panel that is about the selected blocks.

use egui_phosphor::regular as icon;

use super::power_ups::mixed_loot_choice;
use super::several::{PointRow, Several, set_coordinate};
use super::{motion, properties, shape};
use crate::editor::Session;
use crate::level::{Block, Level};
use crate::ui::widgets::{Form, Quantity};
use crate::wording::counted;

pub(super) fn show(form: &mut Form, level: &mut Level, session: &Session) {
    let title = format!("{} selected", counted(session.selection().len(), "block"));
    if form.section_with(&title, &[(icon::TRASH, "Delete blocks")]).is_some() {
        return session.selection().ids().iter().for_each(|&id| _ = level.blocks.remove(id));
    }
    let mut blocks = Several::new(session.selected_blocks());
    if form.part("block", |form| rows(form, &mut blocks, level)).is_some() {
        let changes = blocks.finish();
        for &id in session.selection().ids() {
            level.blocks.get_mut(id).into_iter().for_each(|block| changes.apply(block));
        }
    }
}

fn rows(form: &mut Form, blocks: &mut Several<Block>, level: &Level) {
    let Some(kind) = blocks.read(|block| Some(block.kind.as_str())) else { return };
    let kinds = || level.kinds.names().map(|name| (name.to_string(), name.to_string()));
    if let Some(kind) =
        form.menu("Block kind", kind.text(), "The kind of the selected blocks", kinds)
    {
        blocks.change(move |block| block.kind.clone_from(&kind));
    }
    let hint = "Of the centre, from the field's bottom left corner";
    blocks.point(
        form,
        PointRow::new("Position", Quantity::place(0.0..=24.0), hint),
        |block| Some(block.at),
        |block, axis, to| set_coordinate(&mut block.at, axis, to),
    );
    let reshaping = shape::rows(form, blocks.things.iter().map(|block| &block.shape), 12.0);
    blocks.change(move |block| reshaping.apply(&mut block.shape));
    blocks.number(
        form,
        "Rotation",
        |block| Some(block.angle),
        |block, to| block.angle = to,
        Quantity::ANGLE,
        "Anticlockwise",
    );
    motion::rows(form, blocks);
    if let Some(now) = blocks.read(|block| Some(&block.drop))
        && let Some(loot) =
            mixed_loot_choice(form, "Block drops", now, level, "What its kind drops")
    {
        blocks.change(move |block| block.drop.clone_from(&loot));
    }
    if let [only] = blocks.things[..] {
        let mut name = only.name.clone().unwrap_or_default();
        if form.text("Block name", &mut name, "For a game to find this block by") {
            blocks.change(move |block| {
                block.name = Some(name.clone()).filter(|name| !name.is_empty())
            });
        }
    }
    let changes =
        properties::rows(form, "Block", blocks.things.iter().map(|block| &block.properties));
    blocks.change(move |block| changes.apply(&mut block.properties));
}
