//! Groups, zones, curves and triggers, as the pointer makes and changes them.

use super::*;
use crate::editor::definitions::Definition;
use crate::editor::groups::outline;
use crate::editor::triggers::Clause;
use crate::level::{Action, Condition, Target, ZoneEffect};

const SHIP: &str = r#"groups: {"ship": (pivot: (8, 18), motion: Some(Path(through: [(4, 0)]))), "gun": (parent: Some("ship"), pivot: (11, 18))},
    zones: {"bay": (at: (8, 14), group: Some("ship"))},
    blocks: [(at: (5, 18), group: Some("ship")), (at: (11, 18), group: Some("gun")), (at: (20, 10))]"#;

fn click(session: &mut Session, at: [f64; 2]) {
    drag(session, at, at);
}

fn selecting(fields: &str) -> Session {
    let mut session = session(fields);
    session.tools.active = Tool::Select;
    session
}

fn pivots(session: &Session) -> Vec<[f64; 2]> {
    session.level().groups.values().map(|group| group.pivot.into()).collect()
}

#[test]
fn each_click_goes_one_group_deeper() {
    let mut session = selecting(SHIP);
    for (group, blocks) in [(Some("ship"), 2), (Some("gun"), 1), (None, 1), (None, 1)] {
        click(&mut session, [11.6, 18.0]);
        assert_eq!((session.selection().group(), session.selection().len()), (group, blocks));
    }
}

#[test]
fn a_group_moves_with_its_pivots_and_zones_and_its_handles_move_nothing_else() {
    let mut session = selecting(SHIP);
    drag(&mut session, [5.0, 18.0], [7.0, 20.0]);
    assert_eq!(
        (pivots(&session), places(&session)),
        (vec![[10.0, 20.0], [13.0, 20.0]], vec![[7.0, 20.0], [13.0, 20.0], [20.0, 10.0]])
    );
    assert_eq!(session.level().zones.get("bay").unwrap().at, Point::new(10.0, 16.0));
    let before = places(&session);
    drag(&mut session, [10.0, 20.0], [9.0, 17.0]);
    drag(&mut session, [13.0, 17.0], [13.0, 19.0]);
    assert_eq!((pivots(&session)[0], places(&session)), ([9.0, 17.0], before));
    assert!(session.level().to_ron().contains("through: [(4, 2)]"));
}

#[test]
fn a_ring_with_a_gap_turns_about_its_circles_centre_and_can_be_nested() {
    let mut session =
        selecting("blocks: [(at: (15, 14)), (at: (12, 17)), (at: (9, 14)), (at: (3, 3))]");
    session.select([0, 1, 2].map(BlockId));
    session.turn_selected();
    assert_eq!(
        (pivots(&session), session.level().groups.get("ring").unwrap().spin),
        (vec![[12.0, 14.0]], 45.0)
    );
    session.group_selected();
    assert_eq!(
        Vec::from_iter(outline(session.level()).iter().map(|row| (&*row.name, row.depth))),
        [("group", 0), ("ring", 1)]
    );
    session.nest(&Thing::Group("group".into()), Some("ring"));
    assert_eq!(session.notice.take().unwrap(), "A group cannot go inside itself");
    session.ungroup_selected();
    assert!(
        session.level().groups.len() == 1
            && session.level().groups.get("ring").unwrap().parent.is_none()
    );
}

#[test]
fn a_copy_of_a_group_is_a_group_of_its_own_however_it_is_made() {
    let ways: [fn(&mut Session); 4] = [
        Session::duplicate,
        |session| session.paste(&session.copy()),
        |session| {
            session.take_tool(Tool::Stamp);
            click(session, [8.0, 8.0]);
        },
        |session| {
            session.load_stamp(session.excerpt());
            click(session, [8.0, 8.0]);
        },
    ];
    for copy in ways {
        let mut session = selecting(SHIP);
        session.choose(Choice::Group("ship".into()));
        copy(&mut session);
        let level = session.level();
        let (gun, block) =
            (level.groups.get("gun 2").unwrap(), level.blocks.get(BlockId(4)).unwrap());
        assert!(gun.parent.as_deref() == Some("ship 2") && block.group.as_deref() == Some("gun 2"));
        assert!(gun.pivot == block.at && block.at != Point::new(11.0, 18.0));
        assert_eq!(level.zones.get("bay 2").unwrap().group.as_deref(), Some("ship 2"));
    }
}

#[test]
fn a_locked_group_stays_locked_under_a_new_name() {
    let mut session = selecting(SHIP);
    session.set_guards(Guards { locked_groups: ["ship".to_string()].into(), ..Guards::default() });
    session.rename(&Definition::new(Sort::Group, "ship"), "boat");
    session.select(session.level().blocks.ids_where(|_| true));
    assert_eq!(session.selection().len(), 1);
}

#[test]
fn a_portals_ends_are_drawn_in_one_drag_and_keep_one_shape() {
    let mut session = session("");
    session.take_tool(Tool::Portal);
    drag(&mut session, [4.0, 10.0], [20.0, 20.0]);
    drag(&mut session, [5.09, 10.0], [6.09, 10.0]);
    let zones = Vec::from_iter(
        session.level().zones.values().map(|zone| (zone.shape.clone(), zone.does.clone())),
    );
    assert_eq!(
        zones,
        [
            (Shape::Circle(1.5), ZoneEffect::Portal("portal".into())),
            (Shape::Circle(1.5), ZoneEffect::Portal("exit".into()))
        ]
    );
    session.choose(Choice::zone("exit"));
    session.delete_selected();
    assert_eq!(session.level().zones.get("portal").unwrap().does, ZoneEffect::Nothing);
}

#[test]
fn a_curve_ends_where_its_drag_did_and_flips_as_a_mirror_would() {
    let ends = |session: &Session| {
        let line = session.level().blocks.values().next().unwrap().body().corners();
        [line[0], line[line.len() / 2], line[line.len() - 1]]
            .map(|at| (at * 10.0).round().to_array())
    };
    let mut session = session("");
    session.take_tool(Tool::Curve);
    drag(&mut session, [4.0, 10.0], [4.0, 18.0]);
    let [first, middle, last] = ends(&session);
    assert!([first, last] == [[40.0, 180.0], [40.0, 100.0]] && middle[0] < 25.0);
    session.arrange(Arrangement::Flip(Axis::X));
    let [first, middle, _] = ends(&session);
    assert!(first[0] < 25.0 && middle[0] > 39.0);
}

#[test]
fn a_blast_is_resized_by_its_handle() {
    let mut session = selecting(r#"kinds: {"block": (blast: Some(()))}, blocks: [(at: (10, 10))]"#);
    click(&mut session, [10.0, 10.0]);
    drag(&mut session, [13.0, 11.5], [14.0, 13.0]);
    assert_eq!(
        session.level().kinds.get("block").unwrap().blast.as_ref().unwrap().area,
        Shape::Rect(8.0, 6.0)
    );
}

#[test]
fn targets_are_picked_by_clicking_and_a_trigger_goes_with_its_block_with_a_notice() {
    let mut session = session(&format!(
        r#"{SHIP}, triggers: [(when: Cleared(Kind("steel")), then: [Remove(Kind("steel"))])]"#
    ));
    for (action, at) in [(None, [20.0, 10.0]), (Some(0), [11.0, 18.0])] {
        session.tools.aim = Some(Clause { trigger: 0, action });
        click(&mut session, [2.0, 2.0]);
        click(&mut session, at);
    }
    let trigger = &session.level().triggers[0];
    assert_eq!(trigger.when, Condition::Cleared(Target::Named("block".into())));
    assert!(
        trigger.then == [Action::Remove(Target::Group("gun".into()))]
            && session.level().blocks.len() == 3
    );
    session.take_tool(Tool::Eraser);
    click(&mut session, [20.0, 10.0]);
    assert!(
        session.level().triggers.is_empty()
            && session.notice.unwrap().starts_with("1 trigger named what is gone")
    );
}

#[test]
fn with_symmetry_a_blocks_twin_follows_a_drag_and_a_nudge() {
    let mut session = selecting("blocks: [(at: (5, 10)), (at: (19, 10)), (at: (19, 15))]");
    session.tools.symmetry.left_right = true;
    drag(&mut session, [5.0, 10.0], [7.0, 12.0]);
    session.nudge_selected(DVec2::X);
    assert_eq!(places(&session), [[8.0, 12.0], [16.0, 12.0], [19.0, 15.0]]);
}

#[test]
fn the_whole_layout_is_centred_with_its_pivots() {
    let mut session = selecting(SHIP);
    session.arrange(Arrangement::CentreInField);
    assert_eq!((places(&session)[0], pivots(&session)[0]), ([4.5, 18.0], [7.5, 18.0]));
}

#[test]
fn a_new_level_keeps_its_first_blocks_and_the_timeline_shows_what_is_to_come() {
    let mut session = session("");
    drag(&mut session, [0.5, 10.5], [23.0, 10.5]);
    (0..50).for_each(|_| session.run.advance(0.1));
    assert_eq!(session.run.world().blocks().count(), 12);
    let mut session = selecting(&format!("{SHIP}, triggers: [(when: After(0.2))]"));
    while session.run.world().time() < 1.0 {
        session.run.seek_time(1.0);
    }
    assert_eq!(session.run.world().block(BlockId(0)).unwrap().at, Point::new(8.0, 18.0));
    assert_eq!(session.run.timeline().firings().count(), 1);
}

#[test]
fn with_symmetry_a_curve_and_a_portal_get_their_images() {
    let mut session = session("");
    session.tools.symmetry.left_right = true;
    for tool in [Tool::Curve, Tool::Portal] {
        session.take_tool(tool);
        drag(&mut session, [4.0, 10.0], [8.0, 14.0]);
    }
    let level = session.level();
    // The arc is a quarter of a circle about (8, 10).
    let curves = Vec::from_iter(level.blocks.values().map(|block| (block.at.x, block.angle)));
    assert_eq!(curves, [(8.0, 135.0), (16.0, 45.0)]);
    assert_eq!(Vec::from_iter(level.zones.values().map(|zone| zone.at.x)), [8.0, 4.0, 16.0, 20.0]);
}
