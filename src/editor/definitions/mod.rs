//! Adds, renames and removes the things that a level refers to by name, with every reference.

mod transfer;

use std::collections::HashSet;

pub(crate) use transfer::Definition;
pub(super) use transfer::{lacking, unlike_fields};

use crate::level::{Block, Effect, Kind, Layer, Layers, Level, Loot, Namespace};
use crate::wording::unused_name;

/// What a definition is of. Each sort has its own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sort {
    Kind,
    PowerUp,
    Table,
    Layer,
    Group,
    Zone,
}

impl Sort {
    pub fn namespace(self) -> Namespace {
        match self {
            Self::Kind => Namespace::Kinds,
            Self::PowerUp => Namespace::PowerUps,
            Self::Table => Namespace::Tables,
            Self::Layer => Namespace::Layers,
            Self::Group => Namespace::Groups,
            Self::Zone => Namespace::Zones,
        }
    }

    /// The kind, power-up or table that a name is of.
    pub fn of(namespace: Namespace) -> Option<Self> {
        [Self::Kind, Self::PowerUp, Self::Table]
            .into_iter()
            .find(|sort| sort.namespace() == namespace)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Kind => "kind",
            Self::PowerUp => "power-up",
            Self::Table => "table",
            Self::Layer => "layer",
            Self::Group => "group",
            Self::Zone => "zone",
        }
    }

    pub fn is_taken(self, level: &Level, name: &str) -> bool {
        match self {
            Self::Kind => level.kinds.get(name).is_some(),
            Self::PowerUp => level.power_ups.get(name).is_some(),
            Self::Table => level.tables.get(name).is_some(),
            Self::Layer => level.layers.find(name).is_some(),
            Self::Group => level.groups.get(name).is_some(),
            Self::Zone => level.zones.get(name).is_some(),
        }
    }

    pub fn names(self, level: &Level) -> Vec<String> {
        let all = || self.namespace().names(level).into_iter().map(String::from).collect();
        if self == Self::Layer { level.layers.custom.clone() } else { all() }
    }

    /// The kinds, power-ups or tables that nothing refers to.
    pub fn unused(self, level: &Level) -> Vec<String> {
        let blocks = level.blocks.values();
        let mut used: HashSet<&str> = match self {
            Self::Kind => blocks.map(|block| block.kind.as_str()).collect(),
            Self::Layer | Self::Group | Self::Zone => return Vec::new(),
            Self::PowerUp | Self::Table => (blocks.filter_map(|block| block.drop.as_ref()))
                .chain(level.kinds.values().filter_map(|kind| kind.drop.as_ref()))
                .chain(level.waiting.iter().map(|waiting| &waiting.drop))
                .filter_map(|loot| match loot {
                    Loot::PowerUp(name) => (self == Self::PowerUp).then_some(name.as_str()),
                    Loot::Table(name) => (self == Self::Table).then_some(name.as_str()),
                    Loot::Nothing => None,
                })
                .collect(),
        };
        if self == Self::PowerUp {
            used.extend(
                level
                    .tables
                    .values()
                    .flat_map(|table| table.weights.names())
                    .chain(level.scattered.names()),
            );
        }
        let mut copy = level.clone();
        let mut mentioned = HashSet::new();
        self.each_mention(&mut copy, |name| _ = mentioned.insert(name.clone()));
        let is_unused = |name: &String| !used.contains(name.as_str()) && !mentioned.contains(name);
        self.names(level).into_iter().filter(is_unused).collect()
    }

    /// Visits the names of this sort that effects, kinds' behaviours, groups, zones and triggers hold.
    fn each_mention(self, level: &mut Level, mut visit: impl FnMut(&mut String)) {
        let mut visit = |(namespace, name): (Namespace, &mut String)| {
            if namespace == self.namespace() {
                visit(name);
            }
        };
        let effects = level.power_ups.values_mut().flat_map(|power_up| &mut power_up.effects);
        effects.flat_map(Effect::names_mut).for_each(&mut visit);
        level.kinds.values_mut().flat_map(Kind::names_mut).for_each(&mut visit);
        level.links_mut().for_each(visit);
    }

    fn redirect(self, level: &mut Level, from: &str, to: &str) {
        self.each_mention(level, |name| {
            if name == from {
                *name = to.into();
            }
        });
    }

    /// `stem`, or `stem 2` and so on if that is taken.
    pub fn unused_name(self, level: &Level, stem: &str) -> String {
        unused_name(stem, |name| self.is_taken(level, name))
    }

    pub fn rename(self, level: &mut Level, from: &str, to: &str) -> Result<(), String> {
        if to.trim().is_empty() {
            return Err(format!("A {} needs a name", self.noun()));
        }
        if self.is_taken(level, to) {
            return Err(format!("There is already a {} called “{to}”", self.noun()));
        }
        self.redirect(level, from, to);
        match self {
            Self::Kind => {
                level.kinds.rename(from, to);
                level
                    .blocks
                    .change_where(|block| block.kind == from, |block| block.kind = to.into());
            }
            Self::PowerUp => {
                level.power_ups.rename(from, to);
                level.scattered.rename(from, to);
                level.tables.values_mut().for_each(|table| _ = table.weights.rename(from, to));
                replace_loot(level, &Loot::PowerUp(from.into()), Some(Loot::PowerUp(to.into())));
            }
            Self::Table => {
                level.tables.rename(from, to);
                replace_loot(level, &Loot::Table(from.into()), Some(Loot::Table(to.into())));
            }
            Self::Layer => {
                let pairs = level.layers.collide.iter_mut().flat_map(|(a, b)| [a, b]);
                pairs
                    .chain(&mut level.layers.custom)
                    .filter(|name| *name == from)
                    .for_each(|name| *name = to.into());
                move_off_layer(level, from, |_| to.into());
            }
            Self::Group => {
                level.groups.rename(from, to);
                regroup_blocks(level, from, Some(to));
            }
            Self::Zone => _ = level.zones.rename(from, to),
        }
        Ok(())
    }

    /// A kind takes its blocks with it. What was on a layer goes back to its usual one, and
    /// what was in a group goes to its parent. Triggers are left to `drop_broken_links`.
    pub fn remove(self, level: &mut Level, name: &str) {
        match self {
            Self::Kind => {
                level.kinds.remove(name);
                for id in level.blocks.ids_where(|block| block.kind == name) {
                    level.blocks.remove(id);
                }
            }
            Self::PowerUp => {
                level.power_ups.remove(name);
                level.scattered.remove(name);
                level.tables.values_mut().for_each(|table| _ = table.weights.remove(name));
                replace_loot(level, &Loot::PowerUp(name.into()), None);
            }
            Self::Table => {
                level.tables.remove(name);
                replace_loot(level, &Loot::Table(name.into()), None);
            }
            Self::Layer => {
                level.layers.custom.retain(|layer| layer != name);
                level.layers.collide.retain(|(a, b)| a != name && b != name);
                move_off_layer(level, name, |usual| usual.built_in_name().into());
            }
            Self::Group => {
                let parent = level.groups.remove(name).and_then(|group| group.parent);
                regroup_blocks(level, name, parent.as_deref());
                let zones = level.zones.values_mut().map(|zone| &mut zone.group);
                let inside = zones.chain(level.groups.values_mut().map(|group| &mut group.parent));
                inside
                    .filter(|group| group.as_deref() == Some(name))
                    .for_each(|group| group.clone_from(&parent));
            }
            Self::Zone => _ = level.zones.remove(name),
        }
        forget_missing_names(level);
    }
}

/// Gives the blocks of the kind `from`, and whatever names it, to the kind `into`.
pub(super) fn merge_kinds(level: &mut Level, from: &str, into: &str) -> Result<(), String> {
    if level.kinds.get(into).is_none() {
        return Err(format!("There is no kind called “{into}”"));
    }
    Sort::Kind.redirect(level, from, into);
    level.blocks.change_where(|block| block.kind == from, |block| block.kind = into.into());
    level.kinds.remove(from);
    Ok(())
}

fn regroup_blocks(level: &mut Level, from: &str, to: Option<&str>) {
    let is_inside = |block: &Block| block.group.as_deref() == Some(from);
    level.blocks.change_where(is_inside, |block| block.group = to.map(String::from));
}

/// The kinds, power-ups and tables among `names`. Layers are followed by `layer_uses`.
fn definitions_among<'a>(
    names: impl Iterator<Item = (Namespace, &'a mut String)>,
) -> impl Iterator<Item = (Sort, &'a mut String)> {
    names.filter_map(|(namespace, name)| Some((Sort::of(namespace)?, name)))
}

/// Drops the effects and the growth that name something which the level does not have.
pub(super) fn forget_missing_names(level: &mut Level) {
    let known = level.clone();
    for power_up in level.power_ups.values_mut() {
        power_up.effects.retain_mut(|effect| {
            definitions_among(effect.names_mut()).all(|(sort, name)| sort.is_taken(&known, name))
        });
    }
    level.kinds.values_mut().for_each(|kind| kind.forget_missing_names(&known));
}

fn replace_loot(level: &mut Level, old: &Loot, new: Option<Loot>) {
    level.waiting.retain_mut(|waiting| {
        waiting.drop != *old || new.clone().map(|new| waiting.drop = new).is_some()
    });
    for kind in level.kinds.values_mut().filter(|kind| kind.drop.as_ref() == Some(old)) {
        kind.drop.clone_from(&new);
    }
    level.blocks.change_where(
        |block| block.drop.as_ref() == Some(old),
        |block| block.drop.clone_from(&new),
    );
}

/// Every mention of a layer outside the matrix, with the layer that such a thing is usually on.
pub(super) fn layer_uses(level: &mut Level) -> impl Iterator<Item = (&mut String, Layer)> {
    let parts = level
        .paddle
        .iter_mut()
        .flat_map(|paddle| &mut paddle.parts)
        .map(|part| (&mut part.layer, Layer::PADDLE));
    let kinds = level.kinds.values_mut().map(|kind| (&mut kind.layer, Layer::BLOCK));
    let effects = level.power_ups.values_mut().flat_map(|power_up| &mut power_up.effects);
    let effects = effects
        .flat_map(Effect::names_mut)
        .filter_map(|(namespace, name)| (namespace == Namespace::Layers).then_some(name));
    let balls = level
        .balls
        .iter_mut()
        .filter_map(|ball| ball.layer.as_mut())
        .chain([&mut level.ball.layer])
        .chain(effects);
    let zones =
        level.zones.values_mut().filter_map(|zone| Some((zone.layer.as_mut()?, Layer::BLOCK)));
    parts.chain(kinds).chain(zones).chain(balls.map(|name| (name, Layer::BALL)))
}

fn move_off_layer(level: &mut Level, from: &str, to: impl Fn(Layer) -> String) {
    layer_uses(level).filter(|(name, _)| *name == from).for_each(|(name, usual)| *name = to(usual));
}

/// Adds every layer that something is on and the level lacks. Each meets what its user's usual one does.
pub(super) fn add_missing_layers(level: &mut Level) {
    add_layers_from(&Layers::default(), level);
}

/// Adds every layer that something is on and the level lacks, and returns them. A pair collides as
/// in `source`, or where that lacks one of the two, as the layer's user usually does.
pub(super) fn add_layers_from(source: &Layers, level: &mut Level) -> Vec<Definition> {
    let uses: Vec<(String, Layer)> =
        layer_uses(level).map(|(name, usual)| (name.clone(), usual)).collect();
    let mut added = Vec::new();
    for (name, usual) in uses {
        if level.layers.find(&name).is_none() {
            level.layers.custom.push(name.clone());
            for other in level.layers.names().map(String::from).collect::<Vec<_>>() {
                let meets = if source.find(&name).and(source.find(&other)).is_some() {
                    source.collides(&name, &other)
                } else {
                    other != name && level.layers.collides(usual.built_in_name(), &other)
                };
                level.layers.set(&name, &other, meets);
            }
            added.push(Definition::new(Sort::Layer, name));
        }
    }
    added
}
