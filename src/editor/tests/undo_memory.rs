use super::*;

const BLOCKS: usize = 100_000;

fn wall() -> Level {
    let mut level = level("field: (size: (1000, 500))");
    let place = |number: usize| [(number % 400 * 2 + 1) as f64, (number / 400) as f64 + 10.5];
    level.blocks = (0..BLOCKS).map(|number| Block::new("block", place(number))).collect();
    level
}

#[test]
fn nudges_of_a_vast_level_stay_within_the_budget_and_the_user_is_told() {
    const NUDGES: usize = 30;
    let (mut document, mut states) = (Document::of_level(wall()), Vec::new());
    for _ in 2..NUDGES {
        let nudge = |level: &mut Level| level.blocks.change_where(|_| true, |one| one.at.x += 1.0);
        document.edit("Nudge blocks", nudge).unwrap();
        document.commit();
        states.push(Arc::downgrade(document.level()));
    }
    // Each state that is still held, besides the present one, has a copy of every block.
    let held = states.iter().filter(|state| state.strong_count() > 0).count() - 1;
    let bytes = held * BLOCKS * size_of::<Block>();
    assert!((128 << 20..=256 << 20).contains(&bytes), "{held} states hold {bytes} bytes");

    let mut session = Session::new(document, &Host::in_memory());
    session.select(session.level().blocks.ids_where(|_| true));
    for _ in 0..2 {
        session.nudge_selected(DVec2::X);
        session.commit();
    }
    let gone = NUDGES - session.document.undo_steps();
    assert_eq!(
        session.notice.take().unwrap(),
        format!("Undo keeps up to 256 MiB, so the {gone} oldest steps can no longer be undone.")
    );
    session.with_document(|document| document.travel_to(0));
    assert_eq!((places(&session)[0], session.notice.take()), ([1.0 + gone as f64, 10.5], None));
    assert!(session.document.has_unsaved_changes());
}

#[test]
fn small_edits_of_a_vast_level_are_all_kept() {
    let mut document = Document::of_level(wall());
    for number in 0..2_000 {
        document.edit("Erase", |level| _ = level.blocks.remove(BlockId(number * 50))).unwrap();
        document.commit();
    }
    assert_eq!(document.undo_steps(), 2_000);
}
