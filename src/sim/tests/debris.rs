use super::*;
use crate::level::{Block, Shape};
use crate::sim::blocks::Hit;
use crate::sim::common::{Cap, caps};

/// Destroys every breakable block as if by a hit with this velocity through its centre.
pub(super) fn shatter(world: &mut World, velocity: DVec2) {
    let blocks: Vec<_> =
        world.blocks().filter(|block| block.kind.breakable).map(|b| (b.id, b.at.vec())).collect();
    world.blocks.make_sandbox();
    for (id, from) in blocks {
        let inward = velocity.normalize_or_zero();
        world.strike(
            id,
            &Hit {
                time: world.time(),
                hits: 9,
                breaker: None,
                explodes: false,
                from,
                inward,
                velocity,
            },
        );
    }
}

fn with_cells(fields: &str, cells: &[&str]) -> Level {
    let mut level = level(fields);
    cells.iter().for_each(|other| level.layers.set("debris", other, true));
    level
}

#[test]
fn a_destroyed_block_is_flung_and_spun_and_sails_through_the_wall() {
    let mut world = world(
        "blocks: [(at: (21, 20)), (at: (2, 2))], balls: [(at: (19, 20.3), velocity: (15, 0))]",
    );
    play(&mut world, 1.0);
    let piece = world.debris().next().unwrap();
    // Hit above its centre and pushed to the right, it turns clockwise.
    assert!(piece.at.x > 25.0 && piece.angle < -10.0, "{piece:?}");
    play(&mut world, 1.0);
    assert_eq!(world.debris().count(), 0);
}

#[test]
fn debris_falls_under_its_gravity_and_ends_with_its_lifetime() {
    let mut world = world("debris: Some((gravity: 2, lifetime: 3)), blocks: [(at: (5, 20))]");
    shatter(&mut world, DVec2::ZERO);
    play(&mut world, 2.9);
    // Half of g t squared, to within one step's fall.
    assert_near(world.debris().next().unwrap().at, [5.0, 20.0 - 2.9 * 2.9], 0.058);
    play(&mut world, 0.2);
    assert_eq!(world.debris().count(), 0);
}

#[test]
fn with_no_debris_blocks_vanish() {
    let mut world = world("debris: None, blocks: [(at: (5, 20))]");
    shatter(&mut world, DVec2::Y);
    assert_eq!((world.blocks().count(), world.debris().count()), (0, 0));
}

#[test]
fn debris_rebounds_to_the_square_of_its_restitution() {
    let fields = "field: (floor: Solid), debris: Some((restitution: 0.5)), blocks: [(at: (5, 17), shape: Circle(1))]";
    let mut world = start(&with_cells(fields, &["wall"]));
    shatter(&mut world, DVec2::ZERO);
    play(&mut world, 1.4);
    let heights = (0..100).map(|_| {
        world.step(Input::default());
        world.debris().next().unwrap().at.y
    });
    assert!((heights.fold(0.0, f64::max) - (1.0 + 16.0 * 0.25)).abs() < 0.15);
}

#[test]
fn a_ball_and_a_piece_share_their_momentum() {
    let fields = "debris: Some((gravity: 0, restitution: 1, density: 1.5)), blocks: [(at: (8, 10))], balls: [(at: (3, 10), velocity: (8, 0))]";
    let mut world = start(&with_cells(fields, &["ball"]));
    shatter(&mut world, DVec2::ZERO);
    play(&mut world, 0.6);
    // An elastic hit of mass 1 on mass 3.
    assert_near(ball(&world).velocity, [-4.0, 0.0], 1e-9);
    assert_near(world.debris.pieces()[0].leg().velocity, [4.0, 0.0], 1e-9);
}

#[test]
fn a_heap_of_debris_comes_to_rest_and_stays_exactly_still() {
    let fields = r#"field: (size: (12, 26), floor: Solid), paddle: None, debris: Some((lifetime: 99)),
        blocks: [(kind: "steel", at: (6, 3), shape: Rect(3, 1), angle: 20)]"#;
    let mut level = with_cells(fields, &["wall", "block", "debris"]);
    let triangle = Shape::Polygon([[-0.8, 0.0], [0.8, 0.0], [0.0, 1.2]].map(Point::from).into());
    let shapes = [Shape::default(), Shape::Circle(0.6), triangle, Shape::default()];
    for n in 0..40_u32 {
        let at = [f64::from(n % 5) * 2.3 + 1.4, f64::from(n / 5) * 2.3 + 7.0];
        level.blocks.push(Block {
            shape: shapes[n as usize % 4].clone(),
            angle: f64::from(n * 37),
            ..Block::new("block", at)
        });
    }
    let mut world = start(&level);
    shatter(&mut world, DVec2::new(6.0, 2.0));
    play(&mut world, 12.0);
    let poses =
        |world: &World| world.debris().map(|piece| (piece.at, piece.angle)).collect::<Vec<_>>();
    let rested = poses(&world);
    play(&mut world, 3.0);
    assert_eq!((rested.len(), poses(&world)), (40, rested));

    let bodies: Vec<_> =
        world.debris.pieces().iter().map(|piece| piece.placed_body(world.time())).collect();
    for (index, body) in bodies.iter().enumerate() {
        let bounds = body.bounds();
        assert!(
            bounds.min.min_element() > -0.05 && bounds.max.x < 12.05 && bounds.max.y < 12.0,
            "{bounds:?}"
        );
        assert!(
            bodies[..index]
                .iter()
                .all(|other| crate::geometry::manifold(body, other).separation > -0.1)
        );
    }
}

#[test]
fn resting_debris_falls_when_what_it_lies_on_is_erased() {
    let mut level = with_cells(
        r#"blocks: [(kind: "steel", at: (5, 10), shape: Rect(6, 1)), (at: (5, 12))]"#,
        &["block"],
    );
    let mut world = start(&level);
    shatter(&mut world, DVec2::ZERO);
    play(&mut world, 2.0);
    assert_near(world.debris().next().unwrap().at, [5.0, 11.0], 0.01);
    level.blocks.remove(crate::level::BlockId(0));
    level.blocks.push(Block::new("block", [20.0, 20.0]));
    world.set_level(&level);
    play(&mut world, 0.5);
    assert!(world.debris().next().unwrap().at.y < 9.0);
}

#[test]
fn debris_past_the_cap_replaces_the_oldest() {
    let mut level = level("field: (size: (100, 100))");
    level.blocks = (0..600)
        .map(|n| Block::new("block", [f64::from(n % 40) * 2.0 + 1.0, f64::from(n / 40) + 50.0]))
        .collect();
    let mut world = start(&level);
    shatter(&mut world, DVec2::ZERO);
    assert_eq!(count!(world.step(Input::default()), EventKind::CapReached { cap: Cap::Debris }), 1);
    assert_eq!(world.debris().count(), caps::DEBRIS);
}
