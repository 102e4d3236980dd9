use super::*;
use crate::editor::selection::Guards;
use crate::level::Motion;

fn draw(session: &mut Session, tool: Tool, from: [f64; 2], to: [f64; 2]) -> usize {
    session.take_tool(tool);
    drag(session, from, to);
    session.level().blocks.len()
}

fn select_all(session: &mut Session) {
    session.select(session.level().blocks.ids_where(|_| true));
}

#[test]
fn a_figure_is_previewed_until_the_release_and_can_be_cancelled() {
    let mut session = session("");
    session.take_tool(Tool::Rectangle);
    session.press(pointer([1.0, 10.5]));
    session.drag(pointer([9.0, 13.5]));
    assert!(
        matches!(session.tools.preview(None, false, session.view()), Preview::Blocks(blocks) if blocks.len() == 20)
            && session.level().blocks.is_empty()
    );
    session.with_document(Document::cancel);
    session.release();
    assert!(!session.document.has_unsaved_changes());
}

#[test]
fn lines_rims_ellipses_and_fills_lay_the_cells_that_geometry_gives() {
    assert_eq!(draw(&mut session(""), Tool::Line, [1.0, 5.5], [13.0, 7.5]), 7);
    // A circle five cells across holds 21 cell centres.
    assert_eq!(draw(&mut session(""), Tool::Ellipse, [1.0, 5.5], [9.0, 9.5]), 21);
    let mut session = session("");
    session.tools.fills_figures = false;
    assert_eq!(draw(&mut session, Tool::Rectangle, [1.0, 10.5], [9.0, 13.5]), 14);
    session.tools.kind = "steel".into();
    assert_eq!(draw(&mut session, Tool::Fill, [5.0, 11.5], [5.0, 11.5]), 20);
    session.tools.kind = "tough".into();
    assert_eq!(draw(&mut session, Tool::Fill, [1.0, 10.5], [1.0, 10.5]), 20);
    assert_eq!(session.level().blocks.ids_where(|block| block.kind == "tough").len(), 14);
}

#[test]
fn a_ring_follows_its_circle_without_overlaps() {
    let mut session = session("");
    // Each block takes 2 atan(1 / 5.5), which is 20.6 degrees. So 17 fit, and a ring has an even number.
    assert_eq!(draw(&mut session, Tool::Arc, [12.0, 15.0], [12.0, 21.0]), 16);
    for block in session.level().blocks.values() {
        assert!(block.pose().to_world(DVec2::NEG_Y * 6.0).distance(DVec2::new(12.0, 15.0)) < 1e-3);
    }
    assert_eq!(session.current_problems(), []);
}

#[test]
fn symmetry_repeats_painting_erasing_and_drops() {
    let mut session = session(r#"power_ups: {"big": ()}"#);
    session.tools.symmetry = Symmetry { left_right: true, top_bottom: true, radial: 1 };
    draw(&mut session, Tool::Brush, [3.0, 20.5], [3.0, 20.5]);
    assert_eq!(places(&session), [[3.0, 20.5], [21.0, 20.5], [3.0, 5.5], [21.0, 5.5]]);
    draw(&mut session, Tool::PowerUp, [3.0, 20.5], [3.0, 20.5]);
    assert!(
        session
            .level()
            .blocks
            .values()
            .all(|block| block.drop == Some(Loot::PowerUp("big".into())))
    );
    assert_eq!(draw(&mut session, Tool::Eraser, [21.0, 5.5], [21.0, 5.5]), 0);
    session.tools.symmetry = Symmetry { radial: 4, ..Symmetry::default() };
    draw(&mut session, Tool::Brush, [13.0, 20.5], [13.0, 20.5]);
    assert_eq!(places(&session), [[13.0, 20.5], [4.5, 14.0], [11.0, 5.5], [19.5, 12.0]]);
}

#[test]
fn staggered_rows_shift_and_the_stamp_and_the_eyedropper_copy() {
    let mut session = session("");
    session.tools.lattice.staggered = true;
    session.tools.kind = "steel".into();
    draw(&mut session, Tool::Brush, [4.5, 10.5], [4.5, 11.5]);
    select_all(&mut session);
    draw(&mut session, Tool::Stamp, [10.5, 15.0], [10.5, 15.0]);
    assert_eq!(places(&session), [[5.0, 10.5], [4.0, 11.5], [11.0, 14.5], [10.0, 15.5]]);
    session.tools.kind = "block".into();
    draw(&mut session, Tool::Eyedropper, [11.0, 14.5], [11.0, 14.5]);
    assert_eq!((session.tools.kind.as_str(), session.tools.active), ("steel", Tool::Brush));
}

#[test]
fn flipping_aligning_and_distributing() {
    let mut session = session(
        "blocks: [(at: (3, 10), motion: Some(Orbit(around: (1, 2), rate: 9))), (at: (5, 14)), (at: (13, 12))]",
    );
    select_all(&mut session);
    session.arrange(Arrangement::Flip(Axis::X));
    assert_eq!(places(&session), [[13.0, 10.0], [11.0, 14.0], [3.0, 12.0]]);
    assert_eq!(
        session.selected_blocks().next().unwrap().motion,
        Some(Motion::Orbit { around: Point::new(-1.0, 2.0), rate: -9.0 })
    );
    session.arrange(Arrangement::Distribute(Axis::X));
    session.arrange(Arrangement::AlignHigh(Axis::Y));
    assert_eq!(places(&session), [[13.0, 14.0], [8.0, 14.0], [3.0, 14.0]]);
}

#[test]
fn pasting_brings_definitions_along_and_never_changes_the_levels_own() {
    let mut source = session(
        r#"power_ups: {"big": (), "spare": ()}, kinds: {"block": (hits: 4, drop: Some(PowerUp("big"))), "steel": (breakable: false)},
        blocks: [(at: (5, 10.5)), (kind: "steel", at: (7, 10.5))]"#,
    );
    select_all(&mut source);
    let mut target = session("");
    (0..2).for_each(|_| paste(&mut target, &source.copy(), PasteChoice::KeepBoth));
    let level = target.level();
    assert_eq!(places(&target), [[5.0, 10.5], [7.0, 10.5], [5.0, 9.5], [7.0, 9.5]]);
    assert!(
        level.kinds.names().eq(["block", "steel", "tough", "block 2"])
            && level.power_ups.names().eq(["big"])
    );
    assert_eq!(level.kinds.get("block 2"), source.level().kinds.get("block"));
    target.paste("a shopping list");
    assert_eq!(target.notice.as_deref(), Some("The clipboard holds no blocks"));
}

#[test]
fn the_tools_leave_a_locked_layer_alone() {
    let mut session = session(r#"blocks: [(kind: "steel", at: (5, 10.5))]"#);
    session.set_guards(Guards { locked: ["block".into()].into(), ..Guards::default() });
    draw(&mut session, Tool::Eraser, [5.0, 10.5], [5.0, 10.5]);
    draw(&mut session, Tool::Brush, [5.0, 10.5], [5.0, 10.5]);
    select_all(&mut session);
    assert!(session.selection().is_empty() && !session.document.has_unsaved_changes());
}

#[test]
fn the_lattice_starts_on_the_size_of_the_commonest_block() {
    let cell = |shapes: &[&str]| {
        let block = |(shape, x): (&&str, u32)| format!("(at: ({}, 15), shape: {shape})", 2 * x);
        let blocks: Vec<String> = shapes.iter().zip(1..).map(block).collect();
        session(&format!("blocks: [{}]", blocks.join(", "))).tools.lattice.cell.to_array()
    };
    let (small, round) = (["Rect(1.5, 0.5)"; 4], ["Circle(0.5)"; 5]);
    assert_eq!(cell(&[&small[..], &["Rect(2, 1)"]].concat()), [1.5, 0.5]);
    assert_eq!(cell(&[&small[..], &round].concat()), [2.0, 1.0]);
    assert_eq!(cell(&small[..1]), [2.0, 1.0]);
}
