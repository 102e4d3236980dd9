//! Writing other formats. What a format would leave out is shown before anything is written.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::questions::{Question, explain};
use super::{Activity, Desk, FileFlow, Purpose};
use crate::documents::names::{self, file_name};
use crate::documents::{OpenDocument, saving};
use crate::exchange::{Export, FileSort};
use crate::level::Error;
use crate::wording::{counted, level_title, sentence};

const FAILED: &str = "The export failed";
const UNCHANGED: &str = "Your open document has not changed.";

/// Something to export, once its path is known.
#[derive(Clone)]
pub(crate) struct Exporter {
    stem: String,
    extension: Option<&'static str>,
    make: Arc<MakeExport>,
}

type MakeExport = dyn Fn(&Path) -> Result<Export, Error> + Send + Sync;

impl Exporter {
    /// `make` is called in a job.
    pub fn new(
        stem: String,
        extension: Option<&'static str>,
        make: impl Fn(&Path) -> Result<Export, Error> + Send + Sync + 'static,
    ) -> Self {
        Self { stem, extension, make: Arc::new(make) }
    }

    pub(super) fn file_name(&self) -> String {
        self.extension.map_or(self.stem.clone(), |extension| format!("{}.{extension}", self.stem))
    }
}

pub(super) struct PendingExport {
    export: Export,
    exporter: Exporter,
}

impl FileFlow {
    pub(super) fn start_exporting(&mut self, exporter: Exporter, chosen: PathBuf) {
        let lacks = |wanted: &&str| {
            chosen.extension().is_none_or(|given| !given.eq_ignore_ascii_case(wanted))
        };
        let path = exporter
            .extension
            .filter(lacks)
            .map_or(chosen.clone(), |ending| chosen.with_added_extension(ending));
        let make = exporter.make.clone();
        self.start_job(
            Activity::Saving,
            move |_| make(&path),
            move |flow, desk, export| match export {
                Ok(export) => {
                    flow.confirm_export(PendingExport { export, exporter }, &chosen, desk)
                }
                Err(error) => flow.report(FAILED.into(), &error, UNCHANGED),
            },
        );
    }

    /// The file dialog has asked only about replacing `chosen`.
    fn confirm_export(&mut self, pending: PendingExport, chosen: &Path, desk: &mut Desk) {
        let Export { files, left_out } = &pending.export;
        let replaced =
            files.iter().filter(|(path, _)| path != chosen && self.host.storage.exists(path));
        let replaced = replaced.map(|(path, _)| format!("{} will be replaced", file_name(path)));
        let lines: Vec<String> =
            replaced.chain(left_out.iter().map(|note| sentence(&note.message))).collect();
        if lines.is_empty() {
            self.write_export(pending, desk)
        } else {
            self.questions.push(Question::Export(pending, lines))
        }
    }

    pub(super) fn write_export(&mut self, pending: PendingExport, desk: &mut Desk) {
        let PendingExport { export, exporter } = pending;
        let name = export.files.last().map(|(path, _)| file_name(path)).unwrap_or_default();
        // The original is kept, but not each export that follows it under the same name.
        let source = desk.pack.source().filter(|source| !source.is_outdated(&*self.host.storage));
        let source = source.map(|source| source.path.clone());
        self.start_job(
            Activity::Saving,
            move |host| saving::save_export(&*host.storage, &export, source.as_deref()),
            move |flow, _, backup| match backup {
                Ok(None) => flow.notify(format!("Exported {name}")),
                Ok(Some(backup)) => flow.notify(format!(
                    "Exported {name}. The old file is kept as {}",
                    file_name(&backup)
                )),
                Err(error) => flow.questions.push(Question::NotWritten {
                    title: FAILED.into(),
                    lines: explain(&error, "No file has changed, and neither has your open work."),
                    again: Purpose::Export(exporter),
                }),
            },
        );
    }

    /// The names sort in the pack's order, and no file is replaced.
    pub(super) fn start_splitting(&mut self, folder: PathBuf, desk: &mut Desk) {
        let levels = desk.pack.draft().levels.clone();
        let (count, digits) = (levels.len(), levels.len().to_string().len().max(2));
        self.start_job(
            Activity::Saving,
            move |host| {
                levels.iter().enumerate().try_for_each(|(index, level)| {
                    let title =
                        format!("{:0digits$} {}", index + 1, level_title(&level.name, index));
                    let path = names::unused_path(&*host.storage, &folder, &title, FileSort::Level);
                    saving::save(&*host.storage, &path, &level.to_ron()).map(drop)
                })
            },
            move |flow, _, written| match written {
                Ok(()) => flow.notify(format!("Wrote {}", counted(count, "level file"))),
                Err(error) => flow.report("Not every level was written".into(), &error, UNCHANGED),
            },
        );
    }
}
