//! Lays out a text field's text so that its caret stays within it.
//!
//! egui counts the caret in glyphs, and gives an Arabic word nearly twice as many as it has letters.
//! Backspace then deletes nothing, and moving back a word overflows.

use std::sync::Arc;

use eframe::egui::epaint::text::Glyph;
use eframe::egui::text::LayoutJob;
use eframe::egui::{Galley, TextBuffer, TextStyle, Ui};

pub(in crate::ui) fn one_line(ui: &Ui, text: &dyn TextBuffer, _: f32) -> Arc<Galley> {
    lay_out(ui, LayoutJob { break_on_newline: false, ..job(ui, text, f32::INFINITY) })
}

pub(in crate::ui) fn wrapped_lines(ui: &Ui, text: &dyn TextBuffer, width: f32) -> Arc<Galley> {
    lay_out(ui, job(ui, text, width))
}

fn job(ui: &Ui, text: &dyn TextBuffer, width: f32) -> LayoutJob {
    let (font, color) =
        (TextStyle::Body.resolve(ui.style()), ui.visuals().widgets.inactive.text_color());
    LayoutJob {
        keep_trailing_whitespace: true,
        ..LayoutJob::simple(text.as_str().into(), font, color, width)
    }
}

fn lay_out(ui: &Ui, job: LayoutJob) -> Arc<Galley> {
    let mut galley = ui.fonts_mut(|fonts| fonts.layout_job(job));
    if !galley.text().is_ascii() {
        let mut surplus = surplus_glyphs(&galley).into_iter();
        for placed in &mut Arc::make_mut(&mut galley).rows {
            Arc::make_mut(&mut placed.row).glyphs.retain(|_| surplus.next() != Some(true));
            if placed.ends_with_newline {
                surplus.next();
            }
        }
    }
    galley
}

/// For each glyph and line break, whether it has to go for its word to have no more than its
/// characters. Those that take no room go first.
fn surplus_glyphs(galley: &Galley) -> Vec<bool> {
    let glyphs: Vec<Option<&Glyph>> = (galley.rows.iter())
        .flat_map(|row| row.glyphs.iter().map(Some).chain(row.ends_with_newline.then_some(None)))
        .collect();
    let mut lengths =
        galley.text().split_inclusive(char::is_whitespace).map(|word| word.chars().count());
    let mut surplus = Vec::new();
    for word in glyphs.split_inclusive(|glyph| glyph.is_none_or(|glyph| glyph.chr.is_whitespace()))
    {
        let excess = word.len().saturating_sub(lengths.next().unwrap_or(0));
        let mut places: Vec<usize> = (0..word.len()).rev().collect();
        places.sort_by_key(|&place| {
            word[place].map_or((true, true), |glyph| {
                (glyph.advance_width > 0.0, !glyph.uv_rect.is_nothing())
            })
        });
        let start = surplus.len();
        surplus.resize(start + word.len(), false);
        places[..excess].iter().for_each(|place| surplus[start + place] = true);
    }
    surplus
}
