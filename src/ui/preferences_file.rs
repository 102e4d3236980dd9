//! `preferences.ron`, which every window shares. A window writes only what it has changed, under a
//! lock, and takes in the others' best scores and recent files.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::preferences::Preferences;
use crate::editor::saving;
use crate::level::Error;
use crate::level::file::read;

const NAME: &str = "preferences.ron";
/// eframe's own file, which each window replaces whole. Carom 0.1 kept the preferences in it.
pub(super) const WINDOW_STATE: &str = "window.ron";

pub(super) struct PreferencesFile {
    folder: Option<PathBuf>,
    /// The window's preferences when they last reached the file. Changes are counted from these.
    stored: Preferences,
    /// Those of the last try that failed, which is not repeated in every frame.
    refused: Option<Preferences>,
}

impl PreferencesFile {
    /// With no folder, nothing is remembered.
    pub fn open(folder: Option<PathBuf>) -> (Self, Preferences) {
        let stored = folder.as_deref().and_then(|folder| {
            read_file(&folder.join(NAME)).or_else(|| read_from_window_state(folder))
        });
        let stored = stored.unwrap_or_default();
        (Self { folder, stored: stored.clone(), refused: None }, stored)
    }

    /// A change of panel does not count: it is too frequent to wait for the disk each time, and goes
    /// with the next write.
    pub fn is_behind(&mut self, own: &Preferences) -> bool {
        let tried = self.refused.as_mut().unwrap_or(&mut self.stored);
        let tab = std::mem::replace(&mut tried.tab, own.tab);
        let differs = tried != own;
        tried.tab = tab;
        differs
    }

    pub fn has_failed(&self) -> bool {
        self.refused.is_some()
    }

    pub fn synchronise(&mut self, own: &mut Preferences) -> Result<(), Error> {
        if let Some(folder) = &self.folder {
            let shared = merge_into_file(folder, &self.stored, own)
                .inspect_err(|_| self.refused = Some(own.clone()))?;
            (own.recent, own.best_scores) = (shared.recent, shared.best_scores);
        }
        (self.stored, self.refused) = (own.clone(), None);
        Ok(())
    }
}

/// Returns what the file then holds.
fn merge_into_file(
    folder: &Path,
    before: &Preferences,
    after: &Preferences,
) -> Result<Preferences, Error> {
    let failure = |error: io::Error| Error::io("keep your preferences and best scores", &error);
    let _lock = lock(folder).map_err(failure)?;
    let path = folder.join(NAME);
    let old = read_file(&path);
    let mut new = old.clone().unwrap_or_else(|| before.clone());
    new.apply_changes(before, after);
    if old.as_ref() != Some(&new) {
        let text = ron::ser::to_string_pretty(&new, ron::ser::PrettyConfig::default())
            .map_err(|error| failure(io::Error::other(error)))?;
        if old.is_none() && path.exists() {
            saving::save_over_damaged(&path, &text)?;
        } else {
            (&crate::host::Disk as &dyn crate::host::Storage)
                .write(&path, text.as_bytes())
                .map_err(failure)?;
        }
    }
    Ok(new)
}

/// The lock is a file of its own, since a write replaces the preferences' file.
fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(folder.join("preferences.lock"))?;
    // With no locks on this file system, only two writes in the same moment can lose a change.
    let _ = file.lock();
    Ok(file)
}

fn read_file<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    ron::from_str(&read::decode(&fs::read(path).ok()?).ok()?).ok()
}

fn read_from_window_state(folder: &Path) -> Option<Preferences> {
    let entries: BTreeMap<String, String> = read_file(&folder.join(WINDOW_STATE))?;
    let mut preferences: Preferences = ron::from_str(entries.get("preferences")?).ok()?;
    preferences.interface_scale = preferences.scale_before_projector.take();
    Some(preferences)
}
