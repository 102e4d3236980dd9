//! Contacts of debris with walls, blocks, the paddle and other debris, by sequential impulses.
//!
//! A first pass finds the travel that brings pieces into touch and no further. A second finds the
//! velocities that they leave with. A piece that lies still is put to sleep, and is then exactly still.

use glam::DVec2;

use super::Debris;
use super::neighbours::{MOST_NEIGHBOURS, Neighbours};
use super::piece::Piece;
use crate::geometry::{Aabb, Body, Manifold, manifold};
use crate::level::Layer;
use crate::sim::collision::Frame;
use crate::sim::common::Clock;

const ROUNDS: usize = 12;
const FRICTION: f64 = 0.5;
/// Overlap that is left alone, so that resting contacts do not come and go.
const SLOP: f64 = 0.005;
/// The fastest that overlap is undone, in units a second.
const PUSH_OUT: f64 = 6.0;
/// Slower impacts do not bounce.
const BOUNCE_SPEED: f64 = 1.5;
/// The share of its spin that a touching piece loses each second, which stops discs rolling for ever.
const ROLLING_DRAG: f64 = 3.0;
const CALM_SPEED: f64 = 0.15;
const SLEEP_AFTER: f64 = 0.3;
/// A neighbour that moves faster than this wakes a sleeper.
const WAKE_SPEED: f64 = 0.8;

/// A velocity and a spin.
type Motion = (DVec2, f64);

/// One point at which a piece touches something, or may within the step.
struct Constraint {
    piece: usize,
    /// Another piece that is awake. Anything else is not moved by the contact.
    other: Option<usize>,
    point: DVec2,
    /// Toward `piece`.
    normal: DVec2,
    separation: f64,
    /// The velocity there of something that is not moved.
    surface: DVec2,
    /// The impulses so far, along the normal and across it.
    pushed: f64,
    rubbed: f64,
}

impl Constraint {
    fn sides(&self) -> impl Iterator<Item = (usize, f64)> + use<> {
        std::iter::once((self.piece, 1.0)).chain(self.other.map(|other| (other, -1.0)))
    }

    fn velocity(&self, pieces: &[Piece], motions: &[Motion]) -> DVec2 {
        self.sides().fold(-self.surface, |sum, (index, sign)| {
            let (velocity, spin) = motions[index];
            sum + (velocity + (self.point - pieces[index].leg.from).perp() * spin) * sign
        })
    }

    /// Changes the speed along `way` to `wanted`, as far as `limit` lets the total impulse.
    fn steer(
        &self,
        pieces: &[Piece],
        motions: &mut [Motion],
        way: DVec2,
        wanted: f64,
        limit: impl FnOnce(f64) -> f64,
    ) -> f64 {
        let arm = |index: usize| self.point - pieces[index].leg.from;
        let mobility: f64 =
            self.sides().map(|(index, _)| pieces[index].mobility(arm(index), way)).sum();
        let impulse = limit((wanted - self.velocity(pieces, motions).dot(way)) / mobility);
        for (index, sign) in self.sides() {
            motions[index].0 += way * (sign * impulse * pieces[index].inverse_mass);
            motions[index].1 +=
                arm(index).perp_dot(way) * (sign * impulse * pieces[index].inverse_inertia);
        }
        impulse
    }
}

/// `least` gives each constraint's lowest allowed parting speed.
fn relax(constraints: &mut [Constraint], least: &[f64], pieces: &[Piece], motions: &mut [Motion]) {
    for _ in 0..ROUNDS {
        for (constraint, &least) in constraints.iter_mut().zip(least) {
            let (pushed, rubbed) = (constraint.pushed, constraint.rubbed);
            constraint.pushed +=
                constraint
                    .steer(pieces, motions, constraint.normal, least, |more| more.max(-pushed));
            let grip = FRICTION * constraint.pushed.max(0.0);
            let within_grip = |more: f64| (rubbed + more).clamp(-grip, grip) - rubbed;
            constraint.rubbed +=
                constraint.steer(pieces, motions, constraint.normal.perp(), 0.0, within_grip);
        }
    }
}

impl Debris {
    pub(super) fn solve_contacts(&mut self, fixed: &Neighbours, clock: &Clock) {
        let seconds = clock.step_seconds;
        let restitution =
            fixed.blocks.scene().level.debris.map_or(0.0, |debris| debris.restitution);
        let mut constraints = self.find_constraints(fixed, clock);
        let pieces = &mut self.pieces;
        let mut motions: Vec<Motion> =
            pieces.iter().map(|piece| (piece.leg.velocity, piece.spin)).collect();
        let closing: Vec<f64> =
            constraints.iter().map(|j| -j.velocity(pieces, &motions).dot(j.normal)).collect();

        let arrive = |constraint: &Constraint| match constraint.separation {
            gap if gap > 0.0 => -gap / seconds,
            overlap => (0.2 * (-overlap - SLOP).max(0.0) / seconds).min(PUSH_OUT),
        };
        let least: Vec<f64> = constraints.iter().map(arrive).collect();
        relax(&mut constraints, &least, pieces, &mut motions);
        let travel = motions.clone();

        let leave = |(constraint, &closing): (&Constraint, &f64)| match constraint.pushed > 0.0 {
            true if closing > BOUNCE_SPEED => restitution * closing,
            true => 0.0,
            false => -constraint.separation.max(0.0) / seconds,
        };
        let least: Vec<f64> = constraints.iter().zip(&closing).map(leave).collect();
        relax(&mut constraints, &least, pieces, &mut motions);

        let mut touching = vec![false; pieces.len()];
        for constraint in constraints.iter().filter(|constraint| constraint.separation < 2.0 * SLOP)
        {
            constraint.sides().for_each(|(index, _)| touching[index] = true);
        }
        for (index, piece) in pieces.iter_mut().enumerate().filter(|(_, piece)| !piece.asleep) {
            let ((velocity, spin), after) = (travel[index], motions[index]);
            let is_calm =
                touching[index] && velocity.length() + spin.abs() * piece.reach < CALM_SPEED;
            piece.calm = if is_calm { piece.calm + seconds } else { 0.0 };
            piece.asleep = piece.calm > SLEEP_AFTER;
            if piece.asleep {
                piece.set_off(clock.start, DVec2::ZERO, 0.0);
            } else {
                let drag = if touching[index] { (ROLLING_DRAG * seconds).min(1.0) } else { 0.0 };
                piece.set_off(clock.start, velocity, spin);
                piece.rebound = (after.0 - piece.leg.velocity, after.1 * (1.0 - drag) - piece.spin);
            }
        }
    }

    fn find_constraints(&mut self, fixed: &Neighbours, clock: &Clock) -> Vec<Constraint> {
        let (now, seconds) = (clock.start, clock.step_seconds);
        let bodies: Vec<Body> = self.pieces.iter().map(|piece| piece.placed_body(now)).collect();
        let pace = |piece: &Piece| piece.leg.velocity.length() + piece.spin.abs() * piece.reach;
        let paces: Vec<f64> = self.pieces.iter().map(pace).collect();
        let areas: Vec<Aabb> = bodies
            .iter()
            .zip(&paces)
            .map(|(body, pace)| body.bounds().grown(pace * seconds + 0.05))
            .collect();

        let mut constraints = Vec::new();
        for (index, body) in bodies.iter().enumerate() {
            let mut found = Vec::new();
            fixed.visit(body, areas[index], clock, |touch, surface| {
                found.push((touch, None, surface))
            });
            if fixed.blocks.scene().matrix.meets(Layer::DEBRIS, Layer::DEBRIS) {
                let asleep = self.pieces[index].asleep;
                let near = (0..bodies.len())
                    .filter(|&other| other != index && areas[other].touches(areas[index]));
                let moving = near.filter(|&other| !asleep || paces[other] > WAKE_SPEED);
                found.extend(
                    moving
                        .take(MOST_NEIGHBOURS)
                        .map(|other| (manifold(body, &bodies[other]), Some(other), Frame::STILL)),
                );
            }
            let disturbs = |(touch, other, surface): &(Manifold, Option<usize>, Frame)| {
                let speed = other
                    .map_or(surface.velocity_at(self.pieces[index].leg.from).length(), |other| {
                        paces[other]
                    });
                speed > 0.0 && touch.separation < speed * seconds + 2.0 * SLOP
            };
            if self.pieces[index].asleep && found.iter().any(disturbs) {
                self.pieces[index].wake();
            }
            for (touch, other, surface) in found {
                constraints.extend(touch.points.iter().map(|&(point, separation)| Constraint {
                    piece: index,
                    other,
                    point,
                    normal: touch.normal,
                    separation,
                    surface: surface.velocity_at(point),
                    pushed: 0.0,
                    rubbed: 0.0,
                }));
            }
        }
        // Each pair that is awake is kept once, and a sleeper counts as fixed.
        let asleep = |index: usize| self.pieces[index].asleep;
        constraints.retain_mut(|constraint| {
            constraint.other = constraint.other.filter(|&other| !asleep(other));
            !asleep(constraint.piece)
                && constraint.other.is_none_or(|other| other > constraint.piece)
        });
        constraints
    }
}
