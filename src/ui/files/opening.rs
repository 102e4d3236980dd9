//! Opening a file as the document, or only to look at in the Lab or in Play.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Intent, OPENING, file_name};
use crate::documents;
use crate::editor::saving::Sighting;
use crate::editor::{Document, Session};
use crate::exchange::{Contents, Note, Opened, Recognised};
use crate::game::Game;
use crate::host::{Disk, Host};
use crate::level::lesson::Lesson;
use crate::level::{Error, Level};
use crate::sim::PHYSICS_VERSION;
use crate::ui::App;
use crate::ui::dialogs::Dialog;
use crate::ui::import::{Aim, ImportWindow};
use crate::ui::play::PlayView;
use crate::ui::workspace::Workspace;
use crate::wording::sentence;

pub(super) type Loaded = Result<(Box<Session>, Vec<Note>), Error>;

enum Found {
    Document(Box<Session>, Vec<Note>),
    Lesson(Box<Lesson>),
    Import(Box<ImportWindow>),
}

/// With no `pack` to offer the kinds of, an import is not asked about.
fn examine(file: &Sighting, pack: Option<Vec<Arc<Level>>>, host: &Host) -> Result<Found, Error> {
    let recognised = documents::recognise_file(&Disk, &file.path)?;
    if let (Recognised::Import(import), Some(pack)) = (&recognised, pack) {
        let window = ImportWindow::new(Aim::Open, vec![(file.clone(), import.clone())], pack);
        if !import.is_from_carom() || window.has_guessed() {
            return Ok(Found::Import(window.into()));
        }
    }
    let mut opened = recognised.into_opened().map_err(|error| error.in_file(&file.path))?;
    if let Some(lesson) = opened.lesson.take() {
        return Ok(Found::Lesson(lesson.into()));
    }
    let (session, notes) = session_of(opened, file, host);
    Ok(Found::Document(session, notes))
}

impl App {
    pub(in crate::ui) fn start_opening(&mut self, path: PathBuf) {
        // A player has come to play, and takes the guess.
        let pack = Some(self.levels_for_kinds()).filter(|_| self.workspace != Workspace::Play);
        let host = self.host.clone();
        let work = move || {
            let file = Sighting::of(&path);
            (examine(&file, pack, &host), file)
        };
        self.start_job(OPENING, work, |app, (found, file)| match found {
            Ok(Found::Lesson(lesson)) => {
                app.preferences.remember(&file.path);
                app.proceed(Intent::lesson(*lesson, Some(file)));
            }
            Ok(Found::Import(window)) => app.dialogs.push(Dialog::Import(window)),
            Ok(Found::Document(session, notes)) => {
                app.finish_opening(&file.path, Ok((session, notes)))
            }
            Err(error) => app.finish_opening(&file.path, Err(error)),
        });
    }

    pub(super) fn open_imported(&mut self, contents: Contents, source: Option<Sighting>) {
        let mut session = Session::new(Document::new(contents, None), &self.host);
        // The choices that it was made with are in no file yet.
        session.document.mark_unsaved();
        if let Some(source) = &source {
            self.preferences.remember(&source.path);
        }
        session.source = source;
        self.set_session(session);
    }

    fn finish_opening(&mut self, path: &Path, result: Loaded) {
        match result {
            Ok((session, notes)) => {
                self.set_session(*session);
                self.preferences.remember(path);
                if !notes.is_empty() {
                    let lines = notes.iter().map(|note| sentence(&note.to_string())).collect();
                    self.dialogs.push(Dialog::Message {
                        title: format!("{} is open, with differences", file_name(path)),
                        lines,
                    });
                }
            }
            Err(error) => self.report(
                format!("{} cannot be opened", file_name(path)),
                &error,
                "Your open document has not changed.",
            ),
        }
    }

    pub(super) fn start_visiting(&mut self, path: PathBuf) {
        self.start_job(
            OPENING,
            move || (Sighting::of(&path), documents::open_file(&Disk, &path)),
            |app, (file, opened)| match opened {
                Ok(Opened { lesson: Some(lesson), .. }) => {
                    app.proceed(Intent::lesson(lesson, Some(file)))
                }
                Ok(Opened { contents, .. }) if app.workspace == Workspace::Lab => {
                    let scene = contents.levels()[0].clone();
                    app.proceed(Intent::lesson(Lesson::of_scene(&scene.name.clone(), scene), None));
                }
                Ok(Opened { contents: Contents::Replay(replay), .. }) => {
                    app.play = Some(PlayView::new(Game::watching(*replay, &app.host.clock)))
                }
                Ok(_) => app.request(Intent::Open(file.path)),
                Err(error) => app.finish_opening(&file.path, Err(error)),
            },
        );
    }
}

pub(super) fn load(path: &Path, host: &Host) -> Loaded {
    let seen = Sighting::of(path);
    Ok(session_of(documents::open_file(&Disk, path)?, &seen, host))
}

fn session_of(opened: Opened, seen: &Sighting, host: &Host) -> (Box<Session>, Vec<Note>) {
    let Opened { contents, format, mut notes, .. } = opened;
    let replay = if let Contents::Replay(replay) = &contents { Some(replay.clone()) } else { None };
    // Neither a replay nor another program's file is ever saved over.
    let file = format.filter(|_| replay.is_none()).map(|format| (seen.path.clone(), format));
    let source = file.is_none().then(|| seen.clone());
    let mut session = Session::new(Document::new(contents, file), host);
    (session.stamp, session.source) = (seen.stamp, source);
    if let Some(replay) = replay {
        session.run.follow(&replay);
        session.replay = Some(replay.clone());
        if replay.physics_version() != PHYSICS_VERSION {
            let message =
                "this replay was recorded with other physics, so the game may go differently here"
                    .into();
            notes.push(Note { message, line: None });
        }
    }
    (session.into(), notes)
}
