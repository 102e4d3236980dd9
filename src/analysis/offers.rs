//! Which power-ups a player can come by.

use std::collections::HashSet;

use crate::level::{Action, Effect, Level, Loot, Namespace, PowerUp};

/// Those that blocks can hold or triggers can give, and those that these lead to, in the level's order.
pub(crate) fn offered_power_ups(level: &Level) -> impl Iterator<Item = (&str, &PowerUp)> {
    let mut tables = HashSet::new();
    let mut unseen_in = |name: &str| {
        let place = level.tables.index_of(name).filter(|place| tables.insert(*place));
        let table = place.and_then(|place| level.tables.at(place));
        table.into_iter().flat_map(|(_, table)| table.weights.names())
    };
    let kinds = level.kinds.values().filter_map(|kind| kind.drop.as_ref());
    let blocks = level.blocks.values().filter_map(|block| block.drop.as_ref());
    let mut unfollowed: Vec<&str> = level.scattered.names().collect();
    unfollowed.extend(
        level.triggers.iter().flat_map(|trigger| &trigger.then).filter_map(Action::power_up),
    );
    for loot in kinds.chain(blocks).chain(level.waiting.iter().map(|waiting| &waiting.drop)) {
        match loot {
            Loot::PowerUp(name) => unfollowed.push(name),
            Loot::Table(name) => unfollowed.extend(unseen_in(name)),
            Loot::Nothing => {}
        }
    }
    let mut offered = HashSet::new();
    while let Some(name) = unfollowed.pop() {
        let power_up = level.power_ups.get(name).filter(|_| offered.insert(name));
        let mut effects = power_up.map(|power_up| power_up.effects.clone()).unwrap_or_default();
        for (namespace, name) in effects.iter_mut().flat_map(Effect::names_mut) {
            match namespace {
                Namespace::Tables => unfollowed.extend(unseen_in(name)),
                Namespace::PowerUps => {
                    let defined =
                        level.power_ups.index_of(name).and_then(|at| level.power_ups.at(at));
                    unfollowed.extend(defined.map(|(name, _)| name));
                }
                Namespace::Kinds
                | Namespace::Layers
                | Namespace::Groups
                | Namespace::Zones
                | Namespace::Blocks => {}
            }
        }
    }
    level.power_ups.iter().filter(move |(name, _)| offered.contains(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_drop_leads_to_is_offered_and_what_nothing_drops_is_not() {
        let level = crate::sim::tests::level(
            r#"power_ups: {"coin": (), "unused": (), "rain": (effects: [DefaultDrop("coin")]), "dice": (effects: [Draw("all")])},
            tables: {"all": (weights: {"rain": 1, "dice": 1})},
            blocks: [(at: (5, 9), drop: Some(PowerUp("dice")))]"#,
        );
        let names: Vec<&str> = offered_power_ups(&level).map(|(name, _)| name).collect();
        assert_eq!(names, ["coin", "rain", "dice"]);
    }
}
