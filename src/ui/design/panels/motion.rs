//! The rows for how the selected blocks move.

use egui_phosphor::regular as icon;
use glam::DVec2;

use super::several::{PointRow, Several, set_coordinate};
use crate::geometry::tidy;
use crate::level::{Block, Motion, Point};
use crate::ui::widgets::{Form, Quantity};

fn name_of(motion: &Option<Motion>) -> &'static str {
    match motion {
        None => "Fixed",
        Some(Motion::Path { .. }) => "Along a path",
        Some(Motion::Orbit { .. }) => "In an orbit",
    }
}

/// The middle of `blocks`, if several of them would start to orbit. It is their mean, which is the
/// centre of a ring of any number.
fn shared_centre(blocks: &[&Block]) -> Option<DVec2> {
    let joining = blocks.iter().filter(|block| !matches!(block.motion, Some(Motion::Orbit { .. })));
    let sum: DVec2 = blocks.iter().map(|block| block.at.vec()).sum();
    (joining.count() > 1).then(|| (sum / blocks.len() as f64).map(tidy))
}

pub(super) fn rows(form: &mut Form, blocks: &mut Several<Block>) {
    let Some(current) = blocks.read(|block| Some(name_of(&block.motion))) else { return };
    let options = || {
        [None, Some(Motion::default_path()), Some(Motion::default_orbit())]
            .map(|motion| (motion.clone(), name_of(&motion).into()))
    };
    if let Some(motion) = form.menu("Motion", current.text(), "How it travels", options) {
        let centre = shared_centre(&blocks.things);
        blocks.change(move |block| {
            if name_of(&block.motion) != name_of(&motion) {
                block.motion.clone_from(&motion);
                if let (Some(Motion::Orbit { around, .. }), Some(centre)) =
                    (&mut block.motion, centre)
                {
                    *around = Point::of((centre - block.at.vec()).map(tidy));
                }
            }
        });
    }
    path(form, blocks);
    orbit(form, blocks);
    blocks.number(
        form,
        "Spin",
        |block| Some(block.spin),
        |block, to| block.spin = to,
        Quantity::TURN_RATE,
        "How fast it turns about its own centre, anticlockwise",
    );
}

fn stops(block: &Block) -> Option<&Vec<Point>> {
    if let Some(Motion::Path { through, .. }) = &block.motion { Some(through) } else { None }
}

fn stops_mut(block: &mut Block) -> Option<&mut Vec<Point>> {
    if let Some(Motion::Path { through, .. }) = &mut block.motion { Some(through) } else { None }
}

fn path(form: &mut Form, blocks: &mut Several<Block>) {
    let Some(is_closed) = blocks.read(|block| {
        if let Some(Motion::Path { closed, .. }) = block.motion { Some(closed) } else { None }
    }) else {
        return;
    };
    blocks.number(
        form,
        "Path speed",
        |block| {
            if let Some(Motion::Path { speed, .. }) = block.motion { Some(speed) } else { None }
        },
        |block, to| {
            if let Some(Motion::Path { speed, .. }) = &mut block.motion {
                *speed = to;
            }
        },
        Quantity::new(" u/s", 0.5..=20.0, 0.01..=1000.0, 0.5),
        "Along the path",
    );
    let hint = "From the block's start. You can also drag it in the viewport";
    let row = PointRow::new("Stop", Quantity::place(-12.0..=12.0), hint);
    blocks.points(form, row, 1, stops, stops_mut);
    if form.buttons(&[(icon::PLUS, "Add a stop", "Lengthen the path")]).is_some() {
        blocks.change(|block| {
            if let Some(stops) = stops_mut(block) {
                let last = stops.last().copied().unwrap_or_default();
                stops.push(Point::new(last.x, last.y - 2.0));
            }
        });
    }
    let hint = "Goes straight from the last stop to the start, and not back the way it came";
    if let Some(to) = form.mixed_check("Closed loop", is_closed.common(), hint) {
        blocks.change(move |block| {
            if let Some(Motion::Path { closed, .. }) = &mut block.motion {
                *closed = to;
            }
        });
    }
}

/// The file holds the centre as an offset from each block. A ring has its place in common, so that is shown.
fn orbit(form: &mut Form, blocks: &mut Several<Block>) {
    let hint = "From the field's bottom left corner. It moves with the block";
    blocks.point(
        form,
        PointRow::new("Orbit centre", Quantity::place(0.0..=24.0), hint),
        |block| {
            let Some(Motion::Orbit { around, .. }) = block.motion else { return None };
            Some(Point::of((block.at.vec() + around.vec()).map(tidy)))
        },
        |block, axis, to| {
            if let Some(Motion::Orbit { around, .. }) = &mut block.motion {
                set_coordinate(around, axis, tidy(to - block.at.vec()[axis]));
            }
        },
    );
    blocks.number(
        form,
        "Orbit rate",
        |block| if let Some(Motion::Orbit { rate, .. }) = block.motion { Some(rate) } else { None },
        |block, to| {
            if let Some(Motion::Orbit { rate, .. }) = &mut block.motion {
                *rate = to;
            }
        },
        Quantity::TURN_RATE,
        "Anticlockwise",
    );
}
