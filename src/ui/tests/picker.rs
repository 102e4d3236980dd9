//! A desktop whose file dialog fails, and does not say so.

use std::sync::Mutex;
use std::time::Duration;

use super::*;
use crate::host::{Chosen, FileDialogs, FileRequest, Job};

/// Gives no file, and says that it took this long, once a time has been put in it.
#[derive(Clone, Default)]
struct SilentDesktop(Arc<Mutex<Option<Duration>>>);

impl FileDialogs for SilentDesktop {
    fn ask(&self, _: &FileRequest, host: &Host) -> Job<Chosen> {
        let took = self.0.clone();
        host.start(move || {
            took.lock().unwrap().take().map(|took| Chosen { paths: Vec::new(), took })
        })
    }

    fn can_fail(&self) -> bool {
        true
    }
}

impl SilentDesktop {
    fn asked_to_save() -> (Self, Rig) {
        let (desktop, mut rig) = (Self::default(), Rig::new(""));
        rig.app().common.host.dialogs = Some(Arc::new(desktop.clone()));
        rig.key(Modifiers::COMMAND, Key::S);
        (desktop, rig)
    }

    fn end_after(&self, seconds: u64) {
        *self.0.lock().unwrap() = Some(Duration::from_secs(seconds));
    }
}

#[test]
fn a_dialog_that_never_appeared_is_replaced_however_long_it_took_to_fail() {
    let (desktop, mut rig) = SilentDesktop::asked_to_save();
    desktop.end_after(25);
    rig.save_under("a");
    assert!(rig.has_file("a.level.ron"));
}

#[test]
fn a_dialog_that_had_the_keyboard_and_was_cancelled_is_not_replaced() {
    let (desktop, mut rig) = SilentDesktop::asked_to_save();
    rig.harness.event(Event::WindowFocused(false));
    rig.settle();
    desktop.end_after(3);
    rig.settle();
    assert!(rig.app().common.files.file_request().is_none() && rig.shows("No file was chosen"));
}

#[test]
fn a_dialog_that_never_answers_can_be_left_for_the_built_in_one() {
    let (_, mut rig) = SilentDesktop::asked_to_save();
    rig.harness.run_steps(50);
    rig.click("Use Carom’s dialog");
    rig.save_under("a");
    assert!(rig.has_file("a.level.ron"));
}
