//! Between Tiled's pixels, with y down and clockwise turns about an anchor, and a block's place.

use glam::DVec2;
use tiled::{ObjectAlignment, ObjectData, ObjectShape};

use super::definitions::widened;
use crate::geometry::{Aabb, direction, normalize_degrees};
use crate::level::{Block, Point, Shape};

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub pixels_a_unit: f64,
    /// Where the field's origin is in the map, in pixels.
    pub origin: DVec2,
}

/// Drops the noise of single precision.
fn tidy(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}

impl Scale {
    fn offset(self, pixels: DVec2) -> Point {
        Point::of((pixels * DVec2::new(1.0, -1.0) / self.pixels_a_unit).map(tidy))
    }

    pub fn place(self, pixel: DVec2) -> Point {
        self.offset(pixel - self.origin)
    }

    pub fn pixel(self, at: DVec2) -> DVec2 {
        self.origin + at * DVec2::new(1.0, -1.0) * self.pixels_a_unit
    }

    pub fn rectangle(self, size: DVec2) -> Shape {
        Shape::Rect(tidy(size.x / self.pixels_a_unit), tidy(size.y / self.pixels_a_unit))
    }

    /// A block with no kind yet, or what the object is if it cannot be one.
    pub fn block(
        self,
        object: &ObjectData,
        shift: DVec2,
        alignment: Option<ObjectAlignment>,
    ) -> Result<Block, &'static str> {
        let vector = |x: f32, y: f32| DVec2::new(widened(x), widened(y));
        let (shape, centre) = match &object.shape {
            ObjectShape::Rect { width, height } => {
                let size = vector(*width, *height);
                (self.rectangle(size), size * (0.5 - alignment.map_or(DVec2::ZERO, anchor_share)))
            }
            ObjectShape::Ellipse { width, height } | ObjectShape::Capsule { width, height } => {
                let half = vector(*width, *height) / 2.0;
                (self.rounded(half, matches!(object.shape, ObjectShape::Capsule { .. })), half)
            }
            ObjectShape::Polygon { points } => {
                let corners = || points.iter().map(|&(x, y)| vector(x, y));
                let centre = Aabb::of_points(corners()).centre();
                (
                    Shape::Polygon(corners().map(|corner| self.offset(corner - centre)).collect()),
                    centre,
                )
            }
            ObjectShape::Polyline { .. } => return Err("lines"),
            ObjectShape::Point(..) => return Err("points"),
            ObjectShape::Text { .. } => return Err("text"),
        };
        let turn = widened(object.rotation);
        let at = self.place(shift + vector(object.x, object.y) + direction(turn).rotate(centre));
        Ok(Block { shape, angle: normalize_degrees(-turn) + 0.0, ..Block::new("", at) })
    }

    /// A circle, or else a polygon close to the ellipse or the capsule.
    fn rounded(self, half: DVec2, is_capsule: bool) -> Shape {
        if half.x == half.y {
            return Shape::Circle(tidy(half.x / self.pixels_a_unit));
        }
        let corner = |step: u32| {
            let way = direction(15.0 * (f64::from(step) + 0.5));
            let radius = half.min_element();
            self.offset(if is_capsule {
                way * radius + way.signum() * (half - radius)
            } else {
                way * half
            })
        };
        Shape::Polygon((0..24).map(corner).collect())
    }
}

/// Where a tile object's anchor is, as shares of its size from its top left.
fn anchor_share(alignment: ObjectAlignment) -> DVec2 {
    use ObjectAlignment::*;
    DVec2::from(match alignment {
        TopLeft => [0.0, 0.0],
        Top => [0.5, 0.0],
        TopRight => [1.0, 0.0],
        Left => [0.0, 0.5],
        Center => [0.5, 0.5],
        Right => [1.0, 0.5],
        Bottom => [0.5, 1.0],
        BottomRight => [1.0, 1.0],
        BottomLeft | Unspecified => [0.0, 1.0],
    })
}

/// Whether two blocks cover the same ground, as far as Tiled's precision can tell.
pub(super) fn coincide(a: &Block, b: &Block) -> bool {
    let (a, b) = (a.body(), b.body());
    let (ours, theirs) = (a.corners(), b.corners());
    (a.rounding() - b.rounding()).abs() < 2e-3
        && ours.len() == theirs.len()
        && ours.iter().all(|corner| theirs.iter().any(|other| corner.distance(*other) < 2e-3))
}
