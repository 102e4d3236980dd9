use egui_phosphor::regular as icon;

use super::power_ups::loot_choice;
use super::{kind, properties, shape};
use crate::editor::{Session, Tool, counted, tidy};
use crate::level::{Block, Level, Motion, Point};
use crate::ui::widgets::{Form, Quantity};

pub(super) fn show(form: &mut Form, level: &mut Level, session: &mut Session) {
    if !session.selection().is_empty() {
        form.part(("selection", session.selection().first().copied()), |form| {
            selection(form, level, session)
        });
    }
    form.part(("kind", session.kind.clone()), |form| kind::show(form, level, session));
    if session.selection().is_empty() {
        form.section("Selection");
        form.hint(
            "Choose the Select tool (V) and click a block to move it, reshape it or set it moving.",
        );
    }
    form.section("Drawing");
    form.check(
        "Mirror left to right",
        &mut session.symmetry.left_right,
        "Repeats what you draw across the field's upright middle",
    );
    form.check(
        "Mirror top to bottom",
        &mut session.symmetry.top_bottom,
        "Repeats what you draw across the field's level middle",
    );
    form.number(
        "Radial copies",
        &mut session.symmetry.radial,
        Quantity::within("×", 1.0..=12.0, 1.0),
        "Repeats what you draw around the field's centre",
    );
    match session.tool {
        Tool::Rectangle | Tool::Ellipse => {
            _ = form.check("Filled", &mut session.fills_figures, "Otherwise only the rim is drawn")
        }
        Tool::Arc => {
            _ = form.number(
                "Arc",
                &mut session.arc_degrees,
                Quantity::within("°", 30.0..=360.0, 15.0),
                "How much of the circle is laid",
            )
        }
        Tool::PowerUp => _ = loot_choice(form, "Brush gives", &mut session.loot, level, "Choose…"),
        _ => {}
    }
    form.section("Grid");
    form.check(
        "Staggered rows",
        &mut session.lattice.staggered,
        "Shifts every other row by half a cell",
    );
    let mut cell = Point::of(session.lattice.cell);
    let side = || Quantity::new(" u", 0.25..=4.0, 0.1..=100.0, 0.25);
    form.number(
        "Cell width",
        &mut cell.x,
        side(),
        "Of the snapping grid, and of the blocks that the brush paints",
    );
    form.number(
        "Cell height",
        &mut cell.y,
        side(),
        "Of the snapping grid, and of the blocks that the brush paints",
    );
    session.lattice.cell = cell.vec();
}

/// Shows the first selected block. What the user changes in it is changed in all of them.
fn selection(form: &mut Form, level: &mut Level, session: &mut Session) {
    let Some(first) = session.selected_blocks().next().cloned() else { return };
    let title = format!("{} selected", counted(session.selection().len(), "block"));
    if form.section_with(&title, &[(icon::TRASH, "Delete blocks")]).is_some() {
        return session.selection().iter().for_each(|&id| _ = level.blocks.remove(id));
    }
    let mut block = first.clone();
    let mut new_kind = None;
    let change = form.part("block", |form| {
        let is_mixed = session.selected_blocks().take(1_000).any(|other| other.kind != first.kind);
        let kinds = || level.kinds.names().map(|name| (name.to_string(), name.to_string()));
        new_kind = form.menu(
            "Block kind",
            if is_mixed { "Mixed" } else { &first.kind },
            "The kind of the selected blocks",
            kinds,
        );
        form.point(
            "Position",
            &mut block.at,
            Quantity::place(0.0..=24.0),
            "Of the centre, from the field's bottom left corner",
        );
        shape::show(form, &mut block.shape, 12.0);
        form.number("Rotation", &mut block.angle, Quantity::ANGLE, "Anticlockwise");
        motion(form, &mut block);
        loot_choice(form, "Block drops", &mut block.drop, level, "What its kind drops");
        if session.selection().len() == 1 {
            let mut name = block.name.clone().unwrap_or_default();
            if form.text("Block name", &mut name, "For a game to find this block by") {
                block.name = Some(name).filter(|name| !name.is_empty());
            }
            properties::show(form, "Block", &mut block.properties);
        }
    });
    if change.is_none() {
        return;
    }
    for &id in session.selection() {
        let Some(other) = level.blocks.get_mut(id) else { continue };
        macro_rules! follow {
            ($($field:ident),*) => {$(
                if block.$field != first.$field {
                    other.$field.clone_from(&block.$field);
                }
            )*};
        }
        follow!(shape, angle, motion, spin, drop, name, properties);
        if block.at != first.at {
            other.at = Point::of((other.at.vec() + block.at.vec() - first.at.vec()).map(tidy));
        }
        if let Some(kind) = &new_kind {
            other.kind.clone_from(kind);
        }
    }
}

fn motion(form: &mut Form, block: &mut Block) {
    let current = match block.motion {
        None => "Fixed",
        Some(Motion::Path { .. }) => "Along a path",
        Some(Motion::Orbit { .. }) => "In an orbit",
    };
    let options = || {
        [
            (None, "Fixed"),
            (Some(Motion::default_path()), "Along a path"),
            (Some(Motion::default_orbit()), "In an orbit"),
        ]
    };
    let chosen = form.menu("Motion", current, "How it travels", || {
        options().map(|(motion, name)| ((motion, name), name.into()))
    });
    if let Some((motion, _)) = chosen.filter(|(_, name)| *name != current) {
        block.motion = motion;
    }
    let offset = || Quantity::place(-12.0..=12.0);
    match &mut block.motion {
        Some(Motion::Path { through, speed, closed }) => {
            form.number(
                "Path speed",
                speed,
                Quantity::new(" u/s", 0.5..=20.0, 0.01..=1000.0, 0.5),
                "Along the path",
            );
            form.points(
                "Stop",
                through,
                1,
                [offset(), offset()],
                "From the block's start. You can also drag it in the viewport",
            );
            if form.buttons(&[(icon::PLUS, "Add a stop", "Lengthen the path")]).is_some() {
                let last = through.last().copied().unwrap_or_default();
                through.push(Point::new(last.x, last.y - 2.0));
            }
            form.check(
                "Closed loop",
                closed,
                "Goes straight from the last stop to the start, and not back the way it came",
            );
        }
        Some(Motion::Orbit { around, rate }) => {
            form.point("Around", around, offset(), "The orbit's centre, from the block's start");
            form.number("Orbit rate", rate, Quantity::TURN_RATE, "Anticlockwise");
        }
        None => {}
    }
    form.number(
        "Spin",
        &mut block.spin,
        Quantity::TURN_RATE,
        "How fast it turns about its own centre, anticlockwise",
    );
}
