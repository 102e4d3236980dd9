//! Comparing definitions between two levels, and taking them from one into the other.

use std::collections::BTreeSet;

use super::{Sort, definitions_among};
use crate::exchange::differences;
use crate::level::shared::Item;
use crate::level::{Block, Level, Loot};

/// Something that a level defines, by its name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Definition {
    pub sort: Sort,
    pub name: String,
}

impl std::fmt::Display for Definition {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} “{}”", self.sort.noun(), self.name)
    }
}

impl Definition {
    pub fn new(sort: Sort, name: impl Into<String>) -> Self {
        Self { sort, name: name.into() }
    }

    pub fn all_in(level: &Level, sorts: &[Sort]) -> Vec<Self> {
        let of_sort =
            |&sort: &Sort| sort.names(level).into_iter().map(move |name| Self { sort, name });
        sorts.iter().flat_map(of_sort).collect()
    }

    /// The kinds and drops that `blocks` name.
    pub fn used_by<'a>(blocks: impl Iterator<Item = &'a Block>) -> BTreeSet<Self> {
        let used = |block: &Block| {
            [Some(Self::new(Sort::Kind, &block.kind)), block.drop.as_ref().and_then(Self::of_loot)]
        };
        blocks.flat_map(used).flatten().collect()
    }

    fn of_loot(loot: &Loot) -> Option<Self> {
        match loot {
            Loot::Nothing => None,
            Loot::PowerUp(name) => Some(Self::new(Sort::PowerUp, name)),
            Loot::Table(name) => Some(Self::new(Sort::Table, name)),
        }
    }

    pub fn item(&self) -> Item {
        Item::Definition(self.sort.namespace(), self.name.clone())
    }

    pub fn is_in(&self, level: &Level) -> bool {
        self.sort.is_taken(level, &self.name)
    }

    /// The kinds, power-ups and tables that this definition names in `level`.
    pub fn references(&self, level: &Level) -> Vec<Self> {
        match self.sort {
            Sort::Kind => level.kinds.get(&self.name).map(|kind| {
                let mut copy = kind.clone();
                let named = definitions_among(copy.names_mut())
                    .map(|(sort, name)| Self::new(sort, name.as_str()));
                named.chain(kind.drop.as_ref().and_then(Self::of_loot)).collect()
            }),
            Sort::PowerUp => level.power_ups.get(&self.name).map(|power_up| {
                let mut effects = power_up.effects.clone();
                let named =
                    definitions_among(effects.iter_mut().flat_map(|effect| effect.names_mut()));
                named.map(|(sort, name)| Self::new(sort, name.as_str())).collect()
            }),
            Sort::Table => level.tables.get(&self.name).map(|table| {
                table.weights.names().map(|name| Self::new(Sort::PowerUp, name)).collect()
            }),
            Sort::Layer | Sort::Group | Sort::Zone => None,
        }
        .unwrap_or_default()
    }

    /// The fields that differ, if both levels have the definition and any do.
    pub fn differences(&self, one: &Level, other: &Level) -> Option<String> {
        let name = &self.name;
        match self.sort {
            Sort::Kind => unlike_fields(one.kinds.get(name)?, other.kinds.get(name)?),
            Sort::PowerUp => unlike_fields(one.power_ups.get(name)?, other.power_ups.get(name)?),
            Sort::Table => unlike_fields(one.tables.get(name)?, other.tables.get(name)?),
            Sort::Layer | Sort::Group | Sort::Zone => None,
        }
    }

    /// Adds the definition to `to`, or replaces the one of its name. Layers follow with `add_layers_from`.
    pub fn copy(&self, from: &Level, to: &mut Level) {
        let name = &self.name;
        match self.sort {
            Sort::Kind => _ = from.kinds.get(name).map(|one| to.kinds.insert(name, one.clone())),
            Sort::PowerUp => {
                _ = from.power_ups.get(name).map(|one| to.power_ups.insert(name, one.clone()))
            }
            Sort::Table => _ = from.tables.get(name).map(|one| to.tables.insert(name, one.clone())),
            Sort::Layer | Sort::Group | Sort::Zone => {}
        }
    }
}

/// The fields in which two values differ, in words.
pub(crate) fn unlike_fields<T: serde::Serialize + PartialEq>(one: &T, other: &T) -> Option<String> {
    // The order of a table's weights decides its draws, and is no field.
    let in_words = |fields: String| match fields.as_str() {
        "" => "order".into(),
        _ => fields.replace('_', " ").replace("color", "colour"),
    };
    differences(one, other).map(in_words)
}

/// What `to` lacks of `wanted` and of whatever those refer to, in the order that `from` has them in.
pub(crate) fn lacking(
    wanted: impl IntoIterator<Item = Definition>,
    from: &Level,
    to: &Level,
) -> Vec<Definition> {
    let (mut waiting, mut found) = (Vec::from_iter(wanted), BTreeSet::new());
    while let Some(one) = waiting.pop() {
        if !one.is_in(to) && !found.contains(&one) {
            waiting.extend(one.references(from));
            found.insert(one);
        }
    }
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|Definition { sort, name }| {
        let place = match sort {
            Sort::Kind => from.kinds.index_of(name),
            Sort::PowerUp => from.power_ups.index_of(name),
            Sort::Table => from.tables.index_of(name),
            Sort::Layer | Sort::Group | Sort::Zone => None,
        };
        (*sort, place)
    });
    found
}
