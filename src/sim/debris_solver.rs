//! Contacts of debris with walls, blocks, the paddle and other debris, by sequential impulses.
//!
//! A first pass finds the travel that brings pieces into touch and no further. A second finds the
//! velocities that they leave with. A piece that lies still is put to sleep, and is then exactly still.

use glam::DVec2;

use super::World;
use super::debris::{Piece, TOP_SPEED};
use super::mover::Frame;
use crate::geometry::{Aabb, Body, Manifold, manifold};
use crate::level::Layer;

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
/// Of one piece with other things, which bounds a step's work when many are born in one place.
const MOST_NEIGHBOURS: usize = 16;

/// A velocity and a spin.
type Motion = (DVec2, f64);

struct Joint {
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

impl Joint {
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
        let give: f64 = self.sides().map(|(index, _)| pieces[index].give(arm(index), way)).sum();
        let impulse = limit((wanted - self.velocity(pieces, motions).dot(way)) / give);
        for (index, sign) in self.sides() {
            motions[index].0 += way * (sign * impulse * pieces[index].inverse_mass);
            motions[index].1 +=
                arm(index).perp_dot(way) * (sign * impulse * pieces[index].inverse_inertia);
        }
        impulse
    }
}

/// `least` gives each joint's lowest allowed parting speed.
fn relax(joints: &mut [Joint], least: &[f64], pieces: &[Piece], motions: &mut [Motion]) {
    for _ in 0..ROUNDS {
        for (joint, &least) in joints.iter_mut().zip(least) {
            let (pushed, rubbed) = (joint.pushed, joint.rubbed);
            joint.pushed +=
                joint.steer(pieces, motions, joint.normal, least, |more| more.max(-pushed));
            let grip = FRICTION * joint.pushed.max(0.0);
            let within_grip = |more: f64| (rubbed + more).clamp(-grip, grip) - rubbed;
            joint.rubbed += joint.steer(pieces, motions, joint.normal.perp(), 0.0, within_grip);
        }
    }
}

impl World {
    pub(super) fn solve_debris_contacts(&mut self) {
        let seconds = self.clock.step_seconds;
        let restitution = self.stage.level.debris.map_or(0.0, |debris| debris.restitution);
        let mut joints = self.find_joints();
        let pieces = &mut self.debris;
        let mut motions: Vec<Motion> =
            pieces.iter().map(|piece| (piece.leg.velocity, piece.spin)).collect();
        let closing: Vec<f64> =
            joints.iter().map(|j| -j.velocity(pieces, &motions).dot(j.normal)).collect();

        let arrive = |joint: &Joint| match joint.separation {
            gap if gap > 0.0 => -gap / seconds,
            overlap => (0.2 * (-overlap - SLOP).max(0.0) / seconds).min(PUSH_OUT),
        };
        let least: Vec<f64> = joints.iter().map(arrive).collect();
        relax(&mut joints, &least, pieces, &mut motions);
        let travel = motions.clone();

        let leave = |(joint, &closing): (&Joint, &f64)| match joint.pushed > 0.0 {
            true if closing > BOUNCE_SPEED => restitution * closing,
            true => 0.0,
            false => -joint.separation.max(0.0) / seconds,
        };
        let least: Vec<f64> = joints.iter().zip(&closing).map(leave).collect();
        relax(&mut joints, &least, pieces, &mut motions);

        let mut touching = vec![false; pieces.len()];
        for joint in joints.iter().filter(|joint| joint.separation < 2.0 * SLOP) {
            joint.sides().for_each(|(index, _)| touching[index] = true);
        }
        for (index, piece) in pieces.iter_mut().enumerate().filter(|(_, piece)| !piece.asleep) {
            let ((velocity, spin), after) = (travel[index], motions[index]);
            let is_calm =
                touching[index] && velocity.length() + spin.abs() * piece.reach < CALM_SPEED;
            piece.calm = if is_calm { piece.calm + seconds } else { 0.0 };
            piece.asleep = piece.calm > SLEEP_AFTER;
            if piece.asleep {
                piece.set_off(self.clock.start, DVec2::ZERO, 0.0);
            } else {
                let drag = if touching[index] { (ROLLING_DRAG * seconds).min(1.0) } else { 0.0 };
                piece.set_off(self.clock.start, velocity, spin);
                piece.rebound = (after.0 - piece.leg.velocity, after.1 * (1.0 - drag) - piece.spin);
            }
        }
    }

    fn find_joints(&mut self) -> Vec<Joint> {
        let (now, seconds) = (self.clock.start, self.clock.step_seconds);
        let bodies: Vec<Body> = self.debris.iter().map(|piece| piece.placed_body(now)).collect();
        let pace = |piece: &Piece| piece.leg.velocity.length() + piece.spin.abs() * piece.reach;
        let paces: Vec<f64> = self.debris.iter().map(pace).collect();
        let areas: Vec<Aabb> = bodies
            .iter()
            .zip(&paces)
            .map(|(body, pace)| body.bounds().grown(pace * seconds + 0.05))
            .collect();

        let mut joints = Vec::new();
        for (index, body) in bodies.iter().enumerate() {
            let mut found = Vec::new();
            self.fixed_neighbours(body, areas[index], |touch, surface| {
                found.push((touch, None, surface))
            });
            if self.stage.matrix.meets(Layer::DEBRIS, Layer::DEBRIS) {
                let asleep = self.debris[index].asleep;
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
                    .map_or(surface.velocity_at(self.debris[index].leg.from).length(), |other| {
                        paces[other]
                    });
                speed > 0.0 && touch.separation < speed * seconds + 2.0 * SLOP
            };
            if self.debris[index].asleep && found.iter().any(disturbs) {
                self.debris[index].wake();
            }
            for (touch, other, surface) in found {
                joints.extend(touch.points.iter().map(|&(point, separation)| Joint {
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
        let asleep = |index: usize| self.debris[index].asleep;
        joints.retain_mut(|joint| {
            joint.other = joint.other.filter(|&other| !asleep(other));
            !asleep(joint.piece) && joint.other.is_none_or(|other| other > joint.piece)
        });
        joints
    }

    /// Visits the walls, blocks and paddle parts near a piece, each with how it moves.
    fn fixed_neighbours(&self, body: &Body, area: Aabb, mut visit: impl FnMut(Manifold, Frame)) {
        let (stage, now) = (&*self.stage, self.clock.start);
        if stage.matrix.meets(Layer::DEBRIS, Layer::WALL) {
            let size = stage.level.field.size;
            let floor = self.floor_height();
            let walls = [(DVec2::X, 0.0), (DVec2::NEG_X, -size.x), (DVec2::NEG_Y, -size.y)];
            for (normal, offset) in walls.into_iter().chain(floor.map(|height| (DVec2::Y, height)))
            {
                let depth = |point: DVec2| point.dot(normal) - offset;
                let [nearest, furthest] =
                    [f64::min, f64::max].map(|pick| pick(depth(area.min), depth(area.max)));
                // One that is already well past a wall is not dragged back.
                if nearest < 0.0 && furthest > -TOP_SPEED * self.clock.step_seconds {
                    let corners =
                        body.corners().into_iter().map(|corner| corner - normal * body.rounding());
                    let points = corners.map(|point| (point, depth(point))).collect();
                    visit(Manifold { normal, separation: nearest, points }, Frame::STILL);
                }
            }
        }
        for id in self.blocks_near(area, Some(Layer::DEBRIS)).into_iter().take(MOST_NEIGHBOURS) {
            let (block, frame) = self.block_body(id, now);
            if block.bounds().grown(frame.velocity.length() * self.clock.step_seconds).touches(area)
            {
                visit(manifold(body, &block), frame);
            }
        }
        if let Some(bat) = self.bat.as_ref().filter(|bat| bat.swept_bounds().touches(area)) {
            let velocity = DVec2::X * bat.velocity;
            for part in bat.parts_meeting(&stage.matrix, Layer::DEBRIS) {
                visit(
                    manifold(body, &part.moved(bat.at(now, &self.clock))),
                    Frame { velocity, ..Frame::STILL },
                );
            }
        }
    }
}
