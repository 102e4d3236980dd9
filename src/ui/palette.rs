//! Finds a command by typing a part of its name.

use eframe::egui::{self, Align2, Key, Modifiers, vec2};

use super::App;
use super::command::Command;
use super::theme::{Theme, regular};
use super::widgets::{elided_text, hint, list_row, text_box};

const ROWS: usize = 10;

#[derive(Default)]
pub(super) struct Palette {
    query: String,
    chosen: usize,
}

impl App {
    /// Those that can be used now come first, and then those whose names match.
    fn matching_commands(&self, query: &str) -> Vec<Command> {
        let query = query.to_lowercase();
        let has_every_word =
            |text: &str| query.split_whitespace().all(|word| text.to_lowercase().contains(word));
        let others = Command::ALL.iter().copied().filter(|&command| {
            command != Command::ShowPalette && command.belongs_in(self.workspace)
        });
        let mut found: Vec<Command> = others
            .filter(|command| {
                has_every_word(&format!("{} {}", command.about().label, command.about().hint))
            })
            .collect();
        found.sort_by_key(|&command| (!self.can(command), !has_every_word(command.about().label)));
        found
    }

    pub(super) fn show_palette(&mut self) {
        let Some(mut palette) = self.palette.take() else { return };
        let pressed = |key: Key| {
            self.ctx.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key))
        };
        let (up, down, entered) =
            (pressed(Key::ArrowUp), pressed(Key::ArrowDown), pressed(Key::Enter) > 0);
        let area =
            egui::Modal::default_area("palette".into()).anchor(Align2::CENTER_TOP, vec2(0.0, 96.0));
        let shown = egui::Modal::new("palette".into()).area(area).show(&self.ctx, |ui| {
            ui.set_width(440.0);
            let field = text_box(ui, "Search commands", &mut palette.query, 440.0);
            field.request_focus();
            let found = self.matching_commands(&palette.query);
            let moved =
                if field.changed() { 0 } else { (palette.chosen + down).saturating_sub(up) };
            palette.chosen = moved.min(found.len().saturating_sub(1));
            if found.is_empty() {
                hint(ui, "No command has those words.");
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut picked = found.get(palette.chosen).copied().filter(|_| entered);
            for (index, &command) in
                found.iter().enumerate().skip(palette.chosen.saturating_sub(ROWS - 1)).take(ROWS)
            {
                let (about, theme) = (command.about(), Theme::of(ui));
                let row = list_row(ui, 30.0, about.label, index == palette.chosen);
                elided_text(
                    ui,
                    row.rect.left_center() + vec2(12.0, 0.0),
                    320.0,
                    &format!("{}   {}", about.icon, about.label),
                    13.0,
                    if self.can(command) { theme.text } else { theme.weak },
                );
                let right = row.rect.right_center() - vec2(8.0, 0.0);
                ui.painter().text(
                    right,
                    Align2::RIGHT_CENTER,
                    command.keys_text(ui.ctx()),
                    regular(12.0),
                    theme.weak,
                );
                picked = picked.or(row.on_hover_text(about.hint).clicked().then_some(command));
            }
            picked
        });
        match shown.inner {
            Some(command) => self.asked.push(command),
            None if !shown.should_close() => return self.palette = Some(palette),
            None => {}
        }
        self.ctx.memory_mut(|memory| memory.stop_text_input());
        self.ctx.request_repaint();
    }
}
