//! Destroyed blocks as rigid bodies: their birth, their flight and their removal.

mod contacts;
mod neighbours;
mod piece;
mod search;
mod solver;
mod state;

use glam::DVec2;

pub(crate) use self::piece::Piece;
pub use self::state::DebrisState;
use super::blocks::{Blocks, Destroyed, Hit};
use super::common::{Cap, Clock, Scratch, StateHash, Step, Tag, bytes_of, caps};
use super::paddle::Paddle;
use super::power_ups::Modifiers;
use super::scene::Scene;
use crate::geometry::Aabb;
use crate::level::{Block, Color, Layer, Level, Shape};

#[derive(Clone, Debug, Default)]
pub(crate) struct Debris {
    /// Oldest first.
    pieces: Vec<Piece>,
    /// How many there have been.
    born: u32,
    /// Whether a piece has had anything to lie on.
    may_sleep: bool,
    solver: Scratch<solver::Solver>,
    index: Scratch<search::PieceIndex>,
}

impl Debris {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Wakes what lay on a destroyed block, and turns the block into a piece if the level has
    /// debris. Returns whether it does.
    pub fn add(
        &mut self,
        block: &Block,
        color: Color,
        place: Destroyed,
        hit: &Hit,
        level: &Level,
        step: &mut Step,
    ) -> bool {
        if self.may_sleep {
            self.wake_near(Aabb::of_disc(place.centre, block.shape.reach()));
        }
        let Some(settings) = &level.debris else { return false };
        let mut add = |shape: &Shape, place: Destroyed| {
            if let Some(oldest) = self.pieces.len().checked_sub(caps::DEBRIS) {
                step.reach_cap(Cap::Debris);
                self.pieces[oldest].remove();
            }
            self.born = self.born.wrapping_add(1);
            self.pieces.push(Piece {
                number: self.born,
                ..Piece::new(shape, color, place, hit, settings)
            });
        };
        if block.shape.is_curve() {
            piece::splinters(&block.shape, place).for_each(|(shape, place)| add(&shape, place));
        } else {
            add(&block.shape, place);
        }
        true
    }

    /// Gives each piece its velocity for this step.
    pub fn steer(
        &mut self,
        blocks: &Blocks,
        paddle: Option<&Paddle>,
        modifiers: &Modifiers,
        clock: &Clock,
    ) {
        let scene = blocks.scene();
        let gravity = scene.level.debris.map_or(0.0, |debris| debris.gravity);
        let pull = DVec2::NEG_Y * gravity * clock.step_seconds;
        for piece in self.pieces.iter_mut().filter(|piece| !piece.asleep) {
            let (velocity, spin) = std::mem::take(&mut piece.rebound);
            piece.set_off(clock.start, piece.leg.velocity + velocity + pull, piece.spin + spin);
        }
        if scene.matrix.row(Layer::DEBRIS) != 0 {
            self.may_sleep = true;
            let floor = modifiers.floor_height(&scene.level);
            self.solve_contacts(&neighbours::Neighbours { blocks, paddle, floor }, clock);
            self.index(scene, clock.end);
        }
    }

    /// Gives a piece an impulse at `point`.
    pub fn push(&mut self, piece: usize, time: f64, point: DVec2, impulse: DVec2) {
        self.pieces[piece].push(time, point, impulse);
        self.index.update(piece, &self.pieces[piece]);
    }

    /// Destroys the first piece that passes through `area` by `now` and `is_hit`. Returns whether there was one.
    pub fn destroy_first(&mut self, area: Aabb, now: f64, is_hit: impl Fn(&Piece) -> bool) -> bool {
        let hit = self.near(area, now).find(|(_, piece)| is_hit(piece)).map(|(place, _)| place);
        hit.map(|place| self.pieces[place as usize].remove()).is_some()
    }

    pub fn wake_all(&mut self) {
        self.pieces.iter_mut().for_each(Piece::wake);
    }

    /// Wakes whatever may have been lying on something in `area`.
    fn wake_near(&mut self, area: Aabb) {
        for piece in self.pieces.iter_mut().rev().take(caps::DEBRIS).filter(|piece| piece.asleep) {
            if Aabb::of_disc(piece.leg.from, piece.reach + 0.1).touches(area) {
                piece.wake();
            }
        }
    }

    /// Removes the pieces that are destroyed, too old or off the screen.
    pub fn clean_up(&mut self, scene: &Scene, now: f64) {
        let lifetime = scene.level.debris.map_or(0.0, |debris| debris.lifetime);
        let screen = scene.level.field.bounds().grown(scene.off_screen_margin());
        let (before, mut vacated) = (self.pieces.len(), Vec::new());
        self.pieces.retain(|piece| {
            let bounds = Aabb::of_disc(piece.leg.at(now), piece.reach);
            let stays = !piece.gone && now - piece.born < lifetime && bounds.touches(screen);
            if !stays && piece.calm > 0.0 {
                vacated.push(bounds);
            }
            stays
        });
        vacated.into_iter().for_each(|bounds| self.wake_near(bounds));
        if self.pieces.len() < before {
            self.index(scene, now);
        }
    }

    /// Follows an edit, which may have taken away what a piece lay on.
    pub fn patch(&mut self, level: &Level) {
        if level.debris.is_none() {
            self.pieces.clear();
            self.index.forget();
        }
        self.wake_all();
    }

    pub fn hash(&self, now: f64, hash: &mut StateHash) {
        for piece in &self.pieces {
            let (at, velocity) = (piece.leg.at(now), piece.leg.velocity);
            hash.add(
                Tag::Debris,
                &[at.x, at.y, piece.angle_at(now), velocity.x, velocity.y, piece.spin],
            );
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.pieces)
            + self.pieces.iter().map(|piece| bytes_of(&piece.loads)).sum::<usize>()
    }

    #[cfg(test)]
    pub fn set_velocity(&mut self, piece: usize, velocity: DVec2) {
        self.pieces[piece].leg.velocity = velocity;
    }
}
