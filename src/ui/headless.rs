use std::path::Path;

use eframe::egui;

use super::{App, Surroundings};
use crate::editor::{Document, Session};
use crate::level::Level;

/// The editor with no window, for the benchmarks.
pub struct HeadlessEditor(App);

impl HeadlessEditor {
    /// Open on a valid level.
    pub fn new(ctx: &egui::Context, level: Level) -> Self {
        let mut app = App::new(ctx, Surroundings::default());
        app.set_session(Session::new(Document::of_level(level), &app.host));
        Self(app)
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        self.0.show(ui);
    }

    /// Starts to open a file.
    pub fn open(&mut self, path: &Path) {
        self.0.start_opening(path.into());
    }

    /// Whether it is opening or saving.
    pub fn is_busy_with_a_file(&self) -> bool {
        self.0.files.activity().is_some()
    }

    /// How many changes can be undone.
    pub fn undo_steps(&self) -> usize {
        self.0.session.document.undo_steps()
    }
}
