//! Gives each symbol its kind in one level, as its role asks.

use std::collections::HashMap;

use super::choices::SymbolRole;
use crate::exchange::layout::words::{Meaning, meaning};
use crate::exchange::layout::{Symbol, SymbolId, invalid};
use crate::level::{Error, Kind, Level, Named, limits, unknown_name};

/// The names of the kinds in `pack`, each once.
pub(crate) fn kinds_in<'a>(pack: &[&'a Level]) -> Named<&'a Kind> {
    let mut kinds = Named::default();
    for (name, kind) in pack.iter().flat_map(|level| level.kinds.iter()) {
        if kinds.get(name).is_none() {
            kinds.insert(name, kind);
        }
    }
    kinds
}

fn add_missing<T: Clone>(to: &mut Named<T>, from: &Named<T>) {
    for (name, one) in from.iter() {
        if to.get(name).is_none() {
            to.insert(name, one.clone());
        }
    }
}

/// Gives `level` the kind `name` of the first level in `pack` that has it. That level's other
/// definitions come too, since the kind may drop, grow or be on any of them.
pub(super) fn adopt(level: &mut Level, name: &str, pack: &[&Level]) -> Result<(), Error> {
    let Some(owner) = pack.iter().find(|level| level.kinds.get(name).is_some()) else {
        return Err(invalid(unknown_name(
            "kind",
            name,
            &kinds_in(pack).names().collect::<Vec<_>>(),
        )));
    };
    add_missing(&mut level.kinds, &owner.kinds);
    add_missing(&mut level.power_ups, &owner.power_ups);
    add_missing(&mut level.tables, &owner.tables);
    for layer in &owner.layers.custom {
        if level.layers.find(layer).is_none() {
            level.layers.custom.push(layer.clone());
            let pairs = owner.layers.collide.iter().filter(|(a, b)| {
                (a == layer || b == layer)
                    && level.layers.find(a).and(level.layers.find(b)).is_some()
            });
            let pairs: Vec<_> = pairs.cloned().collect();
            level.layers.collide.extend(pairs);
        }
    }
    Ok(())
}

/// The kind of each symbol that has been met, as a wall or not.
#[derive(Default)]
pub(super) struct KindNames(HashMap<(SymbolId, bool), String>);

impl KindNames {
    pub fn of(
        &mut self,
        (id, symbol): (SymbolId, &Symbol),
        role: &SymbolRole,
        is_wall: bool,
        level: &mut Level,
    ) -> Result<String, Error> {
        if let Some(name) = self.0.get(&(id, is_wall)) {
            return Ok(name.clone());
        }
        let (mut name, mut kind) = (symbol.kind_name.clone(), symbol.kind.clone());
        match role {
            SymbolRole::Kind(name) => return Ok(name.clone()),
            SymbolRole::Hits(hits) if !is_wall => (kind.hits, kind.breakable) = (*hits, true),
            SymbolRole::Empty | SymbolRole::Brick | SymbolRole::Hits(_) | SymbolRole::Wall => {}
        }
        if is_wall && std::mem::take(&mut kind.breakable) && meaning(&name) != Some(Meaning::Wall) {
            name += " wall";
        }
        let mut names =
            std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} {number}")));
        let name = names
            .find(|name| level.kinds.get(name).is_none_or(|known| *known == kind))
            .unwrap_or_default();
        level.kinds.insert(&name, kind);
        if level.kinds.len() > limits::DEFINITIONS {
            let most = limits::DEFINITIONS;
            return Err(invalid(format!(
                "a level can have at most {most} kinds; leave out a layer"
            )));
        }
        Ok(self.0.entry((id, is_wall)).or_insert(name).clone())
    }
}
