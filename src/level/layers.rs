use serde::{Deserialize, Serialize};

use super::limits;

pub(crate) const BUILT_IN_LAYERS: [&str; 8] =
    ["ball", "ghost", "paddle", "wall", "block", "debris", "pickup", "laser"];

/// A layer's place in its level's list: the built-in ones, then the custom ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Layer(pub u8);

impl Layer {
    pub const BALL: Self = Self(0);
    pub const GHOST: Self = Self(1);
    pub const PADDLE: Self = Self(2);
    pub const WALL: Self = Self(3);
    pub const BLOCK: Self = Self(4);
    pub const DEBRIS: Self = Self(5);
    pub const PICKUP: Self = Self(6);
    pub const LASER: Self = Self(7);

    pub fn built_in_name(self) -> &'static str {
        BUILT_IN_LAYERS[usize::from(self.0)]
    }

    /// Why things on these two layers can never meet, if they cannot.
    pub fn why_never_meets(self, other: Self) -> Option<&'static str> {
        match (self.min(other), self.max(other)) {
            (Self::WALL, Self::WALL) => Some("walls do not move"),
            (Self::PADDLE, Self::PADDLE) => Some("the paddle's parts move as one"),
            (Self::WALL | Self::BLOCK, Self::BLOCK) => {
                Some("blocks keep to their places and paths")
            }
            (Self::PADDLE, Self::LASER) => Some("shots start above the paddle and fly up"),
            (Self::LASER, Self::LASER) => Some("shots fly side by side"),
            _ => None,
        }
    }
}

/// A level's layers, and which pairs of them collide.
///
/// The layers ball, ghost, paddle, wall, block, debris, pickup and laser are always there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Layers {
    /// The names of the level's own layers.
    pub custom: Vec<String>,
    /// Every pair that collides, in either order.
    pub collide: Vec<(String, String)>,
}

impl Default for Layers {
    fn default() -> Self {
        let pairs = [
            ("ball", "paddle"),
            ("ball", "wall"),
            ("ball", "block"),
            ("ghost", "paddle"),
            ("ghost", "wall"),
            ("ghost", "block"),
            ("paddle", "wall"),
            ("paddle", "pickup"),
            ("wall", "laser"),
            ("block", "laser"),
        ];
        Self { custom: Vec::new(), collide: pairs.map(|(a, b)| (a.into(), b.into())).into() }
    }
}

impl Layers {
    /// Every layer's name, the built-in ones first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        BUILT_IN_LAYERS.into_iter().chain(self.custom.iter().map(String::as_str))
    }

    /// Whether things on the layers named `a` and `b` collide.
    pub fn collides(&self, a: &str, b: &str) -> bool {
        self.collide.iter().any(|(x, y)| (x == a && y == b) || (x == b && y == a))
    }

    /// Switches one pair on or off.
    pub fn set(&mut self, a: &str, b: &str, collide: bool) {
        self.collide.retain(|(x, y)| !((x == a && y == b) || (x == b && y == a)));
        if collide {
            let (a, b) = if self.find(a) <= self.find(b) { (a, b) } else { (b, a) };
            // In the matrix's order, so that switching a pair off and on again changes nothing.
            let key = (self.find(a), self.find(b));
            let place = self.collide.iter().position(|(x, y)| (self.find(x), self.find(y)) > key);
            self.collide.insert(place.unwrap_or(self.collide.len()), (a.into(), b.into()));
        }
    }

    pub(crate) fn find(&self, name: &str) -> Option<Layer> {
        self.names().position(|known| known == name).map(|index| Layer(index as u8))
    }

    pub(crate) fn matrix(&self) -> Matrix {
        let mut rows = [0; limits::LAYERS];
        for (a, b) in self.collide.iter().filter_map(|(a, b)| self.find(a).zip(self.find(b))) {
            rows[usize::from(a.0)] |= 1 << b.0;
            rows[usize::from(b.0)] |= 1 << a.0;
        }
        Matrix(rows)
    }
}

/// The collision matrix as bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Matrix([u32; limits::LAYERS]);

impl Matrix {
    /// One bit for each layer that `layer` meets.
    #[inline]
    pub fn row(&self, layer: Layer) -> u32 {
        self.0[usize::from(layer.0) % limits::LAYERS]
    }

    #[inline]
    pub fn meets(&self, a: Layer, b: Layer) -> bool {
        self.row(a) >> b.0 & 1 == 1
    }
}
