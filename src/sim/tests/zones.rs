//! Portals, and zones that push or pull.

use super::*;

#[test]
fn a_portal_that_is_crossed_in_mid_step_keeps_the_place_in_its_frame_and_turns_the_velocity() {
    let mut world = world(
        r#"zones: {"in": (at: (6, 10), shape: Rect(2, 4), does: Portal("out")), "out": (at: (18, 8), shape: Rect(2, 4), angle: 90)},
        balls: [(at: (4.6, 11), velocity: (100, 0))]"#,
    );
    // It enters after 0.004 s at (-1, 1) from the centre, which a quarter turn makes (-1, -1).
    let events = world.step(Input::default()).to_vec();
    let jump =
        events.iter().find(|event| matches!(event.kind, EventKind::Teleported { .. })).unwrap();
    assert!((jump.t - 0.004).abs() < 1e-12);
    assert_near(ball(&world).at, [17.0, 7.6], 1e-9);
    assert_near(ball(&world).velocity, [0.0, 100.0], 1e-9);
}

#[test]
fn a_ball_leaves_the_exit_before_it_can_enter_it() {
    let mut world = world(
        r#"zones: {"a": (at: (6, 10), does: Portal("b")), "b": (at: (14, 20), does: Portal("a"))}, balls: [(at: (4, 10), velocity: (5, 0))]"#,
    );
    assert_eq!(count!(play(&mut world, 1.0), EventKind::Teleported { .. }), 1);
    assert_near(ball(&world).at, [17.0, 20.0], 1e-9);
}

#[test]
fn portals_that_face_each_other_meet_a_cap() {
    let mut world = world(
        r#"zones: {"a": (at: (6.011, 10), shape: Rect(0.01, 2), does: Portal("b")), "b": (at: (6, 10), shape: Rect(0.01, 2))},
        balls: [(at: (5, 10), velocity: (100000, 0))]"#,
    );
    assert!(count!(play(&mut world, 0.1), EventKind::CapReached { .. }) > 0);
    assert!(ball(&world).at.vec().distance(DVec2::new(6.0, 10.0)) < 0.1);
}

#[test]
fn a_push_gives_the_energy_of_its_force_over_its_width() {
    let mut world = world(
        r#"zones: {"wind": (at: (8, 10), shape: Rect(4, 4), does: Push(12, 0))}, balls: [(at: (3, 10), velocity: (5, 0))]"#,
    );
    play(&mut world, 1.5);
    // The root of 25 and twice 12 times 4.
    assert_near(ball(&world).velocity, [11.0, 0.0], 1e-6);
}

#[test]
fn a_ball_circles_a_zone_that_attracts_it_by_its_speed_squared_over_the_radius() {
    let mut world = world(
        r#"zones: {"well": (at: (12, 13), shape: Circle(8), does: Attract(9))}, balls: [(at: (16, 13), velocity: (0, 6))]"#,
    );
    for _ in 0..100 {
        play(&mut world, 0.2);
        assert!((ball(&world).at.vec().distance(DVec2::new(12.0, 13.0)) - 4.0).abs() < 0.01);
    }
}

#[test]
fn a_zone_moves_with_its_group_and_takes_only_the_balls_of_its_layer() {
    let entries = |layer: &str| {
        let mut world = world(&format!(
            r#"layers: (custom: ["mist"]), groups: {{"cart": (motion: Some(Path(through: [(20, 0)], speed: 4)))}},
            zones: {{"net": (at: (2, 10), group: Some("cart"), layer: {layer})}}, balls: [(at: (9.02, 10))]"#
        ));
        let events = play(&mut world, 2.0).into_iter();
        Vec::from_iter(
            events
                .filter(|event| matches!(event.kind, EventKind::Entered { .. }))
                .map(|event| event.t),
        )
    };
    assert!((entries("None")[0] - 1.505).abs() < 1e-7 && entries(r#"Some("mist")"#).is_empty());
}
