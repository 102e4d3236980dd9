//! Angles in degrees. The trigonometry is libm's, which gives the same bits on every platform.

use glam::DVec2;

/// The unit vector at `degrees`, exact at the four right angles.
pub(crate) fn direction(degrees: f64) -> DVec2 {
    let quarters = libm::round(degrees / 90.0);
    let (sin, cos) = libm::sincos((degrees - quarters * 90.0).to_radians());
    // Adding zero turns -0 into 0.
    0.0 + match (quarters as i64).rem_euclid(4) {
        0 => DVec2::new(cos, sin),
        1 => DVec2::new(-sin, cos),
        2 => DVec2::new(-cos, -sin),
        _ => DVec2::new(sin, -cos),
    }
}

/// Where `vector` points, from 0 up to 360 degrees.
pub(crate) fn heading(vector: DVec2) -> f64 {
    let degrees = libm::atan2(vector.y, vector.x).to_degrees();
    if degrees < 0.0 { (degrees + 360.0) % 360.0 } else { degrees }
}

/// The same angle, above -180 and up to 180 degrees.
pub(crate) fn normalize_degrees(degrees: f64) -> f64 {
    degrees - 360.0 * libm::ceil((degrees - 180.0) / 360.0)
}

/// A place and a rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub at: DVec2,
    /// Where the local x axis points.
    pub turn: DVec2,
}

impl Pose {
    pub const ORIGIN: Self = Self { at: DVec2::ZERO, turn: DVec2::X };

    pub fn new(at: DVec2, degrees: f64) -> Self {
        Self { at, turn: if degrees == 0.0 { DVec2::X } else { direction(degrees) } }
    }

    pub fn to_world(self, local: DVec2) -> DVec2 {
        self.at + self.turn.rotate(local)
    }

    pub fn to_local(self, world: DVec2) -> DVec2 {
        self.unturned(world - self.at)
    }

    /// A direction or a velocity, along this pose's own axes.
    pub fn unturned(self, way: DVec2) -> DVec2 {
        DVec2::new(self.turn.x, -self.turn.y).rotate(way)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn right_angles_are_exact() {
        assert_eq!(direction(90.0), DVec2::Y);
        assert_eq!(direction(-180.0), DVec2::NEG_X);
        assert_eq!(direction(630.0), DVec2::NEG_Y);
        assert!((direction(150.0) - DVec2::new(-(0.75_f64.sqrt()), 0.5)).length() < 1e-15);
    }

    #[test]
    fn angles_wrap_into_their_ranges() {
        assert_eq!(heading(DVec2::NEG_Y), 270.0);
        assert_eq!(normalize_degrees(270.0), -90.0);
        assert_eq!(normalize_degrees(-180.0), 180.0);
    }
}
