//! Which characters a font can draw.

use std::collections::BTreeSet;

use skrifa::{FontRef, MetadataProvider};
use unicode_bidi::{BidiClass, bidi_class};

/// One font of a font file.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    pub bytes: &'static [u8],
    pub index: u32,
}

impl Face {
    pub fn has(self, character: char) -> bool {
        FontRef::from_index(self.bytes, self.index).is_ok_and(|font| draws(&font, character))
    }
}

/// Fonts of bitmaps, as some emoji fonts are, do not count: only outlines can be drawn.
pub(crate) fn draws(font: &FontRef, character: char) -> bool {
    font.charmap().map(character).is_some_and(|glyph| font.outline_glyphs().get(glyph).is_some())
}

/// Whether it only steers the text around it, and so needs no font.
pub(crate) fn is_invisible(character: char) -> bool {
    use BidiClass::{BN, FSI, LRE, LRI, LRO, PDF, PDI, RLE, RLI, RLO};
    let is_mark_or_selector = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}'
    );
    is_mark_or_selector
        || character.is_control()
        || character.is_whitespace()
        || [BN, FSI, LRE, LRI, LRO, PDF, PDI, RLE, RLI, RLO].contains(&bidi_class(character))
}

/// Where fonts come from for the characters that the bundled ones lack.
pub(crate) trait FontFinder: Sync {
    /// The most fitting fonts for the `wanted` characters. What no font has is left in `wanted`.
    fn cover(&self, wanted: &mut BTreeSet<char>) -> Vec<Face>;
}

#[cfg(any(test, target_family = "wasm"))]
pub(crate) struct NoFonts;

#[cfg(any(test, target_family = "wasm"))]
impl FontFinder for NoFonts {
    fn cover(&self, _: &mut BTreeSet<char>) -> Vec<Face> {
        Vec::new()
    }
}
