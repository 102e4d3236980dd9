//! How a world looks, described once for everything that draws one.

mod actors;
mod apparatus;
mod block;
mod captions;
mod diagram;
mod fonts;
mod graph;
mod instruments;
mod light;
mod marks;
mod outline;
mod pdf;
mod pen;
#[cfg(not(target_family = "wasm"))]
mod png;
mod scene;
mod svg;
mod zones;

use glam::DVec2;

pub(crate) use actors::{Style, draw_actors, draw_field, draw_paddle_part, draw_pickup};
pub(crate) use apparatus::grip_of;
pub(crate) use block::{BlockLook, draw_block};
pub(crate) use diagram::{Diagram, Secrecy};
#[cfg(any(test, target_family = "wasm"))]
pub(crate) use fonts::NoFonts;
pub(crate) use fonts::{Face, FontFinder, draws, is_invisible};
pub(crate) use graph::{Graph, Scale};
pub(crate) use instruments::Instruments;
pub(crate) use outline::{fill_body, outline_of};
pub(crate) use pdf::{Paper, Pdf};
pub(crate) use pen::Pen;
#[cfg(not(target_family = "wasm"))]
pub(crate) use png::to_png;
pub(crate) use scene::{PictureFormat, snapshot};
pub(crate) use svg::{BOLD_FONT, Encoded, REGULAR_FONT, Svg, xml_safe, xml_text};

use crate::level::Color;

/// A colour with an opacity from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ink {
    pub color: Color,
    pub opacity: f32,
}

impl From<Color> for Ink {
    fn from(color: Color) -> Self {
        Self { color, opacity: 1.0 }
    }
}

impl Ink {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const BLACK: Self = Self::hex(0x101318);

    pub const fn hex(rgb: u32) -> Self {
        Self { color: Color::hex(rgb), opacity: 1.0 }
    }

    #[must_use]
    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
    }

    /// A share of the way to `other`'s colour.
    #[must_use]
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let mix =
            |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share).round() as u8;
        let (a, b) = (self.color, other.color);
        Self { color: Color { r: mix(a.r, b.r), g: mix(a.g, b.g), b: mix(a.b, b.b) }, ..self }
    }

    /// From 0 for black to 1 for white.
    pub fn lightness(self) -> f32 {
        let Color { r, g, b } = self.color;
        (0.3 * f32::from(r) + 0.59 * f32::from(g) + 0.11 * f32::from(b)) / 255.0
    }
}

/// The colours that a level does not choose for itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Palette {
    pub field: Ink,
    pub wall: Ink,
    pub ball: Ink,
    pub ghost: Ink,
    pub piercing: Ink,
    pub paddle: Ink,
    pub shot: Ink,
    pub shield: Ink,
    /// The outline of a block that the ball has destroyed.
    pub destroyed: Ink,
    /// In a diagram: the path before a bounce, and after it.
    pub incoming: Ink,
    pub outgoing: Ink,
    /// Constructions, guesses and instruments.
    pub aid: Ink,
}

impl Palette {
    pub const DARK: Self = Self {
        field: Ink::hex(0x1e2430),
        wall: Ink::hex(0x525d72),
        ball: Ink::hex(0xffffff),
        ghost: Ink::hex(0xf472c0),
        piercing: Ink::hex(0xffb454),
        paddle: Ink::hex(0xe2e7f0),
        shot: Ink::hex(0xff6b6b),
        shield: Ink::hex(0x4cd6c3),
        destroyed: Ink::hex(0x525d72),
        incoming: Ink::hex(0xff9a57),
        outgoing: Ink::hex(0x62a8ff),
        aid: Ink::hex(0x4cd6a0),
    };

    pub const LIGHT: Self = Self {
        field: Ink::hex(0xffffff),
        wall: Ink::hex(0x7d8797),
        ball: Ink::hex(0x171b22),
        ghost: Ink::hex(0xd9369b),
        piercing: Ink::hex(0xd96a00),
        paddle: Ink::hex(0x6a7689),
        shot: Ink::hex(0xd9262c),
        shield: Ink::hex(0x12a08c),
        destroyed: Ink::hex(0xb4bcc9),
        incoming: Ink::hex(0xc2410c),
        outgoing: Ink::hex(0x1260d8),
        aid: Ink::hex(0x0b7a55),
    };
}

/// Something to draw on. Places are in field units, and polygons are convex and anticlockwise.
pub(crate) trait Canvas {
    /// Pixels to a field unit, which decides how much detail is worth drawing.
    fn scale(&self) -> f64;

    fn fill(&mut self, corners: &[DVec2], ink: Ink);

    /// Like `fill`, for things too small and too many for smooth edges.
    fn fill_roughly(&mut self, corners: [DVec2; 4], ink: Ink);

    /// `width` is in pixels.
    fn stroke(&mut self, corners: &[DVec2], width: f32, ink: Ink);

    /// An open line through `points`. `width` is in pixels.
    fn line(&mut self, points: &[DVec2], width: f32, ink: Ink);

    fn disc(&mut self, centre: DVec2, radius: f64, ink: Ink);

    /// Centred on `at`.
    fn text(&mut self, at: DVec2, height: f64, text: &str, ink: Ink);
}
