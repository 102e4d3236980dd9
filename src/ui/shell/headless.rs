use std::path::Path;

use eframe::egui;

use super::app::App;
use crate::documents::{Document, Intent, OpenedPack};
use crate::host::Host;
use crate::level::Level;

/// The editor with no window, for the benchmarks.
pub struct HeadlessEditor(App);

impl HeadlessEditor {
    /// Open on a valid level.
    pub fn new(ctx: &egui::Context, level: Level) -> Self {
        let mut app = App::new(ctx, Host::headless());
        app.workspaces.open_pack(OpenedPack::of(Document::of_level(level)), &mut app.common);
        Self(app)
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        self.0.show(ui);
    }

    /// Starts to open a file.
    pub fn open(&mut self, path: &Path) {
        self.0.common.files.request(Intent::Open(path.into()));
    }

    /// Whether it is opening or saving.
    pub fn is_busy_with_a_file(&self) -> bool {
        self.0.common.files.is_busy()
    }

    /// How many changes can be undone.
    pub fn undo_steps(&self) -> usize {
        self.0.workspaces.design.session.document.undo_steps()
    }
}
