//! The replay file: a level, a seed, the inputs, and checkpoints.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Input, Outcome, PHYSICS_VERSION, World};
use crate::level::file::read::{self, Stored};
use crate::level::file::schema_key::allow_schema_key;
use crate::level::file::stored::{StoredLevel, Version};
use crate::level::file::write::{Layout, ToRon, Writer, changed_fields, records, to_ron};
use crate::level::validate::{self, Fault, Within};
use crate::level::{Block, Error, Level, Point, limits};

const CHECKPOINT_SECONDS: u64 = 5;

/// A day at the highest step rate.
const MOST_STEPS: u64 = 86_400_000;

/// A recorded game: a `*.replay.ron` file. Play it with a [`Playback`](super::Playback).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredReplay", into = "StoredReplay")]
pub struct Replay {
    physics: u32,
    seed: u64,
    level: Level,
    pub(super) runs: Vec<Run>,
    pub(super) checkpoints: Vec<Checkpoint>,
}

/// The same input for some steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Run {
    pub steps: u32,
    x: Option<f64>,
    launch: bool,
    fire: bool,
}

impl Default for Run {
    fn default() -> Self {
        Self { steps: 1, x: None, launch: false, fire: false }
    }
}

impl Run {
    pub fn input(&self) -> Input {
        Input { target_x: self.x, launch: self.launch, fire: self.fire }
    }
}

/// Enough of the state to put a playback back on course after the physics has been corrected.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Checkpoint {
    pub step: u64,
    pub hash: Digits,
    pub score: i64,
    pub lives: u32,
    pub paddle_x: f64,
    pub balls: Vec<SavedBall>,
    /// The blocks that were hit since the last checkpoint: each number with the hits left, 0 for dead.
    pub blocks: Vec<(u32, u32)>,
    /// The blocks that grew or changed their kind since then, each with its number.
    pub altered: Vec<(u32, Block)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SavedBall {
    pub at: Point,
    pub velocity: Point,
    pub ghost: bool,
    pub held: bool,
}

impl Replay {
    /// Plays `inputs` from the level's start, until they run out or the game ends, and keeps the game.
    pub fn record(
        level: &Level,
        seed: u64,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Result<Self, Error> {
        // Checkpoints name blocks by their places in the file, so ids must have no gaps.
        let level = Level { blocks: level.blocks.values().cloned().collect(), ..level.clone() };
        let mut world = World::new(&level, seed)?;
        let interval = CHECKPOINT_SECONDS * u64::from(level.rules.step_rate);
        let mut replay = Self {
            physics: PHYSICS_VERSION,
            seed,
            level,
            runs: Vec::new(),
            checkpoints: Vec::new(),
        };
        let mut last = world.clone();
        for input in inputs.into_iter().take(MOST_STEPS as usize) {
            if world.outcome() != Outcome::Running {
                break;
            }
            world.step(input);
            let run = Run { steps: 1, x: input.target(), launch: input.launch, fire: input.fire };
            match replay.runs.last_mut() {
                Some(same) if same.input() == run.input() => same.steps += 1,
                _ => replay.runs.push(run),
            }
            if world.steps() % interval == 0 {
                replay.checkpoints.push(world.checkpoint(&last));
                last = world.clone();
            }
        }
        if world.steps() > last.steps() {
            replay.checkpoints.push(world.checkpoint(&last));
        }
        Ok(replay)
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

    /// The [`PHYSICS_VERSION`] that it was recorded with.
    pub fn physics_version(&self) -> u32 {
        self.physics
    }

    /// The input of every step.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.runs.iter().flat_map(|run| std::iter::repeat_n(run.input(), run.steps as usize))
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
    inputs: Vec<Run>,
    checkpoints: Vec<Checkpoint>,
}

allow_schema_key!(StoredReplay);

impl Stored for StoredReplay {
    type Checked = Replay;
    const TAG: &'static str = "Replay";

    fn check(self) -> Result<Replay, Fault> {
        self.version.require()?;
        let level = self.level.unchecked();
        validate::level(&level).within("level")?;
        let steps: u64 = self.inputs.iter().map(|run| u64::from(run.steps)).sum();
        validate::count(steps as usize, 0..=MOST_STEPS as usize, "steps").within("inputs")?;
        validate::each(&self.inputs, |run| {
            validate::number(run.x.unwrap_or(0.0), -1e9..=1e9).within("x")
        })
        .within("inputs")?;
        let altered: usize =
            self.checkpoints.iter().map(|checkpoint| checkpoint.altered.len()).sum();
        validate::each(&self.checkpoints, |checkpoint| {
            checkpoint.check(&level, level.blocks.len() + altered)
        })
        .within("checkpoints")?;
        let Self { physics, seed, inputs: runs, checkpoints, .. } = self;
        Ok(Replay { physics, seed: seed.0, level, runs, checkpoints })
    }
}

impl Checkpoint {
    fn check(&self, level: &Level, most_blocks: usize) -> Result<(), Fault> {
        const FAR: std::ops::RangeInclusive<f64> = -1e7..=1e7;
        validate::number(self.paddle_x, FAR).within("paddle_x")?;
        validate::count(self.balls.len(), 0..=limits::BALLS, "balls").within("balls")?;
        validate::each(&self.balls, |ball| {
            validate::point(ball.at, FAR).and(validate::point(ball.velocity, FAR))
        })
        .within("balls")?;
        validate::each(&self.altered, |(_, block)| validate::block(block, level))
            .within("altered")?;
        validate::each(&self.blocks, |(block, hits_left)| {
            validate::number(*hits_left, 0.0..=*limits::HITS.end())?;
            validate::require((*block as usize) < most_blocks, || {
                format!("the level has no block {block}")
            })
        })
        .within("blocks")
    }
}

impl TryFrom<StoredReplay> for Replay {
    type Error = Fault;

    fn try_from(stored: StoredReplay) -> Result<Self, Fault> {
        stored.check()
    }
}

impl From<Replay> for StoredReplay {
    fn from(Replay { physics, seed, level, runs: inputs, checkpoints }: Replay) -> Self {
        let (format, version) = (String::new(), Version::CURRENT);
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
    OneLine Run: steps, x, launch, fire;
    OneLine Checkpoint: step, hash, score, lives, paddle_x, balls, blocks, altered;
    OneLine SavedBall: at, velocity, ghost, held;
}

impl ToRon for Replay {
    fn write(&self, out: &mut Writer) {
        out.file("Replay", |out| {
            out.field("physics", &self.physics);
            out.field("seed", &self.seed);
            out.field("level", &self.level);
            out.field("inputs", &self.runs);
            out.field("checkpoints", &self.checkpoints);
        });
    }
}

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
