use super::Debris;
use crate::level::{Color, Level, Point, Shape};

/// A destroyed block in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebrisState<'a> {
    /// Its outline, about `at`.
    pub shape: &'a Shape,
    /// The colour of the block that it was.
    pub color: Color,
    /// Its centre.
    pub at: Point,
    /// Its rotation, in degrees.
    pub angle: f64,
    /// Until its lifetime is over.
    pub seconds_left: f64,
}

impl Debris {
    pub fn states<'a>(
        &'a self,
        time: f64,
        level: &Level,
    ) -> impl Iterator<Item = DebrisState<'a>> + use<'a> {
        let lifetime = level.debris.map_or(0.0, |debris| debris.lifetime);
        self.pieces.iter().map(move |piece| DebrisState {
            shape: &piece.shape,
            color: piece.color,
            at: Point::of(piece.leg.at(time)),
            angle: piece.angle_at(time).to_degrees(),
            seconds_left: piece.born + lifetime - time,
        })
    }
}
