//! Writes files, and keeps the old one where something in it would be lost.

use std::path::{Path, PathBuf};

use super::open_file;
use crate::exchange::{self, Export};
use crate::host::{Storage, WriteFailure};
use crate::level::Error;
use crate::level::file::{read, source};

fn has_comments(bytes: &[u8]) -> bool {
    exchange::sort_of(bytes).is_some()
        && read::decode(bytes).is_ok_and(|text| source::has_comments(&text))
}

/// None unless `path` is an ordinary file, since a pipe could keep the reader waiting.
fn old_contents(storage: &dyn Storage, path: &Path) -> Option<std::io::Result<Vec<u8>>> {
    storage.stamp(path).map(|_| storage.read(path))
}

/// Whether saving over `path` would lose comments that someone wrote in it.
pub(super) fn holds_comments(storage: &dyn Storage, path: &Path) -> bool {
    old_contents(storage, path).is_some_and(|old| old.is_ok_and(|old| has_comments(&old)))
}

/// Saves `text`. An old file with comments or of another sort is first kept as a backup, whose path
/// is returned.
pub(crate) fn save(
    storage: &dyn Storage,
    path: &Path,
    text: &str,
) -> Result<Option<PathBuf>, Error> {
    read::check_size_to_write(text.len())?;
    save_together(storage, &[(path, text.as_bytes())], |_, _| false)
}

/// Saves `text` over a file that could not be read, which is kept as a backup.
pub(crate) fn save_over_damaged(
    storage: &dyn Storage,
    path: &Path,
    text: &str,
) -> Result<Option<PathBuf>, Error> {
    read::check_size_to_write(text.len())?;
    save_together(storage, &[(path, text.as_bytes())], |_, _| true)
}

/// Writes all of an export's files as `save` does, or none. It also backs up a damaged set, and the
/// file that the export was `made_from`.
pub(crate) fn save_export(
    storage: &dyn Storage,
    export: &Export,
    made_from: Option<&Path>,
) -> Result<Option<PathBuf>, Error> {
    let made_from = made_from.map(|path| storage.resolve(path, true));
    let files: Vec<(&Path, &[u8])> =
        export.files.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice())).collect();
    save_together(storage, &files, |path, is_changed| {
        let is_source = is_changed && Some(storage.resolve(path, true)) == made_from;
        is_source
            || open_file(storage, path)
                .is_ok_and(|old| old.notes.iter().any(|note| note.line.is_some()))
    })
}

/// `keeps_old` names further files to back up, given whether each would change. Returns the last
/// backup's path.
fn save_together(
    storage: &dyn Storage,
    files: &[(&Path, &[u8])],
    keeps_old: impl Fn(&Path, bool) -> bool,
) -> Result<Option<PathBuf>, Error> {
    let failure =
        |(path, error): WriteFailure<'_>| Error::io("save the file", &error).in_file(path);
    let mut backups = Vec::new();
    for &(path, new) in files {
        match old_contents(storage, path) {
            Some(Ok(old)) => {
                let changes_sort =
                    exchange::sort_of(&old).is_some_and(|old| Some(old) != exchange::sort_of(new));
                if keeps_old(path, old != new) || has_comments(&old) || changes_sort {
                    backups.push((unused_backup_path(storage, path), old));
                }
            }
            Some(Err(error)) if keeps_old(path, true) => return Err(failure((path, error))),
            Some(Err(_)) | None => {}
        }
    }
    let kept = backups.iter().map(|(path, old)| (path.as_path(), old.as_slice()));
    let all: Vec<(&Path, &[u8])> = kept.chain(files.iter().copied()).collect();
    storage.write_together(&all).map_err(failure)?;
    Ok(backups.pop().map(|(path, _)| path))
}

fn unused_backup_path(storage: &dyn Storage, path: &Path) -> PathBuf {
    let endings =
        (1..).map(|number| if number == 1 { "bak".into() } else { format!("{number}.bak") });
    let mut paths = endings.map(|ending| path.with_added_extension(ending));
    paths.find(|path| !storage.exists(path)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::host::Disk;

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
        assert!(save_export(&Disk, &export, Some(&path)).is_err());
        assert_untouched(&path);
    }

    #[test]
    fn a_read_only_file_and_a_missing_folder_are_refused_with_their_reasons() {
        let (folder, path) = folder_with_old_file();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(
            save(&Disk, &path, "new").unwrap_err().message(),
            "cannot save the file: it is read-only"
        );
        let gone = folder.path().join("gone/a.level.ron");
        assert_eq!(
            save(&Disk, &gone, "new").unwrap_err().message(),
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
        save(&Disk, &link, "new").unwrap();
        assert!(link.is_symlink() && fs::read_to_string(&path).unwrap() == "new");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn a_file_with_comments_is_backed_up_and_no_backup_is_overwritten() {
        let (folder, path) = folder_with_old_file();
        assert_eq!(save(&Disk, &path, "Level(version: 1) // first").unwrap(), None);
        let first = save(&Disk, &path, "Level(version: 1) // second").unwrap().unwrap();
        let second = save(&Disk, &path, "Level(version: 1)").unwrap().unwrap();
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
            let kept =
                save(&Disk, &path, new).unwrap().map(|backup| fs::read_to_string(backup).unwrap());
            assert_eq!(kept.as_deref(), is_kept.then_some(old), "{old} to {new}");
        }
    }
}
