//! The rows for how the selected blocks, or a group, move.

use glam::DVec2;

use crate::geometry::tidy;
use crate::level::{Block, Motion, Point, limits};
use crate::ui::design::panels::several::{PointRow, Several, set_coordinate};
use crate::ui::theme::icon;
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
        "How fast it turns about its own centre, or a group about its pivot, anticlockwise",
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
    let wait = || Quantity::new(" s", 0.0..=5.0, limits::WAIT, 0.1);
    let numbers = [
        (
            "Path speed",
            Quantity::new(" u/s", 0.5..=20.0, limits::PATH_SPEED, 0.5),
            "Along the path",
        ),
        ("Pause", wait(), "How long it waits at each stop"),
        (
            "Starts after",
            wait(),
            "It waits this long before it first sets off, so that several can take turns",
        ),
    ];
    for (place, (label, quantity, hint)) in numbers.into_iter().enumerate() {
        let get = |block: &Block| {
            if let Some(Motion::Path { speed, pause, phase, .. }) = block.motion {
                Some([speed, pause, phase][place])
            } else {
                None
            }
        };
        let set = move |block: &mut Block, to: f64| {
            if let Some(Motion::Path { speed, pause, phase, .. }) = &mut block.motion {
                *[speed, pause, phase][place] = to;
            }
        };
        blocks.number(form, label, get, set, quantity, hint);
    }
    let hint = "From its start. You can also drag it in the viewport";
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
    let is_eased = blocks.read(|block| {
        if let Some(Motion::Path { eased, .. }) = block.motion { Some(eased) } else { None }
    });
    let hint = "Gathers speed from each stop, and slows into the next";
    if let Some(to) = form.mixed_check("Eased", is_eased.and_then(|now| now.common()), hint) {
        blocks.change(move |block| {
            if let Some(Motion::Path { eased, .. }) = &mut block.motion {
                *eased = to;
            }
        });
    }
}

/// The file holds the centre as an offset from each block. A ring has its place in common, so that is shown.
fn orbit(form: &mut Form, blocks: &mut Several<Block>) {
    let hint = "From the field's bottom left corner. It moves with what orbits it";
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
