//! The engine in the site's own program, run by Node.js, whose wasm compiler is Chromium's.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::engine::carom;
use crate::scene::{BUSY, HUGE, SMALL};
use crate::timing::seconds_each;

/// Enough work for each message that the pipe's own time is under a hundredth of it.
const BALL_STEPS: usize = 2_000_000;

pub fn beside_native() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let bindings = package.join("../target/web/bindings");
    assert!(bindings.exists(), "run `cargo xtask web` first");
    println!("| Scene | Native | Wasm | Wasm's time over native's |\n|---|---|---|---|");
    for (name, scene) in [("small", SMALL), ("busy", BUSY), ("huge", HUGE)] {
        let (level, steps) = (scene.level(), BALL_STEPS / scene.balls);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, level.to_ron()).unwrap();
        let mut node = Command::new("node")
            .args([&package.join("step.js"), &bindings, file.path()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("Node.js should be on the PATH");
        let mut answers = BufReader::new(node.stdout.take().unwrap()).lines();
        let mut in_wasm = || {
            writeln!(node.stdin.as_ref().unwrap(), "{steps}").unwrap();
            answers.next().unwrap().unwrap();
        };
        let mut step = carom(&level);
        let [native, wasm] = seconds_each([&mut || (0..steps).for_each(|_| step()), &mut in_wasm]);
        assert!(node.wait().unwrap().success());
        let rate = |seconds: f64| BALL_STEPS as f64 / seconds / 1e6;
        println!(
            "| {name} | {:.1} M/s | {:.1} M/s | {:.2}× |",
            rate(native),
            rate(wasm),
            wasm / native
        );
    }
}
