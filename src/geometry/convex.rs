//! Convex bodies as plain lists of edges, which can be placed and tested with no allocation.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::body::{Edge, hull_gap};
use super::{Aabb, Body, Gap, Manifold, Pose};

pub(crate) type Edges = SmallVec<[Edge; 4]>;

/// Everything within `rounding` of an anticlockwise polygon. One edge makes a disc, and two a capsule.
#[derive(Clone, Copy)]
pub(crate) struct Convex<'a> {
    pub edges: &'a [Edge],
    pub rounding: f64,
}

impl Edge {
    #[inline]
    pub fn placed(&self, pose: Pose) -> Self {
        Self {
            from: pose.to_world(self.from),
            normal: pose.turn.rotate(self.normal),
            length: self.length,
        }
    }
}

impl Body {
    /// For one that is convex.
    pub fn edges(&self) -> Edges {
        match self {
            Self::Box(bounds) => {
                let (normals, size) =
                    ([DVec2::NEG_Y, DVec2::X, DVec2::Y, DVec2::NEG_X], bounds.size());
                let corners = bounds.corners();
                Edges::from_buf(std::array::from_fn(|n| Edge {
                    from: corners[n],
                    normal: normals[n],
                    length: size[n % 2],
                }))
            }
            &Self::Disc { centre, .. } => {
                smallvec![Edge { from: centre, normal: DVec2::Y, length: 0.0 }]
            }
            Self::Hull { edges, .. } => Edges::from_slice(edges),
            Self::Curve(_) => Edges::new(),
        }
    }

    /// Visits it as `pose` places it. Of a curve, it visits the short capsules along it that are near `area`.
    pub fn each_convex_part(&self, pose: Pose, area: Aabb, mut visit: impl FnMut(Convex)) {
        let rounding = self.rounding();
        let Self::Curve(curve) = self else {
            let mut edges = self.edges();
            edges.iter_mut().for_each(|edge| *edge = edge.placed(pose));
            return visit(Convex { edges: &edges, rounding });
        };
        let pose =
            Pose { at: pose.to_world(curve.pose.at), turn: pose.turn.rotate(curve.pose.turn) };
        let near =
            Aabb::of_disc(pose.to_local(area.centre()), area.size().length() / 2.0 + rounding);
        for ends in
            curve.chords().windows(2).filter(|ends| Aabb::between(ends[0], ends[1]).touches(near))
        {
            let [from, to] = [ends[0], ends[1]].map(|end| pose.to_world(end));
            if Aabb::between(from, to).grown(rounding).touches(area) {
                let (along, length) = (to - from).normalize_and_length();
                let edges = [
                    Edge { from, normal: -along.perp(), length },
                    Edge { from: to, normal: along.perp(), length },
                ];
                visit(Convex { edges: &edges, rounding });
            }
        }
    }
}

impl Body {
    /// Whether it goes further than `depth` into `other`, as `pose` places that.
    pub fn overlaps(&self, other: &Self, pose: Pose, depth: f64) -> bool {
        let area = Aabb::of_points(other.bounds().corners().map(|corner| pose.to_world(corner)));
        if !area.touches(self.bounds()) {
            return false;
        }
        if let Self::Disc { centre, radius } = *self {
            return other.gap(pose.to_local(centre)).distance - radius < -depth;
        }
        if let Self::Disc { centre, radius } = *other {
            return self.gap(pose.to_world(centre)).distance - radius < -depth;
        }
        let mut found = false;
        self.each_convex_part(Pose::ORIGIN, area, |ours| {
            if !found {
                other.each_convex_part(pose, ours.bounds(), |theirs| {
                    found = found
                        || ours
                            .manifold(theirs, -depth)
                            .is_some_and(|touch| touch.separation < -depth);
                });
            }
        });
        found
    }
}

impl Convex<'_> {
    #[inline]
    pub fn bounds(self) -> Aabb {
        Aabb::of_points(self.edges.iter().map(|edge| edge.from)).grown(self.rounding)
    }

    /// How it stands to `second`, unless they are more than `within` apart.
    #[inline]
    pub fn manifold(self, second: Self, within: f64) -> Option<Manifold> {
        let of_disc = |disc: Self, other: Self| {
            let centre = disc.edges[0].from;
            let gap = match other.edges {
                [one] => Gap::to_disc(centre, one.from, other.rounding),
                edges => hull_gap(edges, other.rounding, centre),
            };
            Some(Manifold::of_disc(centre, disc.rounding, gap))
                .filter(|touch| touch.separation <= within)
        };
        match (self.edges.len(), second.edges.len()) {
            (1, _) => of_disc(self, second),
            (_, 1) => of_disc(second, self).map(Manifold::flipped),
            _ => {
                let rounding = self.rounding + second.rounding;
                let on_second = best_face(self.edges, second.edges, within + rounding)?;
                let on_first = best_face(second.edges, self.edges, within + rounding)?;
                Some(match on_first.1 > on_second.1 {
                    true => clipped(second.edges, on_first, rounding).flipped(),
                    false => clipped(self.edges, on_second, rounding),
                })
            }
        }
    }
}

/// The face of `owner` that best parts it from `visitor`, and by how much, unless that is over `within`.
#[inline]
fn best_face<'a>(visitor: &[Edge], owner: &'a [Edge], within: f64) -> Option<(&'a Edge, f64)> {
    let mut best = (&owner[0], f64::NEG_INFINITY);
    for face in owner {
        let heights = visitor.iter().map(|corner| face.normal.dot(corner.from - face.from));
        let nearest = heights
            .fold(f64::INFINITY, |least, height| if height < least { height } else { least });
        best = if nearest > best.1 { (face, nearest) } else { best };
    }
    (best.1 <= within).then_some(best)
}

/// The ends of the side of `visitor` that faces `face`, cut to that face's length.
#[inline]
fn clipped(visitor: &[Edge], (face, separation): (&Edge, f64), rounding: f64) -> Manifold {
    let (normal, mut facing) = (face.normal, (0, f64::INFINITY));
    for (index, side) in visitor.iter().enumerate() {
        let slant = side.normal.dot(normal);
        facing = if slant < facing.1 { (index, slant) } else { facing };
    }
    let (a, b) = (visitor[facing.0].from, visitor.get(facing.0 + 1).unwrap_or(&visitor[0]).from);
    let (at_a, at_b, mut points) = (face.along(a), face.along(b), SmallVec::new());
    if (at_a >= 0.0 || at_b >= 0.0) && (at_a <= face.length || at_b <= face.length) {
        let cut = |(end, along): (DVec2, f64), (other, others): (DVec2, f64)| {
            let excess = along.clamp(0.0, face.length) - along;
            let point =
                end.lerp(other, if excess == 0.0 { 0.0 } else { excess / (others - along) });
            (point, normal.dot(point - face.from) - rounding)
        };
        points = SmallVec::from_buf([cut((a, at_a), (b, at_b)), cut((b, at_b), (a, at_a))]);
    }
    Manifold { normal, separation: separation - rounding, points }
}
