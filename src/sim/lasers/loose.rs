//! What a shot meets at the end of a step: pickups, debris, balls and the top of the field.

use glam::DVec2;

use super::{Lasers, SHOT_RADIUS};
use crate::geometry::{Aabb, Body, Ray};
use crate::level::{Layer, Matrix};
use crate::sim::balls::Balls;
use crate::sim::collision::Leg;
use crate::sim::common::Clock;
use crate::sim::debris::Debris;
use crate::sim::pickups::{PICKUP_RADIUS, Pickups};
use crate::sim::scene::Scene;

impl Lasers {
    /// Spends a shot on the first pickup, piece of debris or ball that it met in this step. It
    /// destroys a pickup or a piece. A ball's index is returned.
    pub fn hit_loose_thing(
        &mut self,
        index: usize,
        pickups: &mut Pickups,
        debris: &mut Debris,
        balls: &Balls,
        matrix: &Matrix,
        clock: &Clock,
    ) -> Option<usize> {
        let shot = self.shots.get_mut(index).filter(|shot| !shot.spent)?;
        let now = clock.end;
        let travel = |leg: &Leg| leg.at(now) - leg.at(clock.start);
        let (from, way) = (shot.leg.at(clock.start), travel(&shot.leg));
        let area = Aabb::between(from, from + way).grown(SHOT_RADIUS + 1e-6);
        // Each thing is met in its own frame, so a fast one cannot slip through between steps.
        let meets = |body: Body, moved: DVec2| {
            Ray::new(from + moved, way - moved, SHOT_RADIUS).passes_through(&body)
        };
        let disc = |centre: DVec2, radius: f64| Body::Disc { centre, radius };
        shot.spent = (matrix.meets(Layer::LASER, Layer::PICKUP)
            && pickups.destroy_first(|at, moved| meets(disc(at, PICKUP_RADIUS), moved)))
            || (matrix.meets(Layer::LASER, Layer::DEBRIS)
                && debris.destroy_first(area, now, |piece| {
                    meets(piece.placed_body(now), travel(piece.leg()))
                }));
        if shot.spent {
            return None;
        }
        let (ball, _) = balls.meeting(Layer::LASER, matrix).find(|(_, ball)| {
            ball.in_flight() && meets(disc(ball.leg().at(now), ball.radius()), travel(ball.leg()))
        })?;
        shot.spent = true;
        Some(ball)
    }

    /// Removes the shots that are spent, or have reached the top.
    pub fn clean_up(&mut self, scene: &Scene, now: f64) {
        let height = scene.level.field.size.y;
        let is_stopped = scene.matrix.meets(Layer::LASER, Layer::WALL);
        let top =
            if is_stopped { height - SHOT_RADIUS } else { height + scene.off_screen_margin() };
        self.shots.retain(|shot| !shot.spent && shot.leg.at(now).y < top);
    }
}
