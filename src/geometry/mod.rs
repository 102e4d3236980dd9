//! Shapes, swept and overlap tests, and the spatial grid. Knows no game.

mod aabb;
mod angle;
mod body;
mod convex;
mod curve;
mod curve_sweep;
mod grid;
mod manifold;
mod point;
mod rounding;
mod shape;
mod shared_vec;
mod sweep;

pub(crate) use aabb::Aabb;
pub(crate) use angle::{Pose, direction, heading, normalize_degrees};
pub(crate) use body::{Body, Edge, Gap};
pub(crate) use convex::Convex;
pub(crate) use curve::Curve;
pub(crate) use curve_sweep::GRAZING;
pub(crate) use grid::Grid;
pub(crate) use manifold::{Manifold, manifold, slide_distance};
pub use point::Point;
pub(crate) use rounding::tidy;
pub use shape::Shape;
pub(crate) use shared_vec::SharedVec;
pub(crate) use sweep::{Impact, Ray};

/// Distances below this are rounding noise: things this close are touching, not overlapping.
pub(crate) const TOUCH: f64 = 1e-9;
