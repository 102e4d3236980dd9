//! The names by which a level's groups, zones and triggers refer to other things.

use super::validate::Names;
use super::{Action, Condition, Level, Namespace, Reference, Trigger, ZoneEffect};

impl Level {
    /// Those that its groups, zones and triggers hold, less the zones' layers.
    pub(crate) fn links_mut(&mut self) -> impl Iterator<Item = Reference<'_>> {
        let parents = self.groups.values_mut().filter_map(|group| group.parent.as_mut());
        let in_zones = self.zones.values_mut().flat_map(|zone| {
            let exit =
                if let ZoneEffect::Portal(name) = &mut zone.does { Some(name) } else { None };
            [
                zone.group.as_mut().map(|name| (Namespace::Groups, name)),
                exit.map(|name| (Namespace::Zones, name)),
            ]
        });
        (parents.map(|name| (Namespace::Groups, name)))
            .chain(in_zones.flatten())
            .chain(self.triggers.iter_mut().flat_map(Trigger::names_mut))
    }

    /// Drops the links to what the level no longer has. Returns how many triggers went or lost an action.
    pub(crate) fn drop_broken_links(&mut self) -> usize {
        if self.groups.is_empty() && self.zones.is_empty() && self.triggers.is_empty() {
            return 0;
        }
        let known = self.clone();
        let is_missing = |group: &mut String| known.groups.get(group).is_none();
        self.groups.values_mut().for_each(|group| _ = group.parent.take_if(is_missing));
        for zone in self.zones.values_mut() {
            zone.group.take_if(is_missing);
            if zone.does.exit().is_some_and(|exit| known.zones.get(exit).is_none()) {
                zone.does = ZoneEffect::Nothing;
            }
        }
        let (names, mut changed) = (Names::of(&known), 0);
        let holds = |action: &mut Action| {
            action.names_mut().into_iter().all(|name| names.check(name).is_ok())
        };
        self.triggers.retain_mut(|trigger| {
            let actions = trigger.then.len();
            trigger.then.retain_mut(holds);
            let lacks_health = matches!(&trigger.when, Condition::HealthBelow(name, _)
                if known.groups.get(name).is_some_and(|group| group.health.is_none()));
            let stays = !lacks_health
                && trigger.when.name_mut().is_none_or(|name| names.check(name).is_ok());
            changed += usize::from(!stays || trigger.then.len() < actions);
            stays
        });
        changed
    }
}
