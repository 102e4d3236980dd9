use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Failure, ignoring_closed_pipe, printable, tell, write_json_line};
use crate::analysis::problems;
use crate::documents;
use crate::host::Disk;
use crate::level::Level;
use crate::sim::World;
use crate::wording::counted;

#[derive(clap::Args)]
pub(super) struct Check {
    /// Files in any format that Carom reads
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    file: String,
    ok: bool,
    problems: Vec<Finding>,
    levels: Vec<Counts>,
}

#[derive(Serialize)]
struct Finding {
    severity: &'static str,
    message: String,
    level: Option<usize>,
    line: Option<usize>,
    column: Option<usize>,
}

#[derive(Serialize)]
struct Counts {
    name: String,
    blocks: usize,
    unbreakable: usize,
}

impl Check {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let mut all_ok = true;
        for path in &self.files {
            let report = examine(path);
            all_ok &= report.ok;
            for finding in &report.problems {
                let place: String =
                    finding.line.iter().chain(&finding.column).map(|n| format!(":{n}")).collect();
                let level = finding
                    .level
                    .filter(|_| report.levels.len() > 1)
                    .map(|n| format!("level {n}: "));
                tell(
                    finding.severity,
                    format_args!(
                        "{}{place}: {}{}",
                        report.file,
                        level.unwrap_or_default(),
                        finding.message
                    ),
                );
            }
            ignoring_closed_pipe(self.write(&report, out))?;
        }
        if all_ok { Ok(()) } else { Err(Failure::Reported) }
    }

    fn write(&self, report: &Report, out: &mut impl Write) -> Result<(), Failure> {
        if self.json {
            write_json_line(out, report)?;
        } else if report.ok {
            let total =
                |count: fn(&Counts) -> usize| report.levels.iter().map(count).sum::<usize>();
            let (levels, blocks) = (
                counted(report.levels.len(), "level"),
                counted(total(|level| level.blocks), "block"),
            );
            writeln!(
                out,
                "{}: ok, {levels}, {blocks} ({} unbreakable)",
                printable(&report.file),
                total(|level| level.unbreakable)
            )?;
        }
        Ok(out.flush()?)
    }
}

fn examine(path: &Path) -> Report {
    let mut report = Report {
        file: path.to_string_lossy().into(),
        ok: true,
        problems: Vec::new(),
        levels: Vec::new(),
    };
    let warning = |message: String| Finding {
        severity: "warning",
        message,
        level: None,
        line: None,
        column: None,
    };
    match documents::open_file(&Disk, path) {
        Err(error) => {
            report.ok = false;
            let (line, column) = (error.line(), error.column());
            report.problems.push(Finding {
                severity: "error",
                line,
                column,
                ..warning(error.message().into())
            });
        }
        Ok(opened) => {
            report.problems.extend(
                opened
                    .notes
                    .into_iter()
                    .map(|note| Finding { line: note.line, ..warning(note.message) }),
            );
            for (level, number) in opened.contents.levels().iter().zip(1..) {
                let found = problems(&World::from_valid(level, 0)).into_iter();
                report.problems.extend(
                    found
                        .map(|problem| Finding { level: Some(number), ..warning(problem.message) }),
                );
                report.levels.push(count(level));
            }
        }
    }
    report
}

fn count(level: &Level) -> Counts {
    let kinds = level.blocks.values().filter_map(|block| level.kinds.get(&block.kind));
    Counts {
        name: level.name.clone(),
        blocks: level.blocks.len(),
        unbreakable: kinds.filter(|kind| !kind.breakable).count(),
    }
}
