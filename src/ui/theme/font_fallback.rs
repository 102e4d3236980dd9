//! Adds the system's fonts to the window as text turns up that the bundled ones cannot show.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use eframe::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use eframe::egui::{self, FontData, FontDefinitions, FontFamily, Shape};

use crate::host::Host;
use crate::picture::{Face, is_invisible};
use crate::ui::theme::right_to_left;

/// It looks at what each frame has painted, so it covers every text whatever its source.
pub(super) struct FontFallback {
    host: Host,
    families: Vec<FontFamily>,
    bundled: Vec<Face>,
    /// Locked for the length of a search, so that searches take turns.
    added: Arc<Mutex<Vec<Face>>>,
    seen: HashSet<char>,
}

impl FontFallback {
    pub fn new(fonts: &FontDefinitions, host: Host) -> Self {
        let face = |name: &String| match **fonts.font_data.get(name)? {
            FontData { font: Cow::Borrowed(bytes), index, .. } => Some(Face { bytes, index }),
            FontData { font: Cow::Owned(_), .. } => None,
        };
        let names = fonts.families.get(&FontFamily::Proportional).into_iter().flatten();
        Self {
            host,
            families: fonts.families.keys().cloned().collect(),
            bundled: names.filter_map(face).collect(),
            added: Arc::default(),
            seen: HashSet::new(),
        }
    }

    fn inspect(&mut self, shape: &mut Shape, wanted: &mut BTreeSet<char>) {
        match shape {
            Shape::Vec(shapes) => shapes.iter_mut().for_each(|shape| self.inspect(shape, wanted)),
            Shape::Text(text) if !text.galley.text().is_ascii() => {
                let new =
                    text.galley.text().chars().filter(|&c| !c.is_ascii() && self.seen.insert(c));
                wanted.extend(
                    new.filter(|&c| {
                        !is_invisible(c) && !self.bundled.iter().any(|face| face.has(c))
                    }),
                );
                right_to_left::order_words(&mut text.galley);
            }
            _ => {}
        }
    }

    /// As a job: listing the fonts of a system can take seconds.
    fn search(&self, ctx: egui::Context, mut wanted: BTreeSet<char>) {
        let (system, families, added) =
            (self.host.fonts, self.families.clone(), self.added.clone());
        self.host.jobs.spawn(Box::new(move || {
            let mut added = added.lock().unwrap_or_else(PoisonError::into_inner);
            wanted.retain(|&character| !added.iter().any(|face| face.has(character)));
            for face in system.cover(&mut wanted) {
                let last_in = |family: &FontFamily| InsertFontFamily {
                    family: family.clone(),
                    priority: FontPriority::Lowest,
                };
                ctx.add_font(FontInsert::new(
                    &format!("system {}", added.len()),
                    FontData { index: face.index, ..FontData::from_static(face.bytes) },
                    families.iter().map(last_in).collect(),
                ));
                added.push(face);
                ctx.request_repaint();
            }
            false
        }));
    }
}

impl egui::Plugin for FontFallback {
    fn debug_name(&self) -> &'static str {
        "font fallback"
    }

    fn output_hook(&mut self, ctx: &egui::Context, output: &mut egui::FullOutput) {
        let mut wanted = BTreeSet::new();
        output.shapes.iter_mut().for_each(|clipped| self.inspect(&mut clipped.shape, &mut wanted));
        if !wanted.is_empty() {
            self.search(ctx.clone(), wanted);
        }
    }
}
