//! The bar on top: the workspace's menus, the switch between the three, and Share.

use eframe::egui::{self, Align2, Rect, RichText, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::routing::Routed;
use crate::ui::commands::{CommandSet, ShellCommand, Workspace};
use crate::ui::theme::{GAP, RADIUS, Theme, bold, icon, is_narrow};
use crate::ui::widgets::focus_ring;
use crate::ui::workspace::Common;

pub(super) fn show(ui: &mut Ui, workspace: &mut dyn Routed, common: &mut Common) {
    let (bar, is_narrow) = (ui.max_rect(), is_narrow(ui.ctx()));
    ui.add_space(9.0);
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        if is_narrow {
            let menu = ui.menu_button(RichText::new(icon::LIST).size(20.0), |ui| {
                ui.spacing_mut().interact_size.y = 36.0;
                workspace.show_menus(ui, common);
            });
            menu.response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Menu"));
        } else {
            workspace.show_menus(ui, common);
        }
        if !common.is_page() {
            let width = if is_narrow { 174.0 } else { 228.0 };
            // In the middle, or as near to that as the menus allow.
            let left = (bar.center().x - width / 2.0).max(ui.cursor().left() + 16.0);
            let place = Rect::from_min_size(pos2(left, bar.center().y - 14.0), vec2(width, 28.0));
            if let Some(chosen) = switch(ui, place, common.workspace) {
                workspace.ask_shell(ShellCommand::Show(chosen));
            }
            ui.add_space(place.right() + GAP - ui.cursor().left());
        }
        let rest =
            egui::UiBuilder::new().max_rect(bar.with_min_x(ui.cursor().left().min(bar.right())));
        ui.scope_builder(rest.layout(egui::Layout::right_to_left(egui::Align::Center)), |ui| {
            let command =
                if common.is_page() { ShellCommand::DownloadSource } else { ShellCommand::Share };
            if sharing_button(ui, command, is_narrow) {
                workspace.ask_shell(command);
            }
            ui.add_space(if is_narrow { 4.0 } else { GAP });
            workspace.show_corner(ui, common);
        });
    });
}

fn sharing_button(ui: &mut Ui, command: ShellCommand, is_narrow: bool) -> bool {
    let about = command.about();
    let label = about.label_in(ui.ctx());
    let label = label.trim_end_matches('…');
    let text = if is_narrow { about.icon.into() } else { format!("{}  {label}", about.icon) };
    let button = egui::Button::new(text).fill(Theme::of(ui).control).min_size(vec2(36.0, 28.0));
    let response = ui.add(button).on_hover_text(about.hint_in(ui.ctx()));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    response.clicked()
}

fn switch(ui: &mut Ui, whole: Rect, current: Workspace) -> Option<Workspace> {
    let (theme, mut chosen) = (Theme::of(ui), None);
    let segment = whole.width() / 3.0;
    ui.painter().rect_filled(whole, RADIUS, theme.control);
    for (place, workspace) in Workspace::ALL.into_iter().enumerate() {
        let (about, is_current) = (ShellCommand::Show(workspace).about(), workspace == current);
        let rect =
            Rect::from_min_size(whole.min + vec2(place as f32 * segment, 0.0), vec2(segment, 28.0))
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
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            about.label_in(ui.ctx()),
            bold(13.0),
            color,
        );
        focus_ring(ui, &response, rect);
        chosen = chosen.or(response.clicked().then_some(workspace));
    }
    chosen
}
