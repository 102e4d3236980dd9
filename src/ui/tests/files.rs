use std::fs;
use std::path::PathBuf;

use super::*;
use crate::exchange::{self, ExportFormat};
use crate::sim::{Playback, Replay};

impl Rig {
    /// Opens a new file in the rig's folder, which is then also where its file dialog starts.
    pub(super) fn open_new(&mut self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        self.open(&path);
        path
    }

    pub(super) fn paint(&mut self) {
        self.drag_in_field([9.0, 9.5], [9.0, 9.5]);
    }

    /// Answers the built-in dialog, whose name field has the keyboard.
    pub(super) fn save_under(&mut self, name: &str) {
        // It reads its folder on another thread.
        let began = std::time::Instant::now();
        while !self.harness.ctx.text_edit_focused() {
            assert!(began.elapsed().as_secs() < 60, "no dialog asked for a name");
            self.settle();
        }
        self.type_over(name);
    }
}

pub(super) const EMPTY: &str = "Level(version: 1)";

#[test]
fn save_as_adds_the_extension_and_asks_before_that_replaces_a_file() {
    let mut rig = Rig::new("");
    let path = rig.open_new("old.level.ron", EMPTY);
    rig.key(Modifiers::COMMAND, Key::N);
    rig.paint();
    rig.key(Modifiers::COMMAND, Key::S);
    rig.save_under("old");
    assert!(rig.shows("Replace the file?") && fs::read_to_string(&path).unwrap() == EMPTY);
    rig.click("Replace");
    assert_eq!(&Level::load(&path).unwrap(), rig.level());
    assert!(rig.shows("old.level.ron · saved"));

    rig.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    rig.save_under("new.json");
    assert!(fs::read_to_string(path.with_file_name("new.json")).unwrap().contains("carom-level"));
    assert_eq!(rig.app().preferences.recent, [path.with_file_name("new.json"), path]);
}

#[test]
fn unsaved_changes_are_never_dropped_without_a_question() {
    let mut rig = Rig::new("");
    let path = rig.open_new("a.level.ron", EMPTY);
    rig.paint();
    for key in [Key::N, Key::O, Key::Q] {
        rig.key(Modifiers::COMMAND, key);
        assert!(rig.shows("Save your changes to a.level.ron?"));
        rig.click("Cancel");
    }
    assert_eq!((rig.level().blocks.len(), fs::read_to_string(&path).unwrap().as_str()), (1, EMPTY));
    rig.menu("File", "New level");
    rig.click("Save");
    assert_eq!((rig.level().blocks.len(), Level::load(&path).unwrap().blocks.len()), (0, 1));

    rig.paint();
    rig.menu("File", "Open recent");
    rig.click("a.level.ron");
    rig.click("Don’t save");
    assert_eq!(rig.session().document.file().unwrap().0, path);
}

#[test]
fn a_bad_file_is_explained_and_leaves_the_open_document_alone() {
    let mut rig = Rig::new("");
    rig.paint();
    rig.open_new("bad.level.ron", "Level(\n    version: 1,\n    blokcs: [],\n)");
    rig.click("Don’t save");
    assert!(
        rig.shows("bad.level.ron cannot be opened")
            && rig.shows("Line 3, column 5: unknown field `blokcs`; did you mean `blocks`?")
    );
    rig.click("OK");
    assert!(
        rig.session().document.has_unsaved_changes() && rig.session().document.undo_steps() == 1
    );
}

#[test]
fn a_failed_save_says_so_and_does_not_go_on_to_drop_the_document() {
    let mut rig = Rig::new("");
    fs::create_dir(rig.folder.path().join("gone")).unwrap();
    let path = rig.open_new("gone/a.level.ron", EMPTY);
    rig.paint();
    fs::remove_dir_all(path.parent().unwrap()).unwrap();
    rig.key(Modifiers::COMMAND, Key::N);
    rig.click("Save");
    assert!(rig.shows("a.level.ron was not saved") && rig.shows("its folder does not exist"));
    assert!(rig.level().blocks.len() == 1 && rig.session().document.has_unsaved_changes());
}

#[test]
fn a_pack_lists_its_levels_and_undo_goes_to_the_level_that_it_changes() {
    let mut rig = Rig::new("");
    rig.open_new(
        "a.pack.ron",
        r#"Pack(version: 1, levels: [(name: "One"), (name: "Two", field: (size: (30, 30)))])"#,
    );
    rig.click("Level 2: Two");
    assert_eq!(rig.world().level().field.size.x, 30.0);
    rig.paint();
    rig.click("Level 1: One");
    rig.key(Modifiers::COMMAND, Key::Z);
    assert!(rig.level().name == "Two" && !rig.session().document.has_unsaved_changes());
}

#[test]
fn a_saved_replay_plays_to_the_same_state_headless_and_in_the_viewport() {
    let mut rig = Rig::new("");
    let path = rig
        .open_new("a.level.ron", &crate::editor::examples::example(0).to_ron())
        .with_file_name("run.replay.ron");
    rig.app().session.run.controls =
        Some(crate::realtime::Controls { target_x: Some(7.0), ..Default::default() });
    rig.play(0.5);
    rig.app().session.run.controls = None;
    rig.play(4.0);
    let (hash, end) = (rig.world().hash(), rig.world().time());
    rig.menu("File", "Save replay");
    rig.save_under("run");
    let mut playback = Playback::new(Replay::load(&path).unwrap());
    while playback.step().is_some() {}
    assert_eq!(playback.world().hash(), hash);

    rig.open(&path);
    let seconds = end - rig.world().time();
    rig.play(seconds);
    assert!(rig.world().hash() == hash && rig.session().document.file().is_none());
}

#[test]
fn text_that_was_typed_without_enter_is_kept_by_a_save_and_by_a_click_elsewhere() {
    let mut rig = Rig::new("");
    let path = rig.open_new("a.level.ron", EMPTY);
    let start_typing = |rig: &mut Rig, label: &str, text: &str| {
        rig.click(label);
        rig.key(Modifiers::COMMAND, Key::A);
        rig.harness.event(Event::Text(text.into()));
        rig.settle();
    };
    start_typing(&mut rig, "Name", "brick");
    rig.click("World panel");
    start_typing(&mut rig, "Lives", "7");
    rig.key(Modifiers::COMMAND, Key::S);
    let saved = Level::load(path).unwrap();
    assert!(saved.kinds.get("brick").is_some() && saved.rules.lives == 7);
}

#[test]
fn a_pack_splits_into_level_files_that_merge_back() {
    let mut rig = Rig::new("");
    rig.app().set_session(Session::new(crate::editor::examples::open(4), &Host::headless()));
    let (folder, levels) =
        (rig.folder.path().to_path_buf(), rig.session().document.draft().levels.clone());
    rig.app().start_splitting(folder.clone());
    rig.settle();
    let path = rig.open_new("lone.level.ron", EMPTY);
    let files = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path());
    rig.app().start_importing(
        files.filter(|file| file.is_file() && *file != path).collect(),
        crate::ui::import::Aim::Add,
    );
    rig.settle();
    // It is a pack now, and must not be saved over the lone level's file.
    assert!(
        rig.session().document.draft().levels[1..] == levels
            && rig.session().document.file().is_none()
    );
}

#[test]
fn saving_over_comments_warns_first_and_keeps_a_backup() {
    const COMMENTED: &str = "Level(version: 1) // Ask before changing this.";
    let mut rig = Rig::new("");
    let path = rig.open_new("a.level.ron", COMMENTED);
    rig.paint();
    rig.key(Modifiers::COMMAND, Key::S);
    assert!(rig.shows("This file has comments") && fs::read_to_string(&path).unwrap() == COMMENTED);
    rig.click("Save and keep a backup");
    assert_eq!(fs::read_to_string(path.with_added_extension("bak")).unwrap(), COMMENTED);
    assert_eq!(Level::load(&path).unwrap().blocks.len(), 1);
}

#[test]
fn a_file_that_is_dropped_on_the_window_opens() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl eframe::egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            fs::read(&self.0).map_err(|error| error.to_string())
        }
    }
    let mut rig = Rig::new("");
    let path = rig.folder.path().join("dropped");
    fs::write(&path, r#"Level(version: 1, name: "Dropped")"#).unwrap();
    rig.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
    rig.settle();
    assert_eq!(rig.level().name, "Dropped");
}

#[test]
fn closing_the_window_asks_about_a_number_that_is_still_being_typed() {
    use eframe::egui::{ViewportEvent, ViewportId};
    let mut rig = Rig::new("");
    rig.click("Hits");
    rig.key(Modifiers::COMMAND, Key::A);
    rig.harness.event(Event::Text("6".into()));
    rig.settle();
    rig.harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    rig.settle();
    assert!(rig.shows("Save your changes") && rig.level().kinds.get("block").unwrap().hits == 6);
}

#[test]
fn an_export_shows_what_it_leaves_out_before_it_writes_and_a_damaged_set_is_backed_up() {
    let mut rig = Rig::new("");
    let damaged = "<Set><Level><Line>12</Line></Level><Level><Line>1";
    let path = rig.open_new("cut.levelset", damaged);
    assert!(rig.shows("the whole levels were read, 1 of 2"));
    rig.click("OK");
    rig.app().session.edit("Turn", |level| {
        level.blocks.change_where(|block| block.kind == "red", |block| block.angle = 9.0)
    });
    rig.click("File");
    rig.harness.get_by_label_contains("Export").click();
    rig.settle();
    rig.harness.get_by_label_contains("Export a KBreakout set").click();
    rig.save_under("cut");
    assert!(
        rig.shows("Left out, as rotated: block 0") && rig.shows("cut.levelset will be replaced")
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    rig.click("Export");
    assert!(fs::read_to_string(&path).unwrap().contains(">-2------------------<"));
    assert_eq!(fs::read_to_string(path.with_added_extension("bak")).unwrap(), damaged);
}

#[test]
fn an_export_over_the_set_that_was_opened_keeps_the_original_once() {
    let mut rig = Rig::new("");
    let original = "<Set><Level><Line>12</Line></Level></Set>";
    let path = rig.open_new("set.levelset", original);
    for name in ["One", "Two"] {
        rig.app().session.edit("Rename", |level| level.name = name.into());
        let contents = rig.session().document.draft().contents();
        let export =
            exchange::export(&contents, ExportFormat::Kbreakout, &path, Host::in_memory().fonts)
                .unwrap();
        rig.app().write_export(export, crate::ui::files::Outlet::Levels(ExportFormat::Kbreakout));
        rig.settle();
        assert!(fs::read_to_string(&path).unwrap().contains(name));
    }
    assert_eq!(fs::read_to_string(path.with_added_extension("bak")).unwrap(), original);
    assert!(!path.with_added_extension("2.bak").exists());
}
