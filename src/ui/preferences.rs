use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::panels::Tab;

pub(super) const KEY: &str = "preferences";

const RECENT_FILES: usize = 10;

/// What is remembered from one start to the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    /// Newest first.
    pub(super) recent: Vec<PathBuf>,
    pub(super) tab: Tab,
    pub(super) shows_grid: bool,
    pub(super) shows_path: bool,
    pub(super) is_light: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            tab: Tab::Blocks,
            shows_grid: true,
            shows_path: true,
            is_light: false,
        }
    }
}

impl Preferences {
    pub(super) fn remember(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        // One name that cannot be stored as text would lose every preference.
        if path.to_str().is_some() {
            self.recent.retain(|known| *known != path);
            self.recent.insert(0, path);
            self.recent.truncate(RECENT_FILES);
        }
    }
}
