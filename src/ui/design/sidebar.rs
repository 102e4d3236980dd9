//! The left side: tools, block kinds and the pack's levels.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use eframe::egui::{self, Align2, Mesh, Rect, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{DesignCommand, DesignView};
use crate::analysis::{Report, clock_time};
use crate::editor::definitions::Sort;
use crate::editor::examples::SWATCHES;
use crate::editor::{LevelChange, Tool};
use crate::level::{Kind, Level, Visibility};
use crate::ui::commands::CommandSet;
use crate::ui::preferences::Tab;
use crate::ui::theme::{GAP, Theme, regular};
use crate::ui::widgets::draw_thumbnail;
use crate::ui::widgets::{elided_text, hint, kind_swatch, list_row, section, section_with_button};
use crate::ui::workspace::{Common, Controls};
use crate::wording::counted;
use crate::wording::level_title;

const KIND_ROW: f32 = 30.0;
const LEVEL_ROW: f32 = 72.0;

#[derive(Default)]
pub(super) struct Sidebar {
    /// By the level's place: the state that was drawn, in which theme, and the mesh, at the origin.
    thumbnails: HashMap<usize, (Weak<Level>, Theme, Mesh)>,
    shown_level: usize,
}

fn kind_summary(kind: &Kind) -> String {
    match kind {
        Kind { breakable: false, .. } => "unbreakable".into(),
        Kind { blast: Some(_), .. } => "explodes".into(),
        Kind { heal: Some(_), .. } => "heals".into(),
        Kind { grows, .. } if !grows.is_empty() => "grows".into(),
        Kind { visibility, .. } if *visibility != Visibility::Shown => "hidden".into(),
        Kind { drop: Some(_), hits: 1, .. } => "power-up".into(),
        _ => counted(kind.hits as usize, "hit"),
    }
}

/// What a playtest made of a level, and whether that calls for attention.
fn verdict(report: Option<&Report>) -> (String, bool) {
    match report.map(|report| (report, report.clear_time())) {
        None => ("not tested".into(), false),
        Some((report, _)) if !report.sealed.is_empty() => {
            (counted(report.sealed.len(), "sealed block"), true)
        }
        Some((report, _)) if report.is_sandbox => ("sandbox".into(), false),
        Some((_, None)) => ("never cleared".into(), true),
        Some((report, Some(time))) => {
            (format!("{:.0}% clear in {}", 100.0 * report.clear_rate(), clock_time(time)), false)
        }
    }
}

impl DesignView {
    pub(super) fn sidebar(&mut self, ui: &mut Ui, common: &mut Common) {
        let inset = egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 0));
        inset.show(ui, |ui| {
            section(ui, "Tools");
            let size = ((ui.available_width() - 4.0 * GAP) / 5.0).floor().min(36.0);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.y = GAP;
                let tools = DesignCommand::ALL.iter().filter(|command| {
                    matches!(command, DesignCommand::Use(_) | DesignCommand::ToggleMirror)
                });
                tools.for_each(|&command| self.command_button(ui, common, command, size, true));
            });
            if section_with_button(ui, "Block kinds", icon::PLUS, "Add a block kind") {
                self.add_kind(common);
            }
        });
        self.kinds(ui);
        if inset.show(ui, |ui| section_with_button(ui, "Levels", icon::PLUS, "Add a level")).inner {
            self.ask(DesignCommand::Levels(LevelChange::Add));
        }
        self.levels(ui, common);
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

    fn kinds(&mut self, ui: &mut Ui) {
        let (theme, level) = (Theme::of(ui), self.session.level().clone());
        if level.kinds.is_empty() {
            hint(ui, "Add a kind with +, then paint with it.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let most = (ui.available_height() * 0.5).max(
            ui.available_height()
                - 48.0
                - LEVEL_ROW * self.session.document.draft().levels.len() as f32,
        );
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
                    let summary = ui.painter().text(
                        inside.right_center(),
                        Align2::RIGHT_CENTER,
                        kind_summary(kind),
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

    fn levels(&mut self, ui: &mut Ui, common: &Common) {
        let theme = Theme::of(ui);
        let (count, current) =
            (self.session.document.draft().levels.len(), self.session.document.page());
        ui.add_space(6.0);
        egui::ScrollArea::vertical().id_salt("levels").auto_shrink(false).show_rows(
            ui,
            LEVEL_ROW,
            count,
            |ui, rows| {
                if std::mem::replace(&mut self.sidebar.shown_level, current) != current {
                    let top = ui.cursor().top() + (current as f32 - rows.start as f32) * LEVEL_ROW;
                    ui.scroll_to_rect(
                        Rect::from_x_y_ranges(ui.cursor().x_range(), top..=top + LEVEL_ROW),
                        None,
                    );
                }
                self.sidebar.thumbnails.retain(|index, _| rows.contains(index));
                for index in rows {
                    let level = self.session.document.draft().levels[index].clone();
                    let title = level_title(&level.name, index);
                    let row = list_row(
                        ui,
                        LEVEL_ROW,
                        &format!("Level {}: {title}", index + 1),
                        index == current,
                    );
                    let picture = Rect::from_min_size(
                        row.rect.min + vec2(GAP, 6.0),
                        vec2(72.0, LEVEL_ROW - 12.0),
                    );
                    self.sidebar.thumbnail(ui, picture, index, &level);
                    let left = picture.right_center() + vec2(10.0, -17.0);
                    let room = row.rect.right() - left.x - 4.0;
                    elided_text(ui, left, room, &title, 13.0, theme.text);
                    let number =
                        if count > 1 { format!("{} · ", index + 1) } else { String::new() };
                    let blocks = counted(level.blocks.len(), "block");
                    elided_text(
                        ui,
                        left + vec2(0.0, 17.0),
                        room,
                        &format!("{number}{blocks}"),
                        11.5,
                        theme.weak,
                    );
                    let (verdict, is_bad) =
                        verdict(self.session.playtests.report_on(&level).as_deref());
                    elided_text(
                        ui,
                        left + vec2(0.0, 33.0),
                        room,
                        &verdict,
                        11.5,
                        if is_bad { theme.warning } else { theme.weak },
                    );
                    if row.clicked() || row.secondary_clicked() {
                        self.session.with_document(|document| document.turn_to(index));
                    }
                    row.context_menu(|ui| self.pack_menu(ui, common));
                }
            },
        );
    }
}

impl Sidebar {
    fn thumbnail(&mut self, ui: &Ui, rect: Rect, index: usize, level: &Arc<Level>) {
        let theme = Theme::of(ui);
        ui.painter().rect_filled(rect, 4, theme.well);
        self.thumbnails.retain(|other, (drawn, with, _)| {
            *other != index || (drawn.as_ptr() == Arc::as_ptr(level) && with == theme)
        });
        let draw =
            || (Arc::downgrade(level), *theme, draw_thumbnail(ui, rect.size(), level, 1_200));
        let mut mesh = self.thumbnails.entry(index).or_insert_with(draw).2.clone();
        mesh.translate(rect.min.to_vec2());
        ui.painter_at(rect).add(mesh);
    }
}
