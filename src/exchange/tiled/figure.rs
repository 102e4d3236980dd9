//! The outlines of objects and tiles: from Tiled's pixels, with y down and clockwise turns about an
//! anchor, to shapes about their centres.

use glam::{DMat2, DVec2};

use super::element::Element;
use crate::geometry::{Aabb, direction, normalize_degrees};
use crate::level::{Error, Point, Shape, limits};

const FLIP_Y: DVec2 = DVec2::new(1.0, -1.0);

/// What an object is drawn as.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Form {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Vec<DVec2>),
    /// Something with no area, by its plural.
    Flat(&'static str),
}

impl Form {
    /// None if the object does not say.
    pub fn of(object: Element) -> Result<Option<Self>, Error> {
        let plain = [
            ("ellipse", Self::Ellipse),
            ("capsule", Self::Capsule),
            ("point", Self::Flat("points")),
            ("polyline", Self::Flat("lines")),
            ("text", Self::Flat("text")),
        ];
        let Some(polygon) = object.child("polygon") else {
            return Ok(plain
                .into_iter()
                .find(|(tag, _)| object.child(tag).is_some())
                .map(|(_, form)| form));
        };
        // One corner too many is enough to be refused later.
        let most = limits::CORNERS + 1;
        let corners = match polygon {
            Element::Xml(_) => {
                let corner = |pair: &str| {
                    let (x, y) = pair.split_once(',')?;
                    Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)).filter(|at| at.is_finite())
                };
                let points = polygon.text("points").unwrap_or_default();
                let corners: Option<Vec<DVec2>> =
                    points.split_whitespace().take(most).map(corner).collect();
                corners.ok_or_else(|| {
                    polygon.refuse("`points` must be pairs of numbers, as in 0,16")
                })?
            }
            Element::Json(_) => (object.children(&[], "polygon").into_iter().take(most))
                .map(|point| point.vector(["x", "y"], DVec2::ZERO))
                .collect::<Result<_, _>>()?,
        };
        Ok(Some(if corners.len() < 3 { Self::Flat("lines") } else { Self::Polygon(corners) }))
    }

    /// About the object's anchor. Without one, what the object is.
    pub fn figure(&self, size: DVec2) -> Result<Figure, &'static str> {
        let half = size / 2.0;
        let rounded = |corner: &dyn Fn(DVec2) -> DVec2| {
            Figure::polygon(
                (0..24).map(|step| half + corner(direction(15.0 * (f64::from(step) + 0.5)))),
            )
        };
        Ok(match self {
            Self::Flat(plural) => return Err(plural),
            Self::Polygon(corners) => Figure::polygon(corners.iter().copied()),
            Self::Rectangle | Self::Ellipse | Self::Capsule if size.min_element() <= 0.0 => {
                return Err("points");
            }
            Self::Rectangle => Figure::rectangle(size),
            Self::Ellipse | Self::Capsule if half.x == half.y => {
                Figure { shape: Shape::Circle(half.x), centre: half, turn: 0.0 }
            }
            Self::Ellipse => rounded(&|way| way * half),
            Self::Capsule => {
                let radius = half.min_element();
                rounded(&|way| way * radius + way.signum() * (half - radius))
            }
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Figure {
    /// With y up.
    pub shape: Shape,
    /// With y down.
    pub centre: DVec2,
    /// Clockwise, in degrees.
    turn: f64,
}

impl Figure {
    /// With its top left corner at the origin.
    pub fn rectangle(size: DVec2) -> Self {
        Self { shape: Shape::Rect(size.x, size.y), centre: size / 2.0, turn: 0.0 }
    }

    fn polygon(corners: impl Iterator<Item = DVec2> + Clone) -> Self {
        let centre = Aabb::of_points(corners.clone()).centre();
        let corners = corners.map(|corner| Point::of((corner - centre) * FLIP_Y));
        Self { shape: Shape::Polygon(corners.collect()), centre, turn: 0.0 }
    }

    pub fn moved(self, by: DVec2) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    /// Clockwise about the origin.
    pub fn turned(self, degrees: f64) -> Self {
        Self { centre: direction(degrees).rotate(self.centre), turn: self.turn + degrees, ..self }
    }

    /// Mirrored, stretched or with its axes swapped, about the origin.
    pub fn mapped(self, map: DMat2) -> Self {
        let centre = map * self.centre;
        match self.shape {
            Shape::Circle(radius) => {
                let radius = radius * (map * DVec2::ONE).abs().min_element();
                Self { shape: Shape::Circle(radius), centre, turn: 0.0 }
            }
            Shape::Rect(width, height) if self.turn == 0.0 => {
                Self { centre, ..Self::rectangle((map * DVec2::new(width, height)).abs()) }
            }
            Shape::Rect(..)
            | Shape::Polygon(_)
            | Shape::Arc { .. }
            | Shape::Ellipse { .. }
            | Shape::Parabola { .. } => {
                let corners = self.shape.outline(Point::of(self.at()), self.angle());
                Self::polygon(corners.iter().map(|corner| map * (corner.vec() * FLIP_Y)))
            }
        }
    }

    /// With y up.
    pub fn at(&self) -> DVec2 {
        self.centre * FLIP_Y
    }

    /// Anticlockwise.
    pub fn angle(&self) -> f64 {
        normalize_degrees(-self.turn) + 0.0
    }
}
