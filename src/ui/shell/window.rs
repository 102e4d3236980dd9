//! Opens the real window.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use eframe::egui;

use super::app::App;
use crate::documents::Intent;
use crate::host::Host;
use crate::ui::commands::Workspace;
use crate::ui::preferences::WINDOW_STATE;

fn icon() -> Option<egui::IconData> {
    let png = crate::picture::to_png(include_str!("../../../assets/carom.svg")).ok()?;
    eframe::icon_data::from_png_bytes(&png).ok()
}

/// winit's own menu binds Cmd+Q to `terminate:`, which ends the program with no request to close that
/// could be refused. Without that menu, the key reaches the window as Ctrl+Q does elsewhere.
#[cfg(target_os = "macos")]
fn leave_quitting_to_carom(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    builder.with_default_menu(false);
}

/// Shrinks a window that opens larger than its screen, with its title bar and a task bar.
#[derive(Default)]
struct FitToScreen {
    is_done: bool,
}

impl egui::Plugin for FitToScreen {
    fn debug_name(&self) -> &'static str {
        "fit to screen"
    }

    fn on_begin_pass(&mut self, ui: &mut egui::Ui) {
        const DESKTOPS_SHARE: f32 = 72.0;
        let (window, size) =
            (ui.input(|input| input.viewport().clone()), ui.ctx().viewport_rect().size());
        let Some(screen) =
            window.monitor_size.filter(|_| !std::mem::replace(&mut self.is_done, true))
        else {
            return;
        };
        let outer = window.outer_rect.map_or(size, |outer| outer.size()).max(size);
        let is_too_large = outer.x > screen.x + 1.0 || outer.y > screen.y + 1.0;
        if window.maximized != Some(true) && is_too_large {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::InnerSize(
                size.min(screen - egui::Vec2::Y * DESKTOPS_SHARE),
            ));
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::OuterPosition(egui::Pos2::ZERO));
        }
    }
}

/// Opens the editor, in the workspace that was last used unless one is given, and returns when it is closed.
pub(crate) fn run(file: Option<PathBuf>, workspace: Option<Workspace>) -> Result<(), String> {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Carom")
        .with_app_id("carom")
        .with_icon(icon().unwrap_or_default())
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([900.0, 600.0]);
    // The host names the folder of the window's state, so it is made before there is a window to wake.
    let window = Arc::new(OnceLock::<egui::Context>::new());
    let woken = window.clone();
    let host = Host::desktop(Arc::new(move || {
        woken.get().into_iter().for_each(egui::Context::request_repaint)
    }));
    let options = eframe::NativeOptions {
        viewport,
        // Only projector mode is full screen, and no start is in that.
        window_builder: Some(Box::new(|window| window.with_fullscreen(false))),
        persistence_path: host.settings_folder.as_ref().map(|folder| folder.join(WINDOW_STATE)),
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(leave_quitting_to_carom)),
        ..Default::default()
    };
    let create = |creation: &eframe::CreationContext<'_>| {
        let mut app = App::new(window.get_or_init(|| creation.egui_ctx.clone()), host);
        match workspace {
            Some(workspace) => app.workspaces.go_to(workspace, &mut app.common),
            None => app.workspaces.go_to_last_used(&mut app.common),
        }
        creation.egui_ctx.add_plugin(FitToScreen::default());
        // Work that is waiting to be recovered is asked about first.
        file.into_iter().for_each(|file| app.common.files.request(Intent::Open(file)));
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("carom", options, Box::new(create)).map_err(|error| {
        let has_display =
            ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
        let cause = if cfg!(target_os = "linux") && !has_display {
            "there is no display".into()
        } else {
            error.to_string()
        };
        format!("cannot open the window: {cause}; `carom --help` lists the commands that need none")
    })
}
