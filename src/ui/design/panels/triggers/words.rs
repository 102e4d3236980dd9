//! The controls that stand in a trigger's sentence.

use eframe::egui::emath::Numeric;
use eframe::egui::{Align2, Sense, Ui, vec2};

use crate::editor::triggers::Clause;
use crate::level::{Level, Namespace, Target};
use crate::ui::theme::{ROW, Theme, icon, regular};
use crate::ui::widgets::{IconButton, Quantity, Reading, drop_down, number_box, text_box};

const OPENING_WIDTH: f32 = 38.0;
const WIDEST_MENU: f32 = 170.0;

/// One line of a sentence, as it is laid out.
pub(super) struct Words<'a> {
    pub ui: &'a mut Ui,
    pub level: &'a Level,
    /// For screen readers, such as "Trigger 2 action 1".
    pub name: String,
    clause: Clause,
    aim: &'a mut Option<Clause>,
    has_changed: bool,
}

/// The word in the margin.
pub(super) fn opening(ui: &mut Ui, word: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(OPENING_WIDTH, ROW), Sense::hover());
    ui.painter().text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        word,
        regular(13.0),
        Theme::of(ui).weak,
    );
}

fn describe(target: &Target) -> String {
    match target {
        Target::Named(name) => format!("block {name}"),
        Target::Group(name) => format!("group {name}"),
        Target::Kind(name) => format!("kind {name}"),
    }
}

impl Words<'_> {
    /// Returns whether anything was changed.
    pub fn line(
        ui: &mut Ui,
        clause: Clause,
        first_word: &str,
        level: &Level,
        aim: &mut Option<Clause>,
        contents: &mut dyn FnMut(&mut Words),
    ) -> bool {
        let part =
            clause.action.map_or("condition".into(), |place| format!("action {}", place + 1));
        let name = format!("Trigger {} {part}", clause.trigger + 1);
        let row = ui.horizontal_top(|ui| {
            opening(ui, first_word);
            let rest = ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                let mut words = Words { ui, level, name, clause, aim, has_changed: false };
                contents(&mut words);
                words.has_changed
            });
            rest.inner
        });
        row.inner
    }

    fn menu<T, I: IntoIterator<Item = (T, String)>>(
        &mut self,
        label: &str,
        current: &str,
        options: impl FnOnce() -> I,
    ) -> Option<T> {
        let text = self.ui.painter().layout_no_wrap(
            current.into(),
            regular(13.0),
            Theme::of(self.ui).text,
        );
        let width = (text.size().x + 38.0).clamp(64.0, WIDEST_MENU);
        let chosen = drop_down(self.ui, label, current, width, "Choose another", options);
        self.has_changed |= chosen.is_some();
        chosen
    }

    /// Returns another sort of condition or action, if one is chosen.
    pub fn verb<T, I: Iterator<Item = (T, String)>>(
        &mut self,
        current: &str,
        options: impl FnOnce() -> I,
    ) -> Option<T> {
        let others = || options().map(|(option, name)| ((name != current).then_some(option), name));
        self.menu(&self.name.clone(), current, others).flatten()
    }

    pub fn choose<'n>(
        &mut self,
        noun: &str,
        name: &mut String,
        names: impl FnOnce() -> Vec<&'n str>,
    ) {
        let options = || names().into_iter().map(|name| (name, name.into()));
        if let Some(new) = self.menu(&format!("{} {noun}", self.name), name, options) {
            *name = new.into();
            self.aim_if(false);
        }
    }

    pub fn target(&mut self, target: &mut Target) {
        let level = self.level;
        type Make = fn(String) -> Target;
        let sorts: [(Namespace, Make); 3] = [
            (Namespace::Groups, Target::Group),
            (Namespace::Blocks, Target::Named),
            (Namespace::Kinds, Target::Kind),
        ];
        let options = || {
            let all = sorts.into_iter().flat_map(|(namespace, make)| {
                namespace.names(level).into_iter().map(move |name| make(name.into()))
            });
            all.map(|target| (target.clone(), describe(&target)))
        };
        if let Some(new) = self.menu(&format!("{} target", self.name), &describe(target), options) {
            *target = new;
            self.aim_if(false);
        }
        self.pick();
    }

    /// Whether the next click in the field picks for this clause.
    pub fn aim_if(&mut self, is_wanted: bool) {
        *self.aim = is_wanted.then_some(self.clause);
    }

    pub fn pick(&mut self) {
        let (label, chosen) =
            (format!("Pick for {}", self.name.to_lowercase()), *self.aim == Some(self.clause));
        let button = self.ui.add(IconButton {
            icon: icon::CROSSHAIR,
            label: &label,
            size: ROW,
            framed: true,
            chosen,
        });
        if button.on_hover_text("Pick it by clicking in the field").clicked() {
            self.aim_if(!chosen);
        }
    }

    pub fn number<N: Numeric>(&mut self, value: &mut N, quantity: Quantity) {
        let (label, now) = (format!("{} number", self.name), Reading::one(value.to_f64()));
        if let Some(entry) =
            number_box(self.ui, &label, now, &quantity, 72.0, "Type it, or drag it")
        {
            (*value, self.has_changed) = (N::from_f64(entry.number()), true);
        }
    }

    pub fn text(&mut self, text: &mut String) {
        let width = (self.ui.available_size_before_wrap().x - 30.0).max(80.0);
        self.has_changed |=
            text_box(self.ui, &format!("{} text", self.name), text, width).changed();
    }
}
