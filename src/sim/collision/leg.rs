use glam::DVec2;

use crate::geometry::Aabb;

/// A straight stretch of flight. Every place on it is worked out from its start.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Leg {
    pub from: DVec2,
    pub velocity: DVec2,
    pub start: f64,
}

impl Leg {
    #[inline]
    pub fn at(&self, time: f64) -> DVec2 {
        self.from + self.velocity * (time - self.start).max(0.0)
    }
}

/// What a disc covers in a stretch of time.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub from: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
    pub start: f64,
    pub span: f64,
}

impl Way {
    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb::between(self.from, self.from + self.velocity * self.span).grown(self.radius + 1e-6)
    }
}
