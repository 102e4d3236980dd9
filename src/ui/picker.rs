//! Asks for a file: with the desktop's dialog where there is one, and with our own where not.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{self, Event};
use egui_file_dialog::{DialogState, FileDialog};
use egui_phosphor::regular as icon;

use super::theme::GAP;
use super::widgets::primary_button;
use crate::editor::saving;

/// No person cancels a dialog this quickly.
const TOO_QUICK: Duration = Duration::from_millis(800);
/// Whether the desktop's dialog is another program, which can be missing, broken or stuck. rfd then
/// answers exactly as if it had been cancelled, or never.
const NATIVE_CAN_FAIL: bool = !cfg!(any(windows, target_os = "macos"));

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
    Native(NativeDialog),
    BuiltIn {
        dialog: Box<FileDialog>,
        /// The suggested name, until the part of it to type over has been selected.
        suggestion: Option<String>,
        has_appeared: bool,
    },
}

pub(super) struct NativeDialog {
    question: Question,
    /// What was picked, and how long that took.
    answer: Receiver<(Vec<PathBuf>, Duration)>,
    opened_at: f64,
    /// A dialog that appears takes the keyboard from our window.
    has_taken_focus: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Answer {
    Pending,
    Cancelled,
    /// The desktop's dialog gave nothing, and does not say why.
    CancelledOrFailed,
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
        let opened_at = ctx.input(|input| input.time);
        let (ctx, began, (sender, answer)) = (ctx.clone(), Instant::now(), channel());
        std::thread::spawn(move || {
            let paths = pollster::block_on(picking).into_iter().map(PathBuf::from).collect();
            // Nobody is listening only if the window has closed.
            let _ = sender.send((paths, began.elapsed()));
            ctx.request_repaint();
        });
        Self::Native(NativeDialog { question, answer, opened_at, has_taken_focus: false })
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
        let mut suggestion = None;
        match &question.wanted {
            Wanted::File => dialog.pick_file(),
            Wanted::Files => dialog.pick_multiple(),
            Wanted::Folder => dialog.pick_directory(),
            Wanted::PlaceToSave(name) => {
                dialog.config_mut().default_file_name.clone_from(name);
                dialog.save_file();
                suggestion = Some(name.clone());
            }
        }
        Self::BuiltIn { dialog: dialog.into(), suggestion, has_appeared: false }
    }

    /// Switches `native` off for good once the desktop has shown that it has no dialog.
    pub fn poll(&mut self, ctx: &egui::Context, native: &mut bool) -> Answer {
        match self {
            Self::Native(dialog) => {
                if let Some(answer) = dialog.poll(ctx) {
                    return answer;
                }
                (*self, *native) = (Self::built_in(&dialog.question), false);
                ctx.request_repaint();
                Answer::Pending
            }
            Self::BuiltIn { dialog, suggestion, has_appeared } => {
                // A question that has just been answered would still keep the keyboard from it.
                *has_appeared |= ctx.memory(|memory| memory.top_modal_layer().is_none());
                if !*has_appeared {
                    ctx.request_repaint();
                    return Answer::Pending;
                }
                // Its path field is black in any theme, so only light text can be read on it.
                let theme = ctx.theme();
                ctx.set_theme(egui::Theme::Dark);
                dialog.update(ctx);
                ctx.set_theme(theme);
                suggestion.take_if(|name| select_stem(ctx, name).is_some());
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

/// The built-in dialog selects a name up to its last dot. This leaves all of `.level.ron` out, if the
/// name's field has the keyboard.
fn select_stem(ctx: &egui::Context, name: &str) -> Option<()> {
    let up_to = |end: usize| Some(CCursorRange::two(CCursor::new(0), CCursor::new(end)));
    let (field, last_dot) = (ctx.memory(|memory| memory.focused())?, name.rfind('.')?);
    let mut state = egui::TextEdit::load_state(ctx, field)
        .filter(|state| state.cursor.char_range() == up_to(last_dot))?;
    let stem = saving::without_ending(name.as_ref());
    state.cursor.set_char_range(up_to(stem.to_string_lossy().chars().count()));
    state.store(ctx, field);
    Some(())
}

impl NativeDialog {
    /// None if the built-in dialog has to take over.
    fn poll(&mut self, ctx: &egui::Context) -> Option<Answer> {
        self.has_taken_focus |=
            ctx.input(|input| input.events.contains(&Event::WindowFocused(false)));
        match self.answer.try_recv() {
            Err(TryRecvError::Empty) if NATIVE_CAN_FAIL => self.offer_way_out(ctx),
            Err(TryRecvError::Empty) => Some(Answer::Pending),
            Err(TryRecvError::Disconnected) => None,
            Ok((paths, _)) if !paths.is_empty() => Some(Answer::Picked(paths)),
            Ok(_) if !NATIVE_CAN_FAIL => Some(Answer::Cancelled),
            Ok((_, took)) => {
                (self.has_taken_focus && took > TOO_QUICK).then_some(Answer::CancelledOrFailed)
            }
        }
    }

    /// For a dialog that is slow to come, or never does.
    fn offer_way_out(&self, ctx: &egui::Context) -> Option<Answer> {
        let early_by = self.opened_at + TOO_QUICK.as_secs_f64() - ctx.input(|input| input.time);
        if early_by > 0.0 {
            ctx.request_repaint_after_secs(early_by as f32);
            return Some(Answer::Pending);
        }
        let frame = egui::Frame::window(&ctx.global_style()).inner_margin(24);
        let shown = egui::Modal::new("waiting for a file".into()).frame(frame).show(ctx, |ui| {
            ui.set_width(440.0);
            ui.spacing_mut().item_spacing.y = GAP;
            ui.heading("Waiting for the desktop’s file dialog");
            ui.label("If it has not appeared, Carom can show its own.");
            ui.add_space(GAP);
            let row = egui::vec2(ui.available_width(), 32.0);
            let layout = egui::Layout::right_to_left(egui::Align::Center);
            let button = primary_button(ui, "Use Carom’s dialog").min_size(egui::vec2(88.0, 32.0));
            ui.allocate_ui_with_layout(row, layout, |ui| ui.add(button).clicked()).inner
        });
        (!shown.inner).then_some(Answer::Pending)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::sync::mpsc::Sender;

    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;

    use super::*;

    struct Asking {
        picker: Picker,
        is_native: bool,
        answers: Vec<Answer>,
    }

    /// A window that waits for a native dialog, and that dialog's end of the line.
    fn waiting() -> (Harness<'static, Asking>, Sender<(Vec<PathBuf>, Duration)>) {
        let (sender, answer) = channel();
        let wanted = Wanted::PlaceToSave("a.level.ron".into());
        let question =
            Question { title: "Save as", folder: env!("CARGO_MANIFEST_DIR").into(), wanted };
        let native = NativeDialog { question, answer, opened_at: 0.0, has_taken_focus: false };
        let asking =
            Asking { picker: Picker::Native(native), is_native: true, answers: Vec::new() };
        let mut has_fonts = false;
        let show = move |ui: &mut egui::Ui, asking: &mut Asking| {
            if !std::mem::replace(&mut has_fonts, true) {
                return crate::ui::theme::install(ui.ctx(), &crate::host::Host::in_memory());
            }
            let answer = asking.picker.poll(ui.ctx(), &mut asking.is_native);
            asking.answers.extend((answer != Answer::Pending).then_some(answer));
        };
        (Harness::builder().with_step_dt(0.1).build_ui_state(show, asking), sender)
    }

    fn has_fallen_back(harness: &Harness<'_, Asking>) -> bool {
        let Asking { picker, is_native, answers } = harness.state();
        matches!(picker, Picker::BuiltIn { .. }) && !is_native && answers.is_empty()
    }

    #[test]
    fn a_dialog_that_never_appeared_is_replaced_however_long_it_took_to_fail() {
        let (mut harness, dialog) = waiting();
        dialog.send((Vec::new(), Duration::from_secs(25))).unwrap();
        harness.run_steps(2);
        assert!(has_fallen_back(&harness));
    }

    #[test]
    fn a_dialog_that_had_the_keyboard_and_was_cancelled_is_not_replaced() {
        let (mut harness, dialog) = waiting();
        harness.event(Event::WindowFocused(false));
        harness.step();
        dialog.send((Vec::new(), Duration::from_secs(3))).unwrap();
        harness.step();
        assert!(
            harness.state().is_native && harness.state().answers == [Answer::CancelledOrFailed]
        );
    }

    #[test]
    fn a_dialog_that_never_answers_can_be_left_for_the_built_in_one() {
        let (mut harness, _dialog) = waiting();
        harness.run_steps(12);
        harness.get_by_label("Use Carom’s dialog").click();
        harness.run_steps(2);
        assert!(has_fallen_back(&harness));
    }
}
