//! Reading files: as a document, to measure or to watch, or to add their levels.

use std::path::{Path, PathBuf};

use super::{Activity, Aim, Change, Desk, FileFlow, Intent, OpenedPack, Subject};
use crate::documents::names::{file_name, sort_by_name};
use crate::documents::open_file::own_format;
use crate::documents::read::{recognise_in_slices, without_companions};
use crate::documents::{Document, Draft, open_file, recognise_file};
use crate::exchange::{Contents, FileSort, Format, Import, Note, Opened, Recognised};
use crate::host::{Host, Sighting};
use crate::level::lesson::Lesson;
use crate::level::{Error, Level};
use crate::sim::PHYSICS_VERSION;
use crate::wording::sentence;

const UNCHANGED: &str = "Your open document has not changed.";

enum Found {
    Pack(Box<OpenedPack>, Vec<Note>),
    Lesson(Lesson, Option<Format>),
    Import(Import),
}

async fn examine(host: &Host, seen: &Sighting, takes_guesses: bool) -> Result<Found, Error> {
    let recognised = recognise_in_slices(&*host.storage, &seen.path).await?;
    let import = match &recognised {
        Recognised::Import(import) if takes_guesses || import.is_from_carom() => {
            Some(import.clone())
        }
        Recognised::Import(import) => return Ok(Found::Import(import.clone())),
        Recognised::Whole(_) => None,
    };
    let opened = recognised.into_opened().map_err(|error| error.in_file(&seen.path))?;
    if let Some(import) =
        import.filter(|_| !takes_guesses && opened.notes.iter().any(Note::is_guess))
    {
        return Ok(Found::Import(import));
    }
    let format = own_format(&opened, FileSort::Pack);
    if let Some(lesson) = opened.lesson {
        return Ok(Found::Lesson(lesson, opened.format));
    }
    let Opened { contents, mut notes, .. } = opened;
    let replay = contents.replay().cloned().map(Box::new);
    if replay.as_ref().is_some_and(|replay| replay.physics_version() != PHYSICS_VERSION) {
        notes.push(Note::new(
            "this replay was recorded with other physics, so the game may go differently here",
        ));
    }
    let pack = OpenedPack::of(Document::of_file(Draft::new(contents), seen.clone(), format));
    Ok(Found::Pack(OpenedPack { replay, ..pack }.into(), notes))
}

fn read(host: &Host, path: &Path) -> (Sighting, Result<Opened, Error>) {
    (Sighting::of(path, &*host.storage), open_file(&*host.storage, path))
}

fn lines(notes: &[Note]) -> Vec<String> {
    notes.iter().map(|note| sentence(&note.to_string())).collect()
}

/// Several files that were chosen together.
#[derive(Default)]
struct Batch {
    imports: Vec<(Sighting, Import)>,
    /// Of all the files, if any of them says for itself what it holds.
    levels: Vec<Level>,
    notes: Vec<Note>,
    refused: Vec<Error>,
}

fn read_batch(host: &Host, paths: &[PathBuf]) -> Batch {
    let (mut batch, mut found) = (Batch::default(), Vec::new());
    for path in &without_companions(&*host.storage, paths.into()) {
        let seen = Sighting::of(path, &*host.storage);
        match recognise_file(&*host.storage, path) {
            Ok(recognised) => found.push((seen, recognised)),
            Err(error) => batch.refused.push(error),
        }
    }
    let are_all_imports = found.iter().all(|(_, file)| matches!(file, Recognised::Import(_)));
    for (seen, file) in found {
        match file {
            Recognised::Import(import) if are_all_imports => batch.imports.push((seen, import)),
            Recognised::Import(_) | Recognised::Whole(_) => match file.into_opened() {
                Ok(opened) => {
                    batch.levels.extend_from_slice(opened.contents.levels());
                    batch.notes.extend(opened.notes);
                }
                Err(error) => batch.refused.push(error.in_file(&seen.path)),
            },
        }
    }
    batch
}

impl FileFlow {
    /// Gives `open` the one of `paths` that the others belong to. If there are several, they are imported.
    pub(super) fn start_sorting(
        &mut self,
        paths: Vec<PathBuf>,
        open: fn(&mut Self, &mut Desk, PathBuf),
    ) {
        self.start_job(
            Activity::Opening,
            move |host| (without_companions(&*host.storage, paths.clone()), paths),
            move |flow, desk, (main, all)| match &main[..] {
                [only] => open(flow, desk, only.clone()),
                _ => flow.start_importing(all, Aim::Import),
            },
        );
    }

    pub(super) fn start_opening(&mut self, path: PathBuf, desk: &Desk) {
        let (host, takes_guesses) = (self.host.clone(), desk.takes_guesses);
        let work = async move {
            let seen = Sighting::of(&path, &*host.storage);
            (examine(&host, &seen, takes_guesses).await, seen)
        };
        self.start_sliced_job(Activity::Opening, work, |flow, desk, (found, seen)| match found {
            Ok(Found::Import(import)) => {
                flow.changes.push_back(Change::ShowImport(vec![(seen, import)], Aim::Open))
            }
            Ok(Found::Lesson(lesson, format)) => {
                flow.changes.push_back(Change::Used(seen.path.clone()));
                flow.offer_lesson(Document::of_file(lesson, seen, format), desk);
            }
            Ok(Found::Pack(pack, notes)) => {
                flow.show_pack(*pack);
                if !notes.is_empty() {
                    flow.tell(
                        format!("{} is open, with differences", file_name(&seen.path)),
                        lines(&notes),
                    );
                }
                flow.changes.push_back(Change::Used(seen.path));
            }
            Err(error) => flow.refuse(&seen, &error),
        });
    }

    fn refuse(&mut self, seen: &Sighting, error: &Error) {
        self.report(format!("{} cannot be opened", file_name(&seen.path)), error, UNCHANGED);
    }

    fn offer_lesson(&mut self, lesson: Document<Lesson>, desk: &mut Desk) {
        self.ask_first(Intent::Lesson(lesson.into()), &Subject::ALL, desk);
    }

    /// A lesson opens in the Lab. Anything else is given to `otherwise`.
    fn start_visiting(
        &mut self,
        path: PathBuf,
        otherwise: fn(&mut Self, &mut Desk, Contents, PathBuf),
    ) {
        self.start_job(
            Activity::Opening,
            move |host| read(host, &path),
            move |flow, desk, (seen, opened)| match opened {
                Ok(Opened { lesson: Some(lesson), format, .. }) => {
                    flow.offer_lesson(Document::of_file(lesson, seen, format), desk)
                }
                Ok(Opened { contents, .. }) => otherwise(flow, desk, contents, seen.path),
                Err(error) => flow.refuse(&seen, &error),
            },
        );
    }

    pub(super) fn start_measuring(&mut self, path: PathBuf) {
        self.start_visiting(path, |flow, desk, contents, _| {
            let scene = &contents.levels()[0];
            flow.offer_lesson(Document::new(Lesson::of_scene(&scene.name, scene.clone())), desk);
        });
    }

    pub(super) fn start_watching(&mut self, path: PathBuf) {
        self.start_visiting(path, |flow, _, contents, path| match contents {
            Contents::Replay(replay) => flow.changes.push_back(Change::Watch(replay)),
            Contents::Level(_) | Contents::Pack(_) => flow.request(Intent::Open(path)),
        });
    }

    /// Files that say for themselves what they hold need no window, and their levels are added.
    pub(super) fn start_importing(&mut self, mut paths: Vec<PathBuf>, aim: Aim) {
        sort_by_name(&mut paths);
        self.start_job(
            Activity::Opening,
            move |host| (read_batch(host, &paths), paths),
            move |flow, _, (batch, paths)| {
                match (&paths[..], &batch.refused[..]) {
                    ([_], [error]) => {
                        return flow.report("The levels cannot be read".into(), error, UNCHANGED);
                    }
                    ([only], _) if aim == Aim::Import && batch.imports.is_empty() => {
                        return flow.request(Intent::Open(only.clone()));
                    }
                    (_, []) => {}
                    (_, refused) => {
                        let title =
                            format!("{} of {} files cannot be read", refused.len(), paths.len());
                        flow.tell(title, refused.iter().map(Error::to_string).collect());
                    }
                }
                if !batch.notes.is_empty() {
                    flow.tell("The levels were added, with differences", lines(&batch.notes));
                }
                if !batch.imports.is_empty() {
                    flow.changes.push_back(Change::ShowImport(batch.imports, aim));
                } else if !batch.levels.is_empty() {
                    flow.changes.push_back(Change::AddLevels(batch.levels));
                }
            },
        );
    }

    /// Opens what the import window made of `files`.
    pub fn open_imported(&mut self, contents: Contents, files: &[Sighting], aim: Aim) {
        let mut document = Document::of_contents(contents.clone());
        if let [source] = files {
            document = Document::of_file(Draft::new(contents), source.clone(), None);
            self.changes.push_back(Change::Used(source.path.clone()));
        }
        // The choices that it was made with are in no file yet.
        document.mark_unsaved();
        match aim {
            Aim::Open => self.show_pack(OpenedPack::of(document)),
            Aim::Import | Aim::Add => self.request(Intent::Pack(document.into())),
        }
    }

    pub(super) fn start_reloading(&mut self, subject: Subject, desk: &mut Desk) {
        let Some(path) = desk.document(subject).file().map(|file| file.seen.path.clone()) else {
            return;
        };
        self.start_job(
            Activity::Opening,
            move |host| read(host, &path),
            move |flow, desk, (seen, opened)| match opened
                .and_then(|opened| desk.document(subject).reload(opened, seen))
            {
                Ok(()) => {
                    flow.guards[subject as usize].damage = None;
                    flow.changes.push_back(Change::Reloaded(subject));
                    flow.notify("Reloaded, since another program changed the file");
                }
                Err(error) => {
                    flow.guards[subject as usize].note_damage(desk.document(subject));
                    flow.accept_outside_change(subject, desk);
                    let title = format!(
                        "{} was changed, and cannot be read",
                        desk.document(subject).name()
                    );
                    let what = if subject == Subject::Lesson { "lesson" } else { "document" };
                    flow.report(
                        title,
                        &error,
                        &format!(
                            "Your open {what} has not changed. Saving replaces the file, and keeps a backup."
                        ),
                    );
                }
            },
        );
    }
}
