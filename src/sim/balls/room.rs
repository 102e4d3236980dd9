//! Whether the field has room for more balls that collide.

use std::f64::consts::PI;

use glam::DVec2;

use super::{Balls, Surroundings};
use crate::level::Layer;
use crate::sim::common::{Cap, Step};

/// Of the area that the blocks leave free. Past it, balls only rattle where they are.
const MOST_COVERED: f64 = 0.4;
/// So few balls are added wherever they fit, with no reckoning.
const FEW: usize = 32;

/// The area that further balls on one layer may cover.
#[derive(Clone)]
pub(super) struct Room(f64);

impl Room {
    /// Returns whether a ball of `radius` fits.
    pub fn take(&mut self, radius: f64, step: &mut Step) -> bool {
        self.0 -= PI * radius * radius;
        if self.0 < 0.0 {
            step.reach_cap(Cap::NoRoom);
        }
        self.0 >= 0.0
    }
}

impl Balls {
    /// For a power-up that would add `count` ghosts, or ordinary balls.
    pub(super) fn room(
        &self,
        count: usize,
        are_ghosts: bool,
        around: &Surroundings,
        step: &mut Step,
    ) -> Room {
        let (level, matrix) = (&around.scene.level, &around.scene.matrix);
        let usual = || {
            around.modifiers.layer.or(level.layers.find(&level.ball.layer)).unwrap_or(Layer::BALL)
        };
        let layer = if are_ghosts { Layer::GHOST } else { usual() };
        if self.list.len() + count <= FEW || !matrix.meets(layer, layer) {
            return Room(f64::INFINITY);
        }
        step.spend(self.list.len() + level.blocks.len());
        let covered: f64 =
            self.meeting(layer, matrix).map(|(_, ball)| PI * ball.radius * ball.radius).sum();
        let field = level.field.size.vec().element_product();
        // Blocks can overlap, or be outside the field.
        Room(MOST_COVERED * (field - around.blocks.area_met_by(layer)).max(0.1 * field) - covered)
    }

    /// Sends `count` ghosts up from the paddle, or from `fallback` where there is none.
    pub fn add_ghosts(
        &mut self,
        count: u32,
        fallback: DVec2,
        around: &Surroundings,
        step: &mut Step,
    ) {
        let (mut room, radius) =
            (self.room(count as usize, true, around, step), around.usual_radius());
        for _ in 0..count {
            if room.take(radius, step) {
                self.add_ghost(fallback, around, step);
            }
        }
    }

    /// Puts `count` more ordinary balls on the paddle.
    pub fn serve_more(&mut self, count: u32, around: &Surroundings, step: &mut Step) {
        let (mut room, radius) =
            (self.room(count as usize, false, around, step), around.usual_radius());
        for _ in 0..count {
            if room.take(radius, step) {
                self.serve(around, step);
            }
        }
    }
}

impl Surroundings<'_> {
    fn usual_radius(&self) -> f64 {
        self.scene.level.ball.radius * self.modifiers.radius
    }
}
