//! The window.

mod app;
mod command;
mod dialogs;
mod file_watcher;
mod files;
mod font_fallback;
mod headless;
mod import;
mod lab;
mod menu;
mod mesh_canvas;
mod palette;
mod panels;
mod perform;
mod picker;
mod play;
mod preferences;
mod preferences_file;
mod questions;
mod right_to_left;
mod safety;
mod sidebar;
mod status;
mod theme;
mod transport;
mod viewport;
mod widgets;
mod workspace;

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use eframe::egui;

use app::{App, Surroundings};
pub use headless::HeadlessEditor;
pub(crate) use workspace::Workspace;

fn icon() -> Option<egui::IconData> {
    let png = crate::picture::to_png(include_str!("../../assets/carom.svg")).ok()?;
    eframe::icon_data::from_png_bytes(&png).ok()
}

/// winit's own menu binds Cmd+Q to `terminate:`, which ends the program with no request to close that
/// could be refused. Without that menu, the key reaches the window as Ctrl+Q does elsewhere.
#[cfg(target_os = "macos")]
fn leave_quitting_to_carom(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    builder.with_default_menu(false);
}

/// Opens the editor, and returns when it is closed.
pub(crate) fn run(file: Option<PathBuf>, workspace: Workspace) -> Result<(), String> {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Carom")
        .with_app_id("carom")
        .with_icon(icon().unwrap_or_default())
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([900.0, 600.0]);
    let folders = directories::ProjectDirs::from("", "", "carom");
    let recovery_folder = folders.as_ref().map(|folders| folders.data_local_dir().join("recovery"));
    let settings_folder = folders.map(|folders| folders.config_dir().to_path_buf());
    let options = eframe::NativeOptions {
        viewport,
        persistence_path: settings_folder
            .as_ref()
            .map(|folder| folder.join(preferences_file::WINDOW_STATE)),
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(leave_quitting_to_carom)),
        ..Default::default()
    };
    let create = |creation: &eframe::CreationContext<'_>| {
        let surroundings =
            Surroundings { settings_folder, recovery_folder, has_native_dialogs: true };
        let mut app = App::new(&creation.egui_ctx, surroundings);
        app.go_to(workspace);
        if let Some(file) = file {
            app.open_at_start(file);
        }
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
