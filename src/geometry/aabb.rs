use glam::DVec2;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Aabb {
    pub min: DVec2,
    pub max: DVec2,
}

impl Aabb {
    /// Contains nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub fn around(centre: DVec2, half_size: DVec2) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    pub fn of_disc(centre: DVec2, radius: f64) -> Self {
        Self::around(centre, DVec2::splat(radius))
    }

    pub fn between(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn of_points(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| all.union(Self::between(point, point)))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part that is also in `other`, which it has to touch.
    pub fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn moved(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn centre(self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn touches(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    pub fn contains(self, point: DVec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Anticlockwise from the bottom left.
    pub fn corners(self) -> [DVec2; 4] {
        let Self { min, max } = self;
        [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
    }
}
