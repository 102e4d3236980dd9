use std::path::PathBuf;

use eframe::egui::{self, Key, Margin, Ui};

use super::command::Command;
use super::dialogs::Dialog;
use super::files::Files;
use super::palette::Palette;
use super::panels::{Panels, Tab};
use super::preferences::{self, Preferences};
use super::safety::Safety;
use super::sidebar::Sidebar;
use super::status::Toast;
use super::theme::{self, MARGIN, Theme};
use super::viewport::Viewport;
use crate::editor::presets::Library;
use crate::editor::{Document, Gesture, Session, Tool, examples};

/// What the app may use outside itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    pub settings_folder: Option<PathBuf>,
    pub recovery_folder: Option<PathBuf>,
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
    pub(super) safety: Safety,
    pub(super) palette: Option<Palette>,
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
        let safety = Safety::new(ctx, surroundings.recovery_folder);
        Self {
            session: Session::new(examples::open(0)),
            ctx: ctx.clone(),
            preferences,
            files: Files::new(surroundings.has_native_dialogs),
            dialogs: safety.offers(),
            safety,
            palette: None,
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
        let is_blocked =
            self.palette.is_some() || !self.dialogs.is_empty() || self.files.is_blocking();
        // Before anything that can open one, so that the key which does so cannot also answer it.
        self.show_dialog();
        self.show_palette();
        let dialogs_shown = self.dialogs.len();
        if !is_blocked {
            self.asked.extend(Command::take_pressed(&self.ctx));
            self.escape();
            self.take_pasted_text();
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
        self.keep_work_safe();
        self.update_title();
        if self.session.playtests.is_running() {
            self.ctx.request_repaint_after_secs(0.1);
        }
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
            .exact_size(if is_narrow { 360.0 } else { 400.0 })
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
                self.viewport.heatmap =
                    self.panels.heatmap().filter(|_| self.preferences.tab == Tab::Playtest);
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

    fn take_pasted_text(&mut self) {
        let pasted = |event: &egui::Event| {
            if let egui::Event::Paste(text) = event { Some(text.clone()) } else { None }
        };
        if let Some(text) = self
            .ctx
            .input(|input| input.events.iter().find_map(pasted))
            .filter(|_| !self.ctx.text_edit_focused())
        {
            self.session.paste(&text);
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
