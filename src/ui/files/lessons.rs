//! Following another program's changes to the lesson's file.

use super::OPENING;
use crate::editor::saving::Sighting;
use crate::level::file::read;
use crate::level::lesson::Lesson;
use crate::ui::App;

impl App {
    pub(in crate::ui) fn reload_lesson(&mut self) {
        let Some(path) = self.lab.lab.file.as_ref().map(|file| file.path.clone()) else { return };
        let work = move || {
            let file = Sighting::of(&path);
            (file, read::from_path(&path, |bytes| Lesson::from_ron(&read::decode(bytes)?)))
        };
        self.start_job(OPENING, work, |app, (file, result)| match result {
            Ok(lesson) => {
                app.lab.lab.reload(lesson, file);
                app.session.notice =
                    Some("Reloaded, since another program changed the file".into());
            }
            Err(error) => {
                app.lab.lab.file = Some(file);
                app.lab.lab.mark_unsaved();
                app.report(
                    format!("{} was changed, and cannot be read", app.lesson_name()),
                    &error,
                    "Your open lesson has not changed. Saving replaces the file with it.",
                );
            }
        });
    }

    /// Takes the lesson's file as it is now for the one that the user knows about.
    pub(in crate::ui) fn accept_outside_change_to_lesson(&mut self) {
        let lab = &mut self.lab.lab;
        lab.file = lab.file.as_ref().map(|file| Sighting::of(&file.path));
        lab.mark_unsaved();
    }
}
