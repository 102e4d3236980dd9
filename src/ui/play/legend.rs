//! A level's power-ups, and what each does in a player's words.

use eframe::egui::{self, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use glam::DVec2;

use crate::analysis::offered_power_ups;
use crate::level::{Effect, Level, PowerUp};
use crate::picture::draw_pickup;
use crate::ui::theme::{Theme, words};
use crate::ui::widgets::{MeshCanvas, View};
use crate::ui::widgets::{elided_text, section};
use crate::words::{Words, message_id};

const NAME_LEFT: f32 = 48.0;
const SUMMARY_LEFT: f32 = 164.0;

/// It scrolls if it is taller than `room`.
pub(super) fn show(ui: &mut Ui, level: &Level, room: f32) {
    let shown: Vec<_> = offered_power_ups(level).collect();
    if shown.is_empty() {
        return;
    }
    let has_harmful = shown.iter().any(|(_, power_up)| power_up.harmful);
    let words = words(ui.ctx());
    section(ui, &words.get(if has_harmful { "power-ups-some-harmful" } else { "power-ups" }));
    egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (name, power_up) in shown {
            let (theme, summary) = (Theme::of(ui), summary(power_up, level, &words));
            let (row, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::hover());
            let pill = Rect::from_min_size(row.min + vec2(0.0, 2.0), vec2(40.0, 22.0));
            let mut canvas = MeshCanvas::new(ui.ctx(), View::centred(DVec2::ZERO, 24.0, pill));
            draw_pickup(&mut canvas, DVec2::ZERO, name, power_up);
            canvas.paint(ui.painter());
            for (text, left, right, color) in [
                (name, NAME_LEFT, SUMMARY_LEFT - 8.0, theme.text),
                (&summary, SUMMARY_LEFT, row.width(), theme.weak),
            ] {
                elided_text(
                    ui,
                    row.left_center() + vec2(left, 0.0),
                    right - left,
                    text,
                    13.0,
                    color,
                );
            }
            let whole = format!("{name}: {summary}");
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &whole));
            response.on_hover_text(whole);
        }
    });
}

fn summary(power_up: &PowerUp, level: &Level, words: &Words) -> String {
    let effects = power_up.effects.iter().filter(|effect| effect.in_words(level).is_some());
    let duration = power_up.duration.filter(|_| effects.clone().any(Effect::lasts));
    let mut told: Vec<String> = effects
        .filter_map(|effect| effect.in_words(level))
        .map(|english| translated(english, words))
        .collect();
    told.dedup();
    match duration {
        _ if told.is_empty() => words.get("does-nothing"),
        Some(seconds) => words.with(
            "for-seconds",
            &[("effects", told.join(", ").into()), ("seconds", words.number(seconds, 2).into())],
        ),
        None => told.join(", "),
    }
}

/// An effect's message is named by its English, less the number or the quoted name in that.
fn translated(english: String, words: &Words) -> String {
    let mut parts = english.split(['“', '”']);
    let (phrase, name) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let (numbers, stem): (Vec<&str>, Vec<&str>) =
        phrase.split(' ').partition(|word| word.parse::<f64>().is_ok());
    let variables = [("number", numbers.concat().into()), ("name", name.into())];
    words
        .find(&message_id("effect", &stem.join(" ")), &variables)
        .unwrap_or_else(|| english.clone())
}
