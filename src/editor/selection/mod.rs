//! What is selected, what can be, and the edits that act on a selection.

mod arrange;
mod assembly;
mod view;

use std::collections::BTreeSet;

use glam::DVec2;

pub(crate) use arrange::{Arrangement, centre_on_resize, turn_together};
pub(crate) use assembly::Assembly;
pub(crate) use view::LevelView;

use super::definitions::Sort;
use super::edit::Edit;
use super::placement::{Grip, Handles, Placed, Thing};
use crate::level::{Block, BlockId, Kind, Level, Named};

/// The layers and the groups, by name, that the tools leave alone. Hidden ones are also not drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Guards {
    pub locked: BTreeSet<String>,
    pub hidden: BTreeSet<String>,
    pub locked_groups: BTreeSet<String>,
    pub hidden_groups: BTreeSet<String>,
}

fn is_in_any(groups: &BTreeSet<String>, group: Option<&str>, level: &Level) -> bool {
    !groups.is_empty() && level.lineage(group).any(|(name, _)| groups.contains(name))
}

fn is_on_any(layers: &BTreeSet<String>, block: &Block, level: &Level) -> bool {
    !layers.is_empty()
        && level.kinds.get(&block.kind).is_some_and(|kind: &Kind| layers.contains(&kind.layer))
}

impl Guards {
    pub fn hide_group(&self, group: Option<&str>, level: &Level) -> bool {
        is_in_any(&self.hidden_groups, group, level)
    }

    pub fn hide(&self, block: &Block, level: &Level) -> bool {
        is_on_any(&self.hidden, block, level) || self.hide_group(block.group.as_deref(), level)
    }

    fn allow_group(&self, group: Option<&str>, level: &Level) -> bool {
        !self.hide_group(group, level) && !is_in_any(&self.locked_groups, group, level)
    }

    /// Whether the block exists, and is neither locked nor hidden.
    fn allow(&self, id: BlockId, level: &Level) -> bool {
        level.blocks.get(id).is_some_and(|block| {
            !is_on_any(&self.locked, block, level)
                && !is_on_any(&self.hidden, block, level)
                && self.allow_group(block.group.as_deref(), level)
        })
    }

    fn allow_zone(&self, name: &str, level: &Level) -> bool {
        level.zones.get(name).is_some_and(|zone| self.allow_group(zone.group.as_deref(), level))
    }
}

/// What is to be selected.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Choice {
    Things(BTreeSet<BlockId>, BTreeSet<String>),
    /// With everything in it.
    Group(String),
}

impl Choice {
    pub fn blocks(ids: impl IntoIterator<Item = BlockId>) -> Self {
        Self::Things(ids.into_iter().collect(), BTreeSet::new())
    }

    pub fn zone(name: &str) -> Self {
        Self::Things(BTreeSet::new(), BTreeSet::from([name.into()]))
    }
}

/// Holds only what exists and is not guarded.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    ids: BTreeSet<BlockId>,
    zones: BTreeSet<String>,
    /// The blocks and zones are then those of this group.
    group: Option<String>,
    handles: Option<Handles>,
    guards: Guards,
}

impl Selection {
    pub fn ids(&self) -> &BTreeSet<BlockId> {
        &self.ids
    }

    pub fn zones(&self) -> &BTreeSet<String> {
        &self.zones
    }

    pub fn group(&self) -> Option<&str> {
        self.group.as_deref()
    }

    /// How many blocks it holds.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty() && self.zones.is_empty() && self.group.is_none()
    }

    pub fn guards(&self) -> &Guards {
        &self.guards
    }

    pub(super) fn handles(&self) -> Option<&Handles> {
        self.handles.as_ref()
    }

    pub(super) fn blocks<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = &'a Block> {
        self.ids.iter().filter_map(|&id| level.blocks.get(id))
    }

    pub(super) fn choose(&mut self, choice: Choice, level: &Level) {
        (self.ids, self.zones, self.group) = match choice {
            Choice::Things(ids, zones) => (ids, zones, None),
            Choice::Group(name) => {
                let is_inside = |group: &Option<String>| level.is_within(group.as_deref(), &name);
                let ids =
                    level.blocks.ids_where(|block| is_inside(&block.group)).into_iter().collect();
                let zones = level.zones.iter().filter(|(_, zone)| is_inside(&zone.group));
                (ids, zones.map(|(name, _)| name.into()).collect(), Some(name))
            }
        };
        self.ids.retain(|&id| self.guards.allow(id, level));
        self.zones.retain(|name| self.guards.allow_zone(name, level));
        self.group.take_if(|name| {
            level.groups.get(name).is_none() || !self.guards.allow_group(Some(name), level)
        });
        self.handles = self.find_handles(level);
    }

    fn find_handles(&self, level: &Level) -> Option<Handles> {
        let group = self.group.clone().and_then(|name| Thing::Group(name).placed(level));
        let handles = Handles::around(self.solids().filter_map(|thing| thing.placed(level)));
        let handles = handles.or_else(|| Handles::around(group.clone().into_iter()))?;
        Some(match (group, self.blast().and_then(|blast| blast.placed(level))) {
            (Some(group), _) => handles.with_group(group),
            (None, Some(blast)) => handles.with_blast(&blast),
            (None, None) => handles,
        })
    }

    fn solids(&self) -> impl Iterator<Item = Thing> {
        self.ids
            .iter()
            .copied()
            .map(Thing::Block)
            .chain(self.zones.iter().cloned().map(Thing::Zone))
    }

    fn blast(&self) -> Option<Thing> {
        self.ids
            .first()
            .filter(|_| self.ids.len() == 1 && self.zones.is_empty())
            .copied()
            .map(Thing::Blast)
    }

    /// The chosen group with those inside it, or else the groups all of whose blocks are selected. One
    /// block alone takes no group along.
    pub(super) fn whole_groups<'a>(&self, level: &'a Level) -> Vec<&'a str> {
        if let Some(outer) = &self.group {
            return level
                .groups
                .names()
                .filter(|name| level.is_within(Some(name), outer))
                .collect();
        }
        if self.ids.len() < 2 || level.groups.is_empty() {
            return Vec::new();
        }
        let (mut chosen, mut others) = (BTreeSet::new(), BTreeSet::new());
        for (id, block) in level.blocks.iter() {
            let groups = level.lineage(block.group.as_deref()).map(|(name, _)| name);
            if self.ids.contains(&id) { chosen.extend(groups) } else { others.extend(groups) }
        }
        level
            .groups
            .names()
            .filter(|name| chosen.contains(name) && !others.contains(name))
            .collect()
    }

    /// What moves with the selection: its blocks and zones, and its whole groups with their zones.
    pub(super) fn things(&self, level: &Level) -> Vec<Thing> {
        let groups = self.whole_groups(level);
        let carried = level.zones.iter().filter(|(name, zone)| {
            !self.zones.contains(*name)
                && zone.group.as_deref().is_some_and(|group| groups.contains(&group))
        });
        let carried = carried.map(|(name, _)| Thing::Zone(name.into()));
        self.solids()
            .chain(carried)
            .chain(groups.iter().map(|name| Thing::Group((*name).into())))
            .collect()
    }

    /// What a handle changes.
    pub(super) fn held_by(&self, grip: Grip, level: &Level) -> Vec<Thing> {
        match (grip, &self.group) {
            (Grip::Pivot | Grip::Waypoint(_), Some(name)) => vec![Thing::Group(name.clone())],
            (Grip::Blast, _) => self.blast().into_iter().collect(),
            (Grip::Pivot | Grip::Waypoint(_), None)
            | (Grip::Move | Grip::Resize(_) | Grip::Rotate | Grip::Corner(_), _) => {
                self.things(level)
            }
        }
    }

    pub(super) fn set_guards(&mut self, guards: Guards, level: &Level) {
        self.guards = guards;
        self.follow(level, level);
    }

    /// Follows renamings, lets go of what an edit has removed, and fits the handles to the rest.
    pub(super) fn follow(&mut self, old: &Level, new: &Level) {
        let group = |name: &String| renamed(name, &old.groups, &new.groups);
        for names in [&mut self.guards.locked_groups, &mut self.guards.hidden_groups] {
            *names = names.iter().filter_map(group).collect();
        }
        let zones =
            self.zones.iter().filter_map(|name| renamed(name, &old.zones, &new.zones)).collect();
        let things = Choice::Things(std::mem::take(&mut self.ids), zones);
        self.choose(self.group.as_ref().and_then(group).map_or(things, Choice::Group), new);
    }

    pub(super) fn delete(&self, level: &Level) -> Edit {
        let things = self.things(level);
        Edit::new(if self.ids.is_empty() { "Delete" } else { "Delete blocks" }, move |level| {
            for thing in things {
                match thing {
                    Thing::Block(id) => _ = level.blocks.remove(id),
                    Thing::Zone(name) => _ = level.zones.remove(&name),
                    Thing::Group(name) => Sort::Group.remove(level, &name),
                    Thing::Blast(_) => {}
                }
            }
        })
    }

    pub(super) fn nudge(&self, by: DVec2, level: &Level) -> Edit {
        change_each("Nudge blocks", self.things(level), move |placed| placed.moved(by))
    }
}

/// What the thing called `name` in `old` is called in `new`.
fn renamed<T>(name: &str, old: &Named<T>, new: &Named<T>) -> Option<String> {
    let in_its_place =
        || new.at(old.index_of(name)?).map(|(name, _)| name).filter(|name| old.get(name).is_none());
    new.get(name).map(|_| name).or_else(in_its_place).map(String::from)
}

fn change_each(
    name: &'static str,
    things: Vec<Thing>,
    change: impl Fn(Placed) -> Placed + 'static,
) -> Edit {
    Edit::new(name, move |level| things.iter().for_each(|thing| thing.change(level, &change)))
}
