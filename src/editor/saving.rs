//! Saves files: what they are named, when the old one is kept, and whether it has changed since.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::documents;
use crate::exchange::{self, Export, Format};
use crate::host::{Disk, Storage, WriteFailure};
use crate::level::Error;
use crate::level::file::{read, source};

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

/// Refuses text that could not be opened again.
pub(super) fn check_size(text: &str) -> Result<(), Error> {
    read::check_size(text.len()).map_err(|error| {
        Error::new(error.kind(), format!("{}, which is more than Carom opens", error.message()))
    })
}

/// Saves `text`. An old file with comments or of another sort is first kept as a backup, whose path
/// is returned.
pub(crate) fn save(path: &Path, text: &str) -> Result<Option<PathBuf>, Error> {
    check_size(text)?;
    save_together(&[(path, text.as_bytes())], |_, _| false)
}

/// Saves `text` over a file that could not be read, which is kept as a backup.
pub(crate) fn save_over_damaged(path: &Path, text: &str) -> Result<Option<PathBuf>, Error> {
    save_together(&[(path, text.as_bytes())], |_, _| true)
}

/// Writes all of an export's files as `save` does, or none. It also backs up a damaged set, and the
/// file that the export was `made_from`.
pub(crate) fn save_export(
    export: &Export,
    made_from: Option<&Path>,
) -> Result<Option<PathBuf>, Error> {
    let made_from = made_from.and_then(|path| path.canonicalize().ok());
    let files: Vec<(&Path, &[u8])> =
        export.files.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice())).collect();
    save_together(&files, |path, bytes| {
        let is_source = made_from.is_some()
            && path.canonicalize().ok() == made_from
            && fs::read(path).is_ok_and(|old| old != bytes);
        let is_damaged = || {
            documents::open_file(&Disk, path)
                .is_ok_and(|old| old.notes.iter().any(|note| note.line.is_some()))
        };
        is_source || is_damaged()
    })
}

/// `keeps_old` names further files to back up. Returns the last backup's path.
fn save_together(
    files: &[(&Path, &[u8])],
    keeps_old: impl Fn(&Path, &[u8]) -> bool,
) -> Result<Option<PathBuf>, Error> {
    let failure =
        |(path, error): WriteFailure<'_>| Error::io("save the file", &error).in_file(path);
    let mut backups = Vec::new();
    for &(path, bytes) in files.iter().filter(|(path, _)| path.is_file()) {
        if keeps_old(path, bytes) || holds_comments(path) || changes_sort(path, bytes) {
            let old = fs::read(path).map_err(|error| failure((path, error)))?;
            backups.push((unused_backup_path(path), old));
        }
    }
    let kept = backups.iter().map(|(path, old)| (path.as_path(), old.as_slice()));
    let all: Vec<(&Path, &[u8])> = kept.chain(files.iter().copied()).collect();
    Disk.write_together(&all).map_err(failure)?;
    Ok(backups.pop().map(|(path, _)| path))
}

fn unused_backup_path(path: &Path) -> PathBuf {
    let endings =
        (1..).map(|number| if number == 1 { "bak".into() } else { format!("{number}.bak") });
    let mut paths = endings.map(|ending| path.with_added_extension(ending));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

/// Whether the last part of the name is a sort of file, as that of `a.level` is.
fn ends_in_sort(path: &Path) -> bool {
    const SORTS: [&str; 4] = ["level", "pack", "replay", "lesson"];
    path.extension().is_some_and(|last| SORTS.iter().any(|sort| last.eq_ignore_ascii_case(sort)))
}

/// `a` for `a.level.ron`, `a.level.json` or `a.ron`.
pub(crate) fn without_ending(path: &Path) -> PathBuf {
    let stem = path.with_extension("");
    if ends_in_sort(&stem) { stem.with_extension("") } else { stem }
}

/// The file that a name from a save dialog stands for: it ends in `.sort.ron`, unless it is JSON or
/// names a sort itself.
///
/// A dialog leaves `.ron` or `.sort.ron` standing after whatever is typed over its suggestion.
pub(crate) fn with_extension(path: &Path, sort: &str) -> (PathBuf, Format) {
    let ending = format!("{sort}.ron");
    match Format::of_path(path) {
        Some(Format::Json) => (path.into(), Format::Json),
        Some(Format::Ron) => {
            let typed = without_ending(path);
            if Format::of_path(&typed).is_some() || ends_in_sort(&typed) {
                with_extension(&typed, sort)
            } else if ends_in_sort(&path.with_extension("")) {
                (path.into(), Format::Ron)
            } else {
                (typed.with_added_extension(ending), Format::Ron)
            }
        }
        None if path.extension().is_some_and(|last| last == sort) => {
            (path.with_added_extension("ron"), Format::Ron)
        }
        None => (path.with_added_extension(ending), Format::Ron),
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
    fn an_export_that_fails_writes_none_of_its_files_and_no_backup() {
        let (folder, path) = folder_with_old_file();
        let files = [path.clone(), folder.path().join("gone/a.tmx")].map(|path| (path, vec![1]));
        let export = Export { files: files.into(), left_out: Vec::new() };
        assert!(save_export(&export, Some(&path)).is_err());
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
        for (given, expected) in [
            ("a", "a.level.ron"),
            ("a.level", "a.level.ron"),
            ("v1.2", "v1.2.level.ron"),
            ("a.JSON", "a.JSON"),
            ("a.level.json", "a.level.json"),
            ("a.level.ron", "a.level.ron"),
            ("a.pack.ron", "a.pack.ron"),
            ("level.ron", "level.level.ron"),
            // Typed over a part of the suggested name.
            ("a.ron", "a.level.ron"),
            ("v1.2.ron", "v1.2.level.ron"),
            ("a.json.ron", "a.json"),
            ("a.json.level.ron", "a.json"),
            ("a.level.level.ron", "a.level.ron"),
            ("a.level.ron.ron", "a.level.ron"),
            ("a.level.ron.level.ron", "a.level.ron"),
        ] {
            assert_eq!(with_extension(Path::new(given), "level").0, Path::new(expected));
        }
    }
}
