//! Real LBreakout sets. They are GPL data, so they are read from the folder in `CAROM_LEVEL_SETS`.
#![cfg(feature = "app")]

use std::path::PathBuf;
use std::process::Command;

use carom::{Input, Pack, World};

/// Levels, bricks and indestructible bricks, counted with the games' own rules.
const COUNTS: [(&str, usize, usize, usize); 7] = [
    ("LBreakoutHD", 30, 3_900, 334),
    ("LBreakout2", 25, 3_112, 550),
    ("Arcade", 13, 1_024, 92),
    ("Bombs", 25, 4_446, 345),
    ("KungFu", 15, 1_543, 224),
    ("Fantaisie", 20, 3_271, 0),
    ("AllNighter", 278, 40_162, 10_727),
];

/// The set as a pack, and what the import said.
fn import(name: &str) -> (Pack, String) {
    let sets =
        PathBuf::from(std::env::var_os("CAROM_LEVEL_SETS").expect("CAROM_LEVEL_SETS is not set"));
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("set.pack.ron");
    let output = Command::new(env!("CARGO_BIN_EXE_carom"))
        .arg("convert")
        .arg(sets.join("lbreakout").join(name))
        .arg(&out)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    (Pack::load(out).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
#[ignore = "needs the real level sets in CAROM_LEVEL_SETS"]
fn every_set_imports_with_its_known_counts_and_plays() {
    for (name, levels, bricks, indestructible) in COUNTS {
        let (pack, _) = import(name);
        let mut counted = (pack.levels.len(), 0, 0);
        for level in &pack.levels {
            let mut world = World::new(level, 1).unwrap();
            counted.1 += world.blocks().count();
            counted.2 += world.blocks().filter(|block| !block.kind.breakable).count();
            for _ in 0..1_000 {
                let ball = world.balls().next().map_or(0.0, |ball| ball.at.x);
                world.step(Input::toward(ball - 0.4).launching(true).firing(true));
                assert!(
                    world.balls().all(|ball| (0.0..28.0).contains(&ball.at.x) && ball.at.y < 23.0),
                    "{name}: {}",
                    level.name
                );
            }
        }
        assert_eq!(counted, (levels, bricks, indestructible), "{name}");
    }
}

#[test]
#[ignore = "needs the real level sets in CAROM_LEVEL_SETS"]
fn the_first_wall_is_where_its_file_puts_it_and_what_is_missing_is_named() {
    let (pack, said) = import("LBreakoutHD");
    let wall = &pack.levels[0];
    let (first, last) =
        (wall.blocks.iter().next().unwrap().1, wall.blocks.iter().last().unwrap().1);
    // Columns 1 to 12 of rows 2 to 13, from grey down to red.
    assert_eq!((wall.name.as_str(), wall.blocks.len()), ("Wall", 144));
    assert_eq!(
        (first.at, wall.kinds.get(&first.kind).unwrap().color.to_string()),
        ([3.0, 20.5].into(), "#727272".into())
    );
    assert_eq!(
        (last.at, wall.kinds.get(&last.kind).unwrap().color.to_string()),
        ([25.0, 9.5].into(), "#a63a3a".into())
    );
    assert!(said.contains("not simulated:") && said.contains("healing bricks"));
}

#[test]
#[ignore = "needs the real level sets in CAROM_LEVEL_SETS"]
fn odd_files_keep_their_titles_and_closing_pictures_are_sandboxes() {
    assert!(import("Fantaisie").0.levels.iter().any(|level| level.name.contains('é')));
    assert!(import("KungFu").0.levels.iter().all(|level| !level.name.contains('\r')));
    let abc = import("Abc").0;
    assert_eq!(
        (1..=33).filter(|number| abc.levels[number - 1].is_sandbox()).collect::<Vec<_>>(),
        [32, 33]
    );
}
