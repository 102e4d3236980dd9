use glam::DVec2;
use serde::Serialize;

use super::contact::Target;
use super::squeeze::Gap;
use crate::geometry::{Aabb, Ray};
use crate::level::{Layer, Level};

/// The radius of a ball whose mass is 1.
const UNIT_RADIUS: f64 = 0.25;

/// Names one ball. A level's listed balls are numbered from 0 in file order, and later ones follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct BallId(pub(crate) u64);

impl BallId {
    /// The ball's number.
    pub fn number(self) -> u64 {
        self.0
    }
}

/// A straight stretch of flight. Every place on it is worked out from its start.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leg {
    pub from: DVec2,
    pub velocity: DVec2,
    pub start: f64,
}

impl Leg {
    #[inline]
    pub fn at(&self, time: f64) -> DVec2 {
        self.from + self.velocity * (time - self.start).max(0.0)
    }
}

/// A ball that rides on the paddle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    /// From the paddle's centre, at the paddle's normal width.
    pub offset: f64,
    /// For a ball that a sticky paddle caught: where it will go, and when at the latest.
    pub release: Option<(DVec2, f64)>,
}

/// What a ball has been through in one step, to notice when it is trapped.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Churn {
    pub step: u64,
    pub contacts: u32,
    /// Contacts in a row with no travel between them.
    pub standstills: u32,
    pub pushes: u32,
    pub slides: u32,
}

/// What a ball is like before power-ups change it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Build {
    pub radius: f64,
    pub mass: f64,
    pub layer: Layer,
    pub ghost: bool,
    /// Its place in the level's list of balls, or that of the ball that it split from.
    pub listed: Option<usize>,
}

impl Build {
    pub fn new(level: &Level, ghost: bool, listed: Option<usize>) -> Self {
        let own = listed.and_then(|index| level.balls.get(index));
        let radius = own.and_then(|ball| ball.radius).unwrap_or(level.ball.radius);
        let mass = own.and_then(|ball| ball.mass).unwrap_or(squared(radius / UNIT_RADIUS));
        let name = own.and_then(|ball| ball.layer.as_ref()).unwrap_or(&level.ball.layer);
        let layer =
            if ghost { Layer::GHOST } else { level.layers.find(name).unwrap_or(Layer::BALL) };
        Self { radius, mass, layer, ghost, listed }
    }
}

fn squared(number: f64) -> f64 {
    number * number
}

/// The fields are in order of how often they are read: thousands of balls do not fit in the cache.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Ball {
    pub leg: Leg,
    pub radius: f64,
    /// Boxed, since few balls have one.
    pub hold: Option<Box<Hold>>,
    /// Counts its legs, so that a contact planned with an old one is known to be stale.
    pub legs: u32,
    pub layer: Layer,
    pub lost: bool,
    /// It may be inside something, or the wrong size, at the end of the step.
    pub unsettled: bool,
    /// How many times in a row it has crossed `gap`.
    pub crossings: u8,
    /// Its own velocity. That of its leg differs while a faster collider carries it.
    pub velocity: DVec2,
    /// What every bounce restores.
    pub speed: f64,
    /// `speed` before power-ups and the cap.
    pub base_speed: f64,
    /// When the speed-up was last paid.
    pub gained_at: f64,
    /// When it last touched the paddle or a breakable block.
    pub useful_at: f64,
    pub last_normal: DVec2,
    pub churn: Churn,
    /// Since it last left the paddle.
    pub bounces: u32,
    /// How fast the last surface that it bounced off was coming toward it.
    pub last_advance: f32,
    /// The leg before, to draw moments between two steps.
    pub earlier: Leg,
    /// The first wall or fixed block on this leg: the delay, the normal, and what it is.
    pub ahead: (f64, DVec2, Target),
    pub id: BallId,
    /// Its latest place in the step's queue. Earlier ones no longer stand.
    pub ticket: u32,
    /// The wall, block or paddle that it last bounced off.
    pub last_target: Target,
    /// What carried it, and in which step.
    pub pushed_by: Option<(Target, u64)>,
    /// The base speed that a served ball had before it was knocked, and regains at the paddle.
    pub pace: Option<f64>,
    pub build: Build,
    pub gap: Gap,
}

impl Ball {
    pub fn new(id: BallId, build: Build, leg: Leg) -> Self {
        let speed = leg.velocity.length();
        Self {
            id,
            leg,
            earlier: Leg { velocity: DVec2::ZERO, ..leg },
            velocity: leg.velocity,
            speed,
            base_speed: speed,
            pace: None,
            radius: build.radius,
            layer: build.layer,
            build,
            hold: None,
            gained_at: leg.start,
            useful_at: leg.start,
            last_normal: DVec2::ZERO,
            last_advance: 0.0,
            last_target: Target::Exit,
            crossings: 0,
            gap: Gap::NONE,
            pushed_by: None,
            churn: Churn::default(),
            bounces: 0,
            ahead: (f64::INFINITY, DVec2::ZERO, Target::Exit),
            legs: 0,
            ticket: 0,
            unsettled: false,
            lost: false,
        }
    }

    pub fn held(&self) -> Option<Hold> {
        self.hold.as_deref().copied()
    }

    #[inline]
    pub fn in_flight(&self) -> bool {
        self.hold.is_none() && !self.lost
    }

    /// It grows heavier as it grows larger.
    pub fn mass(&self) -> f64 {
        self.build.mass * squared(self.radius / self.build.radius)
    }

    pub fn ray_from(&self, time: f64) -> Ray {
        Ray::new(self.leg.at(time), self.leg.velocity, self.radius)
    }

    /// Everything that it covers on this leg between two times.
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
