//! What a player can see and guess, for the bots. Nothing here changes the world.

use glam::DVec2;

use super::ball::Leg;
use super::bounce::mirror;
use super::contact::Target;
use super::{BallId, World};
use crate::geometry::{Ray, direction};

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
    /// Since it left the paddle.
    pub bounces: u32,
}

impl World {
    /// Each ball as it is seen by one who notices a turn `delay` seconds after it.
    #[inline]
    pub(crate) fn sightings(&self, delay: f64) -> impl Iterator<Item = Sighting> {
        let now = self.clock.end;
        self.balls.iter().map(move |ball| {
            let is_held = ball.hold.is_some();
            let is_late = now - ball.leg.start < delay && !is_held;
            let leg = if is_late { &ball.earlier } else { &ball.leg };
            Sighting {
                id: ball.id,
                at: leg.at(now),
                velocity: leg.velocity,
                radius: ball.radius,
                is_ghost: ball.build.ghost,
                is_held,
                leg: ball.legs.wrapping_sub(is_late.into()),
                bounces: ball.bounces.saturating_sub(is_late.into()),
            }
        })
    }

    /// How far a ball would fly to a block that is needed, if it came down to the top of the paddle at
    /// `x` with the paddle's centre `offset` to its left. Moving blocks and spin are not foreseen.
    pub(crate) fn distance_to_a_target(
        &self,
        ball: BallId,
        (x, velocity): (f64, DVec2),
        offset: f64,
        most_bounces: u32,
    ) -> Option<f64> {
        let (stage, bat) = (&*self.stage, self.bat.as_ref()?);
        let mut probe = self.balls.iter().find(|one| one.id == ball)?.clone();
        let way = velocity.try_normalize()?;
        let ray = Ray::new(
            DVec2::new(offset, bat.bounds.max.y + probe.radius) - way * 0.01,
            way,
            probe.radius,
        );
        let impacts = bat.parts.iter().filter_map(|(part, _)| ray.sweep(part));
        let impact = impacts.min_by(|a, b| a.time.total_cmp(&b.time))?;
        let touch = ray.at(impact.time);
        let steered = stage.level.paddle.as_ref()?.response.heading(bat.offset_of(touch.x));
        let natural = steered.map_or(mirror(way, impact.normal), direction);
        let velocity = stage.legal.map_or(natural, |legal| legal.nearest(natural, impact.normal));
        probe.leg = Leg { from: touch + DVec2::new(x - offset, bat.y), velocity, start: 0.0 };
        for _ in 0..=most_bounces {
            let contact = self.look_ahead(&probe).found()?;
            let Leg { velocity, start, .. } = probe.leg;
            match contact.target {
                Target::Block(id)
                    if stage.kind(id).is_some_and(|kind| self.is_needed(id, kind)) =>
                {
                    return Some(start + contact.delay);
                }
                Target::Exit => return None,
                _ => {}
            }
            let natural = mirror(velocity, contact.normal);
            let velocity =
                stage.always_legal.map_or(natural, |legal| legal.nearest(natural, contact.normal));
            probe.leg = Leg {
                from: probe.leg.at(start + contact.delay),
                velocity,
                start: start + contact.delay,
            };
        }
        None
    }
}
