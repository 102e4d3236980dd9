//! Design's commands: their words and keys, when they can be used, and what they do.

use eframe::egui::{self, Key};

use super::exports;
use super::viewport::Viewport;
use crate::documents::{Aim, Document, Draft, Intent, Payload, Purpose, Subject};
use crate::editor::{
    Arrangement, Axis, Choice, LevelChange, Session, Shared, Tool, examples, sharing,
};
use crate::exchange::{self, Contents, ExportFormat};
use crate::picture::PictureFormat;
use crate::ui::commands::{
    CommandSet, State, Workspace, about, alt, command, command_shift, command_table, key, shared,
    shift,
};
use crate::ui::preferences::{Preferences, Tab};
use crate::ui::theme::icon;
use crate::ui::widgets::{faster, slower};
use crate::ui::workspace::{Common, Errand};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum DesignCommand {
    New,
    NewSet(ExportFormat),
    Open,
    Import,
    ExportLevels(ExportFormat),
    ExportPicture(PictureFormat),
    Save,
    SaveAs,
    SaveReplay,
    Undo,
    Redo,
    SelectAll,
    Delete,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Group,
    Ungroup,
    TurnRing,
    Arrange(Arrangement),
    Levels(LevelChange),
    ShareIdentical,
    GiveToAll(Shared),
    AddLevelsFromFile,
    SplitPack,
    TestPack,
    ShowPanel(Tab),
    ToggleMirror,
    Use(Tool),
    ZoomIn,
    ZoomOut,
    Fit,
    ToggleGrid,
    TogglePath,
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
    PlayOrReturn,
}

command_table! {
    DesignCommand {
        New => about("New level", icon::FILE_PLUS, &[command(Key::N)], "Start an empty level").in_browser(&[alt(Key::N)]).even_while_typing();
        Open => shared::OPEN;
        Import => about("Import…", icon::DOWNLOAD_SIMPLE, &[], "Make levels of Tiled maps, LDtk projects, text, CSV or JSON grids, or pictures, several at once");
        NewSet(ExportFormat::Lbreakout) => about("New LBreakout set", icon::FILE_PLUS, &[], "Start a pack with LBreakout's field, bricks and bonuses");
        NewSet(ExportFormat::Kbreakout) => about("New KBreakout set", icon::FILE_PLUS, &[], "Start a pack with KBreakout's field, bricks and gifts");
        ExportLevels(ExportFormat::Lbreakout) => about("Export an LBreakout set…", icon::EXPORT, &[], "Write every level for LBreakout2 or LBreakoutHD");
        ExportLevels(ExportFormat::Kbreakout) => about("Export a KBreakout set…", icon::EXPORT, &[], "Write every level for KBreakout");
        ExportLevels(ExportFormat::Tmx) => about("Export a Tiled map…", icon::EXPORT, &[], "Write this level as .tmx, with its tileset's picture");
        ExportLevels(ExportFormat::Json) => about("Export JSON…", icon::BRACKETS_CURLY, &[], "Write everything as JSON, for engines in other languages");
        ExportPicture(PictureFormat::Svg) => shared::EXPORT_SVG;
        ExportPicture(PictureFormat::Png) => shared::EXPORT_PNG;
        Save => shared::SAVE;
        SaveAs => shared::SAVE_AS;
        SaveReplay => shared::SAVE_REPLAY;
        Undo => shared::UNDO;
        Redo => shared::REDO;
        SelectAll => about("Select all", icon::SELECTION_ALL, &[command(Key::A)], "Select every block and zone");
        Delete => shared::DELETE;
        Use(Tool::Select) => about("Select", icon::CURSOR, &[key(Key::V)], "Select, move, resize and rotate blocks");
        Use(Tool::Brush) => about("Brush", icon::PENCIL_SIMPLE, &[key(Key::B)], "Paint blocks of the chosen kind");
        Use(Tool::Eraser) => about("Eraser", icon::ERASER, &[key(Key::E)], "Erase blocks");
        Use(Tool::Line) => about("Line", icon::LINE_SEGMENT, &[key(Key::L)], "Drag a straight line of blocks");
        Use(Tool::Rectangle) => about("Rectangle of blocks", icon::RECTANGLE, &[key(Key::U)], "Drag a rectangle of blocks");
        Use(Tool::Ellipse) => about("Ellipse", icon::CIRCLE, &[key(Key::O)], "Drag an ellipse of blocks");
        Use(Tool::Arc) => about("Arc or ring", icon::CIRCLE_DASHED, &[key(Key::C)], "Drag from a centre to lay blocks that follow a circle");
        Use(Tool::Fill) => about("Fill", icon::PAINT_BUCKET, &[key(Key::K)], "Fill an empty area, or one of a single kind");
        Use(Tool::Eyedropper) => about("Eyedropper", icon::EYEDROPPER, &[key(Key::I)], "Pick a block's kind to paint with");
        Use(Tool::Stamp) => about("Stamp", icon::STAMP, &[key(Key::S)], "Lay copies of the selected blocks");
        Use(Tool::PowerUp) => about("Power-up brush", icon::STAR, &[key(Key::Y)], "Give blocks a drop");
        Use(Tool::Curve) => about("Curved wall", icon::BEZIER_CURVE, &[key(Key::J)], "Drag one smooth wall from end to end");
        Use(Tool::Zone) => about("Zone", icon::WIND, &[key(Key::Z)], "Drag an area that pushes or attracts the ball, or sets off a trigger");
        Use(Tool::Portal) => about("Portal", icon::SPIRAL, &[key(Key::X)], "Drag from a portal's entrance to its exit");
        ToggleMirror => about("Mirror left and right", icon::FLIP_HORIZONTAL, &[key(Key::M)], "Repeat what you draw on the other side of the field");
        Cut => about("Cut", icon::SCISSORS, &[command(Key::X)], "Move the selected blocks to the clipboard");
        Copy => about("Copy", icon::COPY, &[command(Key::C)], "Copy the selected blocks, with their kinds and power-ups");
        Paste => about("Paste", icon::CLIPBOARD, &[command(Key::V)], "Add the blocks on the clipboard");
        Duplicate => about("Duplicate", icon::COPY_SIMPLE, &[command(Key::D)], "Add a copy of the selected blocks");
        Group => about("Group", icon::BOUNDING_BOX, &[command(Key::G)], "Make the selection move, come and go as one");
        Ungroup => about("Ungroup", icon::SELECTION_SLASH, &[command_shift(Key::G)], "Take the selected group apart");
        TurnRing => about("Make this ring turn", icon::ARROWS_CLOCKWISE, &[shift(Key::R)], "Group the selection, and spin it about its centre");
        Arrange(Arrangement::CentreInField) => about("Centre in field", icon::ARROWS_IN_LINE_HORIZONTAL, &[shift(Key::C)], "Put the selection, or else the whole layout, half-way between the walls");
        Arrange(Arrangement::Flip(Axis::X)) => about("Flip left to right", icon::FLIP_HORIZONTAL, &[shift(Key::H)], "Mirror the selection sideways");
        Arrange(Arrangement::Flip(Axis::Y)) => about("Flip top to bottom", icon::FLIP_VERTICAL, &[shift(Key::V)], "Mirror the selection upside down");
        Arrange(Arrangement::AlignLow(Axis::X)) => about("Align left", icon::ALIGN_LEFT, &[], "Line up the selected blocks' left edges");
        Arrange(Arrangement::AlignMiddle(Axis::X)) => about("Align centres", icon::ALIGN_CENTER_HORIZONTAL, &[], "Put the selected blocks in one column");
        Arrange(Arrangement::AlignHigh(Axis::X)) => about("Align right", icon::ALIGN_RIGHT, &[], "Line up the selected blocks' right edges");
        Arrange(Arrangement::AlignHigh(Axis::Y)) => about("Align top", icon::ALIGN_TOP, &[], "Line up the selected blocks' tops");
        Arrange(Arrangement::AlignMiddle(Axis::Y)) => about("Align middles", icon::ALIGN_CENTER_VERTICAL, &[], "Put the selected blocks in one row");
        Arrange(Arrangement::AlignLow(Axis::Y)) => about("Align bottom", icon::ALIGN_BOTTOM, &[], "Line up the selected blocks' bottoms");
        Arrange(Arrangement::Distribute(Axis::X)) => about("Distribute across", icon::ARROWS_OUT_LINE_HORIZONTAL, &[], "Space the selected blocks evenly from left to right");
        Arrange(Arrangement::Distribute(Axis::Y)) => about("Distribute down", icon::ARROWS_OUT_LINE_VERTICAL, &[], "Space the selected blocks evenly from top to bottom");
        Levels(LevelChange::Add) => about("Add a level", icon::PLUS, &[command_shift(Key::N)], "Add an empty level with this one's settings to the pack").in_browser(&[alt(Key::L)]);
        Levels(LevelChange::Duplicate) => about("Duplicate the level", icon::COPY_SIMPLE, &[command_shift(Key::D)], "Add a copy of this level to the pack");
        Levels(LevelChange::Delete) => about("Delete the level", icon::TRASH, &[], "Take this level out of the pack");
        Levels(LevelChange::MoveUp) => about("Move the level up", icon::ARROW_UP, &[command(Key::PageUp)], "Make it earlier in the pack").in_browser(&[alt(Key::PageUp)]);
        Levels(LevelChange::MoveDown) => about("Move the level down", icon::ARROW_DOWN, &[command(Key::PageDown)], "Make it later in the pack").in_browser(&[alt(Key::PageDown)]);
        ShareIdentical => about("Share what is identical", icon::LINK, &[], "Hold once, for all levels, each kind, power-up, table, paddle and rule that they have in common");
        GiveToAll(Shared::Paddle) => about("Apply the paddle to all…", icon::STACK, &[], "Give every level of the pack this one's paddle");
        GiveToAll(Shared::Matrix) => about("Apply the layers to all…", icon::STACK, &[], "Give every level of the pack this one's matrix and debris");
        GiveToAll(Shared::Rules) => about("Apply the rules to all…", icon::STACK, &[], "Give every level of the pack this one's rules and ball");
        GiveToAll(Shared::Kinds) => about("Apply the kinds to all…", icon::STACK, &[], "Give every level of the pack this one's kinds, or some of them");
        GiveToAll(Shared::PowerUps) => about("Apply the power-ups to all…", icon::STACK, &[], "Give every level of the pack this one's power-ups and tables");
        AddLevelsFromFile => about("Merge level files…", icon::FILES, &[], "Add the levels in some files to this pack");
        SplitPack => about("Split into level files…", icon::EXPORT, &[], "Write each level of the pack to a file of its own in a folder");
        TestPack => about("Test every level", icon::STACK, &[], "Playtest the whole pack with bots, and plot its difficulty");
        ShowPanel(Tab::Blocks) => about("Blocks panel", icon::WALL, &[], "The chosen kind, the selected blocks and the grid");
        ShowPanel(Tab::Paddle) => about("Paddle panel", icon::RAINBOW, &[], "The paddle's parts, and where it sends the ball");
        ShowPanel(Tab::Layers) => about("Layers panel", icon::STACK_SIMPLE, &[], "What collides with what, and how debris flies");
        ShowPanel(Tab::PowerUps) => about("Power-ups panel", icon::STAR, &[], "What power-ups do, and which blocks drop them");
        ShowPanel(Tab::Triggers) => about("Triggers panel", icon::LIGHTNING, &[], "What the level does when something happens");
        ShowPanel(Tab::Angles) => about("Angles panel", icon::ANGLE, &[], "The clamp, the bounce rule and the loop guard");
        ShowPanel(Tab::World) => about("World panel", icon::GLOBE_SIMPLE, &[], "The field, the ball, detection and clean-up");
        ShowPanel(Tab::Playtest) => about("Playtest panel", icon::ROBOT, &[], "How bots fare in this level, and what they find wrong");
        Use(Tool::Paddle) => about("Take the paddle", icon::GAME_CONTROLLER, &[key(Key::P)], "Play with the mouse");
        ZoomIn => about("Zoom in", icon::MAGNIFYING_GLASS_PLUS, &[key(Key::Plus), key(Key::Equals)], "Look closer").repeating();
        ZoomOut => about("Zoom out", icon::MAGNIFYING_GLASS_MINUS, &[key(Key::Minus)], "Look from further away").repeating();
        Fit => about("Fit the field", icon::CORNERS_OUT, &[key(Key::F)], "Show the whole field");
        ToggleGrid => about("Show the grid", icon::GRID_FOUR, &[key(Key::G)], "Show or hide the snapping grid");
        TogglePath => about("Show the predicted path", icon::PATH, &[key(Key::T)], "Show or hide where the ball will go");
        RunOrPause => shared::RUN_OR_PAUSE;
        Restart => about("Restart", icon::ARROW_COUNTER_CLOCKWISE, &[key(Key::R)], "Play the level from its start");
        StepBack => about("Step back", icon::CARET_LEFT, &[key(Key::Comma)], "Go back one step").repeating();
        StepForward => about("Step forward", icon::CARET_RIGHT, &[key(Key::Period)], "Go on one step").repeating();
        PreviousBounce => shared::PREVIOUS_BOUNCE;
        NextBounce => shared::NEXT_BOUNCE;
        Slower => shared::SLOWER;
        Faster => shared::FASTER;
        PreviousLevel => shared::PREVIOUS_LEVEL;
        NextLevel => shared::NEXT_LEVEL;
        PlayOrReturn => shared::PLAY_OR_RETURN;
    }
    unlisted Self::ExportLevels(ExportFormat::Ron) | Self::NewSet(_)
}

impl DesignCommand {
    pub(super) fn state(self, session: &Session, preferences: &Preferences) -> State {
        let (document, selected) = (&session.document, session.selection().len());
        let (place, levels) = (document.page(), document.draft().levels.len());
        match self {
            Self::Undo => State::enabled_if(document.undo_name().is_some()),
            Self::Redo => State::enabled_if(document.redo_name().is_some()),
            Self::Delete
            | Self::Cut
            | Self::Copy
            | Self::Duplicate
            | Self::Group
            | Self::TurnRing
            | Self::Arrange(Arrangement::Flip(_)) => {
                State::enabled_if(!session.selection().is_empty())
            }
            Self::Ungroup => State::enabled_if(session.selection().group().is_some()),
            Self::Arrange(Arrangement::CentreInField) => State::ENABLED,
            Self::Arrange(_) => State::enabled_if(selected > 1),
            Self::Levels(LevelChange::Delete)
            | Self::ShareIdentical
            | Self::GiveToAll(_)
            | Self::SplitPack
            | Self::TestPack => State::enabled_if(levels > 1),
            Self::PreviousLevel | Self::Levels(LevelChange::MoveUp) => State::enabled_if(place > 0),
            Self::NextLevel | Self::Levels(LevelChange::MoveDown) => {
                State::enabled_if(place + 1 < levels)
            }
            Self::Use(tool) => State {
                is_enabled: tool != Tool::Paddle || session.level().paddle.is_some(),
                is_on: session.tools.active == tool,
            },
            Self::ToggleMirror => State::switch(session.tools.symmetry.left_right),
            Self::ShowPanel(tab) => State::switch(preferences.tab == tab),
            Self::ToggleGrid => State::switch(preferences.shows_grid),
            Self::TogglePath => State::switch(preferences.shows_path),
            Self::New
            | Self::NewSet(_)
            | Self::Open
            | Self::Import
            | Self::ExportLevels(_)
            | Self::ExportPicture(_)
            | Self::Save
            | Self::SaveAs
            | Self::SaveReplay
            | Self::SelectAll
            | Self::Paste
            | Self::Levels(LevelChange::Add | LevelChange::Duplicate)
            | Self::AddLevelsFromFile
            | Self::ZoomIn
            | Self::ZoomOut
            | Self::Fit
            | Self::RunOrPause
            | Self::Restart
            | Self::StepBack
            | Self::StepForward
            | Self::PreviousBounce
            | Self::NextBounce
            | Self::Slower
            | Self::Faster
            | Self::PlayOrReturn => State::ENABLED,
        }
    }

    /// Undo and Redo name their change.
    pub(super) fn label(self, document: &Document) -> String {
        let changes = [(Self::Undo, document.undo_name()), (Self::Redo, document.redo_name())];
        let change =
            changes.into_iter().find(|(command, _)| *command == self).and_then(|(_, name)| name);
        change
            .map_or(self.about().label.into(), |change| format!("{}: {change}", self.about().label))
    }

    pub(super) fn perform(
        self,
        session: &mut Session,
        viewport: &mut Viewport,
        common: &mut Common,
    ) {
        let (run, files) = (&mut session.run, &mut common.files);
        match self {
            Self::New => {
                files.request(Intent::Pack(Document::of_level(examples::blank_level()).into()))
            }
            Self::NewSet(format) => {
                let pack = exchange::empty_level_for(format).unwrap_or_default().into();
                let mut draft = Draft::new(Contents::Pack(pack));
                sharing::share_identical(&mut draft);
                files.request(Intent::Pack(Document::new(draft).into()));
            }
            Self::Open => files.request(Intent::ChooseAndOpen),
            Self::Import => files.choose(Purpose::Import(Aim::Import)),
            Self::AddLevelsFromFile => files.choose(Purpose::Import(Aim::Add)),
            Self::SplitPack => files.choose(Purpose::Split),
            Self::ExportLevels(format) => {
                files.choose(Purpose::Export(exports::levels(session, format, &common.host)))
            }
            Self::ExportPicture(format) => {
                let exporter = exports::picture(session, format, common);
                common.files.choose(Purpose::Export(exporter));
            }
            Self::Save => files.save(Subject::Pack),
            Self::SaveAs => files.choose(Purpose::Save(Payload::Document(Subject::Pack, None))),
            Self::SaveReplay => exports::save_replay(session, common),
            Self::Undo => session.with_document(Document::undo),
            Self::Redo => session.with_document(Document::redo),
            Self::SelectAll => {
                session.tools.active = Tool::Select;
                let (level, all) = (session.level(), |_: &_| true);
                let zones = level.zones.names().map(String::from).collect();
                session.choose(Choice::Things(
                    level.blocks.ids_where(all).into_iter().collect(),
                    zones,
                ));
            }
            Self::Delete => session.delete_selected(),
            Self::Use(tool) => {
                let gives_paddle_back =
                    (tool, session.tools.active) == (Tool::Paddle, Tool::Paddle);
                session.take_tool(if gives_paddle_back { Tool::Select } else { tool });
                if matches!(tool, Tool::Curve | Tool::Zone | Tool::Portal) {
                    common.preferences.tab = Tab::Blocks;
                }
                session.run.controls = None;
                session.run.paused &= session.tools.active != Tool::Paddle;
            }
            Self::Cut => {
                common.ctx.copy_text(session.copy());
                session.delete_selected();
            }
            Self::Copy => common.ctx.copy_text(session.copy()),
            Self::Paste => common.ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Self::Duplicate => session.duplicate(),
            Self::Group => {
                session.group_selected();
                common.preferences.tab = Tab::Blocks;
            }
            Self::Ungroup => session.ungroup_selected(),
            Self::TurnRing => session.turn_selected(),
            Self::ShareIdentical => session.share_identical(),
            Self::Arrange(how) => session.arrange(how),
            Self::Levels(change) => session.change_levels(change),
            Self::GiveToAll(what) => session.propose_to_all(what),
            Self::TestPack => {
                session.playtests.test_pack(&session.document.draft().levels);
                session.notice =
                    Some("Each level's result will appear beside its thumbnail".into());
                common.preferences.tab = Tab::Playtest;
            }
            Self::ShowPanel(tab) => common.preferences.tab = tab,
            Self::ToggleMirror => session.tools.symmetry.left_right ^= true,
            Self::ZoomIn => viewport.zoom(1.25),
            Self::ZoomOut => viewport.zoom(0.8),
            Self::Fit => viewport.fit(),
            Self::ToggleGrid => common.preferences.shows_grid ^= true,
            Self::TogglePath => common.preferences.shows_path ^= true,
            Self::RunOrPause => run.paused ^= true,
            Self::Restart => run.restart(),
            Self::StepBack => run.step_back(),
            Self::StepForward => run.step_forward(),
            Self::PreviousBounce => run.previous_bounce(),
            Self::NextBounce => run.next_bounce(),
            Self::Slower => run.speed = slower(run.speed),
            Self::Faster => run.speed = faster(run.speed),
            Self::PreviousLevel => {
                session.with_document(|document| document.turn_to(document.page() - 1))
            }
            Self::NextLevel => {
                session.with_document(|document| document.turn_to(document.page() + 1))
            }
            Self::PlayOrReturn => common.errands.push(Errand::GoTo(Workspace::Play)),
        }
    }
}
