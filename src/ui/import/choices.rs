//! The import window's controls. Each shows what applies, and makes it a choice once it is changed.

use eframe::egui::{self, Align, Align2, Layout, Rect, Sense, Ui, vec2};

use crate::exchange::{
    Choices, Conversion, Entry, LayerRole, PictureOptions, Separator, SplitAt, SymbolRole, kinds_in,
};
use crate::level::{Kind, Level, Named, Point};
use crate::ui::theme::{GAP, ROW, Theme, regular};
use crate::ui::widgets::{Form, Quantity, drop_down, elided_text, kind_swatch, section};
use crate::wording::counted;

const MENU_WIDTH: f32 = 152.0;
const LAYER_ROLES: [(LayerRole, &str); 3] =
    [(LayerRole::Bricks, "Bricks"), (LayerRole::Walls, "Walls"), (LayerRole::LeftOut, "Left out")];
const SEPARATORS: [(Separator, &str); 7] = [
    (Separator::None, "A character each"),
    (Separator::Space, "Split by spaces"),
    (Separator::Comma, "Split by commas"),
    (Separator::Semicolon, "Split by semicolons"),
    (Separator::Colon, "Split by colons"),
    (Separator::Tab, "Split by tabs"),
    (Separator::Bar, "Split by bars"),
];

pub(super) fn show(ui: &mut Ui, choices: &mut Choices, now: &Conversion, pack: &[&Level]) {
    let mut change = None;
    let form = &mut Form::new(ui, &mut change);
    form.section("Grid");
    picture(form, choices, now);
    grid(form, choices, now);
    if now.layers.len() > 1 || now.layers.iter().any(|layer| layer.role != LayerRole::Bricks) {
        section(ui, "Layers");
        now.layers.iter().for_each(|layer| layer_row(ui, layer, choices));
    }
    section(ui, if now.picture.columns.is_some() { "Colours" } else { "Symbols" });
    let kinds = kinds_in(pack);
    now.symbols.iter().for_each(|(symbol, kind)| symbol_row(ui, symbol, kind, &kinds, choices));
}

fn up_to(usual: f64, most: u32) -> Quantity {
    Quantity::new("", 1.0..=usual, 1.0..=most.into(), 1.0)
}

fn picture(form: &mut Form, choices: &mut Choices, now: &Conversion) {
    let PictureOptions {
        columns: Some(mut columns),
        rows: Some(mut rows),
        colors: Some(mut colors),
    } = now.picture
    else {
        return;
    };
    let side = || up_to(80.0, PictureOptions::MOST_SIDE);
    if form.number(
        "Columns",
        &mut columns,
        side(),
        "Blocks across. The rows follow, to keep them square",
    ) {
        (choices.picture.columns, choices.picture.rows) = (Some(columns), None);
    }
    if form.number("Rows", &mut rows, side(), "Blocks down") {
        choices.picture.rows = Some(rows);
    }
    let hint = "The most kinds that the picture's colours become";
    if form.number("Most colours", &mut colors, up_to(24.0, PictureOptions::MOST_COLORS), hint) {
        choices.picture.colors = Some(colors);
    }
}

fn grid(form: &mut Form, choices: &mut Choices, now: &Conversion) {
    let mut cell = Point::of(now.cell);
    let side = Quantity::new(" u", 0.25..=4.0, Choices::CELL_SIDE, 0.05);
    form.point(
        "Cell size",
        &mut cell,
        side,
        "The width and the height of one cell of the file's grid. A standard block is 2 × 1",
    );
    if cell.vec() != now.cell {
        choices.cell = Some(cell.vec());
    }
    if let Some(mut separator) = now.grid.separator.or(choices.grid.separator)
        && form.choice(
            "Cells",
            &mut separator,
            &SEPARATORS,
            "What stands between the cells of a line",
        )
    {
        choices.grid.separator = Some(separator);
    }
    if let Some(mut values) = now.grid.values_in_a_cell {
        let hint = "For a game that writes several values for each cell, such as a type, a colour and a drop";
        if form.number(
            "Values in a cell",
            &mut values,
            up_to(4.0, Choices::MOST_VALUES_IN_A_CELL),
            hint,
        ) {
            choices.grid.values_in_a_cell = Some(values);
        }
    }
    if let Some(wrap) = now.grid.wrap {
        let mut width = Some(wrap).filter(|width| *width > 0);
        let hint = "For a game that ignores where lines end, and starts a row after so many cells";
        if let Some(width) =
            form.optional("Wrap the rows at a width", &mut width, || now.columns, hint)
        {
            form.number("Row width", width, up_to(40.0, 10_000), "Cells in a row");
        }
        if width.unwrap_or(0) != wrap {
            choices.grid.wrap = width.or(Some(0));
        }
    }
    if let Some(mut splits) = now.grid.splits {
        let (label, hint) = match now.split_at {
            SplitAt::BlankLines => (
                "Blank lines and titles split levels",
                "If not, all rows are one level, and blank lines are empty rows",
            ),
            SplitAt::Layers => {
                ("Each layer of bricks is a level", "Walls are then shared by all of them")
            }
        };
        if form.check(label, &mut splits, hint) {
            choices.grid.splits = Some(splits);
        }
    }
    if let Some(mut is_upside_down) = now.grid.is_upside_down
        && form.check(
            "The first row is the lowest",
            &mut is_upside_down,
            "Turns the level upside down",
        )
    {
        choices.grid.is_upside_down = Some(is_upside_down);
    }
}

/// As much of both ends of `name` as `fits`, since the tiles of one set differ only at the end.
fn without_middle(name: &str, fits: impl Fn(&str) -> bool) -> String {
    const MOST_LETTERS: usize = 100;
    let letters: Vec<char> = name.chars().collect();
    if letters.len() <= MOST_LETTERS && fits(name) {
        return name.into();
    }
    let keeping = |count: usize| -> String {
        let end = &letters[letters.len() - count.div_ceil(2)..];
        letters[..count / 2].iter().chain(&['…']).chain(end).collect()
    };
    let counts: Vec<usize> = (1..letters.len().min(MOST_LETTERS)).collect();
    keeping(counts.partition_point(|count| fits(&keeping(*count))))
}

/// A swatch with its opacity, a name and a count, with `menu` at the right. Rows that are out of sight cost nothing more.
fn row<R>(ui: &mut Ui, entry: &Entry<R>, swatch: Option<(&Kind, f32)>, menu: impl FnOnce(&mut Ui)) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    if !ui.is_rect_visible(rect.expand(4.0 * ROW)) {
        return;
    }
    let (theme, mut left) = (Theme::of(ui), rect.left_center());
    if let Some((kind, opacity)) = swatch {
        let mut faded = ui.new_child(egui::UiBuilder::new());
        faded.multiply_opacity(opacity);
        kind_swatch(&faded, Rect::from_min_size(left - vec2(0.0, 9.0), vec2(36.0, 18.0)), kind);
        left.x += 36.0 + GAP;
    }
    let end = rect.right_center() - vec2(MENU_WIDTH + GAP, 0.0);
    let count = ui.painter().text(
        end,
        Align2::RIGHT_CENTER,
        format!("× {}", entry.count),
        regular(11.5),
        theme.weak,
    );
    let room = count.left() - left.x - GAP;
    let fits = |text: &str| {
        ui.painter().layout_no_wrap(text.into(), regular(13.0), theme.text).size().x <= room
    };
    elided_text(ui, left, room, &without_middle(&entry.name, fits), 13.0, theme.text);
    response.on_hover_text(entry.name.chars().take(200).collect::<String>());
    let place = egui::UiBuilder::new()
        .id_salt((&entry.name, swatch.is_some()))
        .max_rect(rect.with_min_x(end.x + GAP));
    menu(&mut ui.new_child(place.layout(Layout::left_to_right(Align::Center))));
}

fn layer_row(ui: &mut Ui, layer: &Entry<LayerRole>, choices: &mut Choices) {
    let current =
        LAYER_ROLES.iter().find(|(role, _)| *role == layer.role).map_or("", |(_, name)| name);
    row(ui, layer, None, |ui| {
        let options = || LAYER_ROLES.map(|(role, name)| (role, name.to_string()));
        let hint = "Walls are unbreakable, and are not needed to win";
        if let Some(role) =
            drop_down(ui, &format!("Layer {}", layer.name), current, MENU_WIDTH, hint, options)
        {
            choices.layers.insert(layer.name.clone(), role);
        }
    });
}

fn role_name(role: &SymbolRole, own: &Kind) -> String {
    match role {
        SymbolRole::Empty => "Empty".into(),
        SymbolRole::Brick if !own.breakable => "Wall".into(),
        SymbolRole::Brick => role_name(&SymbolRole::Hits(own.hits), own),
        SymbolRole::Hits(1) => "Brick".into(),
        SymbolRole::Hits(hits) => format!("Brick, {}", counted(*hits as usize, "hit")),
        SymbolRole::Wall => "Wall".into(),
        SymbolRole::Kind(name) => format!("Pack’s {name}"),
    }
}

fn symbol_row(
    ui: &mut Ui,
    symbol: &Entry<SymbolRole>,
    own: &Kind,
    kinds: &Named<&Kind>,
    choices: &mut Choices,
) {
    let look = match &symbol.role {
        SymbolRole::Empty | SymbolRole::Brick => own.clone(),
        SymbolRole::Hits(hits) => Kind { hits: *hits, breakable: true, ..own.clone() },
        SymbolRole::Wall => Kind { breakable: false, ..own.clone() },
        SymbolRole::Kind(name) => kinds.get(name).copied().unwrap_or(own).clone(),
    };
    let opacity = if symbol.role == SymbolRole::Empty { 0.25 } else { 1.0 };
    row(ui, symbol, Some((&look, opacity)), |ui| {
        let options = || {
            let numbered = symbol.name.parse().ok().filter(|hits| (6..=20).contains(hits));
            let hits = (1..=5)
                .chain(numbered)
                .chain(Some(own.hits).filter(|hits| *hits > 5 && Some(*hits) != numbered));
            let roles =
                [SymbolRole::Empty, SymbolRole::Wall].into_iter().chain(hits.map(SymbolRole::Hits));
            let roles = roles.chain(kinds.names().map(|name| SymbolRole::Kind(name.into())));
            roles.map(|role| (role.clone(), role_name(&role, own))).collect::<Vec<_>>()
        };
        let (label, hint) = (
            format!("Symbol {}", symbol.name),
            "Nothing, a kind of its own, or one of the open pack’s kinds",
        );
        if let Some(role) =
            drop_down(ui, &label, &role_name(&symbol.role, own), MENU_WIDTH, hint, options)
        {
            choices.symbols.insert(symbol.name.clone(), role);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::without_middle;

    #[test]
    fn a_long_name_keeps_both_its_ends() {
        let within = |most: usize| move |text: &str| text.chars().count() <= most;
        assert_eq!(without_middle("bricks-and-walls 12", within(9)), "bric…s 12");
        assert_eq!(without_middle("bricks 12", within(9)), "bricks 12");
        assert_eq!(without_middle("bricks 12", within(0)), "…");
    }
}
