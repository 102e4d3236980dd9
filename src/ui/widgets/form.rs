//! Rows of labelled controls that remember which of them the user changed.

use eframe::egui::{
    self, Align, Align2, Color32, Layout, Response, RichText, Sense, Stroke, Ui, WidgetInfo,
    WidgetType, emath::Numeric, vec2,
};
use egui_phosphor::regular as icon;

use super::{Quantity, focus_ring, section_with, slider_track, small_button};
use crate::editor::tidy;
use crate::level::{Color, Point};
use crate::ui::theme::{GAP, ROW, Theme, bold, regular};

const LABEL_WIDTH: f32 = 96.0;
const NUMBER_WIDTH: f32 = 72.0;

pub(in crate::ui) struct Form<'a> {
    pub ui: &'a mut Ui,
    /// The name of the undo step, if something changed.
    change: &'a mut Option<String>,
}

impl<'a> Form<'a> {
    pub fn new(ui: &'a mut Ui, change: &'a mut Option<String>) -> Self {
        Self { ui, change }
    }

    /// Notes a change that was not made by one of the controls here.
    pub fn changed(&mut self, name: impl Into<String>) {
        *self.change = Some(name.into());
    }

    fn note(&mut self, changed: bool, label: &str) -> bool {
        if changed {
            self.changed(format!("Change {}", label.to_lowercase()));
        }
        changed
    }

    /// Shows part of a form under its own id. Returns the name of what changed in it.
    pub fn part(
        &mut self,
        id: impl egui::AsIdSalt,
        contents: impl FnOnce(&mut Form),
    ) -> Option<String> {
        let mut change = None;
        self.ui.push_id(id, |ui| contents(&mut Form::new(ui, &mut change)));
        if change.is_some() {
            self.change.clone_from(&change);
        }
        change
    }

    pub fn section(&mut self, title: &str) {
        super::section(self.ui, title);
    }

    /// A heading with buttons, each an icon and a label. Returns the label of the one clicked,
    /// which also names the change.
    pub fn section_with(
        &mut self,
        title: &str,
        buttons: &[(&str, &'static str)],
    ) -> Option<&'static str> {
        let clicked = section_with(self.ui, title, |ui| {
            buttons.iter().rev().filter(|(icon, label)| small_button(ui, icon, label)).last()
        });
        clicked.map(|(_, label)| *label).inspect(|label| self.changed(*label))
    }

    pub fn hint(&mut self, text: &str) {
        super::hint(self.ui, text);
    }

    /// A label, and beside it whatever `control` adds.
    pub fn row<R>(&mut self, label: &str, hint: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
        let size = vec2(self.ui.available_width(), ROW);
        let row =
            self.ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(LABEL_WIDTH, ROW), Sense::hover());
                super::elided_text(
                    ui,
                    rect.left_center(),
                    LABEL_WIDTH + 4.0,
                    label,
                    13.0,
                    Theme::of(ui).weak,
                );
                response.on_hover_text(hint);
                ui.push_id(label, control).inner
            });
        row.inner
    }

    pub fn number<N: Numeric>(
        &mut self,
        label: &str,
        value: &mut N,
        quantity: Quantity,
        hint: &str,
    ) -> bool {
        let mut number = value.to_f64();
        self.row(label, hint, |ui| {
            let (low, high) = (*quantity.usual.start(), *quantity.usual.end());
            let share = ((number - low) / (high - low)) as f32;
            let track = slider_track(ui, ui.available_width() - NUMBER_WIDTH - GAP, share, None);
            track.response.widget_info(|| WidgetInfo::slider(true, number, label));
            if let Some(share) = track.dragged_to {
                let stepped = ((low + f64::from(share) * (high - low)) / quantity.step).round()
                    * quantity.step;
                number = tidy(stepped).clamp(low, high);
            }
            track.response.on_hover_text(hint);
            number_box(ui, label, &mut number, &quantity, NUMBER_WIDTH).on_hover_text(hint);
        });
        let changed = N::from_f64(number) != *value;
        if changed {
            *value = N::from_f64(number);
        }
        self.note(changed, label)
    }

    /// Two numbers in one row. With `remove`, a button follows, and the result is whether it was clicked.
    pub fn pair(
        &mut self,
        label: &str,
        point: &mut Point,
        quantities: [Quantity; 2],
        remove: Option<&str>,
        hint: &str,
    ) -> bool {
        let before = *point;
        let removed = self.row(label, hint, |ui| {
            let width =
                (ui.available_width() - GAP - if remove.is_some() { 30.0 } else { 0.0 }) / 2.0;
            for ((axis, number), quantity) in
                [("x", &mut point.x), ("y", &mut point.y)].into_iter().zip(quantities)
            {
                number_box(ui, &format!("{label} {axis}"), number, &quantity, width)
                    .on_hover_text(hint);
            }
            remove.is_some_and(|remove| small_button(ui, icon::X, remove))
        });
        self.note(*point != before, label);
        remove.filter(|_| removed).into_iter().for_each(|remove| self.changed(remove));
        removed
    }

    pub fn point(&mut self, label: &str, point: &mut Point, quantity: Quantity, hint: &str) {
        self.pair(label, point, [quantity.clone(), quantity], None, hint);
    }

    /// A list of points, each with a button that removes it while there are more than `least`.
    pub fn points(
        &mut self,
        noun: &str,
        points: &mut Vec<Point>,
        least: usize,
        quantities: [Quantity; 2],
        hint: &str,
    ) {
        let can_remove = points.len() > least;
        let mut number = 0;
        points.retain_mut(|point| {
            number += 1;
            let remove = format!("Remove {} {number}", noun.to_lowercase());
            !self.pair(
                &format!("{noun} {number}"),
                point,
                quantities.clone(),
                can_remove.then_some(&remove),
                hint,
            )
        });
    }

    pub fn check(&mut self, label: &str, value: &mut bool, hint: &str) -> bool {
        let theme = Theme::of(self.ui);
        let text = self.ui.painter().layout_no_wrap(label.into(), regular(13.0), theme.text);
        let (rect, response) =
            self.ui.allocate_exact_size(vec2(24.0 + text.size().x, ROW - 2.0), Sense::click());
        *value ^= response.clicked();
        response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, *value, label));
        let square =
            egui::Rect::from_center_size(rect.left_center() + vec2(8.0, 0.0), vec2(16.0, 16.0));
        tick_box(self.ui, &response, square, *value);
        self.ui.painter().galley(
            rect.left_center() + vec2(24.0, -text.size().y / 2.0),
            text,
            theme.text,
        );
        let clicked = response.on_hover_text(hint).clicked();
        if clicked {
            self.changed(format!("Switch {} “{label}”", if *value { "on" } else { "off" }));
        }
        clicked
    }

    /// A check box for something that can be left out. Returns it, if it is there.
    pub fn optional<'v, T>(
        &mut self,
        label: &str,
        value: &'v mut Option<T>,
        fresh: impl FnOnce() -> T,
        hint: &str,
    ) -> Option<&'v mut T> {
        let mut is_on = value.is_some();
        if self.check(label, &mut is_on, hint) {
            *value = is_on.then(fresh);
        }
        value.as_mut()
    }

    /// A drop-down list that shows `current`. `options` is only called while it is open.
    pub fn menu<T, I: IntoIterator<Item = (T, String)>>(
        &mut self,
        label: &str,
        current: &str,
        hint: &str,
        options: impl FnOnce() -> I,
    ) -> Option<T> {
        let chosen = self.row(label, hint, |ui| {
            drop_down(ui, label, current, ui.available_width(), hint, options)
        });
        self.note(chosen.is_some(), label);
        chosen
    }

    pub fn choice<T: PartialEq + Clone>(
        &mut self,
        label: &str,
        value: &mut T,
        options: &[(T, &str)],
        hint: &str,
    ) -> bool {
        let current =
            options.iter().find(|(option, _)| option == value).map_or("", |(_, name)| name);
        let chosen = self.menu(label, current, hint, || {
            options.iter().map(|(option, name)| (option.clone(), (*name).into()))
        });
        chosen.map(|chosen| *value = chosen).is_some()
    }

    /// Chooses among names.
    pub fn name_choice<'n, I: Iterator<Item = &'n str>>(
        &mut self,
        label: &str,
        value: &mut String,
        names: I,
        hint: &str,
    ) -> bool {
        let chosen = self.menu(label, value, hint, || names.map(|name| (name, name.into())));
        chosen.map(|chosen| *value = chosen.into()).is_some()
    }

    pub fn text(&mut self, label: &str, value: &mut String, hint: &str) -> bool {
        let changed = self.row(label, hint, |ui| {
            text_box(ui, label, value, ui.available_width()).on_hover_text(hint).changed()
        });
        self.note(changed, label)
    }

    /// Text that only takes effect once it is finished, as a name must. Returns the new text then.
    pub fn finished_text(&mut self, label: &str, value: &str, hint: &str) -> Option<String> {
        let finished =
            self.row(label, hint, |ui| finished_text_box(ui, label, value, ui.available_width()));
        self.note(finished.is_some(), label);
        finished
    }

    pub fn color(&mut self, label: &str, color: &mut Color, hint: &str) {
        let before = *color;
        self.row(label, hint, |ui| {
            let mut channels = [color.r, color.g, color.b];
            let button =
                egui::color_picker::color_edit_button_srgb(ui, &mut channels).on_hover_text(hint);
            button.widget_info(|| WidgetInfo::labeled(WidgetType::ColorButton, true, label));
            if button.changed() {
                [color.r, color.g, color.b] = channels;
            }
            let typed = finished_text_box(
                ui,
                &format!("{label} code"),
                &color.to_string(),
                ui.available_width(),
            );
            *color = typed
                .and_then(|text| Color::parse(&format!("#{}", text.trim().trim_start_matches('#'))))
                .unwrap_or(*color);
        });
        self.note(*color != before, label);
    }

    /// A row of buttons, each an icon, a label and a hint. Returns the label of the one clicked,
    /// which also names the change.
    pub fn buttons(&mut self, buttons: &[(&str, &'static str, &str)]) -> Option<&'static str> {
        let row = self.ui.horizontal_wrapped(|ui| {
            let is_clicked = |(icon, label, hint): &&(&str, &'static str, &str)| {
                let response = ui.button(format!("{icon} {label}"));
                response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
                response.on_hover_text(*hint).clicked()
            };
            buttons.iter().filter(is_clicked).last()
        });
        row.inner.map(|(_, label, _)| *label).inspect(|label| self.changed(*label))
    }
}

pub(in crate::ui) fn tick_box(ui: &Ui, response: &Response, square: egui::Rect, is_on: bool) {
    let theme = Theme::of(ui);
    let edge =
        Stroke::new(1.0, if response.hovered() { theme.weak } else { theme.control_hovered });
    let (fill, edge) = if is_on { (theme.accent, Stroke::NONE) } else { (theme.control, edge) };
    ui.painter().rect(square, 4, fill, edge, egui::StrokeKind::Inside);
    if is_on {
        let tick = [vec2(-3.8, 0.2), vec2(-1.2, 2.8), vec2(3.8, -2.8)]
            .map(|offset| square.center() + offset);
        ui.painter().line(tick.into(), Stroke::new(1.8, Color32::WHITE));
    }
    focus_ring(ui, response, square);
}

fn name_for_readers(response: &Response, label: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(label));
}

fn number_box(
    ui: &mut Ui,
    label: &str,
    number: &mut f64,
    quantity: &Quantity,
    width: f32,
) -> Response {
    let mut edited = *number;
    let unit_fits =
        (tidy(*number).to_string().len() + quantity.unit.chars().count()) as f32 * 6.5 < width;
    let field = egui::DragValue::new(&mut edited)
        .range(quantity.allowed.clone())
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(quantity.step / 2.0)
        .suffix(if unit_fits { &*quantity.unit } else { "" })
        .custom_formatter(|number, _| tidy(number).to_string())
        .custom_parser(|text| {
            let digits =
                text.trim().trim_end_matches(quantity.unit.trim()).trim().replace('−', "-");
            digits.parse().ok().filter(|number: &f64| number.is_finite())
        });
    // Placed, not added: a long number must not widen the panel.
    let (_, rect) = ui.allocate_space(vec2(width, ROW));
    let mut slot = ui.new_child(
        egui::UiBuilder::new()
            .id_salt(label)
            .max_rect(rect)
            .layout(Layout::centered_and_justified(egui::Direction::TopDown)),
    );
    slot.spacing_mut().button_padding.x = 2.0;
    let response = slot.add(field);
    name_for_readers(&response, label);
    // Merely visiting the field must not round what it holds.
    if response.changed() && edited != tidy(*number) {
        *number = if response.dragged() { tidy(edited) } else { edited };
    }
    response
}

pub(in crate::ui) fn text_box(ui: &mut Ui, label: &str, text: &mut String, width: f32) -> Response {
    let field = egui::TextEdit::singleline(text)
        .margin(vec2(GAP, 4.0))
        .vertical_align(Align::Center)
        .id_salt(label);
    let response = ui.add_sized([width, ROW], field);
    name_for_readers(&response, label);
    response
}

pub(in crate::ui) fn finished_text_box(
    ui: &mut Ui,
    label: &str,
    value: &str,
    width: f32,
) -> Option<String> {
    let id = ui.id().with((label, value));
    let mut text =
        ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| value.into());
    let response = text_box(ui, label, &mut text, width);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    let is_abandoned = ui.input(|input| input.key_pressed(egui::Key::Escape));
    (text != value && !is_abandoned).then(|| text.trim().to_string()).filter(|text| text != value)
}

pub(in crate::ui) fn drop_down<T, I: IntoIterator<Item = (T, String)>>(
    ui: &mut Ui,
    label: &str,
    current: &str,
    width: f32,
    hint: &str,
    options: impl FnOnce() -> I,
) -> Option<T> {
    let chevron = |ui: &Ui, rect: egui::Rect, _: &egui::style::WidgetVisuals, _: bool| {
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            icon::CARET_DOWN,
            bold(12.0),
            Theme::of(ui).weak,
        );
    };
    let list = egui::ComboBox::from_id_salt(label)
        .selected_text(RichText::new(current))
        .width(width)
        .truncate()
        .icon(chevron);
    let shown = ui.allocate_ui(vec2(width, ROW), |ui| {
        list.show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            options()
                .into_iter()
                .filter(|(_, name)| ui.selectable_label(name == current, name).clicked())
                .last()
        })
    });
    name_for_readers(&shown.inner.response, label);
    shown.inner.response.on_hover_text(hint);
    shown.inner.inner.flatten().map(|(option, _)| option)
}
