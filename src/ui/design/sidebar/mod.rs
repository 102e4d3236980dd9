//! The left side: tools, block kinds, the outline and the pack's levels.

mod levels;
mod outline;

use eframe::egui::{self, Align2, Rect, Ui, vec2};

pub(super) use levels::Sidebar;

use super::{DesignCommand, DesignView};
use crate::editor::definitions::{Definition, Sort};
use crate::editor::examples::SWATCHES;
use crate::editor::{LevelChange, Tool, groups, sharing};
use crate::level::{Kind, Visibility};
use crate::ui::commands::CommandSet;
use crate::ui::preferences::Tab;
use crate::ui::theme::{GAP, Theme, icon, regular};
use crate::ui::widgets::{elided_text, hint, kind_swatch, list_row, section, section_with_button};
use crate::ui::workspace::{Common, Controls};
use crate::wording::counted;

const KIND_ROW: f32 = 30.0;
const TOOL_COLUMNS: f32 = 6.0;
/// Of the sidebar's height, whatever is above the list.
const LEVELS_SHARE: f32 = 0.33;

fn kind_summary(kind: &Kind) -> String {
    match kind {
        Kind { bounciness, .. } if *bounciness > 1.0 => "bouncy".into(),
        Kind { breakable: false, .. } => "unbreakable".into(),
        Kind { blast: Some(_), .. } => "explodes".into(),
        Kind { heal: Some(_), .. } => "heals".into(),
        Kind { grows, .. } if !grows.is_empty() => "grows".into(),
        Kind { visibility, .. } if *visibility != Visibility::Shown => "hidden".into(),
        Kind { drop: Some(_), hits: 1, .. } => "power-up".into(),
        _ => counted(kind.hits as usize, "hit"),
    }
}

impl DesignView {
    pub(super) fn sidebar(&mut self, ui: &mut Ui, common: &mut Common) {
        let inset = egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 0));
        let list = egui::Panel::bottom("levels").resizable(false).frame(egui::Frame::new());
        list.exact_size((ui.available_height() * LEVELS_SHARE).round()).show(ui, |ui| {
            if inset
                .show(ui, |ui| section_with_button(ui, "Levels", icon::PLUS, "Add a level"))
                .inner
            {
                self.ask(DesignCommand::Levels(LevelChange::Add));
            }
            self.levels(ui, common);
        });
        inset.show(ui, |ui| {
            section(ui, "Tools");
            let size = ((ui.available_width() + GAP / 2.0) / TOOL_COLUMNS - GAP / 2.0).floor();
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP / 2.0);
                let tools = DesignCommand::ALL.iter().filter(|command| {
                    matches!(command, DesignCommand::Use(_) | DesignCommand::ToggleMirror)
                });
                tools.for_each(|&command| self.command_button(ui, common, command, size, true));
            });
            if section_with_button(ui, "Block kinds", icon::PLUS, "Add a block kind") {
                self.add_kind(common);
            }
        });
        let rows = groups::outline(self.session.level());
        let wanted = outline::HEADING + outline::ROW * rows.len().max(1) as f32;
        self.kinds(ui, ui.available_height() - wanted.min(ui.available_height() / 2.0));
        self.outline(ui, &rows, common);
    }

    fn add_kind(&mut self, common: &mut Common) {
        let level = self.session.level();
        let unused = SWATCHES
            .iter()
            .find(|(_, color)| level.kinds.values().all(|kind| kind.color != *color));
        let (stem, color) = *unused.unwrap_or(&SWATCHES[level.kinds.len() % SWATCHES.len()]);
        let name = Sort::Kind.unused_name(level, stem);
        if self.session.edit("Add a kind", |level| {
            _ = level.kinds.insert(&name, Kind { color, ..Kind::default() })
        }) {
            (self.session.tools.kind, self.session.tools.active, common.preferences.tab) =
                (name, Tool::Brush, Tab::Blocks);
        }
    }

    fn kinds(&mut self, ui: &mut Ui, most: f32) {
        let (theme, level) = (Theme::of(ui), self.session.level().clone());
        if level.kinds.is_empty() {
            hint(ui, "Add a kind with +, then paint with it.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().id_salt("kinds").max_height(most).show_rows(
            ui,
            KIND_ROW,
            level.kinds.len(),
            |ui, rows| {
                for (name, kind) in rows.filter_map(|row| level.kinds.at(row)) {
                    let row = list_row(
                        ui,
                        KIND_ROW,
                        &format!("Kind {name}"),
                        name == self.session.tools.kind,
                    );
                    let inside = row.rect.shrink2(vec2(GAP, 0.0));
                    kind_swatch(
                        ui,
                        Rect::from_min_size(
                            inside.left_center() - vec2(0.0, 9.0),
                            vec2(36.0, 18.0),
                        ),
                        kind,
                    );
                    let (document, item) =
                        (&self.session.document, Definition::new(Sort::Kind, name).item());
                    let pin = if sharing::is_own(&item, document.draft(), document.page()) {
                        icon::PUSH_PIN
                    } else {
                        ""
                    };
                    let summary = ui.painter().text(
                        inside.right_center(),
                        Align2::RIGHT_CENTER,
                        format!("{pin} {}", kind_summary(kind)),
                        regular(11.5),
                        theme.weak,
                    );
                    let left = inside.left_center() + vec2(44.0, 0.0);
                    elided_text(ui, left, summary.left() - left.x - 4.0, name, 13.0, theme.text);
                    if row
                        .on_hover_text("Paint with this kind, and edit it in the Blocks panel")
                        .clicked()
                    {
                        self.session.tools.kind = name.into();
                        if self.session.tools.active.yields_to_brush() {
                            self.ask(DesignCommand::Use(Tool::Brush));
                        }
                    }
                }
            },
        );
        ui.add_space(6.0);
    }
}
