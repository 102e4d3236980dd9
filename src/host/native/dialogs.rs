use std::path::PathBuf;
use std::pin::Pin;

use crate::host::{Chosen, FileDialogs, FileRequest, Host, Job, Wanted};

type Picking = Pin<Box<dyn Future<Output = Vec<rfd::FileHandle>> + Send>>;

fn one(picking: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static) -> Picking {
    Box::pin(async { picking.await.into_iter().collect() })
}

pub(super) struct DesktopDialogs;

impl FileDialogs for DesktopDialogs {
    fn ask(&self, request: &FileRequest, host: &Host) -> Job<Chosen> {
        let dialog =
            rfd::AsyncFileDialog::new().set_title(request.title).set_directory(&request.folder);
        // macOS needs the dialog to be made on this thread. Only the waiting is done on another.
        let picking = match &request.wanted {
            Wanted::File => one(dialog.pick_file()),
            Wanted::Folder => one(dialog.pick_folder()),
            Wanted::PlaceToSave(name) => one(dialog.set_file_name(name).save_file()),
            Wanted::Files => {
                let picking = dialog.pick_files();
                Box::pin(async { picking.await.unwrap_or_default() })
            }
        };
        let (clock, began) = (host.clock.clone(), host.clock.now());
        host.start_once(move || Chosen {
            paths: pollster::block_on(picking).into_iter().map(PathBuf::from).collect(),
            took: clock.now() - began,
        })
    }

    fn can_fail(&self) -> bool {
        !cfg!(any(windows, target_os = "macos"))
    }
}
