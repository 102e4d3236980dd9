//! Makes `docs/carom.schema.json` from the types, and checks that the published one is current.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::stored::{StoredLevel, StoredPack, Version};
use super::{Block, Blocks, Color, FORMAT_VERSION, Named, Point, Properties, limits};

/// For the types that write themselves in a form of their own.
macro_rules! schema {
    ($type:ident $(<$inner:ident>)?, |$generator:pat_param| $schema:tt) => {
        impl$(<$inner: JsonSchema>)? JsonSchema for $type$(<$inner>)? {
            fn schema_name() -> Cow<'static, str> {
                [stringify!($type), $(&$inner::schema_name())?].concat().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

schema!(Point, |_| {"description": "[x, y], with y up.", "type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2});
schema!(Color, |_| {"type": "string", "pattern": "^#[0-9a-fA-F]{6}$"});
schema!(Version, |_| {"const": FORMAT_VERSION});
schema!(Properties, |_| {"description": "Free data for the host game.", "type": "object"});
schema!(Blocks, |all| {"type": "array", "items": all.subschema_for::<Block>(), "maxItems": limits::BLOCKS});
schema!(Named<T>, |all| {"description": "By name. The order matters.", "type": "object", "additionalProperties": all.subschema_for::<T>()});

/// `CAROM_WRITE_SCHEMA=1 cargo test schema` writes it anew.
#[test]
fn the_published_schema_is_that_of_the_types() {
    let mut all = SchemaGenerator::default();
    let file = |schema: Schema, format: &str| json_schema!({"allOf": [schema], "properties": {"format": {"const": format}}, "required": ["format", "version"]});
    let files = [
        file(all.subschema_for::<StoredLevel>(), "carom-level"),
        file(all.subschema_for::<StoredPack>(), "carom-pack"),
    ];
    let mut definitions = all.take_definitions(true);
    for name in ["Level", "Pack"] {
        definitions[name]["properties"]["version"].as_object_mut().unwrap().remove("default");
    }
    let schema = json_schema!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Carom level or pack",
        "description": "The structure and the defaults. Carom also checks each number's range and each name.",
        "oneOf": files,
        "$defs": definitions,
    });
    let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/carom.schema.json");
    if std::env::var_os("CAROM_WRITE_SCHEMA").is_some() {
        std::fs::write(&path, &text).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().lines().eq(text.lines()),
        "the schema is out of date"
    );
}
