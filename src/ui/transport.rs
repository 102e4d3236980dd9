//! The buttons and the timeline under the viewport.

use eframe::egui::{
    self, Align, Align2, Layout, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::App;
use super::command::Command;
use super::theme::{Theme, regular, solid_icons};
use super::widgets::{IconButton, slider_track};

const SPEEDS: [f64; 9] = [0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

/// The one after `speed`, in the direction of `Slower` or `Faster`.
pub(super) fn next_speed(speed: f64, command: Command) -> f64 {
    let mut all = SPEEDS.into_iter();
    if command == Command::Slower {
        all.rfind(|one| *one < speed)
    } else {
        all.find(|one| *one > speed)
    }
    .unwrap_or(speed)
}

pub(super) fn draw_ticks(ui: &Ui, rail: egui::Rect, shares: impl Iterator<Item = f32>) {
    let stroke = Stroke::new(1.0, Theme::of(ui).weak.gamma_multiply(0.7));
    for x in shares.map(|share| egui::lerp(rail.x_range(), share)) {
        ui.painter().line_segment([pos2(x, rail.top() - 9.0), pos2(x, rail.top() - 5.0)], stroke);
    }
}

impl App {
    /// A button with the command's icon.
    pub(super) fn command_button(
        &mut self,
        ui: &mut Ui,
        command: Command,
        size: f32,
        framed: bool,
    ) {
        let about = command.about();
        let button = IconButton {
            icon: about.icon,
            label: about.label,
            size,
            framed,
            chosen: self.is_on(command) == Some(true),
        };
        if ui
            .add_enabled(self.can(command), button)
            .on_hover_text(command.tooltip(ui.ctx()))
            .clicked()
        {
            self.asked.push(command);
        }
    }

    pub(super) fn transport(&mut self, ui: &mut Ui) {
        ui.horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for command in [Command::Restart, Command::PreviousBounce, Command::StepBack] {
                self.command_button(ui, command, 26.0, false);
            }
            self.run_button(ui, self.session.run.paused);
            for command in [Command::StepForward, Command::NextBounce] {
                self.command_button(ui, command, 26.0, false);
            }
            ui.spacing_mut().item_spacing.x = 8.0;
            ui.add_space(4.0);
            Self::speed_menu(ui, &mut self.session.run.speed);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.command_button(ui, Command::Fit, 26.0, false);
                let time = self.session.run.world().time();
                let (rect, _) = ui.allocate_exact_size(vec2(54.0, 26.0), Sense::hover());
                let hundredths = (time * 100.0).round() as u64;
                let text = format!(
                    "{}:{:02}.{:02}",
                    hundredths / 6000,
                    hundredths / 100 % 60,
                    hundredths % 100
                );
                ui.painter().text(
                    rect.left_center(),
                    Align2::LEFT_CENTER,
                    text,
                    regular(13.0),
                    Theme::of(ui).weak,
                );
                self.timeline(ui);
            });
        });
    }

    pub(super) fn run_button(&mut self, ui: &mut Ui, paused: bool) {
        let theme = Theme::of(ui);
        let (rect, response) = ui.allocate_exact_size(vec2(36.0, 32.0), Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, if paused { "Run" } else { "Pause" })
        });
        ui.painter().circle_filled(
            rect.center(),
            if response.hovered() { 16.0 } else { 15.0 },
            theme.accent,
        );
        let symbol = if paused { egui_phosphor::fill::PLAY } else { egui_phosphor::fill::PAUSE };
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            symbol,
            solid_icons(15.0),
            egui::Color32::WHITE,
        );
        if response.on_hover_text(Command::RunOrPause.tooltip(ui.ctx())).clicked() {
            self.asked.push(Command::RunOrPause);
        }
    }

    pub(super) fn speed_menu(ui: &mut Ui, speed: &mut f64) {
        let button = ui.add(
            egui::Button::new(format!("{speed}×"))
                .frame_when_inactive(false)
                .min_size(vec2(36.0, 26.0)),
        );
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Simulation speed"));
        egui::Popup::menu(&button.on_hover_text("How fast the simulation runs  ([ and ])")).show(
            |ui| {
                for choice in SPEEDS.into_iter().rev() {
                    ui.selectable_value(speed, choice, format!("{choice}×"));
                }
            },
        );
    }

    fn timeline(&mut self, ui: &mut Ui) {
        /// A young run does not fill the bar, so that its handle is seen to move.
        const LEAST_SECONDS: f64 = 30.0;
        let run = &mut self.session.run;
        let (first, last) = run.timeline().times();
        let span = (last - first).max(LEAST_SECONDS);
        let share_of = |time: f64| ((time - first) / span) as f32;
        let track = slider_track(
            ui,
            ui.available_width(),
            share_of(run.world().time()),
            Some(share_of(last)),
        );
        track.response.widget_info(|| WidgetInfo::slider(true, run.world().time(), "Timeline"));
        draw_ticks(
            ui,
            track.rail,
            run.timeline().bounce_times((track.rail.width() / 4.0) as usize).map(share_of),
        );
        if let Some(share) = track.dragged_to {
            let step = run
                .timeline()
                .step_at(first + f64::from(share) * span)
                .min(run.timeline().last_step());
            if step != run.world().steps() || !run.paused {
                run.seek(step);
            }
        }
        track
            .response
            .on_hover_text("Drag to any moment of the last ten minutes. The ticks are bounces.");
    }
}
