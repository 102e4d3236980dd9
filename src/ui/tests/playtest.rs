use super::*;
use crate::sim::Outcome;

impl Rig {
    fn finish_playtests(&mut self) {
        // Long enough for an edit to have settled.
        self.harness.run_steps(30);
        while self.session().playtests.is_running() {
            self.app().common.host.finish_jobs();
        }
        self.settle();
    }
}

const LEVEL: &str = r#"rules: (), paddle: Some((response: Steer(60))),
    blocks: [(at: (5, 24)), (kind: "steel", at: (12, 20), shape: Rect(24, 1)), (at: (5, 15)), (at: (19, 15))]"#;

#[test]
fn findings_select_blocks_and_open_games_and_an_edit_is_tested_beside_the_last_result() {
    let mut rig = Rig::new(LEVEL);
    rig.design().session.playtests.plan.runs = 10;
    rig.click("Playtest panel");
    rig.finish_playtests();
    rig.harness.get_by_label_contains("1 block is sealed").click();
    rig.settle();
    assert_eq!(
        rig.session().selection().ids().iter().map(|id| id.number()).collect::<Vec<_>>(),
        [0]
    );

    let before = rig.session().playtests.report_on(rig.session().level()).unwrap();
    let game = *before
        .games
        .iter()
        .max_by(|a, b| a.longest_wait.seconds().total_cmp(&b.longest_wait.seconds()))
        .unwrap();
    rig.harness.get_by_label_contains("No block fell for over").click();
    rig.settle();
    assert!(
        (rig.world().time() - (game.longest_wait.from - 1.0)).abs() < 0.011
            && rig.session().run.paused
    );
    while rig.world().outcome() == Outcome::Running && rig.world().time() < 600.0 {
        rig.play(1.0);
    }
    assert_eq!((rig.world().outcome(), rig.world().score()), (game.outcome, game.score));

    rig.key(Modifiers::NONE, Key::Delete);
    rig.finish_playtests();
    let after = rig.session().playtests.report_on(rig.session().level()).unwrap();
    assert!(
        before.won() == 0 && after.won() > 5 && rig.session().playtests.previous == Some(before)
    );
}

#[test]
fn a_sweep_tries_nine_widths_and_leaves_the_level_alone_and_a_test_can_be_cancelled() {
    let mut rig = Rig::new(LEVEL);
    rig.design().session.playtests.plan.runs = 100_000;
    rig.click("Playtest panel");
    rig.click("Cancel the playtest");
    assert!(!rig.session().playtests.is_running());
    rig.enter("Games", "4");
    rig.finish_playtests();
    rig.choose("Vary", "Paddle width");
    rig.click("Run the sweep");
    rig.finish_playtests();
    let tests = rig.session().playtests.sweep.as_ref().unwrap().batch.tests();
    let widths: Vec<f64> =
        tests.iter().map(|test| test.level.paddle.as_ref().unwrap().bounds().size().x).collect();
    assert_eq!((widths.len(), widths[0], widths[4], widths[8]), (9, 2.0, 4.0, 8.0));
    assert!(
        tests.iter().all(|test| test.is_complete())
            && !rig.session().document.has_unsaved_changes()
    );
}
