use eframe::egui::epaint::TextShape;
use eframe::egui::{self, Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::rename;
use crate::editor::Session;
use crate::editor::definitions::{Definition, Sort};
use crate::level::{Debris, Layer, Level, limits};
use crate::ui::theme::{Theme, icon, regular};
use crate::ui::widgets::{Form, IconButton, Quantity, finished_text_box, small_button, tick_box};

/// Cells shrink from the first to the second to fit, and then the matrix scrolls.
const CELL: (f32, f32) = (26.0, 18.0);
const NAME_WIDTH: f32 = 64.0;
const HEADER_HEIGHT: f32 = 56.0;

pub(super) fn show(form: &mut Form, level: &mut Level, session: &mut Session) {
    form.section("What collides");
    let width = form.ui.available_width();
    form.ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    if let Some(change) = egui::ScrollArea::horizontal()
        .id_salt("matrix")
        .show(form.ui, |ui| matrix(ui, level, width))
        .inner
    {
        form.changed(change);
    }
    let why = "A rule of its own: a ball that is past an edge and heading out turns back, whatever the matrix says";
    form.check("Hard bounds keep balls in the field", &mut level.rules.hard_bounds, why);
    if level.rules.hard_bounds {
        form.hint(&format!("{} marks the cells that hard bounds override.", icon::LOCK_SIMPLE));
    }
    own_layers(form, level, session);
    guards(form, level, session);
    form.section("Debris");
    let why = "Each becomes a rigid body on the debris layer. Otherwise it vanishes";
    if let Some(debris) =
        form.optional("Destroyed blocks fly off", &mut level.debris, Debris::default, why)
    {
        form.number(
            "Fling",
            &mut debris.fling,
            Quantity::new("×", 0.0..=2.0, 0.0..=10.0, 0.05),
            "The share of the ball's speed that a piece is thrown with",
        );
        form.number(
            "Gravity",
            &mut debris.gravity,
            Quantity::new(" u/s²", 0.0..=60.0, 0.0..=1000.0, 1.0),
            "Pulls debris down",
        );
        form.number(
            "Restitution",
            &mut debris.restitution,
            Quantity::SHARE,
            "The share of its speed that a piece keeps when it bounces",
        );
        form.number(
            "Density",
            &mut debris.density,
            Quantity::new(" /u²", 0.05..=4.0, 0.001..=1000.0, 0.05),
            "Mass for each square unit. A standard ball has mass 1",
        );
        form.number(
            "Lifetime",
            &mut debris.lifetime,
            Quantity::seconds(30.0),
            "Until a piece that stays in the field is removed",
        );
    }
}

/// Each pair once, as a triangle. Returns the name of the change, if a cell was clicked.
fn matrix(ui: &mut Ui, level: &mut Level, width: f32) -> Option<String> {
    let theme = Theme::of(ui);
    let names: Vec<String> = level.layers.names().map(String::from).collect();
    let count = names.len();
    let cell = ((width - NAME_WIDTH - 8.0) / count as f32).floor().clamp(CELL.1, CELL.0);
    let (area, _) = ui.allocate_exact_size(
        vec2(NAME_WIDTH + 8.0, HEADER_HEIGHT + 4.0) + egui::Vec2::splat(cell * count as f32),
        Sense::hover(),
    );
    let corner = area.min + vec2(NAME_WIDTH + 4.0, HEADER_HEIGHT);
    let cell_rect = |row: usize, column: usize| {
        Rect::from_min_size(
            corner + vec2((count - 1 - column) as f32, row as f32) * cell,
            egui::Vec2::splat(cell),
        )
    };
    let ball_layers: Vec<&String> = level
        .balls
        .iter()
        .take(100)
        .filter_map(|ball| ball.layer.as_ref())
        .chain([&level.ball.layer])
        .collect();
    let holds_balls: Vec<bool> = names
        .iter()
        .enumerate()
        .map(|(index, name)| index < 2 || ball_layers.contains(&name))
        .collect();

    let (mut hovered, mut change) = (None, None);
    for (row, column) in (0..count).flat_map(|row| (row..count).map(move |column| (row, column))) {
        let (a, b, rect) = (&names[row], &names[column], cell_rect(row, column));
        let never = Layer(row as u8).why_never_meets(Layer(column as u8));
        let response = ui.interact(
            rect,
            ui.id().with((row, column)),
            if never.is_some() { Sense::hover() } else { Sense::click() },
        );
        hovered = hovered.or(response.hovered().then_some((row, column)));
        if let Some(reason) = never {
            ui.painter().hline(
                rect.shrink(cell / 3.0).x_range(),
                rect.center().y,
                (1.5, theme.control_hovered),
            );
            response.on_hover_text(format!("{a} and {b} can never meet: {reason}"));
            continue;
        }
        let is_on = level.layers.collides(a, b) ^ response.clicked();
        if response.clicked() {
            level.layers.set(a, b, is_on);
            change = Some(format!("Switch {} {a} and {b}", if is_on { "on" } else { "off" }));
        }
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Checkbox, true, is_on, format!("{a} and {b}"))
        });
        tick_box(ui, &response, rect.shrink(cell / 9.0), is_on);
        let wall = usize::from(Layer::WALL.0);
        let is_overridden = level.rules.hard_bounds
            && ((column == wall && holds_balls[row]) || (row == wall && holds_balls[column]));
        if is_overridden {
            let badge = rect.right_bottom() - vec2(4.0, 4.0);
            ui.painter().circle_filled(badge, 6.5, theme.panel);
            ui.painter().text(
                badge,
                Align2::CENTER_CENTER,
                icon::LOCK_SIMPLE,
                regular(10.0),
                theme.text,
            );
        }
        let verb = if is_on { "collide" } else { "pass through each other" };
        response.on_hover_text(format!(
            "{a} and {b} {verb}{}",
            if is_overridden { ". Hard bounds turn the ball back either way." } else { "" }
        ));
    }
    for (index, name) in names.iter().enumerate() {
        let label = |is_lit: bool, room: f32| {
            let mut job = egui::text::LayoutJob::simple_singleline(
                name.clone(),
                regular(12.0),
                if is_lit { theme.accent } else { theme.weak },
            );
            job.wrap = egui::text::TextWrapping::truncate_at_width(room);
            ui.painter().layout_job(job)
        };
        let beside = label(hovered.is_some_and(|(row, _)| row == index), NAME_WIDTH - 4.0);
        let at = pos2(corner.x - 6.0, cell_rect(index, index).center().y)
            - vec2(beside.size().x, beside.size().y / 2.0);
        ui.painter().galley(at, beside, theme.weak);
        let above = label(hovered.is_some_and(|(_, column)| column == index), HEADER_HEIGHT - 6.0);
        let at = pos2(cell_rect(0, index).center().x - above.size().y / 2.0, corner.y - 4.0);
        ui.painter()
            .add(TextShape::new(at, above, theme.weak).with_angle(-std::f32::consts::FRAC_PI_2));
    }
    change
}

/// Hiding and locking are for editing only. They are not saved, and the ball ignores them.
fn guards(form: &mut Form, level: &Level, session: &mut Session) {
    form.section("Blocks while editing");
    for layer in
        level.layers.names().filter(|layer| level.kinds.values().any(|kind| kind.layer == *layer))
    {
        let mut guards = session.selection().guards().clone();
        let buttons = [
            ("Hide", icon::EYE_SLASH, &mut guards.hidden),
            ("Lock", icon::LOCK_SIMPLE, &mut guards.locked),
        ];
        let toggled = form.row(layer, "The tools leave hidden and locked blocks alone", |ui| {
            buttons.into_iter().fold(false, |toggled, (verb, icon, layers)| {
                let label = format!("{verb} the {layer} layer");
                let button = IconButton {
                    icon,
                    label: &label,
                    size: 26.0,
                    framed: true,
                    chosen: layers.contains(layer),
                };
                (ui.add(button).on_hover_text(&label).clicked()
                    && (layers.remove(layer) || layers.insert(layer.into())))
                    || toggled
            })
        });
        if toggled {
            session.set_guards(guards);
        }
    }
}

fn own_layers(form: &mut Form, level: &mut Level, session: &mut Session) {
    if form.section_with("Your layers", &[(icon::PLUS, "Add a layer")]).is_some() {
        level.layers.custom.push(Sort::Layer.unused_name(level, "layer"));
    }
    if level.layers.custom.is_empty() {
        let room = limits::LAYERS - level.layers.names().count();
        form.hint(&format!("Add up to {room} layers for blocks, balls or paddle parts that collide in their own way."));
    }
    for (index, name) in level.layers.custom.clone().iter().enumerate() {
        let row = form.ui.horizontal(|ui| {
            let typed = finished_text_box(
                ui,
                &format!("Name of layer {}", index + 1),
                name,
                ui.available_width() - 30.0,
            );
            (typed, small_button(ui, icon::TRASH, &format!("Remove the layer {name}")))
        });
        let (typed, is_removed) = row.inner;
        if is_removed {
            session.remove(&Definition::new(Sort::Layer, name));
        } else {
            rename(Sort::Layer, name, typed, session);
        }
    }
}
