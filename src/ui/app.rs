use std::path::PathBuf;

use eframe::egui::{self, Key, Margin, Ui};

use super::command::Command;
use super::dialogs::Dialog;
use super::files::Files;
use super::lab::LabView;
use super::palette::Palette;
use super::panels::{Panels, Tab};
use super::play::PlayView;
use super::preferences::Preferences;
use super::preferences_file::PreferencesFile;
use super::safety::Safety;
use super::sidebar::Sidebar;
use super::status::Toast;
use super::theme::{self, MARGIN, Theme};
use super::viewport::Viewport;
use super::workspace::Workspace;
use crate::editor::presets::Library;
use crate::editor::{Document, Session, Tool, examples};
use crate::host::Host;

/// The interface's scales that egui's own keys can reach.
const SCALES: std::ops::RangeInclusive<f32> = 0.2..=5.0;

/// What the app may use outside itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    pub settings_folder: Option<PathBuf>,
    pub recovery_folder: Option<PathBuf>,
    pub has_native_dialogs: bool,
}

pub(crate) struct App {
    pub(crate) session: Session,
    pub(super) host: Host,
    pub(super) ctx: egui::Context,
    pub(super) preferences: Preferences,
    preferences_file: PreferencesFile,
    pub(super) workspace: Workspace,
    pub(super) lab: LabView,
    /// While the workspace is Play.
    pub(super) play: Option<PlayView>,
    /// Seeds the next game, so that no two are alike.
    pub(super) games_begun: u64,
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
    pub(crate) fn new(ctx: &egui::Context, surroundings: Surroundings) -> Self {
        let (preferences_file, preferences) =
            PreferencesFile::open(surroundings.settings_folder.clone());
        if let Some(scale) = preferences.interface_scale.filter(|scale| SCALES.contains(scale)) {
            ctx.set_zoom_factor(scale);
        }
        let woken = ctx.clone();
        let host =
            Host { wake: std::sync::Arc::new(move || woken.request_repaint()), ..Host::headless() };
        theme::install(ctx, &host);
        // A field must take what was typed before the click that hides it.
        ctx.options_mut(|options| {
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses
        });
        let presets = Library::open(
            host.storage.clone(),
            surroundings.settings_folder.map(|folder| folder.join("presets")),
        );
        let safety = Safety::new(ctx, surroundings.recovery_folder);
        Self {
            session: Session::new(examples::open(0), &host),
            host,
            ctx: ctx.clone(),
            preferences,
            preferences_file,
            workspace: Workspace::Design,
            lab: LabView::default(),
            play: None,
            games_begun: 0,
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
        self.files.drop_waiting_saves();
        self.panels.start_afresh();
        (self.viewport, self.sidebar) = (Viewport::default(), Sidebar::default());
        if self.workspace == Workspace::Lab {
            self.go_to(Workspace::Design);
        }
        self.start_game();
    }

    /// One frame.
    pub(crate) fn show(&mut self, ui: &mut Ui) {
        if !self.is_projecting() {
            self.preferences.interface_scale = Some(self.ctx.zoom_factor());
        }
        let wanted = if self.preferences.is_light || self.is_projecting() {
            egui::Theme::Light
        } else {
            egui::Theme::Dark
        };
        if self.ctx.theme() != wanted {
            self.ctx.set_theme(wanted);
            ui.set_style(self.ctx.global_style());
        }
        let is_blocked = self.palette.is_some()
            || self.session.question.is_some()
            || !self.dialogs.is_empty()
            || self.files.is_blocking();
        if self.files.is_blocking() {
            ui.disable();
            // Most files open within a frame or two, so dimming would only flicker.
            ui.set_opacity(1.0);
        }
        // Before anything that can open one, so that the key which does so cannot also answer it.
        self.show_question();
        self.show_dialog();
        self.show_palette();
        let dialogs_shown = self.dialogs.len();
        if !is_blocked {
            self.asked.extend(Command::take_pressed(&self.ctx, self.workspace));
        }
        let now = self.ctx.input(|input| input.time);
        let seconds = self.ran_at.filter(|_| !is_blocked).map_or(0.0, |before| now - before);
        let frame = Theme::of(ui).panel_frame(Margin::symmetric(8, 0));
        egui::Panel::top("menu").exact_size(44.0).frame(frame).show(ui, |ui| self.menu_bar(ui));
        let is_moving = match self.workspace {
            Workspace::Design => self.show_design(ui, seconds, is_blocked),
            Workspace::Lab => self.show_lab(ui, seconds, is_blocked),
            Workspace::Play => self.show_play(ui, seconds, is_blocked),
        } && !is_blocked;
        self.ran_at = is_moving.then_some(now);

        for command in std::mem::take(&mut self.asked) {
            self.perform(command);
            self.ctx.request_repaint();
        }
        // A gesture lasts while a button is down or a field is being typed in.
        if !ui.input(|input| input.pointer.any_down()) && !self.ctx.text_edit_focused() {
            self.session.commit();
            if self.workspace == Workspace::Lab {
                self.lab.lab.commit();
            }
        }
        self.tend_files();
        self.keep_work_safe();
        let has_come_to_front =
            ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        if has_come_to_front || self.preferences_file.is_behind(&self.preferences) {
            self.synchronise_preferences();
        }
        self.update_title();
        if self.session.playtests.is_running() {
            self.ctx.request_repaint_after_secs(0.1);
        }
        if is_moving || self.dialogs.len() != dialogs_shown {
            self.ctx.request_repaint();
        }
    }

    /// `seconds` have passed since the last frame. Returns whether the simulation is running.
    fn show_design(&mut self, ui: &mut Ui, seconds: f64, is_blocked: bool) -> bool {
        if !is_blocked {
            self.escape();
            self.take_pasted_text();
        }
        if seconds > 0.0 {
            self.session.run.advance(seconds);
        }
        if let Some(cap) = self.session.run.cap.take() {
            self.session.notice = Some(cap.to_string());
        }
        let theme = Theme::of(ui);
        let is_narrow = ui.available_width() < 1200.0;
        let bar = theme.panel_frame(Margin::symmetric(MARGIN, 0));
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
        !self.session.run.paused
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
        if !session.tools.is_idle() || session.document.is_mid_gesture() {
            session.with_document(Document::cancel);
            self.ctx.stop_dragging();
        } else if session.run.controls.take().is_none() {
            session.select([]);
        } else if session.tools.active == Tool::Paddle {
            session.tools.active = Tool::Select;
        }
    }

    pub(super) fn synchronise_preferences(&mut self) {
        let has_complained = self.preferences_file.has_failed();
        if let Err(error) = self.preferences_file.synchronise(&mut self.preferences)
            && !has_complained
        {
            self.session.notice = Some(format!("Carom {}", error.message()));
        }
    }

    fn update_title(&mut self) {
        let (name, is_unsaved) = match self.workspace {
            Workspace::Lab => (self.lesson_name(), self.lab.lab.has_unsaved_changes()),
            _ => (self.document_name(), self.session.document.has_unsaved_changes()),
        };
        let mark = if is_unsaved { "*" } else { "" };
        let name: String = name.chars().filter(|c| !c.is_control()).collect();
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

    /// eframe calls this every half minute, and on the way out.
    fn save(&mut self, _: &mut dyn eframe::Storage) {
        self.synchronise_preferences();
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.keep_copies_now();
    }
}
