//! The import window: what a map, a grid or a picture becomes, shown as it is changed.

mod choices;
mod converter;
mod preview;

use std::sync::Arc;

use eframe::egui::{self, Align, Key, Layout, Ui, vec2};

use super::theme::GAP;
use super::widgets::{hint, primary_button, section, warning};
use crate::documents::Aim;
use crate::documents::names::file_name;
use crate::exchange::{Choices, Contents, Conversion, Import};
use crate::host::{Host, Sighting};
use crate::level::Level;
use crate::wording::sentence;
use converter::Converter;
use preview::Preview;

#[derive(Clone, Debug)]
pub(super) enum Answer {
    Open(Contents),
    Add(Vec<Level>),
    Cancel,
}

#[derive(Debug)]
pub(super) struct ImportWindow {
    pub aim: Aim,
    /// One set of choices serves them all.
    pub files: Vec<Sighting>,
    choices: Choices,
    converter: Converter,
    preview: Preview,
}

impl ImportWindow {
    /// `pack` is the open document's levels, the current one first.
    pub fn new(aim: Aim, files: Vec<(Sighting, Import)>, pack: Vec<Arc<Level>>) -> Self {
        let (files, imports) = files.into_iter().unzip();
        let converter = Converter::new(imports, pack);
        Self { aim, files, choices: Choices::default(), converter, preview: Preview::default() }
    }

    /// Whether what is shown is not yet the result of the choices.
    pub fn is_converting(&self) -> bool {
        !self.converter.has_caught_up(&self.choices)
    }

    pub fn show(&mut self, ctx: &egui::Context, host: &Host) -> Option<Answer> {
        if self.converter.poll(host) {
            self.preview.forget();
        }
        // The Enter that finishes a number must not also answer.
        let takes_enter = ctx.memory(|memory| memory.focused().is_none());
        let size = (ctx.content_rect().size() - vec2(96.0, 200.0)).min(vec2(1000.0, 640.0));
        let frame = egui::Frame::window(&ctx.global_style()).inner_margin(24);
        let had_popup = egui::Popup::is_any_open(ctx);
        let shown = egui::Modal::new("import".into()).frame(frame).show(ctx, |ui| {
            ui.set_width(size.x);
            ui.add(egui::Label::new(egui::RichText::new(self.title()).heading()).truncate());
            ui.add_space(GAP);
            let column = Layout::top_down(Align::Min);
            ui.horizontal_top(|ui| {
                let right = vec2(380.0, size.y);
                let left = vec2(size.x - right.x - 3.0 * GAP, size.y);
                ui.allocate_ui_with_layout(left, column, |ui| self.show_result(ui, left));
                ui.add_space(2.0 * GAP);
                ui.allocate_ui_with_layout(right, column, |ui| self.show_choices(ui, right));
            });
            ui.add_space(2.0 * GAP);
            self.buttons(ui, takes_enter && !had_popup)
        });
        self.converter.ask(&self.choices, host);
        // A stray click beside the window must not throw away the choices.
        let is_dismissed =
            takes_enter && !had_popup && ctx.input(|input| input.key_pressed(Key::Escape));
        shown.inner.or(is_dismissed.then_some(Answer::Cancel))
    }

    fn title(&self) -> String {
        match &self.files[..] {
            [only] => format!("Import {}", file_name(&only.path)),
            files => format!("Import {} files", files.len()),
        }
    }

    fn show_result(&mut self, ui: &mut Ui, size: egui::Vec2) {
        ui.set_min_size(size);
        let Some(Conversion { contents, guesses, skipped, .. }) = self.converter.result() else {
            hint(ui, "Reading…");
            return;
        };
        let levels = contents.as_ref().map_or(&[][..], Contents::levels);
        self.preview.show(ui, vec2(size.x, size.y * 0.64), levels);
        let scroll = egui::ScrollArea::vertical().id_salt("notes").auto_shrink(false);
        let room = size.y - (ui.cursor().top() - ui.min_rect().top());
        scroll.max_height(room).min_scrolled_height(room).show(ui, |ui| {
            if let Err(error) = contents {
                warning(ui, &sentence(error.message()));
            }
            section(ui, "Guessed");
            guesses.iter().for_each(|guess| _ = ui.label(sentence(guess)));
            if guesses.is_empty() {
                hint(ui, "Nothing beyond what is shown on the right.");
            }
            if !skipped.is_empty() {
                section(ui, "Different from the file");
                skipped.iter().take(50).for_each(|note| _ = ui.label(sentence(&note.to_string())));
            }
        });
    }

    fn show_choices(&mut self, ui: &mut Ui, size: egui::Vec2) {
        ui.set_min_size(size);
        let Some(conversion) = self.converter.result() else { return };
        let pack: Vec<&Level> = self.converter.pack.iter().map(Arc::as_ref).collect();
        let scroll = egui::ScrollArea::vertical().id_salt("choices").auto_shrink(false);
        scroll.max_height(size.y).min_scrolled_height(size.y).show(ui, |ui| {
            ui.set_width(size.x - 2.0 * GAP);
            choices::show(ui, &mut self.choices, conversion, &pack);
        });
    }

    fn buttons(&mut self, ui: &mut Ui, takes_enter: bool) -> Option<Answer> {
        let result = self.converter.result().filter(|_| !self.is_converting());
        let contents = result.and_then(|result| result.contents.as_ref().ok());
        let open: fn(&Contents) -> Answer = |contents| Answer::Open(contents.clone());
        let add: fn(&Contents) -> Answer = |contents| Answer::Add(contents.levels().into());
        let mut actions = [
            ("Open", "Make this the open document. The file itself is never changed", open),
            (
                "Add to this pack",
                "Put these levels after the current one. Undo takes them out again",
                add,
            ),
        ];
        if self.aim == Aim::Add {
            actions.reverse();
        }
        let is_entered = takes_enter && ui.input(|input| input.key_pressed(Key::Enter));
        let mut answer = contents.filter(|_| is_entered).map(actions[0].2);
        let (row, least) = (vec2(ui.available_width(), 32.0), vec2(88.0, 32.0));
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            for (place, (label, tip, action)) in actions.into_iter().enumerate() {
                let button =
                    if place == 0 { primary_button(ui, label) } else { egui::Button::new(label) };
                if ui
                    .add_enabled(contents.is_some(), button.min_size(least))
                    .on_hover_text(tip)
                    .clicked()
                {
                    answer = contents.map(action);
                }
            }
            if ui
                .add(egui::Button::new("Cancel").min_size(least))
                .on_hover_text("Import nothing (Esc)")
                .clicked()
            {
                answer = Some(Answer::Cancel);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let button = ui.add_enabled(
                    self.choices != Choices::default(),
                    egui::Button::new("Back to the guess").min_size(least),
                );
                button.on_hover_text("Undo every choice in this window").clicked()
            })
            .inner
        })
        .inner
        .then(|| self.choices = Choices::default());
        answer
    }
}
