//! Collision searches among the pieces, for a disc.

use smallvec::SmallVec;

use super::{Debris, Piece};
use crate::geometry::{Aabb, Ray};
use crate::level::Layer;
use crate::sim::collision::{BroadPhase, Deepest, Earliest, Leg, Obstacle};
use crate::sim::common::Step;
use crate::sim::scene::Scene;

const MANY_PIECES: usize = 16;

/// The pieces by what they cover in one step. It only spares tests: no result depends on it.
#[derive(Debug, Default)]
pub(super) struct PieceIndex {
    /// The end of that step, and how many pieces there were. Later ones are tested one by one.
    until: f64,
    count: usize,
    broad_phase: BroadPhase,
}

impl PieceIndex {
    pub fn forget(&mut self) {
        self.count = 0;
    }

    /// Follows a piece that has set off on another leg.
    pub fn update(&mut self, place: usize, piece: &Piece) {
        if place < self.count {
            self.broad_phase.update(place as u32, piece.swept_bounds(self.until));
        }
    }
}

impl Debris {
    /// Indexes the pieces for the step that ends at `until`, if there are many and anything searches them.
    pub(super) fn index(&mut self, scene: &Scene, until: f64) {
        let solved = [Layer::DEBRIS, Layer::WALL, Layer::PADDLE]
            .iter()
            .fold(0, |bits, layer| bits | 1 << layer.0);
        let index = &mut *self.index;
        index.forget();
        if self.pieces.len() >= MANY_PIECES && scene.matrix.row(Layer::DEBRIS) & !solved != 0 {
            (index.until, index.count) = (until, self.pieces.len());
            let ways =
                self.pieces.iter().map(|piece| (!piece.gone).then(|| piece.swept_bounds(until)));
            index.broad_phase.fill(scene.level.field.bounds(), ways);
        }
    }

    /// Indexes them again if many have been added in this step.
    #[inline]
    pub fn index_newcomers(&mut self, scene: &Scene, until: f64) {
        if self.pieces.len() >= self.index.count + MANY_PIECES {
            self.index(scene, until);
        }
    }

    /// The pieces in play whose way, as far as `until`, touches `area`. They are in order, each with its place.
    pub fn near(&self, area: Aabb, until: f64) -> impl Iterator<Item = (u32, &Piece)> {
        let count = if self.index.until == until { self.index.count } else { 0 };
        let mut places = SmallVec::<[u32; 16]>::new();
        if count > 0 {
            self.index.broad_phase.near(area, |place| places.push(place));
            places.sort_unstable();
        }
        let places = places.into_iter().chain(count as u32..self.pieces.len() as u32);
        let pieces = places.map(|place| (place, &self.pieces[place as usize]));
        pieces.filter(move |(_, piece)| !piece.gone && piece.swept_bounds(until).touches(area))
    }

    /// `area` holds all that the disc covers in what is left of the step.
    pub fn sweep(&self, leg: &Leg, radius: f64, area: Aabb, earliest: &mut Earliest, step: &Step) {
        let end = step.clock.end;
        earliest.tests += self.pieces.len() / 4;
        for (index, piece) in self.near(area, end) {
            let base = earliest.from.max(piece.leg.start);
            earliest.is_near_mover = true;
            let ray = Ray::new(leg.at(base), leg.velocity, radius);
            let frame = |time: f64| piece.frame(base + time);
            if let Some((impact, surface)) =
                earliest.sweep_within_cap(&ray, end - base, &piece.body, frame, step)
                && earliest.offer(base, impact, Obstacle::Debris(index), |_| false)
            {
                (earliest.best.surface, earliest.best.other_legs) = (surface, piece.legs);
            }
        }
    }

    pub fn overlap(&self, now: f64, deepest: &mut Deepest) {
        for (index, piece) in self.near(deepest.area(), now) {
            let (gap, surface) = piece.frame(now).gap(&piece.body, deepest.centre, deepest.radius);
            deepest.offer(gap, surface, Obstacle::Debris(index));
        }
    }

    /// How many legs a piece has begun. A contact that was planned with an earlier one is stale.
    pub fn legs_of(&self, piece: usize) -> u32 {
        self.pieces[piece].legs
    }
}
