//! Rules about the project itself.

use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn a_module_imports_only_those_above_it() {
    let order =
        ["geometry", "level", "sim", "analysis", "picture", "exchange", "editor", "ui", "cli"];
    for (place, module) in order.iter().enumerate() {
        let files = files_under(&root().join("src").join(module));
        for file in files
            .iter()
            .filter(|file| !file.strip_prefix(root()).unwrap().to_string_lossy().contains("tests"))
        {
            let text = std::fs::read_to_string(file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let interface = ["egui::", "eframe::", "rfd::"]
                .into_iter()
                .filter(|_| *module != "ui")
                .map(String::from);
            for forbidden in
                order[place + 1..].iter().map(|lower| format!("crate::{lower}")).chain(interface)
            {
                assert!(!code.contains(&forbidden), "{} uses {forbidden}", file.display());
            }
        }
    }
}

#[test]
fn the_manuals_sample_level_loads() {
    let page = std::fs::read_to_string(root().join("docs/format.md")).unwrap();
    let sample = page.split("```ron").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(carom::Level::from_ron(sample).unwrap().blocks.len(), 3);
}

#[test]
fn what_a_game_holds_can_be_cloned_and_shared_between_threads() {
    fn clone_on_another_thread<T: Clone + Send + Sync>(value: &T) -> T {
        std::thread::scope(|scope| scope.spawn(|| value.clone()).join().unwrap())
    }
    let pack = carom::Pack::from(carom::Level::default());
    let replay = carom::Replay::record(&pack.levels[0], 1, [carom::Input::default()]).unwrap();
    let mut playback = carom::sim::Playback::new(replay.clone());
    let events = playback.step().unwrap().to_vec();
    let data = (pack, replay, events, carom::Level::from_ron("").unwrap_err());
    assert_eq!(clone_on_another_thread(&data), data);
    assert_eq!(clone_on_another_thread(&playback).world().hash(), playback.world().hash());
}

#[test]
fn a_games_build_reads_no_clock_and_opens_files_in_one_place() {
    for module in ["geometry", "level", "sim"] {
        for file in files_under(&root().join("src").join(module)) {
            let text = std::fs::read_to_string(&file).unwrap();
            let may_open = file.ends_with("read.rs") || file.ends_with("schema.rs");
            assert!(
                !text.contains("std::time") && (may_open || !text.contains("std::fs")),
                "{}",
                file.display()
            );
        }
    }
}
