//! Every available cell of the matrix, on and off.
//!
//! Each case puts one thing from each layer on a collision course, with every other cell off, and
//! asks whether they met.

use super::debris::shatter;
use super::*;
use crate::level::{BUILT_IN_LAYERS, Layer, Layers};

const BASE: &str = r#"rules: (clamp: None, loop_guard: None, hard_bounds: false), field: (floor: Solid),
    power_ups: {"gift": (effects: [Points(7)], fall_speed: 6), "fast": (fall_speed: 12), "gun": (effects: [Laser(interval: 99)], duration: None)}"#;

/// The line that the left laser shot, and so everything else, is put on.
const X: f64 = 10.25;

struct Case {
    fields: String,
    prepare: fn(&mut World),
    input: Input,
    met: fn(&World, &[Event]) -> bool,
}

fn case(fields: &str, prepare: fn(&mut World), met: fn(&World, &[Event]) -> bool) -> Case {
    Case {
        fields: fields.replace('X', &X.to_string()),
        prepare,
        input: Input::default().firing(true),
        met,
    }
}

fn bounced(_: &World, events: &[Event]) -> bool {
    !bounces(events).is_empty()
}

fn arm(world: &mut World) {
    give(world, "gun");
}

fn loosen(world: &mut World) {
    shatter(world, DVec2::ZERO);
}

fn drop_gift(world: &mut World) {
    drop_pickup(world, 0, DVec2::new(X, 5.0));
}

/// Cases for a ball, which is on `layer`, against the built-in layer `other`.
fn ball_case(layer: &str, other: &str) -> Case {
    let ball = |at: f64, speed: f64| {
        format!(r#"balls: [(at: (X, {at}), velocity: (0, {speed}), layer: Some("{layer}"))"#)
    };
    match other {
        "ball" | "ghost" => case(
            &format!(r#"{}, (at: (X, 12), layer: Some("{other}"))]"#, ball(8.0, 8.0)),
            |_| {},
            bounced,
        ),
        "paddle" => case(&format!("{}]", ball(3.0, -2.0)), |_| {}, bounced),
        "wall" => case(&format!("{}]", ball(22.0, 8.0)), |_| {}, bounced),
        "block" => case(
            &format!(r#"{}], blocks: [(kind: "steel", at: (X, 12))]"#, ball(8.0, 8.0)),
            |_| {},
            bounced,
        ),
        "debris" => case(&format!("{}], blocks: [(at: (X, 12))]", ball(8.0, 1.0)), loosen, bounced),
        "pickup" => case(&format!("{}]", ball(3.0, 0.0)), drop_gift, |world, _| world.score() == 7),
        _ => case(&format!("{}]", ball(12.0, -1.0)), arm, |world, _| {
            super::ball(world).velocity.y > 0.0
        }),
    }
}

fn case_for(a: &str, b: &str) -> Case {
    let steel = r#"blocks: [(kind: "steel", at: (X, 3))"#;
    let piece_above = |world: &World, _: &[Event]| world.debris().all(|piece| piece.at.y > 0.0);
    match (a, b) {
        ("ball" | "ghost", other) => ball_case(a, other),
        ("paddle", "wall") => Case {
            input: Input::toward(0.0),
            ..case("", |_| {}, |world, _| world.paddle().unwrap().at.x == 2.0)
        },
        ("paddle", "block") => Case {
            input: Input::toward(0.0),
            ..case(
                r#"blocks: [(kind: "steel", at: (5, 0.75))]"#,
                |_| {},
                |world, _| (world.paddle().unwrap().at.x - 8.0).abs() < 1e-9,
            )
        },
        ("paddle", "debris") => case("blocks: [(at: (12, 3))]", loosen, piece_above),
        ("paddle", "pickup") => case("", drop_gift, |world, _| world.score() == 7),
        ("wall", "debris") => case("blocks: [(at: (X, 3))]", loosen, piece_above),
        ("wall", "pickup") => case("", drop_gift, |world, _| world.pickups().count() == 1),
        ("wall", "laser") => case("", arm, |world, _| world.shots().count() == 0),
        ("block", "debris") => case(&format!("{steel}, (at: (X, 5))]"), loosen, piece_above),
        ("block", "pickup") => {
            case(&format!("{steel}]"), drop_gift, |world, _| world.pickups().count() == 1)
        }
        ("block", "laser") => case("blocks: [(at: (X, 9))]", arm, |world, _| world.score() == 100),
        ("debris", "debris") => case(
            "debris: Some((gravity: 0)), blocks: [(at: (5, 9)), (at: (9, 9))]",
            |world| {
                loosen(world);
                world.debris.set_velocity(0, DVec2::X * 8.0);
            },
            |world, _| world.debris().last().unwrap().at.x > 9.5,
        ),
        ("debris", "pickup") => case(
            "debris: Some((gravity: 0)), blocks: [(at: (X, 3))]",
            |world| {
                loosen(world);
                drop_gift(world);
            },
            |world, _| world.pickups().count() == 1,
        ),
        ("debris", "laser") => case(
            "debris: Some((gravity: 0)), blocks: [(at: (X, 9))]",
            |world| {
                loosen(world);
                arm(world);
            },
            |world, _| world.debris().count() == 0,
        ),
        ("pickup", "pickup") => case(
            "",
            |world| {
                drop_pickup(world, 0, DVec2::new(X, 20.0));
                drop_pickup(world, 1, DVec2::new(X, 22.0));
            },
            |world, _| {
                let heights: Vec<f64> = world.pickups().map(|pickup| pickup.at.y).collect();
                heights[1] > heights[0]
            },
        ),
        ("pickup", "laser") => case(
            "",
            |world| {
                drop_pickup(world, 0, DVec2::new(X, 20.0));
                arm(world);
            },
            |world, _| world.pickups().count() == 0,
        ),
        _ => panic!("there is no case for {a} against {b}"),
    }
}

#[track_caller]
fn assert_cell_is_real(case: &Case, a: &str, b: &str, adjust: impl Fn(&mut Level)) {
    for on in [true, false] {
        let custom = r#"layers: (custom: ["mine", "yours"])"#;
        let mut level = level(&format!("{BASE}, {custom}, {}", case.fields));
        level.layers = Layers { collide: Vec::new(), ..level.layers };
        level.layers.set(a, b, on);
        adjust(&mut level);
        let mut world = start(&level);
        (case.prepare)(&mut world);
        let events = play_with(&mut world, 1.0, case.input);
        assert_eq!((case.met)(&world, &events), on, "{a} against {b}");
    }
}

#[test]
fn every_available_built_in_cell_behaves_differently_on_and_off() {
    let mut tested = 0;
    for (row, a) in (0..).zip(BUILT_IN_LAYERS) {
        for (column, b) in (0..).zip(BUILT_IN_LAYERS).skip(row.into()) {
            if Layer(row).why_never_meets(Layer(column)).is_none() {
                assert_cell_is_real(&case_for(a, b), a, b, |_| {});
                tested += 1;
            }
        }
    }
    assert_eq!(tested, 36 - 6);
}

#[test]
fn a_ball_on_a_custom_layer_obeys_its_cell_with_every_built_in_layer() {
    for other in BUILT_IN_LAYERS {
        assert_cell_is_real(&ball_case("mine", other), "mine", other, |_| {});
    }
}

#[test]
fn blocks_and_paddle_parts_on_custom_layers_obey_their_cells() {
    let move_blocks =
        |level: &mut Level| level.kinds.values_mut().for_each(|kind| kind.layer = "yours".into());
    let move_paddle =
        |level: &mut Level| level.paddle.as_mut().unwrap().parts[0].layer = "yours".into();
    assert_cell_is_real(&ball_case("mine", "block"), "mine", "yours", move_blocks);
    assert_cell_is_real(&ball_case("mine", "paddle"), "mine", "yours", move_paddle);
    for other in ["debris", "pickup", "laser"] {
        assert_cell_is_real(&case_for("block", other), "yours", other, move_blocks);
    }
    for other in ["wall", "block", "debris", "pickup"] {
        assert_cell_is_real(&case_for("paddle", other), "yours", other, move_paddle);
    }
}
