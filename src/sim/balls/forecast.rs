//! What a player can see and guess, for the bots. Nothing here changes the world.

use glam::DVec2;

use super::heading::mirror;
use super::{Balls, Surroundings};
use crate::geometry::{Ray, direction};
use crate::sim::collision::{Leg, Obstacle};
use crate::sim::common::{BallId, Step};

/// A ball as a player believes it to be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub id: BallId,
    pub at: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
    pub is_ghost: bool,
    pub is_held: bool,
    /// Changes whenever the player sees it turn.
    pub leg: u32,
    /// Its bounces since it left the paddle.
    pub bounces: u32,
}

impl Balls {
    /// Each ball as it is seen by one who notices a turn `delay` seconds after it.
    #[inline]
    pub fn sightings(&self, delay: f64, now: f64) -> impl Iterator<Item = Sighting> {
        self.list.iter().map(move |ball| {
            let is_held = ball.hold.is_some();
            let is_late = now - ball.leg.start < delay && !is_held;
            let leg = if is_late { &ball.earlier } else { &ball.leg };
            Sighting {
                id: ball.id,
                at: leg.at(now),
                velocity: leg.velocity,
                radius: ball.radius,
                is_ghost: ball.spec.ghost,
                is_held,
                leg: ball.legs.wrapping_sub(is_late.into()),
                bounces: ball.bounces.saturating_sub(is_late.into()),
            }
        })
    }

    /// How far a ball would fly to a block that is needed, if it came down to the top of the paddle at
    /// `x` with the paddle's centre `offset` to its left. Moving blocks and spin are not foreseen.
    pub fn distance_to_a_needed_block(
        &self,
        ball: BallId,
        (x, velocity): (f64, DVec2),
        offset: f64,
        most_bounces: u32,
        around: &Surroundings,
        step: &Step,
    ) -> Option<f64> {
        let (scene, paddle) = (around.scene, around.paddle?);
        let mut probe = self.list.iter().find(|one| one.id == ball)?.clone();
        let way = velocity.try_normalize()?;
        let ray = Ray::new(
            DVec2::new(offset, paddle.bounds().max.y + probe.radius) - way * 0.01,
            way,
            probe.radius,
        );
        let impacts = paddle.parts().iter().filter_map(|(part, _)| ray.sweep(part));
        let impact = impacts.min_by(|a, b| a.time.total_cmp(&b.time))?;
        let touch = ray.at(impact.time);
        let steered = scene.level.paddle.as_ref()?.response.heading(paddle.offset_of(touch.x));
        let natural = steered.map_or(mirror(way, impact.normal), direction);
        let velocity = scene.clamped_launch(natural, impact.normal);
        probe.leg =
            Leg { from: touch + DVec2::new(x - offset, paddle.centre().y), velocity, start: 0.0 };
        for _ in 0..=most_bounces {
            let contact = probe.search_fixed(around, step).found()?;
            let Leg { velocity, start, .. } = probe.leg;
            match contact.obstacle {
                Obstacle::Block(id)
                    if scene.kind(id).is_some_and(|kind| around.blocks.is_needed(id, kind)) =>
                {
                    return Some(start + contact.delay);
                }
                Obstacle::Exit => return None,
                Obstacle::Block(_)
                | Obstacle::Wall
                | Obstacle::Shield
                | Obstacle::Paddle
                | Obstacle::Ball(_)
                | Obstacle::Debris(_) => {}
            }
            let natural = mirror(velocity, contact.normal);
            let velocity = scene.clamped(natural, contact.normal, false);
            probe.leg = Leg {
                from: probe.leg.at(start + contact.delay),
                velocity,
                start: start + contact.delay,
            };
        }
        None
    }
}
