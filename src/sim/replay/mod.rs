//! The replay file: a level, a seed, the inputs, and checkpoints.

mod checkpoint;
mod digits;
mod playback;
mod recorder;

use std::path::Path;

use serde::{Deserialize, Serialize};

use self::checkpoint::Checkpoint;
use self::digits::Digits;
pub use self::playback::Playback;
pub(crate) use self::recorder::Recorder;
use super::common::Input;
use crate::level::file::read::{self, Stored};
use crate::level::file::schema_key::allow_schema_key;
use crate::level::file::stored::StoredLevel;
use crate::level::file::version::{Version, Versioned};
use crate::level::file::write::{Layout, ToRon, Writer, changed_fields, records, to_ron};
use crate::level::validate::{self, Fault, Within};
use crate::level::{Error, Level};

/// A day at the highest step rate.
const MOST_STEPS: u64 = 86_400_000;

/// A recorded game: a `*.replay.ron` file. Play it with a [`Playback`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredReplay", into = "StoredReplay")]
pub struct Replay {
    physics: u32,
    seed: u64,
    level: Level,
    spans: Vec<InputSpan>,
    checkpoints: Vec<Checkpoint>,
}

/// The same input for some steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Run", expecting = "struct Run", default, deny_unknown_fields)]
struct InputSpan {
    steps: u32,
    x: Option<f64>,
    launch: bool,
    fire: bool,
}

impl Default for InputSpan {
    fn default() -> Self {
        Self { steps: 1, x: None, launch: false, fire: false }
    }
}

impl InputSpan {
    fn input(&self) -> Input {
        Input { target_x: self.x, launch: self.launch, fire: self.fire }
    }
}

impl Replay {
    /// Plays `inputs` from the level's start, until they run out or the game ends, and keeps the game.
    pub fn record(
        level: &Level,
        seed: u64,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Result<Self, Error> {
        let mut recorder = Recorder::new(level, seed)?;
        inputs.into_iter().all(|input| recorder.step(input));
        Ok(recorder.finish())
    }

    /// Reads a replay from RON text.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        read::from_ron::<StoredReplay>(text)
    }

    /// Reads a replay from a RON file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        read::from_path(path.as_ref(), |bytes| Self::from_ron(&read::decode(bytes)?))
    }

    /// The replay as RON.
    pub fn to_ron(&self) -> String {
        to_ron(self)
    }

    /// The level that was played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The seed that it was played with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The [`PHYSICS_VERSION`](crate::sim::PHYSICS_VERSION) that it was recorded with.
    pub fn physics_version(&self) -> u32 {
        self.physics
    }

    /// The input of every step.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.spans.iter().flat_map(|span| std::iter::repeat_n(span.input(), span.steps as usize))
    }

    /// Each input with the step before which it ends. A day of one input is one item.
    pub(crate) fn input_spans(&self) -> impl Iterator<Item = (Input, u64)> {
        self.spans.iter().scan(0, |end, span| {
            *end += u64::from(span.steps);
            Some((span.input(), *end))
        })
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(remote = "Self", rename = "Replay", default, deny_unknown_fields)]
pub(crate) struct StoredReplay {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub format: String,
    version: Version,
    physics: u32,
    seed: Digits,
    level: StoredLevel,
    inputs: Vec<InputSpan>,
    checkpoints: Vec<Checkpoint>,
}

allow_schema_key!(StoredReplay);

/// A replay's level, which decides its version.
struct Played<'a>(&'a Level);

impl Versioned for Played<'_> {
    fn fits_version_1(&self) -> Result<(), Fault> {
        self.0.fits_version_1().within("level")
    }
}

impl Stored for StoredReplay {
    type Checked = Replay;
    const TAG: &'static str = "Replay";

    fn check(self) -> Result<Replay, Fault> {
        let level = self.level.unchecked();
        self.version.require_for(&Played(&level))?;
        validate::level(&level).within("level")?;
        let steps: u64 = self.inputs.iter().map(|span| u64::from(span.steps)).sum();
        validate::count(steps as usize, 0..=MOST_STEPS as usize, "steps").within("inputs")?;
        validate::each(&self.inputs, |span| {
            validate::number(span.x.unwrap_or(0.0), -1e9..=1e9).within("x")
        })
        .within("inputs")?;
        let altered: usize =
            self.checkpoints.iter().map(|checkpoint| checkpoint.altered.len()).sum();
        validate::each(&self.checkpoints, |checkpoint| {
            checkpoint.check(&level, level.blocks.len() + altered)
        })
        .within("checkpoints")?;
        let Self { physics, seed, inputs: spans, checkpoints, .. } = self;
        Ok(Replay { physics, seed: seed.0, level, spans, checkpoints })
    }
}

impl TryFrom<StoredReplay> for Replay {
    type Error = Fault;

    fn try_from(stored: StoredReplay) -> Result<Self, Fault> {
        stored.check()
    }
}

impl From<Replay> for StoredReplay {
    fn from(Replay { physics, seed, level, spans: inputs, checkpoints }: Replay) -> Self {
        let (format, version) = (String::new(), Version::of(&level));
        Self {
            format,
            version,
            physics,
            seed: Digits(seed),
            level: level.into(),
            inputs,
            checkpoints,
        }
    }
}

records! {
    OneLine InputSpan: steps, x, launch, fire;

}

impl ToRon for Replay {
    fn write(&self, out: &mut Writer) {
        out.file("Replay", Version::of(&self.level), |out| {
            out.field("physics", &self.physics);
            out.field("seed", &self.seed);
            out.field("level", &self.level);
            out.field("inputs", &self.spans);
            out.field("checkpoints", &self.checkpoints);
        });
    }
}
