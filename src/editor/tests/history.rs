use super::*;
use crate::editor::presets::{Library, Topic};
use crate::exchange::{self, Format};
use crate::sim::random::Random;

fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())].clone()
}

fn edit_at_random(session: &mut Session, random: &mut Random, presets: &Library) {
    use Tool::*;
    let mut place = || [random.between(-2.0, 26.0), random.between(0.0, 27.0)];
    let (from, to) = (place(), place());
    let sort = pick(random, &[Sort::Kind, Sort::PowerUp, Sort::Table, Sort::Layer]);
    let (name, axis) =
        (sort.names(session.level()).pop().unwrap_or_default(), pick(random, &[Axis::X, Axis::Y]));
    match random.below(16) {
        0..5 => {
            session.tools.symmetry = Symmetry {
                left_right: random.chance(0.3),
                top_bottom: random.chance(0.2),
                radial: pick(random, &[1, 1, 3]),
            };
            session.tools.lattice.staggered = random.chance(0.3);
            session.take_tool(pick(
                random,
                &[Brush, Eraser, Line, Rectangle, Ellipse, Arc, Fill, Stamp, PowerUp],
            ));
            drag(session, from, to);
        }
        5 | 6 => {
            session.take_tool(Select);
            session.select(
                session.view().blocks_in(crate::geometry::Aabb::between(from.into(), to.into())),
            );
            let grips: Vec<_> = session
                .tools
                .handles(session.view())
                .iter()
                .flat_map(|handles| handles.grips(0.03))
                .collect();
            if !grips.is_empty() {
                let grabbed = if random.chance(0.3) {
                    session.selected_blocks().next().unwrap().at.vec()
                } else {
                    pick(random, &grips).1
                };
                drag(session, grabbed.into(), from);
            }
        }
        7 => session.arrange(pick(
            random,
            &[Arrangement::Flip(axis), Arrangement::AlignLow(axis), Arrangement::Distribute(axis)],
        )),
        8 => pick(random, &[Session::duplicate as fn(&mut Session), Session::delete_selected])(
            session,
        ),
        9 => session.paste(&session.copy()),
        10 => {
            _ = session.edit("Rename", |level| _ = sort.rename(level, &name, &format!("{name}!")))
        }
        11 => _ = session.edit("Remove", |level| sort.remove(level, &name)),
        12 => {
            let on_topic: Vec<_> = presets
                .on(pick(random, &[Topic::Paddle, Topic::Layers, Topic::Angles, Topic::PowerUps]))
                .collect();
            session.edit("Preset", |level| pick(random, &on_topic).apply(level));
        }
        13 => {
            use LevelChange::*;
            session.change_levels(pick(random, &[Add, Duplicate, Delete, MoveUp, MoveDown]));
        }
        14 => apply_to_all(
            session,
            pick(
                random,
                &[Shared::Paddle, Shared::Matrix, Shared::Rules, Shared::Kinds, Shared::PowerUps],
            ),
        ),
        _ => session.with_document(|document| document.turn_to(random.below(3))),
    }
    session.commit();
    session.run.advance(0.03);
}

#[test]
fn any_sequence_of_edits_undoes_and_redoes_through_identical_documents() {
    let (presets, mut steps) = (Library::open(Host::in_memory().storage, None), 0);
    let text =
        |session: &Session| session.document.draft().contents().to_text(Format::Ron).unwrap();
    for seed in 0..16 {
        let (mut session, random) = (
            Session::new(Document::of_level(random_level(seed)), &Host::in_memory()),
            &mut Random(seed),
        );
        let mut states = vec![text(&session)];
        for _ in 0..40 {
            edit_at_random(&mut session, random, &presets);
            if session.document.undo_steps() == states.len() {
                states.push(text(&session));
            }
            assert_eq!(session.document.undo_steps() + 1, states.len(), "seed {seed}");
            assert_eq!(session.run.world().level(), &**session.level(), "seed {seed}");
        }
        for state in states.iter().rev().skip(1) {
            session.with_document(Document::undo);
            assert!(text(&session) == *state, "seed {seed}");
        }
        assert!(!session.document.has_unsaved_changes());
        for state in &states[1..] {
            session.with_document(Document::redo);
            assert!(text(&session) == *state, "seed {seed}");
        }
        let reopened =
            exchange::open(text(&session).as_bytes(), "".as_ref(), &exchange::no_linked_files)
                .unwrap();
        assert!(reopened.contents.to_text(Format::Ron).unwrap() == text(&session));
        steps += states.len();
    }
    assert!(steps > 16 * 17);
}

#[test]
fn levels_are_added_moved_given_settings_and_deleted() {
    let mut session = session(r#"name: "One", blocks: [(at: (5, 10))]"#);
    let names = |session: &Session| {
        session.document.draft().levels.iter().map(|level| level.name.clone()).collect::<Vec<_>>()
    };
    [LevelChange::Duplicate, LevelChange::Add, LevelChange::MoveUp]
        .into_iter()
        .for_each(|change| session.change_levels(change));
    assert!(
        names(&session) == ["One", "", "One copy"] && session.run.world().blocks().count() == 0
    );
    session.edit("Lives", |level| level.rules.lives = 9);
    apply_to_all(&mut session, Shared::Rules);
    session.change_levels(LevelChange::Delete);
    assert!(
        names(&session) == ["One", "One copy"]
            && session.run.world().lives() == 9
            && session.run.world().blocks().count() == 1
    );
}
