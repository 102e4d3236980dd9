//! Edits to the level while it is being played.

use super::*;
use crate::level::{Block, BlockId};

const CLIMBING: &str = "balls: [(at: (5, 5), velocity: (0, 10))]";

#[test]
fn a_block_painted_in_the_balls_way_is_hit_and_one_behind_it_is_not() {
    let mut level = level(CLIMBING);
    let mut world = start(&level);
    play(&mut world, 0.5);
    level.blocks.push(Block::new("steel", [5.0, 7.0]));
    level.blocks.push(Block::new("steel", [5.0, 15.0]));
    world.set_level(&level);
    assert_eq!(
        bounces(&play(&mut world, 0.5)).iter().map(|hit| hit.at.y).collect::<Vec<_>>(),
        [14.25]
    );
}

#[test]
fn an_erased_block_is_not_hit_and_its_id_stops_resolving() {
    let mut level = level(&format!(r#"{CLIMBING}, blocks: [(kind: "steel", at: (5, 15))]"#));
    let mut world = start(&level);
    play(&mut world, 0.5);
    level.blocks.remove(BlockId(0));
    world.set_level(&level);
    assert!(bounces(&play(&mut world, 1.0)).is_empty() && world.block(BlockId(0)).is_none());
}

#[test]
fn other_edits_keep_the_damage_and_the_score() {
    let mut level = level(&format!("{CLIMBING}, blocks: [(at: (5, 7)), (at: (20, 20))]"));
    let mut world = start(&level);
    play(&mut world, 0.3);
    level.kinds.get_mut("block").unwrap().hits = 4;
    level.rules.step_rate = 50;
    world.set_level(&level);
    world.step(Input::default());
    assert_eq!((world.score(), world.time()), (100, 0.32));
    assert_eq!(world.blocks().map(|block| block.hits_left).collect::<Vec<_>>(), [4]);
}

#[test]
fn a_served_ball_follows_the_levels_speed_and_radius() {
    let mut level = level("");
    let mut world = start(&level);
    play_with(&mut world, 0.5, Input::default().launching(true));
    (level.ball.speed, level.ball.radius) = (4.0, 0.6);
    world.set_level(&level);
    assert_near([speed(ball(&world).velocity), ball(&world).radius], [4.0, 0.6], 1e-12);
}

#[test]
fn removing_the_paddle_lets_its_ball_go_and_removing_a_power_up_ends_it() {
    let mut level = level(r#"power_ups: {"big": (effects: [BallSize(2)])}"#);
    let mut world = start(&level);
    give(&mut world, "big");
    (level.paddle, level.power_ups) = (None, Default::default());
    world.set_level(&level);
    assert_eq!((ball(&world).held, ball(&world).radius, world.effects().count()), (false, 0.25, 0));
}
