//! Sweeps against blocks that turn about many times in one step.

use super::*;
use crate::sim::Cap;

/// The block shakes along its underside, which stays at y = 9.5.
fn shaking_block(stroke: f64, speed: f64, more: &str) -> World {
    world(&format!(
        r#"blocks: [(kind: "tough", at: (12, 10), shape: Rect(8, 1), motion: Some(Path(through: [({stroke}, 0)], speed: {speed})))], {more}"#
    ))
}

const BALL: &str = "balls: [(at: (12, 8.35), velocity: (0, 100))]";
const GUN: &str = r#"power_ups: {"gun": (effects: [Laser(speed: 1000)], duration: None)}"#;

#[test]
fn a_ball_meets_a_block_on_time_after_hundreds_of_its_turns() {
    let mut world = shaking_block(0.01, 300.0, BALL);
    let hits = bounces(world.step(Input::default()));
    assert_eq!(hits.len(), 1);
    assert!((hits[0].t - 0.009).abs() < 1e-9);
    assert_near(hits[0].at, [12.0, 9.25], 1e-7);
}

#[test]
fn so_does_a_shot() {
    let mut world = shaking_block(0.01, 300.0, GUN);
    give(&mut world, "gun");
    let events = world.step(Input::default().firing(true));
    assert_eq!(count!(events, EventKind::Damaged { .. }), 2);
}

#[test]
fn a_sweep_that_uses_up_the_steps_work_says_so_and_the_ball_waits() {
    let mut world = shaking_block(1e-6, 1e3, BALL);
    assert_eq!(count!(world.step(Input::default()), EventKind::CapReached { cap: Cap::Work }), 1);
    assert_eq!(ball(&world).at, Point::new(12.0, 8.35));
}

#[test]
fn a_ball_that_a_block_keeps_curving_into_is_carried_and_does_not_hit_it_without_end() {
    // The block's right face starts at rest along x, against the ball, and accelerates into it at
    // 10 × (60° a second)² = 11 u/s². They stay together for as long as the face is beside the ball.
    let mut world = world(
        r#"paddle: None, kinds: {"block": (hits: 900)}, balls: [(at: (3.25, 13), velocity: (0, -10.472))],
        blocks: [(at: (2, 13), shape: Rect(2, 6), motion: Some(Orbit(around: (10, 0), rate: 60)))]"#,
    );
    let events = play(&mut world, 0.3);
    assert_eq!(count!(events, EventKind::CapReached { .. }), 0);
    assert!((1..=30).contains(&count!(events, EventKind::Damaged { .. })), "{events:?}");
    assert_sound(&world);
}
