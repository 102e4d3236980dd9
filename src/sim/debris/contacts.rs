//! Finds where pieces touch something, or may within the step, and wakes those that are disturbed.

use std::ops::Range;

use glam::DVec2;

use super::neighbours::{Fixture, MOST_NEIGHBOURS, Neighbours};
use super::piece::Piece;
use crate::geometry::{Aabb, Convex, Edge, Manifold};
use crate::level::Layer;
use crate::sim::collision::{BroadPhase, Frame};
use crate::sim::common::Clock;

/// Things this near are touching.
pub(super) const TOUCHING: f64 = 0.01;
/// A neighbour that moves faster than this wakes a sleeper.
const WAKE_SPEED: f64 = 0.8;
/// Beyond their travel in a step, things this near are kept from closing.
const MARGIN: f64 = 0.03;

/// What a piece touches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Partner {
    /// By its place in the list.
    Piece(u32),
    Fixed(Fixture),
}

/// One point of contact.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub piece: u32,
    pub partner: Partner,
    pub point: DVec2,
    /// Toward `piece`.
    pub normal: DVec2,
    pub separation: f64,
    /// The velocity there of something that is not moved.
    pub surface: DVec2,
}

/// A piece as the step begins.
#[derive(Debug)]
struct Placed {
    edges: Range<usize>,
    rounding: f64,
    /// The speed of its fastest point.
    pace: f64,
    /// Around all that it can cover in the step.
    area: Aabb,
}

#[derive(Debug, Default)]
pub(super) struct Contacts {
    pub found: Vec<Contact>,
    placed: Vec<Placed>,
    edges: Vec<Edge>,
    broad_phase: BroadPhase,
    pairs: Vec<[u32; 2]>,
    /// For each piece, how many others it has been paired with.
    partners: Vec<usize>,
}

impl Contacts {
    pub fn find(&mut self, pieces: &mut [Piece], fixed: &Neighbours, clock: &Clock) {
        self.found.clear();
        if !fixed.may_move() && pieces.iter().all(|piece| piece.asleep) {
            return;
        }
        self.place(pieces, clock);
        self.pair_up(fixed);
        self.wake(pieces, fixed, clock);
        let (seconds, mut found) = (clock.step_seconds, std::mem::take(&mut self.found));
        let mut add =
            |piece: u32, partner: Partner, touch: Manifold, frame: &Frame, within: f64| {
                for &(point, separation) in touch.points.iter().filter(|(_, gap)| *gap <= within) {
                    let (normal, surface) = (touch.normal, frame.velocity_at(point));
                    found.push(Contact { piece, partner, point, normal, separation, surface });
                }
            };
        for (index, placed) in
            (0..).zip(&self.placed).filter(|(index, _)| !pieces[*index as usize].asleep)
        {
            let reach = (placed.area, placed.pace * seconds + MARGIN);
            fixed.visit(self.convex(index), reach, clock, |fixture, touch, frame, within| {
                add(index, Partner::Fixed(fixture), touch, frame, within)
            });
        }
        for &[later, earlier] in &self.pairs {
            let [a, b] =
                if pieces[later as usize].asleep { [earlier, later] } else { [later, earlier] };
            let within =
                (self.placed[a as usize].pace + self.placed[b as usize].pace) * seconds + MARGIN;
            if !pieces[a as usize].asleep
                && let Some(touch) = self.convex(a).manifold(self.convex(b), within)
            {
                add(a, Partner::Piece(b), touch, &Frame::STILL, within);
            }
        }
        self.found = found;
    }

    #[inline]
    fn convex(&self, piece: u32) -> Convex<'_> {
        let Placed { edges, rounding, .. } = &self.placed[piece as usize];
        Convex { edges: &self.edges[edges.clone()], rounding: *rounding }
    }

    fn place(&mut self, pieces: &[Piece], clock: &Clock) {
        self.placed.clear();
        self.edges.clear();
        for piece in pieces {
            let (pose, first) = (piece.frame(clock.start).pose, self.edges.len());
            self.edges.extend(piece.body.edges().iter().map(|edge| edge.placed(pose)));
            let pace = piece.leg.velocity.length() + piece.spin.abs() * piece.reach;
            let convex = Convex { edges: &self.edges[first..], rounding: piece.body.rounding() };
            let area = convex.bounds().grown(pace * clock.step_seconds + MARGIN);
            self.placed.push(Placed {
                edges: first..self.edges.len(),
                rounding: convex.rounding,
                pace,
                area,
            });
        }
    }

    fn pair_up(&mut self, fixed: &Neighbours) {
        let (Self { broad_phase, placed, pairs, partners, .. }, scene) =
            (self, fixed.blocks.scene());
        pairs.clear();
        if !scene.matrix.meets(Layer::DEBRIS, Layer::DEBRIS) {
            return;
        }
        partners.clear();
        partners.resize(placed.len(), 0);
        let areas = placed.iter().map(|placed| Some(placed.area));
        broad_phase.fill_in_pairs(scene.level.field.bounds(), areas, usize::MAX, |a, b| {
            if partners[a as usize] < MOST_NEIGHBOURS && partners[b as usize] < MOST_NEIGHBOURS {
                pairs.push([a, b]);
                [a, b].into_iter().for_each(|piece| partners[piece as usize] += 1);
            }
        });
    }

    fn wake(&self, pieces: &mut [Piece], fixed: &Neighbours, clock: &Clock) {
        let seconds = clock.step_seconds;
        for [sleeper, other] in self.pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            let (piece, pace) = (&mut pieces[sleeper as usize], self.placed[other as usize].pace);
            if piece.asleep
                && pace > WAKE_SPEED
                && self
                    .convex(sleeper)
                    .manifold(self.convex(other), pace * seconds + TOUCHING)
                    .is_some()
            {
                piece.wake();
            }
        }
        for (index, piece) in
            (0..).zip(pieces).filter(|(_, piece)| piece.asleep && fixed.may_move())
        {
            let reach = (self.placed[index as usize].area, TOUCHING);
            fixed.visit(self.convex(index), reach, clock, |_, _, frame, _| {
                if frame.velocity_at(piece.leg.from) != DVec2::ZERO {
                    piece.wake();
                }
            });
        }
    }
}
