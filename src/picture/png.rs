//! Turns SVG into PNG, with the system's fonts for what Inter lacks.

use std::collections::BTreeSet;
use std::ops::Range;

use resvg::{tiny_skia, usvg};
use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class};

use super::fonts::{Face, FontFinder, is_invisible};
use super::svg::{BOLD_FONT, Label, xml_text};
use crate::level::{Error, ErrorKind};

const INTER: Face = Face { bytes: BOLD_FONT, index: 0 };
/// As a share of the font's size.
const SPACE_WIDTH: f64 = 0.26;

/// The fonts of one picture, Inter first. An element names one by its place, as `face-1`.
pub(super) struct Typesetter {
    faces: Vec<Face>,
    /// The characters that no font has.
    missing: BTreeSet<char>,
}

/// A stretch of a label in one font and one direction.
struct TextRun {
    face: usize,
    text: String,
}

impl Typesetter {
    pub fn new<'a>(texts: impl Iterator<Item = &'a str>, fonts: &dyn FontFinder) -> Self {
        let mut missing: BTreeSet<char> = texts.flat_map(str::chars).collect();
        missing.retain(|&character| !is_invisible(character) && !INTER.has(character));
        let faces = [INTER].into_iter().chain(fonts.cover(&mut missing)).collect();
        Self { faces, missing }
    }

    /// One element for each run. usvg's own fallback drops the text where two fonts disagree on
    /// the number of glyphs, as they do for Arabic and the Indic scripts.
    pub fn elements(&self, label: &Label) -> String {
        let runs = self.runs(&label.text);
        let element = |run: &TextRun, x: f64| {
            format!(
                r#"<text x="{x:.2}" y="{:.2}" font-size="{:.1}" font-family="face-{}" xml:space="preserve" {}>{}</text>"#,
                label.at.y,
                label.size,
                run.face,
                label.paint,
                xml_text(&run.text)
            )
        };
        let width = |run: &TextRun| {
            let blank = run.text.chars().filter(|c| c.is_whitespace()).count() as f64;
            self.width_of(&element(run, 0.0)).unwrap_or(blank * SPACE_WIDTH * label.size)
        };
        let widths: Vec<f64> = runs.iter().map(width).collect();
        let mut x = label.at.x - widths.iter().sum::<f64>() / 2.0;
        let mut elements = String::new();
        for (run, width) in runs.iter().zip(widths) {
            elements += &element(run, x);
            x += width;
        }
        elements
    }

    /// From left to right.
    fn runs(&self, text: &str) -> Vec<TextRun> {
        let shown = |character: char| match character {
            _ if self.missing.contains(&character) => '?',
            _ if character.is_whitespace() || character.is_control() => ' ',
            _ => character,
        };
        let text: String = text.chars().map(shown).collect();
        let (levels, stretches) = ParagraphBidiInfo::new(&text, None).visual_runs(0..text.len());
        let runs_of = |stretch: Range<usize>| {
            let mut runs = self.split_by_face(&text[stretch.clone()]);
            if levels[stretch.start].is_rtl() {
                runs.reverse();
                // The marks keep spaces and punctuation at a run's ends in its direction.
                runs.iter_mut().for_each(|run| run.text = format!("\u{200f}{}\u{200f}", run.text));
            }
            runs
        };
        stretches.into_iter().flat_map(runs_of).collect()
    }

    fn split_by_face(&self, text: &str) -> Vec<TextRun> {
        let mut runs: Vec<TextRun> = Vec::new();
        for character in text.chars() {
            let best = self.faces.iter().position(|face| face.has(character));
            // Accents and joiners have to be shaped with the letters that they belong to.
            let is_dependent = matches!(bidi_class(character), BidiClass::NSM | BidiClass::BN);
            let takes = |run: &&mut TextRun| {
                best.is_none_or(|best| best == run.face)
                    || (is_dependent && self.faces[run.face].has(character))
            };
            match runs.last_mut().filter(takes) {
                Some(run) => run.text.push(character),
                None => runs.push(TextRun { face: best.unwrap_or(0), text: character.into() }),
            }
        }
        runs
    }

    /// None if it draws nothing.
    fn width_of(&self, element: &str) -> Option<f64> {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1">{element}</svg>"#
        );
        let tree = self.parse(&svg).ok()?;
        Some(tree.root().children().first()?.bounding_box()?.width().into())
    }

    fn parse(&self, svg: &str) -> Result<usvg::Tree, usvg::Error> {
        let resolvers = usvg::Resolvers { font: self, ..usvg::Resolvers::default() };
        usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
    }

    pub fn render(&self, svg: &str) -> Result<Vec<u8>, Error> {
        let failed = |cause: String| {
            Error::new(ErrorKind::Invalid, format!("the picture cannot be made: {cause}"))
        };
        let tree = self.parse(svg).map_err(|error| failed(error.to_string()))?;
        let size = tree.size().to_int_size();
        let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height())
            .ok_or_else(|| failed("it is too large".into()))?;
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
        pixels.encode_png().map_err(|error| failed(error.to_string()))
    }

    /// What to tell the user if some characters have no font.
    pub fn warning(&self) -> Option<String> {
        const MOST: usize = 8;
        let named = |character: &char| format!("{character} (U+{:04X})", u32::from(*character));
        let mut names = self.missing.iter().take(MOST).map(named).collect::<Vec<_>>().join(", ");
        if self.missing.len() > MOST {
            names += &format!(" and {} more", self.missing.len() - MOST);
        }
        (!self.missing.is_empty())
            .then(|| format!("no installed font has {names}, so the picture shows ? instead"))
    }
}

impl usvg::FontResolver for Typesetter {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        let place = match font.families().first() {
            Some(usvg::FontFamily::Named(name)) => name.strip_prefix("face-"),
            _ => None,
        };
        Some(usvg::FontKey(place.and_then(|place| place.parse().ok()).unwrap_or(0)))
    }

    fn select_fallback(
        &self,
        _: char,
        _: &usvg::Font,
        _: &[usvg::FontKey],
    ) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, key: usvg::FontKey) -> Option<usvg::FontData> {
        let face = self.faces.get(usize::try_from(key.0).ok()?)?;
        Some(usvg::FontData::new(face.bytes, face.index))
    }
}

/// For SVG whose text, if it has any, is all in Inter.
pub(crate) fn to_png(svg: &str) -> Result<Vec<u8>, Error> {
    Typesetter { faces: vec![INTER], missing: BTreeSet::new() }.render(svg)
}

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use resvg::usvg::fontdb::Database;

    use super::*;
    use crate::geometry::Aabb;
    use crate::host::{Host, SystemFonts};
    use crate::picture::{Canvas, Ink, Svg};

    static NO_FONTS: SystemFonts = SystemFonts::new(Database::new);
    static HACK: SystemFonts = SystemFonts::new(|| {
        let mut database = Database::new();
        let bundled = eframe::egui::FontDefinitions::default();
        database.load_font_data(bundled.font_data["Hack"].font.to_vec());
        database
    });

    /// The text at a size of 100 pixels in the middle of 1,600, and the warning.
    fn drawn(text: &str, system: &dyn FontFinder) -> (image::RgbaImage, Option<String>) {
        let mut svg = Svg::new(Aabb::between(DVec2::ZERO, DVec2::new(16.0, 2.0)), 100.0);
        svg.text(DVec2::new(8.0, 1.0), 1.0, text, Ink::BLACK);
        let picture = svg.png(system).unwrap();
        (image::load_from_memory(&picture.bytes).unwrap().into_rgba8(), picture.warning)
    }

    fn ink(text: &str, system: &dyn FontFinder) -> f64 {
        drawn(text, system).0.pixels().map(|pixel| f64::from(pixel[3]) / 255.0).sum()
    }

    /// The stretches of columns that hold ink.
    fn columns(text: &str, system: &dyn FontFinder) -> Vec<Range<u32>> {
        let image = drawn(text, system).0;
        let has_ink = |x: &u32| (0..image.height()).any(|y| image.get_pixel(*x, y)[3] > 0);
        let inked: Vec<u32> = (0..image.width()).filter(has_ink).collect();
        inked.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[run.len() - 1] + 1).collect()
    }

    #[test]
    fn a_character_that_inter_lacks_comes_from_the_system_and_the_label_stays_centred() {
        let marks = columns("I ∠ I", &HACK);
        assert_eq!((marks.len(), drawn("I ∠ I", &HACK).1), (3, None));
        for (left, right) in [(0, 2), (1, 1)] {
            assert!((marks[left].start + marks[right].end).abs_diff(1600) <= 3, "{marks:?}");
        }
        assert!(drawn("∠", &HACK).0 != drawn("?", &HACK).0);
    }

    #[test]
    fn a_character_with_no_font_is_a_question_mark_and_a_warning() {
        let (image, warning) = drawn("∠A\u{200d}", &NO_FONTS);
        assert!(image == drawn("?A\u{200d}", &NO_FONTS).0 && ink("∠", &NO_FONTS) > 500.0);
        assert_eq!(
            warning.as_deref(),
            Some("no installed font has ∠ (U+2220), so the picture shows ? instead")
        );
    }

    #[test]
    fn text_that_inter_has_never_lists_the_systems_fonts() {
        static UNTOUCHED: SystemFonts = SystemFonts::new(|| panic!("the fonts were listed"));
        assert_eq!(drawn("Café 45°\n", &UNTOUCHED).1, None);
    }

    #[test]
    #[ignore = "needs fonts for Arabic, Chinese, Hindi and Thai"]
    fn installed_fonts_draw_every_script_in_one_label() {
        let installed = Host::headless().fonts;
        let words = ["Angle", "زاوية", "角度", "क्षेत्र", "มุม", "v₁", "∠"];
        let apart: f64 = words.iter().map(|word| ink(word, installed)).sum();
        let together = words.join(" ");
        assert_eq!(drawn(&together, installed).1, None);
        assert!((ink(&together, installed) / apart - 1.0).abs() < 0.02);
        // Four letters that join are one mark, and it is to the right of the upright that follows it.
        let marks = columns("محمد I", installed);
        assert!(marks.len() == 2 && marks[1].len() > 5 * marks[0].len(), "{marks:?}");
    }
}
