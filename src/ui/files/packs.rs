//! Reloading the open file, and moving levels between a pack and files of their own.

use std::path::PathBuf;

use super::opening::{Loaded, load};
use super::{OPENING, SAVING, sentence};
use crate::editor::{Document, Session, counted, saving};
use crate::exchange::{self, Note};
use crate::level::{Error, Level};
use crate::ui::App;
use crate::ui::dialogs::Dialog;
use crate::ui::sidebar::level_title;

impl App {
    pub(in crate::ui) fn reload(&mut self) {
        if let Some(path) = self.session.document.file().map(|(path, _)| path.to_path_buf()) {
            self.start_job(OPENING, move || load(&path), Self::finish_reloading);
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

    pub(in crate::ui) fn start_merging(&mut self, mut paths: Vec<PathBuf>) {
        paths.sort();
        let work = move || {
            paths.iter().try_fold((Vec::new(), Vec::new()), |(mut levels, mut notes), path| {
                let opened = exchange::open(path)?;
                levels.extend_from_slice(opened.contents.levels());
                notes.extend(opened.notes);
                Ok((levels, notes))
            })
        };
        self.start_job(OPENING, work, Self::finish_merging);
    }

    fn finish_merging(&mut self, result: Result<(Vec<Level>, Vec<Note>), Error>) {
        match result {
            Ok((levels, _)) if levels.is_empty() => {}
            Ok((levels, notes)) => {
                self.session.notice = Some(format!("Added {}", counted(levels.len(), "level")));
                self.session.insert_levels("Merge level files", levels);
                if !notes.is_empty() {
                    let lines = notes.iter().map(|note| sentence(&note.to_string())).collect();
                    self.dialogs.push(Dialog::Message {
                        title: "The levels were added, with differences".into(),
                        lines,
                    });
                }
            }
            Err(error) => self.report(
                "The levels cannot be added".into(),
                &error,
                "Your open document has not changed.",
            ),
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
