//! Contacts of debris with walls, blocks, the paddle and other debris, by sequential impulses.
//!
//! A first pass finds the travel that brings pieces into touch and no further. A second finds the
//! velocities that they leave with. Each contact starts from its impulses in the last step, so a pile
//! bears its weight after a few rounds. A piece that lies still is put to sleep, and is then exactly still.

use glam::DVec2;

use super::Debris;
use super::contacts::{Contact, Contacts, Partner, TOUCHING};
use super::neighbours::Neighbours;
use super::piece::Piece;
use crate::sim::common::Clock;

/// Rounds times contacts in each of the two passes, and the least and the most rounds.
const PASSES: [(usize, usize, usize); 2] = [(4_000, 4, 12), (2_000, 2, 12)];
const FRICTION: f64 = 0.5;
/// Overlap that is left alone, so that resting contacts do not come and go.
const SLOP: f64 = TOUCHING / 2.0;
/// The fastest that overlap is undone, in units a second.
const PUSH_OUT: f64 = 6.0;
/// Slower impacts do not bounce.
const BOUNCE_SPEED: f64 = 1.5;
/// The share of its spin that a touching piece loses each second, which stops discs rolling for ever.
const ROLLING_DRAG: f64 = 3.0;
const CALM_SPEED: f64 = 0.15;
const SLEEP_AFTER: f64 = 0.3;
/// A contact that has moved less than this since the last step is the same one.
const SAME_POINT: f64 = 0.1;

/// The impulse at a contact in the last step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Load {
    /// A piece is named by its number, which outlasts its place in the list.
    partner: Partner,
    point: DVec2,
    impulse: DVec2,
}

/// A piece as impulses see it.
#[derive(Clone, Copy, Debug, Default)]
struct Mass {
    velocity: DVec2,
    spin: f64,
    inverse_mass: f64,
    inverse_inertia: f64,
}

/// A contact along its normal, or across it.
#[derive(Clone, Copy, Debug)]
struct Axis {
    way: DVec2,
    /// The moment of a unit impulse about each side's centre.
    levers: [f64; 2],
    /// The impulse that changes the speed by one.
    mass: f64,
    /// The speed of something that is not moved.
    surface: f64,
    impulse: f64,
}

impl Axis {
    #[inline(always)]
    fn speed(&self, [a, b]: &[Mass; 2]) -> f64 {
        (a.velocity - b.velocity).dot(self.way)
            + (a.spin * self.levers[0] - b.spin * self.levers[1])
            - self.surface
    }

    #[inline(always)]
    fn set_impulse(&mut self, impulse: f64, [a, b]: &mut [Mass; 2]) {
        let more = impulse - std::mem::replace(&mut self.impulse, impulse);
        a.velocity += self.way * a.inverse_mass * more;
        a.spin += self.levers[0] * a.inverse_inertia * more;
        b.velocity -= self.way * b.inverse_mass * more;
        b.spin -= self.levers[1] * b.inverse_inertia * more;
    }
}

#[derive(Clone, Copy, Debug)]
struct Constraint {
    /// Places in the list of masses, whose last stands for everything that is not moved.
    sides: [u32; 2],
    along: Axis,
    across: Axis,
    /// The lowest parting speed that is allowed.
    least: f64,
}

#[derive(Debug, Default)]
pub(super) struct Solver {
    contacts: Contacts,
    constraints: Vec<Constraint>,
    /// For each constraint, how fast it was closing.
    closing: Vec<f64>,
    masses: Vec<Mass>,
    travel: Vec<Mass>,
}

impl Constraint {
    #[inline(always)]
    fn act(&mut self, masses: &mut [Mass], act: impl FnOnce(&mut Self, &mut [Mass; 2])) {
        let [a, b] = self.sides.map(|side| side as usize);
        let mut sides = [masses[a], masses[b]];
        act(self, &mut sides);
        [masses[a], masses[b]] = sides;
    }

    #[inline(always)]
    fn relax(&mut self, sides: &mut [Mass; 2]) {
        let Self { along, across, least, .. } = self;
        let push = along.impulse + (*least - along.speed(sides)) * along.mass;
        along.set_impulse(if push > 0.0 { push } else { 0.0 }, sides);
        let (rub, grip) =
            (across.impulse - across.speed(sides) * across.mass, FRICTION * along.impulse);
        let rub = if rub < grip { rub } else { grip };
        across.set_impulse(if rub > -grip { rub } else { -grip }, sides);
    }
}

fn named(partner: Partner, pieces: &[Piece]) -> Partner {
    match partner {
        Partner::Piece(place) => Partner::Piece(pieces[place as usize].number),
        Partner::Fixed(_) => partner,
    }
}

impl Solver {
    fn set_up(&mut self, pieces: &mut [Piece], seconds: f64) {
        let mass = |piece: &Piece| Mass {
            velocity: piece.leg.velocity,
            spin: piece.spin,
            inverse_mass: piece.inverse_mass,
            inverse_inertia: piece.inverse_inertia,
        };
        self.masses.clear();
        self.masses.extend(pieces.iter().map(mass).chain([Mass::default()]));
        self.travel.clone_from(&self.masses);
        self.constraints.clear();
        self.closing.clear();
        for &Contact { piece, partner, point, normal, separation, surface } in &self.contacts.found
        {
            let (other, centre) = match partner {
                Partner::Piece(other) if !pieces[other as usize].asleep => {
                    (other, pieces[other as usize].leg.from)
                }
                Partner::Piece(_) | Partner::Fixed(_) => (pieces.len() as u32, point),
            };
            let arms = [point - pieces[piece as usize].leg.from, point - centre];
            let [a, b] = [piece, other].map(|side| self.travel[side as usize]);
            let [along, across] = [normal, normal.perp()].map(|way| {
                let levers = arms.map(|arm| arm.perp_dot(way));
                let turning = a.inverse_inertia * levers[0] * levers[0]
                    + b.inverse_inertia * levers[1] * levers[1];
                let mass = 1.0 / (a.inverse_mass + b.inverse_mass + turning);
                Axis { way, levers, mass, surface: surface.dot(way), impulse: 0.0 }
            });
            let least =
                if separation > 0.0 { -separation } else { 0.2 * (-separation - SLOP).max(0.0) };
            let mut constraint = Constraint {
                sides: [piece, other],
                along,
                across,
                least: (least / seconds).min(PUSH_OUT),
            };
            self.closing.push(-along.speed(&[a, b]));
            let (partner, loads) = (named(partner, pieces), &mut pieces[piece as usize].loads);
            let is_same = |load: &Load| {
                load.partner == partner
                    && load.point.distance_squared(point) < SAME_POINT * SAME_POINT
            };
            if let Some(place) = loads.iter().position(is_same) {
                let impulse = loads.swap_remove(place).impulse;
                constraint.act(&mut self.masses, |Constraint { along, across, .. }, sides| {
                    along.set_impulse(impulse.dot(along.way).max(0.0), sides);
                    across.set_impulse(impulse.dot(across.way), sides);
                });
            }
            self.constraints.push(constraint);
        }
    }

    fn relax(&mut self, (budget, least, most): (usize, usize, usize)) {
        // Neighbours in the list share a piece. Taking four stretches in turn lets the processor overlap them.
        let (count, quarter) = (self.constraints.len(), self.constraints.len().div_ceil(4));
        for _ in 0..(budget / count.max(1)).clamp(least, most) {
            for first in 0..quarter {
                for place in
                    (0..4).map(|stretch| first + stretch * quarter).filter(|place| *place < count)
                {
                    self.constraints[place].act(&mut self.masses, Constraint::relax);
                }
            }
        }
    }

    /// Leaves each piece its loads, and returns which pieces touch something.
    fn finish(&self, pieces: &mut [Piece]) -> Vec<bool> {
        let mut touching = vec![false; self.masses.len()];
        pieces.iter_mut().filter(|piece| !piece.asleep).for_each(|piece| piece.loads.clear());
        for ((contact, constraint), &closing) in
            self.contacts.found.iter().zip(&self.constraints).zip(&self.closing)
        {
            let Constraint { sides, along, across, .. } = constraint;
            sides.iter().for_each(|&side| touching[side as usize] |= contact.separation < TOUCHING);
            // An impact is over after its step.
            if along.impulse > 0.0 && closing <= BOUNCE_SPEED {
                let impulse = along.way * along.impulse + across.way * across.impulse;
                let load =
                    Load { partner: named(contact.partner, pieces), point: contact.point, impulse };
                pieces[contact.piece as usize].loads.push(load);
            }
        }
        touching
    }
}

impl Debris {
    pub(super) fn solve_contacts(&mut self, fixed: &Neighbours, clock: &Clock) {
        let (pieces, solver, seconds) = (&mut self.pieces, &mut *self.solver, clock.step_seconds);
        let restitution =
            fixed.blocks.scene().level.debris.map_or(0.0, |debris| debris.restitution);
        solver.contacts.find(pieces, fixed, clock);
        solver.set_up(pieces, seconds);
        solver.relax(PASSES[0]);
        solver.travel.clone_from(&solver.masses);

        for ((constraint, contact), &closing) in
            solver.constraints.iter_mut().zip(&solver.contacts.found).zip(&solver.closing)
        {
            constraint.least = match constraint.along.impulse > 0.0 {
                true if closing > BOUNCE_SPEED => restitution * closing,
                true => 0.0,
                false => -contact.separation.max(0.0) / seconds,
            };
        }
        solver.relax(PASSES[1]);

        let touching = solver.finish(pieces);
        for (index, piece) in pieces.iter_mut().enumerate().filter(|(_, piece)| !piece.asleep) {
            let (Mass { velocity, spin, .. }, after) = (solver.travel[index], solver.masses[index]);
            let is_calm =
                touching[index] && velocity.length() + spin.abs() * piece.reach < CALM_SPEED;
            piece.calm = if is_calm { piece.calm + seconds } else { 0.0 };
            piece.asleep = piece.calm > SLEEP_AFTER;
            if piece.asleep {
                piece.set_off(clock.start, DVec2::ZERO, 0.0);
            } else {
                let drag = if touching[index] { (ROLLING_DRAG * seconds).min(1.0) } else { 0.0 };
                piece.set_off(clock.start, velocity, spin);
                piece.rebound =
                    (after.velocity - piece.leg.velocity, after.spin * (1.0 - drag) - piece.spin);
            }
        }
    }
}
