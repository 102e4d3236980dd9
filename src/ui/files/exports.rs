//! File > Export. What a format would leave out is shown before anything is written.

use std::path::{Path, PathBuf};

use super::{Purpose, SAVING, explain, file_name};
use crate::editor::saving;
use crate::exchange::{self, Contents, Export, ExportFormat};
use crate::level::{Error, Level};
use crate::picture::{Diagram, PictureFormat, snapshot};
use crate::ui::App;
use crate::ui::dialogs::Dialog;
use crate::ui::theme::Theme;
use crate::ui::workspace::Workspace;
use crate::wording::sentence;

const FAILED: &str = "The export failed";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Outlet {
    Levels(ExportFormat),
    Picture(PictureFormat),
    /// The Lab's bounces.
    Table,
}

impl Outlet {
    fn extension(self) -> Option<&'static str> {
        match self {
            Self::Levels(target) => target.extension(),
            Self::Picture(format) => Some(format.extension()),
            Self::Table => Some("csv"),
        }
    }

    fn holds_one_level(self) -> bool {
        match self {
            Self::Levels(format) => format.holds_one_level(),
            Self::Picture(_) => true,
            Self::Table => false,
        }
    }
}

impl App {
    pub(in crate::ui) fn export_name(&self, outlet: Outlet) -> String {
        let document = &self.session.document;
        let in_lab = (self.workspace == Workspace::Lab).then_some(&self.lab.lab.lesson().title);
        let is_of_pack = in_lab.is_none() && !outlet.holds_one_level();
        let pack = document.draft().pack.as_ref().filter(|_| is_of_pack);
        let title = in_lab.unwrap_or(pack.map_or(&document.level().name, |pack| &pack.title));
        // A set's file name is its title, so that is kept as it is where it can be.
        let is_plain =
            !title.is_empty() && title.chars().all(|c| c.is_alphanumeric() || " -_".contains(c));
        let stem =
            if is_plain && pack.is_some() { title.clone() } else { saving::file_stem(title) };
        outlet.extension().map_or(stem.clone(), |extension| format!("{stem}.{extension}"))
    }

    pub(in crate::ui) fn start_exporting(&mut self, outlet: Outlet, picked: PathBuf) {
        let lacks = |wanted: &&str| {
            picked.extension().is_none_or(|given| !given.eq_ignore_ascii_case(wanted))
        };
        let path = outlet
            .extension()
            .filter(lacks)
            .map_or(picked.clone(), |ending| picked.with_added_extension(ending));
        self.session.commit();
        let (draft, level) = (self.session.document.draft().clone(), self.session.level().clone());
        let (run, palette) = (&self.session.run, Theme::of_context(&self.ctx).palette);
        let world = if run.paused { run.world().clone() } else { run.world().restarted(0) };
        let lab = &self.lab.lab;
        let diagram = (self.workspace == Workspace::Lab)
            .then(|| Diagram::to_svg(&lab.diagrams(), &lab.lesson().title));
        let table = lab.csv();
        let fonts = self.host.fonts;
        let work = move || match outlet {
            Outlet::Table => Ok(Export::of_one(&path, table)),
            Outlet::Picture(format) => Ok(Export::of_picture(
                &path,
                format.encode(&diagram.unwrap_or_else(|| snapshot(&world, &palette)), fonts)?,
            )),
            Outlet::Levels(target) if outlet.holds_one_level() => exchange::export(
                &Contents::Level(Level::clone(&level).into()),
                target,
                &path,
                fonts,
            ),
            Outlet::Levels(target) => exchange::export(&draft.contents(), target, &path, fonts),
        };
        self.start_job(SAVING, work, move |app, result| {
            app.confirm_export(result, outlet, &picked)
        });
    }

    /// The file dialog has asked only about replacing `picked`.
    fn confirm_export(&mut self, result: Result<Export, Error>, outlet: Outlet, picked: &Path) {
        let export = match result {
            Ok(export) => export,
            Err(error) => {
                return self.report(FAILED.into(), &error, "Your open document has not changed.");
            }
        };
        let replaced = export.files.iter().filter(|(path, _)| path != picked && path.exists());
        let lines: Vec<String> = (replaced
            .map(|(path, _)| format!("{} will be replaced", file_name(path))))
        .chain(export.left_out.iter().map(|note| sentence(&note.message)))
        .collect();
        if lines.is_empty() {
            self.write_export(export, outlet)
        } else {
            self.dialogs.push(Dialog::Export(export, outlet, lines))
        }
    }

    pub(in crate::ui) fn write_export(&mut self, export: Export, outlet: Outlet) {
        let name = export.files.last().map(|(path, _)| file_name(path)).unwrap_or_default();
        // The original is kept, but not each export that follows it under the same name.
        let source = self.session.source.clone().filter(|source| !source.is_outdated());
        self.start_job(
            SAVING,
            move || saving::save_export(&export, source.map(|source| source.path).as_deref()),
            move |app, result| match result {
                Ok(None) => app.session.notice = Some(format!("Exported {name}")),
                Ok(Some(backup)) => {
                    app.session.notice = Some(format!(
                        "Exported {name}. The old file is kept as {}",
                        file_name(&backup)
                    ))
                }
                Err(error) => app.dialogs.push(Dialog::NotWritten {
                    title: FAILED.into(),
                    lines: explain(&error, "No file has changed, and neither has your open work."),
                    again: Purpose::Export(outlet),
                }),
            },
        );
    }
}
