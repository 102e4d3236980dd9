use eframe::egui::{self, Align2, Rect, vec2};
use glam::DVec2;

use super::{effects, rename, sharing};
use crate::editor::Session;
use crate::editor::definitions::{Definition, Sort};
use crate::editor::examples::SWATCHES;
use crate::level::{DropTable, Effect, Level, Loot, PowerUp, Stacking, limits};
use crate::picture::draw_pickup;
use crate::ui::theme::{Theme, icon, regular};
use crate::ui::widgets::{Form, MIXED, Quantity, Reading, elided_text, list_row};
use crate::ui::widgets::{MeshCanvas, View};
use crate::wording::counted;

/// More rows than this are reached through the Blocks panel.
const KINDS_LISTED: usize = 32;

#[derive(Default)]
pub(super) struct PowerUpsPanel {
    pub chosen: usize,
}

/// Chooses what something drops. `unset` says what having no choice of its own means.
pub(super) fn loot_choice(
    form: &mut Form,
    label: &str,
    loot: &mut Option<Loot>,
    level: &Level,
    unset: &str,
) -> bool {
    let chosen = mixed_loot_choice(form, label, Reading::one(&*loot), level, unset);
    chosen.map(|chosen| *loot = chosen).is_some()
}

/// Chooses what several things drop. Returns the choice to give them all.
pub(super) fn mixed_loot_choice(
    form: &mut Form,
    label: &str,
    now: Reading<&Option<Loot>>,
    level: &Level,
    unset: &str,
) -> Option<Option<Loot>> {
    let describe = |loot: &Option<Loot>| match loot {
        None => unset.into(),
        Some(Loot::Nothing) => "Nothing".into(),
        Some(Loot::PowerUp(name)) => name.clone(),
        Some(Loot::Table(name)) => format!("A draw from {name}"),
    };
    let options = || {
        let nothing = (unset != "Nothing").then_some(Loot::Nothing);
        let power_ups = level.power_ups.names().map(|name| Loot::PowerUp(name.into()));
        let tables = level.tables.names().map(|name| Loot::Table(name.into()));
        let all = std::iter::once(None)
            .chain(nothing.into_iter().chain(power_ups).chain(tables).map(Some));
        all.map(|loot| (loot.clone(), describe(&loot)))
    };
    let chosen = form.menu(
        label,
        &now.common().map_or(MIXED.into(), describe),
        "The pickup that falls when the block is destroyed",
        options,
    );
    chosen.inspect(|_| form.changed("Change what drops"))
}

impl PowerUpsPanel {
    pub fn show(&mut self, form: &mut Form, level: &mut Level, session: &mut Session) {
        let clicked = self.list(form, level, session);
        if let Some(name) = level.power_ups.at(self.chosen).map(|(name, _)| name.to_string()) {
            form.part(self.chosen, |form| definition(form, &name, level, session));
        }
        self.chosen = clicked.unwrap_or(self.chosen);
        form.part("assignments", |form| assignments(form, level, session));
        tables(form, level, session);
    }

    /// Returns the row that was clicked.
    fn list(&mut self, form: &mut Form, level: &mut Level, session: &mut Session) -> Option<usize> {
        let mut clicked = None;
        const ADD: &str = "Add a power-up";
        let buttons = [(icon::PLUS, ADD), (icon::TRASH, "Remove this power-up")];
        match form
            .section_with("Power-ups", &buttons[..if level.power_ups.is_empty() { 1 } else { 2 }])
        {
            Some(ADD) => {
                self.chosen = level.power_ups.len();
                let color = SWATCHES[(self.chosen + 6) % SWATCHES.len()].1;
                let fresh = PowerUp {
                    color,
                    label: "NEW".into(),
                    effects: vec![Effect::BallSize(2.0)],
                    ..PowerUp::default()
                };
                level.power_ups.insert(Sort::PowerUp.unused_name(level, "power-up"), fresh);
            }
            Some(_) => {
                let name = level.power_ups.at(self.chosen).map_or("", |(name, _)| name);
                session.remove(&Definition::new(Sort::PowerUp, name));
            }
            None => {}
        }
        if level.power_ups.is_empty() {
            form.hint("Add one with +, or choose a preset. Then say below which blocks drop it.");
        }
        self.chosen = self.chosen.min(level.power_ups.len().saturating_sub(1));
        egui::ScrollArea::vertical()
            .id_salt("list")
            .max_height(255.0)
            .min_scrolled_height(255.0)
            .show(form.ui, |ui| {
                let theme = Theme::of(ui);
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, (name, power_up)) in level.power_ups.iter().enumerate() {
                    let row = list_row(ui, 30.0, &format!("Power-up {name}"), index == self.chosen);
                    clicked = clicked.or(row.clicked().then_some(index));
                    let pill = Rect::from_center_size(
                        row.rect.left_center() + vec2(30.0, 0.0),
                        vec2(44.0, 22.0),
                    );
                    let mut canvas =
                        MeshCanvas::new(ui.ctx(), View::centred(DVec2::ZERO, 24.0, pill));
                    draw_pickup(&mut canvas, DVec2::ZERO, name, power_up);
                    canvas.paint(ui.painter());
                    let summary = if let [only] = &power_up.effects[..] {
                        only.name().to_lowercase()
                    } else {
                        counted(power_up.effects.len(), "effect")
                    };
                    let right = ui.painter().text(
                        row.rect.right_center() - vec2(8.0, 0.0),
                        Align2::RIGHT_CENTER,
                        summary,
                        regular(11.5),
                        theme.weak,
                    );
                    elided_text(
                        ui,
                        pill.right_center() + vec2(8.0, 0.0),
                        right.left() - pill.right() - 12.0,
                        name,
                        13.0,
                        theme.text,
                    );
                }
            });
        clicked
    }
}

fn definition(form: &mut Form, name: &str, level: &mut Level, session: &mut Session) {
    let Some(power_up) = level.power_ups.get_mut(name) else { return };
    sharing::definition_row(form, &Definition::new(Sort::PowerUp, name), session);
    let typed = form.finished_text("Name", name, "What blocks and tables call this power-up");
    form.text("Label", &mut power_up.label, "Up to four letters on the pickup");
    form.color("Colour", &mut power_up.color, "The pickup's colour");
    form.number(
        "Fall speed",
        &mut power_up.fall_speed,
        Quantity::speed(20.0),
        "How fast the pickup falls",
    );
    form.check(
        "Harmful",
        &mut power_up.harmful,
        "A player would rather avoid it. Its pickup has square corners",
    );
    if power_up.effects.iter().any(Effect::lasts) {
        let why = "Otherwise it lasts until a life is lost";
        if let Some(seconds) = form.optional("Wears off", &mut power_up.duration, || 10.0, why) {
            form.number(
                "Duration",
                seconds,
                Quantity::seconds(60.0),
                "Counted while a ball is in flight",
            );
        }
        let ways = [
            (Stacking::Extend, "Extend: adds its time"),
            (Stacking::Refresh, "Refresh: starts again"),
            (Stacking::Multiply, "Multiply: stacks up"),
        ];
        form.choice(
            "Caught again",
            &mut power_up.stacking,
            &ways,
            "What catching it does while it is still running",
        );
    }
    let mut effects = power_up.effects.clone();
    let mut hidden = level.scattered.get(name).copied().unwrap_or(0);
    let blocks = Quantity::new(" blocks", 0.0..=20.0, 0.0..=limits::BLOCKS as f64, 1.0);
    if form.number(
        "At random in",
        &mut hidden,
        blocks,
        "Hidden in this many blocks that drop nothing else, chosen anew for each game",
    ) {
        _ = if hidden > 0 {
            level.scattered.insert(name, hidden)
        } else {
            level.scattered.remove(name)
        };
    }
    effects::show(form, &mut effects, level);
    if let Some(power_up) = level.power_ups.get_mut(name) {
        power_up.effects = effects;
    }
    rename(Sort::PowerUp, name, typed, session);
}

fn assignments(form: &mut Form, level: &mut Level, session: &Session) {
    form.section("Who drops what");
    let kinds: Vec<_> = level
        .kinds
        .iter()
        .take(KINDS_LISTED)
        .map(|(name, kind)| (name.to_string(), kind.drop.clone()))
        .collect();
    for (name, mut loot) in kinds {
        if loot_choice(form, &format!("All {name}"), &mut loot, level, "Nothing") {
            level.kinds.get_mut(&name).into_iter().for_each(|kind| kind.drop.clone_from(&loot));
        }
    }
    if !level.waiting.is_empty() {
        form.hint(&format!("{} on empty cells, for blocks that grow there. The power-up brush adds and removes them.", counted(level.waiting.len(), "drop")));
    }
    let Some(now) = Reading::of(session.selected_blocks().map(|block| &block.drop)) else {
        return form.hint("Select blocks in the viewport to give them drops of their own.");
    };
    if let Some(loot) =
        mixed_loot_choice(form, "Selected blocks", now, level, "What their kinds drop")
    {
        session
            .selection()
            .ids()
            .iter()
            .for_each(|&id| _ = level.blocks.get_mut(id).map(|block| block.drop.clone_from(&loot)));
    }
}

fn tables(form: &mut Form, level: &mut Level, session: &mut Session) {
    if form.section_with("Weighted tables", &[(icon::PLUS, "Add a table")]).is_some() {
        let table = DropTable {
            weights: level.power_ups.names().map(|name| (name, 1.0)).collect(),
            nothing: 0.0,
        };
        level.tables.insert(Sort::Table.unused_name(level, "table"), table);
    }
    if level.tables.is_empty() {
        form.hint("A table gives each block a random power-up, or none, by weight.");
    }
    for (index, name) in level.tables.names().map(String::from).enumerate().collect::<Vec<_>>() {
        form.part(("table", index), |form| {
            if form
                .section_with(&format!("Table: {name}"), &[(icon::TRASH, "Remove this table")])
                .is_some()
            {
                return session.remove(&Definition::new(Sort::Table, &name));
            }
            sharing::definition_row(form, &Definition::new(Sort::Table, &name), session);
            let typed =
                form.finished_text("Table name", &name, "What blocks and kinds call this table");
            let Some(table) = level.tables.get_mut(&name) else { return };
            let total = table.total().max(f64::MIN_POSITIVE);
            let chance =
                |weight: f64| Quantity::WEIGHT.noted(format!("{:.0}%", 100.0 * weight / total));
            for power_up in level.power_ups.names() {
                let mut weight = table.weights.get(power_up).copied().unwrap_or(0.0);
                let quantity = chance(weight);
                if form.number(power_up, &mut weight, quantity, "Its weight, and so its chance") {
                    _ = if weight > 0.0 {
                        table.weights.insert(power_up, weight)
                    } else {
                        table.weights.remove(power_up)
                    };
                }
            }
            let quantity = chance(table.nothing);
            form.number(
                "No drop",
                &mut table.nothing,
                quantity,
                "The weight of dropping nothing, and so its chance",
            );
            rename(Sort::Table, &name, typed, session);
        });
    }
}
