//! The tree of groups and zones.

use eframe::egui::{self, Align2, Rect, Response, StrokeKind, Ui, vec2};

use crate::editor::definitions::{Definition, Sort};
use crate::editor::groups::Row;
use crate::editor::{Choice, Thing, Tool};
use crate::level::{Level, ZoneEffect};
use crate::ui::design::{DesignCommand, DesignView};
use crate::ui::preferences::Tab;
use crate::ui::theme::{GAP, RADIUS, Theme, icon, regular};
use crate::ui::widgets::{
    IconButton, elided_text, hint, movable_row, rename_in_place, section_with_button,
};
use crate::ui::workspace::{Common, Controls};

pub(super) const ROW: f32 = 26.0;
/// With the space around it.
pub(super) const HEADING: f32 = 48.0;
const INDENT: f32 = 12.0;
const BUTTON: f32 = 22.0;

fn icon_of(row: &Row, level: &Level) -> &'static str {
    match level.zones.get(&row.name).filter(|_| row.sort == Sort::Zone).map(|zone| &zone.does) {
        None => icon::BOUNDING_BOX,
        Some(ZoneEffect::Nothing) => icon::CIRCLE_DASHED,
        Some(ZoneEffect::Portal(_)) => icon::SPIRAL,
        Some(ZoneEffect::Push(..)) => icon::WIND,
        Some(ZoneEffect::Attract(_)) => icon::MAGNET,
    }
}

impl DesignView {
    pub(super) fn outline(&mut self, ui: &mut Ui, rows: &[Row], common: &mut Common) {
        let inset = egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 0));
        let heading = inset.show(ui, |ui| {
            let is_clicked =
                section_with_button(ui, "Groups and zones", icon::PLUS, "Group the selection");
            if rows.is_empty() {
                hint(ui, "Select blocks, and group them.");
            }
            is_clicked
        });
        match (heading.inner, self.session.selection().is_empty()) {
            (true, true) => {
                self.session.notice = Some("Select some blocks first, and then group them".into())
            }
            (true, false) => self.ask(DesignCommand::Group),
            (false, _) => {}
        }
        self.take_drop(ui, &heading.response, None);
        let list = egui::ScrollArea::vertical().id_salt("outline").min_scrolled_height(ROW);
        list.show_rows(ui, ROW, rows.len(), |ui, shown| {
            rows[shown].iter().for_each(|row| self.outline_row(ui, row, common))
        });
    }

    fn outline_row(&mut self, ui: &mut Ui, row: &Row, common: &mut Common) {
        let (theme, level, name) = (Theme::of(ui), self.session.level().clone(), row.name.as_str());
        let selection = self.session.selection();
        let (thing, choice, is_chosen) = match row.sort == Sort::Group {
            true => (
                Thing::Group(name.into()),
                Choice::Group(name.into()),
                selection.group() == Some(name),
            ),
            false => {
                (Thing::Zone(name.into()), Choice::zone(name), selection.zones().contains(name))
            }
        };
        let label = crate::wording::sentence(&format!("{} {name}", row.sort.noun()));
        let response = movable_row(ui, ROW, &label, is_chosen);
        let left = response.rect.left_center() + vec2(GAP + INDENT * row.depth.min(5) as f32, 0.0);
        ui.painter().text(
            left,
            Align2::LEFT_CENTER,
            icon_of(row, &level),
            regular(14.0),
            theme.weak,
        );
        let left = left + vec2(20.0, 0.0);
        let room = response.rect.right()
            - left.x
            - if row.sort == Sort::Group { 2.0 * BUTTON } else { 0.0 };
        elided_text(ui, left, room, name, 13.0, theme.text);
        if row.sort == Sort::Group {
            self.guard_buttons(ui, response.rect, name);
        }
        if response.clicked() {
            self.session.take_tool(Tool::Select);
            self.session.choose(choice);
            common.preferences.tab = Tab::Blocks;
        }
        let field = Rect::from_min_size(left - vec2(4.0, ROW / 2.0), vec2(room, ROW));
        if let Some(new) = rename_in_place(ui, &response, field, name) {
            self.session.rename(&Definition::new(row.sort, name), &new);
        }
        response.dnd_set_drag_payload(thing);
        let beside = level.zones.get(name).and_then(|zone| zone.group.as_deref());
        self.take_drop(ui, &response, if row.sort == Sort::Group { Some(name) } else { beside });
        response.on_hover_text("Double-click to rename. Drag onto a group to nest it, or onto the heading to take it out.");
    }

    fn take_drop(&mut self, ui: &Ui, place: &Response, group: Option<&str>) {
        let is_other =
            |thing: &Thing| group.is_none_or(|group| *thing != Thing::Group(group.into()));
        if place.dnd_hover_payload::<Thing>().is_some_and(|thing| is_other(&thing)) {
            ui.painter().rect_stroke(
                place.rect,
                RADIUS,
                (1.5, Theme::of(ui).accent),
                StrokeKind::Inside,
            );
        }
        if let Some(thing) = place.dnd_release_payload::<Thing>().filter(|thing| is_other(thing)) {
            self.session.nest(&thing, group);
        }
    }

    fn guard_buttons(&mut self, ui: &mut Ui, row: Rect, name: &str) {
        let mut guards = self.session.selection().guards().clone();
        let buttons = [
            ("Lock", [icon::LOCK_SIMPLE_OPEN, icon::LOCK_SIMPLE], &mut guards.locked_groups),
            ("Hide", [icon::EYE, icon::EYE_SLASH], &mut guards.hidden_groups),
        ];
        for (place, (verb, icons, groups)) in (0_u8..).zip(buttons) {
            let (chosen, label) = (groups.contains(name), format!("{verb} the group {name}"));
            let centre = row.right_center() - vec2(BUTTON * (f32::from(place) + 0.5), 0.0);
            let area = egui::UiBuilder::new()
                .max_rect(Rect::from_center_size(centre, egui::Vec2::splat(BUTTON)));
            let button = IconButton {
                icon: icons[usize::from(chosen)],
                label: &label,
                size: BUTTON,
                framed: false,
                chosen,
            };
            let response = ui.new_child(area).add(button);
            if response
                .on_hover_text(format!("{verb} it while you edit. The level is not changed."))
                .clicked()
                && !groups.remove(name)
            {
                groups.insert(name.into());
            }
        }
        if guards != *self.session.selection().guards() {
            self.session.set_guards(guards);
        }
    }
}
