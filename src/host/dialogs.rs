//! Asking the user for a file, with the platform's own dialog.

use std::path::PathBuf;
use std::time::Duration;

use super::{Host, Job};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FileRequest {
    pub title: &'static str,
    pub folder: PathBuf,
    pub wanted: Wanted,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Wanted {
    File,
    Files,
    Folder,
    /// With a name to suggest.
    PlaceToSave(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Chosen {
    /// None if the dialog was cancelled, or failed.
    pub paths: Vec<PathBuf>,
    pub took: Duration,
}

pub(crate) trait FileDialogs: Send + Sync {
    /// A dialog for saving asks before it gives the name of a file that exists.
    fn ask(&self, request: &FileRequest, host: &Host) -> Job<Chosen>;

    /// Whether the dialog is another program, which can be missing, broken or stuck. It then answers
    /// exactly as if it had been cancelled, or never.
    fn can_fail(&self) -> bool;
}
