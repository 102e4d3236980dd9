//! What must hold in every level. `long_run` is the same check at length.

use std::collections::HashSet;

use super::random_level::{add_swarm, jerk, random_level};
use super::*;
use crate::level::{Ball, Block};
use crate::sim::random::Random;
use crate::sim::warm::{BALLS_CACHED, BLOCKS_CACHED};
use crate::sim::{Cap, Outcome};

/// Plays one random level and its shuffled twin, and returns the ball-steps that were checked.
fn check_level(seed: u64, steps: usize) -> u64 {
    let mut level = random_level(seed);
    if seed.is_multiple_of(8) {
        add_swarm(&mut level, seed, steps / 2);
    }
    let mut blocks: Vec<_> = level.blocks.values().cloned().collect();
    let mut random = Random(seed);
    blocks.sort_by_cached_key(|_| random.bits());
    let shuffled = Level { blocks: blocks.into_iter().collect(), ..level.clone() };

    let mut world = World::new(&level, seed).unwrap();
    let mut twin = World::new(&shuffled, seed).unwrap();
    let (mut destroyed, mut ball_steps) = (HashSet::new(), 0);
    // Over an open floor, the fastest balls use up even a thousand lives.
    while world.steps() < steps as u64 && world.outcome() == Outcome::Running {
        let input = jerk(&world);
        let events = world.step(input);
        assert!(events.is_sorted_by(|a, b| a.t <= b.t));
        for event in events {
            match event.kind {
                EventKind::Destroyed { block, .. } => {
                    assert!(destroyed.insert(block), "{block:?} died twice")
                }
                EventKind::BallLost { .. } => {
                    assert_eq!(level.field.floor, crate::level::Floor::Open)
                }
                EventKind::CapReached { cap } => assert_eq!(cap, Cap::Contacts),
                _ => {}
            }
        }
        assert_sound(&world);
        ball_steps += world.ball_count() as u64;
        twin.step(input);
        assert!(world.balls().eq(twin.balls()), "the order of blocks changed the path");
    }
    assert_eq!(world.score(), destroyed.len() as i64);
    assert_eq!(world.hash(), twin.hash());
    ball_steps
}

/// Checks one level after another until enough ball-steps have passed, and names every seed that fails.
fn check_levels(first_seed: u64, steps_each: usize, wanted: u64) {
    let (mut seed, mut ball_steps, mut failed) = (first_seed, 0, Vec::new());
    while ball_steps < wanted && failed.len() < 10 {
        match std::panic::catch_unwind(|| check_level(seed, steps_each)) {
            Ok(checked) => ball_steps += checked,
            Err(_) => {
                eprintln!("seed {seed} failed");
                failed.push(seed);
            }
        }
        seed += 1;
    }
    assert_eq!(failed, [0; 0]);
    println!("{ball_steps} ball-steps in {} levels, from seed {first_seed}", seed - first_seed);
}

#[test]
fn random_levels_keep_every_invariant() {
    check_levels(0, 200, 700_000);
}

#[test]
#[ignore = "it is long; CAROM_BALL_STEPS sets the length and CAROM_SEED the first seed"]
fn long_run() {
    let setting = |name: &str, default: u64| {
        std::env::var(name).map_or(default, |text| text.parse().unwrap())
    };
    check_levels(setting("CAROM_SEED", 1_000), 2_000, setting("CAROM_BALL_STEPS", 1_000_000_000));
}

#[test]
fn grids_and_caches_match_brute_force_bit_for_bit_while_blocks_die_move_and_are_edited() {
    let mut deaths = 0;
    for seed in 500..560 {
        let mut level = random_level(seed);
        if seed % 5 == 0 {
            level.rules.detection = crate::level::Detection::Discrete;
        } else if seed % 5 == 1 {
            // With nothing that moves, whole steps are skipped on the strength of the cache.
            level.paddle = None;
            level.blocks.change_where(|_| true, |block| (block.motion, block.spin) = (None, 0.0));
        }
        let mut world = World::new(&level, seed).unwrap();
        let mut reference = world.clone();
        reference.brute_force = true;
        let mut random = Random(seed);
        for step in 0..150 {
            if step % 20 == 10 {
                let id = crate::level::BlockId(random.below(level.blocks.id_count()) as u32);
                match random.below(3) {
                    0 => drop(level.blocks.push(random.block(seed % 5 != 1))),
                    1 => drop(level.blocks.remove(id)),
                    _ => level.blocks.get_mut(id).into_iter().for_each(|block| block.at.x += 0.7),
                }
                world.set_level(&level);
                reference.set_level(&level);
                reference.stage =
                    std::sync::Arc::new(crate::sim::stage::Stage::new(&reference.stage.level));
            }
            let input = jerk(&world);
            let events = world.step(input);
            deaths += count!(events, EventKind::Destroyed { .. });
            assert_eq!(events, reference.step(input), "seed {seed}, step {step}");
            assert_eq!(world.hash(), reference.hash(), "seed {seed}, step {step}");
        }
    }
    assert!(deaths > 300);
}

/// The second world is large enough to be read ahead.
#[test]
fn crowds_among_fixed_blocks_match_brute_force_bit_for_bit() {
    for (balls, blocks, steps) in [(150, 200, 120), (BALLS_CACHED + 1, BLOCKS_CACHED + 1, 2)] {
        for collide in [false, true] {
            let mut level = level(r#"paddle: None, kinds: {"red": (hits: 2)}"#);
            let side = blocks.isqrt() + 1;
            let cell = |n: usize| DVec2::new((n % side) as f64 * 3.0, (n / side) as f64 * 2.0);
            level.field.size = Point::of(cell(side * side - 1) + 4.0);
            level.layers.set("ball", "ball", collide);
            level.blocks =
                (0..blocks).map(|n| Block::new("red", Point::of(cell(n) + 2.0))).collect();
            let mut random = Random(3);
            level.balls.extend((0..balls).map(|n| {
                let velocity = crate::geometry::direction(random.between(0.0, 360.0)) * 40.0;
                Ball::new(Point::of(cell(n) + DVec2::new(2.0, 3.0)), Point::of(velocity))
            }));
            let mut world = start(&level);
            let mut reference = world.clone();
            reference.brute_force = true;
            let mut bounces = 0;
            for _ in 0..steps {
                let events = world.step(Input::default());
                bounces += count!(events, EventKind::Bounce { .. });
                assert_eq!(events, reference.step(Input::default()));
            }
            assert_eq!(world.hash(), reference.hash());
            assert!(bounces > 300, "{bounces}");
        }
    }
}
