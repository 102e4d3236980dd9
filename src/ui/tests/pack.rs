//! The list of levels, and what they share.

use super::*;

fn hits(rig: &Rig) -> Vec<u32> {
    rig.session()
        .document
        .draft()
        .levels
        .iter()
        .map(|level| level.kinds.get("block").unwrap().hits)
        .collect()
}

#[test]
fn a_kind_is_edited_everywhere_until_it_is_kept_to_one_level_and_the_history_says_where_and_to_what()
 {
    let mut rig = Rig::new("");
    rig.click("Add a level");
    assert!(rig.shows("Shared by 2 levels"));
    rig.enter("Hits", "3");
    rig.click("Only in this level: kind “block”");
    rig.enter("Hits", "5");
    assert!(hits(&rig) == [3, 5] && rig.shows("Override"));
    rig.click("Use the shared one: kind “block”");
    assert_eq!(hits(&rig), [3, 3]);
    rig.menu("Edit", "History");
    assert!(rig.shows(&format!("{} · Change hits → 5", crate::ui::theme::set_apart("Level 2"))));
}

#[test]
fn levels_are_renamed_by_a_double_click_and_reordered_by_a_drag_in_a_list_that_stays_put() {
    let mut rig = Rig::new(r#"name: "One""#);
    let place = rig.node("Level 1: One").rect();
    rig.click("Add a block kind");
    rig.click("Add a level");
    assert_eq!(rig.node("Level 1: One").rect(), place);
    rig.double_click("Level 2: Level 2");
    rig.type_over("Two");
    rig.drag_row("Level 2: Two", "Level 1: One");
    assert!(
        rig.session().document.draft().levels.iter().map(|level| &level.name).eq(["Two", "One"])
    );
}

#[test]
fn a_remove_button_does_not_appear_where_the_add_button_was() {
    for (panel, add) in [
        ("Power-ups panel", "Add a power-up"),
        ("World panel", "Add a ball"),
        ("Triggers panel", "Add a trigger"),
    ] {
        let mut rig = Rig::new("");
        rig.click(panel);
        let place = rig.node(add).rect();
        rig.click(add);
        let mut removers = rig.harness.query_all_by_label_contains("Remove th").peekable();
        assert!(
            removers.peek().is_some()
                && removers.all(|button| !button.rect().intersects(place.shrink(1.0))),
            "{add}"
        );
    }
}
