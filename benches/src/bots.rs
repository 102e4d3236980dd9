//! Whole playtests, with rules, debris, power-ups, the bot and the report, beside rapier's bare steps.

use carom::Level;
use carom::internal::simulate_bot_games;
use carom::level::Block;

use crate::peers;
use crate::scene::SMALL;
use crate::timing::seconds_each;

const RUNS: u32 = 32;

/// The opening level's kinds, power-ups and paddle, with ten rows of ten blocks.
fn hundred_blocks() -> Level {
    let mut level = Level::from_ron(include_str!("../../levels/gatehouse.level.ron")).unwrap();
    let block = |number: u32| {
        let kind = if number.is_multiple_of(11) {
            "pink"
        } else {
            ["red", "orange", "yellow", "green"][number as usize / 10 % 4]
        };
        Block::new(kind, [3.0 + 2.0 * f64::from(number % 10), 22.5 - f64::from(number / 10)])
    };
    level.blocks = (0..100).map(block).collect();
    level
}

pub fn beside_rapier() {
    println!("| Bot | One thread | rapier2d on *small* | Ratio | Two threads over one |");
    println!("|---|---|---|---|---|");
    let level = hundred_blocks();
    for (name, is_expert) in [("average", false), ("expert", true)] {
        let play = |threads: usize| simulate_bot_games(&level, is_expert, RUNS, threads).unwrap();
        let [alone, paired, step] = seconds_each([
            &mut || _ = play(1),
            &mut || _ = play(2),
            &mut peers::rigid_bodies(&SMALL.level()),
        ]);
        let (ours, theirs) = (play(1) / alone, 0.01 / step);
        println!(
            "| {name} | {ours:.0} | {theirs:.0} | {:.1}× | {:.2}× |",
            ours / theirs,
            alone / paired
        );
    }
}
