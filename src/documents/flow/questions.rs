//! The questions, their words, and what each answer leads to.

use super::exports::PendingExport;
use super::saves::PendingSave;
use super::{Desk, FileFlow, Intent, Purpose, Subject};
use crate::documents::recovery::Orphan;
use crate::level::Error;
use crate::wording::sentence;

pub(super) enum Question {
    Unsaved {
        subject: Subject,
        name: String,
        intent: Intent,
    },
    Replace(PendingSave),
    Comments(PendingSave),
    Recover(Orphan),
    ChangedOutside {
        subject: Subject,
        name: String,
    },
    /// A save or an export that failed, and can be tried `again` with another file.
    NotWritten {
        title: String,
        lines: Vec<String>,
        again: Purpose,
    },
    /// With what the user should know first.
    Export(PendingExport, Vec<String>),
    Message {
        title: String,
        lines: Vec<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// Go on with what was asked about: save, replace, recover, reload or export.
    Proceed,
    /// Give up the work that was asked about, which can be another program's.
    Discard,
    /// Leave things as they are.
    Cancel,
}

/// A question as it is shown.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prompt {
    pub title: String,
    pub lines: Vec<String>,
    /// With their labels. The first is the safe one, which Enter chooses.
    pub answers: &'static [(Answer, &'static str)],
}

/// A dialog's lines: what went wrong, with which file, and what has come to no harm.
pub(super) fn explain(error: &Error, comfort: &str) -> Vec<String> {
    let place = error.line().zip(error.column());
    let placed =
        place.map(|(line, column)| format!("Line {line}, column {column}: {}", error.message()));
    let file = error.file().map(|path| path.display().to_string());
    let cause = placed.unwrap_or_else(|| sentence(error.message()));
    [Some(cause), file, Some(comfort.into())].into_iter().flatten().collect()
}

impl Question {
    fn prompt(&self) -> Prompt {
        use Answer::{Cancel, Discard, Proceed};
        let prompt = |title: &str, line: &str, answers| Prompt {
            title: title.into(),
            lines: vec![line.into()],
            answers,
        };
        match self {
            Self::Unsaved { name, .. } => prompt(
                &format!("Save your changes to {name}?"),
                "If you don’t, they are lost.",
                &[(Proceed, "Save"), (Cancel, "Cancel"), (Discard, "Don’t save")],
            ),
            Self::Replace(save) => prompt(
                "Replace the file?",
                &format!("{} already exists.", save.path.display()),
                &[(Cancel, "Cancel"), (Proceed, "Replace")],
            ),
            Self::Comments(save) => prompt(
                "This file has comments",
                &format!(
                    "Carom does not write comments, so saving takes them out of {}. The old file will be kept \
                     beside it, with .bak added to its name.",
                    save.path.display()
                ),
                &[(Proceed, "Save and keep a backup"), (Cancel, "Cancel")],
            ),
            Self::Recover(orphan) => prompt(
                &format!(
                    "Recover your unsaved work on {}?",
                    Some(orphan.name()).filter(|name| !name.is_empty()).unwrap_or("a document")
                ),
                "Carom closed before it was saved. Recovering opens it as it was, and changes no file until you save.",
                &[(Proceed, "Recover"), (Cancel, "Ask next time"), (Discard, "Discard")],
            ),
            Self::ChangedOutside { name, .. } => prompt(
                &format!("Another program has changed {name}"),
                "If you keep your version, your next save replaces theirs. If you reload, Undo brings yours back.",
                &[(Cancel, "Not now"), (Proceed, "Reload"), (Discard, "Keep mine")],
            ),
            Self::NotWritten { title, lines, .. } => Prompt {
                title: title.clone(),
                lines: lines.clone(),
                answers: &[(Proceed, "Save as…"), (Cancel, "Cancel")],
            },
            Self::Export(_, lines) => Prompt {
                title: "Before you export".into(),
                lines: lines.clone(),
                answers: &[(Proceed, "Export"), (Cancel, "Cancel")],
            },
            Self::Message { title, lines } => {
                Prompt { title: title.clone(), lines: lines.clone(), answers: &[(Cancel, "OK")] }
            }
        }
    }
}

impl FileFlow {
    /// The one in front. An answer can start a job, so none is asked while one runs.
    pub fn question(&self) -> Option<Prompt> {
        self.questions.last().filter(|_| self.job.is_none()).map(Question::prompt)
    }

    pub fn answer(&mut self, answer: Answer, desk: &mut Desk) {
        use Answer::{Cancel, Discard, Proceed};
        let Some(question) = self.questions.pop() else { return };
        match (question, answer) {
            (Question::Unsaved { subject, intent, .. }, Proceed) => {
                self.save_to_own_file(subject, Some(intent), desk)
            }
            (Question::Unsaved { subject, intent, .. }, Discard) => {
                self.ask_first(intent, &Subject::ALL[subject as usize + 1..], desk);
            }
            (Question::Replace(save), Proceed) => self.start_saving(save, desk),
            (Question::Comments(save), Proceed) => {
                self.start_saving(PendingSave { may_drop_comments: true, ..save }, desk)
            }
            (Question::Recover(orphan), Proceed) => self.recover(orphan),
            (Question::Recover(orphan), Discard) => orphan.discard(),
            (Question::ChangedOutside { subject, .. }, Proceed) => {
                self.start_reloading(subject, desk)
            }
            (Question::ChangedOutside { subject, .. }, Discard) => {
                self.accept_outside_change(subject, desk)
            }
            (Question::NotWritten { again, .. }, Proceed) => self.start_choosing(again, desk),
            (Question::Export(export, _), Proceed) => self.write_export(export, desk),
            (
                Question::Unsaved { .. } | Question::Recover(_) | Question::ChangedOutside { .. },
                Cancel,
            )
            | (
                Question::Replace(_)
                | Question::Comments(_)
                | Question::NotWritten { .. }
                | Question::Export(..),
                Cancel | Discard,
            )
            | (Question::Message { .. }, _) => {}
        }
    }
}
