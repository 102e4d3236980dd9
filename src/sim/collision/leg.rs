use glam::DVec2;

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
