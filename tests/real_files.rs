//! Real LBreakout and KBreakout sets. They are GPL data, so they are read from the folder in `CAROM_LEVEL_SETS`.
#![cfg(feature = "app")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use carom::{Input, Pack, World};

/// Levels, bricks, indestructible bricks and bonuses, counted with the games' own rules.
const COUNTS: [(&str, [usize; 4]); 8] = [
    ("lbreakout/LBreakoutHD", [30, 3_900, 334, 1_086]),
    ("lbreakout/LBreakout2", [25, 3_112, 550, 701]),
    ("lbreakout/Arcade", [13, 1_024, 92, 108]),
    ("lbreakout/Bombs", [25, 4_446, 345, 119]),
    ("lbreakout/KungFu", [15, 1_543, 224, 467]),
    ("lbreakout/Fantaisie", [20, 3_271, 0, 914]),
    ("lbreakout/AllNighter", [278, 40_162, 10_727, 28_057]),
    ("kbreakout/default.levelset", [22, 3_607, 374, 437]),
];

fn set(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CAROM_LEVEL_SETS").expect("CAROM_LEVEL_SETS is not set"))
        .join(name)
}

fn sets_of(game: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(set(game)).unwrap().map(|entry| entry.unwrap().path())
}

/// Returns the warnings.
fn convert(from: &Path, to: &Path, format: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_carom"))
        .arg("convert")
        .args([from, to])
        .args(["--to", format])
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// The set as a pack, and what the import said.
fn import(path: &Path) -> (Pack, String) {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("set.pack.ron");
    let said = convert(path, &out, "ron");
    (Pack::load(out).unwrap(), said)
}

/// The set after it has been through one of Carom's formats, under its own name in `folder`.
fn there_and_back(path: &Path, through: &str, game: &str, folder: &Path) -> PathBuf {
    let (between, back) = (folder.join("between"), folder.join(path.file_name().unwrap()));
    convert(path, &between, through);
    let said = convert(&between, &back, game);
    assert!(!said.contains("left out") && !said.contains("written as"), "{said}");
    back
}

#[test]
#[ignore = "needs the real level sets in CAROM_LEVEL_SETS"]
fn every_set_imports_with_its_known_counts_and_plays() {
    for path in sets_of("lbreakout").chain(sets_of("kbreakout")) {
        let (pack, said) = import(&path);
        let mut counted = [pack.levels.len(), 0, 0, 0];
        for level in &pack.levels {
            let mut world = World::new(level, 1).unwrap();
            counted[1] += world.blocks().count();
            counted[2] += world.blocks().filter(|block| !block.kind.breakable).count();
            counted[3] += world.blocks().filter(|block| block.block.drop.is_some()).count()
                + level.waiting.len()
                + level.scattered.iter().map(|(_, count)| *count as usize).sum::<usize>();
            for _ in 0..1_000 {
                let ball = world.balls().next().map_or(0.0, |ball| ball.at.x);
                world.step(Input::toward(ball - 0.4).launching(true).firing(true));
                let size = level.field.size;
                assert!(
                    world
                        .balls()
                        .all(|ball| (0.0..size.x).contains(&ball.at.x) && ball.at.y < size.y),
                    "{}",
                    level.name
                );
            }
        }
        if let Some((name, expected)) = COUNTS.iter().find(|(name, _)| path.ends_with(name)) {
            assert_eq!((counted, said.as_str()), (*expected, ""), "{name}");
        }
    }
}

/// A set's lines in the advised form: with a version, and with no CR, long row or blank end.
fn tidied(bytes: &[u8]) -> Vec<u8> {
    let mut lines: Vec<&[u8]> = bytes.trim_ascii_end().split(|byte| *byte == b'\n').collect();
    if !lines[0].starts_with(b"Version:") {
        lines.insert(0, b"Version: 1.00");
    }
    let tidy = |(index, line): (usize, &[u8])| {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let is_row = index > 0 && matches!((index - 1) % 41, 4..=21 | 23..);
        [if is_row { &line[..14] } else { line }, b"\n"].concat()
    };
    lines.into_iter().enumerate().flat_map(tidy).collect()
}

#[test]
#[ignore = "needs the real level sets in CAROM_LEVEL_SETS"]
fn every_set_comes_back_through_ron_and_json() {
    let folder = tempfile::tempdir().unwrap();
    let mut unchanged = 0;
    for through in ["ron", "json"] {
        for path in sets_of("lbreakout") {
            let [before, after] =
                [&path, &there_and_back(&path, through, "lbreakout", folder.path())]
                    .map(|path| fs::read(path).unwrap());
            assert!(after == tidied(&before), "{}", path.display());
            unchanged += usize::from(after == before);
        }
        for path in sets_of("kbreakout") {
            assert!(
                import(&there_and_back(&path, through, "kbreakout", folder.path())).0
                    == import(&path).0
            );
        }
    }
    assert!(unchanged >= 4, "{unchanged}");
}

#[test]
#[ignore = "needs the real level sets in CAROM_LEVEL_SETS"]
fn the_first_wall_is_where_its_file_puts_it() {
    let (pack, _) = import(&set("lbreakout/LBreakoutHD"));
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
}

#[test]
#[ignore = "needs the real level sets in CAROM_LEVEL_SETS"]
fn odd_files_keep_their_titles_and_closing_pictures_are_sandboxes() {
    let levels = |name: &str| import(&set("lbreakout").join(name)).0.levels;
    assert!(levels("Fantaisie").iter().any(|level| level.name.contains('é')));
    assert!(levels("KungFu").iter().all(|level| !level.name.contains('\r')));
    let abc = levels("Abc");
    assert_eq!(
        (1..=33).filter(|number| abc[number - 1].is_sandbox()).collect::<Vec<_>>(),
        [32, 33]
    );
    assert!(
        import(&set("kbreakout/2011-03-first-xml.levelset"))
            .1
            .contains("no gift called \"Gift3000Points\"")
    );
}

#[test]
#[ignore = "needs the real level sets in CAROM_LEVEL_SETS"]
fn no_bot_ever_hits_a_sealed_block() {
    let runs = std::env::var("CAROM_RUNS").unwrap_or("2".into());
    let mut playtest = Command::new(env!("CARGO_BIN_EXE_carom"));
    playtest.args(["playtest", "--json", "--player", "expert", "--runs", &runs]);
    let output = playtest.args(sets_of("lbreakout").chain(sets_of("kbreakout"))).output().unwrap();
    let mut sealed = 0;
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let level: serde_json::Value = serde_json::from_str(line).unwrap();
        let [called, untouched] =
            ["sealed", "never_hit"].map(|name| level[name].as_array().unwrap());
        assert!(called.iter().all(|block| untouched.contains(block)), "{level}");
        sealed += called.len();
    }
    println!("{sealed} sealed blocks");
    assert!(output.status.success());
}
