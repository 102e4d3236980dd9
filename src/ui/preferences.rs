use std::collections::BTreeMap;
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
    pub(super) reduces_motion: bool,
    /// While projector mode is on: the interface's scale before it, to go back to even after a restart.
    pub(super) scale_before_projector: Option<f32>,
    /// By each level's key.
    pub(super) best_scores: BTreeMap<String, Best>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Best {
    pub score: i64,
    pub is_cleared: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            tab: Tab::Blocks,
            shows_grid: true,
            shows_path: true,
            is_light: false,
            reduces_motion: false,
            scale_before_projector: None,
            best_scores: BTreeMap::new(),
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
