//! Turns classes and custom properties into kinds, drops and properties.

use std::collections::HashMap;
use std::path::PathBuf;

use image::RgbaImage;
use tiled::{PropertyValue, Tile};

use super::load::read_named;
use super::{POWER_UP, TABLE};
use crate::exchange::notes::Losses;
use crate::exchange::pixels;
use crate::level::{Color, Kind, Level, Loot, Properties, Value};
use crate::picture::xml_safe;

const KIND_FIELDS: [&str; 4] = ["hits", "points", "breakable", "color"];

/// The last picture that was asked for. Only one is kept, since each can be large.
#[derive(Default)]
pub(super) struct Pictures {
    last: Option<(PathBuf, Option<RgbaImage>)>,
    colors: HashMap<(PathBuf, [u32; 4]), Option<Color>>,
}

impl Pictures {
    pub fn color_of(&mut self, tile: &Tile, id: u32, skipped: &mut Losses) -> Option<Color> {
        let set = tile.tileset();
        let (image, area) = match (&tile.image, tile.image_rect) {
            (Some(image), Some(part)) => {
                (image, [part.x, part.y, part.width, part.height].map(|n| n.max(0) as u32))
            }
            (Some(image), None) => (image, [0, 0, u32::MAX, u32::MAX]),
            (None, _) => {
                let edge = |cell: u32, size: u32| {
                    cell.saturating_mul(size + set.spacing).saturating_add(set.margin)
                };
                let columns = set.columns.max(1);
                let area = [
                    edge(id % columns, set.tile_width),
                    edge(id / columns, set.tile_height),
                    set.tile_width,
                    set.tile_height,
                ];
                (set.image.as_ref()?, area)
            }
        };
        let (path, [x, y, width, height]) = (&image.source, area);
        *self.colors.entry((path.clone(), area)).or_insert_with(|| {
            self.last.take_if(|(last, _)| last != path);
            let (_, picture) = self.last.get_or_insert_with(|| {
                let note = |error| {
                    skipped
                        .add(format!("tiles are grey, since their picture cannot be read: {error}"))
                };
                (path.clone(), read_named(path, pixels::decode).map_err(note).ok())
            });
            let (xs, ys) = (x..x.saturating_add(width), y..y.saturating_add(height));
            pixels::mean_color(picture.as_ref()?, xs, ys).map(|(color, _)| color)
        })
    }
}

pub(super) fn text<'a>(properties: &'a tiled::Properties, name: &str) -> Option<&'a str> {
    match properties.get(name)? {
        PropertyValue::StringValue(text) => Some(text),
        _ => None,
    }
}

/// Tiled's numbers are single precision. This gives the decimal that was typed.
pub(super) fn widened(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

fn value(property: &PropertyValue) -> Value {
    match property {
        PropertyValue::BoolValue(flag) => Value::Bool(*flag),
        PropertyValue::FloatValue(number) => Value::Float(widened(*number)),
        PropertyValue::IntValue(number) => Value::Int((*number).into()),
        PropertyValue::ObjectValue(id) => Value::Int((*id).into()),
        PropertyValue::ColorValue(color) => {
            Value::Text(Color { r: color.red, g: color.green, b: color.blue }.to_string())
        }
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
            Value::Text(text.clone())
        }
        PropertyValue::ListValue(items) => Value::List(items.iter().map(value).collect()),
        PropertyValue::ClassValue { properties, .. } => {
            let mut members = Properties::new();
            copy_properties(properties, &[], &mut members);
            Value::Map(members)
        }
    }
}

pub(super) fn copy_properties(from: &tiled::Properties, except: &[&str], to: &mut Properties) {
    for (name, property) in from.iter().filter(|(name, _)| !except.contains(&name.as_str())) {
        to.insert(name, value(property));
    }
}

/// What is left of an object's or a tile's properties once its kind and its drop have had theirs.
pub(super) fn copy_free_properties(from: &tiled::Properties, to: &mut Properties) {
    copy_properties(from, &[&KIND_FIELDS[..], &[POWER_UP, TABLE, super::EXACT_BLOCK]].concat(), to);
}

/// The level's own name for something, which may hold characters that XML could not.
pub(super) fn known_name<'a>(
    mut names: impl Iterator<Item = &'a str>,
    written: &str,
) -> Option<String> {
    names.find(|name| *name == written || xml_safe(name) == written).map(String::from)
}

pub(super) fn loot(
    properties: &tiled::Properties,
    level: &Level,
    skipped: &mut Losses,
) -> Option<Loot> {
    let (name, found) = match (text(properties, POWER_UP), text(properties, TABLE)) {
        (Some(name), _) => (name, known_name(level.power_ups.names(), name).map(Loot::PowerUp)),
        (None, Some(name)) => (name, known_name(level.tables.names(), name).map(Loot::Table)),
        (None, None) => return None,
    };
    if found.is_none() {
        skipped.add(format!("skipped: the drop {name:?}, which the map does not define"));
    }
    found
}

pub(super) fn apply(properties: &tiled::Properties, kind: &mut Kind) -> Result<(), String> {
    for name in KIND_FIELDS {
        let Some(given) = properties.get(name).map(value) else { continue };
        let text = match &given {
            Value::Bool(flag) => flag.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Float(number) => number.to_string(),
            Value::Text(text) => text.trim().into(),
            Value::List(_) | Value::Map(_) => "a list or a class".into(),
        };
        let (taken, wanted) = match name {
            "hits" => (text.parse().ok().map(|hits| kind.hits = hits), "a whole number above 0"),
            "points" => (text.parse().ok().map(|points| kind.points = points), "a whole number"),
            "breakable" => (text.parse().ok().map(|flag| kind.breakable = flag), "true or false"),
            _ => (Color::parse(&text).map(|color| kind.color = color), "a colour"),
        };
        taken.ok_or_else(|| format!("the property `{name}` must be {wanted}, not {text:?}"))?;
    }
    Ok(())
}
