//! Light. A ray is a ball of no radius, and a mirror a block, so the game's own simulation traces it.

mod bench;
mod images;
mod light;
mod solids;

pub(crate) use bench::Bench;
pub(crate) use images::Image;
pub(crate) use light::{Light, field_of_view};
pub(crate) use solids::{EYE_RADIUS, face_line};
