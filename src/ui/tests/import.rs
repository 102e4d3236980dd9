use super::*;
use crate::host::Disk;
use crate::level::Shape;

fn kinds_of_blocks(rig: &Rig) -> Vec<&str> {
    rig.level().blocks.values().map(|block| block.kind.as_str()).collect()
}

#[test]
fn a_picture_becomes_a_level_on_the_grid_that_is_chosen() {
    let mut rig = Rig::new("");
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(30, 10, image::Rgb([9, 99, 199]))
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    rig.open(&rig.storage.put("art.png", png.get_ref()));
    rig.enter("Columns", "6");
    rig.click("Open");
    assert_eq!((rig.level().name.as_str(), rig.level().blocks.len()), ("art", 12));
}

#[test]
fn the_window_says_what_it_guessed_and_shows_each_choice_at_once() {
    let mut rig = Rig::new("");
    rig.open(&rig.storage.put("two.txt", "1221\n0110\n\n3333\n3003\n"));
    assert!(
        rig.shows("Blank lines and titles split levels")
            && rig.shows("Level 1 of 2")
            && rig.shows("6 bricks, in")
    );
    rig.choose("Symbol 2", "Wall");
    assert!(rig.shows("4 bricks and 2 unbreakable"));
    rig.click("Back to the guess");
    rig.choose("Symbol 3", "Empty");
    rig.enter("Cell size x", "1.5");
    rig.click("Open");
    assert_eq!(kinds_of_blocks(&rig), ["1", "2", "2", "1", "1", "1"]);
    assert_eq!(rig.level().blocks.values().next().unwrap().shape, Shape::Rect(1.5, 1.0));
    assert!(rig.session().document.draft().levels[1].blocks.is_empty());
    assert!(
        rig.session().document.has_unsaved_changes() && rig.session().document.file().is_none()
    );
}

#[test]
fn a_layer_that_was_left_out_can_be_brought_back() {
    let mut rig = Rig::new("");
    for file in Disk.list(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/tmx-icon-layer"))
    {
        rig.storage.put(file.file_name().unwrap(), Disk.read(&file).unwrap());
    }
    rig.open("map.tmx".as_ref());
    assert!(rig.shows("The layer \"icons\" is left out") && rig.shows("8 bricks, in"));
    rig.choose("Layer icons", "Walls");
    assert!(rig.shows("8 bricks and 3 unbreakable"));
    rig.key(Modifiers::NONE, Key::Escape);
    assert!(!rig.shows("Back to the guess") && rig.level().blocks.is_empty());
}

#[test]
fn several_files_join_the_pack_in_order_with_its_own_kinds_as_one_undo_step() {
    let mut rig = Rig::new(r#"kinds: {"ruby": (hits: 3)}, blocks: [(kind: "ruby", at: (5, 20))]"#);
    let paths = vec![
        rig.storage.put("level10.txt", "xxxx\nx..x"),
        rig.storage.put("level2.txt", "xoox\n...."),
    ];
    rig.perform_on(DesignCommand::Import, paths);
    rig.choose("Symbol x", "Pack’s ruby");
    rig.click("Add to this pack");
    let names: Vec<&str> =
        rig.session().document.draft().levels.iter().map(|level| &*level.name).collect();
    assert_eq!(names, ["", "level2", "level10"]);
    assert_eq!(
        (kinds_of_blocks(&rig), rig.level().kinds.get("ruby").unwrap().hits),
        (vec!["ruby", "o", "o", "ruby"], 3)
    );
    rig.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(rig.session().document.draft().levels.len(), 1);
}

#[test]
fn opening_an_import_asks_about_unsaved_work_first() {
    let mut rig = Rig::new("");
    rig.design().session.edit("Rename", |level| level.name = "Mine".into());
    let path = rig.storage.put("a.csv", "1,1,1\n1,0,1");
    rig.perform_on(DesignCommand::Import, vec![path]);
    rig.click("Open");
    assert!(rig.shows("Save your changes") && rig.level().name == "Mine");
    rig.click("Don’t save");
    assert_eq!(rig.level().blocks.len(), 5);
}
