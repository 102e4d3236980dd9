//! The window.

mod app;
mod command;
mod dialogs;
mod files;
mod headless;
mod lab;
mod menu;
mod mesh_canvas;
mod mosaic;
mod palette;
mod panels;
mod perform;
mod picker;
mod play;
mod preferences;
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
        persistence_path: settings_folder.as_ref().map(|folder| folder.join("window.ron")),
        ..Default::default()
    };
    let create = |creation: &eframe::CreationContext<'_>| {
        let preferences =
            creation.storage.and_then(|storage| eframe::get_value(storage, preferences::KEY));
        let surroundings =
            Surroundings { settings_folder, recovery_folder, has_native_dialogs: true };
        let mut app = App::new(&creation.egui_ctx, surroundings, preferences.unwrap_or_default());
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
