//! Saving a document or a replay.

use std::path::PathBuf;

use super::questions::{Question, explain};
use super::requests::Request;
use super::{Activity, Change, Desk, FileFlow, Intent, Payload, Purpose, Subject};
use crate::documents::names::{self, file_name};
use crate::documents::open_file::{OpenFile, Snapshot};
use crate::documents::saving;
use crate::exchange::{self, Contents, FileSort, Format};
use crate::host::{Sighting, Storage};
use crate::level::Error;

type LaterText =
    std::pin::Pin<Box<dyn Future<Output = Result<String, crate::level::Error>> + Send>>;

pub(super) struct PendingSave {
    pub path: PathBuf,
    pub format: Format,
    pub payload: Payload,
    /// The user has been told that the old file's comments will be only in a backup.
    pub may_drop_comments: bool,
    /// The file as it was opened or last saved, unless the user has just chosen it.
    pub known: Option<Sighting>,
}

enum Outcome {
    Saved { seen: Sighting, backup: Option<PathBuf> },
    ChangedOutside,
    HoldsComments,
}

impl PendingSave {
    fn write(&self, text: &str, is_damaged: bool, storage: &dyn Storage) -> Result<Outcome, Error> {
        // Looked at only now, since the save may have waited for a job or for an answer.
        if self.known.as_ref().is_some_and(|known| known.is_outdated(storage)) {
            return Ok(Outcome::ChangedOutside);
        }
        if !self.may_drop_comments && saving::holds_comments(storage, &self.path) {
            return Ok(Outcome::HoldsComments);
        }
        let save = if is_damaged { saving::save_over_damaged } else { saving::save };
        let backup = save(storage, &self.path, text)?;
        Ok(Outcome::Saved { seen: Sighting::of(&self.path, storage), backup })
    }
}

impl FileFlow {
    pub(super) fn save_to_own_file(
        &mut self,
        subject: Subject,
        then: Option<Intent>,
        desk: &mut Desk,
    ) {
        let payload = Payload::Document(subject, then);
        let Some(OpenFile { seen, format, .. }) = desk.document(subject).file().cloned() else {
            return self.start_choosing(Purpose::Save(payload), desk);
        };
        let path = seen.path.clone();
        self.start_saving(
            PendingSave { path, format, payload, may_drop_comments: false, known: Some(seen) },
            desk,
        );
    }

    pub(super) fn save_to_chosen_file(
        &mut self,
        chosen: PathBuf,
        payload: Payload,
        desk: &mut Desk,
    ) {
        let storage = &self.host.storage;
        let sort = match &payload {
            Payload::Document(subject, _) => desk.document(*subject).sort(),
            Payload::Replay(_) => FileSort::Replay,
        };
        let (mut path, mut format) = match Format::of_path(&chosen) {
            // The user has agreed to replace this very file, whatever its name.
            Some(format) if storage.exists(&chosen) => (chosen.clone(), format),
            Some(_) | None => names::with_extension(&chosen, sort),
        };
        if sort == FileSort::Lesson && std::mem::replace(&mut format, Format::Ron) != Format::Ron {
            path.add_extension("lesson.ron");
        }
        // The dialog has asked about the name as it was typed, not about the one with its extension.
        let replaces_unasked = path != chosen && storage.exists(&path);
        let save = PendingSave { path, format, payload, may_drop_comments: false, known: None };
        if replaces_unasked {
            self.questions.push(Question::Replace(save))
        } else {
            self.start_saving(save, desk)
        }
    }

    pub(super) fn start_saving(&mut self, save: PendingSave, desk: &mut Desk) {
        let (text, written): (LaterText, _) = match save.payload.clone() {
            Payload::Document(subject, _) => {
                desk.document(subject).end_gesture();
                let Snapshot { revision, sort, to_pieces } = desk.document(subject).snapshot();
                (
                    Box::pin(async move { exchange::join(to_pieces(save.format)?).await }),
                    Some((revision, sort)),
                )
            }
            Payload::Replay(game) => {
                let text = async move {
                    let replay = Contents::Replay(game.replay().await?.into());
                    exchange::join(replay.to_pieces(save.format)?).await
                };
                (Box::pin(text), None)
            }
        };
        let is_damaged = save.known.is_some()
            && matches!(save.payload, Payload::Document(subject, _) if self.guards[subject as usize].damage.is_some());
        let storage = self.host.storage.clone();
        self.start_sliced_job(
            Activity::Saving,
            async move {
                (text.await.and_then(|text| save.write(&text, is_damaged, &*storage)), save)
            },
            move |flow, desk, (outcome, save)| match (outcome, &save.payload) {
                (Ok(Outcome::Saved { seen, backup }), payload) => {
                    if let (Payload::Document(subject, _), Some((revision, sort))) =
                        (payload, written)
                    {
                        let file = OpenFile { seen, format: save.format, sort };
                        flow.guards[*subject as usize].damage = None;
                        desk.document(*subject).set_file(Some(file), Some(revision));
                    }
                    flow.finish_saving(save, backup, desk);
                }
                (Ok(Outcome::HoldsComments), _) => flow.stop_at(save, Question::Comments),
                (Ok(Outcome::ChangedOutside), &Payload::Document(subject, _)) => {
                    let name = desk.document(subject).name();
                    flow.stop_at(save, |_| Question::ChangedOutside { subject, name });
                }
                // A replay always goes to a file that has just been chosen.
                (Ok(Outcome::ChangedOutside), Payload::Replay(_)) => {}
                (Err(error), _) => {
                    flow.waiting.retain(|request| !matches!(request, Request::Intent(_)));
                    flow.stop_at(save, |save| Question::NotWritten {
                        title: format!("{} was not saved", file_name(&save.path)),
                        lines: explain(&error, "The old file and your open work are both whole."),
                        again: Purpose::Save(save.payload),
                    });
                }
            },
        );
    }

    fn stop_at(&mut self, save: PendingSave, question: impl FnOnce(PendingSave) -> Question) {
        // The saves behind this one would only raise the same question.
        if let Payload::Document(subject, _) = save.payload {
            self.drop_waiting_saves(subject);
        }
        self.questions.push(question(save));
    }

    fn finish_saving(&mut self, save: PendingSave, backup: Option<PathBuf>, desk: &mut Desk) {
        let what = match save.payload {
            Payload::Document(Subject::Pack, _) => None,
            Payload::Document(Subject::Lesson, _) => Some("lesson"),
            Payload::Replay(_) => Some("replay"),
        };
        let saved = what.map(|what| format!("Saved the {what} as {}", file_name(&save.path)));
        let kept = backup.map(|backup| format!("The old file is kept as {}", file_name(&backup)));
        let notice = saved.into_iter().chain(kept).reduce(|saved, kept| format!("{saved}. {kept}"));
        self.changes.extend(notice.map(Change::Notice));
        if let Payload::Document(subject, then) = save.payload {
            self.changes.push_back(Change::Used(save.path));
            // This document is looked at again, since it may have been edited during the save.
            then.into_iter()
                .for_each(|intent| self.ask_first(intent, &Subject::ALL[subject as usize..], desk));
        }
    }
}
