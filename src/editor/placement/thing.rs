//! Anything in a level that has a place in the field.

use super::Placed;
use crate::level::{BlockId, Level, Shape, Zone};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Thing {
    Block(BlockId),
    Zone(String),
    /// Its pivot and its motion.
    Group(String),
    /// The area of the blast of this block's kind.
    Blast(BlockId),
}

impl Thing {
    pub fn placed(&self, level: &Level) -> Option<Placed> {
        Some(match self {
            Self::Block(id) => Placed::of_block(level.blocks.get(*id)?),
            Self::Zone(name) => {
                let Zone { shape, at, angle, .. } = level.zones.get(name)?;
                Placed::still(shape.clone(), *at, *angle)
            }
            Self::Group(name) => {
                let group = level.groups.get(name)?;
                let pivot = Placed::still(Shape::Circle(0.25), group.pivot, 0.0);
                Placed { motion: group.motion.clone(), spin: group.spin, ..pivot }
            }
            Self::Blast(id) => {
                let block = level.blocks.get(*id)?;
                Placed::still(
                    level.kinds.get(&block.kind)?.blast.as_ref()?.area.clone(),
                    block.at,
                    block.angle,
                )
            }
        })
    }

    pub fn put(&self, placed: Placed, level: &mut Level) -> Option<()> {
        match self {
            Self::Block(id) => placed.put_in_block(level.blocks.get_mut(*id)?),
            Self::Zone(name) => {
                let zone = level.zones.get_mut(name)?;
                let is_reshaped = zone.shape != placed.shape;
                (zone.shape, zone.at, zone.angle) = (placed.shape, placed.at, placed.angle);
                if is_reshaped {
                    match_portals(level, name);
                }
            }
            Self::Group(name) => {
                let group = level.groups.get_mut(name)?;
                (group.pivot, group.motion, group.spin) = (placed.at, placed.motion, placed.spin);
            }
            Self::Blast(id) => {
                level.kinds.get_mut(&level.blocks.get(*id)?.kind)?.blast.as_mut()?.area =
                    placed.shape
            }
        }
        Some(())
    }

    pub fn change(&self, level: &mut Level, change: impl FnOnce(Placed) -> Placed) {
        self.placed(level).and_then(|placed| self.put(change(placed), level));
    }
}

/// Gives this zone's shape to all that portals join it to, since a portal's ends have to be alike.
pub(crate) fn match_portals(level: &mut Level, name: &str) {
    let mut waiting = vec![name.to_string()];
    while let Some(name) = waiting.pop() {
        let Some(zone) = level.zones.get(&name).cloned() else { continue };
        let is_unlike = |(other_name, other): &(&str, &Zone)| {
            (other.does.exit() == Some(&name) || zone.does.exit() == Some(other_name))
                && other.shape != zone.shape
        };
        let unlike: Vec<String> =
            level.zones.iter().filter(is_unlike).map(|(name, _)| name.into()).collect();
        for name in &unlike {
            level
                .zones
                .get_mut(name)
                .into_iter()
                .for_each(|other| other.shape = zone.shape.clone());
        }
        waiting.extend(unlike);
    }
}
