//! Opening a file as the document, or only to look at in the Lab or in Play.

use std::path::{Path, PathBuf};

use super::{Intent, OPENING, file_name, sentence};
use crate::editor::game::Game;
use crate::editor::saving::Sighting;
use crate::editor::{Document, Session};
use crate::exchange::{self, Contents, Note, Opened, Source};
use crate::level::Error;
use crate::level::lesson::Lesson;
use crate::sim::PHYSICS_VERSION;
use crate::ui::App;
use crate::ui::dialogs::Dialog;
use crate::ui::mosaic::MosaicDialog;
use crate::ui::play::PlayView;
use crate::ui::workspace::Workspace;

pub(super) type Loaded = Result<(Box<Session>, Vec<Note>), Error>;

impl App {
    pub(in crate::ui) fn start_opening(&mut self, path: PathBuf) {
        let work = move || {
            let (file, opened) = (Sighting::of(&path), exchange::open(&path));
            let source = opened.as_ref().ok().and_then(|opened| opened.source.clone());
            (opened.map(|opened| session_of(opened, &file)), source, file)
        };
        self.start_job(OPENING, work, |app, (result, source, file)| match source {
            Some(Source::Lesson(lesson)) => {
                app.preferences.remember(&file.path);
                app.proceed(Intent::lesson(lesson, Some(file)));
            }
            Some(Source::Picture(image)) => {
                app.dialogs.push(Dialog::Mosaic(MosaicDialog::new(image, &file.path)))
            }
            None => app.finish_opening(&file.path, result),
        });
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
            move || (Sighting::of(&path), exchange::open(&path)),
            |app, (file, opened)| match opened {
                Ok(Opened { source: Some(Source::Lesson(lesson)), .. }) => {
                    app.proceed(Intent::lesson(lesson, Some(file)))
                }
                Ok(Opened { contents, .. }) if app.workspace == Workspace::Lab => {
                    let scene = contents.levels()[0].clone();
                    app.proceed(Intent::lesson(Lesson::of_scene(&scene.name.clone(), scene), None));
                }
                Ok(Opened { contents: Contents::Replay(replay), .. }) => {
                    app.play = Some(PlayView::new(Game::watching(*replay)))
                }
                Ok(_) => app.request(Intent::Open(file.path)),
                Err(error) => app.finish_opening(&file.path, Err(error)),
            },
        );
    }
}

pub(super) fn load(path: &Path) -> Loaded {
    let seen = Sighting::of(path);
    Ok(session_of(exchange::open(path)?, &seen))
}

fn session_of(opened: Opened, seen: &Sighting) -> (Box<Session>, Vec<Note>) {
    let Opened { contents, format, mut notes, .. } = opened;
    let replay = if let Contents::Replay(replay) = &contents { Some(replay.clone()) } else { None };
    // Neither a replay nor another program's file is ever saved over.
    let file = format.filter(|_| replay.is_none()).map(|format| (seen.path.clone(), format));
    let source = file.is_none().then(|| seen.clone());
    let mut session = Session::new(Document::new(contents, file));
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
