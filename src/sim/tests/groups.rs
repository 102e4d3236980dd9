//! Groups: their poses, their health, and blocks that are not there yet.

use super::*;
use crate::level::BlockId;
use crate::sim::Outcome;

fn place_after(seconds: f64, fields: &str) -> (Point, f64) {
    let mut world = world(fields);
    play(&mut world, seconds);
    world.block(BlockId(0)).map(|block| (block.at, block.angle)).unwrap()
}

#[test]
fn a_block_is_moved_by_itself_then_by_its_group_then_by_that_groups_parent() {
    let (at, angle) = place_after(
        1.0,
        r#"groups: {
            "ship": (pivot: (8, 18), spin: 90, motion: Some(Path(through: [(8, 0)], speed: 2))),
            "ring": (parent: Some("ship"), pivot: (10, 18), spin: 180),
        },
        blocks: [(at: (11, 18), angle: 5, spin: 10, group: Some("ring"), motion: Some(Path(through: [(0, 4)], speed: 1)))]"#,
    );
    // By itself to (11, 19); half a turn about (10, 18) gives (9, 17); a quarter turn about (8, 18)
    // gives (9, 19); and the ship has gone 2 to the right.
    assert_near(at, [11.0, 19.0], 1e-12);
    assert!((angle - 285.0).abs() < 1e-9);
}

#[test]
fn a_path_pauses_eases_and_starts_late() {
    let x_after = |seconds: f64, timing: &str| {
        place_after(
            seconds,
            &format!(
                "blocks: [(at: (4, 18), motion: Some(Path(through: [(4, 0)], speed: 2, {timing})))]"
            ),
        )
        .0
        .x
    };
    for (seconds, timing, x) in [
        (2.5, "pause: 1", 8.0),
        (3.5, "pause: 1", 7.0),
        (0.5, "phase: 1", 4.0),
        (1.5, "phase: 1", 5.0),
        (1.0, "eased: true", 6.0),
        (2.0, "eased: true", 8.0),
    ] {
        assert!((x_after(seconds, timing) - x).abs() < 1e-9, "{timing} at {seconds}");
    }
    assert!(x_after(0.2, "eased: true") < 4.2);
}

#[test]
fn a_ball_meets_a_turning_arm_where_the_arm_then_is() {
    // The arm starts level. Its face comes within 0.25 of the resting ball when 5 cos(angle) is 0.75.
    let mut world = world(
        r#"groups: {"arm": (pivot: (12, 10), spin: 90)}, balls: [(at: (12, 15))],
        blocks: [(kind: "steel", at: (16, 10), shape: Rect(8, 1), group: Some("arm"))]"#,
    );
    let hits = bounces(&play(&mut world, 1.0));
    assert!((hits[0].t - 0.15_f64.acos().to_degrees() / 90.0).abs() < 1e-7, "{hits:?}");
}

#[test]
fn hits_drain_one_pool_and_the_whole_group_goes_with_the_last() {
    let mut world = world(
        r#"groups: {"boss": (health: Some(3))}, paddle: None, balls: [(at: (5, 10), velocity: (0, 10))],
        blocks: [(at: (5, 12), group: Some("boss")), (at: (5, 8), group: Some("boss")), (kind: "steel", at: (15, 8), group: Some("boss"))]"#,
    );
    // It hits at 0.125, 0.375 and 0.625 s.
    play(&mut world, 0.6);
    assert_eq!((world.blocks().count(), world.groups().next().unwrap().health), (3, Some(1)));
    let events = play(&mut world, 0.1);
    assert_eq!(
        (
            count!(events, EventKind::GroupDestroyed { .. }),
            count!(events, EventKind::Destroyed { .. })
        ),
        (1, 3)
    );
    assert_eq!(world.outcome(), Outcome::Won);
}

#[test]
fn a_group_that_is_not_there_stops_nothing_and_is_not_needed() {
    let mut world = world(
        r#"groups: {"wave": (present: false)}, balls: [(at: (5, 10), velocity: (0, 10))],
        blocks: [(at: (5, 12), group: Some("wave")), (at: (5, 20))]"#,
    );
    assert_eq!(world.blocks().count(), 1);
    assert_near(bounces(&play(&mut world, 1.0))[0].at, [5.0, 19.25], 1e-12);
    assert_eq!(world.outcome(), Outcome::Won);
}

#[test]
fn a_combo_multiplies_points_until_the_paddle_is_touched() {
    let mut world = world(
        "rules: (clamp: None, combo: Some((gain: 1, most: 2.5))), balls: [(at: (12, 10), velocity: (0, 10))],
        blocks: [(at: (12, 12)), (at: (12, 8)), (at: (12, 14)), (at: (12, 16)), (at: (3, 20))]",
    );
    let points = |event: Event| {
        if let EventKind::Destroyed { points, .. } = event.kind { Some(points) } else { None }
    };
    assert_eq!(
        Vec::from_iter(play(&mut world, 4.0).into_iter().filter_map(points)),
        [100, 200, 250, 100]
    );
}
