use std::sync::Arc;

use glam::DVec2;

use super::solver::Load;
use crate::geometry::{Aabb, Body, Pose, heading};
use crate::level::{self, Color, Point, Shape};
use crate::sim::blocks::{Destroyed, Hit};
use crate::sim::collision::{Frame, Leg};

/// In units a second, and radians a second. They keep a piece from outrunning its contacts.
pub(super) const TOP_SPEED: f64 = 100.0;

const TOP_SPIN: f64 = 40.0;

/// A destroyed block, as a rigid body.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    /// Its shape, about its centre of mass.
    pub(super) shape: Arc<Shape>,
    pub(super) body: Body,
    pub(super) reach: f64,
    pub(super) color: Color,
    pub(super) inverse_mass: f64,
    pub(super) inverse_inertia: f64,
    /// It flies straight within a step; gravity and contacts act between steps.
    pub(super) leg: Leg,
    /// In radians at the start of the leg, and radians a second.
    pub(super) angle: f64,
    pub(super) spin: f64,
    /// What its contacts add to its velocity and its spin once this step's travel is done.
    pub(super) rebound: (DVec2, f64),
    pub(super) loads: Vec<Load>,
    /// Names it for as long as it lasts.
    pub(super) number: u32,
    pub(super) legs: u32,
    pub(super) born: f64,
    /// Seconds for which it has lain almost still.
    pub(super) calm: f64,
    pub(super) asleep: bool,
    pub(super) gone: bool,
}

/// The straight bars that a curve breaks into, since a piece has to be convex.
pub(super) fn splinters(
    curve: &Shape,
    place: Destroyed,
) -> impl Iterator<Item = (Shape, Destroyed)> + use<> {
    const MOST: usize = 8;
    let line = Body::new(curve, Pose::new(place.centre, place.angle)).corners();
    let (thickness, last) = (curve.thickness().max(0.1), line.len() - 1);
    let count = last.min(MOST);
    (0..count).map(move |bar| {
        let [from, to] = [bar, bar + 1].map(|end| line[end * last / count]);
        let place = Destroyed { centre: (from + to) / 2.0, angle: heading(to - from), ..place };
        (Shape::Rect(from.distance(to).max(0.1), thickness), place)
    })
}

impl Piece {
    /// The piece that a hit throws and spins.
    pub(super) fn new(
        shape: &Shape,
        color: Color,
        Destroyed { centre, angle, .. }: Destroyed,
        hit: &Hit,
        settings: &level::Debris,
    ) -> Self {
        let (area, middle, inertia) = shape.mass_distribution();
        let shape = match shape {
            Shape::Polygon(corners) => {
                Shape::Polygon(corners.iter().map(|c| Point::of(c.vec() - middle)).collect())
            }
            centred => centred.clone(),
        };
        let from = Pose::new(centre, angle).to_world(middle);
        let velocity = (hit.velocity + hit.inward * hit.velocity.length()) * (settings.fling / 2.0);
        let spin = (hit.from - from).perp_dot(velocity) / inertia / 4.0;
        let inverse_mass = 1.0 / (area * settings.density);
        let mut piece = Piece {
            body: Body::new(&shape, Pose::ORIGIN),
            reach: shape.reach(),
            shape: Arc::new(shape),
            color,
            inverse_mass,
            inverse_inertia: inverse_mass / inertia,
            leg: Leg { from, velocity, start: hit.time },
            angle: angle.to_radians(),
            spin,
            rebound: (DVec2::ZERO, 0.0),
            loads: Vec::new(),
            number: 0,
            legs: 0,
            born: hit.time,
            calm: 0.0,
            asleep: false,
            gone: false,
        };
        piece.set_off(hit.time, velocity, spin);
        piece
    }

    pub fn leg(&self) -> &Leg {
        &self.leg
    }

    /// Takes it out of play. It stays in the list until the step ends, so that places there hold.
    pub(super) fn remove(&mut self) {
        (self.gone, self.legs) = (true, self.legs.wrapping_add(1));
    }

    /// In radians.
    pub fn angle_at(&self, time: f64) -> f64 {
        self.angle + self.spin * (time - self.leg.start).max(0.0)
    }

    pub(super) fn frame(&self, time: f64) -> Frame {
        let pose = Pose::new(self.leg.at(time), self.angle_at(time).to_degrees());
        Frame::gliding(pose, self.leg.velocity, self.spin)
    }

    pub fn placed_body(&self, time: f64) -> Body {
        Body::new(&self.shape, self.frame(time).pose)
    }

    #[inline]
    pub fn swept_bounds(&self, until: f64) -> Aabb {
        Aabb::between(self.leg.from, self.leg.at(until)).grown(self.reach)
    }

    /// How much velocity along `way` a unit of impulse gives at `arm` from the centre.
    pub fn mobility(&self, arm: DVec2, way: DVec2) -> f64 {
        self.inverse_mass + self.inverse_inertia * arm.perp_dot(way) * arm.perp_dot(way)
    }

    pub(super) fn set_off(&mut self, time: f64, velocity: DVec2, spin: f64) {
        self.angle = self.angle_at(time);
        self.leg = Leg {
            from: self.leg.at(time),
            velocity: velocity.clamp_length_max(TOP_SPEED),
            start: time,
        };
        self.spin = spin.clamp(-TOP_SPIN, TOP_SPIN);
        self.legs = self.legs.wrapping_add(1);
    }

    pub(super) fn push(&mut self, time: f64, point: DVec2, impulse: DVec2) {
        let spin = self.spin + self.inverse_inertia * (point - self.leg.at(time)).perp_dot(impulse);
        self.set_off(time, self.leg.velocity + impulse * self.inverse_mass, spin);
        self.wake();
    }

    pub(super) fn wake(&mut self) {
        (self.asleep, self.calm) = (false, 0.0);
    }
}
