//! Draws pages as PDF. Places are in points, from the bottom left corner of the page.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use flate2::write::ZlibEncoder;
use glam::DVec2;
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Name, Rect, Ref, Str, TextStr};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};

use super::{BOLD_FONT, Canvas, Encoded, Face, FontFinder, Ink, REGULAR_FONT, is_invisible};
use crate::geometry::{Aabb, direction};

const FONTS: [(&[u8], &[u8]); 2] =
    [(b"Inter-Regular", REGULAR_FONT), (b"Inter-SemiBold", BOLD_FONT)];
/// A diagram's pixel, in points.
const PIXEL: f64 = 0.66;
/// Opacities are rounded to this many shades.
const SHADES: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paper {
    A4,
    Letter,
}

impl Paper {
    pub fn size(self) -> DVec2 {
        match self {
            Self::A4 => DVec2::new(595.28, 841.89),
            Self::Letter => DVec2::new(612.0, 792.0),
        }
    }
}

/// A character as some font has it. Inter's are set as text, and any other's drawn as outlines.
#[derive(Clone, Copy)]
struct Glyph {
    id: u16,
    /// As a share of the text's size.
    advance: f64,
    fallback: Option<Face>,
}

pub(crate) struct Pdf<'a> {
    paper: Paper,
    finished: Vec<Content>,
    page: Content,
    /// Where the canvas's origin is on the page, and the points to its unit.
    origin: DVec2,
    scale: f64,
    finder: &'a dyn FontFinder,
    /// For the regular and the bold font. None where no font has the character.
    glyphs: [BTreeMap<char, Option<Glyph>>; 2],
}

fn glyph_in(face: Face, character: char) -> Option<Glyph> {
    let font = FontRef::from_index(face.bytes, face.index).ok()?;
    let id = font.charmap().map(character)?;
    let advance =
        font.glyph_metrics(Size::new(1_000.0), LocationRef::default()).advance_width(id)?;
    Some(Glyph {
        id: id.to_u32() as u16,
        advance: f64::from(advance) / 1_000.0,
        fallback: Some(face),
    })
}

impl<'a> Pdf<'a> {
    pub fn new(paper: Paper, finder: &'a dyn FontFinder) -> Self {
        Self {
            paper,
            finished: Vec::new(),
            page: Content::new(),
            origin: DVec2::ZERO,
            scale: 1.0,
            finder,
            glyphs: Default::default(),
        }
    }

    pub fn turn_page(&mut self) {
        self.finished.push(std::mem::replace(&mut self.page, Content::new()));
    }

    /// Draws `area` of a picture, and no more, with its bottom left corner at `corner` and `scale` points to a unit.
    pub fn picture(&mut self, area: Aabb, corner: DVec2, scale: f64, draw: impl FnOnce(&mut Self)) {
        let (low, size) = (corner.as_vec2(), (area.size() * scale).as_vec2());
        self.page.save_state().rect(low.x, low.y, size.x, size.y).clip_nonzero().end_path();
        (self.origin, self.scale) = (corner - area.min * scale, scale);
        draw(self);
        (self.origin, self.scale) = (DVec2::ZERO, 1.0);
        self.page.restore_state();
    }

    fn glyph(&mut self, character: char, is_bold: bool) -> Option<Glyph> {
        let character = if character.is_whitespace() { ' ' } else { character };
        *self.glyphs[usize::from(is_bold)].entry(character).or_insert_with(|| {
            let own = glyph_in(Face { bytes: FONTS[usize::from(is_bold)].1, index: 0 }, character);
            let other = || {
                self.finder
                    .cover(&mut BTreeSet::from([character]))
                    .into_iter()
                    .find_map(|face| glyph_in(face, character))
            };
            own.map(|glyph| Glyph { fallback: None, ..glyph })
                .or_else(|| (!is_invisible(character)).then(other)?)
        })
    }

    pub fn width_of(&mut self, text: &str, size: f64, is_bold: bool) -> f64 {
        size * text
            .chars()
            .filter_map(|character| self.glyph(character, is_bold))
            .map(|glyph| glyph.advance)
            .sum::<f64>()
    }

    /// `start` is the left end of its baseline, on the page.
    pub fn write(&mut self, mut start: DVec2, size: f64, is_bold: bool, text: &str, ink: Ink) {
        self.take(ink);
        let glyphs: Vec<Glyph> =
            text.chars().filter_map(|character| self.glyph(character, is_bold)).collect();
        for run in glyphs.chunk_by(|a, b| a.fallback.is_none() && b.fallback.is_none()) {
            if let Some(face) = run[0].fallback {
                self.page.save_state().transform([
                    1.0,
                    0.0,
                    0.0,
                    1.0,
                    start.x as f32,
                    start.y as f32,
                ]);
                let outline = FontRef::from_index(face.bytes, face.index)
                    .ok()
                    .and_then(|font| font.outline_glyphs().get(run[0].id.into()));
                let mut pen = Outline { page: &mut self.page, last: [0.0; 2] };
                outline.into_iter().for_each(|outline| {
                    _ = outline.draw((Size::new(size as f32), LocationRef::default()), &mut pen)
                });
                self.page.fill_nonzero().restore_state();
            } else {
                let codes: Vec<u8> = run.iter().flat_map(|glyph| glyph.id.to_be_bytes()).collect();
                self.page.begin_text().set_font(Name(FONTS[usize::from(is_bold)].0), size as f32);
                self.page.next_line(start.x as f32, start.y as f32).show(Str(&codes)).end_text();
            }
            start.x += size * run.iter().map(|glyph| glyph.advance).sum::<f64>();
        }
    }

    fn take(&mut self, ink: Ink) {
        let [r, g, b] = [ink.color.r, ink.color.g, ink.color.b].map(|part| f32::from(part) / 255.0);
        let shade = (ink.opacity.clamp(0.0, 1.0) * SHADES as f32).round();
        self.page
            .set_fill_rgb(r, g, b)
            .set_stroke_rgb(r, g, b)
            .set_parameters(Name(format!("S{shade}").as_bytes()));
    }

    fn trace(&mut self, points: &[DVec2], ink: Ink) -> Option<&mut Content> {
        let (origin, scale) = (self.origin, self.scale);
        let mut places = points.iter().map(|point| (origin + *point * scale).as_vec2());
        let first = places.next().filter(|_| points.iter().all(|point| point.is_finite()))?;
        self.take(ink);
        self.page.move_to(first.x, first.y);
        places.for_each(|place| _ = self.page.line_to(place.x, place.y));
        Some(&mut self.page)
    }

    fn set_width(&mut self, pixels: f32) {
        self.page
            .set_line_width(pixels * PIXEL as f32)
            .set_line_cap(LineCapStyle::RoundCap)
            .set_line_join(LineJoinStyle::RoundJoin);
    }

    pub fn finish(mut self, title: &str) -> Encoded {
        self.turn_page();
        let (mut file, mut next) = (pdf_writer::Pdf::new(), Ref::new(1));
        let [catalog, tree, info] = [(); 3].map(|()| next.bump());
        let fonts =
            [0, 1].map(|place| embed(&mut file, &mut next, FONTS[place], &self.glyphs[place]));
        let (size, mut pages) = (self.paper.size().as_vec2(), Vec::new());
        for content in self.finished {
            let [page, stream] = [(); 2].map(|()| next.bump());
            file.stream(stream, &deflated(&content.finish())).filter(Filter::FlateDecode);
            file.page(page)
                .parent(tree)
                .media_box(Rect::new(0.0, 0.0, size.x, size.y))
                .contents(stream);
            pages.push(page);
        }
        let shades = Vec::from_iter((0..=SHADES).map(|shade| {
            let (state, opacity) = (next.bump(), shade as f32 / SHADES as f32);
            file.ext_graphics(state).non_stroking_alpha(opacity).stroking_alpha(opacity);
            (format!("S{shade}"), state)
        }));
        {
            let mut all = file.pages(tree);
            let mut resources = all.count(pages.len() as i32).kids(pages).resources();
            resources.fonts().pairs(FONTS.iter().map(|font| Name(font.0)).zip(fonts));
            resources
                .ext_g_states()
                .pairs(shades.iter().map(|(name, state)| (Name(name.as_bytes()), *state)));
        }
        file.catalog(catalog).pages(tree);
        file.document_info(info).title(TextStr(title));
        let missing = self
            .glyphs
            .iter()
            .flatten()
            .filter(|(character, glyph)| glyph.is_none() && !is_invisible(**character));
        let missing: String = missing.map(|(character, _)| *character).take(20).collect();
        Encoded {
            bytes: file.finish(),
            warning: (!missing.is_empty())
                .then(|| format!("no font here has “{missing}”, so that is left out")),
        }
    }
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    // Writing to memory cannot fail.
    packer.write_all(bytes).and_then(|()| packer.finish()).unwrap_or_default()
}

/// The whole font, which is small, with the map that lets its text be searched and read aloud.
fn embed(
    file: &mut pdf_writer::Pdf,
    next: &mut Ref,
    (name, bytes): (&[u8], &[u8]),
    glyphs: &BTreeMap<char, Option<Glyph>>,
) -> Ref {
    let [font, descendant, descriptor, program, map] = [(); 5].map(|()| next.bump());
    let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
    let used = || {
        glyphs.iter().filter_map(|(character, glyph)| {
            Some((*character, glyph.filter(|glyph| glyph.fallback.is_none())?))
        })
    };
    file.type0_font(font)
        .base_font(Name(name))
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(descendant)
        .to_unicode(map);
    {
        let mut descendant = file.cid_font(descendant);
        let mut widths = descendant
            .subtype(CidFontType::Type0)
            .base_font(Name(name))
            .system_info(system)
            .font_descriptor(descriptor)
            .widths();
        used().for_each(|(_, glyph)| {
            _ = widths.consecutive(glyph.id, [1_000.0 * glyph.advance as f32])
        });
    }
    file.font_descriptor(descriptor)
        .name(Name(name))
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(-750.0, -330.0, 2_600.0, 1_100.0))
        .italic_angle(0.0)
        .ascent(970.0)
        .descent(-240.0)
        .cap_height(730.0)
        .stem_v(90.0)
        .font_file3(program);
    file.stream(program, &deflated(bytes))
        .filter(Filter::FlateDecode)
        .pair(Name(b"Subtype"), Name(b"OpenType"));
    let mut characters = UnicodeCmap::new(Name(b"Custom"), system);
    used().for_each(|(character, glyph)| characters.pair(glyph.id, character));
    file.cmap(map, &characters.finish());
    font
}

struct Outline<'a> {
    page: &'a mut Content,
    last: [f32; 2],
}

impl OutlinePen for Outline<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.page.move_to(x, y);
        self.last = [x, y];
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.page.line_to(x, y);
        self.last = [x, y];
    }

    fn quad_to(&mut self, pull_x: f32, pull_y: f32, x: f32, y: f32) {
        let (toward, [from_x, from_y]) =
            (|end: f32, pull: f32| (end + 2.0 * pull) / 3.0, self.last);
        self.curve_to(
            toward(from_x, pull_x),
            toward(from_y, pull_y),
            toward(x, pull_x),
            toward(y, pull_y),
            x,
            y,
        );
    }

    fn curve_to(&mut self, a_x: f32, a_y: f32, b_x: f32, b_y: f32, x: f32, y: f32) {
        self.page.cubic_to(a_x, a_y, b_x, b_y, x, y);
        self.last = [x, y];
    }

    fn close(&mut self) {
        self.page.close_path();
    }
}

impl Canvas for Pdf<'_> {
    fn scale(&self) -> f64 {
        self.scale / PIXEL
    }

    fn fill(&mut self, corners: &[DVec2], ink: Ink) {
        self.trace(corners, ink).map(Content::fill_nonzero);
    }

    fn fill_roughly(&mut self, corners: [DVec2; 4], ink: Ink) {
        self.fill(&corners, ink);
    }

    fn stroke(&mut self, corners: &[DVec2], width: f32, ink: Ink) {
        self.set_width(width);
        self.trace(corners, ink).map(Content::close_and_stroke);
    }

    fn line(&mut self, points: &[DVec2], width: f32, ink: Ink) {
        self.set_width(width);
        self.trace(points, ink).map(Content::stroke);
    }

    fn disc(&mut self, centre: DVec2, radius: f64, ink: Ink) {
        self.fill(
            &Vec::from_iter((0..60).map(|step| centre + direction(6.0 * f64::from(step)) * radius)),
            ink,
        );
    }

    fn text(&mut self, at: DVec2, height: f64, text: &str, ink: Ink) {
        let size = height * self.scale;
        let start = self.origin + at * self.scale
            - DVec2::new(self.width_of(text, size, true) / 2.0, 0.365 * size);
        self.write(start, size, true, text, ink);
    }
}
