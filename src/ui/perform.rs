//! What each command does, and when it can.

use eframe::egui;

use super::App;
use super::command::Command;
use super::dialogs::Dialog;
use super::files::{Intent, Purpose};
use super::import::Aim;
use super::palette::Palette;
use super::panels::Tab;
use super::transport::next_speed;
use super::workspace::Workspace;
use crate::editor::{Arrangement, Document, LevelChange, Tool};

impl App {
    pub(super) fn can(&self, command: Command) -> bool {
        let (session, document) = (&self.session, &self.session.document);
        match command {
            _ if !command.belongs_in(self.workspace) => false,
            _ if self.workspace == Workspace::Lab => self.can_in_lab(command),
            _ if self.workspace == Workspace::Play => self.can_in_play(command),
            Command::Undo => document.undo_name().is_some(),
            Command::Redo => document.redo_name().is_some(),
            Command::Delete
            | Command::Cut
            | Command::Copy
            | Command::Duplicate
            | Command::Arrange(Arrangement::Flip(_)) => !session.selection().is_empty(),
            Command::Arrange(_) => session.selection().len() > 1,
            Command::Levels(LevelChange::Delete)
            | Command::GiveToAll(_)
            | Command::SplitPack
            | Command::TestPack => document.draft().levels.len() > 1,
            Command::Use(Tool::Paddle) => session.level().paddle.is_some(),
            Command::PreviousLevel | Command::Levels(LevelChange::MoveUp) => document.current() > 0,
            Command::NextLevel | Command::Levels(LevelChange::MoveDown) => {
                document.current() + 1 < document.draft().levels.len()
            }
            _ => true,
        }
    }

    /// For a command that switches something on and off: whether it is on.
    pub(super) fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            Command::Use(tool) => Some(self.session.tools.active == tool),
            Command::ToggleMirror => Some(self.session.tools.symmetry.left_right),
            Command::ShowPanel(tab) => Some(self.preferences.tab == tab),
            Command::ToggleGrid => Some(self.preferences.shows_grid),
            Command::TogglePath => Some(self.preferences.shows_path),
            Command::OwnFileDialog => Some(self.preferences.uses_own_file_dialog),
            Command::ToggleTheme => Some(self.preferences.is_light),
            Command::Show(workspace) => Some(self.workspace == workspace),
            Command::EditLesson => Some(self.lab.lab.is_editing),
            Command::PauseOnBounce => Some(self.lab.lab.pauses_on_bounce),
            Command::Enlarge => Some(self.lab.is_enlarged),
            Command::Projector => Some(self.is_projecting()),
            Command::ReduceMotion => Some(self.preferences.reduces_motion),
            _ => None,
        }
    }

    pub(super) fn perform(&mut self, command: Command) {
        let is_done = match self.workspace {
            _ if !self.can(command) => true,
            Workspace::Lab => self.perform_in_lab(command),
            Workspace::Play => self.perform_in_play(command),
            Workspace::Design => false,
        };
        if is_done {
            return;
        }
        let session = &mut self.session;
        let run = &mut session.run;
        match command {
            Command::New => self.request(Intent::New),
            Command::NewSet(target) => self.request(Intent::NewSet(target)),
            Command::Open => self.request(Intent::Pick),
            Command::Import => {
                self.ask_for_files("Import maps, grids or pictures", Purpose::Import(Aim::Import))
            }
            Command::Export(outlet) => self.ask_for_files("Export", Purpose::Export(outlet)),
            Command::OwnFileDialog => self.preferences.uses_own_file_dialog ^= true,
            Command::Quit => self.request(Intent::Quit),
            Command::Save => self.save(None),
            Command::SaveAs => self.save_as(None),
            Command::SaveReplay => self.save_replay(),
            Command::Undo => session.with_document(Document::undo),
            Command::Redo => session.with_document(Document::redo),
            Command::SelectAll => {
                session.tools.active = Tool::Select;
                session.select(session.level().blocks.ids_where(|_| true));
            }
            Command::Delete => session.delete_selected(),
            Command::Use(tool) => {
                session.take_tool(
                    if (tool, session.tools.active) == (Tool::Paddle, Tool::Paddle) {
                        Tool::Select
                    } else {
                        tool
                    },
                );
                session.run.controls = None;
                session.run.paused &= session.tools.active != Tool::Paddle;
            }
            Command::Cut => {
                self.ctx.copy_text(session.copy());
                session.delete_selected();
            }
            Command::Copy => self.ctx.copy_text(session.copy()),
            Command::Paste => self.ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::Duplicate => session.duplicate(),
            Command::Arrange(how) => session.arrange(how),
            Command::Levels(change) => session.change_levels(change),
            Command::GiveToAll(what) => session.propose_to_all(what),
            Command::AddLevelsFromFile => {
                self.ask_for_files("Add levels to this pack", Purpose::Import(Aim::Add))
            }
            Command::SplitPack => {
                self.ask_for_files("Choose a folder for the level files", Purpose::Split)
            }
            Command::TestPack => {
                session.playtests.test_pack(&session.document.draft().levels);
                session.notice =
                    Some("Each level's result will appear beside its thumbnail".into());
                self.preferences.tab = Tab::Playtest;
            }
            Command::ShowPanel(tab) => self.preferences.tab = tab,
            Command::ToggleMirror => session.tools.symmetry.left_right ^= true,
            Command::ShowPalette => self.palette = Some(Palette::default()),
            Command::LargerInterface => {
                self.ctx.set_zoom_factor((self.ctx.zoom_factor() + 0.1).min(2.0))
            }
            Command::SmallerInterface => {
                self.ctx.set_zoom_factor((self.ctx.zoom_factor() - 0.1).max(0.7))
            }
            Command::ZoomIn => self.viewport.zoom(1.25),
            Command::ZoomOut => self.viewport.zoom(0.8),
            Command::Fit => self.viewport.fit(),
            Command::ToggleGrid => self.preferences.shows_grid ^= true,
            Command::TogglePath => self.preferences.shows_path ^= true,
            Command::ToggleTheme => self.preferences.is_light ^= true,
            Command::RunOrPause => run.paused ^= true,
            Command::Restart => run.restart(),
            Command::StepBack => run.step_back(),
            Command::StepForward => run.step_forward(),
            Command::PreviousBounce => run.previous_bounce(),
            Command::NextBounce => run.next_bounce(),
            Command::Slower | Command::Faster => run.speed = next_speed(run.speed, command),
            Command::PreviousLevel => {
                session.with_document(|document| document.choose_level(document.current() - 1))
            }
            Command::NextLevel => {
                session.with_document(|document| document.choose_level(document.current() + 1))
            }
            Command::ShowShortcuts => self.dialogs.push(Dialog::Shortcuts(self.workspace)),
            Command::ShowAbout => self.dialogs.push(Dialog::About),
            Command::Show(workspace) => self.go_to(workspace),
            Command::PlayOrReturn => self.go_to(Workspace::Play),
            // These belong in the other workspaces.
            Command::NewLesson
            | Command::LevelInLab
            | Command::EditLesson
            | Command::ResetScene
            | Command::Reveal
            | Command::PreviousStep
            | Command::NextStep
            | Command::PauseOnBounce
            | Command::Enlarge
            | Command::Projector
            | Command::Retry
            | Command::Watch
            | Command::Remix
            | Command::ReduceMotion => {}
        }
    }
}
