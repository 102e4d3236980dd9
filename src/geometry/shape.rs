use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Aabb, Body, Point, Pose};

/// The outline of a block or a paddle part, about its own centre, in field units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Shape {
    /// Width and height.
    Rect(f64, f64),
    /// Radius.
    Circle(f64),
    /// The corners of a convex polygon, in order, either way round.
    Polygon(Vec<Point>),
}

impl Default for Shape {
    /// The standard block.
    fn default() -> Self {
        Self::Rect(2.0, 1.0)
    }
}

impl Shape {
    /// Its corners, anticlockwise, with its centre at `at` and turned by `angle` degrees. A circle is
    /// given as many corners as look round.
    ///
    /// ```
    /// let corners = carom::level::Shape::Rect(2.0, 1.0).outline([5.0, 10.0].into(), 90.0);
    /// assert_eq!(corners[0], [4.5, 9.0].into());
    /// ```
    pub fn outline(&self, at: Point, angle: f64) -> Vec<Point> {
        if matches!(self, Self::Polygon(corners) if corners.is_empty()) {
            return Vec::new();
        }
        Body::new(self, Pose::new(at.vec(), angle)).outline()
    }

    /// The unrotated shape's bounds.
    pub(crate) fn bounds(&self) -> Aabb {
        match self {
            Self::Rect(width, height) => {
                Aabb::around(DVec2::ZERO, DVec2::new(*width, *height) / 2.0)
            }
            Self::Circle(radius) => Aabb::of_disc(DVec2::ZERO, *radius),
            Self::Polygon(corners) => Aabb::of_points(corners.iter().map(|corner| corner.vec())),
        }
    }

    /// How far the outline gets from the centre.
    pub(crate) fn reach(&self) -> f64 {
        match self {
            Self::Rect(..) => self.bounds().max.length(),
            Self::Circle(radius) => *radius,
            Self::Polygon(corners) => corners.iter().map(|c| c.vec().length()).fold(0.0, f64::max),
        }
    }

    /// The width of the narrowest slot that the shape passes through.
    pub(crate) fn thickness(&self) -> f64 {
        match self {
            Self::Rect(width, height) => width.min(*height),
            Self::Circle(radius) => 2.0 * radius,
            Self::Polygon(corners) => sides(corners)
                .map(|(from, to)| {
                    let along = (to - from).normalize_or_zero();
                    let depths = corners.iter().map(|c| along.perp_dot(c.vec() - from).abs());
                    depths.fold(0.0, f64::max)
                })
                .fold(f64::INFINITY, f64::min),
        }
    }

    /// The area, the centre of mass, and the moment of inertia about it for a mass of one.
    pub(crate) fn mass_distribution(&self) -> (f64, DVec2, f64) {
        match self {
            Self::Rect(w, h) => (w * h, DVec2::ZERO, (w * w + h * h) / 12.0),
            Self::Circle(r) => (std::f64::consts::PI * r * r, DVec2::ZERO, r * r / 2.0),
            Self::Polygon(corners) => {
                let (mut area, mut first, mut second) = (0.0, DVec2::ZERO, 0.0);
                for (a, b) in sides(corners) {
                    let triangle = a.perp_dot(b) / 2.0;
                    area += triangle;
                    first += (a + b) * triangle / 3.0;
                    second += (a.dot(a) + a.dot(b) + b.dot(b)) * triangle / 6.0;
                }
                let centre = first / area;
                (area.abs(), centre, second / area - centre.length_squared())
            }
        }
    }

    /// Stretched along its own axes. A circle stays round, and follows the factor further from 1.
    pub(crate) fn stretched(&self, by: DVec2) -> Self {
        match self {
            Self::Rect(width, height) => Self::Rect(width * by.x, height * by.y),
            Self::Circle(radius) => {
                let x_leads = (by.x - 1.0).abs() > (by.y - 1.0).abs();
                Self::Circle(radius * if x_leads { by.x } else { by.y })
            }
            Self::Polygon(corners) => {
                Self::Polygon(corners.iter().map(|c| Point::of(c.vec() * by)).collect())
            }
        }
    }

    /// Whether the outline never bends inward or crosses itself.
    pub(crate) fn is_convex(&self) -> bool {
        let Self::Polygon(corners) = self else { return true };
        let all_on_side = |sign: f64| {
            sides(corners).all(|(from, to)| {
                let along = (to - from).normalize_or_zero();
                corners.iter().all(|c| sign * along.perp_dot(c.vec() - from) > -super::TOUCH)
            })
        };
        let repeats = (1..corners.len()).any(|index| {
            corners[..index].iter().any(|c| c.vec().distance(corners[index].vec()) < 1e-6)
        });
        !repeats && (all_on_side(1.0) || all_on_side(-1.0))
    }
}

fn sides(corners: &[Point]) -> impl Iterator<Item = (DVec2, DVec2)> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| (a.vec(), b.vec()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn polygon(corners: &[[f64; 2]]) -> Shape {
        Shape::Polygon(corners.iter().map(|&corner| corner.into()).collect())
    }

    #[test]
    fn a_clockwise_offset_rectangle_has_a_rectangles_figures() {
        let shape = polygon(&[[0.0, 0.0], [0.0, 1.0], [2.0, 1.0], [2.0, 0.0]]);
        let (area, centre, inertia) = shape.mass_distribution();
        assert_eq!((area, shape.thickness()), (2.0, 1.0));
        assert!(centre.distance(DVec2::new(1.0, 0.5)) < 1e-12);
        assert!((inertia - 5.0 / 12.0).abs() < 1e-12);
        assert!(shape.is_convex());
    }

    #[test]
    fn dents_bow_ties_and_repeated_corners_are_not_convex() {
        assert!(!polygon(&[[0.0, 0.0], [2.0, 0.0], [1.0, 0.5], [1.0, 2.0]]).is_convex());
        assert!(!polygon(&[[0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0]]).is_convex());
        assert!(!polygon(&[[0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [0.0, 1.0]]).is_convex());
    }
}
