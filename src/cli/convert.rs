use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::json;

use super::{Failure, choose_level, open, save, write_json_line};
use crate::exchange::{Contents, Format};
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
    to: Option<Format>,
    /// Write only this level, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,
    /// Print what was written as one JSON object
    #[arg(long)]
    json: bool,
}

impl Convert {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let format = self.to.or_else(|| Format::of_path(&self.output)).ok_or_else(|| {
            Failure::Usage("OUT's extension does not say which format to write; use .ron or .json, or give --to".into())
        })?;
        let opened = open(&self.input)?;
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
        save(&self.output, &contents.to_text(format)?)?;
        if self.json {
            write_json_line(
                out,
                &json!({"file": self.output.to_string_lossy(), "levels": contents.levels().len()}),
            )?;
        }
        Ok(())
    }
}
