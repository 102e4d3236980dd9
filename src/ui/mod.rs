//! The window. The three workspaces do not know each other, and the shell routes between them.

mod commands;
mod design;
mod import;
mod lab;
mod play;
mod preferences;
mod shell;
mod theme;
mod widgets;
mod workspace;

#[cfg(test)]
mod tests;

pub(crate) use commands::Workspace;
pub(crate) use preferences::link_address;
#[cfg(not(target_family = "wasm"))]
pub use shell::HeadlessEditor;
#[cfg(not(target_family = "wasm"))]
pub(crate) use shell::run;
