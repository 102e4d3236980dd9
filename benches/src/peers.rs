//! The same scenes in rapier2d, the two ways that a game would use it.

use carom::level::{Block, Motion, Point, Shape};
use carom::{Input, Level, World};
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude::*;

use crate::scene::RADIUS;

const STEP: f32 = 0.01;

fn vector(point: Point) -> Vector {
    Vector::new(point.x as f32, point.y as f32)
}

fn elastic(collider: ColliderBuilder) -> ColliderBuilder {
    collider.restitution(1.0).friction(0.0)
}

/// With `origin` as its body's place. A curve is a polyline around it, within 0.005.
fn collider_of(block: &Block, origin: Vector) -> ColliderBuilder {
    let collider = match block.shape {
        Shape::Rect(width, height) => {
            ColliderBuilder::cuboid(width as f32 / 2.0, height as f32 / 2.0)
        }
        _ => {
            let outline = block.shape.outline(Point::default(), block.angle);
            ColliderBuilder::polyline(
                outline.iter().chain(&outline[..1]).copied().map(vector).collect(),
                None,
            )
        }
    };
    elastic(collider).translation(vector(block.at) - origin)
}

fn walled_world(level: &Level, surface: fn(ColliderBuilder) -> ColliderBuilder) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = vector(level.gravity);
    world.integration_parameters.dt = STEP;
    let half = vector(level.field.size) / 2.0;
    let walls = [-1.0, 1.0].into_iter().flat_map(|side| {
        [
            (Vector::new(half.x + side * (half.x + 1.0), half.y), Vector::new(1.0, half.y + 2.0)),
            (Vector::new(half.x, half.y + side * (half.y + 1.0)), Vector::new(half.x + 2.0, 1.0)),
        ]
    });
    for (centre, half) in walls {
        world.insert_collider(
            surface(ColliderBuilder::cuboid(half.x, half.y)).translation(centre),
            None,
        );
    }
    world
}

/// The walls and the blocks that do not move. A breakable one has `user_data` 1.
fn fixed_world(level: &Level) -> PhysicsWorld {
    let mut world = walled_world(level, elastic);
    for (_, block) in
        level.blocks.iter().filter(|(_, block)| block.motion.is_none() && block.group.is_none())
    {
        let is_breakable = level.kinds.get(&block.kind).unwrap().breakable;
        world
            .insert_collider(collider_of(block, Vector::ZERO).user_data(is_breakable.into()), None);
    }
    world
}

/// A group is one kinematic body, and so is a block that orbits. Returns each of those blocks with
/// its orbit's centre, and its turn in one step.
fn add_movers(level: &Level, world: &mut PhysicsWorld) -> Vec<(RigidBodyHandle, Vector, Vector)> {
    for (_, group) in level.groups.iter() {
        let (pivot, spin) = (vector(group.pivot), group.spin.to_radians() as f32);
        let body = world.insert_body(
            RigidBodyBuilder::kinematic_velocity_based().translation(pivot).angvel(spin),
        );
        for (_, block) in level.blocks.iter() {
            world.insert_collider(collider_of(block, pivot), Some(body));
        }
    }
    let orbits = level.blocks.iter().filter_map(|(_, block)| {
        let Some(Motion::Orbit { around, rate, .. }) = block.motion else { return None };
        let at = vector(block.at);
        let (body, _) = world.insert(
            RigidBodyBuilder::kinematic_position_based().translation(at),
            collider_of(block, at),
        );
        Some((body, at + vector(around), Vector::from_angle(rate.to_radians() as f32 * STEP)))
    });
    orbits.collect()
}

/// Restitution 1, friction 0, CCD on, rotation locked. A paddle follows the first ball, which breaks
/// what it touches.
pub fn rigid_bodies(level: &Level) -> impl FnMut() + use<> {
    let mut world = fixed_world(level);
    let orbits = add_movers(level, &mut world);
    let meets = if level.layers.collides("ball", "ball") { Group::ALL } else { !Group::GROUP_2 };
    let groups = InteractionGroups::new(Group::GROUP_2, meets, InteractionTestMode::And);
    let add_ball = |ball: &carom::level::Ball| {
        let body =
            RigidBodyBuilder::dynamic().translation(vector(ball.at)).linvel(vector(ball.velocity));
        let collider = elastic(ColliderBuilder::ball(RADIUS as f32)).collision_groups(groups);
        world.insert(body.ccd_enabled(true).lock_rotations().can_sleep(false), collider)
    };
    let balls: Vec<_> = level.balls.iter().map(add_ball).collect();
    let paddle = level.paddle.as_ref().map(|paddle| {
        let body = RigidBodyBuilder::kinematic_position_based().translation(vector(paddle.at));
        world.insert(body, elastic(ColliderBuilder::cuboid(2.0, 0.25))).0
    });
    let mut steps = 0;
    move || {
        for &(body, centre, turn) in &orbits {
            let body = &mut world.bodies[body];
            body.set_next_kinematic_translation(centre + turn.rotate(body.translation() - centre));
        }
        world.step();
        if let Some(paddle) = paddle {
            let under = Vector::new(
                world.bodies[balls[0].0].translation().x,
                world.bodies[paddle].translation().y,
            );
            world.bodies[paddle].set_next_kinematic_translation(under);
            let touching =
                world.contact_pairs_with(balls[0].1).filter(|pair| pair.has_any_active_contact());
            let mut touched = touching.flat_map(|pair| [pair.collider1, pair.collider2]);
            let broken =
                touched.find(|&one| world.colliders.get(one).is_some_and(|one| one.user_data == 1));
            drop(touched);
            broken.into_iter().for_each(|block| _ = world.remove_collider(block));
        }
        steps += 1;
        if steps == 20 {
            // A peer whose balls had stopped would be timed at doing nothing.
            let moving =
                balls.iter().filter(|(ball, _)| world.bodies[*ball].linvel().length() > 5.0);
            assert!(moving.count() * 10 >= 7 * balls.len());
        }
    }
}

/// The pieces of a level that blows up at once, as they set off in Carom, with its friction and restitution.
pub fn rubble(level: &Level) -> impl FnMut() + use<> {
    let mut loose = level.clone();
    ["debris", "wall"].into_iter().for_each(|other| loose.layers.set("debris", other, false));
    let mut ours = World::new(&loose, 0).unwrap();
    let [first, second] = [(); 2].map(|()| {
        ours.step(Input::default());
        ours.debris().map(|piece| vector(piece.at)).collect::<Vec<_>>()
    });
    assert_eq!(first.len(), 480);
    let surface = |collider: ColliderBuilder| collider.friction(0.5).restitution(0.3);
    let mut world = walled_world(level, surface);
    world.gravity = Vector::new(0.0, -20.0);
    for (from, to) in first.into_iter().zip(second) {
        let body = RigidBodyBuilder::dynamic().translation(from).linvel((to - from) / STEP);
        world.insert(body, surface(ColliderBuilder::cuboid(0.5, 0.25)));
    }
    move || world.step()
}

/// One shape cast for each ball in each step, and another after each bounce.
pub fn shape_casts(level: &Level) -> impl FnMut() + use<> {
    let mut world = fixed_world(level);
    world.step();
    let mut balls: Vec<(Vector, Vector)> =
        level.balls.iter().map(|ball| (vector(ball.at), vector(ball.velocity))).collect();
    let (shape, mut steps, mut bounces) = (Ball::new(RADIUS as f32), 0_u64, 0_u64);
    move || {
        let queries = world.query_pipeline();
        for (at, velocity) in &mut balls {
            steps += 1;
            let mut left = STEP;
            for _ in 0..8 {
                let options = ShapeCastOptions {
                    stop_at_penetration: false,
                    ..ShapeCastOptions::with_max_time_of_impact(left)
                };
                let Some((_, hit)) =
                    queries.cast_shape(&Pose::from_translation(*at), *velocity, &shape, options)
                else {
                    *at += *velocity * left;
                    break;
                };
                *at += *velocity * hit.time_of_impact;
                *velocity -= hit.normal1 * (2.0 * velocity.dot(hit.normal1));
                left -= hit.time_of_impact;
                bounces += 1;
            }
        }
        // A peer whose balls were stuck would be timed at casting again and again.
        assert!(bounces < 100 + steps / 10);
    }
}
