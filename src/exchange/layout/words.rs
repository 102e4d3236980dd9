//! What the names of layers, tiles and symbols say about them.

use crate::level::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::exchange) enum Meaning {
    Brick,
    Wall,
    Scenery,
    /// Where something other than a brick starts or happens.
    Marker,
    Nothing,
}

/// In the order in which they win: "unbreakable brick" is a wall, and "ball brick" a brick.
const MEANINGS: [(Meaning, &str); 6] = [
    (Meaning::Scenery, "background backdrop bg shadow preview"),
    (Meaning::Wall, "unbreakable indestructible undestroyable invincible"),
    (Meaning::Brick, "brick block breakable destructible destroyable"),
    (
        Meaning::Marker,
        "paddle ball player bat racket racquet vaus spawn spawner start camera death dead deadzone \
         kill killzone lose gameover trigger",
    ),
    (
        Meaning::Wall,
        "wall border frame boundary boundaries bound edge ceiling obstacle collision collider solid",
    ),
    (
        Meaning::Scenery,
        "sky floor decor decoration deco scenery ui hud gui icon overlay label note powerup bonus \
         pickup item",
    ),
];

const NOTHING: [&str; 9] =
    ["empty", "gap", "none", "null", "nil", "blank", "air", "false", "transparent"];

const COLORS: [(&str, u32); 20] = [
    ("red", 0xe5484d),
    ("orange", 0xf7902a),
    ("yellow", 0xf2c43c),
    ("green", 0x3fb876),
    ("blue", 0x4a8fe8),
    ("purple", 0x9b6be8),
    ("magenta", 0xd957d9),
    ("cyan", 0x2fbfc4),
    ("pink", 0xf472c0),
    ("lime", 0xa3d63f),
    ("brown", 0xa9703f),
    ("white", 0xe6eaf0),
    ("violet", 0x9b6be8),
    ("teal", 0x2fbfc4),
    ("gold", 0xd4a72c),
    ("golden", 0xd4a72c),
    ("silver", 0xb4bcc8),
    ("grey", 0x7d8797),
    ("gray", 0x7d8797),
    ("black", 0x3a404c),
];
/// The squares and circles that emoji have in each colour.
const EMOJI: [(&str, &str); 9] = [
    ("red", "🟥🔴"),
    ("orange", "🟧🟠"),
    ("yellow", "🟨🟡"),
    ("green", "🟩🟢"),
    ("blue", "🟦🔵"),
    ("purple", "🟪🟣"),
    ("brown", "🟫🟤"),
    ("white", "⬜⚪"),
    ("black", "⬛⚫"),
];
/// The first of [`COLORS`], which are easy to tell apart.
const DISTINCT_COLORS: usize = 12;

/// In lower case, split at capitals and at anything that is not a letter.
pub(in crate::exchange) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars().take(200) {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.to_lowercase().split_whitespace().map(String::from).collect()
}

pub(in crate::exchange) fn meaning(name: &str) -> Option<Meaning> {
    let mut words = words(name);
    if matches!(&words[..], [word] if NOTHING.contains(&word.as_str())) {
        return Some(Meaning::Nothing);
    }
    words.push(words.concat());
    let is_used = |known: &str| {
        words
            .iter()
            .filter_map(|word| word.strip_prefix(known))
            .any(|end| ["", "s", "es"].contains(&end))
    };
    MEANINGS.iter().find(|(_, known)| known.split(' ').any(is_used)).map(|(meaning, _)| *meaning)
}

pub(in crate::exchange) fn names_a_level(text: &str) -> bool {
    const LEVEL: [&str; 5] = ["level", "lvl", "lv", "stage", "round"];
    let words = words(text);
    words.len() <= 5 && words.first().is_some_and(|first| LEVEL.contains(&first.as_str()))
}

/// `#rgb`, `#rrggbb`, or Tiled's `#aarrggbb`.
pub(in crate::exchange) fn color_code(text: &str) -> Option<Color> {
    match text.trim().strip_prefix('#')? {
        digits if digits.len() == 8 => Color::parse(&format!("#{}", digits.get(2..)?)),
        _ => Color::parse(text.trim()),
    }
}

/// The colour that a code, a word or an emoji in `name` gives.
pub(in crate::exchange) fn named_color(name: &str) -> Option<Color> {
    color_code(name).or_else(|| {
        let mut words = words(name);
        let drawn = EMOJI.iter().find(|(_, emoji)| name.starts_with(|c| emoji.contains(c)));
        words.extend(drawn.map(|(color, _)| color.to_string()));
        let named = COLORS.iter().find(|(known, _)| words.iter().any(|word| word == known));
        named.map(|(_, rgb)| Color::hex(*rgb))
    })
}

/// The colour whose name starts with `letter`, as grids of R, G and B mean it.
pub(in crate::exchange) fn color_of_initial(letter: &str) -> Option<Color> {
    let letter = Some(letter.to_lowercase()).filter(|letter| letter.len() == 1)?;
    let named = COLORS[..DISTINCT_COLORS].iter().find(|(name, _)| name.starts_with(&letter));
    named.map(|(_, rgb)| Color::hex(*rgb))
}

/// For symbols that come with no colour.
pub(in crate::exchange) fn spare_color(number: usize) -> Color {
    Color::hex(COLORS[number % DISTINCT_COLORS].1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_by_whole_words_in_any_case() {
        for (name, expected) in [
            ("BrickWall", Some(Meaning::Brick)),
            ("unbreakable_bricks", Some(Meaning::Wall)),
            ("Left wall 2", Some(Meaning::Wall)),
            ("PlayerStart", Some(Meaning::Marker)),
            ("Power-Ups", Some(Meaning::Scenery)),
            ("Back ground", Some(Meaning::Scenery)),
            ("EMPTY", Some(Meaning::Nothing)),
            ("balloon", None),
            ("Tile Layer 1", None),
        ] {
            assert_eq!(meaning(name), expected, "{name}");
        }
    }
}
