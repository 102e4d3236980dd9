//! The rows of a list, which the caller paints on.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{self, Key, Rect, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::{focus_ring, text_box};
use crate::ui::theme::{RADIUS, Theme};

pub(in crate::ui) fn list_row(ui: &mut Ui, height: f32, label: &str, chosen: bool) -> Response {
    row(ui, height, label, chosen, Sense::click())
}

/// One that can be dragged to another place.
pub(in crate::ui) fn movable_row(ui: &mut Ui, height: f32, label: &str, chosen: bool) -> Response {
    row(ui, height, label, chosen, Sense::click_and_drag())
}

fn row(ui: &mut Ui, height: f32, label: &str, chosen: bool, sense: Sense) -> Response {
    let theme = Theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
    response.widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, chosen, label));
    if chosen || response.hovered() || response.dragged() {
        ui.painter().rect_filled(rect, RADIUS, if chosen { theme.chosen } else { theme.control });
    }
    if chosen {
        let mark =
            Rect::from_center_size(rect.left_center() + vec2(1.5, 0.0), vec2(3.0, height - 14.0));
        ui.painter().rect_filled(mark, 2, theme.accent);
    }
    focus_ring(ui, &response, rect);
    response
}

/// A double click on `row` puts a field with `name` in `rect`. Returns the new name once it is finished.
pub(in crate::ui) fn rename_in_place(
    ui: &mut Ui,
    row: &Response,
    rect: Rect,
    name: &str,
) -> Option<String> {
    let (id, is_starting) = (row.id.with("renaming"), row.double_clicked());
    let mut text: String =
        ui.data_mut(|data| data.remove_temp(id)).or(is_starting.then(|| name.into()))?;
    let mut over = ui.new_child(egui::UiBuilder::new().id(id.with("field")).max_rect(rect));
    let field = text_box(&mut over, "New name", &mut text, rect.width());
    if is_starting {
        field.request_focus();
        let mut state = egui::TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(
            CCursor::new(0),
            CCursor::new(text.chars().count()),
        )));
        state.store(ui.ctx(), field.id);
    }
    if is_starting || field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    let is_abandoned = ui.input(|input| input.key_pressed(Key::Escape));
    Some(text.trim().to_string()).filter(|text| text != name && !is_abandoned)
}
