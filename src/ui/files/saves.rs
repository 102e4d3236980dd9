//! Saving the document, the lesson and replays.

use std::path::PathBuf;

use super::{Intent, Purpose, SAVING, explain, file_name};
use crate::editor::Draft;
use crate::editor::saving::{self, Sighting, Stamp};
use crate::exchange::{Contents, Format};
use crate::level::lesson::Lesson;
use crate::level::{Error, Level};
use crate::sim::{Input, Replay};
use crate::ui::App;
use crate::ui::dialogs::Dialog;

/// What a save writes.
#[derive(Clone, Debug)]
pub(in crate::ui) enum Cargo {
    /// The document, and what to do once it is safe.
    Document(Option<Intent>),
    Lesson(Box<Lesson>, Option<Intent>),
    Replay {
        level: Box<Level>,
        seed: u64,
        inputs: Vec<Input>,
    },
}

#[derive(Clone, Debug)]
pub(in crate::ui) struct Saving {
    pub path: PathBuf,
    pub format: Format,
    pub cargo: Cargo,
    /// The user has been told that the old file's comments will be only in a backup.
    pub is_warned: bool,
    /// The file as it was opened or last saved, unless the user has just chosen it.
    pub known: Option<Sighting>,
}

/// A save that was asked for while a job was running. That job may change where it goes, so Save
/// is kept as the request and not as its file.
pub(super) enum QueuedSave {
    Document(Option<Intent>),
    Lesson(Option<Intent>),
    ToChosenFile(Saving),
}

impl QueuedSave {
    pub fn subject(&self) -> Subject {
        match self {
            Self::Document(_) => Subject::Document,
            Self::Lesson(_) => Subject::Lesson,
            Self::ToChosenFile(saving) => saving.cargo.subject(),
        }
    }
}

/// Which of the window's things a save is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Subject {
    Document,
    Lesson,
    Replay,
}

impl Cargo {
    pub(super) fn subject(&self) -> Subject {
        match self {
            Self::Document(_) => Subject::Document,
            Self::Lesson(..) => Subject::Lesson,
            Self::Replay { .. } => Subject::Replay,
        }
    }
}

enum Outcome {
    Saved { stamp: Option<Stamp>, backup: Option<PathBuf> },
    ChangedOutside,
    HoldsComments,
}

impl Saving {
    fn write(&self, draft: &Draft) -> Result<Outcome, Error> {
        let text = match &self.cargo {
            Cargo::Document(_) => draft.contents().to_text(self.format)?,
            Cargo::Lesson(lesson, _) => lesson.to_ron(),
            Cargo::Replay { level, seed, inputs } => {
                let replay = Replay::record(level, *seed, inputs.iter().copied())?;
                Contents::Replay(replay.into()).to_text(self.format)?
            }
        };
        // Looked at only now, since the save may have waited for a job or for an answer.
        if self.known.as_ref().is_some_and(Sighting::is_outdated) {
            return Ok(Outcome::ChangedOutside);
        }
        if !self.is_warned && saving::holds_comments(&self.path) {
            return Ok(Outcome::HoldsComments);
        }
        let backup = saving::save(&self.path, &text)?;
        Ok(Outcome::Saved { stamp: Stamp::of(&self.path), backup })
    }
}

impl App {
    pub(in crate::ui) fn save(&mut self, then: Option<Intent>) {
        if self.files.job.is_some() {
            return self.files.queued_saves.push_back(QueuedSave::Document(then));
        }
        let Some((path, format)) = self.session.document.file() else { return self.save_as(then) };
        self.start_saving(Saving {
            path: path.into(),
            format,
            cargo: Cargo::Document(then),
            is_warned: false,
            known: self.document_sighting(),
        });
    }

    pub(super) fn resume_save(&mut self, queued: QueuedSave) {
        match queued {
            QueuedSave::Document(then) => self.save(then),
            QueuedSave::Lesson(then) => self.save_lesson(then, false),
            QueuedSave::ToChosenFile(saving) => self.start_saving(saving),
        }
    }

    pub(in crate::ui) fn save_as(&mut self, then: Option<Intent>) {
        self.ask_for_files("Save as", Purpose::Save(Cargo::Document(then)));
    }

    pub(in crate::ui) fn save_replay(&mut self) {
        let Some(inputs) = self.session.run.replay_inputs() else {
            let why = "A replay runs from an unedited start, and this run has been edited or is over ten minutes old. Restart, play, and then save it.";
            return self.dialogs.push(Dialog::Message {
                title: "This run cannot be saved".into(),
                lines: vec![why.into()],
            });
        };
        let (level, seed) =
            (Level::clone(self.session.level()).into(), self.session.run.world().seed());
        self.ask_for_files("Save replay", Purpose::Save(Cargo::Replay { level, seed, inputs }));
    }

    pub(in crate::ui) fn start_saving(&mut self, saving: Saving) {
        if self.files.job.is_some() {
            return self.files.queued_saves.push_back(QueuedSave::ToChosenFile(saving));
        }
        self.session.commit();
        let draft = self.session.document.draft().clone();
        let work = move || (saving.write(&draft), saving, draft);
        self.start_job(SAVING, work, |app, (outcome, saving, draft)| {
            let subject = saving.cargo.subject();
            let question = match outcome {
                Ok(Outcome::Saved { stamp, backup }) => {
                    return app.finish_saving(saving, draft, stamp, backup);
                }
                Ok(Outcome::HoldsComments) => Dialog::Comments(saving),
                Ok(Outcome::ChangedOutside) if subject == Subject::Lesson => {
                    Dialog::LessonChangedOutside
                }
                Ok(Outcome::ChangedOutside) => Dialog::ChangedOutside,
                Err(error) => {
                    app.files.queued_intent = None;
                    Dialog::NotWritten {
                        title: format!("{} was not saved", file_name(&saving.path)),
                        lines: explain(&error, "The old file and your open work are both whole."),
                        again: Purpose::Save(saving.cargo),
                    }
                }
            };
            // The saves behind this one would only raise the same question.
            app.files.drop_waiting_saves_of(subject);
            app.dialogs.push(question);
        });
    }

    pub(in crate::ui) fn save_lesson(&mut self, then: Option<Intent>, asks_where: bool) {
        if self.files.job.is_some() && !asks_where {
            return self.files.queued_saves.push_back(QueuedSave::Lesson(then));
        }
        let cargo = Cargo::Lesson(self.lab.lab.lesson().clone().into(), then);
        let Some(file) = self.lab.lab.file.clone().filter(|_| !asks_where) else {
            return self.ask_for_files("Save the lesson", Purpose::Save(cargo));
        };
        let (path, known) = (file.path.clone(), Some(file));
        self.start_saving(Saving { path, format: Format::Ron, cargo, is_warned: false, known });
    }

    pub(in crate::ui) fn save_to(&mut self, picked: PathBuf, cargo: Cargo) {
        let (mut path, format) = match Format::of_path(&picked) {
            // The user has agreed to replace this very file, whatever its name.
            Some(format) if picked.exists() => (picked.clone(), format),
            Some(_) | None => saving::with_extension(&picked, self.sort_of(&cargo)),
        };
        if matches!(cargo, Cargo::Lesson(..)) && format != Format::Ron {
            path.add_extension("lesson.ron");
        }
        // The dialog has asked about the name as it was typed, not about the one with its extension.
        let replaces_unasked = path != picked && path.exists();
        let saving = Saving { path, format, cargo, is_warned: false, known: None };
        if replaces_unasked {
            self.dialogs.push(Dialog::Replace(saving))
        } else {
            self.start_saving(saving)
        }
    }

    fn finish_saving(
        &mut self,
        saving: Saving,
        draft: Draft,
        stamp: Option<Stamp>,
        backup: Option<PathBuf>,
    ) {
        let name = file_name(&saving.path);
        let kept = backup.map(|backup| format!("The old file is kept as {}", file_name(&backup)));
        let saved = |what: &str| {
            let kept = kept.as_ref().map(|kept| format!(". {kept}")).unwrap_or_default();
            Some(format!("Saved the {what} as {name}{kept}"))
        };
        let then = match saving.cargo {
            Cargo::Document(then) => then,
            Cargo::Replay { .. } => return self.session.notice = saved("replay"),
            Cargo::Lesson(lesson, then) => {
                self.preferences.remember(&saving.path);
                self.session.notice = saved("lesson");
                self.lab.lab.mark_saved(*lesson, Sighting { path: saving.path, stamp });
                return then.into_iter().for_each(|intent| self.proceed(intent));
            }
        };
        self.preferences.remember(&saving.path);
        self.session.notice = kept.or(self.session.notice.take());
        self.session.stamp = stamp;
        self.session.document.mark_saved(draft, saving.path, saving.format);
        if let Some(intent) = then {
            self.request(intent);
        }
    }
}
