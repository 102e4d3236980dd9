//! `carom simulate` on a replay that was recorded with earlier physics.
#![cfg(feature = "app")]

use std::process::Command;

#[test]
fn an_old_replay_ends_as_it_was_recorded_with_a_note() {
    let replay = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/game.replay.ron");
    let mut simulate = Command::new(env!("CARGO_BIN_EXE_carom"));
    let output = simulate.args(["simulate", replay, "--json"]).output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().contains("recorded with physics version 1"));
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&report["score"], &report["lives"], &report["blocks_left"]], [300, 5, 3]);
}
