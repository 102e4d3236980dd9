//! Writes files so that a failure at any point leaves the old one whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::exchange::{self, Export, Format};
use crate::level::{Error, read, source};

/// Tells one state of a file from another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stamp(Option<Duration>, u64);

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let about = fs::metadata(path).ok()?;
        let modified = about.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Some(Self(modified, about.len()))
    }
}

/// A file, and how it looked when it was last seen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sighting {
    pub path: PathBuf,
    pub stamp: Option<Stamp>,
}

impl Sighting {
    /// Taken before the file is read, so that a change made meanwhile is noticed.
    pub fn of(path: &Path) -> Self {
        Self { path: path.into(), stamp: Stamp::of(path) }
    }

    /// Whether something else is there now.
    pub fn is_outdated(&self) -> bool {
        Stamp::of(&self.path).is_some_and(|now| Some(now) != self.stamp)
    }
}

/// Whether saving over `path` would lose comments that someone wrote in it.
pub(crate) fn holds_comments(path: &Path) -> bool {
    let is_commented = |old: &[u8]| {
        Ok(exchange::sort_of(old).is_some() && source::has_comments(&read::decode(old)?))
    };
    path.is_file() && read::from_path(path, is_commented).unwrap_or(false)
}

/// Whether `new` would replace one of Carom's files with another sort.
fn changes_sort(path: &Path, new: &[u8]) -> bool {
    let differs = |old: &[u8]| {
        Ok(exchange::sort_of(old).is_some_and(|old| Some(old) != exchange::sort_of(new)))
    };
    path.is_file() && read::from_path(path, differs).unwrap_or(false)
}

/// Saves `text`. An old file with comments or of another sort is first kept as a backup, whose path
/// is returned.
pub(crate) fn save(path: &Path, text: &str) -> Result<Option<PathBuf>, Error> {
    save_bytes(path, text.as_bytes(), false)
}

/// Writes an export's files as `save` does. It also backs up a damaged set, and the file that the
/// export was `made_from`.
pub(crate) fn save_export(
    export: &Export,
    made_from: Option<&Path>,
) -> Result<Option<PathBuf>, Error> {
    let made_from = made_from.and_then(|path| path.canonicalize().ok());
    export.files.iter().try_fold(None, |backup, (path, bytes)| {
        let is_source = || {
            made_from.is_some()
                && path.canonicalize().ok() == made_from
                && fs::read(path).is_ok_and(|old| old != *bytes)
        };
        let is_damaged = || {
            exchange::open(path).is_ok_and(|old| old.notes.iter().any(|note| note.line.is_some()))
        };
        Ok(save_bytes(path, bytes, path.is_file() && (is_source() || is_damaged()))?.or(backup))
    })
}

fn save_bytes(path: &Path, bytes: &[u8], keeps_old: bool) -> Result<Option<PathBuf>, Error> {
    let keeps_old = keeps_old || holds_comments(path) || changes_sort(path, bytes);
    let saved = || {
        let backup = keeps_old.then(|| back_up(path)).transpose()?;
        write_atomically(path, bytes).map(|()| backup)
    };
    saved().map_err(|error| Error::io("save the file", &error).in_file(path))
}

fn back_up(path: &Path) -> io::Result<PathBuf> {
    let endings =
        (1..).map(|number| if number == 1 { "bak".into() } else { format!("{number}.bak") });
    let backup =
        endings.map(|ending| path.with_added_extension(ending)).find(|name| !name.exists());
    let backup = backup.ok_or(io::ErrorKind::AlreadyExists)?;
    write_atomically(&backup, &fs::read(path)?).map(|()| backup)
}

pub(super) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(path, |file| file.write_all(bytes))
}

fn replace_with(
    path: &Path,
    write: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        // A device or a pipe has no contents to protect, and must not be replaced.
        Some(old) if !old.is_file() => {
            return write(&mut fs::File::options().write(true).open(path)?);
        }
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    let target = follow_links(path)?;
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::other("its folder does not exist"));
    }
    // Opened as any new file is, so that it gets the user's usual permissions and not private ones.
    let create = |path: &Path| fs::File::options().write(true).create_new(true).open(path);
    let mut temporary = tempfile::Builder::new().prefix(".carom-").make_in(folder, create)?;
    write(temporary.as_file_mut())?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// The file that a symbolic link ends at, even one that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("it is a link that leads back to itself"))
}

/// `path` as the user gave it, with `.sort.ron` added unless it has a format's extension already.
pub(crate) fn with_extension(path: PathBuf, sort: &str) -> (PathBuf, Format) {
    match Format::of_path(&path) {
        Some(format) => (path, format),
        None if path.extension().is_some_and(|ending| ending == sort) => {
            (path.with_added_extension("ron"), Format::Ron)
        }
        None => (path.with_added_extension(format!("{sort}.ron")), Format::Ron),
    }
}

/// A title as the stem of a file name that every platform accepts.
pub(crate) fn file_stem(title: &str) -> String {
    let lower = title.to_lowercase();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".into() } else { words.join("-").chars().take(60).collect() }
}

/// A new file in `folder`, named after `title`.
pub(crate) fn unused_path(folder: &Path, title: &str, sort: &str) -> PathBuf {
    let suffixes =
        (1..).map(|number| if number == 1 { String::new() } else { format!("-{number}") });
    let mut paths =
        suffixes.map(|suffix| folder.join(format!("{}{suffix}.{sort}.ron", file_stem(title))));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with_old_file() -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.level.ron");
        fs::write(&path, "old").unwrap();
        (folder, path)
    }

    #[track_caller]
    fn assert_untouched(path: &Path) {
        assert_eq!(fs::read_to_string(path).unwrap(), "old");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    fn a_disk_that_fills_up_midway_leaves_the_old_file_and_no_litter() {
        let (_folder, path) = folder_with_old_file();
        let result = replace_with(&path, |file| {
            file.write_all(b"ne").and(Err(io::ErrorKind::StorageFull.into()))
        });
        assert_eq!(result.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_untouched(&path);
    }

    #[test]
    fn a_read_only_file_and_a_missing_folder_are_refused_with_their_reasons() {
        let (folder, path) = folder_with_old_file();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(
            save(&path, "new").unwrap_err().message(),
            "cannot save the file: it is read-only"
        );
        let gone = folder.path().join("gone/a.level.ron");
        assert_eq!(
            save(&gone, "new").unwrap_err().message(),
            "cannot save the file: its folder does not exist"
        );
        assert_untouched(&path);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_permissions_are_kept() {
        use std::os::unix::fs::PermissionsExt;
        let (folder, path) = folder_with_old_file();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        let link = folder.path().join("link.level.ron");
        std::os::unix::fs::symlink("a.level.ron", &link).unwrap();
        save(&link, "new").unwrap();
        assert!(link.is_symlink() && fs::read_to_string(&path).unwrap() == "new");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn a_file_with_comments_is_backed_up_and_no_backup_is_overwritten() {
        let (folder, path) = folder_with_old_file();
        assert_eq!(save(&path, "Level(version: 1) // first").unwrap(), None);
        let first = save(&path, "Level(version: 1) // second").unwrap().unwrap();
        let second = save(&path, "Level(version: 1)").unwrap().unwrap();
        assert_eq!(first, folder.path().join("a.level.ron.bak"));
        assert!(
            fs::read_to_string(first).unwrap().ends_with("first")
                && fs::read_to_string(second).unwrap().ends_with("second")
        );
    }

    #[test]
    fn a_file_that_is_replaced_by_another_sort_is_backed_up() {
        let (_folder, path) = folder_with_old_file();
        let json_replay = r#"{"format": "carom-replay"}"#;
        for (old, new, is_kept) in [
            ("Level()", "Level(version: 1)", false),
            ("Level()", "Pack()", true),
            ("Pack()", "Level()", true),
            ("Replay()", "Level()", true),
            ("Lesson()", "Pack()", true),
            ("Pack()", json_replay, true),
            (json_replay, r#"{"format": "carom-level"}"#, true),
            ("Level()", "<svg/>", true),
            ("<svg></svg>", "<svg/>", false),
        ] {
            fs::write(&path, old).unwrap();
            let kept = save(&path, new).unwrap().map(|backup| fs::read_to_string(backup).unwrap());
            assert_eq!(kept.as_deref(), is_kept.then_some(old), "{old} to {new}");
        }
    }

    #[test]
    fn extensions_are_added_once() {
        let named = |name: &str| with_extension(name.into(), "level").0;
        assert_eq!(
            [named("a"), named("a.level"), named("v1.2"), named("a.JSON")],
            ["a.level.ron", "a.level.ron", "v1.2.level.ron", "a.JSON"].map(PathBuf::from)
        );
    }
}
