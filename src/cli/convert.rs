use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::json;

use super::{Failure, choose_level, open, save, tell, write_json_line};
use crate::exchange::{self, Contents, Mosaic, Opened, Source, Target};
use crate::level::Pack;

#[derive(clap::Args)]
pub(super) struct Convert {
    /// A file in any format that Carom reads
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to write [default: from OUT's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Target>,
    /// Write only this level, counted from 1
    #[arg(long, value_name = "N", value_parser = super::parse_level)]
    level: Option<NonZeroUsize>,
    /// For a PNG: how many blocks across, as 20, or across and down, as 20x12
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = parse_grid)]
    grid: Option<(u32, Option<u32>)>,
    /// For a PNG: the most kinds that its colours become [default: 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Mosaic::MOST_COLORS)))]
    colors: Option<u32>,
    /// Print what was written as one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_grid(text: &str) -> Result<(u32, Option<u32>), String> {
    let side = |text: &str| {
        let side = text.parse().ok().filter(|side| (1..=Mosaic::MOST_SIDE).contains(side));
        side.ok_or(format!(
            "expected 20 or 20x12, with each number from 1 to {}",
            Mosaic::MOST_SIDE
        ))
    };
    match text.split_once(['x', 'X']) {
        Some((columns, rows)) => Ok((side(columns)?, Some(side(rows)?))),
        None => Ok((side(text)?, None)),
    }
}

impl Convert {
    fn open(&self) -> Result<Opened, Failure> {
        let mut opened = open(&self.input)?;
        if matches!(opened.source, Some(Source::Lesson(_))) {
            tell(
                "warning",
                format_args!(
                    "{}: left out: the lesson's steps; only its scenes are written",
                    self.input.display()
                ),
            );
        }
        if self.grid.is_some() || self.colors.is_some() {
            let Some(Source::Picture(image)) = &opened.source else {
                return Err(Failure::Usage("--grid and --colors are only for a PNG".into()));
            };
            let mut mosaic = Mosaic::suiting(image);
            if let Some((columns, rows)) = self.grid {
                mosaic = mosaic.with_columns(columns, image);
                mosaic.rows = rows.unwrap_or(mosaic.rows);
            }
            mosaic.colors = self.colors.unwrap_or(mosaic.colors);
            opened.contents =
                Contents::Level(mosaic.level(image, &opened.contents.levels()[0].name).into());
        }
        Ok(opened)
    }

    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let target = self.to.or_else(|| Target::of_path(&self.output)).ok_or_else(|| {
            Failure::Usage("OUT's extension does not say which format to write; use .ron, .json, .levelset or .tmx, or give --to, as an LBreakout set needs".into())
        })?;
        let opened = self.open()?;
        let contents = match self.level {
            Some(number) => {
                Contents::Level(choose_level(&opened, number, &self.input)?.clone().into())
            }
            None => opened.contents,
        };
        let named_as_pack = self
            .output
            .file_stem()
            .is_some_and(|stem| stem.to_string_lossy().to_lowercase().ends_with(".pack"));
        let contents = match contents {
            Contents::Level(level) if named_as_pack => Contents::Pack(Pack::from(*level)),
            other => other,
        };
        let export = exchange::export(&contents, target, &self.output)
            .map_err(|error| error.in_file(&self.output))?;
        save(&export, &self.input)?;
        let left_out: Vec<&str> =
            export.left_out.iter().map(|note| note.message.as_str()).collect();
        left_out
            .iter()
            .for_each(|note| tell("warning", format_args!("{}: {note}", self.output.display())));
        if self.json {
            let levels = if target == Target::Tmx { 1 } else { contents.levels().len() };
            write_json_line(
                out,
                &json!({"file": self.output.to_string_lossy(), "levels": levels, "left_out": left_out}),
            )?;
        }
        Ok(())
    }
}
