use super::Ball;
use crate::geometry::Aabb;
use crate::level::{Floor, Layer};
use crate::sim::blocks::Blocks;
use crate::sim::collision::Obstacle;
use crate::sim::debris::Debris;
use crate::sim::paddle::Paddle;
use crate::sim::power_ups::Modifiers;
use crate::sim::scene::Scene;
use crate::sim::zones::Zones;

/// What a ball or a pickup moves among. It is only read: a change to it goes back to the world.
pub(crate) struct Surroundings<'a> {
    pub scene: &'a Scene,
    pub modifiers: &'a Modifiers,
    pub blocks: &'a Blocks,
    pub paddle: Option<&'a Paddle>,
    pub debris: &'a Debris,
    pub zones: &'a Zones,
}

/// The edges of a ball's world: where its centre stops, and what stops it there.
pub(super) struct Edges {
    pub centres: Aabb,
    pub sides: Obstacle,
    pub floor: Obstacle,
}

impl Surroundings<'_> {
    #[inline]
    pub(super) fn edges(&self, ball: &Ball, radius: f64) -> Edges {
        let level = &self.scene.level;
        let walled = level.rules.hard_bounds || self.scene.matrix.meets(ball.layer, Layer::WALL);
        let (inset, sides) =
            if walled { (radius, Obstacle::Wall) } else { (-radius, Obstacle::Exit) };
        let mut centres = level.field.bounds().grown(-inset);
        let floor = match self.modifiers.shield {
            // A ball that is already through the shield stays under it.
            Some(height)
                if ball.leg.from.y >= height + ball.radius - 1e-6
                    && height + radius <= centres.max.y =>
            {
                centres.min.y = height + radius;
                Obstacle::Shield
            }
            _ if level.field.floor == Floor::Solid => sides,
            _ => {
                centres.min.y = -radius;
                Obstacle::Exit
            }
        };
        Edges { centres, sides, floor }
    }

    pub fn meets_debris(&self, ball: &Ball) -> bool {
        // A piercing ball is inside the debris that it has just made.
        self.scene.matrix.meets(ball.layer, Layer::DEBRIS) && self.modifiers.piercing == 0
    }
}
