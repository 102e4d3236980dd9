//! Wakes the window when a file changes.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use eframe::egui;

use crate::editor::saving::{Sighting, Stamp};

const LOOK_EVERY: Duration = Duration::from_millis(500);

/// A thread looks, so that an idle window does not have to wake up to do so.
pub(super) struct FileWatcher(Arc<Mutex<Option<Sighting>>>);

impl FileWatcher {
    pub fn new(ctx: &egui::Context) -> Self {
        let watched = Arc::new(Mutex::new(None::<Sighting>));
        let (ctx, shared) = (ctx.clone(), Arc::downgrade(&watched));
        std::thread::spawn(move || {
            while let Some(watched) = shared.upgrade() {
                let known = watched.lock().ok().and_then(|known| known.clone());
                drop(watched);
                if let Some(Sighting { path, stamp: old }) = known
                    && let Some(new) = Stamp::of(&path).filter(|new| Some(*new) != old)
                    && let Some(Ok(mut known)) = shared.upgrade().as_deref().map(Mutex::lock)
                {
                    known
                        .iter_mut()
                        .filter(|still| still.path == path)
                        .for_each(|seen| seen.stamp = Some(new));
                    ctx.request_repaint();
                }
                std::thread::sleep(LOOK_EVERY);
            }
        });
        Self(watched)
    }

    /// Watches `file` from now on, and tells whether it has been seen in another state.
    pub fn has_seen_change(&self, file: Option<&Sighting>) -> bool {
        fn path_of(file: Option<&Sighting>) -> Option<&Path> {
            file.map(|file| file.path.as_path())
        }
        let Ok(mut watched) = self.0.lock() else { return false };
        if path_of(watched.as_ref()) != path_of(file) {
            *watched = file.cloned();
        }
        watched.as_ref() != file
    }
}
