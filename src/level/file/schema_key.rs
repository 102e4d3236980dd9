//! Passes over the `$schema` key, by which a text editor finds a JSON file's schema.
//!
//! As a field, serde would offer it among the choices for every unknown name. So it is taken out
//! before the derived code sees it.

use std::fmt;

use serde::de::value::{BytesDeserializer, StrDeserializer, U64Deserializer};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

pub(super) const KEY: &str = "$schema";

/// Implements serde's traits, passing over the key, for a struct derived with `remote = "Self"`.
macro_rules! allow_schema_key {
    ($stored:ty) => {
        impl serde::Serialize for $stored {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $stored {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Self::deserialize($crate::level::file::schema_key::WithoutKey(from))
            }
        }
    };
}
pub(crate) use allow_schema_key;

/// A struct's deserializer, visitor or map, less the key.
pub(crate) struct WithoutKey<T>(pub T);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for WithoutKey<D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_struct(name, fields, WithoutKey(visitor))
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(WithoutKey(visitor))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for WithoutKey<V> {
    type Value = V::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(formatter)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<V::Value, A::Error> {
        self.0.visit_seq(list)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.0.visit_map(WithoutKey(map))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for WithoutKey<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        mut seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        loop {
            match self.0.next_key_seed(KeySeed(seed))? {
                None => return Ok(None),
                Some(Key::Field(field)) => return Ok(Some(field)),
                Some(Key::Schema(unused)) => seed = unused,
            }
            self.0.next_value::<String>()?;
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.0.next_value_seed(seed)
    }
}

enum Key<F, K> {
    Field(F),
    /// Gives the seed back, for the next key.
    Schema(K),
}

/// Judges a key while the parser is still on it, so that an unknown field's error keeps its place.
struct KeySeed<K>(K);

impl<'de, K: DeserializeSeed<'de>> DeserializeSeed<'de> for KeySeed<K> {
    type Value = Key<K::Value, K>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<'de, K: DeserializeSeed<'de>> Visitor<'de> for KeySeed<K> {
    type Value = Key<K::Value, K>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a field's name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        if name == KEY {
            return Ok(Key::Schema(self.0));
        }
        self.0.deserialize(StrDeserializer::new(name)).map(Key::Field)
    }

    // A game's binary format may name a field by bytes or by number.
    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Self::Value, E> {
        self.0.deserialize(BytesDeserializer::new(name)).map(Key::Field)
    }

    fn visit_u64<E: Error>(self, index: u64) -> Result<Self::Value, E> {
        self.0.deserialize(U64Deserializer::new(index)).map(Key::Field)
    }
}
