//! What the command line leaves behind when a write fails or is cut short.
#![cfg(all(feature = "app", target_os = "linux"))]

use std::fs;
use std::path::Path;
use std::process::Command;

const CAROM: &str = env!("CARGO_BIN_EXE_carom");
const LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/arcade.level.ron");

fn count_files(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_map_that_cannot_be_written_leaves_the_picture_beside_it_alone() {
    let obstacles: [fn(&Path); 3] = [
        |map| {
            fs::write(map, "old map").unwrap();
            let mut permissions = fs::metadata(map).unwrap().permissions();
            permissions.set_readonly(true);
            fs::set_permissions(map, permissions).unwrap();
        },
        |map| fs::create_dir(map).unwrap(),
        |map| std::os::unix::fs::symlink("/dev/full", map).unwrap(),
    ];
    for obstruct in obstacles {
        let folder = tempfile::tempdir().unwrap();
        let [map, picture] = ["a.tmx", "a.tiles.png"].map(|name| folder.path().join(name));
        fs::write(&picture, "old picture").unwrap();
        obstruct(&map);
        let output = Command::new(CAROM).args(["convert", LEVEL]).arg(map).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(fs::read(picture).unwrap() == b"old picture" && count_files(folder.path()) == 2);
    }
}

#[test]
fn what_a_killed_write_leaves_is_gone_after_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    fs::write(&path, "old").unwrap();
    // The system kills a process that writes past this limit on a file's size.
    let limited = ["-c", r#"ulimit -c 0; ulimit -f 1; exec "$@""#, "sh", CAROM, "convert", LEVEL];
    assert_eq!(Command::new("sh").args(limited).arg(&path).status().unwrap().code(), None);
    assert!(fs::read(&path).unwrap() == b"old" && count_files(folder.path()) == 2);

    assert!(Command::new(CAROM).args(["convert", LEVEL]).arg(&path).status().unwrap().success());
    assert_eq!(count_files(folder.path()), 1);
}
