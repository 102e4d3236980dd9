//! Asks for a file: with the desktop's dialog where there is one, and with our own where not.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use eframe::egui;
use egui_file_dialog::{DialogState, FileDialog};
use egui_phosphor::regular as icon;

/// With no dialog to show, rfd answers at once, exactly as if cancelled. No person is this quick.
const TOO_QUICK: Duration = Duration::from_millis(800);

#[derive(Clone, Debug)]
pub(super) struct Question {
    pub title: &'static str,
    pub folder: PathBuf,
    pub wanted: Wanted,
}

#[derive(Clone, Debug)]
pub(super) enum Wanted {
    File,
    Files,
    Folder,
    /// With a name to suggest.
    PlaceToSave(String),
}

type Picking = std::pin::Pin<Box<dyn Future<Output = Vec<rfd::FileHandle>> + Send>>;

fn one(picking: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static) -> Picking {
    Box::pin(async { picking.await.into_iter().collect() })
}

pub(super) enum Picker {
    Native { question: Question, answer: Receiver<(Vec<PathBuf>, Duration)> },
    BuiltIn(Box<FileDialog>),
}

pub(super) enum Answer {
    Pending,
    Cancelled,
    /// The dialog has already asked before replacing a file of this name.
    Picked(Vec<PathBuf>),
}

impl Picker {
    pub fn open(ctx: &egui::Context, question: Question, native: bool) -> Self {
        if !native {
            return Self::built_in(&question);
        }
        let dialog =
            rfd::AsyncFileDialog::new().set_title(question.title).set_directory(&question.folder);
        // macOS needs the dialog to be made on this thread. Only the waiting is done on another.
        let picking = match &question.wanted {
            Wanted::File => one(dialog.pick_file()),
            Wanted::Folder => one(dialog.pick_folder()),
            Wanted::PlaceToSave(name) => one(dialog.set_file_name(name).save_file()),
            Wanted::Files => {
                let picking = dialog.pick_files();
                Box::pin(async { picking.await.unwrap_or_default() })
            }
        };
        let (ctx, began, (sender, answer)) = (ctx.clone(), Instant::now(), channel());
        std::thread::spawn(move || {
            let paths = pollster::block_on(picking).into_iter().map(PathBuf::from).collect();
            // Nobody is listening only if the window has closed.
            let _ = sender.send((paths, began.elapsed()));
            ctx.request_repaint();
        });
        Self::Native { question, answer }
    }

    fn built_in(question: &Question) -> Self {
        let mut dialog = FileDialog::new()
            .title(question.title)
            .initial_directory(question.folder.clone())
            .opening_mode(egui_file_dialog::OpeningMode::AlwaysInitialDir)
            .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([720.0, 440.0])
            .canonicalize_paths(false)
            .allow_path_edit_to_save_file_without_extension(true)
            .default_file_icon(icon::FILE)
            .default_folder_icon(icon::FOLDER)
            .device_icon(icon::HARD_DRIVE)
            .removable_device_icon(icon::USB)
            .parent_directory_icon(icon::ARROW_UP)
            .back_icon(icon::ARROW_LEFT)
            .forward_icon(icon::ARROW_RIGHT)
            .new_folder_icon(icon::FOLDER_PLUS)
            .menu_icon(icon::LIST)
            .show_search(false)
            .path_edit_icon(icon::PENCIL_SIMPLE)
            .err_icon(icon::WARNING);
        let labels = dialog.labels_mut();
        (labels.open_button, labels.save_button, labels.cancel_button) =
            ("Open".into(), "Save".into(), "Cancel".into());
        match &question.wanted {
            Wanted::File => dialog.pick_file(),
            Wanted::Files => dialog.pick_multiple(),
            Wanted::Folder => dialog.pick_directory(),
            Wanted::PlaceToSave(name) => {
                dialog.config_mut().default_file_name.clone_from(name);
                dialog.save_file();
            }
        }
        Self::BuiltIn(Box::new(dialog))
    }

    /// Switches `native` off for good once the desktop has shown that it has no dialog.
    pub fn poll(&mut self, ctx: &egui::Context, native: &mut bool) -> Answer {
        match self {
            Self::Native { question, answer } => match answer.try_recv() {
                Err(TryRecvError::Empty) => Answer::Pending,
                Ok((paths, _)) if !paths.is_empty() => Answer::Picked(paths),
                Ok((_, took)) if took > TOO_QUICK => Answer::Cancelled,
                Ok(_) | Err(TryRecvError::Disconnected) => {
                    (*self, *native) = (Self::built_in(question), false);
                    ctx.request_repaint();
                    Answer::Pending
                }
            },
            Self::BuiltIn(dialog) => {
                // Its path field is black in any theme, so only light text can be read on it.
                let theme = ctx.theme();
                ctx.set_theme(egui::Theme::Dark);
                dialog.update(ctx);
                ctx.set_theme(theme);
                let picked = dialog
                    .take_picked()
                    .map(|path| vec![path])
                    .or_else(|| dialog.take_picked_multiple());
                match (picked, dialog.state()) {
                    (Some(paths), _) => Answer::Picked(paths),
                    (None, DialogState::Open) => Answer::Pending,
                    (None, _) => Answer::Cancelled,
                }
            }
        }
    }
}
