use glam::DVec2;

use super::piece::TOP_SPEED;
use crate::geometry::{Aabb, Body, Manifold, manifold};
use crate::level::Layer;
use crate::sim::blocks::Blocks;
use crate::sim::collision::Frame;
use crate::sim::common::Clock;
use crate::sim::paddle::Paddle;

/// The most blocks, and the most other pieces, that one piece is tested against. It bounds a step's
/// work when many are born in one place.
pub(super) const MOST_NEIGHBOURS: usize = 16;

/// What debris can lie on, and does not move.
pub(super) struct Neighbours<'a> {
    pub blocks: &'a Blocks,
    pub paddle: Option<&'a Paddle>,
    /// The height of the shield or of a solid floor.
    pub floor: Option<f64>,
}

impl Neighbours<'_> {
    /// Visits the walls, blocks and paddle parts near a piece, each with how it moves.
    pub fn visit(
        &self,
        body: &Body,
        area: Aabb,
        clock: &Clock,
        mut visit: impl FnMut(Manifold, Frame),
    ) {
        let (scene, now) = (self.blocks.scene(), clock.start);
        if scene.matrix.meets(Layer::DEBRIS, Layer::WALL) {
            let size = scene.level.field.size;

            let walls = [(DVec2::X, 0.0), (DVec2::NEG_X, -size.x), (DVec2::NEG_Y, -size.y)];
            for (normal, offset) in
                walls.into_iter().chain(self.floor.map(|height| (DVec2::Y, height)))
            {
                let depth = |point: DVec2| point.dot(normal) - offset;
                let [nearest, furthest] =
                    [f64::min, f64::max].map(|pick| pick(depth(area.min), depth(area.max)));
                // One that is already well past a wall is not dragged back.
                if nearest < 0.0 && furthest > -TOP_SPEED * clock.step_seconds {
                    let corners =
                        body.corners().into_iter().map(|corner| corner - normal * body.rounding());
                    let points = corners.map(|point| (point, depth(point))).collect();
                    visit(Manifold { normal, separation: nearest, points }, Frame::STILL);
                }
            }
        }
        for id in
            self.blocks.near(area, Some(Layer::DEBRIS), clock).into_iter().take(MOST_NEIGHBOURS)
        {
            let (block, frame) = self.blocks.body(id, now);
            let travel = frame.velocity.length() * clock.step_seconds;
            if block.bounds().grown(travel).touches(area) {
                let parts = block.convex_parts(area.grown(travel));
                parts.iter().for_each(|part| visit(manifold(body, part), frame));
            }
        }
        if let Some(paddle) = self.paddle.filter(|paddle| paddle.swept_bounds().touches(area)) {
            let velocity = paddle.velocity();
            for part in paddle.parts_meeting(&scene.matrix, Layer::DEBRIS) {
                visit(
                    manifold(body, &part.moved(paddle.at(now, clock))),
                    Frame { velocity, ..Frame::STILL },
                );
            }
        }
    }
}
