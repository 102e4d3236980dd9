//! Flipping, aligning and spreading the selection.

use glam::DVec2;

use super::LevelView;
use crate::editor::edit::Edit;
use crate::editor::placement::{Axis, Placed, tidy_point};
use crate::geometry::Aabb;
use crate::level::BlockId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrangement {
    Flip(Axis),
    AlignLow(Axis),
    AlignMiddle(Axis),
    AlignHigh(Axis),
    /// Spaces the centres evenly between the outermost two.
    Distribute(Axis),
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
            Self::Flip(axis) => view.selection.change_each("Flip blocks", move |block| {
                Placed::of_block(block).flipped(axis, axis.of(all.centre())).put_in_block(block);
            }),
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
