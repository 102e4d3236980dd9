//! Finds fonts on the system for the characters that the bundled ones lack.

use std::collections::{BTreeSet, HashMap};
use std::sync::{LazyLock, Mutex, PoisonError};

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Stretch, Style};
use skrifa::FontRef;

use crate::picture::{Face, FontFinder, draws};

/// The installed fonts. They are listed when a character first needs one, and only those that are
/// used are read into memory.
pub(crate) struct SystemFonts {
    database: LazyLock<Database>,
    loaded: LazyLock<Mutex<HashMap<ID, Face>>>,
}

impl SystemFonts {
    pub const fn new(list: fn() -> Database) -> Self {
        Self { database: LazyLock::new(list), loaded: LazyLock::new(Mutex::default) }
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

impl FontFinder for SystemFonts {
    fn cover(&self, wanted: &mut BTreeSet<char>) -> Vec<Face> {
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
