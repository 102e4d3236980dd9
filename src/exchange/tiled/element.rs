//! One view of Tiled's XML and its JSON, which hold the same things in nearly the same places.

use std::borrow::Cow;

use glam::DVec2;
use roxmltree::Node;
use serde_json::Value as Json;

use crate::exchange::layout::invalid;
use crate::exchange::layout::words::color_code;
use crate::exchange::{foreign_json, xml};
use crate::level::{Error, Properties, Value, limits};

const FARTHEST: f64 = 1e8;

#[derive(Clone, Copy)]
pub(super) enum Element<'a> {
    Xml(Node<'a, 'a>),
    Json(&'a Json),
}

/// Parses `text` as either form, and hands its root to `read`.
pub(super) fn with_root<T>(
    text: &str,
    read: impl FnOnce(Element) -> Result<T, Error>,
) -> Result<T, Error> {
    if text.trim_start().starts_with('{') {
        return read(Element::Json(&foreign_json::parse(text)?));
    }
    let text = xml::without_prolog(text);
    read(Element::Xml(xml::parse(&text)?.root_element()))
}

impl<'a> Element<'a> {
    pub fn text(self, name: &str) -> Option<Cow<'a, str>> {
        match self {
            Self::Xml(node) => node.attribute(name).map(Cow::Borrowed),
            Self::Json(value) => foreign_json::scalar_text(value.get(name)?),
        }
    }

    /// Text that is not blank.
    pub fn filled(self, name: &str) -> Option<String> {
        self.text(name).filter(|text| !text.trim().is_empty()).map(String::from)
    }

    pub fn number(self, name: &str) -> Result<Option<f64>, Error> {
        let Some(text) = self.filled(name) else { return Ok(None) };
        let number = text.trim().parse().ok().filter(|number: &f64| number.abs() <= FARTHEST);
        number.map(Some).ok_or_else(|| {
            self.refuse(format!(
                "`{name}` must be a number from -{FARTHEST} to {FARTHEST}, not {text:?}"
            ))
        })
    }

    /// Each part that is not given is that of `otherwise`.
    pub fn vector(self, [x, y]: [&str; 2], otherwise: DVec2) -> Result<DVec2, Error> {
        Ok(DVec2::new(
            self.number(x)?.unwrap_or(otherwise.x),
            self.number(y)?.unwrap_or(otherwise.y),
        ))
    }

    pub fn count(self, name: &str) -> Result<u32, Error> {
        Ok(self.number(name)?.unwrap_or(0.0) as u32)
    }

    pub fn flag(self, name: &str) -> Option<bool> {
        self.text(name).map(|text| !matches!(&*text, "0" | "false"))
    }

    /// Tiled 1.9 alone wrote `class` for tiles and objects.
    pub fn class(self) -> Option<String> {
        self.filled("class").or_else(|| self.filled("type"))
    }

    pub fn child(self, name: &str) -> Option<Self> {
        match self {
            Self::Xml(node) => {
                node.children().find(|child| child.has_tag_name(name)).map(Self::Xml)
            }
            Self::Json(value) => value
                .get(name)
                .filter(|child| !matches!(child, Json::Null | Json::Bool(false)))
                .map(Self::Json),
        }
    }

    /// The elements with one of `tags` in XML, or the entries of the array `key` in JSON.
    pub fn children(self, tags: &[&str], key: &str) -> Vec<Self> {
        match self {
            Self::Xml(node) => {
                let is_wanted = |child: &Node| tags.contains(&child.tag_name().name());
                node.children().filter(is_wanted).map(Self::Xml).collect()
            }
            Self::Json(value) => foreign_json::items(&value[key]).iter().map(Self::Json).collect(),
        }
    }

    /// The tag in XML, and the `type` in JSON.
    pub fn sort(self) -> &'a str {
        match self {
            Self::Xml(node) => node.tag_name().name(),
            Self::Json(value) => value["type"].as_str().unwrap_or_default(),
        }
    }

    pub fn refuse(self, message: impl Into<String>) -> Error {
        match self {
            Self::Xml(node) => xml::refuse(node, message),
            Self::Json(_) => invalid(match (self.filled("name"), self.filled("id")) {
                (Some(name), _) => format!("in {name:?}, {}", message.into()),
                (None, Some(id)) => format!("in object {id}, {}", message.into()),
                (None, None) => message.into(),
            }),
        }
    }

    /// Adds the custom properties to `inherited`.
    pub fn properties(self, inherited: &Properties) -> Properties {
        let mut properties = inherited.clone();
        self.add_properties(&mut properties, 1);
        properties
    }

    fn add_properties(self, to: &mut Properties, depth: usize) {
        let listed = match self {
            Self::Xml(_) => self.child("properties").map(|all| all.children(&["property"], "")),
            // Before Tiled 1.2 they were the members of one object.
            Self::Json(value) if value["properties"].is_object() => {
                return foreign_json::add_members(&value["properties"], to, depth);
            }
            Self::Json(_) => Some(self.children(&[], "properties")),
        };
        for property in listed.unwrap_or_default() {
            if let Some((name, value)) = property.text("name").zip(property.value(depth)) {
                to.insert(name, value);
            }
        }
    }

    fn value(self, depth: usize) -> Option<Value> {
        (depth <= limits::PROPERTY_DEPTH).then_some(())?;
        let sort = self.text("type").unwrap_or_default();
        let text = match (self, &*sort) {
            (Self::Xml(_), "class") => {
                let mut members = Properties::new();
                self.add_properties(&mut members, depth + 1);
                return Some(Value::Map(members));
            }
            (_, "list") => {
                let items = self.children(&["item"], "value").into_iter();
                return Some(Value::List(items.filter_map(|item| item.value(depth + 1)).collect()));
            }
            (Self::Xml(node), _) => self.text("value").unwrap_or_else(|| xml::text_in(node).into()),
            (Self::Json(value), "class" | "") => {
                return foreign_json::value(&value["value"], depth);
            }
            (Self::Json(_), _) => self.text("value")?,
        };
        let typed = match &*sort {
            "bool" => Some(Value::Bool(matches!(&*text, "true" | "1"))),
            "int" | "object" => text.trim().parse().ok().map(Value::Int),
            "float" => text.trim().parse().ok().filter(|n: &f64| n.is_finite()).map(Value::Float),
            "color" => color_code(&text).map(|color| Value::Text(color.to_string())),
            _ => None,
        };
        Some(typed.unwrap_or_else(|| Value::Text(text.into())))
    }
}
