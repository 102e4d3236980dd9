//! Everything that the user can ask for by name. Menus, buttons, tooltips and keys all read this list.

use eframe::egui::{self, Key, KeyboardShortcut, Modifiers};
use egui_phosphor::regular as icon;

use super::files::Outlet;
use super::panels::Tab;
use super::workspace::Workspace;
use crate::editor::{Arrangement, Axis, LevelChange, Shared, Tool};
use crate::exchange::ExportFormat;
use crate::picture::PictureFormat;

macro_rules! commands {
    ($($name:ident $(($($argument:tt)*))? => $label:literal, $icon:expr, $keys:expr, $hint:literal;)*) => {
        impl Command {
            pub const ALL: &[Self] = &[$(Self::$name $(($($argument)*))?,)*];

            pub fn about(self) -> About {
                const ABOUT: &[About] = &[$(About { label: $label, icon: $icon, keys: &$keys, hint: $hint },)*];
                ABOUT[Self::ALL.iter().position(|known| *known == self).unwrap_or_default()]
            }
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    New,
    NewSet(ExportFormat),
    Open,
    Import,
    Export(Outlet),
    Save,
    SaveAs,
    SaveReplay,
    OwnFileDialog,
    Quit,
    Undo,
    Redo,
    SelectAll,
    Delete,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Arrange(Arrangement),
    Levels(LevelChange),
    GiveToAll(Shared),
    AddLevelsFromFile,
    SplitPack,
    TestPack,
    ShowPanel(Tab),
    ToggleMirror,
    ShowPalette,
    LargerInterface,
    SmallerInterface,
    Use(Tool),
    ZoomIn,
    ZoomOut,
    Fit,
    ToggleGrid,
    TogglePath,
    ToggleTheme,
    RunOrPause,
    Restart,
    StepBack,
    StepForward,
    PreviousBounce,
    NextBounce,
    Slower,
    Faster,
    PreviousLevel,
    NextLevel,
    Show(Workspace),
    PlayOrReturn,
    NewLesson,
    LevelInLab,
    EditLesson,
    ResetScene,
    Reveal,
    PreviousStep,
    NextStep,
    PauseOnBounce,
    Projector,
    Enlarge,
    Retry,
    Watch,
    Remix,
    ReduceMotion,
    ShowShortcuts,
    ShowAbout,
}

#[derive(Clone, Copy)]
pub(super) struct About {
    pub label: &'static str,
    pub icon: &'static str,
    /// The first is the one that is shown.
    pub keys: &'static [KeyboardShortcut],
    pub hint: &'static str,
}

const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn command_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

commands! {
    New => "New level", icon::FILE_PLUS, [command(Key::N)], "Start an empty level";
    Open => "Open…", icon::FOLDER_OPEN, [command(Key::O)], "Open a level, a pack, a replay, an LBreakout or KBreakout set, a map, a grid or a picture";
    Import => "Import…", icon::DOWNLOAD_SIMPLE, [], "Make levels of Tiled maps, LDtk projects, text, CSV or JSON grids, or pictures, several at once";
    NewSet(ExportFormat::Lbreakout) => "New LBreakout set", icon::FILE_PLUS, [], "Start a pack with LBreakout's field, bricks and bonuses";
    NewSet(ExportFormat::Kbreakout) => "New KBreakout set", icon::FILE_PLUS, [], "Start a pack with KBreakout's field, bricks and gifts";
    Export(Outlet::Levels(ExportFormat::Lbreakout)) => "Export an LBreakout set…", icon::EXPORT, [], "Write every level for LBreakout2 or LBreakoutHD";
    Export(Outlet::Levels(ExportFormat::Kbreakout)) => "Export a KBreakout set…", icon::EXPORT, [], "Write every level for KBreakout";
    Export(Outlet::Levels(ExportFormat::Tmx)) => "Export a Tiled map…", icon::EXPORT, [], "Write this level as .tmx, with its tileset's picture";
    Export(Outlet::Levels(ExportFormat::Json)) => "Export JSON…", icon::BRACKETS_CURLY, [], "Write everything as JSON, for engines in other languages";
    Export(Outlet::Picture(PictureFormat::Svg)) => "Export an SVG picture…", icon::FILE_SVG, [], "Draw the level, or in the Lab the diagram";
    Export(Outlet::Picture(PictureFormat::Png)) => "Export a PNG picture…", icon::FILE_PNG, [], "Draw the level, or in the Lab the diagram";
    Save => "Save", icon::FLOPPY_DISK, [command(Key::S)], "Save to its file";
    SaveAs => "Save as…", icon::FLOPPY_DISK_BACK, [command_shift(Key::S)], "Save to another file, as RON or JSON";
    SaveReplay => "Save replay…", icon::FILM_STRIP, [command_shift(Key::R)], "Save this run, from its start to this moment";
    OwnFileDialog => "Use Carom’s file dialog", icon::APP_WINDOW, [], "Choose files in Carom's own dialog, where the desktop's does not work";
    Quit => "Quit", icon::SIGN_OUT, [command(Key::Q)], "Close Carom";
    Undo => "Undo", icon::ARROW_U_UP_LEFT, [command(Key::Z)], "Take back the last change";
    Redo => "Redo", icon::ARROW_U_UP_RIGHT, [command_shift(Key::Z), command(Key::Y)], "Make that change again";
    SelectAll => "Select all", icon::SELECTION_ALL, [command(Key::A)], "Select every block";
    Delete => "Delete", icon::TRASH, [key(Key::Delete), key(Key::Backspace)], "Delete the selected blocks";
    Use(Tool::Select) => "Select", icon::CURSOR, [key(Key::V)], "Select, move, resize and rotate blocks";
    Use(Tool::Brush) => "Brush", icon::PENCIL_SIMPLE, [key(Key::B)], "Paint blocks of the chosen kind";
    Use(Tool::Eraser) => "Eraser", icon::ERASER, [key(Key::E)], "Erase blocks";
    Use(Tool::Line) => "Line", icon::LINE_SEGMENT, [key(Key::L)], "Drag a straight line of blocks";
    Use(Tool::Rectangle) => "Rectangle of blocks", icon::RECTANGLE, [key(Key::U)], "Drag a rectangle of blocks";
    Use(Tool::Ellipse) => "Ellipse", icon::CIRCLE, [key(Key::O)], "Drag an ellipse of blocks";
    Use(Tool::Arc) => "Arc or ring", icon::CIRCLE_DASHED, [key(Key::C)], "Drag from a centre to lay blocks that follow a circle";
    Use(Tool::Fill) => "Fill", icon::PAINT_BUCKET, [key(Key::K)], "Fill an empty area, or one of a single kind";
    Use(Tool::Eyedropper) => "Eyedropper", icon::EYEDROPPER, [key(Key::I)], "Pick a block's kind to paint with";
    Use(Tool::Stamp) => "Stamp", icon::STAMP, [key(Key::S)], "Lay copies of the selected blocks";
    Use(Tool::PowerUp) => "Power-up brush", icon::STAR, [key(Key::Y)], "Give blocks a drop";
    ToggleMirror => "Mirror left and right", icon::FLIP_HORIZONTAL, [key(Key::M)], "Repeat what you draw on the other side of the field";
    Cut => "Cut", icon::SCISSORS, [command(Key::X)], "Move the selected blocks to the clipboard";
    Copy => "Copy", icon::COPY, [command(Key::C)], "Copy the selected blocks, with their kinds and power-ups";
    Paste => "Paste", icon::CLIPBOARD, [command(Key::V)], "Add the blocks on the clipboard";
    Duplicate => "Duplicate", icon::COPY_SIMPLE, [command(Key::D)], "Add a copy of the selected blocks";
    Arrange(Arrangement::Flip(Axis::X)) => "Flip left to right", icon::FLIP_HORIZONTAL, [shift(Key::H)], "Mirror the selection sideways";
    Arrange(Arrangement::Flip(Axis::Y)) => "Flip top to bottom", icon::FLIP_VERTICAL, [shift(Key::V)], "Mirror the selection upside down";
    Arrange(Arrangement::AlignLow(Axis::X)) => "Align left", icon::ALIGN_LEFT, [], "Line up the selected blocks' left edges";
    Arrange(Arrangement::AlignMiddle(Axis::X)) => "Align centres", icon::ALIGN_CENTER_HORIZONTAL, [], "Put the selected blocks in one column";
    Arrange(Arrangement::AlignHigh(Axis::X)) => "Align right", icon::ALIGN_RIGHT, [], "Line up the selected blocks' right edges";
    Arrange(Arrangement::AlignHigh(Axis::Y)) => "Align top", icon::ALIGN_TOP, [], "Line up the selected blocks' tops";
    Arrange(Arrangement::AlignMiddle(Axis::Y)) => "Align middles", icon::ALIGN_CENTER_VERTICAL, [], "Put the selected blocks in one row";
    Arrange(Arrangement::AlignLow(Axis::Y)) => "Align bottom", icon::ALIGN_BOTTOM, [], "Line up the selected blocks' bottoms";
    Arrange(Arrangement::Distribute(Axis::X)) => "Distribute across", icon::ARROWS_OUT_LINE_HORIZONTAL, [], "Space the selected blocks evenly from left to right";
    Arrange(Arrangement::Distribute(Axis::Y)) => "Distribute down", icon::ARROWS_OUT_LINE_VERTICAL, [], "Space the selected blocks evenly from top to bottom";
    Levels(LevelChange::Add) => "Add a level", icon::PLUS, [command_shift(Key::N)], "Add an empty level with this one's settings to the pack";
    Levels(LevelChange::Duplicate) => "Duplicate the level", icon::COPY_SIMPLE, [command_shift(Key::D)], "Add a copy of this level to the pack";
    Levels(LevelChange::Delete) => "Delete the level", icon::TRASH, [], "Take this level out of the pack";
    Levels(LevelChange::MoveUp) => "Move the level up", icon::ARROW_UP, [command(Key::PageUp)], "Make it earlier in the pack";
    Levels(LevelChange::MoveDown) => "Move the level down", icon::ARROW_DOWN, [command(Key::PageDown)], "Make it later in the pack";
    GiveToAll(Shared::Paddle) => "Apply the paddle to all…", icon::STACK, [], "Give every level of the pack this one's paddle";
    GiveToAll(Shared::Matrix) => "Apply the layers to all…", icon::STACK, [], "Give every level of the pack this one's matrix and debris";
    GiveToAll(Shared::Rules) => "Apply the rules to all…", icon::STACK, [], "Give every level of the pack this one's rules and ball";
    GiveToAll(Shared::Kinds) => "Apply the kinds to all…", icon::STACK, [], "Give every level of the pack this one's kinds, or some of them";
    GiveToAll(Shared::PowerUps) => "Apply the power-ups to all…", icon::STACK, [], "Give every level of the pack this one's power-ups and tables";
    AddLevelsFromFile => "Merge level files…", icon::FILES, [], "Add the levels in some files to this pack";
    SplitPack => "Split into level files…", icon::EXPORT, [], "Write each level of the pack to a file of its own in a folder";
    TestPack => "Test every level", icon::STACK, [], "Playtest the whole pack with bots, and plot its difficulty";
    ShowPanel(Tab::Blocks) => "Blocks panel", icon::WALL, [], "The chosen kind, the selected blocks and the grid";
    ShowPanel(Tab::Paddle) => "Paddle panel", icon::RAINBOW, [], "The paddle's parts, and where it sends the ball";
    ShowPanel(Tab::Layers) => "Layers panel", icon::STACK_SIMPLE, [], "What collides with what, and how debris flies";
    ShowPanel(Tab::PowerUps) => "Power-ups panel", icon::STAR, [], "What power-ups do, and which blocks drop them";
    ShowPanel(Tab::Angles) => "Angles panel", icon::ANGLE, [], "The clamp, the bounce rule and the loop guard";
    ShowPanel(Tab::World) => "World panel", icon::GLOBE_SIMPLE, [], "The field, the ball, detection and clean-up";
    ShowPanel(Tab::Playtest) => "Playtest panel", icon::ROBOT, [], "How bots fare in this level, and what they find wrong";
    ShowPalette => "Find a command…", icon::MAGNIFYING_GLASS, [command(Key::K), command_shift(Key::P)], "Search every command by name";
    LargerInterface => "Larger interface", icon::TEXT_AA, [command(Key::Plus), command(Key::Equals)], "Scale the whole window up";
    SmallerInterface => "Smaller interface", icon::TEXT_AA, [command(Key::Minus)], "Scale the whole window down";
    Use(Tool::Paddle) => "Take the paddle", icon::GAME_CONTROLLER, [key(Key::P)], "Play with the mouse";
    ZoomIn => "Zoom in", icon::MAGNIFYING_GLASS_PLUS, [key(Key::Plus), key(Key::Equals)], "Look closer";
    ZoomOut => "Zoom out", icon::MAGNIFYING_GLASS_MINUS, [key(Key::Minus)], "Look from further away";
    Fit => "Fit the field", icon::CORNERS_OUT, [key(Key::F)], "Show the whole field";
    ToggleGrid => "Show the grid", icon::GRID_FOUR, [key(Key::G)], "Show or hide the snapping grid";
    TogglePath => "Show the predicted path", icon::PATH, [key(Key::T)], "Show or hide where the ball will go";
    ToggleTheme => "Light theme", icon::SUN, [], "Switch between the dark and the light theme";
    RunOrPause => "Run or pause", icon::PLAY_PAUSE, [key(Key::Space)], "Run or pause the simulation";
    Restart => "Restart", icon::ARROW_COUNTER_CLOCKWISE, [key(Key::R)], "Play the level from its start";
    StepBack => "Step back", icon::CARET_LEFT, [key(Key::Comma)], "Go back one step";
    StepForward => "Step forward", icon::CARET_RIGHT, [key(Key::Period)], "Go on one step";
    PreviousBounce => "Previous bounce", icon::SKIP_BACK, [shift(Key::ArrowLeft)], "Go back to the last bounce";
    NextBounce => "Next bounce", icon::SKIP_FORWARD, [shift(Key::ArrowRight)], "Go on to the next bounce";
    Slower => "Slower", icon::REWIND, [key(Key::OpenBracket)], "Slow the simulation down";
    Faster => "Faster", icon::FAST_FORWARD, [key(Key::CloseBracket)], "Speed the simulation up";
    PreviousLevel => "Previous level", icon::CARET_UP, [key(Key::PageUp)], "Go to the level before this one";
    NextLevel => "Next level", icon::CARET_DOWN, [key(Key::PageDown)], "Go to the level after this one";
    Show(Workspace::Design) => "Design", icon::PENCIL_RULER, [command(Key::Num1)], "Draw and tune levels";
    Show(Workspace::Lab) => "Lab", icon::FLASK, [command(Key::Num2)], "Lessons on reflection, with every angle measured";
    Show(Workspace::Play) => "Play", icon::GAME_CONTROLLER, [command(Key::Num3)], "Play the open level or pack";
    PlayOrReturn => "Play, or return to Design", icon::PLAY, [key(Key::F5)], "Playing never changes the level";
    NewLesson => "New lesson", icon::FILE_PLUS, [command(Key::N)], "Start a lesson with one mirror and one ball";
    LevelInLab => "Lesson from the open level", icon::FLASK, [], "Measure the level that is open in Design, as a copy";
    EditLesson => "Edit the lesson", icon::PENCIL_SIMPLE, [key(Key::E)], "Change its words and its scenes, to save as your own";
    Export(Outlet::Table) => "Export the table as CSV…", icon::FILE_CSV, [], "Write every bounce's measurements, for a spreadsheet";
    ResetScene => "Reset", icon::ARROW_COUNTER_CLOCKWISE, [key(Key::R)], "Put this step back as the lesson has it";
    Reveal => "Reveal", icon::EYE, [key(Key::Enter)], "Show the answer, and any path that is hidden";
    PreviousStep => "Back", icon::ARROW_LEFT, [key(Key::PageUp), key(Key::ArrowLeft)], "Go to the step before, or the lesson before";
    NextStep => "Next", icon::ARROW_RIGHT, [key(Key::PageDown), key(Key::ArrowRight)], "Go to the next step, or the next lesson";
    PauseOnBounce => "Pause on each bounce", icon::HAND_PALM, [key(Key::B)], "Stop the ball whenever it bounces";
    Projector => "Projector mode", icon::PROJECTOR_SCREEN, [key(Key::F11)], "Full screen, light and large";
    Enlarge => "Enlarge", icon::ARROWS_OUT, [key(Key::D)], "Hide the lesson's panel, and give the diagram its room";
    Retry => "Retry", icon::ARROW_COUNTER_CLOCKWISE, [key(Key::R)], "Start the level again at once";
    Watch => "Watch a replay…", icon::FILM_STRIP, [], "Open a game that someone has saved";
    Remix => "Remix a copy", icon::PENCIL_RULER, [], "Change a copy in Design; the original file is not touched";
    ReduceMotion => "Reduced motion", icon::WAVES, [], "Play with no trails, flashes, cracks, flying debris or shake";
    ShowShortcuts => "Mouse and keys", icon::KEYBOARD, [key(Key::F1)], "List every shortcut";
    ShowAbout => "About Carom", icon::INFO, [], "Show the version and the licence";
}

impl Command {
    pub fn belongs_in(self, workspace: Workspace) -> bool {
        use Command::*;
        use Workspace::{Design, Lab, Play};
        let places: &[Workspace] = match self {
            Open | Quit | Show(_) | ShowPalette | ShowShortcuts | ShowAbout | LargerInterface
            | SmallerInterface | ToggleTheme | OwnFileDialog => &[Design, Lab, Play],
            Save
            | SaveAs
            | Undo
            | Redo
            | RunOrPause
            | PreviousBounce
            | NextBounce
            | Slower
            | Faster
            | Delete
            | Export(Outlet::Picture(_)) => &[Design, Lab],
            PlayOrReturn | SaveReplay | PreviousLevel | NextLevel => &[Design, Play],
            NewLesson
            | LevelInLab
            | EditLesson
            | Export(Outlet::Table)
            | ResetScene
            | Reveal
            | PreviousStep
            | NextStep
            | PauseOnBounce
            | Enlarge
            | Projector => &[Lab],
            Retry | Watch | Remix | ReduceMotion => &[Play],
            _ => &[Design],
        };
        places.contains(&workspace)
    }

    pub fn keys_text(self, ctx: &egui::Context) -> String {
        let names = egui::ModifierNames::NAMES;
        let shortcut = self.about().keys.first();
        let text =
            shortcut.map(|shortcut| shortcut.format(&names, ctx.os().is_mac())).unwrap_or_default();
        let symbols = [
            ("Comma", ","),
            ("Period", "."),
            ("OpenBracket", "["),
            ("CloseBracket", "]"),
            ("Plus", "+"),
            ("Minus", "−"),
        ];
        symbols.into_iter().fold(text, |text, (name, symbol)| text.replace(name, symbol))
    }

    pub fn tooltip(self, ctx: &egui::Context) -> String {
        let (hint, keys) = (self.about().hint, self.keys_text(ctx));
        if keys.is_empty() { hint.into() } else { format!("{hint}  ({keys})") }
    }

    /// Whether holding its key does it again and again.
    fn repeats(self) -> bool {
        use Command::*;
        matches!(
            self,
            Undo | Redo
                | ZoomIn
                | ZoomOut
                | StepBack
                | StepForward
                | PreviousBounce
                | NextBounce
                | PreviousLevel
                | NextLevel
        )
    }

    /// Takes the keys that are commands out of the input. While the user types, the text keeps most.
    pub fn take_pressed(ctx: &egui::Context, workspace: Workspace) -> Vec<Self> {
        let is_typing = ctx.text_edit_focused();
        let is_allowed = |command: &Self| {
            !is_typing
                || matches!(
                    command,
                    Self::New
                        | Self::Open
                        | Self::Save
                        | Self::SaveAs
                        | Self::Quit
                        | Self::ShowPalette
                )
        };
        let mut pressed = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                // The window turns these shortcuts into events of their own.
                if !is_typing && matches!(event, egui::Event::Cut | egui::Event::Copy) {
                    pressed.push(if *event == egui::Event::Cut { Self::Cut } else { Self::Copy });
                }
                let egui::Event::Key { key, pressed: true, modifiers, repeat, .. } = *event else {
                    return true;
                };
                let matches = |shortcut: &KeyboardShortcut| {
                    // Some keyboards need Shift for a plus or a bracket.
                    let is_symbol = key.symbol_or_name().chars().all(|c| c.is_ascii_punctuation());
                    let modifiers = Modifiers { shift: modifiers.shift && !is_symbol, ..modifiers };
                    shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers)
                };
                let found = Self::ALL
                    .iter()
                    .copied()
                    .filter(|command| is_allowed(command) && command.belongs_in(workspace))
                    .find(|command| command.about().keys.iter().any(matches));
                pressed.extend(found.filter(|command| !repeat || command.repeats()));
                found.is_none()
            });
        });
        if is_typing && !pressed.is_empty() {
            // What has been typed takes effect first, so that a save includes it.
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
        pressed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key_or_a_label() {
        for (index, command) in Command::ALL.iter().enumerate() {
            for other in &Command::ALL[..index] {
                let (ours, theirs) = (command.about(), other.about());
                let are_together = Workspace::ALL
                    .iter()
                    .any(|&place| command.belongs_in(place) && other.belongs_in(place));
                assert!(
                    ours.label != theirs.label
                        && (!are_together
                            || ours.keys.iter().all(|key| !theirs.keys.contains(key))),
                    "{command:?}, {other:?}"
                );
            }
        }
    }
}
