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
