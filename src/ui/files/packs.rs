//! Reloading the open file, and writing a pack's levels to files of their own.

use std::path::PathBuf;

use super::opening::{Loaded, load};
use super::{OPENING, SAVING};
use crate::editor::{Document, Session, saving};
use crate::level::Error;
use crate::ui::App;
use crate::ui::sidebar::level_title;
use crate::wording::counted;

impl App {
    pub(in crate::ui) fn reload(&mut self) {
        if let Some(path) = self.session.document.file().map(|(path, _)| path.to_path_buf()) {
            let host = self.host.clone();
            self.start_job(OPENING, move || load(&path, &host), Self::finish_reloading);
        }
    }

    fn finish_reloading(&mut self, result: Loaded) {
        match result {
            Ok((fresh, _)) => {
                let Session { document, stamp, .. } = *fresh;
                self.session.with_document(|open: &mut Document| open.reload(document));
                self.session.stamp = stamp;
                self.session.notice =
                    Some("Reloaded, since another program changed the file".into());
            }
            Err(error) => {
                self.accept_outside_change();
                let title = format!("{} was changed, and cannot be read", self.document_name());
                self.report(
                    title,
                    &error,
                    "Your open document has not changed. Saving replaces the file with it.",
                );
            }
        }
    }

    /// The names sort in the pack's order, and no file is replaced.
    pub(in crate::ui) fn start_splitting(&mut self, folder: PathBuf) {
        let levels = self.session.document.draft().levels.clone();
        let work = move || {
            let digits = levels.len().to_string().len().max(2);
            let written = levels.iter().enumerate().try_for_each(|(index, level)| {
                let title = format!("{:0digits$} {}", index + 1, level_title(level, index));
                saving::save(&saving::unused_path(&folder, &title, "level"), &level.to_ron())
                    .map(drop)
            });
            written.map(|()| levels.len())
        };
        self.start_job(SAVING, work, Self::finish_splitting);
    }

    fn finish_splitting(&mut self, result: Result<usize, Error>) {
        match result {
            Ok(count) => {
                self.session.notice = Some(format!("Wrote {}", counted(count, "level file")))
            }
            Err(error) => self.report(
                "Not every level was written".into(),
                &error,
                "Your open document has not changed.",
            ),
        }
    }
}
