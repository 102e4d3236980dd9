//! The paddle in play: its parts at their current width, and where it is.

mod drive;
mod search;
mod state;

use std::sync::Arc;

use glam::DVec2;

pub use self::state::PaddleState;
use super::common::{Clock, StateHash, Tag};
use super::scene::Scene;
use crate::geometry::{Aabb, Body, Ray};
use crate::level::{Layer, Level, Matrix};

#[derive(Clone, Debug)]
pub(crate) struct Paddle {
    /// Its centre at the end of the step.
    x: f64,
    y: f64,
    /// Its centre at the start of the step.
    from_x: f64,
    /// Sideways, in units a second.
    velocity: f64,
    /// How far it is stretched.
    width: f64,
    /// When the laser can fire again.
    reloads_at: f64,
    /// When it last moved or held a ball.
    stirred_at: f64,
    /// It has faded, and nothing meets it.
    is_gone: bool,
    /// Its parts and their bounds, about its centre and stretched.
    parts: Arc<[(Body, Layer)]>,
    bounds: Aabb,
    /// How far its centre can go.
    travel: (f64, f64),
    /// Whether any part can be stopped by some block.
    meets_blocks: bool,
}

impl Paddle {
    /// The level's paddle at a width. It takes over from `old`, if there was one.
    pub fn new(scene: &Scene, old: Option<&Self>, width: f64) -> Option<Self> {
        let level = &scene.level;
        let paddle = level.paddle.as_ref()?;
        let field_width = level.field.size.x;
        let width = width.min((field_width / paddle.bounds().size().x).max(1.0));
        let layer = |name: &str| level.layers.find(name).unwrap_or(Layer::PADDLE);
        let parts: Arc<[(Body, Layer)]> = paddle
            .parts
            .iter()
            .map(|part| (part.body().widened(width), layer(&part.layer)))
            .collect();
        let bounds_of = |test: &dyn Fn(Layer) -> bool| {
            let chosen = parts.iter().filter(|(_, layer)| test(*layer));
            chosen.fold(Aabb::EMPTY, |all, (body, _)| all.union(body.bounds()))
        };
        let walled = bounds_of(&|layer| scene.matrix.meets(layer, Layer::WALL));
        let (left, right) = if walled == Aabb::EMPTY {
            (0.0, field_width)
        } else {
            (-walled.min.x, field_width - walled.max.x)
        };
        // One that is wider than the field stays in the middle.
        let travel = if left <= right {
            (left, right)
        } else {
            ((left + right) / 2.0, (left + right) / 2.0)
        };
        let x = old.map_or(paddle.at.x, |old| old.x).clamp(travel.0, travel.1);
        let meets_blocks =
            level.kinds.values().filter_map(|kind| level.layers.find(&kind.layer)).any(
                |block_layer| {
                    parts.iter().any(|(_, layer)| scene.matrix.meets(*layer, block_layer))
                },
            );
        Some(Self {
            x,
            y: paddle.at.y,
            from_x: x,
            velocity: 0.0,
            width,
            reloads_at: old.map_or(0.0, |old| old.reloads_at),
            stirred_at: old.map_or(0.0, |old| old.stirred_at),
            is_gone: old.is_some_and(|old| old.is_gone),
            bounds: bounds_of(&|_| true),
            parts,
            travel,
            meets_blocks,
        })
    }

    /// The paddle after an edit from `old` to the scene's level. It starts afresh if the edit moved it.
    pub fn patched(paddle: Option<&Self>, old: &Level, scene: &Scene, width: f64) -> Option<Self> {
        let start = |level: &Level| level.paddle.as_ref().map(|paddle| paddle.at.x);
        Self::new(scene, paddle.filter(|_| start(&scene.level) == start(old)), width)
    }

    /// Puts it at rest at `x`, or as near as it can go.
    pub fn restore(&mut self, x: f64) {
        self.x = x.clamp(self.travel.0, self.travel.1);
        (self.from_x, self.velocity) = (self.x, 0.0);
    }

    pub fn hash(&self, hash: &mut StateHash) {
        hash.add(Tag::Paddle, &[self.x, self.y, self.width]);
    }

    #[inline]
    pub fn width(&self) -> f64 {
        self.width
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    #[inline]
    pub fn velocity(&self) -> DVec2 {
        DVec2::X * self.velocity
    }

    pub fn parts(&self) -> &[(Body, Layer)] {
        &self.parts
    }

    /// Its parts where they are at the end of the step.
    pub fn placed_bodies(&self) -> impl Iterator<Item = Body> {
        self.parts.iter().map(|(body, _)| body.moved(self.centre()))
    }

    pub fn is_loaded(&self, clock: &Clock) -> bool {
        clock.reaches(clock.start, self.reloads_at)
    }

    pub fn reload_at(&mut self, time: f64) {
        self.reloads_at = time;
    }

    /// Its centre at the start of the step.
    #[inline]
    pub fn start_centre(&self) -> DVec2 {
        DVec2::new(self.from_x, self.y)
    }

    /// Its centre at the end of the step.
    #[inline]
    pub fn centre(&self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }

    #[inline]
    pub fn at(&self, time: f64, clock: &Clock) -> DVec2 {
        let x = if time >= clock.end {
            self.x
        } else {
            self.from_x + self.velocity * (time - clock.start)
        };
        DVec2::new(x, self.y)
    }

    /// Everything that it covers in this step.
    #[inline]
    pub fn swept_bounds(&self) -> Aabb {
        self.bounds.moved(self.centre()).union(self.bounds.moved(self.start_centre()))
    }

    /// From -1 at the left tip to 1 at the right, for an `x` measured from the centre.
    pub fn offset_of(&self, x: f64) -> f64 {
        ((x - self.bounds.centre().x) / (self.bounds.size().x / 2.0)).clamp(-1.0, 1.0)
    }

    pub fn parts_meeting<'a>(
        &'a self,
        matrix: &'a Matrix,
        layer: Layer,
    ) -> impl Iterator<Item = &'a Body> {
        self.parts
            .iter()
            .filter(move |(_, own)| !self.is_gone && matrix.meets(*own, layer))
            .map(|(body, _)| body)
    }

    /// Where a ball lies on top of it, `x` from the centre.
    pub fn seat(&self, x: f64, radius: f64) -> DVec2 {
        let above = DVec2::new(x, self.bounds.max.y + radius);
        let ray = Ray::new(above + DVec2::Y, DVec2::NEG_Y, radius);
        let drop =
            self.parts.iter().filter_map(|(body, _)| ray.sweep(body)).map(|impact| impact.time);
        self.centre() + drop.reduce(f64::min).map_or(above, |time| ray.at(time))
    }
}
