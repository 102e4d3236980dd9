//! The geometry of editing: the grid, handles and drags, for blocks and paddle parts alike.

mod drag;
mod handles;
mod lattice;
mod placed;
mod thing;

use glam::DVec2;

pub(crate) use drag::{Drag, Snap};
pub(crate) use handles::{Grip, Handles};
pub(crate) use lattice::Lattice;
pub(crate) use placed::{Placed, tidy_point, tidy_shape};
pub(crate) use thing::{Thing, match_portals};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    pub fn unit(self) -> DVec2 {
        match self {
            Self::X => DVec2::X,
            Self::Y => DVec2::Y,
        }
    }

    /// The coordinate of `point` on this axis.
    pub fn of(self, point: DVec2) -> f64 {
        match self {
            Self::X => point.x,
            Self::Y => point.y,
        }
    }
}
