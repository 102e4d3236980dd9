//! Keeps a recovery copy of unsaved work, and notices when another program changes an open file.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use eframe::egui;

use super::App;
use super::dialogs::Dialog;
use super::file_watcher::FileWatcher;
use super::workspace::Workspace;
use crate::editor::recovery::{Origin, Slot};
use crate::editor::saving::{Sighting, Stamp};
use crate::editor::{Draft, Session};
use crate::exchange::Format;
use crate::lab::Lab;
use crate::level::Error;
use crate::level::lesson::Lesson;

/// From a change to the writing of its copy.
const COPY_AFTER: f64 = 1.5;

pub(super) struct Safety {
    folder: Option<PathBuf>,
    slot: Option<Arc<Slot>>,
    /// What the copy holds.
    copied: Option<Draft>,
    copy_at: Option<f64>,
    writing: Option<JoinHandle<Result<(), Error>>>,
    /// The Lab's lesson has a copy of its own: its place, what it holds, and when the next is due.
    lesson_slot: Option<Arc<Slot>>,
    lesson_copied: Option<Lesson>,
    lesson_due: Option<f64>,
    has_complained: bool,
    document_watcher: FileWatcher,
    lesson_watcher: FileWatcher,
}

impl Safety {
    pub fn new(ctx: &egui::Context, folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            slot: None,
            copied: None,
            copy_at: None,
            writing: None,
            lesson_slot: None,
            lesson_copied: None,
            lesson_due: None,
            has_complained: false,
            document_watcher: FileWatcher::new(ctx),
            lesson_watcher: FileWatcher::new(ctx),
        }
    }

    pub fn offers(&self) -> Vec<Dialog> {
        let orphans = self.folder.as_deref().map(Slot::orphans).unwrap_or_default();
        orphans.into_iter().map(|slot| Dialog::Recover(slot.origin(), Arc::new(slot))).collect()
    }

    /// For when the work has been saved or given up.
    pub fn forget_copy(&mut self) {
        self.writing.take().map(JoinHandle::join);
        if self.copied.take().is_some() {
            self.slot.iter().for_each(|slot| slot.clear());
        }
        self.copy_at = None;
    }

    pub fn forget_lesson_copy(&mut self) {
        self.lesson_slot.take().into_iter().for_each(|slot| slot.clear());
        (self.lesson_copied, self.lesson_due) = (None, None);
    }
}

impl App {
    pub(super) fn keep_work_safe(&mut self) {
        self.keep_a_copy();
        self.keep_a_copy_of_the_lesson();
        self.follow_document_file();
        self.follow_lesson_file();
    }

    /// For when the system ends Carom and lets it ask nothing, as the Dock's Quit does on macOS.
    pub(super) fn keep_copies_now(&mut self) {
        self.safety.writing.take().map(JoinHandle::join);
        (self.safety.copy_at, self.safety.lesson_due) = (Some(f64::MIN), Some(f64::MIN));
        self.keep_a_copy();
        self.keep_a_copy_of_the_lesson();
        self.safety.writing.take().map(JoinHandle::join);
    }

    /// The document's file, as it was opened or last saved.
    pub(super) fn document_sighting(&self) -> Option<Sighting> {
        let (path, _) = self.session.document.file()?;
        Some(Sighting { path: path.into(), stamp: self.session.stamp })
    }

    fn can_be_interrupted(&self) -> bool {
        self.dialogs.is_empty() && !self.files.is_blocking() && !self.files.is_busy()
    }

    fn follow_document_file(&mut self) {
        let file = self.document_sighting();
        if self.safety.document_watcher.has_seen_change(file.as_ref())
            && self.can_be_interrupted()
            && !self.session.document.is_mid_gesture()
            && file.is_some_and(|file| file.is_outdated())
        {
            if self.session.document.has_unsaved_changes() {
                self.dialogs.push(Dialog::ChangedOutside);
            } else {
                self.reload();
            }
            self.ctx.request_repaint();
        }
    }

    fn follow_lesson_file(&mut self) {
        let file = self.lab.lab.file.as_ref();
        if self.safety.lesson_watcher.has_seen_change(file)
            && self.workspace == Workspace::Lab
            && self.can_be_interrupted()
            && !self.ctx.input(|input| input.pointer.any_down())
            && file.is_some_and(Sighting::is_outdated)
        {
            if self.lab.lab.has_unsaved_changes() {
                self.dialogs.push(Dialog::LessonChangedOutside);
            } else {
                self.reload_lesson();
            }
            self.ctx.request_repaint();
        }
    }

    /// Takes the file as it is now for the one that the user knows about.
    pub(super) fn accept_outside_change(&mut self) {
        self.session.stamp = self.session.document.file().and_then(|(path, _)| Stamp::of(path));
        self.session.document.mark_unsaved();
    }

    fn keep_a_copy(&mut self) {
        let (now, document) = (self.ctx.input(|input| input.time), &self.session.document);
        if !document.has_unsaved_changes() || self.files.is_closing() {
            return self.safety.forget_copy();
        }
        let name = self.document_name();
        let safety = &mut self.safety;
        let mut failure = safety
            .writing
            .take_if(|writing| writing.is_finished())
            .and_then(|writing| writing.join().ok()?.err());
        let Some(folder) = &safety.folder else { return };
        if safety.copied.as_ref().is_none_or(|copied| !copied.is(document.draft())) {
            let due = *safety.copy_at.get_or_insert(now + COPY_AFTER);
            if now < due || safety.writing.is_some() {
                self.ctx.request_repaint_after_secs((due - now).max(0.1) as f32);
            } else {
                (safety.copied, safety.copy_at) = (Some(document.draft().clone()), None);
                match safety.slot.clone().map_or_else(|| Slot::new(folder).map(Arc::new), Ok) {
                    Ok(slot) => {
                        let file =
                            document.file().and_then(|(path, _)| std::path::absolute(path).ok());
                        let origin = Origin {
                            name,
                            file,
                            stamp: self.session.stamp,
                            is_json: document
                                .file()
                                .is_some_and(|(_, format)| format == Format::Json),
                        };
                        let (draft, ctx) = (document.draft().clone(), self.ctx.clone());
                        safety.slot = Some(slot.clone());
                        safety.writing = Some(std::thread::spawn(move || {
                            slot.write(&origin, &draft)
                                .inspect_err(|_| ctx.request_repaint_after_secs(0.2))
                        }));
                    }
                    Err(error) => failure = Some(Error::io("keep a recovery copy", &error)),
                }
            }
        }
        if let Some(error) =
            failure.filter(|_| !std::mem::replace(&mut safety.has_complained, true))
        {
            self.session.notice = Some(format!("Carom {}. Save often.", error.message()));
        }
    }

    fn keep_a_copy_of_the_lesson(&mut self) {
        let (now, lab, safety) =
            (self.ctx.input(|input| input.time), &self.lab.lab, &mut self.safety);
        if !lab.has_unsaved_changes() || self.files.is_closing() {
            return safety.forget_lesson_copy();
        }
        let Some(folder) =
            safety.folder.as_ref().filter(|_| safety.lesson_copied.as_ref() != Some(lab.lesson()))
        else {
            return;
        };
        let due = *safety.lesson_due.get_or_insert(now + COPY_AFTER);
        if now < due {
            return self.ctx.request_repaint_after_secs((due - now) as f32);
        }
        (safety.lesson_copied, safety.lesson_due) = (Some(lab.lesson().clone()), None);
        safety.lesson_slot =
            safety.lesson_slot.take().or_else(|| Slot::new(folder).ok().map(Arc::new));
        let file = lab.file.as_ref().and_then(|file| std::path::absolute(&file.path).ok());
        let stamp = lab.file.as_ref().and_then(|file| file.stamp);
        let origin = Origin { name: lab.lesson().title.clone(), file, stamp, is_json: false };
        let is_kept = safety
            .lesson_slot
            .as_ref()
            .is_some_and(|slot| slot.write_text(&origin, &lab.lesson().to_ron()).is_ok());
        if !is_kept && !std::mem::replace(&mut safety.has_complained, true) {
            self.session.notice = Some("Carom cannot keep a recovery copy. Save often.".into());
        }
    }

    /// A window holds one document and one lesson. Any others are offered again at the next start.
    fn drop_offers(&mut self, has_no_room: impl Fn(&Slot) -> bool) {
        self.dialogs
            .retain(|dialog| !matches!(dialog, Dialog::Recover(_, slot) if has_no_room(slot)));
    }

    /// The copy becomes this window's own, so that the work is never without one.
    pub(super) fn recover(&mut self, slot: Arc<Slot>) {
        if let Some((lesson, file)) = slot.recover_lesson() {
            let mut lab = Lab::new(lesson, file);
            lab.mark_unsaved();
            (self.safety.lesson_copied, self.safety.lesson_slot) =
                (Some(lab.lesson().clone()), Some(slot));
            self.lab.lab = lab;
            self.drop_offers(Slot::holds_lesson);
            return self.go_to(Workspace::Lab);
        }
        match slot.recover() {
            Ok(document) => {
                let stamp = slot.origin().stamp;
                self.safety.forget_copy();
                (self.safety.copied, self.safety.slot) =
                    (Some(document.draft().clone()), Some(slot));
                self.set_session(Session::new(document, &self.host));
                // The file may have been worked on since, and that is then asked about.
                self.session.stamp = stamp;
                self.drop_offers(|slot| !slot.holds_lesson());
            }
            Err(error) => self.report(
                "The work cannot be recovered".into(),
                &error,
                "The copy has been kept.",
            ),
        }
    }
}
