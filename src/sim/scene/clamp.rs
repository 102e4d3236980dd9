use glam::DVec2;

use crate::geometry::direction;
use crate::level::Clamp;

/// A heading on a band's very edge is legal, although rounding may put it a hair inside.
const EDGE: f64 = 1e-12;

/// The headings that a [`Clamp`] leaves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LegalHeadings {
    /// The ends of the legal arc that points up and to the right.
    flattest: DVec2,
    steepest: DVec2,
}

impl LegalHeadings {
    pub fn new(clamp: Clamp) -> Self {
        Self { flattest: direction(clamp.horizontal), steepest: direction(90.0 - clamp.vertical) }
    }

    /// `velocity` if it is legal, or else the nearest legal one that leaves the surface with this
    /// `normal`. Ties go upward, then to the right.
    pub fn nearest(&self, velocity: DVec2, normal: DVec2) -> DVec2 {
        let speed = velocity.length();
        let least = DVec2::new(self.steepest.x, self.flattest.y) - EDGE;
        if velocity.abs().cmpge(least * speed).all() {
            return velocity;
        }
        let mut best = (f64::NEG_INFINITY, velocity);
        for quadrant in [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(DVec2::from) {
            for edge in [self.flattest * quadrant, self.steepest * quadrant] {
                let nearness = edge.dot(velocity);
                let leaves = normal == DVec2::ZERO || edge.dot(normal) > 1e-9;
                if leaves && nearness > best.0 + EDGE * speed {
                    best = (nearness, edge * speed);
                }
            }
        }
        best.1
    }
}
