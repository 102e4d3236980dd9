//! The fields of several selected blocks.

use egui_kittest::kittest::NodeT;

use super::*;
use crate::level::{Block, Loot, Motion, Point, Shape, Value};

fn all_selected(fields: &str) -> Rig {
    let mut rig = Rig::new(fields);
    rig.key(Modifiers::COMMAND, Key::A);
    rig
}

fn each<T>(rig: &Rig, part: impl Fn(&Block) -> T) -> Vec<T> {
    rig.level().blocks.values().map(part).collect()
}

fn is_mixed(rig: &Rig, label: &str) -> bool {
    rig.node(label).accesskit_node().value().as_deref() == Some("Mixed")
}

const SHORT_AND_LONG: &str = "blocks: [(at: (5, 10)), (at: (12, 10), shape: Rect(4, 1))]";

#[test]
fn setting_the_height_leaves_each_width() {
    let mut rig = all_selected(SHORT_AND_LONG);
    rig.enter("Height", "3");
    assert_eq!(each(&rig, |one| one.shape.clone()), [Shape::Rect(2.0, 3.0), Shape::Rect(4.0, 3.0)]);
    assert!(is_mixed(&rig, "Width") && !is_mixed(&rig, "Height"));
}

#[test]
fn a_mixed_field_takes_the_first_blocks_own_value_and_a_visit_changes_nothing() {
    let mut rig = all_selected(SHORT_AND_LONG);
    rig.click("Width");
    rig.key(Modifiers::NONE, Key::Enter);
    assert_eq!(rig.session().document.undo_steps(), 0);
    rig.enter("Width", "2");
    assert_eq!(each(&rig, |one| one.shape.clone()), [Shape::Rect(2.0, 1.0), Shape::Rect(2.0, 1.0)]);
}

#[test]
fn each_block_takes_a_new_shape_at_its_own_size() {
    let mut rig = all_selected(
        "blocks: [(at: (5, 10), shape: Circle(2)), (at: (12, 10), shape: Rect(4, 3)), (at: (19, 10))]",
    );
    let was_mixed = is_mixed(&rig, "Shape");
    rig.choose("Shape", "Circle");
    assert_eq!(each(&rig, |one| one.shape.clone()), [2.0, 1.5, 0.5].map(Shape::Circle));
    assert!(was_mixed && is_mixed(&rig, "Radius"));
}

#[test]
fn a_typed_coordinate_is_set_and_a_dragged_one_moves_the_blocks_together() {
    let mut rig = all_selected("blocks: [(at: (5, 10)), (at: (12, 14))]");
    rig.enter("Position y", "20");
    assert_eq!(each(&rig, |one| one.at), [Point::new(5.0, 20.0), Point::new(12.0, 20.0)]);
    assert!(is_mixed(&rig, "Position x") && !is_mixed(&rig, "Position y"));
    let field = rig.node("Position x").rect().center();
    rig.drag(field, field + vec2(40.0, 0.0));
    let xs = each(&rig, |one| one.at.x);
    assert!(xs[0] > 5.0 && (xs[1] - xs[0] - 7.0).abs() < 1e-9, "{xs:?}");
}

#[test]
fn a_ring_keeps_its_centre_when_its_rate_is_set_and_can_be_given_another() {
    let mut rig = all_selected(
        "blocks: [(at: (9, 15), motion: Some(Orbit(around: (3, 0)))),
        (at: (12, 18), motion: Some(Orbit(around: (0, -3)))), (at: (3, 3))]",
    );
    let motions = |rig: &Rig| each(rig, |one| one.motion.clone());
    let orbit = |around: [f64; 2]| Some(Motion::orbit(around, 90.0));
    rig.enter("Orbit rate", "90");
    assert_eq!(motions(&rig), [orbit([3.0, 0.0]), orbit([0.0, -3.0]), None]);
    assert!(is_mixed(&rig, "Motion") && !is_mixed(&rig, "Orbit centre x"));
    rig.enter("Orbit centre x", "10");
    assert_eq!(motions(&rig), [orbit([1.0, 0.0]), orbit([-2.0, -3.0]), None]);
    rig.choose("Motion", "In an orbit");
    assert_eq!(
        motions(&rig),
        [orbit([1.0, 0.0]), orbit([-2.0, -3.0]), Some(Motion::default_orbit())]
    );
}

#[test]
fn blocks_that_are_put_in_an_orbit_together_share_their_middle() {
    let mut rig = all_selected("blocks: [(at: (9, 14)), (at: (15, 14)), (at: (12, 17))]");
    rig.choose("Motion", "In an orbit");
    let centre = |one: &Block| {
        let Some(Motion::Orbit { around, .. }) = one.motion else { return None };
        Some(Point::of(one.at.vec() + around.vec()))
    };
    assert_eq!(each(&rig, centre), [Some(Point::new(12.0, 15.0)); 3]);
}

#[test]
fn paths_keep_their_own_stops_speeds_and_loops() {
    let mut rig = all_selected(
        "blocks: [(at: (5, 10), motion: Some(Path(through: [(4, 0)], speed: 2))),
        (at: (12, 14), motion: Some(Path(through: [(0, 3), (1, 1)], speed: 5, closed: true)))]",
    );
    let path = |stops: &[[f64; 2]], speed: f64| {
        Some(Motion::path(stops.iter().map(|&stop| stop.into()).collect(), speed, true))
    };
    rig.enter("Stop 1 y", "-1");
    rig.click("Closed loop");
    rig.click("Add a stop");
    assert_eq!(
        each(&rig, |one| one.motion.clone()),
        [
            path(&[[4.0, -1.0], [4.0, -3.0]], 2.0),
            path(&[[0.0, -1.0], [1.0, 1.0], [1.0, -1.0]], 5.0)
        ]
    );
    assert!(is_mixed(&rig, "Path speed"));
}

#[test]
fn a_mixed_drop_can_be_set_to_the_first_blocks_in_either_panel() {
    for (panel, list) in [("Blocks panel", "Block drops"), ("Power-ups panel", "Selected blocks")] {
        let mut rig = all_selected(
            r#"power_ups: {"big": ()}, blocks: [(at: (5, 10), drop: Some(Nothing)), (at: (9, 10))]"#,
        );
        rig.click(panel);
        assert!(is_mixed(&rig, list), "{panel}");
        rig.choose(list, "Nothing");
        assert_eq!(each(&rig, |one| one.drop.clone()), [Some(Loot::Nothing), Some(Loot::Nothing)]);
    }
}

#[test]
fn a_shared_property_is_set_and_each_blocks_others_stay() {
    let mut rig = all_selected(
        r#"blocks: [(at: (5, 10), properties: {"team": 1, "boss": true}), (at: (9, 10), properties: {"team": 2})]"#,
    );
    assert!(is_mixed(&rig, "Value of team"));
    rig.enter("Value of team", "7");
    assert_eq!(
        each(&rig, |one| ["team", "boss"].map(|name| one.properties.get(name).cloned())),
        [[Some(Value::Int(7)), Some(Value::Bool(true))], [Some(Value::Int(7)), None]]
    );
}
