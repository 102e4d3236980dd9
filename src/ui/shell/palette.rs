//! Finds a command by typing a part of its name.

use eframe::egui::{self, Align2, Key, Modifiers, vec2};

use super::routing::Routed;
use crate::ui::commands::{About, CommandSet, ShellCommand, State};
use crate::ui::theme::{Theme, fitting_width, regular};
use crate::ui::widgets::{elided_text, hint, list_row, text_box};
use crate::ui::workspace::Common;

const ROWS: usize = 10;

#[derive(Default)]
pub(super) struct Palette {
    query: String,
    chosen: usize,
}

impl Palette {
    /// Each with its place among `all`. Those that can be used now come first, and then those whose
    /// names match.
    fn matching(&self, all: Vec<(About, State)>) -> Vec<(usize, (About, State))> {
        let query = self.query.to_lowercase();
        let has_every_word =
            |text: &str| query.split_whitespace().all(|word| text.to_lowercase().contains(word));
        let mut found: Vec<_> = all.into_iter().enumerate().collect();
        found.retain(|(_, (about, _))| {
            about.label != ShellCommand::ShowPalette.about().label
                && has_every_word(&format!("{} {}", about.label, about.hint))
        });
        found.sort_by_key(|(_, (about, state))| (!state.is_enabled, !has_every_word(about.label)));
        found
    }

    /// Returns whether it has been closed.
    pub fn show(&mut self, workspace: &mut dyn Routed, common: &Common) -> bool {
        let ctx = &common.ctx;
        let pressed =
            |key: Key| ctx.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (up, down, entered) =
            (pressed(Key::ArrowUp), pressed(Key::ArrowDown), pressed(Key::Enter) > 0);
        let area =
            egui::Modal::default_area("palette".into()).anchor(Align2::CENTER_TOP, vec2(0.0, 96.0));
        let shown = egui::Modal::new("palette".into()).area(area).show(ctx, |ui| {
            let width = fitting_width(ctx, 440.0);
            ui.set_width(width);
            let field = text_box(ui, "Search commands", &mut self.query, width);
            field.request_focus();
            let found = self.matching(workspace.commands(common));
            let moved = if field.changed() { 0 } else { (self.chosen + down).saturating_sub(up) };
            self.chosen = moved.min(found.len().saturating_sub(1));
            if found.is_empty() {
                hint(ui, "No command has those words.");
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut picked = found.get(self.chosen).map(|(place, _)| *place).filter(|_| entered);
            for (index, (place, (about, state))) in
                found.iter().enumerate().skip(self.chosen.saturating_sub(ROWS - 1)).take(ROWS)
            {
                let (theme, row) =
                    (Theme::of(ui), list_row(ui, 30.0, about.label, index == self.chosen));
                let (left, right) = (
                    row.rect.left_center() + vec2(12.0, 0.0),
                    row.rect.right_center() - vec2(8.0, 0.0),
                );
                let color = if state.is_enabled { theme.text } else { theme.weak };
                elided_text(
                    ui,
                    left,
                    320.0,
                    &format!("{}   {}", about.icon, about.label),
                    13.0,
                    color,
                );
                ui.painter().text(
                    right,
                    Align2::RIGHT_CENTER,
                    about.keys_text(ctx),
                    regular(12.0),
                    theme.weak,
                );
                picked = picked.or(row.on_hover_text(about.hint).clicked().then_some(*place));
            }
            picked
        });
        shown.inner.into_iter().for_each(|place| workspace.ask_by_place(place, common));
        let is_closed = shown.inner.is_some() || shown.should_close();
        if is_closed {
            ctx.memory_mut(|memory| memory.stop_text_input());
            ctx.request_repaint();
        }
        is_closed
    }
}
