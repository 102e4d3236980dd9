//! What the kinds of block do, beyond taking hits.

use super::*;
use crate::level::{Block, BlockId};
use crate::sim::{Outcome, Playback, Replay};

/// It reaches a block at (5, 10.5) after 0.075 s, and falls out of the field 1.1 s after that.
const SHOT: &str = "balls: [(at: (5, 9), velocity: (0, 10)), (at: (12, 24), velocity: (1, 0))]";

fn hits_left(world: &World, number: u32) -> Option<u32> {
    world.block(BlockId(number)).map(|block| block.hits_left)
}

#[test]
fn a_healing_block_gains_a_hit_every_four_seconds_and_a_hit_restarts_its_wait() {
    let mut world = world(&format!(
        r#"kinds: {{"x": (heal: Some(())), "z": (hits: 3, heal: Some(()))}}, {SHOT},
        blocks: [(kind: "x", at: (20, 10.5)), (kind: "z", at: (5, 10.5))]"#
    ));
    let mut after = |seconds: f64| {
        play(&mut world, seconds);
        [0, 1].map(|number| hits_left(&world, number).unwrap())
    };
    assert_eq!(
        [3.99, 0.02, 0.1, 3.87, 0.03, 30.0].map(&mut after),
        [[1, 2], [2, 2], [2, 3], [2, 3], [3, 3], [3, 3]]
    );
}

#[test]
fn a_hidden_block_is_solid_and_a_secret_one_counts_only_once_it_is_seen() {
    for (visibility, x, outcome) in [
        ("Hidden", 20, Outcome::Running),
        ("Secret", 20, Outcome::Won),
        ("Secret", 5, Outcome::Running),
    ] {
        let mut world = world(&format!(
            r#"kinds: {{"block": (), "h": (hits: 2, visibility: {visibility})}}, {SHOT},
            blocks: [(kind: "h", at: ({x}, 10.5)), (at: (14, 24))]"#
        ));
        let events = play(&mut world, 1.0);
        let block = world.block(BlockId(0)).unwrap();
        let is_hit = x == 5;
        assert_eq!(
            (world.outcome(), block.hidden, block.hits_left),
            (outcome, !is_hit, if is_hit { 1 } else { 2 })
        );
        assert_eq!(count!(events, EventKind::Revealed { .. }), usize::from(is_hit));
    }
}

#[test]
fn a_scattering_block_sends_balls_off_in_every_direction_at_their_speed() {
    let level = level(&format!(
        r#"kinds: {{"block": (hits: 9, scatters: true)}}, blocks: [(at: (5, 10.5))], {SHOT}"#
    ));
    let mut thirds = [0; 3];
    for seed in 0..300 {
        let velocity = bounces(&play(&mut World::new(&level, seed).unwrap(), 0.1))[0].velocity;
        let from_normal = velocity.x.atan2(-velocity.y).to_degrees();
        assert!(from_normal.abs() <= 75.0 && (velocity.length() - 10.0).abs() < 1e-12);
        thirds[((from_normal + 75.0) / 50.0) as usize] += 1;
    }
    assert!(thirds.iter().all(|count| (70..130).contains(count)), "{thirds:?}");
}

fn garden() -> Level {
    level(&format!(
        r#"kinds: {{"seed": (grows: ["leaf", "moss"]), "leaf": (), "moss": (), "steel": (breakable: false)}}, power_ups: {{"it": ()}},
        blocks: [(kind: "seed", at: (5, 10.5)), (kind: "steel", at: (3, 11.5))], waiting: [(at: (7, 10.5), drop: PowerUp("it"))], {SHOT}"#
    ))
}

#[test]
fn a_growing_block_fills_the_empty_cells_around_it_except_where_a_ball_is() {
    let level = garden();
    let mut world = start(&level);
    assert_eq!(count!(play(&mut world, 0.1), EventKind::Grown { .. }), 6);
    let grown: Vec<_> =
        world.blocks().skip(1).map(|one| (one.at.into(), one.block.drop.is_some())).collect();
    let cells = [[5.0, 11.5], [7.0, 11.5], [3.0, 10.5], [7.0, 10.5], [3.0, 9.5], [7.0, 9.5]];
    assert_eq!(grown, cells.map(|at| (at, at == [7.0, 10.5])));
    assert!(world.outcome() == Outcome::Running && world.needed_left() == 6);
    assert!(*world.level() == level && world.restarted(0).hash() == start(&level).hash());
}

#[test]
fn grown_blocks_outlast_an_edit_and_a_replays_drift() {
    let mut level = garden();
    let mut world = start(&level);
    play(&mut world, 0.1);
    let text = Replay::record(&level, 0, [Input::default(); 10]).unwrap().to_ron();
    let mut playback =
        Playback::new(Replay::from_ron(&text.replacen("(5, 9)", "(15, 9)", 1)).unwrap());
    while playback.step().is_some() {}
    assert!(!playback.is_exact() && playback.world().blocks().eq(world.blocks()));

    let painted = level.blocks.push(Block::new("leaf", [20.0, 5.0]));
    world.set_level(&level);
    assert_eq!((world.block(painted).unwrap().at, world.needed_left()), (Point::new(20.0, 5.0), 7));
}

#[test]
fn scattered_power_ups_fill_exactly_that_many_free_blocks_anew_for_each_seed() {
    let level = level(
        r#"power_ups: {"a": (), "b": ()}, scattered: {"a": 2, "b": 1},
        blocks: [(kind: "steel", at: (1, 9)), (at: (3, 9), drop: Some(Nothing)), (at: (5, 9)), (at: (7, 9)), (at: (9, 9)), (at: (11, 9))]"#,
    );
    let mut arrangements = std::collections::BTreeSet::new();
    for seed in 0..200 {
        let world = World::new(&level, seed).unwrap();
        let mut held: Vec<_> = level.blocks.iter().map(|(id, _)| world.power_up_in(id)).collect();
        arrangements.insert(held.clone());
        held[2..].sort();
        assert_eq!(held, [None, None, None, Some(0), Some(0), Some(1)]);
    }
    // 4! / 2! ways.
    assert_eq!(arrangements.len(), 12);
}
