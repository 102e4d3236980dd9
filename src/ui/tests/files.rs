use super::*;
use crate::exchange::ExportFormat;
use crate::sim::{Playback, Replay};

impl Rig {
    /// Opens a new file, whose folder is then where the file dialog starts.
    pub(super) fn open_new(&mut self, name: &str, text: &str) -> PathBuf {
        let path = self.storage.put(name, text);
        self.open(&path);
        path
    }

    pub(super) fn paint(&mut self) {
        self.drag_in_field([9.0, 9.5], [9.0, 9.5]);
    }

    /// Answers the built-in dialog, whose name field has the keyboard.
    pub(super) fn save_under(&mut self, name: &str) {
        self.wait_until(|rig| rig.harness.ctx.text_edit_focused());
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
    assert!(rig.shows("Replace the file?") && rig.storage.text(&path) == EMPTY);
    rig.click("Replace");
    assert_eq!(&rig.saved(&path), rig.level());
    assert!(rig.shows("old.level.ron · saved"));

    rig.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    rig.save_under("new.json");
    assert!(rig.storage.text(path.with_file_name("new.json")).contains("carom-level"));
    assert_eq!(rig.app().common.preferences.recent, [path.with_file_name("new.json"), path]);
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
    assert_eq!((rig.level().blocks.len(), rig.storage.text(&path).as_str()), (1, EMPTY));
    rig.menu("File", "New level");
    rig.click("Save");
    assert_eq!((rig.level().blocks.len(), rig.saved(&path).blocks.len()), (0, 1));

    rig.paint();
    rig.menu("File", "Open recent");
    rig.click("a.level.ron");
    rig.click("Don’t save");
    assert_eq!(rig.session().document.file().unwrap().seen.path, path);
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

    let path = rig.open_new("gone/a.level.ron", EMPTY);
    rig.paint();
    rig.storage.remove_folder(path.parent().unwrap());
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
    rig.design().session.run.controls =
        Some(crate::realtime::Controls { target_x: Some(7.0), ..Default::default() });
    rig.play(0.5);
    rig.design().session.run.controls = None;
    rig.play(4.0);
    let (hash, end) = (rig.world().hash(), rig.world().time());
    rig.menu("File", "Save replay");
    rig.save_under("run");
    let mut playback = Playback::new(Replay::from_ron(&rig.storage.text(&path)).unwrap());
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
    let saved = rig.saved(path);
    assert!(saved.kinds.get("brick").is_some() && saved.rules.lives == 7);
}

#[test]
fn a_pack_splits_into_level_files_that_merge_back() {
    let mut rig = Rig::new("");
    show_document(rig.app(), crate::editor::examples::open(4));
    let (folder, levels) = (PathBuf::from("parts"), rig.session().document.draft().levels.clone());
    rig.storage.create_folder(&folder).unwrap();
    rig.perform_on(DesignCommand::SplitPack, vec![folder.clone()]);
    rig.open_new("lone.level.ron", EMPTY);
    rig.perform_on(DesignCommand::AddLevelsFromFile, rig.storage.list(&folder));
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
    assert!(rig.shows("This file has comments") && rig.storage.text(&path) == COMMENTED);
    rig.click("Save and keep a backup");
    assert_eq!(rig.storage.text(path.with_added_extension("bak")), COMMENTED);
    assert_eq!(rig.saved(&path).blocks.len(), 1);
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
            Err("only its path is asked for".into())
        }
    }
    let mut rig = Rig::new("");
    let path = rig.storage.put("dropped", r#"Level(version: 1, name: "Dropped")"#);
    rig.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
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
    rig.design().session.edit("Turn", |level| {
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
    assert_eq!(rig.storage.text(&path), damaged);
    rig.click("Export");
    assert!(rig.storage.text(&path).contains(">-2------------------<"));
    assert_eq!(rig.storage.text(path.with_added_extension("bak")), damaged);
}

#[test]
fn an_export_over_the_set_that_was_opened_keeps_the_original_once() {
    let mut rig = Rig::new("");
    let original = "<Set><Level><Line>12</Line></Level></Set>";
    let path = rig.open_new("set.levelset", original);
    for name in ["One", "Two"] {
        rig.design().session.edit("Rename", |level| level.name = name.into());
        rig.perform_on(DesignCommand::ExportLevels(ExportFormat::Kbreakout), vec![path.clone()]);
        assert!(rig.storage.text(&path).contains(name));
    }
    assert_eq!(rig.storage.text(path.with_added_extension("bak")), original);
    assert!(!rig.has_file(path.with_added_extension("2.bak")));
}
