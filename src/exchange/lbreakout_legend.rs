//! What the characters of an LBreakout set mean. Scores and times are those of medium difficulty.

use crate::level::{Blast, Breaker, Color, Effect, Kind, PowerUp, Stacking};

/// The meaning of one character, and the name of whatever part of it is not simulated.
pub(super) struct Meaning<T> {
    pub name: &'static str,
    pub value: T,
    pub missing: Option<&'static str>,
}

/// In the order in which a level lists its kinds.
pub(super) const BRICKS: &str = "defghijkabcxyzv*!#@E";
pub(super) const BONUSES: &str = "012345g+-lsmbwfp?><jdc~!&*}{W";

pub(super) fn brick(character: char) -> Option<Meaning<Kind>> {
    let kind = |rgb: u32, hits: u32, points: i64| Kind {
        color: Color::hex(rgb),
        hits,
        points,
        ..Kind::default()
    };
    let metal = |rgb: u32| Kind {
        breakable: false,
        broken_by: vec![Breaker::Piercing],
        ..kind(rgb, 1, 1000)
    };
    const HEALING: Option<&str> = Some("healing bricks");
    let (name, value, missing) = match character {
        'd' => ("red", kind(0xa63a3a, 1, 100), None),
        'e' => ("orange", kind(0xd28616, 1, 100), None),
        'f' => ("green", kind(0x3aa63a, 1, 100), None),
        'g' => ("blue", kind(0x3e3eaa, 1, 100), None),
        'h' => ("yellow", kind(0xcac60e, 1, 100), None),
        'i' => ("magenta", kind(0xce1ace, 1, 100), None),
        'j' => ("white", kind(0xdededa, 1, 100), None),
        'k' => ("grey", kind(0x727272, 1, 100), None),
        'a' => ("strong 1", kind(0xb9a184, 1, 100), None),
        'b' => ("strong 2", kind(0xa3855f, 2, 200), None),
        'c' => ("strong 3", kind(0x8a6a42, 3, 300), None),
        'x' => ("healing 1", kind(0x86d9c3, 1, 200), HEALING),
        'y' => ("healing 2", kind(0x4fbfa3, 2, 400), HEALING),
        'z' => ("healing 3", kind(0x2a9d82, 3, 600), HEALING),
        'v' => ("invisible", kind(0x44506a, 4, 400), Some("invisible bricks")),
        '*' => {
            ("explosive", Kind { blast: Some(Blast::default()), ..kind(0xf0582b, 1, 200) }, None)
        }
        '!' => ("growing", kind(0x9bd13b, 1, 200), Some("growing bricks")),
        '#' => ("metal", metal(0x8b96a8), None),
        '@' => ("chaotic metal", metal(0x8f7fb8), Some("random rebounds off chaotic metal")),
        'E' => ("wall", Kind { breakable: false, ..kind(0x555e6e, 1, 0) }, None),
        _ => return None,
    };
    Some(Meaning { name, value, missing })
}

pub(super) fn bonus(character: char) -> Option<Meaning<PowerUp>> {
    let plays = |name: &'static str, label: &str, effect: Effect, duration: Option<f64>| {
        let harmful = "-f>dc~!{W".contains(character);
        let color = match effect {
            Effect::Points(_) => 0xf2c43c,
            _ if harmful => 0xe5484d,
            _ => 0x4cc38a,
        };
        let stacking = if duration.is_some() { Stacking::Extend } else { Stacking::Multiply };
        let (label, color, effects) = (label.into(), Color::hex(color), vec![effect]);
        Meaning {
            name,
            value: PowerUp {
                label,
                color,
                effects,
                duration,
                stacking,
                harmful,
                ..PowerUp::default()
            },
            missing: None,
        }
    };
    let points = |name: &'static str, label: &str, points: i64| {
        plays(name, label, Effect::Points(points), None)
    };
    // These fall and are caught, and only raise an event.
    let named = |name: &'static str, label: &str, seconds: f64| Meaning {
        missing: Some(name),
        ..plays(name, label, Effect::Custom(name.into()), Some(seconds))
    };
    Some(match character {
        '0' => points("200 points", "200", 200),
        '1' => points("500 points", "500", 500),
        '2' => points("1000 points", "1k", 1_000),
        '3' => points("2000 points", "2k", 2_000),
        '4' => points("5000 points", "5k", 5_000),
        '5' => points("10000 points", "10k", 10_000),
        '+' => plays("wider paddle", "WIDE", Effect::PaddleWidth(1.25), None),
        '-' => plays("narrower paddle", "THIN", Effect::PaddleWidth(0.8), None),
        'l' => plays("extra life", "LIFE", Effect::ExtraLife(1), None),
        's' => plays("sticky paddle", "GLUE", Effect::Sticky(20.0), Some(20.0)),
        'm' => plays("energy ball", "ZAP", Effect::Piercing(4), Some(5.0)),
        'w' => plays("floor", "WALL", Effect::FloorShield(0.0), Some(10.0)),
        'p' => plays("paddle gun", "GUN", Effect::laser(), Some(5.0)),
        'b' => Meaning {
            missing: Some("extra ball (every ball splits instead)"),
            ..plays("extra ball", "BALL", Effect::MultiBall(2), None)
        },
        'g' => named("gold shower", "GOLD", 20.0),
        'f' => named("frozen paddle", "ICE", 1.0),
        '?' => named("random bonus", "?", 1.0),
        '>' => named("top speed", "FAST", 20.0),
        '<' => named("lowest speed", "SLOW", 20.0),
        'j' => named("joker", "JOKE", 1.0),
        'd' => named("darkness", "DARK", 20.0),
        'c' => named("random rebounds", "WILD", 10.0),
        '~' => named("ghost paddle", "HIDE", 20.0),
        '!' => named("end all effects", "END", 1.0),
        '&' => named("more time", "TIME", 1.0),
        '*' => named("explosive balls", "BOOM", 10.0),
        '}' => named("good magnet", "PULL", 20.0),
        '{' => named("bad magnet", "PULL", 20.0),
        'W' => named("weak ball", "WEAK", 10.0),
        _ => return None,
    })
}
