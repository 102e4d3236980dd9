use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;

use super::{
    Failure, PlayerName, choose_level, open, parse_seconds, printable, save, tell, write_json_line,
};
use crate::analysis::Player;
use crate::exchange::{Contents, Export, Format};
use crate::level::Point;
use crate::sim::{Cap, Event, EventKind, Input, Outcome, PHYSICS_VERSION, Playback, Replay, World};

#[derive(clap::Args)]
pub(super) struct Simulate {
    /// A level, pack or replay, in any format that Carom reads
    file: PathBuf,
    /// How long to play; a replay is played to its end by default
    #[arg(long, value_name = "S", value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Which level of a pack, counted from 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = super::parse_level)]
    level: NonZeroUsize,
    /// Decides every random draw [default: 0, or a replay's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Who plays, and who takes over when a replay runs out
    #[arg(long, value_name = "P", default_value = "still")]
    player: PlayerName,
    /// Also print every event
    #[arg(long)]
    events: bool,
    /// Also print every block that is there at the end
    #[arg(long)]
    blocks: bool,
    /// Save the game as a replay
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    seconds: f64,
    outcome: Outcome,
    score: i64,
    lives: u32,
    blocks_left: usize,
    balls: Vec<BallReport>,
    seed: String,
    hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<Vec<Event>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocks: Option<Vec<BlockReport>>,
}

#[derive(Serialize)]
struct BlockReport {
    block: usize,
    at: Point,
    angle: f64,
    hits_left: u32,
}

#[derive(Serialize)]
struct BallReport {
    ball: u64,
    at: Point,
    velocity: Point,
    radius: f64,
    ghost: bool,
}

/// What is kept of the game as it goes.
struct Log {
    events: Option<Vec<Event>>,
    inputs: Option<Vec<Input>>,
    caps: Vec<Cap>,
}

impl Log {
    fn add(&mut self, input: Input, events: &[Event]) {
        self.inputs.iter_mut().for_each(|inputs| inputs.push(input));
        self.events.iter_mut().for_each(|kept| kept.extend_from_slice(events));
        for event in events {
            if let EventKind::CapReached { cap } = event.kind
                && !self.caps.contains(&cap)
            {
                self.caps.push(cap);
                tell("warning", format_args!("at {:.2} s: {cap}", event.t));
            }
        }
    }
}

impl Simulate {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let opened = open(&self.file)?;
        let level = choose_level(&opened, self.level, &self.file)?;
        let steps =
            self.seconds.map(|seconds| (seconds * f64::from(level.rules.step_rate)).round() as u64);
        let mut log = Log {
            events: self.events.then(Vec::new),
            inputs: self.record.as_ref().map(|_| Vec::new()),
            caps: Vec::new(),
        };
        let mut world = match &opened.contents {
            Contents::Replay(replay) => self.play_back(replay, steps, &mut log)?,
            Contents::Level(_) | Contents::Pack(_) if steps.is_none() => {
                return Err(Failure::Usage("--seconds is needed, except for a replay".into()));
            }
            Contents::Level(_) | Contents::Pack(_) => {
                World::from_valid(level, self.seed.unwrap_or(0))
            }
        };
        let mut player = Player::from(self.player);
        while world.outcome() == Outcome::Running && world.steps() < steps.unwrap_or(0) {
            let input = player.input(&world);
            log.add(input, world.step(input));
        }
        if let Some((path, inputs)) = self.record.as_ref().zip(log.inputs) {
            let replay = Contents::Replay(Replay::record(level, world.seed(), inputs)?.into());
            let text = replay.to_text(Format::of_path(path).unwrap_or(Format::Ron))?;
            save(&Export::of_one(path, text.into()), &self.file)?;
        }
        let report = report(&world, log.events, self.blocks);
        if self.json { write_json_line(out, &report) } else { write_plainly(out, &report) }
    }

    fn play_back(
        &self,
        replay: &Replay,
        steps: Option<u64>,
        log: &mut Log,
    ) -> Result<World, Failure> {
        if self.seed.is_some_and(|seed| seed != replay.seed()) {
            return Err(Failure::Usage(format!(
                "this replay has its own seed, {}; leave --seed out",
                replay.seed()
            )));
        }
        let mut playback = Playback::new(replay.clone());
        for input in replay.inputs().take(steps.map_or(usize::MAX, |steps| steps as usize)) {
            log.add(input, playback.step().unwrap_or_default());
        }
        if !playback.is_exact() {
            let why = match replay.physics_version() {
                PHYSICS_VERSION => "was changed after it was recorded".into(),
                other => {
                    format!("was recorded with physics version {other}, not {PHYSICS_VERSION}")
                }
            };
            tell(
                "warning",
                format_args!(
                    "{}: the replay {why}; it was kept on course by its checkpoints",
                    self.file.display()
                ),
            );
        }
        Ok(playback.world().clone())
    }
}

fn report(world: &World, events: Option<Vec<Event>>, lists_blocks: bool) -> Report {
    let blocks = world.blocks().map(|one| BlockReport {
        block: one.id.number(),
        at: one.at,
        angle: one.angle,
        hits_left: one.hits_left,
    });
    let balls = world.balls().map(|ball| BallReport {
        ball: ball.id.number(),
        at: ball.at,
        velocity: ball.velocity,
        radius: ball.radius,
        ghost: ball.ghost,
    });
    Report {
        seconds: world.time(),
        outcome: world.outcome(),
        score: world.score(),
        lives: world.lives(),
        blocks_left: world.blocks_left(),
        balls: balls.collect(),
        seed: world.seed().to_string(),
        hash: format!("{:016x}", world.hash()),
        events,
        blocks: lists_blocks.then(|| blocks.collect()),
    }
}

/// The same fields as the JSON, one a line, with a line for each ball, event and block.
fn write_plainly(out: &mut impl Write, report: &Report) -> Result<(), Failure> {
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
    let value = serde_json::to_value(report).map_err(std::io::Error::from)?;
    for (name, value) in value.as_object().into_iter().flatten() {
        match value {
            Value::Array(items) => {
                writeln!(out, "{name:<12} {}", items.len())?;
                items.iter().try_for_each(|item| writeln!(out, "  {}", plain(item)))?;
            }
            _ => writeln!(out, "{name:<12} {}", plain(value))?,
        }
    }
    Ok(())
}
