use super::*;
use crate::analysis::Track;

const CLOSE: f64 = 0.03;

#[test]
fn a_bounce_changes_only_the_part_across_the_wall() {
    let parts = |step: usize| {
        let rebound = first(&lab("velocity-parts", step), 0).clone();
        [rebound.parts_of(rebound.incoming), rebound.parts_of(rebound.outgoing)].concat()
    };
    assert_close([parts(1), parts(2)].concat(), &[-4.0, 3.0, 4.0, 3.0, -4.0, 3.0, 2.0, 3.0], 1e-6);
}

#[test]
fn the_bank_shot_is_aimed_at_the_targets_image_and_reaches_the_target() {
    let lab = lab("bank-shot", 2);
    let (ball, target) = (&lab.scene().balls[0], lab.scene().blocks.values().last().unwrap().at);
    // The ball's centre turns at y = 6.5.
    assert_close(
        [heading(DVec2::new(target.x, 13.0 - target.y) - ball.at.vec())],
        &[heading(ball.velocity.vec())],
        CLOSE,
    );
    assert_eq!(lab.sides[0].trial.tracks[0].stopped_by, Some(BlockId(1)));
}

#[test]
fn a_bounce_is_the_drop_times_the_restitution_squared() {
    assert_close(
        readings(&mut lab("bounce-height", 2), [1.0, 5.0, 8.0], Measure::BounceHeight),
        &[0.64, 3.2, 5.12],
        0.004,
    );
    assert_close(
        readings(&mut lab("bounce-height", 3), [0.4, 0.5, 1.0], Measure::BounceHeight),
        &[0.8, 1.25, 5.0],
        0.004,
    );
}

#[test]
fn momentum_is_kept() {
    let (mut lab, masses) = (lab("momentum", 2), [0.25, 1.0, 4.0]);
    assert_close(
        readings(&mut lab, masses, Measure::MomentumAfter),
        &masses.map(|mass| 3.0 * mass),
        1e-9,
    );
    assert_close(
        readings(&mut lab, masses, Measure::VelocityAfter),
        &masses.map(|mass| 6.0 * mass / (mass + 1.0)),
        1e-9,
    );
}

/// As in Galperin, "Playing pool with π", 2003.
#[test]
fn collisions_count_the_digits_of_pi() {
    assert_eq!(
        readings(&mut lab("pi", 2), [1.0, 100.0, 10_000.0], Measure::Collisions),
        [3.0, 31.0, 314.0]
    );
}

#[test]
fn a_round_table_keeps_its_angle_flat_walls_keep_a_fan_together_and_bumpers_scatter_it() {
    // It starts 1.8 below the centre, going level, and its own centre turns 4.25 from there.
    let angles = Vec::from_iter(
        lab("chaos", 1).sides[0].trial.rebounds.iter().map(|rebound| rebound.angles(false)[0]),
    );
    assert_close(angles, &[(1.8_f64 / 4.25).asin().to_degrees(); 30], 1e-6);
    let spread = |step: usize| {
        let last_way = |track: &Track| {
            track.corners[track.corners.len() - 1].1 - track.corners[track.corners.len() - 2].1
        };
        let ways: Vec<DVec2> = lab("chaos", step).sides[0].fan.iter().map(last_way).collect();
        ways.iter().flat_map(|a| ways.iter().map(|b| degrees_between(*a, *b))).fold(0.0, f64::max)
    };
    assert_close([spread(2)], &[0.6], CLOSE);
    assert!(spread(3) > 90.0);
}

#[test]
fn a_flat_paddle_gives_one_direction_and_facets_give_three() {
    assert_close(headings(&lab("facets", 1), 0), &[75.0; 3], CLOSE);
    let mut fanned = headings(&lab("facets", 2), 0);
    fanned.sort_by(f64::total_cmp);
    assert_close(fanned, &[50.0, 90.0, 130.0], CLOSE);
}

#[test]
fn steering_ignores_the_way_the_ball_came_and_is_named() {
    let mut lab = lab("steering", 2);
    assert_close([headings(&lab, 0), headings(&lab, 1)].concat(), &[60.0, 110.0], CLOSE);
    assert!(first(&lab, 0).turns[0].0 == "Paddle steering" && first(&lab, 1).turns.is_empty());
    assert_close(readings(&mut lab, [5.0, 45.0], Measure::Reflection), &[30.0; 2], CLOSE);
}

#[test]
fn a_flat_ball_hardly_climbs_and_the_clamp_and_the_guard_are_named() {
    assert_close(
        [lab("clamp", 1).sides[0].trial.tracks[0].at(6.0).y - 2.0],
        &[72.0 * 4_f64.to_radians().sin()],
        CLOSE,
    );
    let mut both = lab("clamp", 2);
    assert_close([headings(&both, 0)[0], headings(&both, 1)[0]], &[176.0, 150.0], CLOSE);
    assert!(
        both.sides[1]
            .trial
            .rebounds
            .iter()
            .any(|rebound| rebound.normal == DVec2::NEG_Y && rebound.time < 3.0)
    );
    both.change(|_, setup| setup.scene.rules.loop_guard = Some(0.5));
    let rules =
        |side: usize| first(&both, side).turns.iter().map(|turn| turn.0).collect::<Vec<_>>();
    assert_eq!([rules(0), rules(1)], [vec!["Loop guard"], vec!["Angle clamp", "Loop guard"]]);
}

#[test]
fn the_arcade_rule_and_the_true_normal_disagree_at_a_corner() {
    let lab = lab("arcade-rule", 2);
    assert_close(
        [heading(first(&lab, 0).normal), headings(&lab, 0)[0], headings(&lab, 1)[0]],
        &[240.0, 270.0, 330.0],
        CLOSE,
    );
    assert_eq!(first(&lab, 1).turns[0].0, "Arcade rule");
}

#[test]
fn a_stepped_ball_tunnels_unless_it_is_capped_or_swept_and_only_reveal_says_so() {
    let hits_wall = |lab: &Lab, side: usize| {
        lab.sides[side].trial.rebounds.iter().any(|rebound| rebound.block.is_some())
    };
    let [mut plain, capped, swept] = [1, 2, 3].map(|step| lab("tunnelling", step));
    assert_eq!(
        [hits_wall(&capped, 0), hits_wall(&capped, 1), hits_wall(&swept, 1)],
        [false, true, true]
    );
    assert_eq!(capped.sides[1].trial.speeds[0][1], 2.5);
    assert!(!svg_of(&plain).contains(">tunnelling<"));
    plain.reveal();
    assert!(svg_of(&plain).contains(">tunnelling<"));
}

#[test]
fn one_cell_of_the_matrix_decides_and_is_named() {
    let mut lab = lab("layers", 2);
    assert_eq!([0, 1].map(|side| first(&lab, side).block), [Some(BlockId(1)), Some(BlockId(0))]);
    lab.reveal();
    assert!(svg_of(&lab).contains("ball × glass is off") && lab.sides[1].trial.passages.is_empty());
}

#[test]
fn debris_is_cleaned_up() {
    assert_eq!(lab("clean-up", 2).sides[0].trial.census.last().unwrap()[1..], [1.0, 9.0]);
}
