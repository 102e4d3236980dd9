//! The names that saves get, saves that fail, and saves that have to wait.

use std::fs;
use std::sync::mpsc::{Sender, channel};

use super::files::EMPTY;
use super::*;
use crate::editor::saving::Sighting;
use crate::exchange::ExportFormat;
use crate::lab::Lab;
use crate::level::lesson::{Lesson, LessonStep};
use crate::ui::command::Command;
use crate::ui::files::{Intent, Outlet, SAVING};

const THEIRS: &str = r#"Level(version: 1, name: "Theirs")"#;

fn lesson_titled(title: &str) -> String {
    format!("Lesson(version: 1, title: {title:?}, steps: [(), ()])")
}

fn make_read_only(path: &Path) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

impl Rig {
    /// Types over whatever the dialog has selected of the name that it suggests.
    fn type_name(&mut self, name: &str) {
        self.wait_until(|rig| rig.harness.ctx.text_edit_focused());
        self.harness.event(Event::Text(name.into()));
        self.key(Modifiers::NONE, Key::Enter);
    }

    /// Keeps the window busy with a file until the result is dropped.
    fn start_long_job(&mut self) -> Sender<()> {
        let (finish, wait) = channel();
        self.app().start_job(SAVING, move || wait.recv(), |_, _| {});
        finish
    }
}

#[test]
fn a_name_that_is_typed_over_the_suggested_one_keeps_the_ending_of_its_sort() {
    let mut rig = Rig::new("");
    let beside = rig.open_new("a.level.ron", EMPTY);
    for (first, command, expected) in [
        (Command::New, Command::Save, "name.level.ron"),
        (Command::New, Command::SaveReplay, "name.replay.ron"),
        (Command::NewSet(ExportFormat::Lbreakout), Command::Save, "name.pack.ron"),
        (Command::Show(crate::ui::Workspace::Lab), Command::Save, "name.lesson.ron"),
    ] {
        rig.app().asked.extend([first, command]);
        rig.type_name("name");
        assert!(beside.with_file_name(expected).exists(), "{expected}");
    }
}

#[test]
fn the_dialog_selects_only_the_stem_also_when_it_follows_a_question() {
    use egui_kittest::kittest::NodeT;
    let mut rig = Rig::new("");
    rig.paint();
    rig.key(Modifiers::COMMAND, Key::N);
    rig.click("Save");
    rig.wait_until(|rig| rig.harness.ctx.text_edit_focused());
    rig.harness.event(Event::Text("name".into()));
    rig.settle();
    let field = rig.harness.get_all_by_role(Role::TextInput).find(|field| field.is_focused());
    assert_eq!(field.unwrap().accesskit_node().value().unwrap(), "name.level.ron");
}

#[test]
fn an_existing_file_that_is_chosen_keeps_its_name() {
    let mut rig = Rig::new("");
    let path = rig.open_new("plain.ron", EMPTY);
    rig.paint();
    rig.app().save_to(path.clone(), crate::ui::files::Cargo::Document(None));
    rig.settle();
    assert_eq!(Level::load(path).unwrap().blocks.len(), 1);
}

#[test]
fn a_save_to_a_read_only_file_offers_save_as_and_then_goes_on() {
    let mut rig = Rig::new("");
    let path = rig.open_new("a.level.ron", EMPTY);
    make_read_only(&path);
    rig.paint();
    rig.key(Modifiers::COMMAND, Key::N);
    rig.click("Save");
    assert!(rig.shows("it is read-only"));
    rig.click("Save as…");
    rig.save_under("b");
    assert_eq!(Level::load(path.with_file_name("b.level.ron")).unwrap().blocks.len(), 1);
    assert_eq!((fs::read_to_string(path).unwrap().as_str(), rig.level().blocks.len()), (EMPTY, 0));
}

#[test]
fn a_failed_map_export_leaves_the_old_picture_and_offers_another_name() {
    let mut rig = Rig::new("");
    let map = rig.open_new("a.level.ron", EMPTY).with_file_name("a.tmx");
    let picture = map.with_extension("tiles.png");
    fs::write(&map, "old map").and(fs::write(&picture, "old picture")).unwrap();
    make_read_only(&map);
    rig.app().start_exporting(Outlet::Levels(ExportFormat::Tmx), map.clone());
    rig.settle();
    rig.click("Export");
    assert!(rig.shows("The export failed") && fs::read(&picture).unwrap() == b"old picture");
    rig.click("Save as…");
    rig.save_under("b");
    assert!(map.with_file_name("b.tmx").exists() && map.with_file_name("b.tiles.png").exists());
}

#[test]
fn a_save_that_had_to_wait_asks_about_a_change_made_meanwhile() {
    let mut rig = Rig::new("");
    let path = rig.open_new("a.level.ron", EMPTY);
    rig.paint();
    let job = rig.start_long_job();
    rig.app().save(None);
    fs::write(&path, THEIRS).unwrap();
    drop(job);
    rig.settle();
    assert_eq!(fs::read_to_string(path).unwrap(), THEIRS);
    assert!(rig.shows("Another program has changed a.level.ron"));
}

#[test]
fn a_lessons_save_that_had_to_wait_asks_about_a_change_made_meanwhile() {
    let mut rig = Rig::new("");
    let path = rig.open_new("a.lesson.ron", &lesson_titled("First"));
    rig.app().lab.lab.rename("Mine".into());
    let job = rig.start_long_job();
    rig.app().save_lesson(None, false);
    fs::write(&path, lesson_titled("Theirs")).unwrap();
    drop(job);
    rig.settle();
    assert_eq!(fs::read_to_string(path).unwrap(), lesson_titled("Theirs"));
    assert!(rig.shows("Another program has changed a.lesson.ron"));
}

#[test]
fn a_save_that_waited_for_an_answer_asks_about_a_change_made_meanwhile() {
    let mut rig = Rig::new("");
    let path = rig.open_new("a.level.ron", "Level(version: 1) // A comment.");
    rig.paint();
    rig.key(Modifiers::COMMAND, Key::S);
    fs::write(&path, THEIRS).unwrap();
    rig.click("Save and keep a backup");
    assert_eq!(fs::read_to_string(path).unwrap(), THEIRS);
    assert!(rig.shows("Another program has changed a.level.ron"));
}

#[test]
fn a_save_that_waited_for_save_as_goes_to_the_new_file() {
    let mut rig = Rig::new("");
    let old = rig.open_new("a.level.ron", EMPTY);
    let new = old.with_file_name("b.level.ron");
    rig.paint();
    rig.app().save_to(new.clone(), crate::ui::files::Cargo::Document(None));
    rig.app().save(None);
    rig.settle();
    assert_eq!(fs::read_to_string(old).unwrap(), EMPTY);
    assert_eq!(rig.session().document.file().unwrap().0, new);
}

#[test]
fn the_document_and_the_lesson_are_both_saved_when_both_had_to_wait() {
    let mut rig = Rig::new("");
    let level = rig.open_new("a.level.ron", EMPTY);
    rig.paint();
    let lesson = rig.folder.path().join("a.lesson.ron");
    fs::write(&lesson, lesson_titled("First")).unwrap();
    rig.app().start_opening(lesson.clone());
    rig.settle();
    rig.app().lab.lab.rename("Mine".into());
    let job = rig.start_long_job();
    rig.app().save(None);
    rig.app().save_lesson(None, false);
    drop(job);
    rig.settle();
    assert_eq!(Level::load(level).unwrap().blocks.len(), 1);
    assert!(fs::read_to_string(lesson).unwrap().contains("Mine"));
}

#[test]
fn a_lessons_save_that_had_to_wait_does_not_give_its_file_to_the_next_lesson() {
    let mut rig = Rig::new("");
    rig.open_new("a.lesson.ron", &lesson_titled("First"));
    let next = Lesson::from_ron(&lesson_titled("Next")).unwrap();
    rig.app().save_lesson(Some(Intent::lesson(next, None)), false);
    rig.app().save_lesson(None, false);
    rig.settle();
    let lab = &rig.app().lab.lab;
    assert_eq!((lab.lesson().title.as_str(), &lab.file), ("Next", &None));
}

#[test]
fn a_lesson_that_is_too_large_to_open_is_not_saved_over_its_file() {
    let mut rig = Rig::new("");
    let path = rig.open_new("a.lesson.ron", &lesson_titled("Small"));
    let mut lesson = rig.app().lab.lab.lesson().clone();
    lesson.steps[1] = LessonStep { answer: "a".repeat(64 << 20), ..LessonStep::default() };
    rig.app().lab.lab = Lab::new(lesson, Some(Sighting::of(&path)));
    rig.app().save_lesson(None, false);
    rig.settle();
    assert!(rig.shows("larger than 64 MiB, which is more than Carom opens"));
    assert_eq!(fs::read_to_string(path).unwrap(), lesson_titled("Small"));
}

#[test]
fn a_lesson_changed_by_another_program_is_reloaded_at_its_step_and_undo_takes_that_back() {
    let mut rig = Rig::new("");
    let path = rig.open_new("a.lesson.ron", &lesson_titled("First"));
    rig.key(Modifiers::NONE, Key::PageDown);
    crate::editor::saving::save(&path, &lesson_titled("The second")).unwrap();
    rig.wait_until(|rig| rig.shows("The second"));
    assert!(rig.shows("Step 2 of 2") && rig.shows("a.lesson.ron · saved"));
    rig.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(rig.app().lab.lab.lesson().title, "First");
}

#[test]
fn a_lesson_that_another_program_has_damaged_stays_open_as_unsaved_work() {
    let mut rig = Rig::new("");
    let path = rig.open_new("a.lesson.ron", &lesson_titled("First"));
    crate::editor::saving::save(&path, "Lesson(version: 1, titel").unwrap();
    rig.wait_until(|rig| rig.shows("a.lesson.ron was changed, and cannot be read"));
    rig.click("OK");
    assert!(rig.shows("a.lesson.ron · unsaved changes"));
    rig.key(Modifiers::COMMAND, Key::S);
    assert!(fs::read_to_string(path).unwrap().contains("First"));
}
