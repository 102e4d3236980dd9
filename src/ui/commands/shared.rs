//! The words and keys of commands that several workspaces have, each in its own way.

use eframe::egui::Key;

use super::{About, about, alt, command, command_shift, key, shift};
use crate::host::Platform;
use crate::ui::theme::icon;

pub(in crate::ui) const OPEN: About = about(
    "Open…",
    icon::FOLDER_OPEN,
    &[command(Key::O)],
    "Open a level, a pack, a replay, an LBreakout or KBreakout set, a map, a grid or a picture",
)
.even_while_typing()
.not_in_page();
pub(in crate::ui) const SAVE: About =
    about("Save", icon::FLOPPY_DISK, &[command(Key::S)], "Save to its file")
        .even_while_typing()
        .not_in_page();
pub(in crate::ui) const SAVE_AS: About = about(
    "Save as…",
    icon::FLOPPY_DISK_BACK,
    &[command_shift(Key::S)],
    "Save to another file, as RON or JSON",
)
.even_while_typing()
.only_on(&[Platform::Desktop]);
pub(in crate::ui) const SAVE_REPLAY: About = about(
    "Save replay…",
    icon::FILM_STRIP,
    &[command_shift(Key::R)],
    "Save this run, from its start to this moment",
)
.in_browser(&[alt(Key::R)]);
pub(in crate::ui) const UNDO: About =
    about("Undo", icon::ARROW_U_UP_LEFT, &[command(Key::Z)], "Take back the last change")
        .not_in_page()
        .repeating();
pub(in crate::ui) const REDO: About = about(
    "Redo",
    icon::ARROW_U_UP_RIGHT,
    &[command_shift(Key::Z), command(Key::Y)],
    "Make that change again",
)
.not_in_page()
.repeating();
pub(in crate::ui) const DELETE: About = about(
    "Delete",
    icon::TRASH,
    &[key(Key::Delete), key(Key::Backspace)],
    "Delete the selected blocks",
)
.not_in_page();
pub(in crate::ui) const RUN_OR_PAUSE: About =
    about("Run or pause", icon::PLAY_PAUSE, &[key(Key::Space)], "Run or pause the simulation");
pub(in crate::ui) const PREVIOUS_BOUNCE: About = about(
    "Previous bounce",
    icon::SKIP_BACK,
    &[shift(Key::ArrowLeft)],
    "Go back to the last bounce",
)
.repeating();
pub(in crate::ui) const NEXT_BOUNCE: About =
    about("Next bounce", icon::SKIP_FORWARD, &[shift(Key::ArrowRight)], "Go on to the next bounce")
        .repeating();
pub(in crate::ui) const SLOWER: About =
    about("Slower", icon::REWIND, &[key(Key::OpenBracket)], "Slow the simulation down");
pub(in crate::ui) const FASTER: About =
    about("Faster", icon::FAST_FORWARD, &[key(Key::CloseBracket)], "Speed the simulation up");
pub(in crate::ui) const PREVIOUS_LEVEL: About =
    about("Previous level", icon::CARET_UP, &[key(Key::PageUp)], "Go to the level before this one")
        .repeating();
pub(in crate::ui) const NEXT_LEVEL: About =
    about("Next level", icon::CARET_DOWN, &[key(Key::PageDown)], "Go to the level after this one")
        .repeating();
pub(in crate::ui) const PLAY_OR_RETURN: About = about(
    "Play, or return to Design",
    icon::PLAY,
    &[key(Key::F5)],
    "Playing never changes the level",
)
.in_browser(&[command(Key::Enter)])
.not_in_page();
pub(in crate::ui) const EXPORT_SVG: About = about(
    "Export an SVG picture…",
    icon::FILE_SVG,
    &[],
    "Draw the level, or in the Lab the diagram",
);
pub(in crate::ui) const EXPORT_PNG: About = about(
    "Export a PNG picture…",
    icon::FILE_PNG,
    &[],
    "Draw the level, or in the Lab the diagram",
);
