//! Levels and packs as files hold them: with a version, and not yet validated.
//!
//! A later format version's migration belongs here, between the stored and the checked form.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::read::Stored;
use super::schema_key::allow_schema_key;
use crate::level::validate::{self, Fault};
use crate::level::{
    Ball, BallSettings, Blocks, Debris, DropTable, FORMAT_VERSION, Field, Kind, Layers, Level,
    Named, Pack, Paddle, PowerUp, Properties, Rules, WaitingDrop,
};

/// A file's `version`, or 0 if it has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub(crate) struct Version(u32);

impl Version {
    pub const CURRENT: Self = Self(FORMAT_VERSION);

    pub fn newer_message(version: &str) -> String {
        format!(
            "this file was made with a newer Carom (format version {version}; this one reads up to \
             {FORMAT_VERSION}); update Carom to open it"
        )
    }

    pub fn require(self) -> Result<(), Fault> {
        if self.0 == 0 {
            return Err(Fault::new(format!(
                "the file has no version; add `version: {FORMAT_VERSION}`"
            )));
        }
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            0 => Err(de::Error::custom("format versions start at 1")),
            known @ ..=FORMAT_VERSION => Ok(Self(known)),
            newer => Err(de::Error::custom(Self::newer_message(&newer.to_string()))),
        }
    }
}

/// Declares the stored form of a type, and the conversions, from one list of its fields.
macro_rules! stored_form {
    ($stored:ident, $name:literal, $checked:ident { $($field:ident: $type:ty),* $(,)? }) => {
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(!remote))]
        #[serde(remote = "Self", rename = $name, default, deny_unknown_fields)]
        pub(crate) struct $stored {
            /// JSON says here what RON says with its tag.
            #[serde(skip_serializing_if = "String::is_empty")]
            pub format: String,
            version: Version,
            $($field: $type,)*
        }

        allow_schema_key!($stored);

        impl Default for $stored {
            fn default() -> Self {
                Self { version: Version::default(), ..$checked::default().into() }
            }
        }

        impl From<$checked> for $stored {
            fn from($checked { $($field),* }: $checked) -> Self {
                Self { format: String::new(), version: Version::CURRENT, $($field: $field.into()),* }
            }
        }

        impl $stored {
            pub fn unchecked(self) -> $checked {
                $checked { $($field: self.$field.into()),* }
            }
        }

        impl TryFrom<$stored> for $checked {
            type Error = Fault;

            fn try_from(stored: $stored) -> Result<Self, Fault> {
                stored.check()
            }
        }
    };
}

stored_form!(StoredLevel, "Level", Level {
    name: String,
    author: String,
    field: Field,
    ball: BallSettings,
    paddle: Option<Paddle>,
    rules: Rules,
    layers: Layers,
    debris: Option<Debris>,
    power_ups: Named<PowerUp>,
    tables: Named<DropTable>,
    scattered: Named<u32>,
    kinds: Named<Kind>,
    blocks: Blocks,
    waiting: Vec<WaitingDrop>,
    balls: Vec<Ball>,
    properties: Properties,
});

stored_form!(
    StoredPack,
    "Pack",
    Pack { title: String, author: String, properties: Properties, levels: StoredLevels }
);

impl StoredLevel {
    pub fn with_blocks(self, blocks: Blocks) -> Self {
        Self { blocks, ..self }
    }
}

impl StoredPack {
    pub fn with_levels(self, levels: Vec<StoredLevel>) -> Self {
        Self { levels: StoredLevels(levels), ..self }
    }
}

impl Stored for StoredLevel {
    type Checked = Level;
    const TAG: &'static str = "Level";

    fn check(self) -> Result<Level, Fault> {
        self.version.require()?;
        let level = self.unchecked();
        validate::level(&level).map(|()| level)
    }
}

impl Stored for StoredPack {
    type Checked = Pack;
    const TAG: &'static str = "Pack";

    fn check(self) -> Result<Pack, Fault> {
        self.version.require()?;
        let pack = self.unchecked();
        validate::pack(&pack).map(|()| pack)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(transparent)]
struct StoredLevels(Vec<StoredLevel>);

impl<'de> Deserialize<'de> for StoredLevels {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct List;
        impl<'de> de::Visitor<'de> for List {
            type Value = StoredLevels;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("a list of levels")
            }

            fn visit_seq<A: de::SeqAccess<'de>>(
                self,
                mut list: A,
            ) -> Result<Self::Value, A::Error> {
                let mut levels = Vec::new();
                while let Some(level) = list.next_element()? {
                    // Refused at once: an empty level is three bytes of text and far more of memory.
                    validate::level_count(levels.len() + 1).map_err(de::Error::custom)?;
                    levels.push(level);
                }
                Ok(StoredLevels(levels))
            }
        }
        deserializer.deserialize_seq(List)
    }
}

impl From<Vec<Level>> for StoredLevels {
    fn from(levels: Vec<Level>) -> Self {
        Self(levels.into_iter().map(StoredLevel::from).collect())
    }
}

impl From<StoredLevels> for Vec<Level> {
    fn from(stored: StoredLevels) -> Self {
        stored.0.into_iter().map(StoredLevel::unchecked).collect()
    }
}
