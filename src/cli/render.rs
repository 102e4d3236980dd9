use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::json;

use super::{Failure, choose_level, open, parse_seconds, save, tell, write_json_line};
use crate::analysis::Player;
use crate::exchange::{Contents, Export};
use crate::host::Host;
use crate::picture::{Palette, PictureFormat, snapshot};
use crate::sim::{Outcome, Playback, World};

#[derive(clap::Args)]
pub(super) struct Render {
    /// A file in any format that Carom reads
    file: PathBuf,
    /// The picture to write, ending in .svg or .png
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Which level of a pack, counted from 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = super::parse_level)]
    level: NonZeroUsize,
    /// Draw the game after this long, played as `simulate` plays it by default
    #[arg(long, value_name = "S", default_value = "0", value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// Draw it on white
    #[arg(long)]
    light: bool,
    /// Print what was written as one JSON object
    #[arg(long)]
    json: bool,
}

impl Render {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let format = PictureFormat::of_path(&self.output)
            .ok_or_else(|| Failure::Usage("OUT must end in .svg or .png".into()))?;
        let opened = open(&self.file)?;
        let level = choose_level(&opened, self.level, &self.file)?;
        let steps = (self.seconds * f64::from(level.rules.step_rate)).round() as u64;
        let mut world = World::from_valid(level, 0);
        if let Contents::Replay(replay) = &opened.contents {
            let mut playback = Playback::new(*replay.clone());
            (0..steps).all(|_| playback.step().is_some());
            world = playback.world().clone();
        }
        while world.outcome() == Outcome::Running && world.steps() < steps {
            world.step(Player::Still.input(&world));
        }
        let svg = snapshot(&world, if self.light { &Palette::LIGHT } else { &Palette::DARK });
        let export = Export::of_picture(&self.output, format.encode(&svg, Host::headless().fonts)?);
        save(&export, &self.file)?;
        for note in &export.left_out {
            tell("warning", format_args!("{}: {note}", self.output.display()));
        }
        if self.json {
            write_json_line(
                out,
                &json!({"file": self.output.to_string_lossy(), "seconds": world.time()}),
            )?;
        }
        Ok(())
    }
}
