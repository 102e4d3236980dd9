//! What a pack shares, and a level's overrides.

use super::*;
use crate::editor::definitions::Definition;
use crate::exchange::{Contents, Format};
use crate::level::shared::{Item, Setting};
use crate::level::{Kind, Pack};

/// Of three levels, made as a user would, with the last one shown.
fn pack() -> Session {
    let mut session = session(r#"power_ups: {"big": ()}, blocks: [(kind: "tough", at: (5, 20))]"#);
    for _ in 0..2 {
        session.change_levels(LevelChange::Duplicate);
        session.commit();
    }
    session
}

fn tough() -> Definition {
    Definition::new(Sort::Kind, "tough")
}

fn set_hits(session: &mut Session, hits: u32) {
    session.edit("Hits", |level| level.kinds.get_mut("tough").unwrap().hits = hits);
    session.commit();
}

fn in_each<T>(session: &Session, read: impl Fn(&Level) -> T) -> Vec<T> {
    session.document.draft().levels.iter().map(|level| read(level)).collect()
}

fn hits(session: &Session) -> Vec<u32> {
    in_each(session, |level| level.kinds.get("tough").unwrap().hits)
}

fn standing(session: &Session, item: Item) -> Standing {
    crate::editor::sharing::standing(&[item], session.document.draft(), session.document.page())
        .unwrap()
}

/// The pack's file, which has to give back just what is open.
fn saved(session: &Session) -> String {
    let contents = session.document.draft().contents();
    let text = contents.to_text(Format::Ron).unwrap();
    assert_eq!(Pack::from_ron(&text).unwrap().levels, contents.levels());
    text
}

#[test]
fn an_edit_reaches_every_level_in_one_undo_step_and_is_saved_once() {
    let mut session = pack();
    assert_eq!(standing(&session, tough().item()), Standing::Shared(3));
    set_hits(&mut session, 4);
    assert_eq!((hits(&session), saved(&session).matches("hits: 4").count()), (vec![4; 3], 1));
    session.with_document(Document::undo);
    assert_eq!(hits(&session), [9; 3]);
    session.edit("Field and lives", |level| (level.field.size.x, level.rules.lives) = (30.0, 7));
    assert_eq!(
        in_each(&session, |level| (level.field.size.x, level.rules.lives)),
        [(24.0, 7), (24.0, 7), (30.0, 7)]
    );
}

#[test]
fn an_override_stays_out_of_step_through_a_save_until_it_is_dropped_or_shared() {
    let mut session = pack();
    session.change_sharing(&[tough().item()], SharingChange::KeepHere);
    let reopened = Pack::from_ron(&saved(&session)).unwrap();
    session = Session::new(Document::of_contents(Contents::Pack(reopened)), &Host::in_memory());
    set_hits(&mut session, 2);
    assert_eq!(
        (hits(&session), standing(&session, tough().item())),
        (vec![2, 2, 9], Standing::Shared(2))
    );
    session.with_document(|document| document.turn_to(2));
    set_hits(&mut session, 5);
    assert_eq!(
        (hits(&session), standing(&session, tough().item())),
        (vec![2, 2, 5], Standing::Override)
    );
    for (change, expected) in [(SharingChange::UseShared, 2), (SharingChange::ShareThis, 5)] {
        session.change_sharing(&[tough().item()], change);
        assert_eq!(
            (hits(&session), standing(&session, tough().item())),
            (vec![expected; 3], Standing::Shared(3))
        );
        session.with_document(Document::undo);
    }
}

#[test]
fn a_new_kind_is_shared_and_a_shared_one_brings_what_it_names() {
    let mut session = pack();
    session.change_sharing(&[Item::Setting(Setting::Layers)], SharingChange::KeepHere);
    session.edit("Add", |level| {
        level.layers.custom.push("mist".into());
        let drop = Some(Loot::PowerUp("big".into()));
        level.kinds.insert("fog", Kind { layer: "mist".into(), drop, ..Kind::default() });
    });
    assert_eq!(
        in_each(&session, |level| level.kinds.get("fog").is_some() && level.validate().is_ok()),
        [true; 3]
    );
    assert_eq!(saved(&session).matches("\"fog\"").count(), 1);
}

#[test]
fn renaming_merging_and_removing_reach_every_level_overrides_included() {
    let kinds = |session: &Session| {
        in_each(session, |level| {
            level.blocks.values().map(|block| &*block.kind).collect::<String>()
        })
    };
    let mut session = pack();
    session.change_sharing(&[tough().item()], SharingChange::KeepHere);
    assert!(!session.rename(&tough(), "steel") && session.rename(&tough(), "stone"));
    assert_eq!(kinds(&session), ["stone"; 3]);
    assert_eq!(standing(&session, Definition::new(Sort::Kind, "stone").item()), Standing::Override);
    session.merge_kind("stone", "block");
    assert!(kinds(&session) == ["block"; 3] && !saved(&session).contains("stone"));
    session.remove(&Definition::new(Sort::Kind, "block"));
    assert!(kinds(&session) == [""; 3] && session.notice.unwrap().contains("3 blocks in 3 levels"));
}

#[test]
fn an_old_pack_stays_version_1_until_what_is_identical_is_shared_and_then_plays_the_same() {
    let mut session = Session::new(examples::open(4), &Host::in_memory());
    let lives = in_each(&session, |level| level.rules.lives);
    session.edit("Lives", |level| level.rules.lives = 77);
    assert!(
        in_each(&session, |level| level.rules.lives)[1..] == lives[1..]
            && saved(&session).contains("version: 1")
    );
    let play = |level: &Level| {
        let (mut world, mut bot) = (start(level), Bot::new(Skill::Expert));
        (0..2_000).for_each(|_| _ = world.step(bot.input(&world)));
        (world.score(), world.balls().collect::<Vec<_>>())
    };
    let (before, size) = (in_each(&session, play), saved(&session).len());
    session.share_identical();
    assert!(saved(&session).len() < size && saved(&session).contains("shared: ("));
    assert_eq!(in_each(&session, play), before);
}

#[test]
fn a_level_is_moved_to_any_place() {
    let mut session = pack();
    session.move_level(2, 0);
    assert_eq!(
        (in_each(&session, |level| level.name.clone()), session.document.page()),
        (["copy copy", "", "copy"].map(String::from).into(), 0)
    );
}
