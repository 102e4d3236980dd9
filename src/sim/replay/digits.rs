use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::level::file::write::{ToRon, Writer};

/// A 64-bit number. JSON gets it as a string, since many of its readers would round it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Digits(pub u64);

impl ToRon for Digits {
    fn write(&self, out: &mut Writer) {
        self.0.write(out);
    }
}

impl Serialize for Digits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Digits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NumberOrText;
        impl de::Visitor<'_> for NumberOrText {
            type Value = Digits;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a whole number that is not negative")
            }

            fn visit_u64<E>(self, number: u64) -> Result<Digits, E> {
                Ok(Digits(number))
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Digits, E> {
                text.parse()
                    .map(Digits)
                    .map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
            }
        }
        deserializer.deserialize_any(NumberOrText)
    }
}
