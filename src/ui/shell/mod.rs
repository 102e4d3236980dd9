//! The window around the workspaces.

mod app;
mod headless;
mod help;
mod menu_bar;
mod own_file_dialog;
mod palette;
mod picker;
mod routing;
mod window;
mod workspaces;

#[cfg(test)]
pub(super) use app::App;
pub use headless::HeadlessEditor;
pub(crate) use window::run;
