//! Levels that could cost without end. What is counted is work, and not time.

use std::f64::consts::PI;

use super::random_level::{jerk, random_level_2};
use super::*;
use crate::level::{Block, Motion};
use crate::sim::common::caps;
use crate::sim::random::Random;
use crate::sim::{Cap, Recorder};

/// Rows of abutting blocks of one kind, 100 to a row, and a ball that is about to hit the first.
fn wall(kind: &str, count: usize) -> World {
    let mut level = level(&format!(
        r#"field: (size: (204, 200), floor: Solid), paddle: None, debris: None, kinds: {{"x": {kind}, "block": ()}},
        balls: [(at: (2, 9.2), velocity: (0, 10))], blocks: [(kind: "block", at: (-50, 0))]"#
    ));
    for n in 0..count {
        level.blocks.push(Block::new("x", [2.0 + 2.0 * (n % 100) as f64, 10.0 + (n / 100) as f64]));
    }
    start(&level)
}

#[test]
fn a_chain_of_blasts_with_no_delay_is_spread_over_steps_and_loses_none() {
    let mut world = wall("(blast: Some((delay: 0)))", 10_000);
    let steps: Vec<_> = (0..8).map(|_| world.step(Input::default()).to_vec()).collect();
    let fallen =
        Vec::from_iter(steps.iter().map(|events| count!(events, EventKind::Destroyed { .. })));
    assert!(fallen.iter().all(|count| *count < 2 * caps::BLASTS), "{fallen:?}");
    assert_eq!(fallen.iter().sum::<usize>(), 10_000);
    assert_eq!(count!(steps[0], EventKind::CapReached { cap: Cap::Blasts }), 1);
}

#[test]
fn growth_that_is_due_in_many_places_waits_its_turn() {
    let mut world = wall(r#"(blast: Some((delay: 0)), grows: ["block"])"#, 1_000);
    let first = world.step(Input::default()).to_vec();
    assert!(count!(first, EventKind::Grown { .. }) <= 8 * caps::GROWTHS);
    assert_eq!(count!(first, EventKind::CapReached { cap: Cap::Growths }), 1);
    play(&mut world, 0.2);
    assert!(!world.blocks.is_growth_due() && world.blocks().count() > 1_000);
}

#[test]
fn blocks_that_grew_and_have_gone_leave_the_grid() {
    let mut world = world(
        r#"field: (floor: Solid), kinds: {"block": (grows: ["block"])}, blocks: [(at: (13, 8.5)), (at: (15, 8.5))],
        balls: [(at: (13, 4), velocity: (9, 12))]"#,
    );
    let grown = count!(play(&mut world, 120.0), EventKind::Grown { .. });
    let listed = world.blocks.scene().colliders.grid().listed();
    assert!(listed <= world.blocks().count() + 3 && grown > 2 * listed, "{listed} of {grown}");
}

#[test]
fn multi_ball_stops_adding_balls_that_collide_before_they_fill_the_field() {
    let mut level = level(
        r#"field: (floor: Solid), power_ups: {"split": (effects: [MultiBall(3)])}, balls: [(at: (12, 13), velocity: (9, 12))]"#,
    );
    level.layers.set("ball", "ball", true);
    let mut world = start(&level);
    for _ in 0..9 {
        give(&mut world, "split");
        play(&mut world, 0.2);
    }
    let most = 0.4 * 24.0 * 26.0 / (PI * 0.25 * 0.25);
    assert_eq!(world.ball_count(), most as usize);
}

/// With this many, movers and debris are found through their indexes. A copy starts with those empty.
#[test]
fn crowds_of_movers_and_debris_play_as_brute_force_and_as_a_copy_does() {
    for seed in 0..6 {
        let (mut level, mut random) = (random_level_2(seed), Random(seed));
        for other in ["ball", "block", "wall", "pickup", "debris"] {
            level.layers.set("debris", other, true);
        }
        for n in 0..90 {
            let mut block = random.block(false);
            (block.kind, block.at.x) = (["block", "bomb"][n % 2].into(), random.between(1.0, 23.0));
            block.group = ["a", "c"].get(n % 3).map(|name| name.to_string());
            block.motion = Some(Motion::orbit([1.0, random.between(-2.0, 2.0)], 200.0));
            level.blocks.push(block);
        }
        let mut world = start(&level);
        let mut reference = world.clone();
        reference.step.brute_force = true;
        for step in 0..60 {
            let (input, mut copy) = (jerk(&world), world.clone());
            [&mut world, &mut reference, &mut copy].into_iter().for_each(|one| _ = one.step(input));
            assert_eq!(
                [reference.hash(), copy.hash()],
                [world.hash(); 2],
                "seed {seed}, step {step}"
            );
        }
    }
}

#[test]
fn a_recording_is_known_to_be_too_large_as_soon_as_it_is() {
    let mut recorder = Recorder::new(&level("paddle: None"), 0).unwrap();
    // Each step's input takes 20 to 30 bytes, and a file holds 67 million.
    let is_full = |step: &u32| {
        recorder.step(Input::toward(f64::from(*step).sqrt()));
        recorder.why_too_large().is_some()
    };
    let steps = (0..4_000_000).find(is_full).unwrap();
    assert!(steps > 2_000_000, "{steps}");
}
