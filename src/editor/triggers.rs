//! Choosing a trigger's targets by clicking, and where its arrows go.

use std::collections::HashMap;

use glam::DVec2;

use super::edit::Edit;
use super::selection::LevelView;
use crate::geometry::{Aabb, Body};
use crate::level::{Action, BlockId, Condition, Level, Namespace, Target};
use crate::wording::unused_name;

/// A trigger's condition, or one of its actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clause {
    pub trigger: usize,
    pub action: Option<usize>,
}

/// The part of a clause that is something in the field.
enum Subject<'a> {
    Blocks(&'a mut Target),
    Group(&'a mut String),
    GroupWithHealth(&'a mut String),
    Zone(&'a mut String),
}

/// What a click on a block stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// Its group, or itself if it is in none.
    Group,
    Block,
    Kind,
}

impl Clause {
    fn subject(self, level: &mut Level) -> Option<Subject<'_>> {
        let trigger = level.triggers.get_mut(self.trigger)?;
        let Some(action) = self.action else {
            return match &mut trigger.when {
                Condition::Hit(target) | Condition::Cleared(target) => {
                    Some(Subject::Blocks(target))
                }
                Condition::HealthBelow(name, _) => Some(Subject::GroupWithHealth(name)),
                Condition::Entered(name) => Some(Subject::Zone(name)),
                Condition::After(_)
                | Condition::Every(_)
                | Condition::BlocksLeft(_)
                | Condition::Caught(_)
                | Condition::LifeLost => None,
            };
        };
        match trigger.then.get_mut(action)? {
            Action::Destroy(target)
            | Action::Remove(target)
            | Action::Place(target)
            | Action::Toggle(target)
            | Action::Drop(_, target) => Some(Subject::Blocks(target)),
            Action::Start(name) | Action::Stop(name) | Action::Reverse(name) => {
                Some(Subject::Group(name))
            }
            Action::Give(_) | Action::Say(_) => None,
        }
    }

    /// What the user is to click on, if the clause is about anything in the field.
    pub fn prompt(self, level: &Level) -> Option<&'static str> {
        Some(match self.subject(&mut level.clone())? {
            Subject::Blocks(_) => {
                "Click a block or a group · Alt+click for one block of a group · Shift+click for its whole kind"
            }
            Subject::Group(_) => "Click a block of a group",
            Subject::GroupWithHealth(_) => "Click a block of a group that has health",
            Subject::Zone(_) => "Click a zone",
        })
    }

    /// Points the clause at what is under a click. None if that is nothing that it can be about.
    pub(super) fn pick(self, at: DVec2, pixel: f64, scope: Scope, view: LevelView) -> Option<Edit> {
        let (level, mut picked) = (view.level, view.level.clone());
        let block = view.block_at(at).and_then(|id| Some((id, level.blocks.get(id)?)));
        let zone = view.zone_at(at, pixel);
        let group = match block {
            Some((_, block)) => block.group.as_deref(),
            None => level.zones.get(zone?)?.group.as_deref(),
        };
        let mut named: Option<(Vec<BlockId>, String)> = None;
        match self.subject(&mut picked)? {
            Subject::Zone(name) => *name = zone?.into(),
            Subject::Group(name) => {
                let moving = level.lineage(group).find(|(_, group)| group.moves());
                *name = moving.map(|(name, _)| name).or(group)?.into();
            }
            Subject::GroupWithHealth(name) => {
                *name = level.lineage(group).find(|(_, group)| group.health.is_some())?.0.into()
            }
            Subject::Blocks(target) => {
                *target = match (scope, group) {
                    (Scope::Kind, _) => Target::Kind(block?.1.kind.clone()),
                    (Scope::Group, Some(name)) => Target::Group(name.into()),
                    (Scope::Group | Scope::Block, _) => {
                        Target::Named(named.insert(naming(block?.0, scope, view)?).1.clone())
                    }
                }
            }
        }
        if let Some((ids, name)) = named {
            ids.into_iter().for_each(|id| {
                _ = picked.blocks.get_mut(id).map(|block| block.name = Some(name.clone()))
            });
        }
        Some(Edit::new("Pick a trigger's target", |level| *level = picked))
    }
}

/// The name that a trigger calls this block by, and the blocks that have yet to be given it: the block,
/// or the selection that it is in, less those that have a name of their own.
fn naming(id: BlockId, scope: Scope, view: LevelView) -> Option<(Vec<BlockId>, String)> {
    let (blocks, selected) = (&view.level.blocks, view.selection.ids());
    let block = blocks.get(id)?;
    let taken = Namespace::Blocks.names(view.level);
    let name = block
        .name
        .clone()
        .unwrap_or_else(|| unused_name(&block.kind, |name| taken.contains(&name)));
    let ids = if scope == Scope::Group && selected.contains(&id) {
        selected.iter().copied().collect()
    } else {
        vec![id]
    };
    Some((
        ids.into_iter()
            .filter(|&id| blocks.get(id).is_some_and(|block| block.name.is_none()))
            .collect(),
        name,
    ))
}

/// Where a trigger is in the field, as the level starts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    /// What sets it off, if that has a place.
    pub from: Option<Site>,
    pub to: Vec<Site>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Site {
    pub bounds: Aabb,
    /// The group that carries all of it.
    pub group: Option<String>,
}

/// One for each trigger.
pub(crate) fn links(level: &Level) -> Vec<Link> {
    let mut places: HashMap<(u8, &str), (Aabb, Option<&str>)> = HashMap::new();
    let mut add = |namespace: Namespace, name, bounds: Aabb, group| {
        let (all, common) = places.entry((namespace as u8, name)).or_insert((bounds, group));
        (*all, *common) = (all.union(bounds), common.filter(|_| *common == group));
    };
    for block in level.blocks.values().take_while(|_| !level.triggers.is_empty()) {
        let (bounds, group) = (block.body().bounds(), block.group.as_deref());
        add(Namespace::Kinds, block.kind.as_str(), bounds, group);
        block.name.iter().for_each(|name| add(Namespace::Blocks, name, bounds, group));
        level.lineage(group).for_each(|(name, _)| add(Namespace::Groups, name, bounds, Some(name)));
    }
    for (name, zone) in level.zones.iter() {
        let (bounds, group) = (Body::new(&zone.shape, zone.pose()).bounds(), zone.group.as_deref());
        add(Namespace::Zones, name, bounds, group);
        level.lineage(group).for_each(|(name, _)| add(Namespace::Groups, name, bounds, Some(name)));
    }
    let place = |(namespace, name): (Namespace, &mut String)| {
        let &(bounds, group) = places.get(&(namespace as u8, name.as_str()))?;
        Some(Site { bounds, group: group.map(String::from) })
    };
    let link = |mut trigger: crate::level::Trigger| Link {
        from: trigger.when.name_mut().and_then(place),
        to: trigger.then.iter_mut().flat_map(Action::names_mut).filter_map(place).collect(),
    };
    level.triggers.iter().cloned().map(link).collect()
}

/// Follows a block's new name in the triggers, if no block has the old one any more.
pub(crate) fn follow_block_name(level: &mut Level, old: &str, new: &str) {
    if level.blocks.values().all(|block| block.name.as_deref() != Some(old)) {
        let links = level
            .links_mut()
            .filter(|(namespace, name)| *namespace == Namespace::Blocks && *name == old);
        links.for_each(|(_, name)| *name = new.into());
    }
}
