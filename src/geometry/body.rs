use std::sync::Arc;

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::curve::{CHORD_ERROR, Line};
use super::{Aabb, Convex, Curve, Point, Pose, Shape, direction};

/// The least half-thickness of a curve's outline, so that it has an inside to fill.
const HAIRLINE: f64 = 0.01;

pub(crate) type Corners = SmallVec<[DVec2; 8]>;

/// A shape put in its place, ready for tests.
#[derive(Clone, Debug)]
pub(crate) enum Body {
    /// An upright rectangle: by far the commonest, and the fastest to test.
    Box(Aabb),
    Disc {
        centre: DVec2,
        radius: f64,
    },
    /// Everything within `rounding` of an anticlockwise convex polygon. Two edges make a capsule.
    Hull {
        edges: Arc<[Edge]>,
        rounding: f64,
    },
    /// The only one that is not convex.
    Curve(Arc<Curve>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: DVec2,
    /// Outward.
    pub normal: DVec2,
    pub length: f64,
}

impl Edge {
    /// How far along the edge the foot of `point` is.
    pub fn along(&self, point: DVec2) -> f64 {
        self.normal.perp_dot(point - self.from)
    }
}

/// How a point stands to a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// To the surface; negative inside.
    pub distance: f64,
    /// The shortest way out.
    pub normal: DVec2,
    /// Whether the nearest feature is a corner or a curve, not a flat face.
    pub curved: bool,
}

impl Gap {
    pub fn to_disc(point: DVec2, centre: DVec2, radius: f64) -> Self {
        let (normal, distance) = (point - centre).normalize_and_length();
        let normal = if distance > 0.0 { normal } else { DVec2::NEG_Y };
        Self { distance: distance - radius, normal, curved: true }
    }
}

impl Default for Body {
    fn default() -> Self {
        Self::Box(Aabb::default())
    }
}

impl Body {
    pub fn new(shape: &Shape, pose: Pose) -> Self {
        let curve = |line: Line, half_range: f64, thickness: f64| {
            Self::Curve(Curve::new(line, [-half_range, half_range], thickness / 2.0, pose).into())
        };
        match shape {
            &Shape::Arc { radius, span, thickness } => {
                curve(Line::Ellipse(DVec2::splat(radius)), span / 2.0, thickness)
            }
            &Shape::Ellipse { width, height, thickness } => {
                curve(Line::Ellipse(DVec2::new(width, height) / 2.0), 180.0, thickness)
            }
            &Shape::Parabola { focus, width, thickness } => {
                curve(Line::Parabola(focus), width / 2.0, thickness)
            }
            Shape::Circle(radius) => Self::Disc { centre: pose.at, radius: *radius },
            Shape::Rect(..) if pose.turn.x == 0.0 || pose.turn.y == 0.0 => {
                Self::Box(Aabb::around(pose.at, pose.turn.rotate(shape.bounds().max).abs()))
            }
            Shape::Rect(..) => Self::hull(
                shape.bounds().corners().iter().map(|&c| pose.to_world(c)).collect(),
                0.0,
            ),
            Shape::Polygon(corners) => {
                Self::hull(corners.iter().map(|c| pose.to_world(c.vec())).collect(), 0.0)
            }
        }
    }

    fn hull(mut corners: Corners, rounding: f64) -> Self {
        let first = corners[0];
        let area: f64 = corners.windows(2).map(|w| (w[0] - first).perp_dot(w[1] - first)).sum();
        if area < 0.0 {
            corners.reverse();
        }
        let edges = corners.iter().enumerate().map(|(index, &from)| {
            let (along, length) =
                (corners[(index + 1) % corners.len()] - from).normalize_and_length();
            Edge { from, normal: -along.perp() + 0.0, length }
        });
        Self::Hull { edges: edges.collect(), rounding }
    }

    /// Stretched sideways about x = 0. A disc grows into a capsule, and shrinks as a disc.
    pub fn widened(&self, factor: f64) -> Self {
        let scale = DVec2::new(factor, 1.0);
        match *self {
            _ if factor == 1.0 => self.clone(),
            Self::Box(Aabb { min, max }) => Self::Box(Aabb { min: min * scale, max: max * scale }),
            Self::Disc { centre, radius } if factor < 1.0 + 1e-6 => {
                Self::Disc { centre: centre * scale, radius: radius * factor }
            }
            Self::Disc { centre, radius } => {
                let half = DVec2::X * radius * (factor - 1.0);
                Self::hull(smallvec![centre * scale - half, centre * scale + half], radius)
            }
            Self::Hull { rounding, .. } => {
                Self::hull(self.corners().iter().map(|&c| c * scale).collect(), rounding)
            }
            Self::Curve(ref curve) => Self::Curve(curve.widened(factor).into()),
        }
    }

    pub fn moved(&self, by: DVec2) -> Self {
        match self {
            Self::Box(bounds) => Self::Box(bounds.moved(by)),
            Self::Disc { centre, radius } => Self::Disc { centre: *centre + by, radius: *radius },
            Self::Hull { edges, rounding } => Self::Hull {
                edges: edges.iter().map(|edge| Edge { from: edge.from + by, ..*edge }).collect(),
                rounding: *rounding,
            },
            Self::Curve(curve) => Self::Curve(curve.moved(by).into()),
        }
    }

    /// Anticlockwise, before rounding. Those of a curve are points along its line.
    pub fn corners(&self) -> Corners {
        match self {
            Self::Box(bounds) => Corners::from_slice(&bounds.corners()),
            Self::Disc { centre, .. } => smallvec![*centre],
            Self::Hull { edges, .. } => edges.iter().map(|edge| edge.from).collect(),
            Self::Curve(curve) => {
                curve.chords().iter().map(|&at| curve.pose.to_world(at)).collect()
            }
        }
    }

    pub fn is_curve(&self) -> bool {
        matches!(self, Self::Curve(_))
    }

    /// Itself if it is convex, and for a curve the short capsules along it that touch `area`.
    pub fn convex_parts(&self, area: Aabb) -> SmallVec<[Self; 1]> {
        let Self::Curve(curve) = self else { return smallvec![self.clone()] };
        let is_near =
            |ends: &&[DVec2]| Aabb::between(ends[0], ends[1]).grown(curve.rounding).touches(area);
        let capsule = |ends: &[DVec2]| Self::hull(Corners::from_slice(ends), curve.rounding);
        self.corners().windows(2).filter(is_near).map(capsule).collect()
    }

    /// Anticlockwise, with anything round as short sides.
    pub fn outline(&self) -> Vec<Point> {
        if let Self::Curve(curve) = self {
            let (points, half) = (curve.points(CHORD_ERROR), curve.rounding.max(HAIRLINE));
            let outer = points.iter().map(|(at, inward)| *at - *inward * half);
            let inner = points.iter().rev().map(|(at, inward)| *at + *inward * half);
            return outer.chain(inner).map(Point::of).collect();
        }
        let (corners, rounding) = (self.corners(), self.rounding());
        if rounding == 0.0 {
            return corners.into_iter().map(Point::of).collect();
        }
        let furthest = |way: DVec2| {
            let corner = corners.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
            Point::of(corner.unwrap_or_default() + way * rounding)
        };
        (0..36).map(|side| furthest(direction(5.0 + 10.0 * f64::from(side)))).collect()
    }

    pub fn rounding(&self) -> f64 {
        match self {
            Self::Box(_) => 0.0,
            Self::Disc { radius, .. } => *radius,
            Self::Hull { rounding, .. } => *rounding,
            Self::Curve(curve) => curve.rounding,
        }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Box(bounds) => *bounds,
            Self::Curve(curve) => curve.bounds,
            Self::Disc { centre, radius } => Aabb::of_disc(*centre, *radius),
            Self::Hull { edges, rounding } => Convex { edges, rounding: *rounding }.bounds(),
        }
    }

    pub fn gap(&self, point: DVec2) -> Gap {
        match self {
            Self::Box(bounds) => box_gap(*bounds, point),
            Self::Disc { centre, radius } => Gap::to_disc(point, *centre, *radius),
            Self::Hull { edges, rounding } => hull_gap(edges, *rounding, point),
            Self::Curve(curve) => curve.gap(point),
        }
    }

    /// The times, from 0 on, at which a moving point comes within `margin` of the inside and leaves
    /// again. It is for a body that is convex and has no rounded corners.
    pub fn crossing(&self, from: DVec2, velocity: DVec2, margin: f64) -> Option<[f64; 2]> {
        let (mut enters, mut leaves) = (0.0_f64, f64::INFINITY);
        let mut clip = |normal: DVec2, corner: DVec2| {
            let (outside, opening) = (normal.dot(from - corner) - margin, normal.dot(velocity));
            if opening < 0.0 {
                enters = enters.max(-outside / opening);
            } else if outside > 0.0 {
                leaves = 0.0;
            } else if opening > 0.0 {
                leaves = leaves.min(-outside / opening);
            }
        };
        match self {
            Self::Box(Aabb { min, max }) => [DVec2::X, DVec2::Y].into_iter().for_each(|axis| {
                clip(axis, *max);
                clip(-axis, *min);
            }),
            Self::Hull { edges, .. } => edges.iter().for_each(|edge| clip(edge.normal, edge.from)),
            Self::Disc { centre, radius } => {
                let (way, offset) = (velocity.try_normalize(), from - *centre);
                let way = way.unwrap_or(offset.perp().normalize_or(DVec2::X));
                let (reach, miss) = (radius + margin, way.perp_dot(offset).abs());
                if miss >= reach {
                    return None;
                }
                let half_chord = way * (((reach - miss) * (reach + miss)).sqrt() - margin);
                clip(way, *centre + half_chord);
                clip(-way, *centre - half_chord);
            }
            Self::Curve(_) => return None,
        }
        (enters < leaves).then_some([enters, leaves])
    }
}

fn box_gap(bounds: Aabb, point: DVec2) -> Gap {
    let outside = (bounds.min - point).max(point - bounds.max);
    let side = (point - bounds.centre()).signum();
    if outside.min_element() > 0.0 {
        Gap::to_disc(point, point.clamp(bounds.min, bounds.max), 0.0)
    } else if outside.x > outside.y {
        Gap { distance: outside.x, normal: DVec2::new(side.x, 0.0), curved: false }
    } else {
        Gap { distance: outside.y, normal: DVec2::new(0.0, side.y), curved: false }
    }
}

pub(super) fn hull_gap(edges: &[Edge], rounding: f64, point: DVec2) -> Gap {
    let face = |edge: &Edge| Gap {
        distance: edge.normal.dot(point - edge.from) - rounding,
        normal: edge.normal,
        curved: false,
    };
    let by_distance = |a: &Gap, b: &Gap| a.distance.total_cmp(&b.distance);
    let outermost = edges.iter().map(face).max_by(by_distance).unwrap_or(face(&edges[0]));
    if edges.len() > 2 && outermost.distance + rounding <= 0.0 {
        return outermost;
    }
    let facing = edges.iter().find(|edge| {
        edge.normal.dot(point - edge.from) >= 0.0
            && (0.0..=edge.length).contains(&edge.along(point))
    });
    facing.map(face).unwrap_or_else(|| {
        let corners = edges.iter().map(|edge| Gap::to_disc(point, edge.from, rounding));
        corners.min_by(by_distance).unwrap_or(outermost)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_to_faces_corners_and_insides() {
        let corners = Shape::default().bounds().corners().map(Point::of);
        for shape in [Shape::default(), Shape::Polygon(corners.into_iter().rev().collect())] {
            let body = Body::new(&shape, Pose::ORIGIN);
            let face = body.gap(DVec2::new(0.5, -2.5));
            assert_eq!((face.distance, face.normal, face.curved), (2.0, DVec2::NEG_Y, false));
            let corner = body.gap(DVec2::new(4.0, 4.5));
            assert_eq!((corner.distance, corner.curved), (5.0, true));
            let inside = body.gap(DVec2::new(0.75, 0.0));
            assert_eq!((inside.distance, inside.normal), (-0.25, DVec2::X));
        }
    }

    #[test]
    fn a_widened_disc_is_a_capsule_of_the_same_height() {
        let capsule = Body::new(&Shape::Circle(1.0), Pose::ORIGIN).widened(3.0);
        assert_eq!(capsule.bounds().size(), DVec2::new(6.0, 2.0));
        assert_eq!(capsule.gap(DVec2::new(5.0, 0.0)).distance, 2.0);
    }
}
