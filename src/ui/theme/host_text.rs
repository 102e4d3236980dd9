//! Has the host draw any text that the bundled fonts cannot. A browser lends no font files,
//! but it shapes and draws any script.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::epaint::TextShape;
use eframe::egui::epaint::text::{LayoutJob, LayoutSection, PlacedRow};
use eframe::egui::{
    self, Color32, ColorImage, FontData, FontDefinitions, FontFamily, Galley, Rect, Shape,
    TextureHandle, TextureOptions, Vec2, pos2, vec2,
};
use unicode_bidi::{BidiClass, Direction, bidi_class, get_base_direction};

use super::spacer_font::{FIRST_WIDE, spacer_font};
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

/// The text with one plain character of the same width for each that is lacking. Its rows have a glyph
/// for each character, which those of shaped text do not.
fn stand_in(job: &LayoutJob, section: &LayoutSection) -> LayoutJob {
    let plain = |character: char| match character {
        _ if character.is_whitespace() => character,
        _ if is_invisible(character) || bidi_class(character) == BidiClass::NSM => '\u{200b}',
        _ if !is_lacking(character) => character,
        ..FIRST_WIDE => 'Ə',
        _ => '一',
    };
    let whole =
        LayoutJob::single_section(job.text.chars().map(plain).collect(), section.format.clone());
    let sections = whole
        .sections
        .into_iter()
        .map(|own| LayoutSection { leading_space: section.leading_space, ..own });
    LayoutJob { text: whole.text, sections: sections.collect(), ..job.clone() }
}

/// Leaves its icons, and the highlight of a selection.
fn erase_words(galley: &mut Galley) {
    for row in galley.rows.iter_mut().map(|placed| Arc::make_mut(&mut placed.row)) {
        for glyph in
            row.glyphs.iter().filter(|glyph| !is_icon(glyph.chr) && !glyph.uv_rect.is_nothing())
        {
            let quad =
                row.visuals.mesh.vertices.iter_mut().skip(glyph.first_vertex as usize).take(4);
            quad.for_each(|vertex| vertex.pos = glyph.pos);
        }
    }
}

/// The words of each row of `text`, without the icons at its ends, and the room that they have.
fn lines(text: &str, stand_in: &Galley) -> Vec<(String, Rect)> {
    let mut characters = text.chars();
    let line = |(index, placed): (usize, &PlacedRow)| {
        let mut row: Vec<char> = characters.by_ref().take(placed.glyphs.len()).collect();
        characters.by_ref().take(placed.ends_with_newline.into()).for_each(drop);
        if stand_in.elided && index + 1 == stand_in.rows.len() {
            *row.last_mut()? = '…';
        }
        let is_word = |character: &char| !is_icon(*character) && !character.is_whitespace();
        let (first, last) = (row.iter().position(is_word)?, row.iter().rposition(is_word)?);
        let across = placed.glyphs[first].pos.x..=placed.glyphs[last].max_x();
        let room = Rect::from_x_y_ranges(across, 0.0..=placed.size.y);
        Some((row[first..=last].iter().collect(), room.translate(placed.pos.to_vec2())))
    };
    stand_in.rows.iter().enumerate().filter_map(line).collect()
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

    fn pictures_of(&mut self, ctx: &egui::Context, text: &TextShape, scale: f32) -> Vec<Shape> {
        let job = &text.galley.job;
        let Some(section @ LayoutSection { format, .. }) = job.sections.first() else {
            return Vec::new();
        };
        let own_color = Some(format.color).filter(|color| *color != Color32::PLACEHOLDER);
        let color = text.override_text_color.or(own_color).unwrap_or(text.fallback_color);
        let tint =
            Color32::WHITE.gamma_multiply(text.opacity_factor * f32::from(color.a()) / 255.0);
        let is_leftward = get_base_direction(job.text.as_str()) == Direction::Rtl;
        let picture = |(words, room): (String, Rect)| {
            // Accents above and tails below can reach out of their row.
            let room =
                room.expand2(vec2(0.0, 0.25 * format.font_id.size)).translate(text.pos.to_vec2());
            let size = (room.size() * scale).ceil().clamp(Vec2::ONE, Vec2::splat(LONGEST_LINE));
            let line = TextLine {
                text: words,
                size: [size.x as usize, size.y as usize],
                font_size: (format.font_id.size * scale).round() as u32,
                is_bold: matches!(format.font_id.family, FontFamily::Name(_)),
                is_leftward,
                color: color.to_opaque().to_hex(),
            };
            let place = Rect::from_min_size((room.min * scale).round() / scale, size / scale);
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            Shape::image(self.picture(ctx, line), place, whole, tint)
        };
        let stand_in = ctx.fonts_mut(|fonts| fonts.layout_job(stand_in(job, section)));
        lines(&job.text, &stand_in).into_iter().map(picture).collect()
    }

    fn inspect(&mut self, ctx: &egui::Context, shape: &mut Shape, scale: f32) {
        match shape {
            Shape::Vec(shapes) => {
                shapes.iter_mut().for_each(|shape| self.inspect(ctx, shape, scale))
            }
            Shape::Text(text) if text.galley.text().chars().any(is_lacking) => {
                let pictures = self.pictures_of(ctx, text, scale);
                erase_words(Arc::make_mut(&mut text.galley));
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
