//! Curved walls and rays, against optics and the theory of billiards.

use std::f64::consts::PI;

use super::*;
use crate::geometry::direction;
use crate::level::Ball;

/// Where a ray that falls at `offset` from the axis x = 12 crosses that axis after its first bounce.
fn crossing(mirror: &str, offset: f64) -> f64 {
    let mut world = world(&format!(
        r#"paddle: None, blocks: [(kind: "steel", {mirror})], balls: [(at: ({}, 25), velocity: (0, -37), radius: Some(0))]"#,
        12.0 + offset
    ));
    let hit = bounces(&play(&mut world, 1.0))[0];
    hit.at.y + (12.0 - hit.at.x) * hit.velocity.y / hit.velocity.x
}

#[test]
fn a_parabola_brings_parallel_rays_to_its_focus() {
    for offset in [-7.5, -3.0, -0.25, 0.5, 2.0, 6.0] {
        assert!(
            (crossing("at: (12, 3), shape: Parabola(focus: 4, width: 16)", offset) - 7.0).abs()
                < 1e-9,
            "{offset}"
        );
    }
}

/// A ray with an angle of incidence i crosses the axis R / (2 cos i) from the centre.
#[test]
fn a_circle_has_spherical_aberration() {
    for offset in [-7.0, -3.0, 0.5, 2.0, 6.0_f64] {
        let expected = 13.0 - 10.0 / (2.0 * (1.0 - (offset / 10.0).powi(2)).sqrt());
        let found = crossing("at: (12, 13), angle: 270, shape: Arc(radius: 10, span: 100)", offset);
        assert!((found - expected).abs() < 1e-9, "{offset}");
    }
}

#[test]
fn an_ellipse_sends_a_ray_from_one_focus_through_the_other() {
    for degrees in [20.0, 77.0, 135.0, 200.0, 310.0] {
        let DVec2 { x, y } = direction(degrees) * 30.0;
        let mut world = world(&format!(
            r#"blocks: [(kind: "steel", at: (12, 13), shape: Ellipse(width: 20, height: 12))], balls: [(at: (4, 13), velocity: ({x}, {y}), radius: Some(0))]"#
        ));
        let hit = bounces(&play(&mut world, 1.0))[0];
        assert!(hit.velocity.normalize().perp_dot(DVec2::new(20.0, 13.0) - hit.at).abs() < 1e-9);
    }
}

/// In any ergodic billiard it is pi times the area over the perimeter. One ray's mean scatters by 0.4%,
/// so there are six. They also have to stay inside, at the four joins too.
#[test]
fn the_mean_free_path_in_a_stadium() {
    let mut world = world(
        r#"paddle: None, balls: [(at: (11, 12), velocity: (800, 600), radius: Some(0)), (at: (11, 12), velocity: (600, 800), radius: Some(0)),
            (at: (9, 14), velocity: (960, 280), radius: Some(0)), (at: (9, 14), velocity: (280, 960), radius: Some(0)),
            (at: (15, 11), velocity: (936, 352), radius: Some(0)), (at: (15, 11), velocity: (352, 936), radius: Some(0))], blocks: [
            (kind: "steel", at: (16, 13), shape: Arc(radius: 4, span: 180)), (kind: "steel", at: (8, 13), angle: 180, shape: Arc(radius: 4, span: 180)),
            (kind: "steel", at: (12, 17.5), shape: Rect(8, 1)), (kind: "steel", at: (12, 8.5), shape: Rect(8, 1))]"#,
    );
    let hits = bounces(&play(&mut world, 1_000.0));
    assert!(hits.iter().all(|hit| hit.with == Surface::Block));
    let (found, expected) =
        (6.0 * 1e3 * 1e3 / hits.len() as f64, PI * (16.0 * PI + 64.0) / (8.0 * PI + 16.0));
    assert!((found / expected - 1.0).abs() < 0.005, "{found} against {expected}");
}

#[test]
fn no_ball_gets_through_a_curve_of_no_thickness_at_a_hundred_diameters_a_step() {
    type Inside = fn(DVec2) -> bool;
    let in_ellipse: Inside = |at| (at / DVec2::new(9.0, 3.0)).length() < 1.0;
    let cages: [(&str, Inside); 4] = [
        ("shape: Arc(radius: 6, span: 360)", |at| at.length() < 6.0),
        ("shape: Ellipse(width: 18, height: 6)", in_ellipse),
        ("shape: Arc(radius: 6, span: 360), spin: 100", |at| at.length() < 6.0),
        ("shape: Parabola(focus: 2, width: 26)", |at| at.y > at.x * at.x / 8.0),
    ];
    for (curve, is_inside) in cages {
        let mut level = level(&format!(
            r#"paddle: None, field: (floor: Solid), blocks: [(kind: "steel", at: (12, 13), {curve})]"#
        ));
        let velocities = (0..20).map(|n| direction(f64::from(n) * 17.3) * 5_000.0);
        level.balls =
            velocities.map(|velocity| Ball::new([12.5, 14.5], Point::of(velocity))).collect();
        let mut world = start(&level);
        for _ in 0..200 {
            world.step(Input::default());
            assert!(
                world.balls().all(|ball| is_inside(ball.at.vec() - DVec2::new(12.0, 13.0))),
                "{curve}"
            );
        }
        assert_eq!(world.ball_count(), 20);
    }
}

#[test]
fn a_stretched_arc_paddle_keeps_its_height() {
    let mut world = world(
        r#"paddle: Some((parts: [(shape: Arc(radius: 4, span: 60), angle: 90, at: (0, -3.5))])), power_ups: {"wide": (effects: [PaddleWidth(2)])}"#,
    );
    give(&mut world, "wide");
    play(&mut world, 1.0);
    assert_near(world.paddle_bounds().unwrap().size(), [8.0, 4.0 - 12_f64.sqrt()], 1e-9);
}

#[test]
fn the_loop_guard_frees_a_ball_that_circles_inside_a_ring_with_no_force() {
    // The ball starts against the inside of the ring, along its tangent.
    let mut world = world(
        r#"paddle: None, rules: (clamp: None, loop_guard: Some(1)), balls: [(at: (16.75, 13), velocity: (0, 10))],
        blocks: [(kind: "steel", at: (12, 13), shape: Arc(radius: 5, span: 360, thickness: 0))]"#,
    );
    assert_eq!(
        count!(play(&mut world, 2.5), EventKind::Bounce { .. } | EventKind::LoopGuard { .. }),
        0
    );
    assert_eq!(count!(play(&mut world, 0.6), EventKind::LoopGuard { .. }), 1);
}
