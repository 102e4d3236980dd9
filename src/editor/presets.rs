//! Paddles, layer matrices, angle rules, power-up sets and groups that can be put into any level.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;

use super::definitions::{add_missing_layers, forget_missing_names};
use crate::documents::{names, saving};
use crate::exchange::FileSort;
use crate::host::Storage;
use crate::level::file::read::{self, Stored};
use crate::level::file::version::{Version, Versioned, unless_new};
use crate::level::file::write::{Layout, ToRon, Writer, changed_fields, records, to_ron};
use crate::level::validate::{self, Fault, Within};
use crate::level::{
    Bounce, Clamp, Debris, DropTable, Error, Layers, Level, Named, Paddle, PowerUp,
};

macro_rules! shipped {
    ($($name:literal,)*) => {
        [$(($name, include_str!(concat!("../../presets/", $name, ".preset.ron"))),)*]
    };
}

pub(super) const SHIPPED: [(&str, &str); 15] = shipped![
    "paddles/flat",
    "paddles/arcade",
    "paddles/five-facets",
    "paddles/round-ends",
    "paddles/dome",
    "layers/fly-off",
    "layers/classic",
    "layers/chaos",
    "angles/standard",
    "angles/arcade",
    "angles/loose",
    "angles/pure",
    "power-ups/exaggeration",
    "power-ups/arcade",
    "power-ups/everything",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Paddle,
    Layers,
    Angles,
    PowerUps,
    Group,
}

impl Topic {
    fn folder(self) -> &'static str {
        match self {
            Self::Paddle => "paddles",
            Self::Layers => "layers",
            Self::Angles => "angles",
            Self::PowerUps => "power-ups",
            Self::Group => "groups",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
enum Settings {
    Paddle(Paddle),
    Layers(LayerSettings),
    Angles(AngleSettings),
    PowerUps(PowerUpSettings),
    /// A level of the blocks, groups and zones to stamp, with what they name.
    Group(Box<Level>),
}

impl Versioned for Settings {
    fn fits_version_1(&self) -> Result<(), Fault> {
        match self {
            Self::Paddle(paddle) => paddle.fits_version_1(),
            Self::Layers(_) | Self::Angles(_) | Self::PowerUps(_) => Ok(()),
            Self::Group(_) => unless_new(true),
        }
        .within("settings")
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LayerSettings {
    layers: Layers,
    debris: Option<Debris>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct AngleSettings {
    bounce: Bounce,
    clamp: Option<Clamp>,
    loop_guard: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PowerUpSettings {
    power_ups: Named<PowerUp>,
    tables: Named<DropTable>,
}

impl LayerSettings {
    fn of(level: &Level) -> Self {
        Self { layers: level.layers.clone(), debris: level.debris }
    }
}

impl AngleSettings {
    fn of(level: &Level) -> Self {
        Self {
            bounce: level.rules.bounce,
            clamp: level.rules.clamp,
            loop_guard: level.rules.loop_guard,
        }
    }
}

impl Default for LayerSettings {
    fn default() -> Self {
        Self::of(&Level::default())
    }
}

impl Default for AngleSettings {
    fn default() -> Self {
        Self::of(&Level::default())
    }
}

/// A `*.preset.ron` file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Preset {
    #[serde(default)]
    version: Version,
    pub name: String,
    settings: Settings,
    /// Where it is, if it is the user's own.
    #[serde(skip)]
    pub file: Option<PathBuf>,
}

impl Preset {
    /// The level's own settings on a topic, unless it has no paddle or no block to give.
    fn from_level(topic: Topic, name: &str, level: &Level) -> Option<Self> {
        let settings = match topic {
            // Where a paddle starts belongs to its level.
            Topic::Paddle => {
                Settings::Paddle(Paddle { at: Paddle::default().at, ..level.paddle.clone()? })
            }
            Topic::Group => Settings::Group(Box::new(
                Some(level)
                    .filter(|level| !level.blocks.is_empty() || !level.zones.is_empty())?
                    .clone(),
            )),
            Topic::Layers => Settings::Layers(LayerSettings::of(level)),
            Topic::Angles => Settings::Angles(AngleSettings::of(level)),
            Topic::PowerUps => Settings::PowerUps(PowerUpSettings {
                power_ups: level.power_ups.clone(),
                tables: level.tables.clone(),
            }),
        };
        Some(Self { version: Version::of(&settings), name: name.into(), settings, file: None })
    }

    pub fn topic(&self) -> Topic {
        match self.settings {
            Settings::Paddle(_) => Topic::Paddle,
            Settings::Layers(_) => Topic::Layers,
            Settings::Angles(_) => Topic::Angles,
            Settings::PowerUps(_) => Topic::PowerUps,
            Settings::Group(_) => Topic::Group,
        }
    }

    /// What a group's preset holds. It is stamped, and not applied.
    pub fn excerpt(&self) -> Option<&Level> {
        if let Settings::Group(excerpt) = &self.settings { Some(excerpt) } else { None }
    }

    /// A power-up set is added to those that the level has, so that no block loses its drop.
    pub fn apply(&self, level: &mut Level) {
        match self.settings.clone() {
            Settings::Paddle(paddle) => {
                let middle = crate::level::Point::new(level.field.size.x / 2.0, paddle.at.y);
                level.paddle = Some(Paddle {
                    at: level.paddle.as_ref().map_or(middle, |old| old.at),
                    ..paddle
                });
            }
            Settings::Group(_) => {}
            Settings::Layers(new) => (level.layers, level.debris) = (new.layers, new.debris),
            Settings::Angles(new) => {
                (level.rules.bounce, level.rules.clamp, level.rules.loop_guard) =
                    (new.bounce, new.clamp, new.loop_guard);
            }
            Settings::PowerUps(new) => {
                new.power_ups
                    .iter()
                    .for_each(|(name, one)| _ = level.power_ups.insert(name, one.clone()));
                new.tables
                    .iter()
                    .for_each(|(name, one)| _ = level.tables.insert(name, one.clone()));
            }
        }
        add_missing_layers(level);
        forget_missing_names(level);
    }

    /// Whether the level's settings are just these.
    pub fn is_in(&self, level: &Level) -> bool {
        Self::from_level(self.topic(), "", level).is_some_and(|own| own.settings == self.settings)
    }
}

impl Stored for Preset {
    type Checked = Self;
    const TAG: &'static str = "Preset";

    fn check(self) -> Result<Self, Fault> {
        self.version.require_for(&self.settings)?;
        let mut trial = Level::default();
        self.apply(&mut trial);
        validate::level(&trial).within("settings").map(|()| self)
    }
}

records! {
    Lines LayerSettings: layers, debris;
    Lines AngleSettings: bounce, clamp, loop_guard;
    Lines PowerUpSettings: power_ups, tables;
}

impl ToRon for Settings {
    fn write(&self, out: &mut Writer) {
        let (tag, inner): (&str, &dyn ToRon) = match self {
            Self::Paddle(paddle) => ("Paddle", paddle),
            Self::Layers(layers) => ("Layers", layers),
            Self::Angles(angles) => ("Angles", angles),
            Self::PowerUps(power_ups) => ("PowerUps", power_ups),
            Self::Group(excerpt) => ("Group", &**excerpt),
        };
        out.push(format_args!("{tag}("));
        inner.write(out);
        out.push(")");
    }
}

impl ToRon for Preset {
    fn write(&self, out: &mut Writer) {
        out.file("Preset", Version::of(&self.settings), |out| {
            out.field("name", &self.name);
            out.field("settings", &self.settings);
        });
    }
}

/// The presets that come with Carom, and the user's own.
pub(crate) struct Library {
    storage: Arc<dyn Storage>,
    folder: Option<PathBuf>,
    presets: Vec<Preset>,
    /// The user's files that could not be read.
    pub errors: Vec<Error>,
}

impl Library {
    pub fn open(storage: Arc<dyn Storage>, folder: Option<PathBuf>) -> Self {
        let shipped = SHIPPED.iter().filter_map(|(_, text)| read::from_ron::<Preset>(text).ok());
        let topics = folder.iter().flat_map(|folder| storage.list(folder));
        let mut files: Vec<PathBuf> = topics.flat_map(|topic| storage.list(&topic)).collect();
        let mut library = Self { storage, folder, presets: shipped.collect(), errors: Vec::new() };
        files.retain(|file| {
            file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
        });
        files.sort();
        for file in files {
            let parse = |bytes: Vec<u8>| read::from_ron::<Preset>(&read::decode(&bytes)?);
            match library.storage.read_file(&file).and_then(parse) {
                Ok(preset) => library.presets.push(Preset { file: Some(file), ..preset }),
                Err(error) => library.errors.push(error.in_file(&file)),
            }
        }
        library
    }

    pub fn on(&self, topic: Topic) -> impl Iterator<Item = &Preset> {
        self.presets.iter().filter(move |preset| preset.topic() == topic)
    }

    /// The file of the user's own preset of this name, which saving would replace.
    pub fn own_file(&self, topic: Topic, name: &str) -> Option<PathBuf> {
        self.on(topic).filter(|preset| preset.name == name).find_map(|preset| preset.file.clone())
    }

    fn path(&self, topic: Topic, name: &str) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?.join(topic.folder());
        Some(
            self.own_file(topic, name).unwrap_or_else(|| {
                names::unused_path(&*self.storage, &folder, name, FileSort::Preset)
            }),
        )
    }

    /// Keeps the level's settings on a topic as one of the user's own presets.
    pub fn save(&mut self, topic: Topic, name: &str, level: &Level) -> Result<PathBuf, String> {
        let preset = Preset::from_level(topic, name, level).ok_or(if topic == Topic::Group {
            "Select a group, or some blocks, to save"
        } else {
            "This level has no paddle to save"
        })?;
        let path =
            self.path(topic, name).ok_or("There is no settings folder to keep presets in")?;
        let made = path.parent().map_or(Ok(()), |folder| self.storage.create_folder(folder));
        made.map_err(|error| Error::io("make the presets folder", &error).in_file(&path))
            .and_then(|()| saving::save(&*self.storage, &path, &to_ron(&preset)))
            .map_err(|error| error.to_string())?;
        *self = Self::open(self.storage.clone(), self.folder.take());
        Ok(path)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::host::Disk;
    use crate::sim::tests::level;

    #[test]
    fn every_file_in_presets_is_shipped_valid_and_as_carom_writes_it() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("presets");
        assert_eq!(Library::open(Arc::new(Disk), Some(folder)).presets.len(), 2 * SHIPPED.len());
        for (name, text) in SHIPPED {
            let preset = read::from_ron::<Preset>(text).unwrap();
            assert_eq!(to_ron(&preset), text.replace('\r', ""));
            let mut level = Level::default();
            preset.apply(&mut level);
            assert!(name.starts_with(preset.topic().folder()) && preset.is_in(&level), "{name}");
        }
    }

    #[test]
    fn an_own_preset_is_found_again_and_brings_the_layer_that_it_needs() {
        let folder = tempfile::tempdir().unwrap();
        let source = level(
            r#"layers: (custom: ["rim"]), paddle: Some((parts: [(layer: "rim")], spin: 0.5))"#,
        );
        let path = Library::open(Arc::new(Disk), Some(folder.path().into()))
            .save(Topic::Paddle, "../My rim", &source)
            .unwrap();
        assert_eq!(path, folder.path().join("paddles/my-rim.preset.ron"));
        let other = Library::open(Arc::new(Disk), Some(folder.path().into())).save(
            Topic::Paddle,
            "my rim?",
            &source,
        );
        assert_eq!(other, Ok(folder.path().join("paddles/my-rim-2.preset.ron")));
        std::fs::write(folder.path().join("paddles/bad.ron"), "Preset(version: 1, nmae: 3)")
            .unwrap();

        let library = Library::open(Arc::new(Disk), Some(folder.path().into()));
        let mut target = Level::default();
        library.on(Topic::Paddle).find(|preset| preset.file.is_some()).unwrap().apply(&mut target);
        assert!(
            target.paddle == source.paddle
                && target.layers.collides("rim", "ball")
                && target.validate().is_ok()
        );
        assert_eq!(library.errors[0].message(), "unknown field `nmae`; did you mean `name`?");
    }
}
