//! Flipping, turning, centring, aligning and spreading the selection.

use glam::DVec2;

use super::{LevelView, Selection, change_each};
use crate::editor::edit::Edit;
use crate::editor::placement::{Axis, Thing, tidy_point};
use crate::geometry::Aabb;
use crate::level::{BlockId, Level};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrangement {
    Flip(Axis),
    AlignLow(Axis),
    AlignMiddle(Axis),
    AlignHigh(Axis),
    /// Spaces the centres evenly between the outermost two.
    Distribute(Axis),
    /// Half-way between the side walls. With no selection, it takes the whole layout.
    CentreInField,
}

impl Arrangement {
    pub(in crate::editor) fn edit(self, view: LevelView) -> Edit {
        let ids = view.selection.ids().iter().copied();
        let mut items: Vec<(BlockId, Aabb)> =
            ids.zip(view.selected_blocks().map(|block| block.body().bounds())).collect();
        let all = items.iter().fold(Aabb::EMPTY, |all, (_, bounds)| all.union(*bounds));
        let align = |axis: Axis, point_of: fn(Aabb) -> DVec2| {
            let shifts = items.iter().map(|&(id, bounds)| (id, point_of(all) - point_of(bounds)));
            shift_along("Align blocks", axis, shifts.collect())
        };
        match self {
            Self::Flip(axis) => {
                let things = view.selection.things(view.level);
                let line = axis.of(extent_of(&things, view.level).centre());
                change_each("Flip blocks", things, move |placed| placed.flipped(axis, line))
            }
            Self::CentreInField => {
                let chosen =
                    Some(view.selection.things(view.level)).filter(|things| !things.is_empty());
                let things = chosen.unwrap_or_else(|| everything_in(view.level));
                let off = view.level.field.size.x / 2.0 - extent_of(&things, view.level).centre().x;
                let by = DVec2::X * if off.is_finite() { off } else { 0.0 };
                change_each("Centre in field", things, move |placed| placed.moved(by))
            }
            Self::AlignLow(axis) => align(axis, |bounds| bounds.min),
            Self::AlignMiddle(axis) => align(axis, |bounds| bounds.centre()),
            Self::AlignHigh(axis) => align(axis, |bounds| bounds.max),
            Self::Distribute(axis) => {
                items.sort_by(|a, b| axis.of(a.1.centre()).total_cmp(&axis.of(b.1.centre())));
                let centres = Aabb::of_points(items.iter().map(|(_, bounds)| bounds.centre()));
                let gaps = items.len().saturating_sub(1).max(1) as f64;
                let shifts = items.iter().enumerate().map(|(place, &(id, bounds))| {
                    (id, centres.min + centres.size() * place as f64 / gaps - bounds.centre())
                });
                shift_along("Distribute blocks", axis, shifts.collect())
            }
        }
    }
}

/// Moves each block by the part of its shift that lies along `axis`.
fn shift_along(name: &'static str, axis: Axis, shifts: Vec<(BlockId, DVec2)>) -> Edit {
    Edit::new(name, move |level| {
        for (id, shift) in shifts {
            if let Some(block) = level.blocks.get_mut(id) {
                block.at = tidy_point(block.at.vec() + shift * axis.unit());
            }
        }
    })
}

fn everything_in(level: &Level) -> Vec<Thing> {
    (level.blocks.iter().map(|(id, _)| Thing::Block(id)))
        .chain(level.zones.names().map(|name| Thing::Zone(name.into())))
        .chain(level.groups.names().map(|name| Thing::Group(name.into())))
        .collect()
}

/// Around the blocks and the zones among `things`.
fn extent_of(things: &[Thing], level: &Level) -> Aabb {
    let solids = things.iter().filter(|thing| !matches!(thing, Thing::Group(_)));
    solids
        .filter_map(|thing| thing.placed(level))
        .fold(Aabb::EMPTY, |all, one| all.union(one.body().bounds()))
}

/// Keeps everything as far from the field's middle as it was while the field had `old_width`.
pub(crate) fn centre_on_resize(level: &mut Level, old_width: f64) {
    let by = DVec2::X * (level.field.size.x - old_width) / 2.0;
    everything_in(level).iter().for_each(|thing| thing.change(level, |placed| placed.moved(by)));
    let others = (level.balls.iter_mut().map(|ball| &mut ball.at))
        .chain(level.waiting.iter_mut().map(|waiting| &mut waiting.at))
        .chain(level.paddle.iter_mut().map(|paddle| &mut paddle.at));
    others.for_each(|at| *at = tidy_point(at.vec() + by));
}

/// Turns the selection as one about the mean of its blocks' places, which a turn leaves where it is.
pub(crate) fn turn_together(selection: &Selection, level: &mut Level, degrees: f64) {
    let sum: DVec2 = selection.blocks(level).map(|block| block.at.vec()).sum();
    let centre = sum / selection.len().max(1) as f64;
    for thing in selection.things(level) {
        thing.change(level, |placed| placed.turned(centre, degrees));
    }
}
