//! Each shipped lesson's claims, checked in its own scenes. Expected values are from geometry.

use glam::DVec2;

use super::*;
use crate::documents::OpenDocument;
use crate::level::Shape;

fn lab(title: &str, step: usize) -> Lab {
    let mut lab = Lab::new(Document::new(
        shipped_lessons().iter().find(|lesson| lesson.title.starts_with(title)).unwrap().clone(),
    ));
    lab.go_to(step - 1);
    lab
}

fn degrees(way: DVec2) -> f64 {
    way.y.atan2(way.x).to_degrees().rem_euclid(360.0)
}

/// The heading after each bounce, on one side.
fn headings(lab: &Lab, side: usize) -> Vec<f64> {
    lab.sides[side].trial.rebounds.iter().map(|rebound| degrees(rebound.outgoing)).collect()
}

fn first(lab: &Lab, side: usize) -> &Rebound {
    &lab.sides[side].trial.rebounds[0]
}

#[track_caller]
fn assert_close(actual: impl AsRef<[f64]>, expected: &[f64]) {
    let actual = actual.as_ref();
    let is_close = actual.len() == expected.len()
        && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.03);
    assert!(is_close, "{actual:?} is not {expected:?}");
}

#[test]
fn every_lesson_opens_has_a_question_in_each_step_and_survives_saving() {
    for text in shipped::SHIPPED {
        let lesson = Lesson::from_ron(text).unwrap();
        assert!(
            lesson.steps.iter().all(|step| step.question.ends_with('?') && !step.answer.is_empty())
        );
        assert_eq!(Lesson::from_ron(&lesson.to_ron()).unwrap(), lesson);
    }
}

#[test]
fn angles_are_equal_and_the_paths_are_perpendicular_only_at_45_degrees() {
    let mut free = lab("Equal", 1);
    for heading in [285.0, 300.0, 315.0, 322.0] {
        free.aim(0, heading);
        let rebound = first(&free, 0);
        assert_close(rebound.angles(false), &[heading - 270.0; 2]);
        assert_close(rebound.angles(true), &[360.0 - heading; 2]);
        assert_eq!(rebound.incoming.dot(rebound.outgoing).abs() < 1e-9, heading == 315.0);
    }
    assert_close([2, 3].map(|step| first(&lab("Equal", step), 0).angles(false)[1]), &[60.0, 30.0]);
    let parts = lab("Equal", 4);
    let (rebound, part) = (first(&parts, 0), 5.0 / 2_f64.sqrt());
    assert_close(
        [rebound.parts_of(rebound.incoming), rebound.parts_of(rebound.outgoing)].concat(),
        &[-part, part, part, part],
    );
}

#[test]
fn a_mirror_turns_the_path_twice_as_far() {
    let both = lab("Tilt", 3);
    assert_close(
        [headings(&both, 0), headings(&both, 1), headings(&lab("Tilt", 2), 0)].concat(),
        &[55.0, 75.0, 75.0],
    );
    assert_close(
        [first(&both, 0), first(&both, 1)].map(|rebound| rebound.angles(false)[0]),
        &[35.0, 25.0],
    );
}

#[test]
fn a_corner_sends_the_ball_back() {
    let mut lab = lab("The corner", 2);
    for heading in [320.0, 315.0, 328.0] {
        lab.aim(0, heading);
        assert_close(headings(&lab, 0), &[360.0 - heading, heading - 180.0]);
    }
}

#[test]
fn the_bank_shot_is_aimed_at_the_targets_image() {
    let mut lab = lab("The bank", 1);
    let (ball, target) =
        (lab.scene().balls[0].clone(), lab.scene().blocks.values().last().unwrap().at);
    // The ball's centre turns at y = 6.5.
    assert_close(
        [degrees(DVec2::new(target.x, 13.0 - target.y) - ball.at.vec())],
        &[degrees(ball.velocity.vec())],
    );
    lab.change(|step, _| step.seconds = 3.0);
    assert_eq!(lab.sides[0].trial.rebounds[1].block, Some(BlockId(1)));
}

#[test]
fn a_flat_paddle_gives_one_heading_and_facets_give_three() {
    assert_close(headings(&lab("A flat", 1), 0), &[75.0; 3]);
    let mut fanned = headings(&lab("A flat", 2), 0);
    fanned.sort_by(f64::total_cmp);
    assert_close(fanned, &[50.0, 90.0, 130.0]);
}

#[test]
fn steering_ignores_the_way_the_ball_came_and_is_named() {
    let mut lab = lab("Steering", 2);
    assert_close(
        [headings(&lab, 0), headings(&lab, 1), vec![degrees(first(&lab, 0).mirror())]].concat(),
        &[60.0, 110.0, 110.0],
    );
    assert!(first(&lab, 0).turns[0].0 == "Paddle steering" && first(&lab, 1).turns.is_empty());
    lab.change(|_, scene| scene.balls[0] = Ball::new([5.875, 7.0], [4.0, -4.0]));
    assert_close(headings(&lab, 0), &[60.0]);
}

#[test]
fn a_flat_ball_hardly_climbs_and_the_clamp_and_the_guard_are_named() {
    assert_close(
        [lab("Why clamp", 1).sides[0].trial.tracks[0].at(6.0).y - 2.0],
        &[72.0 * 4_f64.to_radians().sin()],
    );
    let mut both = lab("Why clamp", 2);
    assert_close([headings(&both, 0)[0], headings(&both, 1)[0]], &[176.0, 150.0]);
    assert!(
        both.sides[1]
            .trial
            .rebounds
            .iter()
            .any(|rebound| rebound.normal == DVec2::NEG_Y && rebound.time < 3.0)
    );
    both.change(|_, scene| scene.rules.loop_guard = Some(0.5));
    let rules =
        |side: usize| first(&both, side).turns.iter().map(|turn| turn.0).collect::<Vec<_>>();
    assert_eq!([rules(0), rules(1)], [vec!["Loop guard"], vec!["Angle clamp", "Loop guard"]]);
}

#[test]
fn the_arcade_rule_and_the_true_normal_disagree_at_a_corner() {
    let lab = lab("The arcade", 2);
    assert_close(
        [degrees(first(&lab, 0).normal), headings(&lab, 0)[0], headings(&lab, 1)[0]],
        &[240.0, 270.0, 330.0],
    );
    assert_eq!(first(&lab, 1).turns[0].0, "Arcade rule");
}

#[test]
fn a_stepped_ball_tunnels_unless_it_is_capped_or_swept() {
    let hits_wall = |lab: &Lab, side: usize| {
        lab.sides[side].trial.rebounds.iter().any(|rebound| rebound.block.is_some())
    };
    let [capped, swept] = [2, 3].map(|step| lab("Tunnelling", step));
    assert_eq!(
        [hits_wall(&capped, 0), hits_wall(&capped, 1), hits_wall(&swept, 1)],
        [false, true, true]
    );
    assert_eq!(
        (capped.sides[1].trial.speeds[0][1], swept.sides[0].trial.passages[0].why.as_str()),
        (2.5, "by tunnelling")
    );
}

#[test]
fn one_cell_of_the_matrix_decides_and_is_named() {
    let lab = lab("Layers", 2);
    assert_eq!([0, 1].map(|side| first(&lab, side).block), [Some(BlockId(1)), Some(BlockId(0))]);
    assert!(
        lab.sides[0].trial.passages[0].why == "ball × glass is off"
            && lab.sides[1].trial.passages.is_empty()
    );
}

#[test]
fn debris_is_cleaned_up() {
    assert_eq!(lab("Cleaning", 1).sides[0].trial.census.last().unwrap()[1..], [1.0, 9.0]);
}

#[test]
fn flat_mirrors_keep_a_fan_together_and_round_ones_scatter_it() {
    let spread = |step: usize| {
        let last_way = |track: &Track| {
            track.corners[track.corners.len() - 1].1 - track.corners[track.corners.len() - 2].1
        };
        let ways: Vec<DVec2> = lab("Chaos", step).sides[0].fan.iter().map(last_way).collect();
        ways.iter()
            .flat_map(|a| ways.iter().map(|b| a.angle_to(*b).to_degrees()))
            .fold(0.0, f64::max)
    };
    assert_close([spread(1)], &[0.6]);
    assert!(spread(2) > 90.0);
}

#[test]
fn the_csv_and_the_svg_give_the_angles_that_geometry_does_and_keep_a_prediction_hidden() {
    // Along (3, -4) onto a mirror at 10 degrees: atan(3 / 4) - 10 from its normal.
    let mut scene = plain_scene();
    scene.blocks.get_mut(BlockId(0)).unwrap().angle = 10.0;
    let mut lab = Lab::new(Document::new(Lesson::of_scene("<b>", scene)));
    lab.change(|step, _| step.bounces = 1);
    let outputs = |lab: &Lab| {
        (String::from_utf8(lab.csv()).unwrap(), Diagram::to_svg(&lab.diagrams(), "<b>").finish())
    };
    let (csv, svg) = outputs(&lab);
    assert!(
        csv.lines()
            .nth(1)
            .unwrap()
            .contains(",10.000,26.870,26.870,306.870,73.130,73.130,5.000,5.000,"),
        "{csv}"
    );
    assert!(svg.matches(">26.9°<").count() == 2 && svg.contains("&lt;b&gt;"));

    lab.toggle(Aid::Predict);
    lab.guess(first(&lab, 0).at + DVec2::Y);
    lab.seek(99.0);
    let (csv, svg) = outputs(&lab);
    assert!(
        csv.lines().count() == 1
            && svg.matches("26.9°").count() == 1
            && lab.time() == first(&lab, 0).time
    );
    lab.reveal();
    assert!(outputs(&lab).1.contains("guess 1: 16.9° off"));
}

#[test]
fn playing_pauses_on_each_bounce_and_no_level_ends_in_the_lab() {
    let mut lab = Lab::new(Document::new(Lesson::of_scene(
        "",
        crate::sim::tests::level("blocks: [(at: (14, 10.5))]"),
    )));
    (lab.pauses_on_bounce, lab.speed) = (true, 0.01);
    lab.play_or_pause();
    lab.advance(0.2);
    assert_eq!(lab.time(), 0.002);
    (0..1_000).for_each(|_| lab.advance(0.2));
    assert!(!lab.is_playing && lab.time() == first(&lab, 0).time);
    lab.seek(99.0);
    assert!(lab.time() > 1.0 && lab.sides[0].world.outcome() == crate::sim::Outcome::Running);
}

#[test]
fn only_editing_changes_the_lesson_and_that_can_be_undone() {
    let mut lab = lab("Equal", 1);
    lab.aim(0, 280.0);
    lab.commit();
    assert!(!lab.document.has_unsaved_changes() && lab.rows().len() == 2);
    lab.reset();
    lab.set_editing(true);
    assert!(!lab.document.has_unsaved_changes());
    lab.add_mirror(Shape::Circle(1.0));
    lab.commit();
    assert!(lab.document.has_unsaved_changes() && lab.lesson().scene_of(0).blocks.len() == 2);
    lab.undo();
    assert!(!lab.document.has_unsaved_changes() && lab.scene().blocks.len() == 1);
}
