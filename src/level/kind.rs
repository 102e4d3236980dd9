use serde::{Deserialize, Serialize};

use super::{Color, Layer, Loot, Properties, Shape};

/// What a group of blocks have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Kind {
    /// How many ordinary hits destroy one.
    pub hits: u32,
    /// Scored when one is destroyed.
    pub points: i64,
    /// Its colour.
    pub color: Color,
    /// If false, ordinary hits do nothing and the block is not needed to win.
    pub breakable: bool,
    /// What destroys it although it is not breakable.
    pub broken_by: Vec<Breaker>,
    /// If true, a level can be won while breakable blocks of this kind still stand.
    pub optional: bool,
    /// What it does to its neighbours when it is destroyed.
    pub blast: Option<Blast>,
    /// The name of the layer that it is on.
    pub layer: String,
    /// What it drops.
    pub drop: Option<Loot>,
    /// Free data for the host game.
    pub properties: Properties,
}

impl Default for Kind {
    fn default() -> Self {
        Self {
            hits: 1,
            points: 100,
            color: Color::hex(0x7d8797),
            breakable: true,
            broken_by: Vec::new(),
            optional: false,
            blast: None,
            layer: Layer::BLOCK.built_in_name().into(),
            drop: None,
            properties: Properties::new(),
        }
    }
}

impl Kind {
    /// Whether every block of this kind must be destroyed to win.
    pub fn is_needed(&self) -> bool {
        self.breakable && !self.optional
    }
}

/// Something that can destroy a block other than an ordinary hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Breaker {
    /// A piercing ball.
    Piercing,
    /// Another block's blast.
    Blast,
    /// A laser shot.
    Laser,
}

/// An explosion. It destroys blocks whatever hits they have left, and their blasts follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Blast {
    /// It reaches the blocks whose centres are in this shape, put around the destroyed block.
    pub area: Shape,
    /// Seconds from the block's destruction.
    pub delay: f64,
}

impl Default for Blast {
    /// Reaches a standard block's eight neighbours.
    fn default() -> Self {
        Self { area: Shape::Rect(6.0, 3.0), delay: 0.15 }
    }
}
