use glam::DVec2;

use super::piece::TOP_SPEED;
use crate::geometry::{Aabb, Body, Convex, Manifold, Pose};
use crate::level::{BlockId, Layer};
use crate::sim::blocks::Blocks;
use crate::sim::collision::Frame;
use crate::sim::common::Clock;
use crate::sim::paddle::Paddle;

/// The most blocks, and the most other pieces, that one piece is tested against. It bounds a step's
/// work when many are born in one place.
pub(super) const MOST_NEIGHBOURS: usize = 16;

/// Something that debris does not move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fixture {
    Wall,
    Block(BlockId),
    Paddle,
}

/// What debris can lie on.
pub(super) struct Neighbours<'a> {
    pub blocks: &'a Blocks,
    pub paddle: Option<&'a Paddle>,
    /// The height of the shield or of a solid floor.
    pub floor: Option<f64>,
}

impl Neighbours<'_> {
    pub fn may_move(&self) -> bool {
        self.paddle.is_some_and(|paddle| paddle.velocity() != DVec2::ZERO)
            || !self.blocks.scene().colliders.movers().is_empty()
    }

    /// Visits the walls, blocks and paddle parts in `area` that can come `within` that much of a piece in this
    /// step. Each comes with how it moves, and with `within` plus its own travel.
    pub fn visit(
        &self,
        piece: Convex,
        (area, within): (Aabb, f64),
        clock: &Clock,
        mut visit: impl FnMut(Fixture, Manifold, &Frame, f64),
    ) {
        let (scene, now) = (self.blocks.scene(), clock.start);
        let (size, floor) = (scene.level.field.size, self.floor.map(|height| (DVec2::Y, height)));
        let walls = [(DVec2::X, 0.0), (DVec2::NEG_X, -size.x), (DVec2::NEG_Y, -size.y)];
        for (normal, offset) in walls
            .into_iter()
            .chain(floor)
            .filter(|_| scene.matrix.meets(Layer::DEBRIS, Layer::WALL))
        {
            let depth = |point: DVec2| point.dot(normal) - offset;
            let depths = DVec2::new(depth(area.min), depth(area.max));
            // One that is already well past a wall is not dragged back.
            if depths.min_element() < 0.0 && depths.max_element() > -TOP_SPEED * clock.step_seconds
            {
                let corners = piece.edges.iter().map(|edge| edge.from - normal * piece.rounding);
                let points = corners
                    .map(|point| (point, depth(point)))
                    .filter(|(_, gap)| *gap <= within)
                    .collect();
                visit(
                    Fixture::Wall,
                    Manifold { normal, separation: depths.min_element(), points },
                    &Frame::STILL,
                    within,
                );
            }
        }
        let mut meet = |fixture: Fixture, body: &Body, frame: Frame| {
            let travel = frame.velocity_at(area.centre()).length() * clock.step_seconds;
            body.each_convex_part(frame.pose, area.grown(travel), |part| {
                if let Some(touch) = piece.manifold(part, within + travel) {
                    visit(fixture, touch, &frame, within + travel);
                }
            });
        };
        for id in
            self.blocks.near(area, Some(Layer::DEBRIS), clock).into_iter().take(MOST_NEIGHBOURS)
        {
            let (body, frame) = self.blocks.body_in_frame(id, now);
            meet(Fixture::Block(id), body, frame);
        }
        if let Some(paddle) = self.paddle.filter(|paddle| paddle.swept_bounds().touches(area)) {
            let frame =
                Frame::gliding(Pose::new(paddle.at(now, clock), 0.0), paddle.velocity(), 0.0);
            paddle
                .parts_meeting(&scene.matrix, Layer::DEBRIS)
                .for_each(|part| meet(Fixture::Paddle, part, frame));
        }
    }
}
