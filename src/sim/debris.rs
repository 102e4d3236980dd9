//! Destroyed blocks as rigid bodies: their birth, their flight and their removal.

use std::sync::Arc;

use glam::DVec2;

use super::ball::Leg;
use super::blocks::Blow;
use super::mover::Frame;
use super::{Cap, World, caps};
use crate::geometry::{Aabb, Body, Pose};
use crate::level::{Color, Layer, Point, Shape};

/// In units a second, and radians a second. They keep a piece from outrunning its contacts.
pub(super) const TOP_SPEED: f64 = 100.0;
const TOP_SPIN: f64 = 40.0;

#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// About its centre of mass.
    pub shape: Arc<Shape>,
    pub body: Body,
    pub reach: f64,
    pub color: Color,
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
    /// It flies straight within a step; gravity and contacts act between steps.
    pub leg: Leg,
    /// In radians at the start of the leg, and radians a second.
    pub angle: f64,
    pub spin: f64,
    /// What its contacts add to its velocity and its spin once this step's travel is done.
    pub rebound: (DVec2, f64),
    pub legs: u32,
    pub born: f64,
    /// Seconds for which it has lain almost still.
    pub calm: f64,
    pub asleep: bool,
    pub gone: bool,
}

impl Piece {
    /// In radians.
    pub fn angle_at(&self, time: f64) -> f64 {
        self.angle + self.spin * (time - self.leg.start).max(0.0)
    }

    pub fn frame(&self, time: f64) -> Frame {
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
    pub fn give(&self, arm: DVec2, way: DVec2) -> f64 {
        self.inverse_mass + self.inverse_inertia * arm.perp_dot(way) * arm.perp_dot(way)
    }

    pub fn set_off(&mut self, time: f64, velocity: DVec2, spin: f64) {
        self.angle = self.angle_at(time);
        self.leg = Leg {
            from: self.leg.at(time),
            velocity: velocity.clamp_length_max(TOP_SPEED),
            start: time,
        };
        self.spin = spin.clamp(-TOP_SPIN, TOP_SPIN);
        self.legs = self.legs.wrapping_add(1);
    }

    pub fn hit(&mut self, time: f64, point: DVec2, impulse: DVec2) {
        let spin = self.spin + self.inverse_inertia * (point - self.leg.at(time)).perp_dot(impulse);
        self.set_off(time, self.leg.velocity + impulse * self.inverse_mass, spin);
        self.wake();
    }

    pub fn wake(&mut self) {
        (self.asleep, self.calm) = (false, 0.0);
    }
}

impl World {
    /// Turns a destroyed block, at a centre and an angle, into a piece that the blow throws and spins.
    pub(super) fn fling(
        &mut self,
        shape: &Shape,
        color: Color,
        (centre, angle): (DVec2, f64),
        blow: &Blow,
    ) {
        let Some(settings) = self.stage.level.debris else { return };
        if self.debris.len() >= caps::DEBRIS {
            self.reach_cap(Cap::Debris);
            // Places in the list must hold until the step ends, so the oldest is only marked.
            let oldest = self.debris.len() - caps::DEBRIS;
            let oldest = &mut self.debris[oldest];
            (oldest.gone, oldest.legs) = (true, oldest.legs.wrapping_add(1));
        }
        let (area, middle, inertia) = shape.mass_distribution();
        let shape = match shape {
            Shape::Polygon(corners) => {
                Shape::Polygon(corners.iter().map(|c| Point::of(c.vec() - middle)).collect())
            }
            centred => centred.clone(),
        };
        let from = Pose::new(centre, angle).to_world(middle);
        let velocity =
            (blow.velocity + blow.inward * blow.velocity.length()) * (settings.fling / 2.0);
        let spin = (blow.from - from).perp_dot(velocity) / inertia / 4.0;
        let inverse_mass = 1.0 / (area * settings.density);
        let mut piece = Piece {
            body: Body::new(&shape, Pose::ORIGIN),
            reach: shape.reach(),
            shape: Arc::new(shape),
            color,
            inverse_mass,
            inverse_inertia: inverse_mass / inertia,
            leg: Leg { from, velocity, start: blow.time },
            angle: angle.to_radians(),
            spin,
            rebound: (DVec2::ZERO, 0.0),
            legs: 0,
            born: blow.time,
            calm: 0.0,
            asleep: false,
            gone: false,
        };
        piece.set_off(blow.time, velocity, spin);
        self.debris.push(piece);
        if self.stage.matrix.row(Layer::DEBRIS) & self.ball_layers != 0 {
            self.unsettle_all();
        }
    }

    /// Gives each piece its velocity for this step.
    pub(super) fn steer_debris(&mut self) {
        let gravity = self.stage.level.debris.map_or(0.0, |debris| debris.gravity);
        let pull = DVec2::NEG_Y * gravity * self.clock.step_seconds;
        for piece in self.debris.iter_mut().filter(|piece| !piece.asleep) {
            let (velocity, spin) = std::mem::take(&mut piece.rebound);
            piece.set_off(
                self.clock.start,
                piece.leg.velocity + velocity + pull,
                piece.spin + spin,
            );
        }
        if self.stage.matrix.row(Layer::DEBRIS) != 0 {
            self.solve_debris_contacts();
        }
    }

    /// Wakes whatever may have been lying on something in `area`.
    pub(super) fn wake_debris(&mut self, area: Aabb) {
        for piece in self.debris.iter_mut().rev().take(caps::DEBRIS).filter(|piece| piece.asleep) {
            if Aabb::of_disc(piece.leg.from, piece.reach + 0.1).touches(area) {
                piece.wake();
            }
        }
    }

    /// How far outside the field things are kept, so that they are seen to fly off the screen.
    pub(super) fn off_screen_margin(&self) -> f64 {
        self.stage.level.field.size.vec().max_element() / 2.0
    }

    pub(super) fn sweep_up_debris(&mut self) {
        let now = self.clock.end;
        let lifetime = self.stage.level.debris.map_or(0.0, |debris| debris.lifetime);
        let screen = self.stage.level.field.bounds().grown(self.off_screen_margin());
        let mut vacated = Vec::new();
        self.debris.retain(|piece| {
            let bounds = Aabb::of_disc(piece.leg.at(now), piece.reach);
            let stays = !piece.gone && now - piece.born < lifetime && bounds.touches(screen);
            if !stays && piece.calm > 0.0 {
                vacated.push(bounds);
            }
            stays
        });
        vacated.into_iter().for_each(|bounds| self.wake_debris(bounds));
    }
}
