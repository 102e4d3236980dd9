use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Aabb, Body, Point, Pose};

/// The outline of a block or a paddle part, about its own centre, in field units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Shape {
    /// Width and height.
    Rect(f64, f64),
    /// Radius.
    Circle(f64),
    /// The corners of a convex polygon, in order, either way round.
    Polygon(Vec<Point>),
    /// A curved wall along part of the circle about the centre, with its middle to the right.
    Arc {
        /// Of the circle.
        radius: f64,
        /// How far round it goes, in degrees. 360 is a ring.
        span: f64,
        /// Half of it is on each side of the line. It may be 0.
        #[serde(default)]
        thickness: f64,
    },
    /// A curved wall along the whole of an ellipse about the centre. It is hollow.
    Ellipse {
        /// From the line on the left to the line on the right.
        width: f64,
        /// From the line at the bottom to the line at the top.
        height: f64,
        /// Half of it is on each side of the line. It may be 0.
        #[serde(default)]
        thickness: f64,
    },
    /// A curved wall along a parabola that opens upward, with its vertex at the centre.
    Parabola {
        /// The height of its focus above its vertex.
        focus: f64,
        /// From one end of the line to the other.
        width: f64,
        /// Half of it is on each side of the line. It may be 0.
        #[serde(default)]
        thickness: f64,
    },
}

impl Default for Shape {
    /// The standard block.
    fn default() -> Self {
        Self::Rect(2.0, 1.0)
    }
}

impl Shape {
    /// Its corners, anticlockwise, with its centre at `at` and turned by `angle` degrees. A circle is
    /// given as many corners as look round. A curve's outline runs along one side and back along the
    /// other, at least 0.02 apart, and is not convex.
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

    /// The same area as convex polygons, for an engine that fills only those. Only a curve has several.
    ///
    /// ```
    /// let ring = carom::level::Shape::Arc { radius: 2.0, span: 360.0, thickness: 0.5 };
    /// assert!(ring.convex_outlines([0.0, 0.0].into(), 0.0).iter().all(|part| part.len() == 4));
    /// ```
    pub fn convex_outlines(&self, at: Point, angle: f64) -> Vec<Vec<Point>> {
        let outline = self.outline(at, angle);
        if !self.is_curve() {
            return vec![outline];
        }
        let last = outline.len() - 1;
        let quad =
            |n: usize| [n, n + 1, last - n - 1, last - n].map(|corner| outline[corner]).into();
        (0..last / 2).map(quad).collect()
    }

    pub(crate) fn is_curve(&self) -> bool {
        match self {
            Self::Rect(..) | Self::Circle(_) | Self::Polygon(_) => false,
            Self::Arc { .. } | Self::Ellipse { .. } | Self::Parabola { .. } => true,
        }
    }

    /// The unrotated shape's bounds.
    pub(crate) fn bounds(&self) -> Aabb {
        match self {
            Self::Rect(width, height) => {
                Aabb::around(DVec2::ZERO, DVec2::new(*width, *height) / 2.0)
            }
            Self::Circle(radius) => Aabb::of_disc(DVec2::ZERO, *radius),
            Self::Polygon(corners) => Aabb::of_points(corners.iter().map(|corner| corner.vec())),
            Self::Arc { .. } | Self::Ellipse { .. } | Self::Parabola { .. } => {
                Body::new(self, Pose::ORIGIN).bounds()
            }
        }
    }

    /// How far the outline gets from the centre.
    pub(crate) fn reach(&self) -> f64 {
        match self {
            Self::Rect(..) => self.bounds().max.length(),
            Self::Circle(radius) => *radius,
            Self::Polygon(corners) => corners.iter().map(|c| c.vec().length()).fold(0.0, f64::max),
            Self::Arc { radius, thickness, .. } => radius + thickness / 2.0,
            Self::Ellipse { width, height, thickness } => (width.max(*height) + thickness) / 2.0,
            Self::Parabola { focus, width, thickness } => {
                DVec2::new(width / 2.0, width * width / (16.0 * focus)).length() + thickness / 2.0
            }
        }
    }

    /// The width of the narrowest slot that the shape passes through, or for a curve that of its wall.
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
            Self::Arc { thickness, .. }
            | Self::Ellipse { thickness, .. }
            | Self::Parabola { thickness, .. } => *thickness,
        }
    }

    /// The area, the centre of mass, and the moment of inertia about it for a mass of one. A curve counts
    /// as the rectangle around it.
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
            Self::Arc { .. } | Self::Ellipse { .. } | Self::Parabola { .. } => {
                let (centre, size) = (self.bounds().centre(), self.bounds().size());
                (size.x * size.y, centre, size.length_squared() / 12.0)
            }
        }
    }

    /// Stretched along its own axes. A circle or an arc stays round, and follows the factor further
    /// from 1. A curve keeps its thickness.
    pub(crate) fn stretched(&self, by: DVec2) -> Self {
        let leading = if (by.x - 1.0).abs() > (by.y - 1.0).abs() { by.x } else { by.y };
        match self {
            Self::Rect(width, height) => Self::Rect(width * by.x, height * by.y),
            Self::Circle(radius) => Self::Circle(radius * leading),
            &Self::Arc { radius, span, thickness } => {
                Self::Arc { radius: radius * leading, span, thickness }
            }
            &Self::Ellipse { width, height, thickness } => {
                Self::Ellipse { width: width * by.x, height: height * by.y, thickness }
            }
            &Self::Parabola { focus, width, thickness } => {
                Self::Parabola { focus: focus * by.x * by.x / by.y, width: width * by.x, thickness }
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
