//! Work on files: the questions that come first, and the job, which is done off the window's thread.

mod exports;
mod imports;
mod lessons;
mod opening;
mod packs;
mod saves;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use eframe::egui::ViewportCommand;

pub(super) use exports::Outlet;
pub(super) use saves::{Cargo, Saving};
use saves::{QueuedSave, Subject};

use super::App;
use super::dialogs::Dialog;
use super::import::Aim;
use super::picker::{Answer, Picker, Question, Wanted};
use super::workspace::Workspace;
use crate::editor::saving::{self, Sighting};
use crate::editor::{Document, Session, examples};
use crate::exchange::{self, Contents, ExportFormat};
use crate::lab::Lab;
use crate::level::lesson::Lesson;
use crate::level::{Error, Level};
use crate::wording::sentence;

/// Something that would drop the open document, or the Lab's lesson.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Intent {
    New,
    /// A pack for another game.
    NewSet(ExportFormat),
    Example(usize),
    Pick,
    Open(PathBuf),
    /// What the import window made, and the file that it was made of.
    Imported {
        contents: Contents,
        source: Option<Sighting>,
    },
    /// A copy of a replay's level.
    Remix(Box<Level>),
    Lesson {
        lesson: Box<Lesson>,
        file: Option<Sighting>,
        /// The step to open it at.
        place: usize,
    },
    Quit,
}

impl Intent {
    pub(super) fn lesson(lesson: Lesson, file: Option<Sighting>) -> Self {
        Self::Lesson { lesson: lesson.into(), file, place: 0 }
    }
}

/// Why a file is being asked for.
#[derive(Clone, Debug)]
pub(super) enum Purpose {
    Open,
    /// For the Lab or for Play to show, leaving the document open.
    Visit,
    Save(Cargo),
    Export(Outlet),
    Import(Aim),
    Split,
}

/// What is left to do on the window's thread once a job's work is done.
type Done = Box<dyn FnOnce(&mut App) + Send>;

pub(super) struct Files {
    has_native_dialogs: bool,
    has_suggested_own_dialog: bool,
    picker: Option<(Picker, Purpose)>,
    /// What is being done, in words, and its result.
    job: Option<(&'static str, Receiver<Done>)>,
    /// Asked for while a job was running.
    queued_saves: VecDeque<QueuedSave>,
    queued_intent: Option<Intent>,
    may_close: bool,
}

pub(super) const OPENING: &str = "Opening…";
pub(super) const SAVING: &str = "Saving…";
const SUGGEST_OWN_DIALOG: &str =
    "No file was chosen. If the dialog did not work, choose File > Use Carom’s file dialog";

impl Files {
    pub fn new(has_native_dialogs: bool) -> Self {
        Self {
            has_native_dialogs,
            has_suggested_own_dialog: false,
            picker: None,
            job: None,
            queued_saves: VecDeque::new(),
            queued_intent: None,
            may_close: false,
        }
    }

    pub fn activity(&self) -> Option<&'static str> {
        self.job.as_ref().map(|(what, _)| *what)
    }

    pub fn is_closing(&self) -> bool {
        self.may_close
    }

    /// For when the document goes, since they would write the next one to its file.
    pub fn drop_waiting_saves(&mut self) {
        self.drop_waiting_saves_of(Subject::Document);
    }

    fn drop_waiting_saves_of(&mut self, subject: Subject) {
        self.queued_saves.retain(|queued| queued.subject() != subject);
        self.picker.take_if(
            |(_, purpose)| matches!(purpose, Purpose::Save(cargo) if cargo.subject() == subject),
        );
    }

    /// Whether a job is running, or a save is waiting for its turn.
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || !self.queued_saves.is_empty()
    }

    /// Whether editing has to wait, since the document may be about to go.
    pub fn is_blocking(&self) -> bool {
        self.picker.is_some() || self.activity() == Some(OPENING)
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

impl App {
    pub(super) fn document_name(&self) -> String {
        let document = &self.session.document;
        let title =
            document.draft().pack.as_ref().map_or(&document.level().name, |pack| &pack.title);
        let unsaved = || if title.trim().is_empty() { "Untitled".into() } else { title.clone() };
        document.file().map_or_else(unsaved, |(path, _)| file_name(path))
    }

    /// Does it, once unsaved changes have been saved or given up.
    pub(super) fn request(&mut self, intent: Intent) {
        self.session.commit();
        if self.files.job.is_some() {
            self.files.queued_intent = Some(intent);
        } else if self.session.document.has_unsaved_changes()
            && !matches!(intent, Intent::Lesson { .. })
        {
            self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Unsaved(_)));
            self.dialogs.push(Dialog::Unsaved(intent));
        } else {
            self.proceed(intent);
        }
    }

    /// The same, once the document has been seen to.
    pub(super) fn proceed(&mut self, intent: Intent) {
        if self.lab.lab.has_unsaved_changes()
            && matches!(intent, Intent::Lesson { .. } | Intent::Quit)
        {
            self.dialogs.retain(|dialog| !matches!(dialog, Dialog::UnsavedLesson(_)));
            self.dialogs.push(Dialog::UnsavedLesson(intent));
        } else {
            self.carry_out(intent);
        }
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::Remix(level) => {
                self.go_to(Workspace::Design);
                self.set_session(Session::new(Document::of_level(*level), &self.host));
            }
            Intent::Lesson { lesson, file, place } => {
                self.files.drop_waiting_saves_of(Subject::Lesson);
                self.lab.lab = Lab::new(*lesson, file);
                self.lab.lab.go_to(place);
                self.go_to(Workspace::Lab);
            }
            Intent::New => self
                .set_session(Session::new(Document::of_level(examples::blank_level()), &self.host)),
            Intent::NewSet(target) => {
                let pack = exchange::empty_level_for(target).unwrap_or_default().into();
                self.set_session(Session::new(
                    Document::new(Contents::Pack(pack), None),
                    &self.host,
                ));
            }
            Intent::Example(index) => {
                self.set_session(Session::new(examples::open(index), &self.host))
            }
            Intent::Pick => self.ask_for_files(
                "Open a level, a pack, a level set, a map or a picture",
                Purpose::Open,
            ),
            Intent::Open(path) => self.start_opening(path),
            Intent::Imported { contents, source } => self.open_imported(contents, source),
            Intent::Quit => {
                self.files.may_close = true;
                self.safety.forget_copy();
                self.safety.forget_lesson_copy();
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn guard_closing(&mut self) {
        let is_busy = self.files.is_busy() || self.ctx.text_edit_focused();
        let is_unsaved =
            self.session.document.has_unsaved_changes() || self.lab.lab.has_unsaved_changes();
        let is_safe = self.files.may_close || !(is_busy || is_unsaved);
        if self.ctx.input(|input| input.viewport().close_requested()) && !is_safe {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.files.picker = None;
            // Asked at the end of the frame, by when a field has taken what was being typed in it.
            self.ctx.memory_mut(|memory| memory.stop_text_input());
            self.files.queued_intent = Some(Intent::Quit);
            self.ctx.request_repaint();
        }
    }

    pub(super) fn ask_for_files(&mut self, title: &'static str, purpose: Purpose) {
        let own = self.session.document.file().map(|(path, _)| path);
        let beside = own.or(self.preferences.recent.first().map(PathBuf::as_path));
        let folder =
            beside.and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_path_buf()));
        let folder = folder
            .filter(|folder| folder.is_dir())
            .or(std::env::current_dir().ok())
            .unwrap_or_default();
        let suggest = |cargo: &Cargo| match (cargo, own) {
            (Cargo::Document(_), Some(path)) => file_name(path),
            (Cargo::Document(_), None) => {
                format!("{}.{}.ron", saving::file_stem(&self.document_name()), self.sort_of(cargo))
            }
            (Cargo::Lesson(lesson, _), _) => {
                format!("{}.lesson.ron", saving::file_stem(&lesson.title))
            }
            (Cargo::Replay { level, .. }, _) => {
                format!("{}.replay.ron", saving::file_stem(&level.name))
            }
        };
        let wanted = match &purpose {
            Purpose::Open | Purpose::Visit => Wanted::File,
            Purpose::Save(cargo) => Wanted::PlaceToSave(suggest(cargo)),
            Purpose::Export(outlet) => Wanted::PlaceToSave(self.export_name(*outlet)),
            Purpose::Import(_) => Wanted::Files,
            Purpose::Split => Wanted::Folder,
        };
        let picker = Picker::open(
            &self.ctx,
            Question { title, folder, wanted },
            self.files.has_native_dialogs && !self.preferences.uses_own_file_dialog,
        );
        self.files.picker = Some((picker, purpose));
    }

    fn sort_of(&self, cargo: &Cargo) -> &'static str {
        match cargo {
            Cargo::Replay { .. } => "replay",
            Cargo::Lesson(..) => "lesson",
            Cargo::Document(_) if self.session.document.draft().pack.is_some() => "pack",
            Cargo::Document(_) => "level",
        }
    }

    pub(super) fn start_job<T: Send + 'static>(
        &mut self,
        what: &'static str,
        work: impl FnOnce() -> T + Send + 'static,
        finish: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        let (ctx, (sender, result)) = (self.ctx.clone(), channel::<Done>());
        std::thread::spawn(move || {
            let result = work();
            // Nobody is listening only if the window has closed.
            let _ = sender.send(Box::new(|app| finish(app, result)));
            ctx.request_repaint();
        });
        self.files.job = Some((what, result));
    }

    /// Work that is waiting to be recovered is asked about first.
    pub(super) fn open_at_start(&mut self, path: PathBuf) {
        self.files.queued_intent = Some(Intent::Open(path));
    }

    pub(super) fn tend_files(&mut self) {
        let dropped = self
            .ctx
            .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_path_buf()));
        if let Some(path) = dropped.filter(|_| self.dialogs.is_empty() && !self.files.is_blocking())
        {
            self.request(Intent::Open(path));
        }
        // A choice waits for the job under way, since there is one at a time.
        if let Some((mut picker, purpose)) = self.files.picker.take_if(|_| self.files.job.is_none())
        {
            match picker.poll(&self.ctx, &mut self.files.has_native_dialogs) {
                Answer::Pending => self.files.picker = Some((picker, purpose)),
                Answer::Cancelled => self.ctx.request_repaint(),
                Answer::CancelledOrFailed => {
                    if !std::mem::replace(&mut self.files.has_suggested_own_dialog, true) {
                        self.session.notice = Some(SUGGEST_OWN_DIALOG.into());
                    }
                    self.ctx.request_repaint();
                }
                Answer::Picked(paths) => {
                    match (purpose, paths.first().cloned().unwrap_or_default()) {
                        (Purpose::Open, path) => self.start_opening(path),
                        (Purpose::Visit, path) => self.start_visiting(path),
                        (Purpose::Save(cargo), path) => self.save_to(path, cargo),
                        (Purpose::Export(outlet), path) => self.start_exporting(outlet, path),
                        (Purpose::Import(aim), _) => self.start_importing(paths, aim),
                        (Purpose::Split, folder) => self.start_splitting(folder),
                    }
                }
            }
        }
        // An answer to a dialog can start a job, so whatever is queued waits for that too.
        if self.files.job.is_none() && self.files.picker.is_none() && self.dialogs.is_empty() {
            if let Some(queued) = self.files.queued_saves.pop_front() {
                self.resume_save(queued);
            } else if let Some(intent) = self.files.queued_intent.take() {
                self.request(intent);
            }
        }
        let done = match self.files.job.as_ref().map(|(_, result)| result.try_recv()) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(result) => result.ok(),
        };
        self.files.job = None;
        self.ctx.request_repaint();
        match done {
            Some(finish) => finish(self),
            None => {
                self.session.notice = Some("That did not finish; the document is unchanged".into())
            }
        }
    }

    pub(super) fn report(&mut self, title: String, error: &Error, comfort: &str) {
        self.dialogs.push(Dialog::Message { title, lines: explain(error, comfort) });
    }
}

/// A dialog's lines: what went wrong, with which file, and what has come to no harm.
fn explain(error: &Error, comfort: &str) -> Vec<String> {
    let place = error
        .line()
        .zip(error.column())
        .map(|(line, column)| format!("Line {line}, column {column}: {}", error.message()));
    let file = error.file().map(|path| path.display().to_string());
    let cause = place.unwrap_or_else(|| sentence(error.message()));
    [Some(cause), file, Some(comfort.into())].into_iter().flatten().collect()
}
