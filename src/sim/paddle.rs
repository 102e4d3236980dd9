use std::sync::Arc;

use glam::DVec2;

use super::clock::Clock;
use super::stage::Stage;
use super::{Input, World};
use crate::geometry::{Aabb, Body, Ray, slide_distance};
use crate::level::{Layer, Matrix};

/// The paddle in play.
#[derive(Clone, Debug)]
pub(super) struct Bat {
    /// Its centre at the end of the step.
    pub x: f64,
    pub y: f64,
    /// Its centre at the start of the step.
    pub from_x: f64,
    pub velocity: f64,
    /// How far it is stretched.
    pub width: f64,
    /// When the laser can fire again.
    pub reloads_at: f64,
    /// When it last moved or held a ball.
    pub stirred_at: f64,
    /// It has faded, and nothing meets it.
    pub is_gone: bool,
    /// About its centre, stretched.
    pub parts: Arc<[(Body, Layer)]>,
    pub bounds: Aabb,
    /// How far its centre can go.
    pub travel: (f64, f64),
    /// Whether any part can be stopped by some block.
    meets_blocks: bool,
}

impl Bat {
    /// The level's paddle at a width. It takes over from `old`, if there was one.
    pub fn new(stage: &Stage, old: Option<&Self>, width: f64) -> Option<Self> {
        let level = &stage.level;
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
        let walled = bounds_of(&|layer| stage.matrix.meets(layer, Layer::WALL));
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
                    parts.iter().any(|(_, layer)| stage.matrix.meets(*layer, block_layer))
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
        self.bounds.moved(self.centre()).union(self.bounds.moved(DVec2::new(self.from_x, self.y)))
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

impl World {
    /// Does what the input says, at the start of a step.
    pub(super) fn drive_paddle(&mut self, input: Input) {
        if self.held > 0 {
            self.release_balls(input.launch);
        }
        if input.fire {
            self.fire();
        }
        let (Some(bat), Some(paddle)) = (&self.bat, &self.stage.level.paddle) else { return };
        let target = input.target().map_or(bat.x, |x| x.clamp(bat.travel.0, bat.travel.1));
        let mut most = paddle.top_speed * self.modifiers.paddle_speed * self.clock.step_seconds;
        if bat.meets_blocks && target != bat.x {
            most = self.clear_run(
                bat,
                DVec2::X * (target - bat.x).signum(),
                most.min((target - bat.x).abs()),
            );
        }
        // Rounding must not leave it a hair short, with one more step to go.
        let x = if (target - bat.x).abs() < most + 1e-12 {
            target
        } else {
            target.clamp(bat.x - most, bat.x + most)
        };
        let seconds = self.clock.end - self.clock.start;
        if let Some(bat) = &mut self.bat {
            (bat.from_x, bat.x) = (bat.x, x);
            bat.velocity = (bat.x - bat.from_x) / seconds;
        }
        self.fade_paddle();
    }

    #[inline]
    fn fade_paddle(&mut self) {
        let Some(bat) = &mut self.bat else { return };
        if bat.velocity != 0.0 || self.held > 0 {
            bat.stirred_at = self.clock.end;
        }
        let is_gone = self
            .modifiers
            .fades_after
            .is_some_and(|seconds| self.clock.reaches(self.clock.start, bat.stirred_at + seconds));
        if std::mem::replace(&mut bat.is_gone, is_gone) && !is_gone {
            // It may have come back around a ball.
            self.unsettle_all();
        }
    }

    /// How far the paddle can go before a block that it meets is in the way.
    fn clear_run(&self, bat: &Bat, way: DVec2, mut most: f64) -> f64 {
        for (body, layer) in bat.parts.iter() {
            let body = body.moved(bat.centre());
            for id in
                self.blocks_near(body.bounds().union(body.bounds().moved(way * most)), Some(*layer))
            {
                most = slide_distance(&body, way, most, &self.block_body(id, self.clock.end).0);
            }
        }
        most
    }
}
