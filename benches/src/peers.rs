//! The same scenes in rapier2d, the two ways that a game would use it.

use carom::Level;
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude::*;

use crate::scene::RADIUS;

const STEP: f32 = 0.01;

fn vector(point: carom::level::Point) -> Vector {
    Vector::new(point.x as f32, point.y as f32)
}

/// The walls and the blocks.
fn fixed_world(level: &Level) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    world.integration_parameters.dt = STEP;
    let half = vector(level.field.size) / 2.0;
    let walls = [-1.0, 1.0].into_iter().flat_map(|side| {
        [
            (Vector::new(half.x + side * (half.x + 1.0), half.y), Vector::new(1.0, half.y + 2.0)),
            (Vector::new(half.x, half.y + side * (half.y + 1.0)), Vector::new(half.x + 2.0, 1.0)),
        ]
    });
    let blocks = level.blocks.iter().map(|(_, block)| (vector(block.at), Vector::new(1.0, 0.5)));
    for (centre, half) in walls.chain(blocks) {
        let collider = ColliderBuilder::cuboid(half.x, half.y)
            .translation(centre)
            .restitution(1.0)
            .friction(0.0);
        world.insert_collider(collider, None);
    }
    world
}

/// No gravity, restitution 1, friction 0, CCD on, rotation locked.
pub fn rigid_bodies(level: &Level) -> impl FnMut() + use<> {
    let mut world = fixed_world(level);
    let pass_through_each_other =
        InteractionGroups::new(Group::GROUP_2, !Group::GROUP_2, InteractionTestMode::And);
    for ball in &level.balls {
        let body =
            RigidBodyBuilder::dynamic().translation(vector(ball.at)).linvel(vector(ball.velocity));
        let collider = ColliderBuilder::ball(RADIUS as f32).restitution(1.0).friction(0.0);
        world.insert(
            body.ccd_enabled(true).lock_rotations().can_sleep(false),
            collider.collision_groups(pass_through_each_other),
        );
    }
    let mut steps = 0;
    move || {
        world.step();
        steps += 1;
        if steps == 20 {
            // A peer whose balls had stopped would be timed at doing nothing.
            assert!(
                world.rigid_bodies().filter(|(_, ball)| ball.linvel().length() > 10.0).count() * 10
                    >= 9 * world.bodies.len()
            );
        }
    }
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
