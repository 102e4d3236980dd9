use super::*;
use crate::geometry::direction;
use crate::level::{Ball, Block, Shape};
use crate::sim::random::Random;

const BILLIARD: &str = "field: (floor: Solid), paddle: None";

const MIXED_BLOCKS: &str = r#"blocks: [
    (kind: "steel", at: (6, 7), shape: Circle(2.5)),
    (kind: "steel", at: (17, 18), shape: Circle(3)),
    (kind: "steel", at: (17, 6), shape: Rect(4, 1), angle: 30),
    (kind: "steel", at: (6, 18), shape: Polygon([(-2, 0), (1, 0), (1, 4)]))]"#;

#[test]
fn speed_does_not_drift() {
    let mut world =
        world(&format!("{BILLIARD}, {MIXED_BLOCKS}, balls: [(at: (12, 3), velocity: (90, 120))]"));
    let hits = bounces(&play(&mut world, 60.0));
    assert!(hits.len() > 500);
    assert!(hits.iter().all(|hit| (hit.velocity.length() - 150.0).abs() < 1e-12));
}

#[test]
fn a_hundred_wall_bounces_follow_the_unfolded_straight_line() {
    let mut world =
        world(&format!("{BILLIARD}, balls: [(at: (12.3, 3.1), velocity: (9.7, 11.3))]"));
    let mut walls = 0;
    while walls < 100 {
        walls += bounces(world.step(Input::default())).len();
    }
    let fold = |free: f64, side: f64| {
        let span = side - 0.5;
        0.25 + span - ((free - 0.25).rem_euclid(2.0 * span) - span).abs()
    };
    let time = world.time();
    assert_near(
        ball(&world).at,
        [fold(12.3 + 9.7 * time, 24.0), fold(3.1 + 11.3 * time, 26.0)],
        1e-9 * 0.5,
    );
}

fn steel(at: DVec2, shape: Shape, angle: f64) -> Block {
    Block { shape, angle, ..Block::new("steel", Point::of(at)) }
}

/// The first bounce of each shot at a row of ten blocks, and at one slab of the same size.
fn row_and_slab(rule: &str, angle: f64) -> [Vec<Bounced>; 2] {
    let (centre, along) = (DVec2::new(40.0, 40.0), direction(angle));
    let mut random = Random(7);
    let shots: Vec<Ball> = (0..10_000)
        .map(|shot| {
            // Every other shot is aimed at a seam, to within a hair or exactly.
            let hair = random.between(-1.0, 1.0) * 0.1_f64.powi(shot % 19);
            let seam = 2.0 * random.between(-4.49, 4.49).round();
            let x = if shot % 2 == 0 { seam + hair } else { random.between(-9.9, 9.9) };
            let way = direction(angle + random.between(2.0, 178.0));
            let target = centre + along * x - along.perp() * 0.75;
            Ball::new(Point::of(target - way * 3.0), Point::of(way * 15.0))
        })
        .collect();
    let row = (0..10)
        .map(|n| steel(centre + along * (f64::from(n) * 2.0 - 9.0), Shape::default(), angle))
        .collect();
    let slab = [steel(centre, Shape::Rect(20.0, 1.0), angle)].into_iter().collect();
    [row, slab].map(|blocks| {
        let base = level(&format!(
            "field: (size: (80, 80)), paddle: None, rules: (clamp: None, bounce: {rule})"
        ));
        let mut events = play(&mut start(&Level { blocks, balls: shots.clone(), ..base }), 0.5);
        events.sort_by_key(|event| {
            if let EventKind::Bounce { ball, .. } = event.kind { ball.0 } else { 0 }
        });
        bounces(&events)
    })
}

#[test]
fn abutting_blocks_reflect_as_one_slab() {
    for (rule, angle, tolerance) in
        [("Mirror", 0.0, 0.0), ("Axis", 0.0, 0.0), ("Mirror", 33.0, 1e-11)]
    {
        let [row, slab] = row_and_slab(rule, angle);
        assert_eq!((row.len(), slab.len()), (10_000, 10_000));
        for (row, slab) in row.iter().zip(&slab) {
            assert_near(row.at, slab.at.into(), tolerance);
            assert_near(row.velocity, slab.velocity.into(), tolerance);
        }
    }
}

#[test]
fn the_mean_free_path_is_pi_times_area_over_perimeter() {
    use std::f64::consts::PI;
    let mut level = level(&format!("{BILLIARD}, {MIXED_BLOCKS}"));
    level.balls = (0..20)
        .map(|n| Ball::new([12.0, 12.0], Point::of(direction(f64::from(n) * 17.3 + 1.0) * 1000.0)))
        .collect();
    // Each obstacle as (area, perimeter), then grown by the ball's radius with Steiner's formula.
    let obstacles = [(PI * 6.25, PI * 5.0), (PI * 9.0, PI * 6.0), (4.0, 10.0), (6.0, 12.0)];
    let area = 23.5 * 25.5 - obstacles.iter().map(|(a, p)| a + p * 0.25 + PI * 0.0625).sum::<f64>();
    let perimeter =
        2.0 * (23.5 + 25.5) + obstacles.iter().map(|(_, p)| p + 2.0 * PI * 0.25).sum::<f64>();
    let mut world = start(&level);
    let hits: usize = (0..10_000).map(|_| world.step(Input::default()).len()).sum();
    let measured = 20.0 * 1000.0 * 100.0 / hits as f64;
    assert!((measured / (PI * area / perimeter) - 1.0).abs() < 0.01, "{measured}");
}

#[test]
fn a_head_on_collision_follows_the_textbook_formula() {
    let mut level = level(
        "balls: [(at: (5, 9), velocity: (4, 0), mass: Some(3)), (at: (8, 9), velocity: (-1, 0))]",
    );
    level.layers.set("ball", "ball", true);
    let hits = bounces(&play(&mut start(&level), 1.0));
    // ((m1 - m2) u1 + 2 m2 u2) / (m1 + m2) and its mirror image, after closing 2.5 at 5 a second.
    assert_near(hits[0].velocity, [1.5, 0.0], 1e-12);
    assert_near(hits[1].velocity, [6.5, 0.0], 1e-12);
    assert!((hits[0].t - 0.5).abs() < 1e-12);
}

#[test]
fn collisions_between_balls_conserve_momentum_and_energy() {
    let mut level = level("field: (size: (2000, 2000)), paddle: None");
    level.layers.set("ball", "ball", true);
    let mut random = Random(3);
    for n in 0..144 {
        let offset = DVec2::new(f64::from(n % 12) - 5.5, f64::from(n / 12) - 5.5) * 1.5;
        let velocity = -offset + direction(random.between(0.0, 360.0)) * 3.0;
        let (radius, mass) = (Some(random.between(0.2, 0.7)), Some(random.between(0.1, 10.0)));
        level.balls.push(Ball {
            radius,
            mass,
            ..Ball::new(Point::of(offset + 1000.0), Point::of(velocity))
        });
    }
    let totals = |world: &World| {
        let each = world
            .balls()
            .zip(&level.balls)
            .map(|(ball, listed)| (ball.velocity.vec(), listed.mass.unwrap()));
        each.fold((DVec2::ZERO, 0.0), |(p, e), (v, m)| {
            (p + v * m, e + m * v.length_squared() / 2.0)
        })
    };
    let mut world = start(&level);
    let (momentum, energy) = totals(&world);
    assert!(bounces(&play(&mut world, 5.0)).len() > 1000);
    assert_near(totals(&world).0, momentum.into(), 1e-10);
    assert!((totals(&world).1 / energy - 1.0).abs() < 1e-13);
}

#[test]
fn a_spinning_bar_is_met_at_the_time_that_geometry_gives() {
    let mut world = world(
        r#"blocks: [(kind: "steel", at: (12, 12), shape: Rect(10, 0.5), spin: 90)], balls: [(at: (12, 16), velocity: (0, 0))]"#,
    );
    // The bar's face is 0.5 from the ball's centre when 4 cos(angle) = 0.5.
    let first = bounces(&play(&mut world, 1.0))[0];
    assert!((first.t - (0.5_f64 / 4.0).acos().to_degrees() / 90.0).abs() < 1e-9);
}

#[test]
fn an_orbiting_disc_is_met_at_the_time_that_geometry_gives() {
    let mut world = world(
        r#"blocks: [(kind: "steel", at: (16, 12), shape: Circle(1), motion: Some(Orbit(around: (-4, 0), rate: 45)))],
        balls: [(at: (12, 16), velocity: (0, 0))]"#,
    );
    // The chord between the centres is 1.25 when they are 2 asin(1.25 / 8) apart on the orbit.
    let first = bounces(&play(&mut world, 2.0))[0];
    assert!((first.t - (90.0 - 2.0 * (1.25_f64 / 8.0).asin().to_degrees()) / 45.0).abs() < 1e-9);
}

#[test]
fn a_moving_block_reflects_in_its_own_frame_and_the_speed_is_restored() {
    let mut world = world(
        r#"blocks: [(kind: "steel", at: (12, 12), shape: Rect(20, 1), motion: Some(Path(through: [(0, -8)], speed: 2)))],
        balls: [(at: (5, 5.25), velocity: (3, 4))]"#,
    );
    // They close 6 at 4 + 2 a second. In the block's frame 6 up becomes 6 down, which is 8 down.
    let first = bounces(&play(&mut world, 1.1))[0];
    assert!((first.t - 1.0).abs() < 1e-10);
    assert_near(first.velocity, (DVec2::new(3.0, -8.0).normalize() * 5.0).into(), 1e-12);
}

#[test]
fn paths_go_back_the_way_they_came_or_close_their_loop() {
    let place_at_nine = |closed: bool| {
        let mut world = world(&format!(
            "blocks: [(at: (5, 10), motion: Some(Path(through: [(4, 0), (4, 3)], speed: 1, closed: {closed})))]"
        ));
        play(&mut world, 9.0);
        world.blocks().next().unwrap().at
    };
    assert_near(place_at_nine(false), [9.0, 11.0], 1e-12);
    assert_near(place_at_nine(true), [9.0 - 2.0 * 0.8, 13.0 - 2.0 * 0.6], 1e-12);
}
