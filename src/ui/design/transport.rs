//! The buttons and the timeline under the viewport.

use eframe::egui::{self, Align, Align2, Layout, Sense, Ui, WidgetInfo, vec2};

use super::{DesignCommand, DesignView};
use crate::ui::commands::CommandSet;
use crate::ui::theme::{Theme, regular};
use crate::ui::widgets::{draw_ticks, run_button, slider_track, speed_menu};
use crate::ui::workspace::{Common, Controls};

impl DesignView {
    pub(super) fn transport(&mut self, ui: &mut Ui, common: &Common) {
        ui.horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for command in
                [DesignCommand::Restart, DesignCommand::PreviousBounce, DesignCommand::StepBack]
            {
                self.command_button(ui, common, command, 26.0, false);
            }
            if run_button(
                ui,
                self.session.run.paused,
                &DesignCommand::RunOrPause.about().tooltip(ui.ctx()),
            ) {
                self.ask(DesignCommand::RunOrPause);
            }
            for command in [DesignCommand::StepForward, DesignCommand::NextBounce] {
                self.command_button(ui, common, command, 26.0, false);
            }
            ui.spacing_mut().item_spacing.x = 8.0;
            ui.add_space(4.0);
            speed_menu(ui, &mut self.session.run.speed);
            if ui.available_width() < 140.0 {
                return;
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.command_button(ui, common, DesignCommand::Fit, 26.0, false);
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

    fn timeline(&mut self, ui: &mut Ui) {
        /// The bar grows by this much at a time, so that there is always some future to drag into.
        const STRETCH: f64 = 30.0;
        let (run, id) = (&mut self.session.run, ui.id().with("timeline span"));
        let (first, last) = run.timeline().times();
        let held = ui.data_mut(|data| data.remove_temp(id));
        let span = held.unwrap_or(((last - first + 5.0) / STRETCH).ceil() * STRETCH);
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
        draw_firings(
            ui,
            track.rail,
            run.timeline().firings().map(|(time, trigger)| (share_of(time), trigger)),
        );
        if let Some(share) = track.dragged_to {
            run.seek_time(first + f64::from(share) * span);
            ui.data_mut(|data| data.insert_temp(id, span));
            ui.ctx().request_repaint();
        }
        track.response.on_hover_text(
            "Drag to any moment of the last ten minutes, or ahead. Ticks are bounces, and numbers are triggers.",
        );
    }
}

/// Each is a mark under the rail, with its trigger's number where there is room.
fn draw_firings(ui: &Ui, rail: egui::Rect, firings: impl Iterator<Item = (f32, usize)>) {
    let (color, mut free_from) = (Theme::of(ui).warning, f32::MIN);
    for (share, trigger) in firings {
        let x = egui::lerp(rail.x_range(), share);
        ui.painter().vline(x, rail.bottom() + 2.0..=rail.bottom() + 8.0, (1.5, color));
        if x > free_from {
            let (at, number) = (egui::pos2(x, rail.bottom() + 9.0), (trigger + 1).to_string());
            free_from =
                ui.painter().text(at, Align2::CENTER_TOP, number, regular(10.0), color).right()
                    + 6.0;
        }
    }
}
