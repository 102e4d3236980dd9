//! The levels that come with Carom.

use crate::level::{Color, Kind, Level, Named};

/// Each with its title. The first is the one that the editor opens on.
pub(crate) const EXAMPLES: [(&str, &str); 4] = [
    ("Gatehouse", include_str!("../../levels/gatehouse.level.ron")),
    ("Arcade", include_str!("../../levels/arcade.level.ron")),
    ("Exaggeration", include_str!("../../levels/exaggeration.level.ron")),
    ("Clockwork", include_str!("../../levels/clockwork.level.ron")),
];

pub(crate) fn example(index: usize) -> Level {
    EXAMPLES.get(index).and_then(|(_, text)| Level::from_ron(text).ok()).unwrap_or_else(blank_level)
}

/// Colours for new kinds, with names for them.
pub(crate) const SWATCHES: [(&str, Color); 8] = [
    ("red", Color::hex(0xe5484d)),
    ("orange", Color::hex(0xf7902a)),
    ("yellow", Color::hex(0xf2c43c)),
    ("green", Color::hex(0x3fb876)),
    ("blue", Color::hex(0x4a8fe8)),
    ("violet", Color::hex(0x9b6be8)),
    ("pink", Color::hex(0xf472c0)),
    ("teal", Color::hex(0x2fbfc4)),
];

/// An empty field with some kinds to paint with, and a paddle that steers.
pub(crate) fn blank_level() -> Level {
    let mut kinds: Named<Kind> = SWATCHES[..5]
        .iter()
        .map(|&(name, color)| (name, Kind { color, ..Kind::default() }))
        .collect();
    kinds.insert("steel", Kind { breakable: false, ..Kind::default() });
    let mut level = Level { kinds, ..Level::default() };
    if let Some(paddle) = &mut level.paddle {
        paddle.response = crate::level::Response::Steer(crate::level::Response::DEFAULT_STEER);
    }
    level
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{Player, problems};
    use crate::sim::{Outcome, World};

    #[test]
    fn every_example_is_as_carom_writes_it_has_no_problems_and_can_be_won() {
        for (title, text) in EXAMPLES {
            let level = Level::from_ron(text).unwrap();
            assert_eq!((level.name.as_str(), level.to_ron()), (title, text.replace('\r', "")));
            assert_eq!(problems(&World::new(&level, 0).unwrap()), []);
            let wins = |seed: u64| {
                let mut world = World::new(&level, seed).unwrap();
                while world.outcome() == Outcome::Running && world.time() < 900.0 {
                    world.step(Player::Follower.input(&world));
                }
                world.outcome() == Outcome::Won
            };
            assert!((0..3).any(wins), "{title}");
        }
    }
}
