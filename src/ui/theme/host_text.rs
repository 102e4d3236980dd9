//! Has the host draw the lines of text that the bundled fonts cannot. A browser lends no font files,
//! but it shapes and draws any script.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use eframe::egui::epaint::TextShape;
use eframe::egui::epaint::text::Row;
use eframe::egui::{
    self, Color32, ColorImage, FontData, FontDefinitions, FontFamily, Rect, Shape, TextureHandle,
    TextureOptions, pos2, vec2,
};
use unicode_bidi::{Direction, get_base_direction};

use super::spacer_font::spacer_font;
use crate::host::{LinePainter, TextLine};
use crate::picture::{Face, REGULAR_FONT, is_invisible};

/// In pixels. A longer line, which only a text field can hold, is squeezed.
const LONGEST_LINE: f32 = 2048.0;

/// It looks at what each frame has painted, so it covers every text whatever its source.
pub(super) struct HostText {
    paint: LinePainter,
    /// The lines of this frame, and of the last.
    pictures: [HashMap<TextLine, TextureHandle>; 2],
}

fn is_icon(character: char) -> bool {
    ('\u{e000}'..='\u{f8ff}').contains(&character)
}

fn is_lacking(character: char) -> bool {
    let inter = Face { bytes: REGULAR_FONT, index: 0 };
    !character.is_ascii()
        && !is_icon(character)
        && !is_invisible(character)
        && !inter.has(character)
}

/// The part of a row between its icons, if it has a character that the bundled fonts lack.
fn lacking_part(row: &[char]) -> Option<Range<usize>> {
    let is_word = |character: &char| !is_icon(*character) && !character.is_whitespace();
    let part = row.iter().position(is_word)?..row.iter().rposition(is_word)? + 1;
    row.iter().any(|&character| is_lacking(character)).then_some(part)
}

/// Takes these glyphs out of the row's mesh, and returns the room that they had.
fn erase(row: &mut Row, part: Range<usize>) -> Rect {
    let mut room = Rect::NOTHING;
    for glyph in &row.glyphs[part] {
        room.extend_with_x(glyph.pos.x);
        room.extend_with_x(glyph.max_x());
        let first = glyph.first_vertex as usize;
        let quad = row.visuals.mesh.vertices.get_mut(first..first + 4);
        for vertex in quad.filter(|_| !glyph.uv_rect.is_nothing()).into_iter().flatten() {
            vertex.pos = glyph.pos;
        }
    }
    Rect::from_x_y_ranges(room.x_range(), 0.0..=row.size.y)
}

impl HostText {
    pub fn new(fonts: &mut FontDefinitions, paint: LinePainter) -> Self {
        fonts.font_data.insert("spacer".into(), FontData::from_owned(spacer_font()).into());
        fonts.families.values_mut().for_each(|family| family.push("spacer".into()));
        Self { paint, pictures: Default::default() }
    }

    fn picture(&mut self, ctx: &egui::Context, line: TextLine) -> egui::TextureId {
        let [now, before] = &mut self.pictures;
        let make = |line: &TextLine| {
            before.remove(line).unwrap_or_else(|| {
                let mut pixels = (self.paint)(line);
                // A browser may refuse to let its canvas be read.
                pixels.resize(4 * line.size[0] * line.size[1], 0);
                let image = ColorImage::from_rgba_unmultiplied(line.size, &pixels);
                ctx.load_texture("text", image, TextureOptions::LINEAR)
            })
        };
        now.entry(line).or_insert_with_key(make).id()
    }

    /// Returns pictures for the rows that it has erased.
    fn redraw(&mut self, ctx: &egui::Context, text: &mut TextShape, scale: f32) -> Vec<Shape> {
        let galley = Arc::make_mut(&mut text.galley);
        let (job, last_row) = (&galley.job, galley.rows.len().saturating_sub(1));
        let (mut characters, mut pictures) = (job.text.chars(), Vec::new());
        let Some(format) = job.sections.last().map(|section| &section.format) else {
            return pictures;
        };
        let own_color = Some(format.color).filter(|color| *color != Color32::PLACEHOLDER);
        let color = text.override_text_color.or(own_color).unwrap_or(text.fallback_color);
        for (index, placed) in galley.rows.iter_mut().enumerate() {
            // The glyphs do not spell the text where it has been shaped, but there is one for each character.
            let mut row: Vec<char> = characters.by_ref().take(placed.glyphs.len()).collect();
            characters.by_ref().take(placed.ends_with_newline.into()).for_each(drop);
            if galley.elided && index == last_row {
                row.last_mut().into_iter().for_each(|last| *last = '…');
            }
            let Some(part) = lacking_part(&row) else { continue };
            // Accents above and tails below can reach out of their row.
            let room = erase(Arc::make_mut(&mut placed.row), part.clone())
                .expand2(vec2(0.0, 0.25 * format.font_id.size))
                .translate(text.pos.to_vec2() + placed.pos.to_vec2());
            let size = (room.size() * scale)
                .ceil()
                .clamp(vec2(1.0, 1.0), vec2(LONGEST_LINE, LONGEST_LINE));
            let line = TextLine {
                text: row[part].iter().collect(),
                size: [size.x as usize, size.y as usize],
                font_size: (format.font_id.size * scale).round() as u32,
                is_bold: matches!(format.font_id.family, FontFamily::Name(_)),
                is_leftward: get_base_direction(job.text.as_str()) == Direction::Rtl,
                color: color.to_opaque().to_hex(),
            };
            let place = Rect::from_min_size((room.min * scale).round() / scale, size / scale);
            let tint =
                Color32::WHITE.gamma_multiply(text.opacity_factor * f32::from(color.a()) / 255.0);
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            pictures.push(Shape::image(self.picture(ctx, line), place, whole, tint));
        }
        pictures
    }

    fn inspect(&mut self, ctx: &egui::Context, shape: &mut Shape, scale: f32) {
        match shape {
            Shape::Vec(shapes) => {
                shapes.iter_mut().for_each(|shape| self.inspect(ctx, shape, scale))
            }
            Shape::Text(text) if text.galley.text().chars().any(is_lacking) => {
                let pictures = self.redraw(ctx, text, scale);
                *shape =
                    Shape::Vec([vec![std::mem::replace(shape, Shape::Noop)], pictures].concat());
            }
            _ => {}
        }
    }
}

impl egui::Plugin for HostText {
    fn debug_name(&self) -> &'static str {
        "host text"
    }

    fn output_hook(&mut self, ctx: &egui::Context, output: &mut egui::FullOutput) {
        for clipped in &mut output.shapes {
            self.inspect(ctx, &mut clipped.shape, output.pixels_per_point);
        }
        self.pictures = [HashMap::new(), std::mem::take(&mut self.pictures[0])];
        // The frame's own textures have been collected before this hook.
        output.textures_delta.append(ctx.tex_manager().write().take_delta());
    }
}
