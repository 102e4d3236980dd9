//! What can be dragged in the Lab. Everything else stays where it is.

use glam::DVec2;

use super::Lab;
use crate::geometry::{Pose, direction, heading, normalize_degrees, tidy};
use crate::level::lesson::Aid;
use crate::level::{Block, BlockId, Point, Shape};

const MOST_GUESSES: usize = 12;
const BALLS_WITH_HANDLES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Handle {
    /// A ball, by its place in the scene's list.
    Ball(usize),
    Arrow(usize),
    /// A mirror, with the way from the pointer to its centre.
    Mirror(BlockId, DVec2),
    Turn(BlockId),
    Protractor(DVec2),
    ProtractorZero,
    RulerEnd(usize),
}

/// The heading of a mirror's longer side before it is turned. Its handle is at that end.
fn lengthwise(mirror: &Block) -> f64 {
    let size = mirror.shape.bounds().size();
    if size.y > size.x { 90.0 } else { 0.0 }
}

impl Lab {
    /// The scene's unbreakable blocks.
    pub fn mirrors(&self) -> impl Iterator<Item = (BlockId, &Block)> {
        let scene = self.scene();
        scene
            .blocks
            .iter()
            .filter(|(_, block)| scene.kinds.get(&block.kind).is_some_and(|kind| !kind.breakable))
    }

    pub(super) fn protractor_radius(&self) -> f64 {
        0.36 * self.scene().field.size.vec().min_element()
    }

    /// The handles that are drawn, each with its place. `pixel` is in field units.
    pub fn knobs(&self, pixel: f64) -> Vec<(Handle, DVec2)> {
        let mut knobs = Vec::new();
        for (index, ball) in self.scene().balls.iter().enumerate().take(BALLS_WITH_HANDLES) {
            let tip = ball.at.vec() + ball.velocity.vec().normalize_or(DVec2::Y) * 64.0 * pixel;
            knobs.extend([(Handle::Ball(index), ball.at.vec()), (Handle::Arrow(index), tip)]);
        }
        if let Some((id, block)) = self.mirrors().find(|(id, block)| {
            Some(*id) == self.mirror && !matches!(block.shape, Shape::Circle(_))
        }) {
            let way = direction(lengthwise(block));
            let reach = block.shape.bounds().max.dot(way) + 18.0 * pixel;
            knobs.push((Handle::Turn(id), block.pose().to_world(way * reach)));
        }
        if self.shows(Aid::Protractor) {
            knobs.push((
                Handle::ProtractorZero,
                self.protractor.to_world(DVec2::X * (self.protractor_radius() + 12.0 * pixel)),
            ));
        }
        if self.shows(Aid::Ruler) {
            knobs.extend([0, 1].map(|end| (Handle::RulerEnd(end), self.ruler[end])));
        }
        knobs
    }

    /// `slack` is how many pixels a finger may miss by, beyond what a mouse may.
    pub fn handle_at(&self, at: DVec2, pixel: f64, slack: f64) -> Option<Handle> {
        let knobs = self
            .knobs(pixel)
            .into_iter()
            .filter(|(_, place)| place.distance(at) < (16.0 + slack) * pixel);
        let knob = knobs
            .min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)))
            .map(|(handle, _)| handle);
        let mirror = || {
            let under = self
                .mirrors()
                .filter(|(_, block)| block.body().gap(at).distance < (4.0 + slack) * pixel)
                .last();
            under.map(|(id, block)| Handle::Mirror(id, block.at.vec() - at))
        };
        let local = self.protractor.to_local(at);
        let is_on_rim = local.x > 0.0
            && (0.0..40.0 * pixel).contains(&(self.protractor_radius() - local.length()));
        let protractor = (self.shows(Aid::Protractor) && is_on_rim)
            .then_some(Handle::Protractor(self.protractor.at - at));
        knob.or_else(mirror).or(protractor)
    }

    /// Angles move in whole degrees and places in twentieths, unless `is_fine`.
    pub fn drag(&mut self, handle: Handle, to: DVec2, pixel: f64, is_fine: bool) {
        let field = self.scene().field.bounds();
        let snap = |number: f64, step: f64| tidy((number / step).round() * step);
        let place = |at: DVec2| {
            Point::of(
                at.clamp(field.min, field.max)
                    .map(|part| snap(part, if is_fine { 0.001 } else { 0.05 })),
            )
        };
        let angle_from =
            |centre: Point| snap(heading(to - centre.vec()), if is_fine { 0.1 } else { 1.0 });
        // Instruments take hold of a corner of the path that they are brought near.
        let corners = self.sides[0].trial.tracks.iter().flat_map(|track| track.until(self.end()));
        let corners: Vec<DVec2> = corners.collect();
        let held = |at: DVec2| {
            corners
                .iter()
                .copied()
                .find(|corner| corner.distance(at) < 12.0 * pixel)
                .unwrap_or(at.clamp(field.min, field.max))
        };
        match handle {
            Handle::Ball(index) => self.change(|_, scene| {
                scene.balls.get_mut(index).into_iter().for_each(|ball| ball.at = place(to))
            }),
            Handle::Arrow(index) => {
                self.scene()
                    .balls
                    .get(index)
                    .map(|ball| angle_from(ball.at))
                    .into_iter()
                    .for_each(|degrees| self.aim(index, degrees));
            }
            Handle::Mirror(id, offset) => {
                self.mirror = Some(id);
                self.change(|_, scene| {
                    scene
                        .blocks
                        .get_mut(id)
                        .into_iter()
                        .for_each(|block| block.at = place(to + offset))
                });
            }
            Handle::Turn(id) => self.change(|_, scene| {
                scene.blocks.get_mut(id).into_iter().for_each(|block| {
                    block.angle = tidy(normalize_degrees(angle_from(block.at) - lengthwise(block)))
                });
            }),
            Handle::Protractor(offset) => self.protractor.at = held(to + offset),
            Handle::ProtractorZero => {
                self.protractor =
                    Pose::new(self.protractor.at, angle_from(Point::of(self.protractor.at)))
            }
            Handle::RulerEnd(end) => self.ruler[end] = held(to),
        }
    }

    /// Gives a ball a heading, at the speed that it has.
    pub fn aim(&mut self, ball: usize, degrees: f64) {
        self.change(|_, scene| {
            let usual = scene.ball.speed;
            for ball in scene.balls.get_mut(ball).into_iter() {
                let speed = Some(tidy(ball.velocity.vec().length())).filter(|speed| *speed > 0.0);
                ball.velocity = Point::of(direction(degrees) * speed.unwrap_or(usual));
            }
        });
    }

    /// Marks where the class thinks that the ball will head.
    pub fn guess(&mut self, at: DVec2) {
        if self.is_predicting() && self.scene().field.bounds().contains(at) {
            self.guesses.push(at);
            self.guesses.drain(..self.guesses.len().saturating_sub(MOST_GUESSES));
        }
    }
}
