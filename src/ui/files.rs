//! New, Open and Save: the questions that come first, and the work, which is done off the window's thread.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use eframe::egui::ViewportCommand;

use super::App;
use super::dialogs::Dialog;
use super::exports::Outlet;
use super::mosaic::MosaicDialog;
use super::picker::{Answer, Picker, Question, Wanted};
use crate::editor::{Document, Draft, Session, examples, saving};
use crate::exchange::{self, Contents, Format, Note, Opened, Target};
use crate::level::{Error, Level};
use crate::sim::{Input, PHYSICS_VERSION, Replay};

/// Something that would drop the open document.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Intent {
    New,
    /// A pack for another game.
    NewSet(Target),
    Example(usize),
    Pick,
    Open(PathBuf),
    Quit,
}

/// What a save writes.
#[derive(Clone, Debug)]
pub(super) enum Cargo {
    /// The document, and what to do once it is safe.
    Document(Option<Intent>),
    Replay {
        level: Box<Level>,
        seed: u64,
        inputs: Vec<Input>,
    },
}

/// Why a file is being asked for.
#[derive(Clone, Debug)]
pub(super) enum Purpose {
    Open,
    Save(Cargo),
    Export(Outlet),
    Merge,
    Split,
}

#[derive(Clone, Debug)]
pub(super) struct Saving {
    pub path: PathBuf,
    pub format: Format,
    pub cargo: Cargo,
    /// The user has been told that the old file's comments will be only in a backup.
    pub is_warned: bool,
}

/// What is left to do on the window's thread once a job's work is done.
type Done = Box<dyn FnOnce(&mut App) + Send>;

pub(super) type Loaded = Result<(Box<Session>, Vec<Note>), Error>;

pub(super) struct Files {
    has_native_dialogs: bool,
    picker: Option<(Picker, Purpose)>,
    /// What is being done, in words, and its result.
    job: Option<(&'static str, Receiver<Done>)>,
    /// Asked for while a job was running.
    queued_save: Option<Saving>,
    queued_intent: Option<Intent>,
    may_close: bool,
}

pub(super) const OPENING: &str = "Opening…";
pub(super) const SAVING: &str = "Saving…";

impl Files {
    pub fn new(has_native_dialogs: bool) -> Self {
        Self {
            has_native_dialogs,
            picker: None,
            job: None,
            queued_save: None,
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
        } else if self.session.document.has_unsaved_changes() {
            self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Unsaved(_)));
            self.dialogs.push(Dialog::Unsaved(intent));
        } else {
            self.proceed(intent);
        }
    }

    pub(super) fn proceed(&mut self, intent: Intent) {
        match intent {
            Intent::New => {
                self.set_session(Session::new(Document::of_level(examples::blank_level())))
            }
            Intent::NewSet(target) => {
                let pack = exchange::empty_level_for(target).unwrap_or_default().into();
                self.set_session(Session::new(Document::new(Contents::Pack(pack), None)));
            }
            Intent::Example(index) => self.set_session(Session::new(examples::open(index))),
            Intent::Pick => self.ask_for_files(
                "Open a level, a pack, a level set, a map or a picture",
                Purpose::Open,
            ),
            Intent::Open(path) => self.start_opening(path),
            Intent::Quit => {
                self.files.may_close = true;
                self.safety.forget_copy();
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn guard_closing(&mut self) {
        let is_busy = self.files.job.is_some() || self.ctx.text_edit_focused();
        let is_safe =
            self.files.may_close || !(is_busy || self.session.document.has_unsaved_changes());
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
            (Cargo::Replay { level, .. }, _) => {
                format!("{}.replay.ron", saving::file_stem(&level.name))
            }
        };
        let wanted = match &purpose {
            Purpose::Open => Wanted::File,
            Purpose::Save(cargo) => Wanted::PlaceToSave(suggest(cargo)),
            Purpose::Export(outlet) => Wanted::PlaceToSave(self.export_name(*outlet)),
            Purpose::Merge => Wanted::Files,
            Purpose::Split => Wanted::Folder,
        };
        let picker = Picker::open(
            &self.ctx,
            Question { title, folder, wanted },
            self.files.has_native_dialogs,
        );
        self.files.picker = Some((picker, purpose));
    }

    fn sort_of(&self, cargo: &Cargo) -> &'static str {
        match cargo {
            Cargo::Replay { .. } => "replay",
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

    pub(super) fn start_opening(&mut self, path: PathBuf) {
        let work = move || {
            // Before reading, so that a change made meanwhile is noticed.
            let stamp = saving::Stamp::of(&path);
            let opened = exchange::open(&path);
            let picture = opened.as_ref().ok().and_then(|opened| opened.picture.clone());
            (opened.map(|opened| session_of(opened, &path, stamp)), picture, path)
        };
        self.start_job(OPENING, work, |app, (result, picture, path)| match picture {
            Some(image) => app.dialogs.push(Dialog::Mosaic(MosaicDialog::new(image, &path))),
            None => app.finish_opening(&path, result),
        });
    }

    pub(super) fn save(&mut self, then: Option<Intent>) {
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

    pub(super) fn save_as(&mut self, then: Option<Intent>) {
        self.ask_for_files("Save as", Purpose::Save(Cargo::Document(then)));
    }

    pub(super) fn save_replay(&mut self) {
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

    pub(super) fn start_saving(&mut self, saving: Saving) {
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
            let contents = match &saving.cargo {
                Cargo::Document(_) => Ok(draft.contents()),
                Cargo::Replay { level, seed, inputs } => {
                    Replay::record(level, *seed, inputs.iter().copied())
                        .map(|replay| Contents::Replay(replay.into()))
                }
            };
            let text = contents.and_then(|contents| contents.to_text(saving.format));
            let result = text.and_then(|text| saving::save(&saving.path, &text));
            (saving, draft, Some(result))
        };
        self.start_job(SAVING, work, |app, (saving, draft, result)| match result {
            Some(result) => app.finish_saving(saving, draft, result),
            None => app.dialogs.push(Dialog::Comments(saving)),
        });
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
                Answer::Picked(paths) => {
                    match (purpose, paths.first().cloned().unwrap_or_default()) {
                        (Purpose::Open, path) => self.start_opening(path),
                        (Purpose::Save(cargo), path) => self.save_to(path, cargo),
                        (Purpose::Export(outlet), path) => self.start_exporting(outlet, path),
                        (Purpose::Merge, _) => self.start_merging(paths),
                        (Purpose::Split, folder) => self.start_splitting(folder),
                    }
                }
            }
        }
        if let Some(intent) = self
            .files
            .queued_intent
            .take_if(|_| self.files.job.is_none() && self.dialogs.is_empty())
        {
            self.request(intent);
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
        if let Some(saving) = self.files.queued_save.take() {
            self.start_saving(saving);
        }
    }

    fn save_to(&mut self, picked: PathBuf, cargo: Cargo) {
        let (path, format) = saving::with_extension(picked.clone(), self.sort_of(&cargo));
        // The dialog has asked about the name as it was typed, not about the one with its extension.
        let replaces_unasked = path != picked && path.exists();
        let saving = Saving { path, format, cargo, is_warned: false };
        if replaces_unasked {
            self.dialogs.push(Dialog::Replace(saving))
        } else {
            self.start_saving(saving)
        }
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
        if let Some(backup) = backup {
            self.session.notice = Some(format!("The old file is kept as {}", file_name(&backup)));
        }
        let Cargo::Document(then) = saving.cargo else {
            self.session.notice = Some(format!("Saved the replay as {name}"));
            return;
        };
        self.preferences.remember(&saving.path);
        self.session.stamp = saving::Stamp::of(&saving.path);
        self.session.document.mark_saved(draft, saving.path, saving.format);
        if let Some(intent) = then {
            self.request(intent);
        }
    }

    pub(super) fn report(&mut self, title: String, error: &Error, comfort: &str) {
        let place = error
            .line()
            .zip(error.column())
            .map(|(line, column)| format!("Line {line}, column {column}: {}", error.message()));
        let file = error.file().map(|path| path.display().to_string());
        let lines =
            [Some(place.unwrap_or_else(|| sentence(error.message()))), file, Some(comfort.into())];
        self.dialogs.push(Dialog::Message { title, lines: lines.into_iter().flatten().collect() });
    }
}

/// With a capital letter.
pub(super) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn load(path: &Path) -> Loaded {
    let stamp = saving::Stamp::of(path);
    Ok(session_of(exchange::open(path)?, path, stamp))
}

fn session_of(
    opened: Opened,
    path: &Path,
    stamp: Option<saving::Stamp>,
) -> (Box<Session>, Vec<Note>) {
    let Opened { contents, format, mut notes, .. } = opened;
    let replay = if let Contents::Replay(replay) = &contents { Some(replay.clone()) } else { None };
    // Neither a replay nor another program's file is ever saved over.
    let file = format.filter(|_| replay.is_none()).map(|format| (path.into(), format));
    let mut session = Session::new(Document::new(contents, file));
    session.stamp = stamp;
    if let Some(replay) = replay {
        session.run.follow(&replay);
        if replay.physics_version() != PHYSICS_VERSION {
            let message =
                "this replay was recorded with other physics, so the game may go differently here"
                    .into();
            notes.push(Note { message, line: None });
        }
    }
    (session.into(), notes)
}
