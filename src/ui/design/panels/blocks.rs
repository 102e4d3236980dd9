use super::power_ups::loot_choice;
use super::{kind, selection};
use crate::editor::{Lattice, Session, ToolOption};
use crate::level::{Level, Point};
use crate::ui::widgets::{Form, Quantity};

pub(super) fn show(form: &mut Form, level: &mut Level, session: &mut Session) {
    if let Some(option) = session.tools.active.option() {
        form.section("Tool");
        tool_option(form, option, level, session);
    }
    if !session.selection().is_empty() {
        form.part(("selection", session.selection().ids().first().copied()), |form| {
            selection::show(form, level, session)
        });
    }
    form.part(("kind", session.tools.kind.clone()), |form| kind::show(form, level, session));
    if session.selection().is_empty() {
        form.section("Selection");
        form.hint(
            "Choose the Select tool (V) and click a block to move it, reshape it or set it moving.",
        );
    }
    form.section("Drawing");
    form.check(
        "Mirror left to right",
        &mut session.tools.symmetry.left_right,
        "Repeats what you draw across the field's upright middle",
    );
    form.check(
        "Mirror top to bottom",
        &mut session.tools.symmetry.top_bottom,
        "Repeats what you draw across the field's level middle",
    );
    form.number(
        "Radial copies",
        &mut session.tools.symmetry.radial,
        Quantity::within("×", 1.0..=12.0, 1.0),
        "Repeats what you draw around the field's centre",
    );
    form.section("Grid");
    form.check(
        "Staggered rows",
        &mut session.tools.lattice.staggered,
        "Shifts every other row by half a cell",
    );
    let mut cell = Point::of(session.tools.lattice.cell);
    let side = || Quantity::new(" u", 0.25..=4.0, Lattice::SIDE, 0.25);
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
    session.tools.lattice.cell = cell.vec();
}

fn tool_option(form: &mut Form, option: ToolOption, level: &mut Level, session: &mut Session) {
    match option {
        ToolOption::Filled => {
            _ = form.check(
                "Filled",
                &mut session.tools.fills_figures,
                "Otherwise only the rim is drawn",
            )
        }
        ToolOption::ArcDegrees => {
            _ = form.number(
                "Arc",
                &mut session.tools.arc_degrees,
                Quantity::within("°", 30.0..=360.0, 15.0),
                "How much of the circle is laid",
            )
        }
        ToolOption::Loot => {
            _ = loot_choice(form, "Brush gives", &mut session.tools.loot, level, "Choose…")
        }
    }
}
