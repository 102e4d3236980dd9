//! Edits that ask first: pasting over names that are taken, and applying to every level.

use super::*;
use crate::editor::Shared;

const HULL: &str = r#"kinds: {"hull": (hits: 2)}"#;

fn paste_another_hull(rig: &mut Rig) {
    let copied = level(r#"kinds: {"hull": (hits: 5)}, blocks: [(kind: "hull", at: (5, 10))]"#);
    rig.harness.event(Event::Paste(copied.to_ron()));
    rig.settle();
}

fn hits(level: &Level) -> Vec<(&str, u32)> {
    level.kinds.iter().map(|(name, kind)| (name, kind.hits)).collect()
}

#[test]
fn paste_offers_the_levels_own_kind_and_says_what_it_did() {
    let mut rig = Rig::new(HULL);
    paste_another_hull(&mut rig);
    assert_eq!((hits(rig.level()), rig.level().blocks.len()), (vec![("hull", 2)], 0));
    assert!(rig.shows("Kind “hull”") && rig.shows("Differs in hits"));
    rig.key(Modifiers::NONE, Key::Escape);
    assert!(!rig.shows("Differs in hits") && rig.level().blocks.is_empty());

    paste_another_hull(&mut rig);
    rig.key(Modifiers::NONE, Key::Enter);
    assert_eq!((hits(rig.level()), rig.level().blocks.len()), (vec![("hull", 2)], 1));
    assert!(rig.shows("Pasted 1 block. Used this level’s kind “hull”."));

    paste_another_hull(&mut rig);
    rig.click("Keep both");
    assert_eq!(hits(rig.level()), [("hull", 2), ("hull 2", 5)]);
    assert!(rig.shows("The copied kind “hull” is “hull 2” here."));
}

#[test]
fn applying_the_kinds_lists_what_it_overwrites_and_leaves_what_is_unticked() {
    let mut rig = Rig::new(r#"kinds: {"red": (hits: 2), "blue": (hits: 3), "same": ()}"#);
    let session = &mut rig.design().session;
    session.insert_levels("Merge", vec![Level::clone(session.level())]);
    session.edit("Toughen", |level| {
        ["red", "blue"].iter().for_each(|name| level.kinds.get_mut(name).unwrap().hits = 9)
    });
    let first = |rig: &Rig| rig.session().document.draft().levels[0].clone();
    rig.perform(Command::Own(DesignCommand::GiveToAll(Shared::Kinds)));
    assert_eq!(hits(&first(&rig)), [("red", 2), ("blue", 3), ("same", 1)]);
    assert!(rig.shows("Overwrites hits in level 1") && !rig.shows("Kind “same”"));
    rig.click("Kind “blue”");
    rig.click("Apply");
    assert_eq!(hits(&first(&rig)), [("red", 9), ("blue", 3), ("same", 1)]);
    assert!(rig.shows("Applied kind “red” to 1 other level"));
}
