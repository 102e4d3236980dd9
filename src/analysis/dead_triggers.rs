//! Triggers that no game can set off, and groups that none brings in. Every doubt is in their favour.

use super::offered_power_ups;
use super::problems::{Culprit, Problem};
use crate::geometry::Body;
use crate::level::{Action, Block, BlockId, Condition, Effect, Floor, Level, Target};
use crate::slices::Meter;

/// Blocks times targets, after which the question is left open.
const WORK: usize = 20_000_000;

/// What the triggers that are known to be able to fire can do.
struct Prospects<'a> {
    level: &'a Level,
    sealed: &'a [BlockId],
    placed: Vec<&'a Target>,
    taken: Vec<&'a Target>,
}

pub(super) async fn dead_triggers(
    level: &Level,
    sealed: &[BlockId],
    meter: &mut Meter,
) -> Vec<Problem> {
    let mut prospects = Prospects { level, sealed, placed: Vec::new(), taken: Vec::new() };
    let (mut waiting, mut work): (Vec<usize>, usize) = ((0..level.triggers.len()).collect(), 0);
    loop {
        let mut dead = Vec::new();
        for &index in &waiting {
            let trigger = &level.triggers[index];
            let cost =
                (1 + level.blocks.len()) * (1 + prospects.placed.len() + prospects.taken.len());
            work += cost;
            if work > WORK {
                return Vec::new();
            }
            meter.spend(cost / 4).await;
            match prospects.obstacle(&trigger.when) {
                Some(reason) => dead.push((index, reason)),
                None => {
                    prospects.placed.extend(trigger.then.iter().filter_map(Action::places));
                    prospects.taken.extend(trigger.then.iter().filter_map(Action::takes));
                }
            }
        }
        if dead.len() == waiting.len() {
            let problem = |(index, reason): (usize, &str)| Problem {
                message: format!("trigger {} can never fire: {reason}", index + 1),
                culprit: Culprit::Trigger(index),
            };
            return dead.into_iter().map(problem).chain(prospects.missing_groups()).collect();
        }
        waiting = dead.into_iter().map(|(index, _)| index).collect();
    }
}

impl Prospects<'_> {
    fn is_placed(&self, group: &str) -> bool {
        self.placed.iter().any(|target| matches!(target, Target::Group(name) if name == group))
    }

    fn group_comes(&self, group: Option<&str>) -> bool {
        self.level.lineage(group).all(|(_, one)| one.present)
            || self.level.lineage(group).any(|(name, _)| self.is_placed(name))
    }

    fn comes(&self, block: &Block) -> bool {
        self.level.starts_present(block.group.as_deref())
            || self.placed.iter().any(|target| target.holds(block, self.level))
    }

    fn can_go(&self, block: &Block) -> bool {
        let level = self.level;
        let has_health =
            |name: &str, health: Option<u32>| health.is_some() && self.has_breakable(name);
        level.kinds.get(&block.kind).is_some_and(|kind| !kind.is_indestructible())
            || self.is_changed(&block.kind)
            || self.taken.iter().any(|target| target.holds(block, level))
            || level
                .lineage(block.group.as_deref())
                .any(|(name, group)| has_health(name, group.health))
    }

    fn has_breakable(&self, group: &str) -> bool {
        let level = self.level;
        level.blocks.values().any(|block| {
            level.is_within(block.group.as_deref(), group)
                && (level.kinds.get(&block.kind).is_some_and(|kind| !kind.is_indestructible())
                    || self.is_changed(&block.kind))
        })
    }

    /// Whether a power-up turns blocks of this kind into others, or others into it.
    fn is_changed(&self, kind: &str) -> bool {
        let mut effects = self.level.power_ups.values().flat_map(|power_up| &power_up.effects);
        effects.any(|effect| matches!(effect, Effect::ChangeKind { from, to } if from == kind || to == kind))
    }

    fn obstacle(&self, when: &Condition) -> Option<&'static str> {
        let level = self.level;
        match when {
            Condition::Hit(target) | Condition::Cleared(target) => {
                let is_made = matches!(target, Target::Kind(name)
                    if self.is_changed(name) || level.kinds.values().any(|kind| kind.grows.contains(name)));
                let blocks = || level.blocks.iter().filter(|(_, block)| target.holds(block, level));
                let is_stuck = |(id, block): (BlockId, &Block)| {
                    level.starts_present(block.group.as_deref())
                        && (!self.can_go(block) || self.sealed.binary_search(&id).is_ok())
                };
                if !is_made && !blocks().any(|(_, block)| self.comes(block)) {
                    return Some("none of its blocks is ever there");
                }
                (matches!(when, Condition::Cleared(_)) && blocks().any(is_stuck))
                    .then_some("nothing destroys or removes some of its blocks")
            }
            Condition::HealthBelow(name, least) => {
                let starts_below = level.groups.get(name)?.health? < *least;
                let is_taken = self.taken.iter().any(|target| {
                    matches!(target, Target::Group(outer) if level.is_within(Some(name), outer))
                });
                let is_part =
                    level.lineage(Some(name)).skip(1).any(|(_, group)| group.health.is_some());
                (!starts_below && !is_taken && !is_part && !self.has_breakable(name))
                    .then_some("its group has no breakable block")
            }
            Condition::Caught(name) => offered_power_ups(level)
                .all(|(other, _)| other != name)
                .then_some("nothing drops its power-up"),
            Condition::Entered(name) => {
                let zone = level.zones.get(name)?;
                let moves = level.lineage(zone.group.as_deref()).any(|(_, group)| group.moves());
                let is_inside =
                    Body::new(&zone.shape, zone.pose()).bounds().touches(level.field.bounds());
                if !moves && !is_inside {
                    return Some("its zone is outside the field");
                }
                (!self.group_comes(zone.group.as_deref())).then_some("its zone is never there")
            }
            Condition::LifeLost => {
                let is_closed = level.field.floor == Floor::Solid && level.rules.hard_bounds;
                (is_closed && level.power_ups.is_empty())
                    .then_some("no ball can be lost over a solid floor")
            }
            Condition::After(_) | Condition::Every(_) | Condition::BlocksLeft(_) => None,
        }
    }

    fn missing_groups(&self) -> impl Iterator<Item = Problem> {
        let level = self.level;
        let has_arrival = move |name: &str| {
            level
                .blocks
                .values()
                .any(|block| block.group.as_deref() == Some(name) && self.comes(block))
        };
        let missing =
            level.groups.iter().filter(|(name, group)| !group.present && !self.is_placed(name));
        missing.take(5).filter(move |(name, _)| !has_arrival(name)).map(|(name, _)| Problem {
            message: format!("nothing places the group {name:?}"),
            culprit: Culprit::Group(name.into()),
        })
    }
}
