//! Gravity, bounciness, and balls that come to rest.

use super::*;

fn table(gravity: f64, more: &str) -> World {
    world(&format!("gravity: (0, {gravity}), field: (floor: Solid), paddle: None, {more}"))
}

#[test]
fn a_ball_is_on_the_parabola_at_the_end_of_every_step() {
    let mut world = world("gravity: (1, -9.8), balls: [(at: (2, 5), velocity: (3, 15))]");
    for _ in 0..300 {
        world.step(Input::default());
        let t = world.time();
        assert_near(
            ball(&world).at,
            [2.0 + 3.0 * t + t * t / 2.0, 5.0 + 15.0 * t - 4.9 * t * t],
            1e-10,
        );
        assert_near(ball(&world).velocity, [3.0 + t, 15.0 - 9.8 * t], 1e-10);
    }
}

#[test]
fn a_thousand_elastic_bounces_keep_the_energy_to_a_thousandth() {
    for blocks in [
        "",
        r#"(kind: "steel", at: (8, 4), shape: Circle(2)), (kind: "steel", at: (17, 6), angle: 30)"#,
        r#"(kind: "steel", at: (12, 1), shape: Parabola(focus: 3, width: 24))"#,
    ] {
        let mut world =
            table(-30.0, &format!("balls: [(at: (9, 20), velocity: (7, 0))], blocks: [{blocks}]"));
        let energy =
            |world: &World| speed(ball(world).velocity).powi(2) / 2.0 + 30.0 * ball(world).at.y;
        let (start, mut count) = (energy(&world), 0);
        while count < 1_000 {
            count += count!(world.step(Input::default()), EventKind::Bounce { .. });
            assert!((energy(&world) / start - 1.0).abs() < 1e-3, "{blocks}");
        }
    }
}

#[test]
fn bounciness_scales_only_the_normal_part_up_to_the_top_speed() {
    let rebound = |more: &str| {
        let mut world = world(&format!(
            r#"kinds: {{"block": (breakable: false, bounciness: 2)}}, balls: [(at: (5, 8), velocity: (3, 2))],
            blocks: [(at: (8, 10), shape: Rect(8, 1))], {more}"#
        ));
        bounces(&play(&mut world, 1.0))[0].velocity
    };
    assert_near(rebound(""), [3.0, -4.0], 1e-12);
    assert_near(rebound("ball: (top_speed: Some(4))"), [2.4, -3.2], 1e-12);
}

const SOFT: &str = r#"kinds: {"block": (breakable: false, bounciness: 0.3)}"#;

#[test]
fn a_ball_with_too_little_left_rests_with_no_more_events() {
    let mut world = table(
        -10.0,
        &format!("{SOFT}, balls: [(at: (12, 9))], blocks: [(at: (12, 5), shape: Rect(8, 1))]"),
    );
    assert_eq!(count!(play(&mut world, 3.0), EventKind::Rested { .. }), 1);
    assert_eq!(play(&mut world, 5.0), []);
    assert_near(ball(&world).at, [12.0, 5.75], 1e-6);
}

#[test]
fn a_ball_slides_down_a_slope_by_the_part_of_gravity_along_it() {
    // It starts on the upper face, which slopes by 30 degrees.
    let (normal, down) = (DVec2::new(-0.5, 0.75_f64.sqrt()), DVec2::new(-(0.75_f64.sqrt()), -0.5));
    let start = DVec2::new(14.0, 14.0) + normal * 0.75;
    let mut world = table(
        -10.0,
        &format!(
            "{SOFT}, balls: [(at: ({}, {}))], blocks: [(at: (14, 14), shape: Rect(20, 1), angle: 30)]",
            start.x, start.y
        ),
    );
    assert!(play(&mut world, 1.5).len() <= 2);
    assert_near(ball(&world).at, (start + down * 2.5 * 1.5 * 1.5).into(), 0.01);
}

#[test]
fn the_loop_guard_kicks_a_ball_that_rests() {
    let mut world = table(
        -10.0,
        &format!(
            "{SOFT}, rules: (loop_guard: Some(4)), balls: [(at: (12, 6))], blocks: [(at: (12, 5), shape: Rect(8, 1))]"
        ),
    );
    assert_eq!(count!(play(&mut world, 4.3), EventKind::LoopGuard { .. }), 1);
    assert!(ball(&world).at.y > 6.0);
}

#[test]
fn the_paddle_gives_a_served_ball_its_speed_back() {
    let mut world = world(
        r#"gravity: (0, -5), kinds: {"block": (breakable: false, bounciness: 0.5)}, ball: (launch_angle: 90), blocks: [(at: (12, 10))]"#,
    );
    let hits = bounces(&play_with(&mut world, 3.0, Input::default().launching(true)));
    let returned = hits.iter().find(|hit| hit.with == Surface::Paddle).unwrap();
    assert_near(returned.velocity, [0.0, 15.0], 1e-9);
}
