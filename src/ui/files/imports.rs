//! The way of other programs' files into the import window, and of its answer into the document.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Intent, OPENING};
use crate::documents;
use crate::editor::saving::Sighting;
use crate::exchange::{Note, Recognised};
use crate::host::Disk;
use crate::level::{Error, Level};
use crate::ui::App;
use crate::ui::dialogs::Dialog;
use crate::ui::import::{Aim, Answer, ImportWindow};
use crate::ui::workspace::Workspace;
use crate::wording::{counted, sentence};

enum Found {
    Window(Box<ImportWindow>),
    Levels(Vec<Level>, Vec<Note>),
}

/// So that `level2` comes before `level10`.
fn in_reading_order(paths: &mut [PathBuf]) {
    paths.sort_by_cached_key(|path| {
        let name: Vec<char> = path.to_string_lossy().to_lowercase().chars().collect();
        let runs =
            name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_iter);
        runs.map(|run| (run.parse::<u128>().ok(), run)).collect::<Vec<_>>()
    });
}

fn read_all(mut paths: Vec<PathBuf>, aim: Aim, pack: Vec<Arc<Level>>) -> Result<Found, Error> {
    in_reading_order(&mut paths);
    let read = |path: &PathBuf| Ok((Sighting::of(path), documents::recognise_file(&Disk, path)?));
    let files = paths.iter().map(read).collect::<Result<Vec<_>, Error>>()?;
    let imports = files.iter().map(|(file, found)| match found {
        Recognised::Import(import) => Some((file.clone(), import.clone())),
        Recognised::Whole(_) => None,
    });
    if let Some(imports) = imports.collect::<Option<Vec<_>>>().filter(|imports| !imports.is_empty())
    {
        return Ok(Found::Window(ImportWindow::new(aim, imports, pack).into()));
    }
    let (mut levels, mut notes) = (Vec::new(), Vec::new());
    for (file, found) in files {
        let opened = found.into_opened().map_err(|error| error.in_file(&file.path))?;
        levels.extend_from_slice(opened.contents.levels());
        notes.extend(opened.notes);
    }
    Ok(Found::Levels(levels, notes))
}

impl App {
    /// The open document's levels, the current one first.
    pub(super) fn levels_for_kinds(&self) -> Vec<Arc<Level>> {
        let all = self.session.document.draft().levels.iter();
        std::iter::once(self.session.level()).chain(all).cloned().collect()
    }

    /// Files that say for themselves what they hold need no window, and their levels are added.
    pub(in crate::ui) fn start_importing(&mut self, paths: Vec<PathBuf>, aim: Aim) {
        let pack = self.levels_for_kinds();
        let lone = if let [path] = &paths[..] { Some(path.clone()) } else { None };
        self.start_job(
            OPENING,
            move || read_all(paths, aim, pack),
            move |app, found| match (found, lone) {
                (Ok(Found::Window(window)), _) => app.dialogs.push(Dialog::Import(window)),
                (Ok(Found::Levels(..)), Some(path)) if aim == Aim::Import => {
                    app.request(Intent::Open(path))
                }
                (Ok(Found::Levels(levels, notes)), _) => app.add_levels(levels, &notes),
                (Err(error), _) => app.report(
                    "The levels cannot be read".into(),
                    &error,
                    "Your open document has not changed.",
                ),
            },
        );
    }

    pub(in crate::ui) fn finish_importing(&mut self, window: &ImportWindow, answer: Answer) {
        let source = if let [file] = &window.files[..] { Some(file.clone()) } else { None };
        match (answer, window.aim) {
            (Answer::Cancel, _) => {}
            (Answer::Add(levels), _) => self.add_levels(levels, &[]),
            (Answer::Open(contents), Aim::Open) => {
                self.carry_out(Intent::Imported { contents, source })
            }
            (Answer::Open(contents), Aim::Import | Aim::Add) => {
                self.request(Intent::Imported { contents, source })
            }
        }
    }

    fn add_levels(&mut self, levels: Vec<Level>, notes: &[Note]) {
        if levels.is_empty() {
            return;
        }
        self.go_to(Workspace::Design);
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
}
