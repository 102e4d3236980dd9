//! Finds fonts on the system for the characters that the bundled ones lack.

use std::collections::{BTreeSet, HashMap};
use std::sync::{LazyLock, Mutex, PoisonError};

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Stretch, Style};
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
fn draws(font: &FontRef, character: char) -> bool {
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

/// The installed fonts. They are listed when a character first needs one, and only those that are
/// used are read into memory.
pub(crate) struct SystemFonts {
    database: LazyLock<Database>,
    loaded: LazyLock<Mutex<HashMap<ID, Face>>>,
}

pub(crate) static SYSTEM_FONTS: SystemFonts = SystemFonts::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    database
});

impl SystemFonts {
    pub const fn new(list: fn() -> Database) -> Self {
        Self { database: LazyLock::new(list), loaded: LazyLock::new(Mutex::default) }
    }

    /// The most fitting fonts for the `wanted` characters. What no font has is left in `wanted`.
    pub fn cover(&self, wanted: &mut BTreeSet<char>) -> Vec<Face> {
        let mut faces = Vec::new();
        if wanted.is_empty() {
            return faces;
        }
        // Apple's last resort has a box for every character.
        let is_real = |info: &&FaceInfo| !info.post_script_name.contains("LastResort");
        let mut candidates: Vec<&FaceInfo> = self.database.faces().filter(is_real).collect();
        candidates.sort_by_cached_key(|info| unlikeness(info));
        for info in candidates {
            let has_any = |bytes: &[u8], index: u32| {
                FontRef::from_index(bytes, index)
                    .is_ok_and(|font| wanted.iter().any(|&character| draws(&font, character)))
            };
            if self.database.with_face_data(info.id, has_any) == Some(true)
                && let Some(face) = self.load(info.id)
            {
                wanted.retain(|&character| !face.has(character));
                faces.push(face);
            }
            if wanted.is_empty() {
                break;
            }
        }
        faces
    }

    fn load(&self, id: ID) -> Option<Face> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(face) = loaded.get(&id) {
            return Some(*face);
        }
        // Kept until the program ends, since egui copies a font that it does not borrow for good.
        let keep = |bytes: &[u8], index: u32| {
            FontRef::from_index(bytes, index).ok()?;
            Some(Face { bytes: bytes.to_vec().leak(), index })
        };
        let face = self.database.with_face_data(id, keep)??;
        Some(*loaded.entry(id).or_insert(face))
    }
}

/// Sorts upright sans-serif fonts first, as Inter is. The name settles ties the same way every time.
fn unlikeness(info: &FaceInfo) -> impl Ord + use<> {
    let name = &info.post_script_name;
    let is_named = |words: &[&str]| words.iter().any(|word| name.contains(word));
    (
        // These have the letters of scripts that they cannot join.
        is_named(&["Math", "Symbol", "Unifont"]),
        info.style != Style::Normal || info.stretch != Stretch::Normal,
        info.monospaced,
        !is_named(&["Sans", "UI", "Hei", "Gothic", "PingFang", "Arial"]),
        info.weight.0.abs_diff(400),
        name.clone(),
    )
}
