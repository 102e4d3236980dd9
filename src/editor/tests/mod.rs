mod apply_to_all;
mod drawing;
mod feedback;
mod fixtures;
mod groups;
mod history;
mod orbits;
mod pasting;
mod sharing;
mod undo_memory;

use std::sync::Arc;

use glam::DVec2;

use super::definitions::Sort;
use super::run::timeline::Timeline;
use super::tools::Symmetry;
use super::*;
use crate::analysis::{Bot, Skill};
use crate::documents::{Document, OpenDocument};
use crate::host::Host;
use crate::level::{Block, BlockId, Level, Loot, Point, Shape};
use crate::realtime::Controls;
use crate::sim::tests::random_level::random_level;
use crate::sim::tests::{ball, level, start};
use crate::sim::{Input, World};

fn session(fields: &str) -> Session {
    Session::new(Document::of_level(level(fields)), &Host::in_memory())
}

fn pointer(at: [f64; 2]) -> Pointer {
    Pointer { at: at.into(), pixel: 0.03, ..Pointer::default() }
}

fn drag(session: &mut Session, from: [f64; 2], to: [f64; 2]) {
    session.press(pointer(from));
    session.drag(pointer(to));
    session.release();
}

/// Pastes, and gives this answer if there is a question.
fn paste(session: &mut Session, text: &str, choice: PasteChoice) {
    session.paste(text);
    if let Some(Question::Paste(paste)) = session.question.take() {
        session.finish_paste(paste, choice);
    }
}

/// Applies everything that is proposed.
fn apply_to_all(session: &mut Session, what: Shared) {
    session.propose_to_all(what);
    if let Some(Question::ApplyToAll(_, proposals)) = session.question.take() {
        session.apply_to_all(&proposals);
    }
}

fn places(session: &Session) -> Vec<[f64; 2]> {
    session.level().blocks.values().map(|block| block.at.into()).collect()
}

fn only_block(session: &Session) -> (Shape, [f64; 2], f64) {
    let block = session.level().blocks.values().next().unwrap();
    (block.shape.clone(), block.at.into(), block.angle)
}

#[test]
fn a_fast_stroke_skips_no_cell_stays_in_the_field_and_is_one_undo_step() {
    let mut session = session("");
    drag(&mut session, [0.5, 10.5], [90.0, 10.5]);
    assert_eq!(
        places(&session),
        (0..12).map(|n| [f64::from(n) * 2.0 + 1.0, 10.5]).collect::<Vec<_>>()
    );
    session.with_document(Document::undo);
    assert!(session.level().blocks.is_empty() && !session.document.has_unsaved_changes());
    session.with_document(Document::redo);
    assert_eq!(session.run.world().blocks().count(), 12);
}

#[test]
fn painting_over_a_block_changes_one_line_and_with_the_same_kind_nothing() {
    let mut session = session("blocks: [(at: (1, 10.5)), (at: (3, 10.5)), (at: (5, 10.5))]");
    let before = session.level().to_ron();
    drag(&mut session, [1.0, 10.5], [5.0, 10.5]);
    assert_eq!(session.document.undo_steps(), 0);
    session.tools.kind = "steel".into();
    drag(&mut session, [3.0, 10.5], [3.0, 10.5]);
    let after = session.level().to_ron();
    assert_eq!(
        (before.lines().count(), before.lines().zip(after.lines()).filter(|(a, b)| a != b).count()),
        (after.lines().count(), 1)
    );
}

#[test]
fn the_eraser_takes_every_block_that_its_stroke_crosses() {
    let mut session =
        session("blocks: [(at: (3, 10.5)), (at: (9, 10.5), shape: Circle(0.2)), (at: (9, 12.5))]");
    session.tools.active = Tool::Eraser;
    drag(&mut session, [0.0, 10.5], [20.0, 10.5]);
    assert_eq!(places(&session), [[9.0, 12.5]]);
}

#[test]
fn cancelling_or_coming_back_to_the_start_leaves_no_trace() {
    let mut session = session("blocks: [(at: (3, 10.5))]");
    session.press(pointer([7.0, 7.0]));
    session.with_document(Document::cancel);
    session.tools.active = Tool::Select;
    session.press(pointer([3.0, 10.5]));
    session.drag(pointer([9.0, 10.5]));
    session.drag(pointer([3.1, 10.5]));
    session.release();
    assert_eq!((places(&session), session.document.undo_steps()), (vec![[3.0, 10.5]], 0));
    assert!(!session.document.has_unsaved_changes() && session.run.world().blocks().count() == 1);
}

#[test]
fn handles_move_resize_and_rotate_in_the_grids_steps() {
    let mut session = session("blocks: [(at: (5, 10.5))]");
    session.tools.active = Tool::Select;
    drag(&mut session, [5.0, 10.5], [7.2, 13.4]);
    assert_eq!(only_block(&session), (Shape::Rect(2.0, 1.0), [7.0, 13.5], 0.0));
    // The right-hand handle pulls that side alone.
    drag(&mut session, [8.09, 13.5], [10.0, 13.9]);
    assert_eq!(only_block(&session), (Shape::Rect(4.0, 1.0), [8.0, 13.5], 0.0));
    // The knob above it, swung a third of the way to the left.
    drag(&mut session, [8.0, 14.69], [7.0, 15.2]);
    assert_eq!(only_block(&session), (Shape::Rect(4.0, 1.0), [8.0, 13.5], 30.0));
    assert_eq!(session.document.undo_steps(), 3);
}

#[test]
fn a_marquee_selects_several_and_they_turn_about_their_common_centre() {
    let mut session = session("blocks: [(at: (5, 10)), (at: (9, 10)), (at: (20, 20))]");
    session.tools.active = Tool::Select;
    drag(&mut session, [2.0, 8.0], [8.5, 12.0]);
    assert_eq!(session.selection().len(), 2);
    drag(&mut session, [7.0, 11.19], [2.0, 10.0]);
    assert_eq!(places(&session), [[7.0, 8.0], [7.0, 12.0], [20.0, 20.0]]);
}

#[test]
fn an_invalid_edit_is_refused_with_its_reason() {
    let mut session = session("");
    assert!(!session.edit("Break it", |level| level.ball.radius = 50.0));
    assert_eq!(
        session.notice.as_deref(),
        Some("Not changed: a ball of radius 50 does not fit in the field")
    );
    assert!(!session.document.has_unsaved_changes());
}

#[test]
fn playing_never_changes_the_document_and_a_destroyed_block_can_still_be_picked() {
    let mut session =
        session("blocks: [(at: (5, 7)), (at: (20, 20))], balls: [(at: (5, 5), velocity: (0, 10))]");
    let before = session.level().to_ron();
    session.run.advance(0.25);
    assert_eq!((session.run.world().blocks().count(), session.level().to_ron()), (1, before));
    assert_eq!(session.view().block_at(DVec2::new(5.0, 7.0)), Some(BlockId(0)));
}

#[test]
fn renaming_and_removing_definitions_follow_every_reference() {
    let mut level = level(
        r#"layers: (custom: ["glass"], collide: [("ball", "glass")]), ball: (layer: "glass"),
        power_ups: {"big": (effects: [BallLayer("glass")])}, tables: {"any": (weights: {"big": 1})},
        kinds: {"a": (layer: "glass", drop: Some(Table("any")))}, blocks: [(kind: "a", drop: Some(PowerUp("big")))]"#,
    );
    let names =
        [(Sort::Layer, "glass"), (Sort::PowerUp, "big"), (Sort::Table, "any"), (Sort::Kind, "a")];
    for (sort, name) in names {
        sort.rename(&mut level, name, "new").unwrap();
        level.validate().unwrap();
    }
    assert!(
        level.layers.collides("new", "ball")
            && Sort::Layer.rename(&mut level, "new", "wall").is_err()
    );
    assert_eq!(level.blocks.values().next().unwrap().drop, Some(Loot::PowerUp("new".into())));
    for (sort, _) in names {
        sort.remove(&mut level, "new");
        level.validate().unwrap();
    }
    assert!(level.blocks.is_empty() && level.ball.layer == "ball");
}

fn run_of(level: Level) -> Run {
    let world = World::from_valid(&level, 0);
    let mut run = Run::new(&Arc::new(level), world, Host::in_memory().clock);
    run.paused = false;
    run
}

fn run_for(run: &mut Run, seconds: f64) {
    assert!(!run.paused, "it would never get there");
    let end = run.world().steps() + (seconds / run.world().step_seconds()).round() as u64;
    while run.world().steps() < end {
        run.advance(run.world().step_seconds());
    }
}

/// The hash of the self-played game after each step.
fn hashes(level: &Level, steps: usize) -> Vec<u64> {
    let mut world = start(level);
    let step = |_| {
        world.step(Bot::new(Skill::Expert).input(&world));
        world.hash()
    };
    std::iter::once(start(level).hash()).chain((0..steps).map(step)).collect()
}

#[test]
fn the_game_is_the_same_at_any_frame_rate_and_a_long_frame_only_drops_time() {
    let level = examples::example(0);
    let expected = hashes(&level, 1000);
    for frames_a_second in [1, 30, 60, 144] {
        let mut run = run_of(level.clone());
        for _ in 0..10 * frames_a_second {
            run.advance(1.0 / f64::from(frames_a_second));
            assert_eq!(run.world().hash(), expected[run.world().steps() as usize]);
        }
        assert!((1..=if frames_a_second == 1 { 250 } else { 1000 }).contains(&run.world().steps()));
    }
}

#[test]
fn a_pause_stops_every_timer() {
    let mut run = run_of(level("ball: (speed_up: Some((rate: 1)))"));
    run_for(&mut run, 2.0);
    let before = (run.world().hash(), ball(run.world()));
    run.paused = true;
    (0..3600).for_each(|_| run.advance(1.0 / 60.0));
    assert_eq!((run.world().hash(), ball(run.world())), before);
}

#[test]
fn a_rewound_run_that_is_resumed_equals_the_uninterrupted_one() {
    for level in [examples::example(3), random_level(3)] {
        let expected = hashes(&level, 900);
        let mut run = run_of(level);
        run_for(&mut run, 6.0);
        for step in [123, 0, 599, 250] {
            run.seek(step);
            assert_eq!(run.world().hash(), expected[step as usize]);
        }
        run.paused = false;
        run_for(&mut run, 6.5);
        assert_eq!(run.world().hash(), expected[900]);
    }
}

#[test]
fn a_rewound_game_played_by_hand_resumes_as_it_was_played() {
    let mut run = run_of(examples::example(0));
    run.controls = Some(Controls { target_x: Some(7.0), trigger: true, ..Controls::default() });
    run_for(&mut run, 3.0);
    let played = run.world().hash();
    run.seek(20);
    (run.paused, run.controls) = (false, None);
    run_for(&mut run, 2.8);
    assert_eq!(run.world().hash(), played);
}

#[test]
fn stepping_goes_by_tick_and_by_bounce_in_both_directions() {
    // The ball reaches the right wall after 1.175 s, and a wall every 2.35 s from then on.
    let mut run = run_of(level("balls: [(at: (12, 13), velocity: (10, 0))]"));
    let moves: [fn(&mut Run); 6] = [
        Run::next_bounce,
        Run::next_bounce,
        Run::step_forward,
        Run::previous_bounce,
        Run::previous_bounce,
        Run::step_back,
    ];
    let steps = moves.map(|go| {
        go(&mut run);
        run.world().steps()
    });
    assert_eq!((steps, run.paused), ([118, 353, 354, 353, 118, 117], true));
}

#[test]
fn an_edit_starts_a_new_future_and_ends_the_replay() {
    let mut session = session("balls: [(at: (12, 13), velocity: (10, 0))]");
    run_for(&mut session.run, 3.0);
    session.run.seek(20);
    assert_eq!(session.run.replay_inputs().map(|inputs| inputs.len()), Some(20));
    session.edit("Paint", |level| _ = level.blocks.push(Block::new("steel", [18.0, 13.0])));
    assert_eq!((session.run.timeline().last_step(), session.run.replay_inputs()), (20, None));
    session.run.next_bounce();
    assert_eq!(
        (session.run.world().steps(), ball(session.run.world()).velocity),
        (48, Point::new(-10.0, 0.0))
    );
    session.run.seek(5);
    assert_eq!(session.run.world().blocks().count(), 1);
}

#[test]
fn the_timeline_keeps_ten_minutes_within_its_memory() {
    const BUDGET: usize = 100_000;
    let mut world: World =
        start(&level("field: (floor: Solid), balls: [(at: (12, 13), velocity: (7, 3))]"));
    let mut timeline = Timeline::with_budget(&world, BUDGET);
    let mut ten_minutes_ago = 0;
    for step in 1..=120_000 {
        world.step(Input::default());
        timeline.record(Input::default(), &world);
        ten_minutes_ago = if step == 60_000 { world.hash() } else { ten_minutes_ago };
        assert!(timeline.bytes() <= BUDGET);
    }
    assert!((55_000..=60_000).contains(&timeline.first_step()));
    assert_eq!(timeline.world_at(60_000).hash(), ten_minutes_ago);
}

#[test]
fn a_finished_run_restarts_by_itself() {
    let mut run = run_of(level("blocks: [(at: (5, 7))], balls: [(at: (5, 5), velocity: (0, 10))]"));
    run.advance(0.25);
    assert_eq!(run.world().outcome(), crate::sim::Outcome::Won);
    (0..4).for_each(|_| run.advance(0.25));
    assert_eq!((run.world().steps(), run.world().blocks().count()), (0, 1));
}
