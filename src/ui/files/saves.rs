//! Saving the document, the lesson and replays.

use std::path::PathBuf;

use super::{Intent, Purpose, SAVING, file_name};
use crate::editor::Draft;
use crate::editor::saving::{self, Sighting};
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
}

impl App {
    pub(in crate::ui) fn save(&mut self, then: Option<Intent>) {
        let Some((path, format)) = self.session.document.file() else { return self.save_as(then) };
        if self.files.job.is_none() && self.has_changed_outside() {
            return self.dialogs.push(Dialog::ChangedOutside);
        }
        self.start_saving(Saving {
            path: path.into(),
            format,
            cargo: Cargo::Document(then),
            is_warned: false,
        });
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
            self.files.queued_save = Some(saving);
            return;
        }
        self.session.commit();
        let draft = self.session.document.draft().clone();
        let work = move || {
            if !saving.is_warned && saving::holds_comments(&saving.path) {
                return (saving, draft, None);
            }
            let text = match &saving.cargo {
                Cargo::Document(_) => draft.contents().to_text(saving.format),
                Cargo::Lesson(lesson, _) => Ok(lesson.to_ron()),
                Cargo::Replay { level, seed, inputs } => {
                    Replay::record(level, *seed, inputs.iter().copied())
                        .and_then(|replay| Contents::Replay(replay.into()).to_text(saving.format))
                }
            };
            let result = text.and_then(|text| saving::save(&saving.path, &text));
            (saving, draft, Some(result))
        };
        self.start_job(SAVING, work, |app, (saving, draft, result)| match result {
            Some(result) => app.finish_saving(saving, draft, result),
            None => app.dialogs.push(Dialog::Comments(saving)),
        });
    }

    pub(in crate::ui) fn save_lesson(&mut self, then: Option<Intent>, asks_where: bool) {
        let cargo = Cargo::Lesson(self.lab.lab.lesson().clone().into(), then);
        let Some(file) = self.lab.lab.file.clone().filter(|_| !asks_where) else {
            return self.ask_for_files("Save the lesson", Purpose::Save(cargo));
        };
        // A save of our own that is under way changes the file too.
        let has_changed = self.files.job.is_none() && file.is_outdated();
        let saving = Saving { path: file.path, format: Format::Ron, cargo, is_warned: false };
        if has_changed {
            self.dialogs.push(Dialog::LessonChangedOutside(saving))
        } else {
            self.start_saving(saving)
        }
    }

    pub(super) fn save_to(&mut self, picked: PathBuf, cargo: Cargo) {
        let (mut path, format) = saving::with_extension(picked.clone(), self.sort_of(&cargo));
        if matches!(cargo, Cargo::Lesson(..)) && format != Format::Ron {
            path.add_extension("lesson.ron");
        }
        // The dialog has asked about the name as it was typed, not about the one with its extension.
        let replaces_unasked = path != picked && path.exists();
        let saving = Saving { path, format, cargo, is_warned: false };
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
        result: Result<Option<PathBuf>, Error>,
    ) {
        let name = file_name(&saving.path);
        let backup = match result {
            Ok(backup) => backup,
            Err(error) => {
                self.files.queued_intent = None;
                return self.report(
                    format!("{name} was not saved"),
                    &error,
                    "The old file and your open document are both whole.",
                );
            }
        };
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
                self.lab.lab.mark_saved(*lesson, Sighting::of(&saving.path));
                return then.into_iter().for_each(|intent| self.proceed(intent));
            }
        };
        self.preferences.remember(&saving.path);
        self.session.notice = kept.or(self.session.notice.take());
        self.session.stamp = saving::Stamp::of(&saving.path);
        self.session.document.mark_saved(draft, saving.path, saving.format);
        if let Some(intent) = then {
            self.request(intent);
        }
    }
}
