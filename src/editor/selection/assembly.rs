//! Blocks with the groups and zones that go with them, on their way to being copied.

use std::collections::{BTreeSet, HashMap};

use glam::DVec2;

use super::{Choice, LevelView};
use crate::editor::definitions::Sort;
use crate::editor::placement::{Thing, tidy_point};
use crate::geometry::Aabb;
use crate::level::{Block, Group, Level, Named, Zone, ZoneEffect};

#[derive(Clone, Debug, Default)]
pub(crate) struct Assembly {
    pub blocks: Vec<Block>,
    pub groups: Named<Group>,
    pub zones: Named<Zone>,
}

impl Assembly {
    pub fn of_selection(view: LevelView) -> Self {
        let (level, mut all) = (view.level, Self::default());
        for thing in view.selection.things(level) {
            match thing {
                Thing::Block(id) => all.blocks.extend(level.blocks.get(id).cloned()),
                Thing::Zone(name) => {
                    _ = level.zones.get(&name).map(|one| all.zones.insert(name, one.clone()))
                }
                Thing::Group(name) => {
                    _ = level.groups.get(&name).map(|one| all.groups.insert(name, one.clone()))
                }
                Thing::Blast(_) => {}
            }
        }
        all
    }

    pub fn of_level(level: &Level) -> Self {
        Self {
            blocks: level.blocks.values().cloned().collect(),
            groups: level.groups.clone(),
            zones: level.zones.clone(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.zones.is_empty()
    }

    pub fn is_blocks_alone(&self) -> bool {
        self.groups.is_empty() && self.zones.is_empty()
    }

    /// Around the centres of its blocks and zones.
    pub fn extent(&self) -> Aabb {
        let zones = self.zones.values().map(|zone| zone.at);
        Aabb::of_points(self.blocks.iter().map(|block| block.at).chain(zones).map(|at| at.vec()))
    }

    /// A trigger goes by a block's name, so a copy has none.
    #[must_use]
    pub fn unnamed(mut self) -> Self {
        self.blocks.iter_mut().for_each(|block| block.name = None);
        self
    }

    #[must_use]
    pub fn moved(mut self, by: DVec2) -> Self {
        let places = (self.blocks.iter_mut().map(|block| &mut block.at))
            .chain(self.zones.values_mut().map(|zone| &mut zone.at))
            .chain(self.groups.values_mut().map(|group| &mut group.pivot));
        places.filter(|_| by != DVec2::ZERO).for_each(|at| *at = tidy_point(at.vec() + by));
        self
    }

    /// Its groups and zones get names that are free. Returns what to select.
    pub fn add_to(self, level: &mut Level) -> Choice {
        let (mut groups, mut zones) = (HashMap::new(), HashMap::new());
        let stem = |name: &'_ str| {
            name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end().to_string()
        };
        let free = |sort: Sort, level: &Level, name: &str| match sort.is_taken(level, name) {
            true => sort.unused_name(
                level,
                Some(stem(name)).filter(|stem| !stem.is_empty()).as_deref().unwrap_or(name),
            ),
            false => name.into(),
        };
        let outside: BTreeSet<String> = level.groups.names().map(String::from).collect();
        for (name, group) in self.groups.iter() {
            groups.insert(name, free(Sort::Group, level, name));
            level.groups.insert(&groups[name], group.clone());
        }
        for (name, zone) in self.zones.iter() {
            zones.insert(name, free(Sort::Zone, level, name));
            level.zones.insert(&zones[name], zone.clone());
        }
        let regroup = |group: &mut Option<String>| {
            *group =
                group.take().and_then(|name| groups.get(&*name).or(outside.get(&name)).cloned());
        };
        for name in groups.values() {
            level.groups.get_mut(name).into_iter().for_each(|group| regroup(&mut group.parent));
        }
        for name in zones.values() {
            let Some(zone) = level.zones.get_mut(name) else { continue };
            regroup(&mut zone.group);
            if let Some(exit) = zone.does.exit().and_then(|exit| zones.get(exit)) {
                zone.does = ZoneEffect::Portal(exit.clone());
            }
        }
        let is_inside =
            |group: &Option<String>| group.as_deref().is_some_and(|name| groups.contains_key(name));
        let is_all_inside = self.blocks.iter().all(|block| is_inside(&block.group))
            && self.zones.values().all(|zone| is_inside(&zone.group));
        let tops: Vec<_> =
            self.groups.iter().filter(|(_, group)| !is_inside(&group.parent)).collect();
        let add = |mut block: Block| {
            regroup(&mut block.group);
            level.blocks.push(block)
        };
        let ids = self.blocks.into_iter().map(add).collect();
        match tops[..] {
            [(top, _)] if is_all_inside => Choice::Group(groups[top].clone()),
            _ => Choice::Things(ids, zones.into_values().collect()),
        }
    }
}
