//! The Lab's commands: their words and keys, when they can be used, and what they do.

use eframe::egui::Key;

use super::LabView;
use crate::documents::{Exporter, Payload, Purpose, Subject, names};
use crate::exchange::Export;
use crate::level::lesson::{Lesson, plain_scene};
use crate::picture::{Diagram, PictureFormat};
use crate::ui::commands::{State, about, alt, command, command_table, key, shared, shift};
use crate::ui::theme::icon;
use crate::ui::widgets::{faster, slower};
use crate::ui::workspace::{Common, Errand};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum LabCommand {
    NewLesson,
    LevelInLab,
    Open,
    Save,
    SaveAs,
    ExportPicture(PictureFormat),
    ExportTable,
    EditLesson,
    Undo,
    Redo,
    Delete,
    ResetScene,
    Reveal,
    PreviousStep,
    NextStep,
    RunOrPause,
    PreviousBounce,
    NextBounce,
    PauseOnBounce,
    Slower,
    Faster,
    Projector,
    Enlarge,
}

command_table! {
    LabCommand {
        Open => shared::OPEN;
        ExportPicture(PictureFormat::Svg) => shared::EXPORT_SVG;
        ExportPicture(PictureFormat::Png) => shared::EXPORT_PNG;
        Save => shared::SAVE;
        SaveAs => shared::SAVE_AS;
        Undo => shared::UNDO;
        Redo => shared::REDO;
        Delete => shared::DELETE;
        RunOrPause => shared::RUN_OR_PAUSE;
        PreviousBounce => shared::PREVIOUS_BOUNCE;
        NextBounce => shared::NEXT_BOUNCE;
        Slower => shared::SLOWER;
        Faster => shared::FASTER;
        NewLesson => about("New lesson", icon::FILE_PLUS, &[command(Key::N)], "Start a lesson with one mirror and one ball").in_browser(&[alt(Key::N)]).not_in_page();
        LevelInLab => about("Lesson from the open level", icon::FLASK, &[], "Measure the level that is open in Design, as a copy").not_in_page();
        EditLesson => about("Edit the lesson", icon::PENCIL_SIMPLE, &[key(Key::E)], "Change its words and its scenes, to save as your own").not_in_page();
        ExportTable => about("Export the table as CSV…", icon::FILE_CSV, &[], "Write every bounce's measurements, for a spreadsheet");
        ResetScene => about("Reset", icon::ARROW_COUNTER_CLOCKWISE, &[key(Key::R)], "Put this step back as the lesson has it");
        Reveal => about("Reveal", icon::EYE, &[key(Key::Enter)], "Show the answer, and any path that is hidden");
        PreviousStep => about("Back", icon::ARROW_LEFT, &[key(Key::PageUp), key(Key::ArrowLeft)], "Go to the step before, or the lesson before");
        NextStep => about("Next", icon::ARROW_RIGHT, &[key(Key::PageDown), key(Key::ArrowRight)], "Go to the next step, or the next lesson");
        PauseOnBounce => about("Pause on each bounce", icon::HAND_PALM, &[key(Key::B)], "Stop the ball whenever it bounces");
        Projector => about("Projector mode", icon::PROJECTOR_SCREEN, &[key(Key::F11)], "Full screen, light and large").in_browser(&[shift(Key::F)]);
        Enlarge => about("Enlarge", icon::ARROWS_OUT, &[key(Key::D)], "Hide the lesson's panel, and give the diagram its room");
    }
}

impl LabCommand {
    pub(super) fn state(self, view: &LabView, common: &Common) -> State {
        let lab = &view.lab;
        match self {
            Self::Undo => State::enabled_if(lab.document.undo_name().is_some()),
            Self::Redo => State::enabled_if(lab.document.redo_name().is_some()),
            Self::Delete => State::enabled_if(lab.is_editing && lab.mirror.is_some()),
            Self::Reveal => State::enabled_if(lab.has_something_to_reveal()),
            Self::PreviousStep => State::enabled_if(
                lab.place() > 0 || (!common.is_page() && lab.previous_lesson().is_some()),
            ),
            Self::NextStep => State::enabled_if(
                lab.place() + 1 < lab.lesson().steps.len()
                    || (!common.is_page() && lab.next_lesson().is_some()),
            ),
            Self::EditLesson => State::switch(lab.is_editing),
            Self::PauseOnBounce => State::switch(lab.pauses_on_bounce),
            Self::Enlarge => State::switch(view.is_enlarged),
            Self::Projector => State::switch(common.is_projecting()),
            Self::NewLesson
            | Self::LevelInLab
            | Self::Open
            | Self::Save
            | Self::SaveAs
            | Self::ExportPicture(_)
            | Self::ExportTable
            | Self::ResetScene
            | Self::RunOrPause
            | Self::PreviousBounce
            | Self::NextBounce
            | Self::Slower
            | Self::Faster => State::ENABLED,
        }
    }

    pub(super) fn perform(self, view: &mut LabView, common: &mut Common) {
        let lab = &mut view.lab;
        let stem = names::file_stem(&lab.lesson().title);
        match self {
            Self::NewLesson => {
                let mut lesson = Lesson::of_scene("New lesson", plain_scene());
                (lesson.steps[0].bounces, lesson.steps[0].seconds) = (1, 3.2);
                super::open_lesson(&lesson, 0, common);
            }
            Self::LevelInLab => common.errands.push(Errand::MeasureOpenLevel),
            Self::Open => common.files.choose(Purpose::Measure),
            Self::Save => common.files.save(Subject::Lesson),
            Self::SaveAs => {
                common.files.choose(Purpose::Save(Payload::Document(Subject::Lesson, None)))
            }
            Self::ExportPicture(format) => {
                let fonts = common.host.fonts;
                let diagram = Diagram::to_svg(&lab.diagrams(), &lab.lesson().title);
                let exporter = Exporter::new(stem, Some(format.extension()), move |path| {
                    Ok(Export::of_picture(path, format.encode(&diagram, fonts)?))
                });
                common.files.choose(Purpose::Export(exporter));
            }
            Self::ExportTable => {
                let table = lab.csv();
                let exporter = Exporter::new(stem, Some("csv"), move |path| {
                    Ok(Export::of_one(path, table.clone()))
                });
                common.files.choose(Purpose::Export(exporter));
            }
            Self::EditLesson => {
                lab.set_editing(!lab.is_editing);
                view.is_enlarged = false;
            }
            Self::Undo => lab.undo(),
            Self::Redo => lab.redo(),
            Self::Delete => lab.remove_mirror(),
            Self::ResetScene => lab.reset(),
            Self::Reveal => lab.reveal(),
            Self::PreviousStep if lab.place() > 0 => lab.go_to(lab.place() - 1),
            Self::PreviousStep => {
                lab.previous_lesson()
                    .into_iter()
                    .for_each(|lesson| super::open_lesson(lesson, lesson.steps.len() - 1, common));
            }
            Self::NextStep if lab.place() + 1 < lab.lesson().steps.len() => {
                lab.go_to(lab.place() + 1)
            }
            Self::NextStep => lab
                .next_lesson()
                .into_iter()
                .for_each(|lesson| super::open_lesson(lesson, 0, common)),
            Self::RunOrPause => lab.play_or_pause(),
            Self::PreviousBounce => lab.previous_bounce(),
            Self::NextBounce => lab.next_bounce(),
            Self::PauseOnBounce => lab.pauses_on_bounce ^= true,
            Self::Slower => lab.speed = slower(lab.speed),
            Self::Faster => lab.speed = faster(lab.speed),
            Self::Projector => common.set_projector(!common.is_projecting()),
            Self::Enlarge => view.is_enlarged ^= true,
        }
    }
}
