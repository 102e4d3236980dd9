//! The bars above and below the diagram. Every control is named in words, so none needs hovering.

use eframe::egui::{self, Align, Layout, RichText, Ui, WidgetInfo};

use super::{LabCommand, LabView};
use crate::level::Level;
use crate::level::lesson::{Aid, Contrast};
use crate::ui::commands::CommandSet;
use crate::ui::theme::{Theme, icon, is_narrow};
use crate::ui::widgets::{draw_ticks, run_button, slider_track, speed_menu};
use crate::ui::workspace::{Common, Controls};

const AIDS: [(Aid, &str, &str); 6] = [
    (
        Aid::Predict,
        "Predict",
        "Hide the path after the last bounce, and let the class click their guesses",
    ),
    (Aid::Parts, "Velocity parts", "Split the velocity into its normal and tangential parts"),
    (Aid::Fan, "Fan", "Add six balls, each a tenth of a degree from the next"),
    (Aid::Unfold, "Mirror image", "Unfold the path into a straight line"),
    (Aid::Protractor, "Protractor", "Drag its rim to move it, and its handle to turn it"),
    (Aid::Ruler, "Ruler", "Drag its ends"),
];

/// A tick shows that it is on, and not only its colour.
fn chip(ui: &mut Ui, label: &str, is_on: bool, hint: &str) -> bool {
    let mark = if is_on { icon::CHECK_SQUARE } else { icon::SQUARE };
    let response = ui.add(
        egui::Button::new(format!("{mark} {label}"))
            .selected(is_on)
            .wrap_mode(egui::TextWrapMode::Extend),
    );
    response.widget_info(|| WidgetInfo::selected(egui::WidgetType::Checkbox, true, is_on, label));
    response.on_hover_text(hint).clicked()
}

fn contrasts(scene: &Level) -> Vec<(Option<Contrast>, String)> {
    let settings = [
        (None, "Nothing"),
        (Some(Contrast::Tilt(10.0)), "The first mirror turned by 10°"),
        (Some(Contrast::Clamp), "The clamp switched"),
        (Some(Contrast::LoopGuard), "The loop guard switched"),
        (Some(Contrast::BounceRule), "The other bounce rule"),
        (Some(Contrast::Detection), "The other way of detecting hits"),
        (Some(Contrast::SpeedCap), "The speed cap switched"),
    ];
    let steering = scene.paddle.as_ref().map(|_| (Some(Contrast::Steering), "Steering switched"));
    let layers: std::collections::BTreeSet<&String> =
        scene.kinds.values().map(|kind| &kind.layer).chain([&scene.ball.layer]).collect();
    let cells = layers.into_iter().map(|layer| {
        (
            Some(Contrast::Collision(scene.ball.layer.clone(), layer.clone())),
            format!("{} × {layer} switched", scene.ball.layer),
        )
    });
    settings
        .into_iter()
        .chain(steering)
        .map(|(contrast, name)| (contrast, name.into()))
        .chain(cells)
        .collect()
}

pub(super) fn show(ui: &mut Ui, view: &mut LabView) {
    // On a phone, more than one row would leave the diagram no room.
    if is_narrow(ui.ctx()) || ui.ctx().content_rect().height() < 480.0 {
        egui::ScrollArea::horizontal().show(ui, |ui| ui.horizontal(|ui| aids(ui, view)));
    } else {
        ui.horizontal_wrapped(|ui| aids(ui, view));
    }
}

fn aids(ui: &mut Ui, view: &mut LabView) {
    let lab = &mut view.lab;
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
    for (aid, label, hint) in AIDS {
        if chip(ui, label, lab.shows(aid), hint) {
            lab.toggle(aid);
        }
    }
    lab.from_surface ^= chip(
        ui,
        "Angles from the surface",
        lab.from_surface,
        "Measure from the surface, and not from the normal",
    );
    let button = egui::Button::new(format!("Side by side {}", icon::CARET_DOWN))
        .selected(lab.step().compare.is_some());
    let button = ui
        .add(button.wrap_mode(egui::TextWrapMode::Extend))
        .on_hover_text("Show the same shot again, with one setting changed");
    egui::Popup::menu(&button).show(|ui| {
        for (contrast, name) in contrasts(lab.scene()) {
            if ui.selectable_label(contrast == lab.step().compare, name).clicked() {
                lab.compare(contrast);
            }
        }
    });
    if chip(ui, "Enlarge", view.is_enlarged, &LabCommand::Enlarge.about().tooltip(ui.ctx())) {
        view.is_enlarged ^= true;
        ui.ctx().request_repaint();
    }
}

impl LabView {
    pub(super) fn transport(&mut self, ui: &mut Ui, common: &Common) {
        ui.horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            self.command_button(ui, common, LabCommand::PreviousBounce, 28.0, false);
            if run_button(
                ui,
                !self.lab.is_playing,
                &LabCommand::RunOrPause.about().tooltip(ui.ctx()),
            ) {
                self.ask(LabCommand::RunOrPause);
            }
            self.command_button(ui, common, LabCommand::NextBounce, 28.0, false);
            let lab = &mut self.lab;
            speed_menu(ui, &mut lab.speed);
            ui.spacing_mut().item_spacing.x = 8.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let has_room = ui.available_width() > 260.0;
                lab.pauses_on_bounce ^= has_room
                    && chip(
                        ui,
                        "Pause on bounce",
                        lab.pauses_on_bounce,
                        &LabCommand::PauseOnBounce.about().tooltip(ui.ctx()),
                    );
                ui.add_sized(
                    [48.0, 26.0],
                    egui::Label::new(
                        RichText::new(format!("{:.2} s", lab.time())).color(Theme::of(ui).weak),
                    ),
                );
                let end = lab.end().max(1e-9);
                let track = slider_track(ui, ui.available_width(), (lab.time() / end) as f32, None);
                track.response.widget_info(|| WidgetInfo::slider(true, lab.time(), "Time"));
                draw_ticks(ui, track.rail, lab.bounce_times().map(|time| (time / end) as f32));
                if let Some(share) = track.dragged_to {
                    lab.is_playing = false;
                    lab.seek(f64::from(share) * end);
                }
            });
        });
    }
}
