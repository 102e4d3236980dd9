//! Flipping, aligning and spreading the selection.

use glam::DVec2;

use super::{Placed, Session};
use crate::geometry::{Aabb, tidy};
use crate::level::{BlockId, Point};

/// Each has its axis: 0 for x, 1 for y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrangement {
    Flip(usize),
    AlignLow(usize),
    AlignMiddle(usize),
    AlignHigh(usize),
    /// Spaces the centres evenly between the outermost two.
    Distribute(usize),
}

impl Session {
    pub fn arrange(&mut self, how: Arrangement) {
        let ids = self.selection().iter().copied();
        let mut items: Vec<(BlockId, Aabb)> =
            ids.zip(self.selected_blocks().map(|block| block.body().bounds())).collect();
        let all = items.iter().fold(Aabb::EMPTY, |all, (_, bounds)| all.union(*bounds));
        let (name, axis) = match how {
            Arrangement::Flip(axis) => {
                return self.edit_selected("Flip blocks", |block| {
                    Placed::of_block(block).flipped(axis, all.centre()[axis]).put_in_block(block);
                });
            }
            Arrangement::Distribute(axis) => ("Distribute blocks", axis),
            Arrangement::AlignLow(axis)
            | Arrangement::AlignMiddle(axis)
            | Arrangement::AlignHigh(axis) => ("Align blocks", axis),
        };
        items.sort_by(|a, b| a.1.centre()[axis].total_cmp(&b.1.centre()[axis]));
        let centres = Aabb::of_points(items.iter().map(|(_, bounds)| bounds.centre()));
        self.edit(name, |level| {
            for (place, (id, bounds)) in items.iter().enumerate() {
                let shift = match how {
                    Arrangement::AlignLow(_) => all.min - bounds.min,
                    Arrangement::AlignHigh(_) => all.max - bounds.max,
                    Arrangement::Distribute(_) => {
                        centres.min
                            + centres.size() * place as f64 / (items.len() - 1).max(1) as f64
                            - bounds.centre()
                    }
                    _ => all.centre() - bounds.centre(),
                };
                if let Some(block) = level.blocks.get_mut(*id) {
                    block.at = Point::of((block.at.vec() + shift * DVec2::AXES[axis]).map(tidy));
                }
            }
        });
    }
}
