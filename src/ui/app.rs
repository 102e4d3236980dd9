use std::path::PathBuf;

use eframe::egui::{self, Key, Margin, Ui};

use super::command::Command;
use super::dialogs::Dialog;
use super::files::{Files, Intent};
use super::panels::Panels;
use super::preferences::{self, Preferences};
use super::sidebar::Sidebar;
use super::status::Toast;
use super::theme::{self, MARGIN, Theme};
use super::transport::SPEEDS;
use super::viewport::Viewport;
use crate::editor::presets::Library;
use crate::editor::{Document, Gesture, Session, Tool, examples};

/// What the app may use outside itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    pub settings_folder: Option<PathBuf>,
    pub has_native_dialogs: bool,
}

pub(crate) struct App {
    pub(crate) session: Session,
    pub(super) ctx: egui::Context,
    pub(super) preferences: Preferences,
    pub(super) files: Files,
    /// The last is in front.
    pub(super) dialogs: Vec<Dialog>,
    pub(super) viewport: Viewport,
    pub(super) panels: Panels,
    pub(super) sidebar: Sidebar,
    pub(super) toast: Option<Toast>,
    /// Asked for by buttons in this frame.
    pub(super) asked: Vec<Command>,
    title: String,
    /// When the last frame was, if the simulation was running then.
    ran_at: Option<f64>,
}

impl App {
    pub(crate) fn new(
        ctx: &egui::Context,
        surroundings: Surroundings,
        preferences: Preferences,
    ) -> Self {
        theme::install(ctx);
        // A field must take what was typed before the click that hides it.
        ctx.options_mut(|options| {
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses
        });
        let presets =
            Library::open(surroundings.settings_folder.map(|folder| folder.join("presets")));
        Self {
            session: Session::new(Document::of_level(examples::example(0))),
            ctx: ctx.clone(),
            preferences,
            files: Files::new(surroundings.has_native_dialogs),
            dialogs: Vec::new(),
            viewport: Viewport::default(),
            panels: Panels::new(presets),
            sidebar: Sidebar::default(),
            toast: None,
            asked: Vec::new(),
            title: String::new(),
            ran_at: None,
        }
    }

    pub(crate) fn set_session(&mut self, session: Session) {
        let old = std::mem::replace(&mut self.session, session);
        // Freeing a large document and its history takes long enough to be felt.
        std::thread::spawn(move || drop(old));
        self.panels.start_afresh();
        (self.viewport, self.sidebar) = (Viewport::default(), Sidebar::default());
    }

    /// One frame.
    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let wanted = if self.preferences.is_light { egui::Theme::Light } else { egui::Theme::Dark };
        if self.ctx.theme() != wanted {
            self.ctx.set_theme(wanted);
            ui.set_style(self.ctx.global_style());
        }
        let is_blocked = !self.dialogs.is_empty() || self.files.is_blocking();
        // Before anything that can open one, so that the key which does so cannot also answer it.
        self.show_dialog();
        let dialogs_shown = self.dialogs.len();
        if !is_blocked {
            self.asked.extend(Command::take_pressed(&self.ctx));
            self.escape();
        }
        self.run_simulation(is_blocked);
        self.lay_out(ui, is_blocked);

        for command in std::mem::take(&mut self.asked) {
            self.perform(command);
            self.ctx.request_repaint();
        }
        // A gesture lasts while a button is down or a field is being typed in.
        if !ui.input(|input| input.pointer.any_down()) && !self.ctx.text_edit_focused() {
            self.session.commit();
        }
        self.tend_files();
        self.update_title();
        if (!self.session.run.paused && !is_blocked) || self.dialogs.len() != dialogs_shown {
            self.ctx.request_repaint();
        }
    }

    fn lay_out(&mut self, ui: &mut Ui, is_blocked: bool) {
        let theme = Theme::of(ui);
        let is_narrow = ui.available_width() < 1200.0;
        let bar = theme.panel_frame(Margin::symmetric(MARGIN, 0));
        egui::Panel::top("menu")
            .exact_size(44.0)
            .frame(theme.panel_frame(Margin::symmetric(8, 0)))
            .show(ui, |ui| self.menu_bar(ui));
        egui::Panel::bottom("status")
            .exact_size(28.0)
            .frame(bar)
            .show(ui, |ui| self.status_bar(ui));
        // The panels come first, so that a field is finished before a click changes what it is about.
        egui::Panel::right("panels")
            .resizable(false)
            .exact_size(if is_narrow { 336.0 } else { 368.0 })
            .frame(theme.panel_frame(Margin::ZERO))
            .show(ui, |ui| self.panels.show(ui, &mut self.session, &mut self.preferences.tab));
        egui::Panel::left("sidebar")
            .resizable(false)
            .exact_size(if is_narrow { 200.0 } else { 232.0 })
            .frame(theme.panel_frame(Margin::symmetric(8, 0)))
            .show(ui, |ui| self.sidebar(ui));
        egui::Panel::bottom("transport")
            .exact_size(56.0)
            .frame(bar)
            .show(ui, |ui| self.transport(ui));
        egui::CentralPanel::no_frame().frame(egui::Frame::new().fill(theme.backdrop)).show(
            ui,
            |ui| {
                let area = ui.max_rect();
                self.viewport.show(ui, &mut self.session, &self.preferences, !is_blocked);
                self.show_toast(ui, area);
            },
        );
    }

    fn run_simulation(&mut self, is_blocked: bool) {
        let now = self.ctx.input(|input| input.time);
        let run = &mut self.session.run;
        if let Some(before) = self.ran_at.filter(|_| !is_blocked) {
            run.advance(now - before);
        }
        self.ran_at = (!run.paused && !is_blocked).then_some(now);
        if let Some(cap) = run.cap.take() {
            self.session.notice = Some(cap.to_string());
        }
    }

    /// Backs out of one thing: a drag, then the paddle, then the selection.
    fn escape(&mut self) {
        if !self.ctx.input(|input| input.key_pressed(Key::Escape)) || self.viewport.had_popup {
            return;
        }
        let session = &mut self.session;
        if !matches!(session.gesture, Gesture::Idle) || session.document.is_mid_gesture() {
            session.with_document(Document::cancel);
            self.ctx.stop_dragging();
        } else if session.run.hands.take().is_none() {
            session.select([]);
        } else if session.tool == Tool::Paddle {
            session.tool = Tool::Select;
        }
    }

    pub(super) fn can(&self, command: Command) -> bool {
        let (session, document) = (&self.session, &self.session.document);
        match command {
            Command::Undo => document.undo_name().is_some(),
            Command::Redo => document.redo_name().is_some(),
            Command::Delete => !session.selection().is_empty(),
            Command::Use(Tool::Paddle) => session.level().paddle.is_some(),
            Command::PreviousLevel => document.current() > 0,
            Command::NextLevel => document.current() + 1 < document.draft().levels.len(),
            _ => true,
        }
    }

    /// For a command that switches something on and off: whether it is on.
    pub(super) fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            Command::Use(tool) => Some(self.session.tool == tool),
            Command::ToggleGrid => Some(self.preferences.shows_grid),
            Command::TogglePath => Some(self.preferences.shows_path),
            Command::ToggleTheme => Some(self.preferences.is_light),
            _ => None,
        }
    }

    pub(super) fn perform(&mut self, command: Command) {
        if !self.can(command) {
            return;
        }
        let session = &mut self.session;
        let run = &mut session.run;
        match command {
            Command::New => self.request(Intent::New),
            Command::Open => self.request(Intent::Pick),
            Command::Quit => self.request(Intent::Quit),
            Command::Save => self.save(None),
            Command::SaveAs => self.save_as(None),
            Command::SaveReplay => self.save_replay(),
            Command::Undo => session.with_document(Document::undo),
            Command::Redo => session.with_document(Document::redo),
            Command::SelectAll => {
                session.tool = Tool::Select;
                session.select(session.level().blocks.ids_where(|_| true));
            }
            Command::Delete => session.delete_selected(),
            Command::Use(tool) => {
                session.release();
                session.tool = if (tool, session.tool) == (Tool::Paddle, Tool::Paddle) {
                    Tool::Select
                } else {
                    tool
                };
                session.run.hands = None;
                session.run.paused &= session.tool != Tool::Paddle;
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
            Command::Slower => {
                run.speed =
                    SPEEDS.into_iter().rfind(|speed| *speed < run.speed).unwrap_or(run.speed)
            }
            Command::Faster => {
                run.speed = SPEEDS.into_iter().find(|speed| *speed > run.speed).unwrap_or(run.speed)
            }
            Command::PreviousLevel => {
                session.with_document(|document| document.choose_level(document.current() - 1))
            }
            Command::NextLevel => {
                session.with_document(|document| document.choose_level(document.current() + 1))
            }
            Command::ShowShortcuts => self.dialogs.push(Dialog::Shortcuts),
            Command::ShowAbout => self.dialogs.push(Dialog::About),
        }
    }

    fn update_title(&mut self) {
        let mark = if self.session.document.has_unsaved_changes() { "*" } else { "" };
        let name: String = self.document_name().chars().filter(|c| !c.is_control()).collect();
        let title = format!("{mark}{name} - Carom");
        if title != self.title {
            self.ctx.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// This runs even while the window is hidden, when it can still be asked to close.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.guard_closing();
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, preferences::KEY, &self.preferences);
    }
}
