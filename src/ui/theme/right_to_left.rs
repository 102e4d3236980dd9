//! Puts the words of Arabic and Hebrew text in their order.
//!
//! egui shapes each such word from right to left, but then sets the words from left to right.

use std::ops::Range;
use std::sync::Arc;

use eframe::egui::Galley;
use eframe::egui::epaint::text::Row;
use unicode_bidi::{
    BidiClass, Direction, Level, ParagraphBidiInfo, bidi_class, get_base_direction,
};

fn is_right_to_left(character: char) -> bool {
    matches!(bidi_class(character), BidiClass::R | BidiClass::AL)
}

/// A name that keeps its place in an English line, whichever way it runs itself.
pub(in crate::ui) fn set_apart(name: &str) -> String {
    if name.chars().any(is_right_to_left) { format!("\u{200e}{name}\u{200e}") } else { name.into() }
}

pub(in crate::ui) fn order_words(galley: &mut Arc<Galley>) {
    if galley.text().chars().any(is_right_to_left) {
        let is_leftward = get_base_direction(galley.text()) == Direction::Rtl;
        let base = if is_leftward { Level::rtl() } else { Level::ltr() };
        for placed in &mut Arc::make_mut(galley).rows {
            order_row(Arc::make_mut(&mut placed.row), base);
        }
    }
}

/// The stretches of glyphs that move as one, each with its level of embedding.
fn pieces(row: &Row, base: Level) -> Vec<(Range<usize>, Level)> {
    let text: String = row.glyphs.iter().map(|glyph| glyph.chr).collect();
    let levels = ParagraphBidiInfo::new(&text, Some(base)).reordered_levels_per_char(0..text.len());
    let is_of_word = |index: usize| {
        let character = row.glyphs[index].chr;
        is_right_to_left(character) || bidi_class(character) == BidiClass::NSM
    };
    let mut pieces: Vec<(Range<usize>, Level)> = Vec::new();
    for (index, level) in levels.into_iter().enumerate() {
        match pieces.last_mut() {
            Some((piece, last))
                if *last == level
                    && (level.is_ltr() || is_of_word(index - 1) && is_of_word(index)) =>
            {
                piece.end += 1
            }
            _ => pieces.push((index..index + 1, level)),
        }
    }
    pieces
}

fn order_row(row: &mut Row, base: Level) {
    let Some(mut x) = row.glyphs.first().map(|glyph| glyph.pos.x) else { return };
    let pieces = pieces(row, base);
    let levels: Vec<Level> = pieces.iter().map(|(_, level)| *level).collect();
    for place in ParagraphBidiInfo::reorder_visual(&levels) {
        let (piece, level) = pieces[place].clone();
        let glyphs = &mut row.glyphs[piece];
        let shift = (x - glyphs[0].pos.x).round();
        for glyph in glyphs {
            x += glyph.advance_width;
            glyph.pos.x += shift;
            let first = glyph.first_vertex as usize;
            let quad = row.visuals.mesh.vertices.get_mut(first..first + 4);
            let Some(quad) = quad.filter(|_| !glyph.uv_rect.is_nothing()) else { continue };
            quad.iter_mut().for_each(|vertex| vertex.pos.x += shift);
            // A bracket that opens faces the other way in leftward text.
            if level.is_rtl() && "()[]{}<>«»".contains(glyph.chr) {
                let [left, right] = [quad[0].uv.x, quad[1].uv.x];
                quad.iter_mut()
                    .zip([right, left, right, left])
                    .for_each(|(vertex, u)| vertex.uv.x = u);
            }
        }
    }
    row.visuals.mesh_bounds = row.visuals.mesh.calc_bounds();
}
