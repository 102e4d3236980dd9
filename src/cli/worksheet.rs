use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::{Failure, open, save, tell, write_json_line};
use crate::exchange::Export;
use crate::host::Host;
use crate::lab::{Sheet, worksheet};
use crate::level::lesson::Audience;
use crate::picture::Paper;
use crate::words::Words;

#[derive(Clone, Copy, clap::ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

#[derive(clap::Args)]
pub(super) struct Worksheet {
    /// A lesson, or a link or a page that holds one
    lesson: PathBuf,
    /// The file to write, ending in .pdf
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Write the answer sheet
    #[arg(long)]
    answers: bool,
    /// The size of the pages
    #[arg(long, value_name = "SIZE", default_value = "a4", ignore_case = true)]
    paper: PaperName,
    /// Print what was written as one JSON object
    #[arg(long)]
    json: bool,
}

impl Worksheet {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        if self.output.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("pdf")) {
            return Err(Failure::Usage("OUT must end in .pdf".into()));
        }
        let refusal = |why: &str| Failure::Job(format!("{}: {why}", self.lesson.display()));
        let lesson = open(&self.lesson)?
            .lesson
            .ok_or_else(|| refusal("this is not a lesson; the Lab makes one of a level"))?;
        if self.answers && lesson.audience == Audience::PupilsWithoutAnswers {
            return Err(refusal("this copy was handed out without its answers"));
        }
        let words = Words::shipped()
            .iter()
            .find(|words| words.code() == lesson.language)
            .cloned()
            .unwrap_or_default();
        let sheet = if self.answers { Sheet::Answers } else { Sheet::Questions };
        let paper = match self.paper {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
        };
        let pdf = worksheet(&lesson, sheet, paper, &words, Host::headless().fonts);
        let (bytes, export) = (pdf.bytes.len(), Export::of_picture(&self.output, pdf));
        save(&export, &self.lesson)?;
        export
            .left_out
            .iter()
            .for_each(|note| tell("warning", format_args!("{}: {note}", self.output.display())));
        if self.json {
            write_json_line(out, &json!({"file": self.output.to_string_lossy(), "bytes": bytes}))?;
        }
        Ok(())
    }
}
