//! What Design can write besides its document.

use crate::documents::{Exporter, Payload, Purpose, Recording, names};
use crate::editor::Session;
use crate::exchange::{self, Contents, Export, ExportFormat};
use crate::host::Host;
use crate::level::Level;
use crate::picture::{PictureFormat, snapshot};
use crate::ui::theme::Theme;
use crate::ui::workspace::Common;

pub(super) fn levels(session: &Session, format: ExportFormat, host: &Host) -> Exporter {
    let (draft, level) = (session.document.draft().clone(), session.level().clone());
    let fonts = host.fonts;
    let is_whole = !format.holds_one_level();
    // A set's file name is its title, so that is kept as it is where it can be.
    let is_plain = |title: &str| {
        !title.is_empty() && title.chars().all(|c| c.is_alphanumeric() || " -_".contains(c))
    };
    let stem = match draft.pack.as_ref().filter(|_| is_whole) {
        Some(pack) if is_plain(&pack.title) => pack.title.clone(),
        Some(pack) => names::file_stem(&pack.title),
        None => names::file_stem(&level.name),
    };
    Exporter::new(stem, format.extension(), move |path| {
        let contents =
            if is_whole { draft.contents() } else { Contents::Level(Level::clone(&level).into()) };
        exchange::export(&contents, format, path, fonts)
    })
}

/// Of the level at its start, or as it is while paused.
pub(super) fn picture(session: &Session, format: PictureFormat, common: &Common) -> Exporter {
    let (run, palette) = (&session.run, Theme::of_context(&common.ctx).palette);
    let fonts = common.host.fonts;
    let world = if run.paused { run.world().clone() } else { run.world().restarted(0) };
    Exporter::new(names::file_stem(&session.level().name), Some(format.extension()), move |path| {
        Ok(Export::of_picture(path, format.encode(&snapshot(&world, &palette), fonts)?))
    })
}

pub(super) fn save_replay(session: &Session, common: &mut Common) {
    let Some(inputs) = session.run.replay_inputs() else {
        let why = "A replay runs from an unedited start, and this run has been edited or is over ten minutes old. Restart, play, and then save it.";
        return common.files.tell("This run cannot be saved", vec![why.into()]);
    };
    let recording = Recording::Played {
        level: Level::clone(session.level()),
        seed: session.run.world().seed(),
        inputs,
    };
    common.files.choose(Purpose::Save(Payload::Replay(recording.into())));
}
