use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::printable;

/// Prints a record and then lists of any length, an item at a time. It is one JSON object, or the same
/// fields one a line, with a line for each item.
pub(super) struct Listing<W> {
    out: W,
    is_json: bool,
    /// How many items the list that is open has had.
    items: Option<u64>,
}

impl<W: Write> Listing<W> {
    pub fn new(out: W, record: &impl Serialize, is_json: bool) -> io::Result<Self> {
        let mut listing = Self { out, is_json, items: None };
        if is_json {
            let text = serde_json::to_string(record)?;
            listing.out.write_all(text.strip_suffix('}').unwrap_or(&text).as_bytes())?;
            return Ok(listing);
        }
        for (name, value) in serde_json::to_value(record)?.as_object().into_iter().flatten() {
            match value.as_array() {
                Some(items) => {
                    listing.begin_list(name, items.len() as u64)?;
                    items.iter().try_for_each(|item| listing.item(item))?;
                }
                None => writeln!(listing.out, "{name:<12} {}", plain(value))?,
            }
        }
        Ok(listing)
    }

    pub fn begin_list(&mut self, name: &str, length: u64) -> io::Result<()> {
        let end_of_last = self.items.replace(0).map_or("", |_| "]");
        match self.is_json {
            true => write!(self.out, "{end_of_last},\"{name}\":["),
            false => writeln!(self.out, "{name:<12} {length}"),
        }
    }

    pub fn item(&mut self, item: &impl Serialize) -> io::Result<()> {
        if !self.is_json {
            return writeln!(self.out, "  {}", plain(&serde_json::to_value(item)?));
        }
        let earlier = self.items.unwrap_or(0);
        self.items = Some(earlier + 1);
        self.out.write_all(if earlier == 0 { b"" } else { b"," })?;
        Ok(serde_json::to_writer(&mut self.out, item)?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        if self.is_json {
            writeln!(self.out, "{}}}", self.items.map_or("", |_| "]"))
        } else {
            Ok(())
        }
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => printable(text),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, value)| format!("{name} {}", plain(value)))
            .collect::<Vec<_>>()
            .join("  "),
        other => other.to_string(),
    }
}
