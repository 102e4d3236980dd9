use glam::DVec2;

use super::flight::Flight;
use super::squeeze::Gap;
use crate::geometry::Aabb;
use crate::level::{Layer, Level, limits};
use crate::sim::collision::{Leg, Obstacle};
use crate::sim::common::BallId;

/// The radius of a ball whose mass is 1.
const UNIT_RADIUS: f64 = 0.25;

/// A ball that rides on the paddle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    /// The ball's distance from the paddle's centre, at the paddle's normal width.
    pub offset: f64,
    /// For a ball that a sticky paddle caught: where it will go, and when at the latest.
    pub release: Option<(DVec2, f64)>,
}

/// What a ball has been through in one step, to notice when it is trapped.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ContactCounts {
    pub step: u64,
    pub contacts: u32,
    /// Contacts in a row with no travel between them.
    pub standstills: u32,
    pub pushes: u32,
    pub slides: u32,
}

/// What a ball is like before power-ups change it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spec {
    pub radius: f64,
    pub mass: f64,
    pub layer: Layer,
    pub ghost: bool,
    /// Its place in the level's list of balls, or that of the ball that it split from.
    pub listed: Option<usize>,
}

impl Spec {
    pub fn new(level: &Level, ghost: bool, listed: Option<usize>) -> Self {
        let own = listed.and_then(|index| level.balls.get(index));
        let radius = own.and_then(|ball| ball.radius).unwrap_or(level.ball.radius);
        let usual_mass = squared(radius / UNIT_RADIUS).max(*limits::MASS.start());
        let mass = own.and_then(|ball| ball.mass).unwrap_or(usual_mass);
        let name = own.and_then(|ball| ball.layer.as_ref()).unwrap_or(&level.ball.layer);
        let layer =
            if ghost { Layer::GHOST } else { level.layers.find(name).unwrap_or(Layer::BALL) };
        Self { radius, mass, layer, ghost, listed }
    }
}

fn squared(number: f64) -> f64 {
    number * number
}

/// A ball in play. The fields are in order of how often they are read: thousands of balls do not fit in the cache.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Ball {
    pub(super) leg: Leg,
    pub(super) radius: f64,
    /// How it rides on the paddle. Boxed, since few balls have one.
    pub(super) hold: Option<Box<Hold>>,
    /// Counts its legs, so that a contact planned with an old one is known to be stale.
    pub(super) legs: u32,
    pub(super) layer: Layer,
    pub(super) lost: bool,
    /// The ball may be inside something, or the wrong size, at the end of the step.
    pub(super) unsettled: bool,
    /// How many times in a row it has crossed `gap`.
    pub(super) crossings: u8,
    /// Its own velocity. That of its leg differs while a faster collider carries it.
    pub(super) velocity: DVec2,
    /// The speed that every bounce restores.
    pub(super) speed: f64,
    /// `speed` before power-ups and the cap.
    pub(super) base_speed: f64,
    /// When the speed-up was last paid.
    pub(super) gained_at: f64,
    /// When it last touched the paddle or a breakable block.
    pub(super) useful_at: f64,
    pub(super) last_normal: DVec2,
    pub(super) counts: ContactCounts,
    /// Its bounces since it last left the paddle.
    pub(super) bounces: u32,
    /// How fast the last surface that it bounced off was coming toward it.
    pub(super) last_advance: f32,
    /// The leg before, to draw moments between two steps.
    pub(super) earlier: Leg,
    /// The first wall or fixed block on this leg: the delay, the normal, and what it is.
    pub(super) ahead: (f64, DVec2, Obstacle),
    pub(super) id: BallId,
    /// Its latest place in the step's queue. Earlier ones no longer stand.
    pub(super) ticket: u32,
    /// The wall, block or paddle that it last bounced off.
    pub(super) last_obstacle: Obstacle,
    /// What carried it, and in which step.
    pub(super) pushed_by: Option<(Obstacle, u64)>,
    /// Only where forces, zones or curves have acted on it.
    pub(super) flight: Option<Box<Flight>>,
    /// The base speed that a served ball had before anything but a power-up changed it, and regains at the paddle.
    pub(super) served_speed: Option<f64>,
    pub(super) spec: Spec,
    pub(super) gap: Gap,
}

impl Ball {
    pub(super) fn new(id: BallId, spec: Spec, leg: Leg) -> Self {
        let speed = leg.velocity.length();
        Self {
            id,
            leg,
            earlier: Leg { velocity: DVec2::ZERO, ..leg },
            velocity: leg.velocity,
            speed,
            base_speed: speed,
            served_speed: None,
            radius: spec.radius,
            layer: spec.layer,
            spec,
            hold: None,
            gained_at: leg.start,
            useful_at: leg.start,
            last_normal: DVec2::ZERO,
            last_advance: 0.0,
            last_obstacle: Obstacle::Exit,
            crossings: 0,
            gap: Gap::NONE,
            pushed_by: None,
            flight: None,
            counts: ContactCounts::default(),
            bounces: 0,
            ahead: (f64::INFINITY, DVec2::ZERO, Obstacle::Exit),
            legs: 0,
            ticket: 0,
            unsettled: false,
            lost: false,
        }
    }

    pub fn leg(&self) -> &Leg {
        &self.leg
    }

    pub fn radius(&self) -> f64 {
        self.radius
    }

    pub fn layer(&self) -> Layer {
        self.layer
    }

    #[cfg(test)]
    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub(super) fn held(&self) -> Option<Hold> {
        self.hold.as_deref().copied()
    }

    #[inline]
    pub fn in_flight(&self) -> bool {
        self.hold.is_none() && !self.lost
    }

    /// A ball grows heavier as it grows larger.
    pub fn mass(&self) -> f64 {
        let growth = if self.spec.radius > 0.0 { self.radius / self.spec.radius } else { 1.0 };
        self.spec.mass * squared(growth)
    }

    /// Everything that it covers on this leg between two times.
    #[inline]
    pub fn swept_bounds(&self, from: f64, to: f64) -> Aabb {
        Aabb::between(self.leg.at(from), self.leg.at(to)).grown(self.radius)
    }
}

/// `vector` at the length `speed`. One that is already right to within rounding keeps its bits.
#[inline]
pub(super) fn with_speed(vector: DVec2, speed: f64) -> DVec2 {
    let length = vector.length();
    if (length - speed).abs() <= speed * f64::EPSILON || length == 0.0 {
        vector
    } else {
        vector / length * speed
    }
}
