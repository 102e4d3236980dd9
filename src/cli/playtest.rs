use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::Value;

use super::{
    Failure, PlayerName, choose_level, ignoring_closed_pipe, open, parse_seconds, play_on_threads,
    printable, tell, write_json_line,
};
use crate::analysis::{self, Plan, Report, clock_time};
use crate::exchange::{csv_row, csv_text};
use crate::host::Host;
use crate::level::{BlockId, Level};
use crate::sim::Outcome;

#[derive(clap::Args)]
pub(super) struct Playtest {
    /// Files in any format that Carom reads
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Games for each level
    #[arg(long, value_name = "N", default_value_t = Plan::default().runs, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: u32,
    /// Only this level of each file, counted from 1
    #[arg(long, value_name = "N", value_parser = super::parse_level)]
    level: Option<NonZeroUsize>,
    /// That of the first game; the others count on from it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Who plays
    #[arg(long, value_name = "P", default_value = "average")]
    player: PlayerName,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1_024))]
    jobs: Option<u16>,
    /// Seconds after which a game counts as stalled
    #[arg(long, value_name = "S", default_value_t = Plan::default().time_limit, value_parser = parse_seconds)]
    time_limit: f64,
    /// Fail if a level that can be won is never cleared
    #[arg(long)]
    require_clear: bool,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
    /// Print CSV, with a row for each level
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

#[derive(Serialize)]
struct Row {
    file: String,
    level: usize,
    name: String,
    player: PlayerName,
    sandbox: bool,
    runs: usize,
    won: usize,
    lost: usize,
    stalled: usize,
    clear_rate: f64,
    clear_rate_low: f64,
    clear_rate_high: f64,
    median_clear_seconds: Option<f64>,
    mean_lives_lost: f64,
    last_tenth_share: Option<f64>,
    simulated_seconds: f64,
    sealed: Vec<BlockId>,
    never_hit: Vec<BlockId>,
    findings: Vec<Finding>,
}

#[derive(Serialize)]
struct Finding {
    message: String,
    /// With `seconds`, a moment at which it can be seen.
    seed: Option<String>,
    seconds: Option<f64>,
}

impl Playtest {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let (mut has_failed, mut rows) = (false, 0);
        for path in &self.files {
            match self.test_file(path, &mut rows, out) {
                Ok(()) => continue,
                Err(Failure::Job(message)) => tell("error", message),
                Err(Failure::Reported) => {}
                Err(Failure::PipeClosed) => break,
                Err(other) => return Err(other),
            }
            has_failed = true;
        }
        if has_failed { Err(Failure::Reported) } else { Ok(()) }
    }

    fn test_file(
        &self,
        path: &Path,
        rows: &mut usize,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let opened = open(path)?;
        let levels: Vec<(usize, &Level)> = match self.level {
            Some(number) => vec![(number.get(), choose_level(&opened, number, path)?)],
            None => (1..).zip(opened.contents.levels()).collect(),
        };
        let plan = Plan {
            player: self.player.into(),
            runs: self.runs,
            seed: self.seed,
            time_limit: self.time_limit,
        };
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
        let bar = ProgressBar::new(levels.len() as u64 * u64::from(self.runs))
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(indicatif::ProgressFinish::AndClear);
        let threads = self.jobs.map_or_else(|| Host::headless().jobs.workers(), usize::from);
        let mut result = Ok(());
        for (place, (number, level)) in levels.into_iter().enumerate() {
            let test = Arc::new(analysis::Playtest::new(level.clone().into(), plan));
            let earlier = place as u64 * u64::from(self.runs);
            play_on_threads(&test, threads, || {
                bar.set_position(earlier + test.runs_ended() as u64)
            })
            .map_err(|error| Failure::Job(format!("cannot start the threads: {error}")))?;
            let row = self.row(path, number, level, &test.report());
            *rows += 1;
            bar.suspend(|| {
                if self.require_clear && row.won == 0 && !row.sandbox {
                    tell("error", format_args!("{}: level {number} was never cleared", row.file));
                    result = Err(Failure::Reported);
                }
                let written = match (self.json, self.csv) {
                    (true, _) => write_json_line(out, &row),
                    (_, true) => write_csv(out, &row, *rows == 1),
                    _ => write_table(out, &row, place == 0),
                };
                let written = written.and_then(|()| Ok(out.flush()?));
                if self.require_clear { ignoring_closed_pipe(written) } else { written }
            })?;
        }
        result
    }

    fn row(&self, path: &Path, number: usize, level: &Level, report: &Report) -> Row {
        let findings =
            report.findings(level).into_iter().map(|analysis::Finding { message, evidence }| {
                match evidence {
                    analysis::Evidence::Moment { seed, seconds } => {
                        Finding { message, seed: Some(seed.to_string()), seconds: Some(seconds) }
                    }
                    analysis::Evidence::Blocks(_) | analysis::Evidence::PowerUp(_) => {
                        Finding { message, seed: None, seconds: None }
                    }
                }
            });
        let [clear_rate_low, clear_rate_high] = report.interval();
        Row {
            file: path.to_string_lossy().into(),
            level: number,
            name: level.name.clone(),
            player: self.player,
            sandbox: report.is_sandbox,
            runs: report.games.len(),
            won: report.won(),
            lost: report.ended(Outcome::Lost).count(),
            stalled: report.ended(Outcome::Running).count(),
            clear_rate: report.clear_rate(),
            clear_rate_low,
            clear_rate_high,
            median_clear_seconds: report.clear_time(),
            mean_lives_lost: report.lives_lost(),
            last_tenth_share: report.tail_share(),
            simulated_seconds: report.simulated_seconds(),
            sealed: report.sealed.clone(),
            never_hit: report.never_hit(level),
            findings: findings.collect(),
        }
    }
}

/// The same fields as the JSON. Block numbers are parted by spaces, and findings by semicolons.
fn write_csv(out: &mut impl Write, row: &Row, with_header: bool) -> Result<(), Failure> {
    fn cell(value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => csv_text(text),
            Value::Object(finding) => cell(&finding["message"]),
            Value::Array(items) => items
                .iter()
                .map(cell)
                .collect::<Vec<_>>()
                .join(if items.iter().any(Value::is_object) { "; " } else { " " }),
            other => other.to_string(),
        }
    }
    let value = serde_json::to_value(row).map_err(std::io::Error::from)?;
    let fields = || value.as_object().into_iter().flatten();
    if with_header {
        out.write_all(&csv_row(fields().map(|(name, _)| name)))?;
    }
    Ok(out.write_all(&csv_row(fields().map(|(_, value)| cell(value))))?)
}

fn write_table(out: &mut impl Write, row: &Row, with_header: bool) -> Result<(), Failure> {
    if with_header {
        writeln!(out, "{}", printable(&row.file))?;
        writeln!(
            out,
            "{:<28} {:>7} {:>9} {:>7} {:>10} {:>8} {:>10}",
            "level", "cleared", "95% sure", "time", "lives lost", "stalled", "last tenth"
        )?;
    }
    let title: String =
        format!("{:>3} {}", row.level, printable(&row.name)).chars().take(28).collect();
    if row.sandbox {
        writeln!(out, "{title:<28} sandbox")?;
    } else {
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        let interval =
            format!("{:.0}-{}", 100.0 * row.clear_rate_low, percent(row.clear_rate_high));
        let time = row.median_clear_seconds.map_or("-".into(), clock_time);
        let (rate, tail) =
            (percent(row.clear_rate), row.last_tenth_share.map_or("-".into(), percent));
        writeln!(
            out,
            "{title:<28} {rate:>7} {interval:>9} {time:>7} {:>10.1} {:>8} {tail:>10}",
            row.mean_lives_lost, row.stalled
        )?;
    }
    for Finding { message, seed, seconds } in &row.findings {
        let moment = seed
            .as_ref()
            .zip(*seconds)
            .map(|(seed, seconds)| format!(" (seed {seed}, at {})", clock_time(seconds)));
        writeln!(out, "      {}{}", printable(message), moment.unwrap_or_default())?;
    }
    Ok(())
}
