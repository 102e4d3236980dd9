//! A squeeze is one hit on each side, and a ball with room to fly is not squeezed.

use super::*;
use crate::sim::Outcome;

fn play_soundly(world: &mut World, seconds: f64, input: Input) -> Vec<Event> {
    let step = |_| {
        let events = world.step(input).to_vec();
        assert_sound(world);
        events
    };
    let events: Vec<Event> = (0..(seconds * 100.0) as usize).flat_map(step).collect();
    assert_eq!(count!(events, EventKind::CapReached { .. }), 0);
    events
}

fn hits_left(world: &World) -> Vec<u32> {
    world.blocks().map(|block| block.hits_left).collect()
}

#[test]
fn a_press_against_the_wall_takes_one_hit_and_the_ball_is_moved_clear() {
    let mut world = start(&Level::from_ron(&case("rule-pinch.level.ron")).unwrap());
    let events = play_soundly(&mut world, 0.2, Input::default());
    assert_eq!((hits_left(&world), world.outcome()), (vec![19], Outcome::Running));
    assert_eq!(count!(events, EventKind::Moved { .. }), 1);
    assert!((speed(ball(&world).velocity) - 15.0).abs() < 1e-12);
}

/// The press's face starts 0.2 from the ball's free width, and goes right up to the other side.
#[test]
fn a_press_of_any_speed_and_slant_deals_one_hit_to_each_side() {
    for rules in ["()", "(clamp: None)", "(bounce: Axis)", "(detection: Discrete)"] {
        for (press_speed, angle) in [(0.5, 0), (3.0, 0), (40.0, 0), (3.0, 2), (3.0, -2)] {
            for velocity in ["(-9, 12)", "(9, -12)", "(-10, 0)"] {
                let mut world = world(&format!(
                    r#"rules: {rules}, paddle: None, balls: [(at: (5.35, 12), velocity: {velocity})],
                    blocks: [(kind: "tough", at: (4, 12), shape: Rect(2, 6)),
                        (kind: "tough", at: (6.7, 12), shape: Rect(2, 6), angle: {angle},
                         motion: Some(Path(through: [(-0.7, 0)], speed: {press_speed})))]"#
                ));
                let events = play(&mut world, (0.7_f64 / press_speed).clamp(0.02, 0.5));
                let case = format!("{rules}, {press_speed}, {angle}, {velocity}");
                let hits = hits_left(&world);
                assert!(hits.len() == 2 && hits.iter().all(|left| *left >= 8), "{case}: {hits:?}");
                assert_eq!(count!(events, EventKind::CapReached { .. }), 0, "{case}");
            }
        }
    }
}

#[test]
fn a_press_into_a_corner_deals_at_most_two_hits_to_each_of_the_three_sides() {
    for velocity in ["(-9, 12)", "(9, -12)", "(-10, -1)", "(3, 4)"] {
        let mut world = world(&format!(
            r#"paddle: None, balls: [(at: (5.3, 10.3), velocity: {velocity})],
            blocks: [(kind: "tough", at: (4, 12), shape: Rect(2, 4)), (kind: "tough", at: (7, 9), shape: Rect(4, 2)),
                (kind: "tough", at: (5.9, 10.9), shape: Rect(1, 4), angle: 45,
                 motion: Some(Path(through: [(-0.5, -0.5)], speed: 1)))]"#
        ));
        let events = play_soundly(&mut world, 0.2, Input::default());
        assert!(count!(events, EventKind::Moved { .. }) > 0);
        let hits = hits_left(&world);
        assert!(hits.len() == 3 && hits.iter().all(|left| *left >= 7), "{velocity}: {hits:?}");
    }
}

#[test]
fn a_ball_wedged_between_fixed_blocks_hits_each_once() {
    let mut world = world(
        r#"blocks: [(kind: "tough", at: (4, 10), shape: Rect(2, 4)), (kind: "tough", at: (6.5, 10), shape: Rect(2, 4))],
        balls: [(at: (5.25, 10), velocity: (3, 4))]"#,
    );
    play_soundly(&mut world, 1.0, Input::default());
    assert_eq!(hits_left(&world), [8, 8]);
}

/// The ball's centre has 0.2 of room, so it meets a side at 0.025 s and then every 0.05 s.
#[test]
fn every_bounce_in_a_narrow_fixed_corridor_is_a_hit() {
    let mut world = world(
        r#"blocks: [(kind: "tough", at: (4, 10), shape: Rect(2, 4)), (kind: "tough", at: (6.7, 10), shape: Rect(2, 4))],
        balls: [(at: (5.35, 9), velocity: (4, 3))]"#,
    );
    play_soundly(&mut world, 0.5, Input::default());
    assert_eq!(hits_left(&world), [4, 4]);
    assert_near(ball(&world).at, [5.35, 10.5], 1e-9);
}

/// Under the paddle there is 0.5 of room: exactly the usual ball's width.
#[test]
fn a_ball_between_the_paddle_and_a_solid_floor_is_hit_once() {
    for radius in [0.24, 0.25, 0.3] {
        for top_speed in [0.01, 2.0, 10.0, 60.0] {
            for velocity in ["(-3, -10)", "(-3, 10)", "(3, -10)"] {
                let mut world = world(&format!(
                    "rules: (), field: (floor: Solid), ball: (radius: {radius}),
                    paddle: Some((top_speed: {top_speed}, response: Steer(60))),
                    balls: [(at: (14.25, 0.31), velocity: {velocity})]"
                ));
                let events = play_soundly(&mut world, 0.2, Input::toward(20.0));
                // It can meet the corner, then the underside, and then be sent along the gap.
                let hits = count!(events, EventKind::Bounce { with: Surface::Paddle, .. });
                assert!(hits <= 3, "{radius}, {top_speed}, {velocity}: {hits}");
            }
        }
    }
}

#[cfg(feature = "app")]
#[test]
fn random_play_over_the_starter_packs_solid_floor_reaches_no_cap() {
    let pack = include_str!("../../../levels/starter.pack.ron");
    let level = &crate::level::Pack::from_ron(pack).unwrap().levels[0];
    for seed in 0..8 {
        let (mut world, mut player) =
            (World::new(level, seed).unwrap(), crate::analysis::Player::Random);
        while world.outcome() == Outcome::Running && world.time() < 600.0 {
            let input = player.input(&world);
            let events = world.step(input);
            assert_eq!(count!(events, EventKind::CapReached { .. }), 0, "seed {seed}");
            assert!(bounces(events).len() <= 6, "seed {seed}: {events:?}");
        }
    }
}
