//! Keeps a recovery copy of unsaved work, and notices when another program changes an open file.

use super::questions::Question;
use super::{Change, Desk, FileFlow, Intent, OpenedPack, Request, Subject};
use crate::documents::OpenDocument;
use crate::documents::document::Revision;
use crate::documents::open_file::OpenFile;
use crate::documents::recovery::{Orphan, RecoveryCopy};
use crate::host::{Host, Platform, Sighting, Watch};

/// From a file's change to the look at it, in seconds, so that its writer has time to finish.
const SETTLE: f64 = 0.2;

/// Of one document.
#[derive(Default)]
pub(super) struct Guard {
    pub copy: RecoveryCopy,
    watch: Option<(std::path::PathBuf, Box<dyn Watch>)>,
    /// When to look at the file, which may have changed.
    look_at: Option<f64>,
    pub damage: Option<Damage>,
}

/// Another program has left the file unreadable, so the document counts as unsaved.
pub(super) struct Damage {
    /// The document as it was then, if it had no edits of its own.
    unedited: Option<Revision>,
}

impl Guard {
    pub fn note_damage(&mut self, document: &dyn OpenDocument) {
        let unedited = (!self.has_own_edits(document)).then(|| document.revision());
        self.damage = Some(Damage { unedited });
    }

    fn has_own_edits(&self, document: &dyn OpenDocument) -> bool {
        let unedited = self.damage.as_ref().and_then(|damage| damage.unedited);
        document.has_unsaved_changes() && unedited != Some(document.revision())
    }

    fn follow(&mut self, file: Option<&OpenFile>, host: &Host, now: f64) {
        let path = file.map(|file| &file.seen.path);
        if self.watch.as_ref().map(|(watched, _)| watched) != path {
            self.watch =
                path.map(|path| (path.clone(), host.storage.watch(path, host.wake.clone())));
            self.damage = None;
            // It may have changed before the watch began.
            self.look_at = path.map(|_| now + SETTLE);
        }
        if self.watch.as_ref().is_some_and(|(_, watch)| watch.take_change()) {
            self.look_at = Some(now + SETTLE);
        }
    }
}

impl FileFlow {
    /// Called each frame, at `now` seconds. Returns the seconds after which it has to be called again.
    pub fn keep_work_safe(&mut self, desk: &mut Desk, now: f64) -> Option<f64> {
        if self.is_closing {
            return None;
        }
        // A recovered copy would pass for that of the document which it is about to replace.
        if !self.changes.is_empty() {
            return Some(0.0);
        }
        let mut waits = Vec::new();
        for subject in Subject::ALL {
            let is_on_show = subject == Subject::Pack || desk.can_reload_lesson;
            let can_interrupt =
                is_on_show && self.is_idle() && self.waiting.is_empty() && !desk.is_covered;
            let (document, guard) = (desk.document(subject), &mut self.guards[subject as usize]);
            guard.follow(document.file(), &self.host, now);
            waits.extend(guard.look_at.map(|at| at - now).filter(|wait| *wait > 0.0));
            let looks = guard
                .look_at
                .take_if(|at| *at <= now && can_interrupt && !document.is_being_edited())
                .is_some();
            match guard.copy.keep_up(document, &self.host, now) {
                Ok(wait) => waits.extend(wait),
                Err(_) if self.has_warned_of_copies => {}
                Err(error) => {
                    self.has_warned_of_copies = true;
                    let warning = format!("Carom {}. Save often.", error.message());
                    match self.host.platform {
                        Platform::Desktop | Platform::Page => self.notify(warning),
                        // Those who use the site count on it to keep their work.
                        Platform::Site => {
                            self.tell("Your changes will not outlast a reload", vec![warning])
                        }
                    }
                    waits.push(0.0);
                }
            }
            if looks
                && document.file().is_some_and(|file| file.seen.is_outdated(&*self.host.storage))
            {
                waits.push(0.0);
                if self.guards[subject as usize].has_own_edits(document) {
                    self.questions
                        .push(Question::ChangedOutside { subject, name: document.name() });
                } else {
                    self.start_reloading(subject, desk);
                }
            }
        }
        waits.into_iter().reduce(f64::min)
    }

    /// For when Carom may be ended with nothing asked, as by the Dock's Quit on macOS or a closed tab.
    pub fn keep_copies_now(&mut self, desk: &mut Desk) {
        for subject in Subject::ALL.into_iter().filter(|_| !self.is_closing) {
            // There is no window left to report a failure in.
            let _ =
                self.guards[subject as usize].copy.write_now(desk.document(subject), &self.host);
        }
    }

    /// Takes the file as it is now for the one that the user knows about.
    pub(super) fn accept_outside_change(&mut self, subject: Subject, desk: &mut Desk) {
        let document = desk.document(subject);
        let as_now = |file: &OpenFile| OpenFile {
            seen: Sighting::of(&file.seen.path, &*self.host.storage),
            ..file.clone()
        };
        document.set_file(document.file().map(as_now), None);
    }

    pub(super) fn recover(&mut self, orphan: Orphan) {
        let is_lesson = orphan.is_lesson;
        // Carom may have been started on the very file, which would only ask to give the work up again.
        let storage = &self.host.storage;
        self.waiting.retain(|request| !matches!(request, Request::Intent(Intent::Open(path)) if orphan.is_of(&storage.resolve(path, false))));
        let [pack, lesson] = &mut self.guards;
        let change = if is_lesson {
            lesson.copy.adopt(orphan).map(|document| Change::Lesson(document.into()))
        } else {
            pack.copy.adopt(orphan).map(|document| Change::Pack(OpenedPack::of(document).into()))
        };
        match change {
            Ok(change) => {
                self.changes.push_back(change);
                // A window holds one pack and one lesson. Any others are offered again at the next start.
                self.questions.retain(|question| !matches!(question, Question::Recover(other) if other.is_lesson == is_lesson));
            }
            Err(error) => self.report(
                "The work cannot be recovered".into(),
                &error,
                "The copy has been kept.",
            ),
        }
    }
}
