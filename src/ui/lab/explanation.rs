//! The bounce in focus, rule by rule, with a column for each side.

use eframe::egui::{self, RichText, Ui};

use super::text_size;
use crate::analysis::degrees_between;
use crate::picture::Diagram;
use crate::ui::theme::{Theme, bold, regular};

/// A name and its value.
type Fact = (String, String);

fn facts(diagram: &Diagram) -> Vec<Fact> {
    let (words, secrecy, mut facts) = (diagram.words, diagram.secrecy, Vec::new());
    if let Some(rebound) = diagram.focus.filter(|_| !secrecy.numbers) {
        let [incidence, reflection] = rebound.angles(diagram.from_surface);
        facts.push((words.get("measure-incidence"), words.degrees(incidence)));
        if rebound.time < diagram.hidden_from {
            facts.push((words.get("measure-reflection"), words.degrees(reflection)));
            let mut way = rebound.mirror();
            for &(rule, after) in rebound.turns.iter().filter(|_| !secrecy.reasons) {
                let turn = degrees_between(std::mem::replace(&mut way, after), after);
                facts.push((
                    words.phrase("rule", rule),
                    words.with("turned-it", &[("angle", words.degrees(turn).into())]),
                ));
            }
            let speeds = [("speed-before", rebound.incoming), ("speed-after", rebound.outgoing)];
            let speeds = speeds.map(|(id, velocity)| {
                (words.get(id), format!("{} m/s", words.number(velocity.length(), 1)))
            });
            facts.extend(
                speeds.into_iter().filter(|_| !secrecy.reasons && !diagram.bench.setup.has_light()),
            );
        }
    }
    facts.extend(
        diagram
            .passages()
            .next()
            .map(|passage| (words.get("passes-through"), diagram.reason_for(passage))),
    );
    facts
}

fn fact(ui: &mut Ui, name: &str, value: &str) {
    let size = text_size(ui).min(16.0);
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(name).font(regular(size)).color(Theme::of(ui).weak));
        ui.label(RichText::new(value).font(bold(size)));
    });
}

pub(super) fn show(ui: &mut Ui, diagrams: &[Diagram], can_reveal: bool) {
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 18.0);
    for diagram in diagrams {
        let title = diagram.caption.clone().unwrap_or_else(|| diagram.words.get("this-bounce"));
        ui.add(
            egui::Label::new(
                RichText::new(title)
                    .font(bold(text_size(ui).min(16.0)))
                    .color(Theme::of(ui).accent),
            )
            .wrap(),
        );
        facts(diagram).iter().for_each(|(name, value)| fact(ui, name, value));
        ui.add_space(8.0);
    }
    if let Some(diagram) = diagrams.first().filter(|diagram| can_reveal && diagram.secrecy.reasons)
    {
        fact(ui, &diagram.words.get("more-on-reveal"), "");
    }
}
