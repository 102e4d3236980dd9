//! Faults that other block breakers have shipped, one test each. Those about frames and pausing
//! are with the editor's run, which owns the frame clock.

use super::*;
use crate::geometry::heading;
use crate::sim::Outcome;

/// Somewhere that no test's ball goes, so that the level is not won.
const FAR_BLOCK: &str = "(at: (22, 25))";
const CLAMPED: &str = "rules: (loop_guard: None)";

fn play_soundly(world: &mut World, steps: usize, input: Input) -> Vec<Event> {
    let step = |_| {
        let events = world.step(input).to_vec();
        assert_sound(world);
        events
    };
    (0..steps).flat_map(step).collect()
}

#[test]
fn a_faster_paddle_carries_the_ball_clear_as_one_hit() {
    let mut world =
        world("paddle: Some((top_speed: 40)), balls: [(at: (14.5, 0.75), velocity: (2, -2))]");
    let events = play_soundly(&mut world, 15, Input::toward(18.0));
    assert_eq!(bounces(&events).len(), 1);
    assert_eq!(world.paddle().unwrap().at.x, 18.0);
    assert!(ball(&world).at.x >= 20.25 - 1e-9);
    assert!((speed(ball(&world).velocity) - 8_f64.sqrt()).abs() < 1e-12);
}

#[test]
fn a_jumping_paddles_travel_is_swept() {
    let mut world = world(
        "paddle: Some((at: (8, 0.75), top_speed: 800)), balls: [(at: (13, 0.8), velocity: (0, -5))]",
    );
    let events = play_soundly(&mut world, 1, Input::toward(16.0));
    assert_eq!(world.paddle().unwrap().at.x, 16.0);
    assert_eq!(bounces(&events).len(), 1);
    // The paddle's right end, at 10, reaches the ball's left edge, at 12.75, at 800 a second.
    assert!((bounces(&events)[0].t - 2.75 / 800.0).abs() < 1e-12);
    assert!(ball(&world).at.x >= 18.25 - 1e-9);
    assert!((speed(ball(&world).velocity) - 5.0).abs() < 1e-12);
}

#[test]
fn a_paddle_cannot_squeeze_the_ball_through_a_wall() {
    for top_speed in [5, 60, 5000] {
        let mut world = world(&format!(
            "paddle: Some((at: (3, 0.75), top_speed: {top_speed})), balls: [(at: (0.3, 0.75), velocity: (0, -1))]"
        ));
        let events = play_soundly(&mut world, 25, Input::toward(-100.0));
        assert_eq!(world.paddle().unwrap().at.x, 2.0);
        assert_eq!(count!(events, EventKind::BallLost { .. }), 0);
        assert!((speed(ball(&world).velocity) - 1.0).abs() < 1e-12);
    }
}

#[test]
fn one_touch_of_a_moving_block_is_one_event() {
    for mover_speed in [1, 3, 30] {
        let mut world = world(&format!(
            r#"blocks: [(kind: "tough", at: (3, 10), motion: Some(Path(through: [(15, 0)], speed: {mover_speed})))],
            balls: [(at: (5, 10), velocity: (-3, 0))]"#
        ));
        let events = play_soundly(&mut world, 45, Input::default());
        assert_eq!((bounces(&events).len(), count!(events, EventKind::Damaged { .. })), (1, 1));
        assert_near(ball(&world).velocity, [3.0, 0.0], 1e-12);
    }
}

fn shoot_at_seam(x: f64, rule: &str) -> (World, Vec<Event>) {
    let mut world = world(&format!(
        "rules: (bounce: {rule}, clamp: None), blocks: [(at: (1, 10.5)), (at: (3, 10.5))],
        balls: [(at: ({x}, 9), velocity: (0, 10))]"
    ));
    let events = play(&mut world, 0.2);
    (world, events)
}

#[test]
fn a_ball_on_the_seam_bounces_once_and_damages_one_block() {
    for rule in ["Mirror", "Axis"] {
        let (world, events) = shoot_at_seam(2.0, rule);
        assert_eq!(ball(&world).velocity, Point::new(0.0, -10.0));
        assert_eq!((bounces(&events).len(), world.blocks_left()), (1, 1));
    }
}

#[test]
fn a_seam_is_not_a_corner() {
    let near_misses =
        (1..16).flat_map(|digits| [2.0 - 0.1_f64.powi(digits), 2.0 + 0.1_f64.powi(digits)]);
    for x in (0..=400).map(|n| 1.8 + f64::from(n) / 1000.0).chain(near_misses) {
        assert_eq!(
            ball(&shoot_at_seam(x, "Mirror").0).velocity,
            Point::new(0.0, -10.0),
            "from {x}"
        );
    }
}

#[test]
fn a_diagonal_ball_hits_the_corner() {
    let mut world = world(&format!(
        "blocks: [(at: (5, 10.5)), {FAR_BLOCK}], balls: [(at: (3, 9), velocity: (10, 10))]"
    ));
    let hits = bounces(&play(&mut world, 0.2));
    let back = 0.25 * 0.5_f64.sqrt();
    assert_near(hits[0].at, [4.0 - back, 10.0 - back], 1e-12);
    assert_near(hits[0].velocity, [-10.0, -10.0], 1e-11);
}

#[test]
fn the_loop_guard_frees_a_ball_between_unbreakable_blocks() {
    let trap = |guard: &str, seed: u64| {
        let level = level(&format!(
            r#"rules: (clamp: None, loop_guard: {guard}), field: (floor: Solid), paddle: None,
            blocks: [(kind: "steel", at: (5, 10.5)), (kind: "steel", at: (5, 14.5))],
            balls: [(at: (5, 12), velocity: (0, 10))]"#
        ));
        play(&mut World::new(&level, seed).unwrap(), 14.0)
    };
    let reaches_a_wall =
        |events: &[Event]| bounces(events).iter().any(|hit| hit.with == Surface::Wall);
    assert!(!reaches_a_wall(&trap("None", 0)));
    for seed in 0..20 {
        let events = trap("Some(10)", seed);
        let turned =
            events.iter().find(|event| matches!(event.kind, EventKind::LoopGuard { .. })).unwrap();
        // The ball crosses the gap, 2.5 for its centre, every quarter of a second.
        assert!((10.0..=10.25).contains(&turned.t));
        assert!(reaches_a_wall(&events));
        assert!(bounces(&events).iter().all(|hit| (hit.velocity.length() - 10.0).abs() < 1e-12));
    }
}

#[test]
fn a_corner_does_not_leave_the_ball_horizontal() {
    let mut world = world(&format!(
        "{CLAMPED}, blocks: [(at: (5, 10.5)), {FAR_BLOCK}], balls: [(at: (3.8232, 9), velocity: (0, 10))]"
    ));
    let velocity = bounces(&play(&mut world, 0.2))[0].velocity;
    // The mirror gives a hair under 180 degrees, and the nearest legal heading to that is 150.
    assert!((heading(velocity) - 150.0).abs() < 1e-9);
    assert!((velocity.length() - 10.0).abs() < 1e-12);
}

#[test]
fn a_ball_that_falls_on_the_paddles_centre_leaves_at_75_degrees() {
    for response in ["Surface", "Steer(60)"] {
        let mut world = world(&format!(
            "{CLAMPED}, paddle: Some((response: {response})), balls: [(at: (12, 3), velocity: (0, -10))]"
        ));
        assert!((heading(bounces(&play(&mut world, 0.3))[0].velocity) - 75.0).abs() < 1e-9);
    }
}

#[test]
fn the_player_can_break_a_closed_orbit_that_misses_the_last_block() {
    let orbit = format!("blocks: [{FAR_BLOCK}], balls: [(at: (12, 3), velocity: (0, -10))]");
    let mut still = world(&orbit);
    let events = play(&mut still, 60.0);
    assert!(bounces(&events).iter().all(|hit| hit.at.x == 12.0));
    assert_eq!((still.outcome(), still.blocks_left()), (Outcome::Running, 1));

    // With the paddle's end under the ball, its corner sends the ball off the line.
    let mut steered = world(&orbit);
    let first = bounces(&play_with(&mut steered, 0.5, Input::toward(9.9)))[0];
    assert_eq!(first.with, Surface::Paddle);
    assert!(
        (heading(first.velocity) - (90.0 - 2.0 * (0.1_f64 / 0.25).asin().to_degrees())).abs()
            < 1e-9
    );
}

const GROW: &str = r#"power_ups: {"big": (effects: [BallSize(4)])}"#;

#[test]
fn a_ball_that_grows_beside_a_wall_stays_inside() {
    let mut world = world(&format!("{GROW}, balls: [(at: (0.3, 5), velocity: (-10, 5))]"));
    give(&mut world, "big");
    assert_eq!((ball(&world).radius, ball(&world).at), (1.0, Point::new(1.0, 5.0)));
    play_soundly(&mut world, 10, Input::default());
    assert_eq!(ball(&world).velocity, Point::new(10.0, 5.0));
}

#[test]
fn growth_waits_in_a_tight_gap() {
    let mut world = world(&format!(
        r#"{GROW}, blocks: [(kind: "steel", at: (2, 5), shape: Rect(2, 8))], balls: [(at: (0.5, 5), velocity: (0, 10))]"#
    ));
    give(&mut world, "big");
    play_soundly(&mut world, 20, Input::default());
    assert_eq!((ball(&world).radius, ball(&world).at), (0.25, Point::new(0.5, 7.0)));
    play_soundly(&mut world, 40, Input::default());
    assert_eq!(ball(&world).radius, 1.0);
}

#[test]
fn a_paddle_that_grows_at_a_wall_moves_out_of_it() {
    let mut world =
        world(r#"paddle: Some((at: (2, 0.75))), power_ups: {"wide": (effects: [PaddleWidth(2)])}"#);
    give(&mut world, "wide");
    let span = world.paddle_bounds().unwrap().moved(world.paddle().unwrap().at.vec());
    assert_eq!((span.min.x, span.max.x), (0.0, 8.0));
}

#[test]
fn two_effects_keep_their_own_timers_and_sizes_return_exactly() {
    let mut world = world(
        r#"field: (floor: Solid), balls: [(at: (5, 5), velocity: (3, 4))], power_ups: {
            "big": (effects: [BallSize(1.7)], duration: Some(5)),
            "wide": (effects: [PaddleWidth(1.3), BallSpeed(0.7)], duration: Some(5))}"#,
    );
    give(&mut world, "big");
    let mut events = play(&mut world, 2.0);
    give(&mut world, "wide");
    events.extend(play(&mut world, 8.0));
    let ends = events.iter().filter_map(|event| match &event.kind {
        EventKind::Expired { power_up } => Some((power_up.as_str(), event.t)),
        _ => None,
    });
    assert_eq!(ends.collect::<Vec<_>>(), [("big", 5.0), ("wide", 7.0)]);
    assert_eq!(
        (ball(&world).radius, world.paddle().unwrap().stretch, world.balls.all()[0].speed()),
        (0.25, 1.0, 5.0)
    );
}

#[test]
fn holding_the_ball_stops_the_speed_up_and_the_timers() {
    let mut world = world(
        r#"ball: (speed_up: Some((rate: 1, top_speed: 99))), power_ups: {"slow": (effects: [BallSpeed(0.5)])}"#,
    );
    give(&mut world, "slow");
    play(&mut world, 60.0);
    assert_eq!(world.effects().next().unwrap().seconds_left, Some(10.0));
    world.step(Input::default().launching(true));
    assert!((speed(ball(&world).velocity) - 7.5).abs() < 1e-12);
    let first = bounces(&play(&mut world, 4.0))[0];
    assert!((first.velocity.length() - 0.5 * (15.0 + (first.t - 60.0))).abs() < 1e-9);
}

#[test]
fn losing_one_ball_does_not_end_the_other() {
    let mut world = world(&format!(
        "blocks: [{FAR_BLOCK}], balls: [(at: (3, 2), velocity: (0, -10)), (at: (5, 5), velocity: (0, 10))]"
    ));
    let events = play(&mut world, 1.0);
    assert_eq!((count!(events, EventKind::BallLost { .. }), world.lives()), (1, 3));
    assert_eq!(world.balls().map(|ball| ball.at).collect::<Vec<_>>(), [Point::new(5.0, 15.0)]);
    assert!(world.ball(crate::sim::BallId(0)).is_none());
}

#[test]
fn splitting_a_held_ball_launches_every_ball_at_full_speed() {
    let mut world =
        world(&format!(r#"{CLAMPED}, power_ups: {{"multi": (effects: [MultiBall(3)])}}"#));
    give(&mut world, "multi");
    world.step(Input::default().launching(true));
    let mut headings: Vec<i64> =
        world.balls().map(|ball| heading(ball.velocity.vec()).round() as i64).collect();
    headings.dedup();
    assert_eq!(headings.len(), 3);
    assert!(
        world
            .balls()
            .all(|ball| (speed(ball.velocity) - 15.0).abs() < 1e-12 && ball.velocity.y > 0.0)
    );
}

#[test]
fn the_copy_of_a_piercing_ball_pierces() {
    let mut world = world(&format!(
        r#"power_ups: {{"pierce": (effects: [Piercing(1)]), "multi": (effects: [MultiBall(2)])}},
        blocks: [(at: (12, 12)), (at: (9, 12)), {FAR_BLOCK}], balls: [(at: (12, 5), velocity: (0, 10))]"#
    ));
    give(&mut world, "pierce");
    give(&mut world, "multi");
    let events = play(&mut world, 1.2);
    assert_eq!((count!(events, EventKind::Destroyed { .. }), bounces(&events).len()), (2, 0));
}

fn blast(more_blocks: &str) -> (World, Vec<Event>) {
    let mut world = world(&format!(
        r#"kinds: {{"block": (), "bomb": (blast: Some((delay: 0))), "metal": (breakable: false, broken_by: [Blast])}},
        blocks: [(kind: "bomb", at: (5, 10.5)), (kind: "metal", at: (7, 10.5)), {more_blocks}],
        balls: [(at: (5, 9), velocity: (0, 10))]"#
    ));
    let events = play(&mut world, 0.5);
    (world, events)
}

#[test]
fn a_blast_that_takes_an_unbreakable_block_does_not_clear_the_level_early() {
    let (world, events) = blast(FAR_BLOCK);
    assert_eq!(
        (count!(events, EventKind::Destroyed { .. }), world.outcome()),
        (2, Outcome::Running)
    );
}

#[test]
fn the_last_block_and_an_unbreakable_one_dying_together_win_once() {
    let (world, events) = blast("");
    assert_eq!(
        (count!(events, EventKind::Destroyed { .. }), count!(events, EventKind::Won)),
        (2, 1)
    );
    assert_eq!(world.outcome(), Outcome::Won);
}

const PRIZE: &str = r#"kinds: {"block": (drop: Some(PowerUp("gun")))}, power_ups: {"gun": (effects: [Laser(speed: 30)])}"#;

#[test]
fn two_balls_in_one_step_score_a_block_once_and_the_later_flies_on() {
    let mut world = world(&format!(
        "{PRIZE}, blocks: [(at: (5, 10.5)), {FAR_BLOCK}],
        balls: [(at: (4.5, 9.68), velocity: (0, 10)), (at: (5.5, 9.72), velocity: (0, 10))]"
    ));
    let events = play(&mut world, 0.01);
    assert_eq!((world.score(), count!(events, EventKind::Dropped { .. })), (100, 1));
    assert_eq!(world.balls().map(|ball| ball.velocity.y).collect::<Vec<_>>(), [10.0, -10.0]);
}

#[test]
fn a_ball_and_a_shot_in_one_step_score_a_block_once_and_the_later_flies_on() {
    // The left shot starts at (10.25, 1.1), and meets the block's underside after 8.8 / 30 = 0.2933 s.
    for (ball_arrives, ball_first) in [(0.291, true), (0.297, false)] {
        let y = 9.75 - 10.0 * ball_arrives;
        let mut world = world(&format!(
            "{PRIZE}, blocks: [(at: (10, 10.5)), {FAR_BLOCK}], balls: [(at: (9.5, {y}), velocity: (0, 10))]"
        ));
        give(&mut world, "gun");
        let events = play_with(&mut world, 0.3, Input::default().firing(true));
        assert_eq!((world.score(), count!(events, EventKind::Dropped { .. })), (100, 1));
        assert_eq!(
            (ball(&world).velocity.y < 0.0, world.shots().count() == 2),
            (ball_first, ball_first)
        );
    }
}
