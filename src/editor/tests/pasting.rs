use super::*;

fn keep_both(target: &mut Session, copied: &str) {
    paste(target, &level(copied).to_ron(), PasteChoice::KeepBoth);
}

#[test]
fn a_kind_that_grows_a_renamed_kind_does_not_overwrite_the_levels_own() {
    let mut target = session(r#"kinds: {"seed": (grows: ["leaf"]), "leaf": (hits: 1)}"#);
    let copied = r#"kinds: {"seed": (grows: ["leaf"]), "leaf": (hits: 5)}, blocks: [(kind: "seed", at: (5, 10))]"#;
    let expected = level(
        r#"kinds: {"seed": (grows: ["leaf"]), "leaf": (hits: 1), "seed 2": (grows: ["leaf 2"]), "leaf 2": (hits: 5)}"#,
    );
    for _ in 0..2 {
        keep_both(&mut target, copied);
        assert_eq!(target.level().kinds, expected.kinds);
    }
    assert!(target.level().blocks.values().map(|block| &block.kind).eq(["seed 2"; 2]));
}

#[test]
fn a_difference_is_followed_through_power_ups_and_tables_that_refer_to_each_other() {
    let definitions = |hits: u32| {
        format!(
            r#"power_ups: {{"swap": (effects: [ChangeKind(from: "box", to: "gem"), Draw("any")])}},
            tables: {{"any": (weights: {{"swap": 1}})}}, kinds: {{"box": (drop: Some(Table("any"))), "gem": (hits: {hits})}}"#
        )
    };
    let mut target = session(&definitions(1));
    let expected = level(
        r#"power_ups: {"swap": (effects: [ChangeKind(from: "box", to: "gem"), Draw("any")]),
            "swap 2": (effects: [ChangeKind(from: "box 2", to: "gem 2"), Draw("any 2")])},
        tables: {"any": (weights: {"swap": 1}), "any 2": (weights: {"swap 2": 1})},
        kinds: {"box": (drop: Some(Table("any"))), "gem": (), "box 2": (drop: Some(Table("any 2"))), "gem 2": (hits: 4)}"#,
    );
    for _ in 0..2 {
        keep_both(
            &mut target,
            &format!(r#"{}, blocks: [(kind: "box", at: (5, 10))]"#, definitions(4)),
        );
        let level = target.level();
        assert_eq!(
            (&level.power_ups, &level.tables, &level.kinds),
            (&expected.power_ups, &expected.tables, &expected.kinds)
        );
    }
}

#[test]
fn a_pasted_layer_collides_as_it_did_where_it_was_copied() {
    let mut source = session(
        r#"layers: (custom: ["mist"], collide: [("ghost", "mist")]), kinds: {"fog": (layer: "mist")}, blocks: [(kind: "fog", at: (5, 10))]"#,
    );
    source.select([BlockId(0)]);
    let mut target = session("");
    target.paste(&source.copy());
    let layers = &target.level().layers;
    assert!(layers.collides("mist", "ghost") && !layers.collides("mist", "ball"));
}

#[test]
fn using_the_levels_own_adds_only_what_the_blocks_still_need() {
    let copied = level(
        r#"power_ups: {"big": (), "fast": ()}, kinds: {"hull": (drop: Some(PowerUp("big"))), "mast": (grows: ["hull"])},
        blocks: [(kind: "hull", at: (5, 10)), (kind: "mast", at: (9, 10), drop: Some(PowerUp("fast")))]"#,
    );
    let mut target = session(r#"kinds: {"hull": (hits: 2)}"#);
    paste(&mut target, &copied.to_ron(), PasteChoice::UseOwn);
    let expected =
        level(r#"power_ups: {"fast": ()}, kinds: {"hull": (hits: 2), "mast": (grows: ["hull"])}"#);
    assert_eq!(**target.level(), Level { blocks: copied.blocks, ..expected });
    assert_eq!(
        target.notice.as_deref(),
        Some(
            "Pasted 2 blocks. Used this level’s kind “hull”. Added kind “mast” and power-up “fast”."
        )
    );
}

#[test]
fn the_kind_of_what_is_pasted_or_clicked_becomes_the_chosen_one() {
    let mut target =
        session(r#"kinds: {"red": (), "blue": ()}, blocks: [(kind: "blue", at: (15, 10))]"#);
    keep_both(&mut target, r#"kinds: {"red": (hits: 5)}, blocks: [(kind: "red", at: (5, 10))]"#);
    assert_eq!(target.tools.kind, "red 2");
    drag(&mut target, [15.0, 10.0], [15.0, 10.0]);
    assert_eq!(target.tools.kind, "blue");
    // Another kind can still be chosen and edited, and a mixed selection leaves it.
    target.tools.kind = "red".into();
    target.edit("Rename", |level| level.name = "Other".into());
    target.select([BlockId(0), BlockId(1)]);
    assert_eq!(target.tools.kind, "red");
}

#[test]
fn blocks_from_a_larger_level_land_inside_the_field_and_keep_their_places_to_each_other() {
    let mut target = session("field: (size: (18, 20))");
    keep_both(&mut target, "blocks: [(at: (5, 23.5)), (at: (21, 19.5))]");
    assert!(
        target
            .level()
            .blocks
            .values()
            .map(|block| [block.at.x, block.at.y])
            .eq([[1.0, 19.5], [17.0, 15.5]])
    );
}
