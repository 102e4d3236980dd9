//! Exported maps in Tiled itself, with no display.
#![cfg(feature = "app")]

use std::path::Path;
use std::process::Command;

use carom::Level;

fn run(folder: &Path, program: &str, arguments: &[&str]) {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .current_dir(folder)
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("HOME", folder);
    let output = command.output().unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(output.status.success(), "{program}: {output:?}");
}

#[test]
#[ignore = "needs Tiled"]
fn a_level_that_tiled_has_opened_and_saved_again_has_lost_nothing() {
    let (folder, carom) = (tempfile::tempdir().unwrap(), env!("CARGO_BIN_EXE_carom"));
    let folder = folder.path();
    for name in ["gatehouse", "clockwork"] {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("levels/{name}.level.ron"));
        run(folder, carom, &["convert", source.to_str().unwrap(), "é a:1.tmx"]);
        run(folder, "tiled", &["--export-map", "json", "./é a:1.tmx", "b.tmj"]);
        run(folder, "tiled", &["--export-map", "tmx", "b.tmj", "c.tmx"]);
        run(folder, carom, &["convert", "c.tmx", "back.ron"]);
        let lines = |path: &Path| {
            let mut lines: Vec<String> =
                Level::load(path).unwrap().to_ron().lines().map(String::from).collect();
            lines.sort();
            lines
        };
        assert_eq!(lines(&folder.join("back.ron")), lines(&source));
        run(folder, carom, &["convert", "b.tmj", "from-json.ron"]);
        assert_eq!(lines(&folder.join("from-json.ron")), lines(&source));
        let json = std::fs::read_to_string(folder.join("b.tmj")).unwrap();
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        // Tiled counts the tiles in the picture, and finds none if it cannot follow the reference.
        assert!(json["tilesets"][0]["tilecount"].as_u64().unwrap() > 0);
        assert!(folder.join(json["tilesets"][0]["image"].as_str().unwrap()).exists());
    }
}
