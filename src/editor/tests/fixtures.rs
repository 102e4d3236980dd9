//! Files of every released format version. They are frozen: a later release opens them as they are.

use std::path::PathBuf;

use crate::documents;
use crate::editor::presets::Preset;
use crate::exchange::{Contents, Format};
use crate::host::Disk;
use crate::level::file::read::from_ron;
use crate::level::file::write::to_ron;
use crate::level::lesson::Lesson;
use crate::level::{Level, Pack};
use crate::sim::{PHYSICS_VERSION, Playback, Replay};

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures", "v1", name].iter().collect()
}

fn text(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

/// A file that is written back as it came has lost nothing.
#[test]
fn every_type_of_file_opens_whole() {
    let check =
        |name: &str, rewrite: fn(&str) -> String| assert_eq!(rewrite(&text(name)), text(name));
    check("every-field.level.ron", |text| Level::from_ron(text).unwrap().to_ron());
    check("two.pack.ron", |text| Pack::from_ron(text).unwrap().to_ron());
    check("game.replay.ron", |text| Replay::from_ron(text).unwrap().to_ron());
    check("every-field.lesson.ron", |text| Lesson::from_ron(text).unwrap().to_ron());
    for topic in ["paddle", "layers", "angles", "power-ups"] {
        let text = text(&format!("{topic}.preset.ron"));
        assert_eq!(to_ron(&from_ron::<Preset>(&text).unwrap()), text);
    }
    let json = documents::open_file(&Disk, &path("every-field.level.json")).unwrap().contents;
    assert_eq!(json.to_text(Format::Ron).unwrap(), text("every-field.level.ron"));
}

macro_rules! version_2 {
    ($name:literal) => {
        include_str!(concat!("../../../tests/fixtures/v2/", $name))
    };
}

#[test]
fn so_does_every_file_of_version_2() {
    let (level, pack, preset) = (
        version_2!("every-field.level.ron"),
        version_2!("shared.pack.ron"),
        version_2!("group.preset.ron"),
    );
    assert_eq!(Level::from_ron(level).unwrap().to_ron(), level);
    assert_eq!(Pack::from_ron(pack).unwrap().to_ron(), pack);
    assert_eq!(to_ron(&from_ron::<Preset>(preset).unwrap()), preset);
    let json: Level = serde_json::from_str(version_2!("every-field.level.json")).unwrap();
    assert_eq!(json.to_ron(), level);
    let lesson = version_2!("every-field.lesson.ron");
    assert_eq!(Lesson::from_ron(lesson).unwrap().to_ron(), lesson);
}

#[test]
fn a_levels_own_setting_or_definition_replaces_the_shared_one_whole_and_it_stands_alone() {
    let pack = Pack::from_ron(version_2!("shared.pack.ron")).unwrap();
    let red = |level: &Level| {
        level
            .kinds
            .get("red")
            .map(|kind| (level.rules.lives, kind.hits, kind.points, level.kinds.len()))
    };
    assert_eq!(Vec::from_iter(pack.levels.iter().filter_map(red)), [(5, 2, 100, 2), (3, 1, 5, 3)]);
    for level in &pack.levels {
        assert!(
            level.to_ron().contains("version: 1")
                && Level::from_ron(&level.to_ron()).unwrap() == *level
        );
    }
    let json = serde_json::to_string(&pack).unwrap();
    assert_eq!(serde_json::from_str::<Pack>(&json).unwrap().to_ron(), pack.to_ron());
}

#[test]
fn the_defaults_are_those_of_the_format_version() {
    let spelled_out = documents::open_file(&Disk, &path("defaults.level.json")).unwrap().contents;
    assert_eq!(
        Contents::Level(Level::from_ron(&text("defaults.level.ron")).unwrap().into()),
        spelled_out
    );
}

#[test]
fn the_replay_gives_the_hash_that_is_pinned_for_this_physics_version() {
    let mut playback = Playback::new(Replay::from_ron(&text("game.replay.ron")).unwrap());
    while playback.step().is_some() {}
    let world = playback.world();
    assert_eq!(
        (PHYSICS_VERSION, playback.is_exact(), world.hash()),
        (2, false, 0xf1e89bd24a935765)
    );
    // It was recorded with version 1, and ends as its last checkpoint says.
    assert_eq!((world.steps(), world.score(), world.lives()), (6_000, 300, 5));
    let places = [[5.13776374785334, 6.334516576291936], [24.725610773880796, 21.40361253585082]];
    assert!(world.balls().map(|ball| ball.at).eq(places.map(Into::into)));
}
