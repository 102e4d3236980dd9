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
    let order = [
        "geometry", "level", "sim", "analysis", "picture", "exchange", "host", "realtime",
        "editor", "lab", "game", "ui", "cli",
    ];
    for (place, module) in order.iter().enumerate() {
        let files = files_under(&root().join("src").join(module));
        for file in files
            .iter()
            .filter(|file| !file.strip_prefix(root()).unwrap().to_string_lossy().contains("tests"))
        {
            let text = std::fs::read_to_string(file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let interface =
                ["egui::", "eframe::"].into_iter().filter(|_| *module != "ui").map(String::from);
            for forbidden in
                order[place + 1..].iter().map(|lower| format!("crate::{lower}")).chain(interface)
            {
                assert!(!code.contains(&forbidden), "{} uses {forbidden}", file.display());
            }
        }
    }
}

#[cfg(feature = "app")]
#[test]
fn the_manuals_sample_files_open_and_its_links_lead_somewhere() {
    let (folder, mut samples) = (tempfile::tempdir().unwrap(), 0);
    let pages = files_under(&root().join("docs"))
        .into_iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    for path in pages.chain([root().join("README.md")]) {
        let page = std::fs::read_to_string(&path).unwrap();
        for sample in page.split("```ron").skip(1).filter_map(|rest| rest.split("```").next()) {
            let file = folder.path().join("sample");
            std::fs::write(&file, sample).unwrap();
            let output = std::process::Command::new(env!("CARGO_BIN_EXE_carom"))
                .arg("check")
                .arg(&file)
                .output()
                .unwrap();
            assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
            samples += 1;
        }
        for target in page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                target.is_empty()
                    || target.starts_with("https:")
                    || path.with_file_name(target).exists(),
                "{}: {target}",
                path.display()
            );
        }
    }
    assert_eq!(samples, 2);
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
