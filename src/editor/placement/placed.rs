//! The shape, place and motion of a block or a paddle part.

use glam::DVec2;

use super::Axis;
use crate::geometry::{Body, Pose, normalize_degrees, tidy};
use crate::level::{Block, Motion, Part, Point, Shape};

/// What handles can change about a block or a paddle part.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placed {
    pub shape: Shape,
    pub at: Point,
    pub angle: f64,
    pub motion: Option<Motion>,
    pub spin: f64,
}

impl Placed {
    pub fn of_block(block: &Block) -> Self {
        Self {
            shape: block.shape.clone(),
            at: block.at,
            angle: block.angle,
            motion: block.motion.clone(),
            spin: block.spin,
        }
    }

    pub fn of_part(part: &Part) -> Self {
        Self::still(part.shape.clone(), part.at, part.angle)
    }

    pub fn still(shape: Shape, at: Point, angle: f64) -> Self {
        Self { shape, at, angle, motion: None, spin: 0.0 }
    }

    pub fn body(&self) -> Body {
        Body::new(&self.shape, self.pose())
    }

    #[must_use]
    pub fn moved(self, by: DVec2) -> Self {
        Self { at: tidy_point(self.at.vec() + by), ..self }
    }

    pub fn put_in_block(self, block: &mut Block) {
        block.spin = self.spin;
        (block.shape, block.at, block.angle, block.motion) =
            (self.shape, self.at, self.angle, self.motion);
    }

    pub fn put_in_part(self, part: &mut Part) {
        (part.shape, part.at, part.angle) = (self.shape, self.at, self.angle);
    }

    /// The mirror image across the line where the coordinate on `axis` is `line`, motion included.
    pub fn flipped(&self, axis: Axis, line: f64) -> Self {
        let (mut image, flip) = (self.clone(), DVec2::ONE - 2.0 * axis.unit());
        image.at = tidy_point(self.at.vec() * flip + axis.unit() * 2.0 * line);
        (image.angle, image.spin) = (0.0 - self.angle, 0.0 - self.spin);
        // Each of these is its own mirror image about only one of its axes.
        if matches!(
            (&self.shape, axis),
            (Shape::Arc { .. }, Axis::X) | (Shape::Parabola { .. }, Axis::Y)
        ) {
            image.angle = tidy(normalize_degrees(image.angle + 180.0));
        }
        if let Shape::Polygon(corners) = &mut image.shape {
            corners.iter_mut().for_each(|corner| *corner = Point::of(corner.vec() * flip + 0.0));
        }
        if let Some(Motion::Orbit { rate, .. }) = &mut image.motion {
            *rate = 0.0 - *rate;
        }
        image.waypoints().iter_mut().for_each(|point| *point = Point::of(point.vec() * flip + 0.0));
        image
    }

    /// A copy turned about `centre`, path included.
    pub fn turned(&self, centre: DVec2, degrees: f64) -> Self {
        let (mut image, turn) = (self.clone(), Pose::new(centre, degrees));
        image.at = tidy_point(turn.to_world(self.at.vec() - centre));
        image.angle = tidy(normalize_degrees(self.angle + degrees));
        image
            .waypoints()
            .iter_mut()
            .for_each(|point| *point = tidy_point(turn.turn.rotate(point.vec())));
        image
    }

    pub(super) fn pose(&self) -> Pose {
        Pose::new(self.at.vec(), self.angle)
    }

    /// The points of its motion that can be dragged, relative to `at`.
    pub(super) fn waypoints(&mut self) -> &mut [Point] {
        match &mut self.motion {
            Some(Motion::Path { through, .. }) => through,
            Some(Motion::Orbit { around, .. }) => std::slice::from_mut(around),
            None => &mut [],
        }
    }
}

pub(crate) fn tidy_point(point: DVec2) -> Point {
    Point::of(point.map(tidy))
}

pub(crate) fn tidy_shape(shape: Shape) -> Shape {
    match shape {
        Shape::Rect(width, height) => Shape::Rect(tidy(width), tidy(height)),
        Shape::Circle(radius) => Shape::Circle(tidy(radius)),
        Shape::Arc { radius, span, thickness } => {
            Shape::Arc { radius: tidy(radius), span: tidy(span), thickness }
        }
        Shape::Ellipse { width, height, thickness } => {
            Shape::Ellipse { width: tidy(width), height: tidy(height), thickness }
        }
        Shape::Parabola { focus, width, thickness } => {
            Shape::Parabola { focus: tidy(focus), width: tidy(width), thickness }
        }
        Shape::Polygon(corners) => {
            Shape::Polygon(corners.iter().map(|corner| tidy_point(corner.vec())).collect())
        }
    }
}
