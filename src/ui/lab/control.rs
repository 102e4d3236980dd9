//! The rows under the diagram: the step's slider, and the ball's clock.

use eframe::egui::{self, Align, Layout, RichText, Ui, WidgetInfo};

use super::tools::chip;
use super::{LabCommand, LabView, enlarge_text};
use crate::geometry::tidy;
use crate::lab::Lab;
use crate::ui::commands::CommandSet;
use crate::ui::theme::Theme;
use crate::ui::widgets::{
    Quantity, Reading, draw_ticks, number_box, run_button, slider_track, speed_menu,
};
use crate::ui::workspace::{Common, Controls};
use crate::words::message_id;

pub(super) fn slider(ui: &mut Ui, lab: &mut Lab) {
    let Some(((control, span), value)) = lab
        .control()
        .and_then(|control| control.sets.span().map(|span| (control, span)))
        .zip(lab.setting())
    else {
        return;
    };
    let (stops, measure) = (&control.stops, control.sets);
    let (name, last) = (
        lab.words.get(&message_id("set", &format!("{measure:?}"))),
        stops.len().saturating_sub(1).max(1) as f64,
    );
    let nearest = (0..stops.len())
        .min_by(|&a, &b| (stops[a] - value).abs().total_cmp(&(stops[b] - value).abs()));
    let share =
        nearest.map_or((value - span.from) / (span.to - span.from), |place| place as f64 / last);
    let value_at = |share: f64| match stops.get((share * last).round() as usize).or(stops.last()) {
        Some(stop) => *stop,
        None => tidy(((span.from + share * (span.to - span.from)) / span.step).round() * span.step),
    };
    enlarge_text(ui);
    ui.horizontal_centered(|ui| {
        ui.label(&name);
        let track = slider_track(ui, (ui.available_width() - 104.0).min(560.0), share as f32, None);
        track.response.widget_info(|| WidgetInfo::slider(true, value, &name));
        draw_ticks(ui, track.rail, (0..stops.len()).map(|place| (place as f64 / last) as f32));
        let (least, most) = stops
            .iter()
            .fold((span.from, span.to), |(least, most), stop| (least.min(*stop), most.max(*stop)));
        let gap = if measure.unit() == "°" { "" } else { " " };
        let quantity = Quantity {
            unit: format!("{gap}{}", measure.unit()).into(),
            ..Quantity::within("", least..=most, span.step)
        };
        let shown = Reading::one((value * 100.0).round() / 100.0);
        let typed = number_box(ui, &name, shown, &quantity, 92.0, "").map(|entry| entry.number());
        if let Some(new) = typed
            .or(track.dragged_to.map(|share| value_at(share.into())))
            .filter(|new| (new - value).abs() > 1e-9)
        {
            lab.set(new);
            ui.ctx().request_repaint();
        }
    });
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
                let has_room = ui.available_width() > 420.0;
                lab.pauses_on_bounce ^= has_room
                    && chip(
                        ui,
                        &lab.words.get("pause-on-bounce"),
                        lab.pauses_on_bounce,
                        &LabCommand::PauseOnBounce.about().tooltip(ui.ctx()),
                    );
                ui.add_sized(
                    [48.0, 26.0],
                    egui::Label::new(
                        RichText::new(format!("{} s", lab.words.number(lab.time(), 1)))
                            .color(Theme::of(ui).weak),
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
