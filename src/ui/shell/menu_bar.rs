//! The bar on top: the workspace's menus, and the switch between the three.

use eframe::egui::{self, Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::routing::Routed;
use crate::ui::commands::{CommandSet, ShellCommand, Workspace};
use crate::ui::theme::{RADIUS, Theme, bold};
use crate::ui::widgets::focus_ring;
use crate::ui::workspace::Common;

const SEGMENT: f32 = 76.0;

pub(super) fn show(ui: &mut Ui, workspace: &mut dyn Routed, common: &mut Common) {
    let bar = ui.max_rect();
    ui.add_space(9.0);
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        workspace.show_menus(ui, common);
        // In the middle, or as near to that as the menus allow.
        let left = (bar.center().x - 1.5 * SEGMENT).max(ui.cursor().left() + 16.0);
        let place =
            Rect::from_min_size(pos2(left, bar.center().y - 14.0), vec2(3.0 * SEGMENT, 28.0));
        if let Some(chosen) = switch(ui, place, common.workspace) {
            workspace.ask_shell(ShellCommand::Show(chosen));
        }
        ui.add_space(place.right() + 16.0 - ui.cursor().left());
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.add_space(8.0);
            workspace.show_corner(ui, common);
        });
    });
}

fn switch(ui: &mut Ui, whole: Rect, current: Workspace) -> Option<Workspace> {
    let (theme, mut chosen) = (Theme::of(ui), None);
    ui.painter().rect_filled(whole, RADIUS, theme.control);
    for (place, workspace) in Workspace::ALL.into_iter().enumerate() {
        let (about, is_current) = (ShellCommand::Show(workspace).about(), workspace == current);
        let rect =
            Rect::from_min_size(whole.min + vec2(place as f32 * SEGMENT, 0.0), vec2(SEGMENT, 28.0))
                .shrink(2.0);
        let response = ui
            .interact(rect, ui.id().with(workspace), Sense::click())
            .on_hover_text(about.tooltip(ui.ctx()));
        response.widget_info(|| {
            WidgetInfo::selected(
                WidgetType::Button,
                true,
                is_current,
                format!("{} workspace", about.label),
            )
        });
        if is_current {
            ui.painter().rect_filled(
                rect,
                RADIUS - 1,
                if ui.visuals().dark_mode { theme.chosen } else { theme.well },
            );
        }
        let color = match (is_current, response.hovered()) {
            (true, _) => theme.accent,
            (false, true) => theme.text,
            (false, false) => theme.weak,
        };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, about.label, bold(13.0), color);
        focus_ring(ui, &response, rect);
        chosen = chosen.or(response.clicked().then_some(workspace));
    }
    chosen
}
