//! `link` and `export`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;

use super::{Failure, choose_level, open, save, tell, write_json_line};
use crate::documents::find_player;
use crate::exchange::{self, Contents, LONGEST_SAFE_LINK, PageFormat, Source, check_address};
use crate::host::Host;
use crate::level::lesson::Audience;
use crate::slices::at_once;

#[derive(clap::Args)]
struct Shared {
    /// A file in any format that Carom reads
    file: PathBuf,
    /// Only this level, counted from 1
    #[arg(long, value_name = "N", value_parser = super::parse_level)]
    level: Option<NonZeroUsize>,
    /// Hand a lesson out in pupil mode
    #[arg(long, conflicts_with = "level")]
    pupils: bool,
    /// The same, with its answers left out
    #[arg(long, conflicts_with = "level")]
    lock_answers: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Shared {
    fn source(&self) -> Result<Source, Failure> {
        let mut opened = open(&self.file)?;
        if self.pupils || self.lock_answers {
            let lesson = opened.lesson.as_mut().ok_or_else(|| {
                Failure::Usage("--pupils and --lock-answers are for a lesson".into())
            })?;
            *lesson = lesson.for_audience(if self.lock_answers {
                Audience::PupilsWithoutAnswers
            } else {
                Audience::Pupils
            });
        }
        let level =
            self.level.map(|number| choose_level(&opened, number, &self.file)).transpose()?;
        let source = match level {
            Some(level) => at_once(Source::of_contents(&Contents::Level(level.clone().into()))),
            None => at_once(Source::of_opened(&opened)),
        };
        Ok(source.map_err(|error| error.in_file(&self.file))?)
    }
}

fn desktop() -> Host {
    Host::desktop(Arc::new(|| ()))
}

#[derive(clap::Args)]
pub(super) struct Link {
    #[command(flatten)]
    shared: Shared,
    /// The address of a Carom site, to put in front [default: the one set in Share, if any]
    #[arg(long, value_name = "URL", value_parser = |text: &str| check_address(text).map(|()| text.to_string()))]
    base: Option<String>,
}

impl Link {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let address = self.base.clone().unwrap_or_else(|| crate::ui::link_address(&desktop()));
        let link = self.shared.source()?.link(&address);
        if link.len() > LONGEST_SAFE_LINK {
            let advice =
                "which a chat or an e-mail may cut off; `carom export` writes a page instead";
            tell("warning", format_args!("the link has {} characters, {advice}", link.len()));
        }
        if self.shared.json {
            write_json_line(out, &json!({"link": link, "characters": link.len()}))
        } else {
            Ok(writeln!(out, "{link}")?)
        }
    }
}

#[derive(clap::Args)]
pub(super) struct Export {
    #[command(flatten)]
    shared: Shared,
    /// The page to write, ending in .html, or in .zip for an archive that holds it as index.html
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

impl Export {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let format = PageFormat::of_path(&self.output).ok_or_else(|| {
            Failure::Usage(
                "OUT must end in .html or .zip; `carom convert` writes other formats".into(),
            )
        })?;
        let source = self.shared.source()?;
        let page = find_player(&desktop())?.page(&source, format)?;
        let bytes = page.len();
        save(&exchange::Export::of_one(&self.output, page), &self.shared.file)?;
        if self.shared.json {
            write_json_line(out, &json!({"file": self.output.to_string_lossy(), "bytes": bytes}))?;
        }
        Ok(())
    }
}
