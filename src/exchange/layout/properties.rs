//! Turns the custom properties of a tile, an object or an entity into a kind.

use super::words::{color_code, named_color, words};
use crate::exchange::notes::Losses;
use crate::level::{Kind, Properties, Value, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
enum KindField {
    Hits,
    Points,
    Breakable,
    Unbreakable,
    Color,
}

/// Carom's own names come last, so that they win.
const FIELDS: [(&str, KindField); 19] = [
    ("hp", KindField::Hits),
    ("health", KindField::Hits),
    ("hitpoints", KindField::Hits),
    ("life", KindField::Hits),
    ("lives", KindField::Hits),
    ("strength", KindField::Hits),
    ("durability", KindField::Hits),
    ("score", KindField::Points),
    ("destructible", KindField::Breakable),
    ("destroyable", KindField::Breakable),
    ("unbreakable", KindField::Unbreakable),
    ("indestructible", KindField::Unbreakable),
    ("invincible", KindField::Unbreakable),
    ("colour", KindField::Color),
    ("tint", KindField::Color),
    ("hits", KindField::Hits),
    ("points", KindField::Points),
    ("breakable", KindField::Breakable),
    ("color", KindField::Color),
];
const OWN_NAMES: [&str; 4] = ["hits", "points", "breakable", "color"];

fn as_text(value: &Value) -> String {
    match value {
        Value::Bool(flag) => flag.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Text(text) => text.trim().chars().take(40).collect(),
        Value::List(_) | Value::Map(_) => "a list or a class".into(),
    }
}

impl KindField {
    /// Returns what the value should have been, if it cannot be used.
    fn set(self, kind: &mut Kind, text: &str) -> Result<(), &'static str> {
        let flag = || match text.to_lowercase().as_str() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err("true or false"),
        };
        let whole = text.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
        match self {
            // Games mark a brick that never breaks with a negative count.
            Self::Hits if whole.is_some_and(|hits| hits < 0.0) => kind.breakable = false,
            Self::Hits => {
                let hits = whole.filter(|hits| limits::HITS.contains(hits));
                kind.hits = hits.ok_or("a whole number from 1 to 1000")? as u32;
            }
            Self::Points => {
                let points = whole.filter(|points| limits::POINTS.contains(points));
                kind.points = points.ok_or("a whole number of up to nine digits")? as i64;
            }
            Self::Breakable => kind.breakable &= flag()?,
            Self::Unbreakable => kind.breakable &= !flag()?,
            Self::Color => kind.color = color_code(text).ok_or("a colour such as #e5484d")?,
        }
        Ok(())
    }
}

/// Sets the fields of `kind` that `properties` name. A value that cannot be used costs a note.
pub(in crate::exchange) fn apply_properties(
    properties: &Properties,
    kind: &mut Kind,
    skipped: &mut Losses,
) {
    let mut given: Vec<(usize, &str, String)> = (properties.iter())
        .filter_map(|(name, value)| {
            let plain = words(name).concat();
            Some((FIELDS.iter().position(|(known, _)| *known == plain)?, name, as_text(value)))
        })
        .filter(|(.., text)| !text.is_empty())
        .collect();
    given.sort();
    if given.iter().any(|(place, ..)| FIELDS[*place].1 == KindField::Breakable) {
        kind.breakable = true;
    }
    for (place, name, text) in given {
        match FIELDS[place].1.set(kind, &text) {
            // The readers fall back on a colour's name, where they have no picture.
            Err(_) if FIELDS[place].1 == KindField::Color && named_color(&text).is_some() => {}
            Err(wanted) => skipped.add(format!(
                "kept only as a property: `{name}` is {text:?}, and Carom can use {wanted}"
            )),
            Ok(()) if FIELDS[place].1 == KindField::Hits && text.starts_with('-') => {
                skipped.add(format!("blocks whose `{name}` is {text} are unbreakable"));
            }
            Ok(()) => {}
        }
    }
}

/// All of `properties` but those that a kind holds in fields of the same name, and those in `except`.
pub(in crate::exchange) fn free_properties(
    properties: &Properties,
    except: &[&str],
    to: &mut Properties,
) {
    for (name, value) in properties.iter().filter(|(name, _)| !except.contains(name)) {
        let field = FIELDS.iter().find(|(known, _)| *known == name && OWN_NAMES.contains(known));
        let text = as_text(value);
        let is_held = field.is_some_and(|(_, field)| {
            text.is_empty() || field.set(&mut Kind::default(), &text).is_ok()
        });
        if !is_held {
            to.insert(name, value.clone());
        }
    }
}
