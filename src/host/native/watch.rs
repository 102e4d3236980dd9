//! Learns from the system when a file changes, so that an idle window does not have to wake up to look.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::host::{Waker, Watch};

pub(super) struct FileWatch {
    /// None where the system has no watches left. A save still looks before it writes.
    _watcher: Option<RecommendedWatcher>,
    has_changed: Arc<AtomicBool>,
}

impl FileWatch {
    pub fn new(path: &Path, wake: Waker) -> Self {
        let has_changed = Arc::new(AtomicBool::new(false));
        let (flag, name) = (has_changed.clone(), path.file_name().map(ToOwned::to_owned));
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_ours = |event: notify::Event| {
                let is_named = event.paths.iter().any(|path| path.file_name() == name.as_deref());
                (is_named && !event.kind.is_access()) || event.need_rescan()
            };
            if event.map_or(true, is_ours) {
                flag.store(true, Ordering::Relaxed);
                wake();
            }
        });
        // The folder is watched, since most programs save by putting a new file in the old one's place.
        let watching = |mut watcher: RecommendedWatcher| {
            watcher.watch(path.parent()?, RecursiveMode::NonRecursive).ok().map(|()| watcher)
        };
        Self { _watcher: watcher.ok().and_then(watching), has_changed }
    }
}

impl Watch for FileWatch {
    fn take_change(&self) -> bool {
        self.has_changed.swap(false, Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;
    use std::time::Duration;

    use super::*;
    use crate::host::{Disk, Storage};

    #[test]
    fn a_file_that_is_replaced_again_and_again_wakes_the_window_each_time() {
        let folder = tempfile::tempdir().unwrap();
        let (path, (sender, woken)) = (folder.path().join("a"), channel());
        let watch = Disk.watch(&path, Arc::new(move || _ = sender.send(())));
        assert!(!watch.take_change());
        for _ in 0..2 {
            Disk.write_together(&[(&path, b"new")]).unwrap();
            while !watch.take_change() {
                woken.recv_timeout(Duration::from_secs(60)).unwrap();
            }
        }
    }
}
