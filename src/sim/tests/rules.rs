//! The bounce rules, the paddle's responses, the clamp, detection, bounds, lives and traps.

use super::*;
use crate::geometry::{direction, heading};
use crate::level::Ball;
use crate::sim::common::caps;
use crate::sim::{Cap, Outcome};

fn first_heading(fields: &str) -> f64 {
    let heading = heading(bounces(&play(&mut world(fields), 1.0))[0].velocity);
    (heading * 1e6).round() / 1e6
}

#[test]
fn the_axis_rule_flips_one_component_or_at_a_corner_both() {
    let shoot = |block: &str, at: &str, velocity: &str| {
        let mut world = world(&format!(
            r#"rules: (bounce: Axis, clamp: None), blocks: [(kind: "steel", at: (5, 10.5), {block})],
            balls: [(at: {at}, velocity: {velocity})]"#
        ));
        bounces(&play(&mut world, 0.3)).iter().map(|hit| hit.velocity).collect::<Vec<_>>()
    };
    assert_eq!(shoot("", "(4, 9)", "(5, 10)"), [DVec2::new(5.0, -10.0)]);
    assert_eq!(shoot("", "(3, 10.2)", "(10, 2)"), [DVec2::new(-10.0, 2.0)]);
    // At the corner (0.588, 0.677) says y. That alone leaves it moving along the tangent, not inward.
    assert_eq!(shoot("", "(2.9, 8.5)", "(8, 10)"), [DVec2::new(8.0, -10.0)]);
    // Here y flips first too, but the ball would still be entering, so x flips as the same hit.
    assert_eq!(shoot("", "(1.8, 9.6)", "(10, 1)"), [DVec2::new(-10.0, -1.0)]);
    assert_near(shoot("shape: Rect(4, 1), angle: 45", "(5, 8)", "(0, 10)")[0], [10.0, 0.0], 1e-12);
}

#[test]
fn steering_follows_the_offset_at_the_current_width() {
    let fields = |x: f64| {
        format!(
            r#"paddle: Some((response: Steer(60))), power_ups: {{"wide": (effects: [PaddleWidth(2)])}},
            balls: [(at: ({x}, 3), velocity: (0, -10))]"#
        )
    };
    assert_eq!(
        [10.0, 11.0, 12.0, 13.5, 14.0].map(|x| first_heading(&fields(x))),
        [150.0, 120.0, 90.0, 45.0, 30.0]
    );
    let mut wide = world(&fields(14.0));
    give(&mut wide, "wide");
    assert!((heading(bounces(&play(&mut wide, 0.5))[0].velocity) - 60.0).abs() < 1e-9);
}

#[test]
fn a_curve_is_read_off_straight_lines_between_its_points() {
    let fields = |x: f64| {
        format!(
            "paddle: Some((response: Curve([(-0.5, 140), (0, 100), (1, 20)]))), balls: [(at: ({x}, 3), velocity: (0, -10))]"
        )
    };
    assert_eq!(
        [10.2, 11.5, 12.0, 13.5].map(|x| first_heading(&fields(x))),
        [140.0, 120.0, 100.0, 40.0]
    );
}

#[test]
fn a_facet_turns_the_ball_by_twice_its_tilt() {
    let paddle = "paddle: Some((parts: [(shape: Rect(4, 0.5)), (shape: Rect(2, 0.5), at: (3, -0.4), angle: -25)]))";
    assert_eq!(
        first_heading(&format!("{paddle}, balls: [(at: (15.3, 3), velocity: (0, -10))]")),
        40.0
    );
}

#[test]
fn spin_adds_a_share_of_the_paddles_velocity() {
    let mut world = world(
        "paddle: Some((spin: 0.5, top_speed: 6)), balls: [(at: (12, 1.5), velocity: (0, -4))]",
    );
    let first = bounces(&play_with(&mut world, 0.2, Input::toward(20.0)))[0];
    assert_near(first.velocity, [4.0 * 0.6, 4.0 * 0.8], 1e-9);
}

#[test]
fn the_clamp_picks_the_nearest_legal_heading_in_every_quadrant() {
    // Off the right wall, or for the steep ones off the top or the floor.
    let cases = [
        (10.0, 150.0),
        (-10.0, 210.0),
        (50.0, 130.0),
        (85.0, 285.0),
        (95.0, 255.0),
        (265.0, 105.0),
        (0.0, 150.0),
    ];
    for (incoming, expected) in cases {
        let [x, y] = (direction(incoming) * 30.0).to_array();
        let fields = format!(
            "rules: (), paddle: None, field: (floor: Solid), balls: [(at: (18, 13), velocity: ({x}, {y}))]"
        );
        assert_eq!(first_heading(&fields), expected, "from {incoming}");
    }
}

#[test]
fn the_clamp_does_not_turn_the_ball_into_the_surface() {
    // The mirror gives 24 degrees. The nearest legal heading, 30, would enter this ceiling, tilted at 27.
    let fields = r#"rules: (), blocks: [(kind: "steel", at: (12, 13), shape: Rect(20, 1), angle: 27)],
        balls: [(at: (9, 10.4), velocity: (8.660254037844387, 5))]"#;
    assert_eq!(first_heading(fields), 330.0);
}

#[test]
fn a_paddle_only_clamp_acts_at_launch_and_not_at_walls() {
    let rules = "rules: (clamp: Some((when: Paddle)))";
    assert_eq!(
        first_heading(&format!("{rules}, balls: [(at: (22, 13), velocity: (10, 0))]")),
        180.0
    );
    let mut world = world(&format!("{rules}, ball: (launch_angle: 90)"));
    world.step(Input::default().launching(true));
    assert!((heading(ball(&world).velocity.vec()) - 75.0).abs() < 1e-9);
}

#[test]
fn the_speed_up_stops_at_the_top_speed() {
    let mut world = world(
        "field: (floor: Solid), paddle: None, ball: (speed_up: Some((rate: 1, top_speed: 14))), balls: [(at: (12, 13), velocity: (10, 0))]",
    );
    let speeds: Vec<f64> =
        bounces(&play(&mut world, 10.0)).iter().map(|hit| hit.velocity.length()).collect();
    assert!((speeds[0] - 11.175).abs() < 1e-12);
    assert_eq!(speeds.last(), Some(&14.0));
}

fn thin_wall(rules: &str, speed: f64) -> World {
    let mut world = world(&format!(
        r#"rules: (clamp: None, {rules}), paddle: None, blocks: [(kind: "steel", at: (12, 10), shape: Rect(8, 0.2))],
        balls: [(at: (12, 5.5), velocity: (0, {speed}))]"#
    ));
    play(&mut world, 0.1);
    world
}

#[test]
fn discrete_detection_tunnels_where_swept_does_not() {
    assert!(ball(&thin_wall("detection: Swept", 100.0)).at.y < 10.0);
    assert_eq!(ball(&thin_wall("detection: Discrete", 100.0)).at.y, 15.5);
    assert!(ball(&thin_wall("detection: Discrete, step_rate: 1000", 100.0)).at.y < 10.0);
}

#[test]
fn the_cap_holds_a_ball_to_the_safe_speed_under_discrete_detection() {
    // A quarter of 0.2, a hundred times a second.
    let mut world = thin_wall("detection: Discrete, safe_speed: (cap: true)", 100.0);
    assert_eq!((world.level().safe_speed(), ball(&world).velocity.y), (Some(5.0), 5.0));
    assert_eq!(bounces(&play(&mut world, 1.0)).len(), 1);
    assert_eq!(speed(ball(&thin_wall("safe_speed: (cap: true)", 100.0)).velocity), 100.0);
}

#[test]
fn hard_bounds_override_the_matrix_under_both_detections() {
    for (detection, hard, stays) in
        [("Swept", true, true), ("Discrete", true, true), ("Swept", false, false)]
    {
        let mut level = level(&format!(
            "rules: (clamp: None, detection: {detection}, hard_bounds: {hard}), field: (floor: Solid), paddle: None,
            balls: [(at: (12, 13), velocity: (4100, 3300))]"
        ));
        level.layers.set("ball", "wall", false);
        let mut world = start(&level);
        for _ in 0..50 {
            world.step(Input::default());
            assert_sound(&world);
        }
        assert_eq!(world.balls().count(), usize::from(stays));
    }
}

#[test]
fn three_lost_balls_lose_the_game_but_a_sandbox_runs_on() {
    let drop_every_ball = |blocks: &str| {
        let mut world = world(&format!("blocks: [{blocks}]"));
        let events = play_with(&mut world, 20.0, Input::default().launching(true));
        (
            world.outcome(),
            count!(events, EventKind::LifeLost { .. }),
            count!(events, EventKind::Lost),
        )
    };
    assert_eq!(drop_every_ball("(at: (2, 20))"), (Outcome::Lost, 3, 1));
    assert!(matches!(drop_every_ball(""), (Outcome::Running, 4.., 0)));
}

#[test]
fn a_tough_block_takes_its_hits_and_an_optional_one_is_not_needed() {
    let mut world = world(
        r#"field: (floor: Solid), kinds: {"block": (hits: 3, points: 70), "extra": (optional: true)},
        blocks: [(at: (5, 3)), (kind: "extra", at: (20, 20))], balls: [(at: (5, 1), velocity: (0, 10))]"#,
    );
    let events = play(&mut world, 2.0);
    assert_eq!(
        (count!(events, EventKind::Damaged { .. }), world.score(), world.outcome()),
        (2, 70, Outcome::Won)
    );
}

#[test]
fn a_ball_that_starts_inside_a_block_is_moved_to_the_nearest_free_place() {
    let mut world = world(
        r#"blocks: [(kind: "steel", at: (5, 10.5))], balls: [(at: (5.2, 10.6), velocity: (1, 0))]"#,
    );
    assert_near(ball(&world).at, [5.2, 11.25], 1e-12);
    assert_eq!(count!(world.step(Input::default()), EventKind::Moved { .. }), 1);
}

#[test]
fn a_ball_with_no_room_anywhere_is_removed_and_the_cap_is_told() {
    let mut world = world(
        r#"paddle: None, blocks: [(kind: "steel", at: (12, 13), shape: Rect(40, 40))], balls: [(at: (5, 5))]"#,
    );
    assert_eq!(count!(world.step(Input::default()), EventKind::CapReached { cap: Cap::NoRoom }), 1);
    assert_eq!(world.balls().count(), 0);
}

#[test]
fn a_ball_wedged_in_a_gap_of_its_own_width_slides_out() {
    for (rules, velocity) in
        [("(clamp: None)", "(3, 4)"), ("(clamp: None)", "(5, 0)"), ("()", "(3, 4)")]
    {
        let mut world = world(&format!(
            r#"rules: {rules}, blocks: [(kind: "steel", at: (4, 10), shape: Rect(2, 4)), (kind: "steel", at: (6.5, 10), shape: Rect(2, 4))],
            balls: [(at: (5.25, 10), velocity: {velocity})]"#
        ));
        assert!(play(&mut world, 1.0).len() < 20);
        assert_near([ball(&world).at.x, (ball(&world).at.y - 10.0).abs()], [5.25, 5.0], 1e-9);
    }
}

#[test]
fn a_ball_that_is_boxed_in_reaches_the_contact_cap_and_says_so() {
    let mut world = world(
        "field: (size: (1, 1), floor: Solid), ball: (radius: 0.5), paddle: None, balls: [(at: (0.5, 0.5), velocity: (3, 4))]",
    );
    let events = world.step(Input::default()).to_vec();
    assert_eq!(bounces(&events).len(), caps::CONTACTS_PER_BALL as usize);
    assert_eq!(count!(events, EventKind::CapReached { cap: Cap::Contacts }), 1);
    assert_sound(&world);
}

#[test]
fn a_ball_pinched_by_a_mover_ends_in_free_space() {
    let presses = [
        "at: (12, 22), shape: Rect(6, 1), motion: Some(Path(through: [(0, 3.5)], speed: 4))",
        "at: (12, 22), shape: Rect(30, 1), motion: Some(Path(through: [(0, 9)], speed: 40))",
        "at: (12, 22.5), shape: Rect(8, 1), spin: 200",
        "at: (12, 20), shape: Circle(2), motion: Some(Orbit(around: (0, 2.5), rate: 170))",
    ];
    for press in presses {
        let mut world = world(&format!(
            r#"field: (floor: Solid), blocks: [(kind: "steel", {press})], balls: [(at: (12, 25), velocity: (0, 0.5))]"#
        ));
        for _ in 0..400 {
            world.step(Input::default());
            assert_sound(&world);
        }
        assert!((speed(ball(&world).velocity) - 0.5).abs() < 1e-12, "{press}");
    }
}

#[test]
fn a_heap_of_colliding_balls_reaches_the_work_cap_and_the_step_ends() {
    let mut level = level("field: (floor: Solid), paddle: None");
    level.layers.set("ball", "ball", true);
    level.balls = (0..3000)
        .map(|n| Ball::new([12.0, 13.0], Point::of(direction(f64::from(n)) * 10.0)))
        .collect();
    let mut world = start(&level);
    assert!(count!(world.step(Input::default()), EventKind::CapReached { cap: Cap::Work }) > 0);
}
