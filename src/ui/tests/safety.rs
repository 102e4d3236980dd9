//! Crashes, other programs, and things that are done while a file is being read or written.

use super::files::EMPTY;
use super::*;

impl Rig {
    pub(super) fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        for _ in 0..100 {
            if holds(self) {
                return;
            }
            self.settle();
        }
        panic!("it never happened");
    }

    pub(super) fn recovery_copies(&self) -> usize {
        let files = self.storage.list("/recovery".as_ref());
        files.iter().filter(|file| file.extension().is_some_and(|ending| ending == "ron")).count()
    }

    /// Ends the app with no chance to tidy up, and starts another.
    pub(super) fn crash(&mut self) {
        *self.harness.state_mut() = None;
        self.settle();
    }
}

#[test]
fn unsaved_work_is_offered_after_a_crash_and_its_file_is_left_alone_until_a_save() {
    let mut rig = Rig::new("");
    let path = rig.open_new("a.level.ron", EMPTY);
    rig.paint();
    // Four seconds.
    rig.harness.run_steps(200);
    assert_eq!(rig.recovery_copies(), 1);
    rig.harness.run_steps(20);
    rig.crash();
    assert!(rig.shows("Recover your unsaved work on a.level.ron?"));
    rig.click("Ask next time");
    rig.crash();
    rig.click("Recover");
    assert!(
        rig.level().blocks.len() == 1
            && rig.storage.text(&path) == EMPTY
            && rig.recovery_copies() == 1
    );
    rig.key(Modifiers::COMMAND, Key::S);
    assert_eq!((rig.saved(&path).blocks.len(), rig.recovery_copies()), (1, 0));
}

#[test]
fn a_file_changed_by_another_program_is_reloaded_or_with_local_edits_asked_about() {
    let mut rig = Rig::new("");
    let path = rig.open_new("a.level.ron", EMPTY);
    let storage = rig.storage.clone();
    let theirs = |name: &str| storage.put(&path, format!("Level(version: 1, name: {name:?})"));
    theirs("First");
    rig.wait_until(|rig| rig.level().name == "First");
    rig.paint();
    theirs("The second");
    rig.key(Modifiers::COMMAND, Key::S);
    assert!(
        rig.shows("Another program has changed a.level.ron")
            && rig.saved(&path).name == "The second"
    );
    rig.click("Reload");
    assert_eq!((rig.level().name.as_str(), rig.level().blocks.len()), ("The second", 0));
    rig.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(rig.level().blocks.len(), 1);
}

#[test]
fn recovered_work_does_not_replace_a_newer_file_unasked() {
    let mut rig = Rig::new("");
    let path = rig.open_new("a.level.ron", EMPTY);
    rig.paint();
    rig.wait_until(|rig| rig.recovery_copies() == 1);
    rig.harness.run_steps(20);
    rig.crash();
    rig.storage.put(&path, r#"Level(version: 1, name: "Newer")"#);
    rig.click("Recover");
    rig.key(Modifiers::COMMAND, Key::S);
    assert!(rig.shows("Another program has changed a.level.ron"));
    assert_eq!((rig.saved(&path).name.as_str(), rig.level().blocks.len()), ("Newer", 1));
}

#[test]
fn a_lesson_does_not_replace_another_programs_changes_unasked() {
    let lesson = |title: &str| format!("Lesson(version: 1, title: {title:?}, steps: [()])");
    let mut rig = Rig::new("");
    let path = rig.open_new("a.lesson.ron", &lesson("Mine"));
    for _ in 0..2 {
        rig.key(Modifiers::COMMAND, Key::S);
        assert!(!rig.shows("Another program"));
    }
    for (theirs, answer, title) in [("Theirs", "Keep mine", "Edited"), ("Newer", "Reload", "Newer")]
    {
        rig.app().workspaces.lab.lab.rename(format!("Edited before {answer}"));
        rig.storage.put(&path, lesson(theirs));
        rig.key(Modifiers::COMMAND, Key::S);
        assert!(rig.shows("Another program has changed a.lesson.ron"));
        assert_eq!(rig.storage.text(&path), lesson(theirs));
        rig.click(answer);
        rig.key(Modifiers::COMMAND, Key::S);
        assert!(rig.storage.text(&path).contains(title));
    }
}

#[test]
fn work_from_the_last_moment_is_offered_after_the_system_has_ended_carom() {
    let mut rig = Rig::new("");
    rig.design().session.edit("Rename", |level| level.name = "Late level".into());
    rig.app().workspaces.lab.lab.rename("Late lesson".into());
    eframe::App::on_exit(rig.app(), None);
    assert_eq!(rig.recovery_copies(), 2);
    rig.crash();
    (0..2).for_each(|_| rig.click("Recover"));
    assert_eq!(rig.level().name, "Late level");
    assert_eq!(rig.app().workspaces.lab.lab.lesson().title, "Late lesson");
}

#[test]
fn the_panels_take_no_edit_while_the_document_is_about_to_go() {
    let mut rig = Rig::new("");
    let host = rig.app().common.host.clone();
    // Jobs take turns, so the opening waits behind these.
    let backlog: Vec<_> = (0..400).map(|_| host.start_once(|| ())).collect();
    rig.app().common.files.request(Intent::Open("missing.level.ron".into()));
    rig.harness.run_steps(2);
    rig.node("Unbreakable").click();
    rig.harness.run_steps(5);
    assert!(rig.shows("Opening…") && !rig.session().document.has_unsaved_changes());
    drop(backlog);
    rig.settle();
    rig.click("OK");
    rig.click("Unbreakable");
    assert!(rig.session().document.has_unsaved_changes());
}
