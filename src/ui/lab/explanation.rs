//! The bounce in focus, rule by rule: as a list, or in two columns when shots are compared.

use eframe::egui::{self, Align, Layout, RichText, Ui, vec2};

use crate::analysis::{Rebound, degrees_between};
use crate::geometry::{heading, normalize_degrees};
use crate::picture::Diagram;
use crate::ui::theme::{Theme, bold, regular};
use crate::ui::widgets::{hint, section};

/// A name and its value.
type Fact = (String, String);

/// A list has room for more words and more facts than a column.
#[derive(Clone, Copy, PartialEq)]
enum Room {
    List,
    Column,
}

pub(super) fn show(ui: &mut Ui, diagrams: &[Diagram]) {
    match diagrams {
        [left, right] => compare(ui, [left, right]),
        _ => diagrams.iter().for_each(|diagram| list(ui, diagram)),
    }
    if diagrams.iter().any(|one| one.focus.is_some_and(|focus| focus.time >= one.hidden_from)) {
        hint(
            ui,
            "The rest is hidden. Click in the diagram to mark guesses, and then choose Reveal.",
        );
    }
}

fn list(ui: &mut Ui, diagram: &Diagram) {
    section(ui, &number(diagram).map_or("No bounce".into(), |number| format!("Bounce {number}")));
    facts(diagram, Room::List).iter().for_each(|(name, value)| fact(ui, name, value));
}

fn compare(ui: &mut Ui, sides: [&Diagram; 2]) {
    section(ui, &format!("Angles {}", base(sides[0])));
    let captions = sides.map(|side| side.caption.clone().unwrap_or_default());
    columns(ui, "", captions.map(|caption| RichText::new(caption).font(bold(12.0))));
    let value = |text: &str| RichText::new(text).font(bold(14.0));
    let numbers = sides.map(|side| number(side).map_or("none".into(), |number| number.to_string()));
    columns(ui, "Bounce", numbers.map(|number| value(&number)));
    let facts = sides.map(|side| facts(side, Room::Column));
    let mut names: Vec<&str> = Vec::new();
    for side in &facts {
        // A fact that only one side has goes after the one that it follows there.
        let mut place = 0;
        for (name, _) in side {
            place = 1 + names.iter().position(|known| known == name).unwrap_or_else(|| {
                names.insert(place, name);
                place
            });
        }
    }
    for name in names {
        let found = facts.each_ref().map(|side| side.iter().find(|fact| fact.0 == name));
        columns(ui, name, found.map(|fact| value(fact.map_or("–", |fact| &fact.1))));
    }
}

fn number(diagram: &Diagram) -> Option<usize> {
    diagram.trial.rebounds.iter().position(|one| Some(one) == diagram.focus).map(|index| index + 1)
}

fn base(diagram: &Diagram) -> &'static str {
    if diagram.from_surface { "from the surface" } else { "from the normal" }
}

fn facts(diagram: &Diagram, room: Room) -> Vec<Fact> {
    let mut facts = diagram.focus.map_or(Vec::new(), |focus| bounce_facts(diagram, focus, room));
    let passages = diagram.trial.passages.iter().filter(|one| one.time < diagram.hidden_from);
    let reasons: std::collections::BTreeSet<&str> =
        passages.map(|one| if room == Room::List { &one.why } else { "yes" }).collect();
    facts.extend(reasons.into_iter().map(|why| ("Passes through".into(), why.into())));
    facts
}

fn bounce_facts(diagram: &Diagram, rebound: &Rebound, room: Room) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut tell = |name: &str, value: String| facts.push((name.into(), value));
    let aside = |words: String| if room == Room::List { words } else { String::new() };
    let [incidence, reflection] = rebound.angles(diagram.from_surface);
    let base = aside(format!(" {}", base(diagram)));
    tell("Incidence", format!("{incidence:.1}°{base}"));
    if rebound.time >= diagram.hidden_from {
        return facts;
    }
    tell("Reflection", format!("{reflection:.1}°{base}"));
    let mut way = heading(rebound.mirror());
    match room {
        Room::List => tell("Mirror direction", format!("heading {way:.1}°")),
        Room::Column => tell("Mirror heading", format!("{way:.1}°")),
    }
    for (rule, after) in &rebound.turns {
        let turn =
            normalize_degrees(heading(*after) - std::mem::replace(&mut way, heading(*after)));
        tell(rule, format!("{turn:+.1}°{}", aside(format!(", to {way:.1}°"))));
    }
    let [before, after] = [rebound.incoming, rebound.outgoing].map(|velocity| velocity.length());
    if room == Room::Column {
        tell("Final heading", format!("{way:.1}°"));
        tell("Speed after", format!("{after:.1} u/s"));
        return facts;
    }
    if rebound.turns.is_empty() {
        tell("Changed by", "no other rule".into());
    }
    let between = degrees_between(-rebound.incoming, rebound.outgoing);
    tell("Between the paths", format!("{between:.1}°"));
    tell("Speed", format!("{before:.1} before, {after:.1} after"));
    facts
}

fn row(ui: &mut Ui, name: &str, values: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), 16.0);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Min), |ui| {
        ui.label(RichText::new(name).font(regular(14.0)).color(Theme::of(ui).weak));
        ui.with_layout(Layout::right_to_left(Align::Min), values);
    });
}

pub(super) fn fact(ui: &mut Ui, name: &str, value: &str) {
    row(ui, name, |ui| {
        _ = ui.add(egui::Label::new(RichText::new(value).font(bold(14.0))).truncate())
    });
}

fn columns(ui: &mut Ui, name: &str, cells: [RichText; 2]) {
    let width = 0.27 * ui.available_width();
    row(ui, name, |ui| {
        for cell in cells.into_iter().rev() {
            ui.allocate_ui_with_layout(vec2(width, 16.0), Layout::top_down(Align::Max), |ui| {
                ui.set_width(width);
                ui.add(egui::Label::new(cell).wrap());
            });
        }
    });
}
