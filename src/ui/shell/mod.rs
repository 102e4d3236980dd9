//! The window around the workspaces.

mod app;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod headless;
mod help;
mod link_box;
mod menu_bar;
#[cfg(not(target_family = "wasm"))]
mod own_file_dialog;
mod palette;
mod picker;
mod routing;
mod share;
#[cfg(not(target_family = "wasm"))]
mod window;
mod workspaces;

#[cfg(test)]
pub(super) use app::App;
#[cfg(not(target_family = "wasm"))]
pub use headless::HeadlessEditor;
#[cfg(not(target_family = "wasm"))]
pub(crate) use window::run;
