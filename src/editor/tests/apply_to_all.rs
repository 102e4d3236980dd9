use super::*;

/// What becomes of `other` when `source` applies all of `what` to it.
fn given(what: Shared, source: &str, other: &str) -> Arc<Level> {
    let mut session = session(other);
    session.insert_levels("Add", vec![level(source)]);
    apply_to_all(&mut session, what);
    session.document.draft().levels[0].clone()
}

#[test]
fn the_kinds_overwrite_no_power_up_and_bring_only_what_they_lack() {
    let after = given(
        Shared::Kinds,
        r#"power_ups: {"big": (duration: Some(5)), "fast": (), "spare": ()}, tables: {"any": (weights: {"fast": 1})},
        kinds: {"a": (drop: Some(PowerUp("big"))), "b": (drop: Some(Table("any")))}"#,
        r#"power_ups: {"big": (duration: Some(30))}, kinds: {"a": (), "own": (hits: 7)}"#,
    );
    let expected = level(
        r#"power_ups: {"big": (duration: Some(30)), "fast": ()}, tables: {"any": (weights: {"fast": 1})},
        kinds: {"a": (drop: Some(PowerUp("big"))), "own": (hits: 7), "b": (drop: Some(Table("any")))}"#,
    );
    assert_eq!(*after, expected);
}

#[test]
fn a_power_up_arrives_with_all_its_effects_and_overwrites_no_kind() {
    let power_ups = r#"power_ups: {"swap": (effects: [ChangeKind(from: "a", to: "b")])}"#;
    let after = given(
        Shared::PowerUps,
        &format!(r#"{power_ups}, kinds: {{"a": (), "b": (hits: 2), "c": ()}}"#),
        r#"kinds: {"a": (hits: 7)}"#,
    );
    assert_eq!(
        *after,
        level(&format!(r#"{power_ups}, kinds: {{"a": (hits: 7), "b": (hits: 2)}}"#))
    );
}

#[test]
fn the_layers_leave_a_levels_own_layer_as_it_was() {
    let after = given(
        Shared::Matrix,
        r#"layers: (collide: [("ball", "ball"), ("ball", "block")])"#,
        r#"layers: (custom: ["mist"], collide: [("ball", "wall"), ("ghost", "mist")]), kinds: {"fog": (layer: "mist")}"#,
    );
    let pairs = [("ball", "ball"), ("ball", "wall"), ("ghost", "mist"), ("ball", "mist")];
    assert_eq!(pairs.map(|(a, b)| after.layers.collides(a, b)), [true, false, true, false]);
}
