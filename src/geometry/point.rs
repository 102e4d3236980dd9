use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A place, a size or a velocity, in field units. y is up.
///
/// It converts to and from arrays, and so to any maths library's vectors.
///
/// ```
/// let [x, y]: [f64; 2] = carom::level::Point::new(3.0, 4.0).into();
/// assert_eq!((x, y), (3.0, 4.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Upward.
    pub y: f64,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    // Not `From`: that would put glam's version into the public API.
    pub(crate) const fn of(vector: DVec2) -> Self {
        Self::new(vector.x, vector.y)
    }

    pub(crate) const fn vec(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl From<Point> for [f32; 2] {
    fn from(point: Point) -> Self {
        [point.x as f32, point.y as f32]
    }
}
