//! The blocks that each drawing tool lays.

use std::collections::HashSet;

use glam::{DVec2, I64Vec2};

use super::Tools;
use crate::editor::placement::{Snap, tidy_point};
use crate::editor::selection::{Assembly, LevelView};
use crate::geometry::{direction, heading, normalize_degrees, tidy};
use crate::level::{Block, Point, Shape};

/// The most cells in one figure, so that its preview keeps up with the pointer.
const MOST_CELLS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Figure {
    Block,
    Line,
    Rectangle,
    Ellipse,
    Arc,
    Fill,
    Stamp,
}

impl Figure {
    /// Whether its blocks have kinds and settings of their own, which replace those of what they cover.
    pub fn lays_copies(self) -> bool {
        self == Self::Stamp
    }
}

impl Tools {
    /// The block that the brush would put in a cell.
    pub(super) fn cell_block(&self, cell: I64Vec2) -> Block {
        let size = self.lattice.cell;
        Block {
            shape: Shape::Rect(size.x, size.y),
            ..Block::new(&self.kind, Point::of(self.lattice.centre(cell)))
        }
    }

    /// What the active tool would lay for a drag between two points, with its symmetric images.
    pub(super) fn figure(
        &self,
        from: DVec2,
        to: DVec2,
        unsnapped: bool,
        view: LevelView,
    ) -> Vec<Block> {
        let Some(figure) = self.active.figure() else { return Vec::new() };
        let field = view.level.field.bounds();
        let inside = |point: DVec2| point.clamp(field.min, field.max);
        let patch = |is_round: bool| {
            self.lattice.patch(inside(from), inside(to), is_round, self.fills_figures)
        };
        let blocks = match figure {
            Figure::Block if unsnapped => {
                vec![Block { at: tidy_point(to), ..self.cell_block(I64Vec2::ZERO) }]
            }
            Figure::Block => self.cell_blocks([self.lattice.cell_at(to)]),
            Figure::Line => self.cell_blocks(self.lattice.line(from, to)),
            Figure::Rectangle => self.cell_blocks(patch(false)),
            Figure::Ellipse => self.cell_blocks(patch(true)),
            Figure::Arc => self.arc(from, to, unsnapped),
            Figure::Fill => self.cell_blocks(self.flood(self.lattice.cell_at(to), view)),
            // Groups and zones are not mirrored.
            Figure::Stamp if !self.stamp.is_blocks_alone() => {
                return self.stamped(to, unsnapped).blocks;
            }
            Figure::Stamp => {
                self.stamped(to, unsnapped).blocks.into_iter().take(MOST_CELLS).collect()
            }
        };
        self.with_images(blocks, view.level)
    }

    fn cell_blocks(&self, cells: impl IntoIterator<Item = I64Vec2>) -> Vec<Block> {
        cells.into_iter().take(MOST_CELLS).map(|cell| self.cell_block(cell)).collect()
    }

    /// The cells that join `start` through cells with the same kind in them, or with none.
    fn flood(&self, start: I64Vec2, view: LevelView) -> Vec<I64Vec2> {
        let field = view.level.field.bounds().grown(-1e-6);
        let kind_in = |cell: I64Vec2| {
            let top = view.blocks_in(self.lattice.bounds(cell)).pop_last();
            top.and_then(|id| view.level.blocks.get(id)).map(|block| block.kind.as_str())
        };
        let wanted = kind_in(start);
        let (mut cells, mut seen, mut next) = (vec![start], HashSet::from([start]), 0);
        while next < cells.len() && cells.len() < MOST_CELLS {
            for cell in self.lattice.neighbours(cells[next]) {
                if seen.insert(cell)
                    && field.contains(self.lattice.centre(cell))
                    && kind_in(cell) == wanted
                {
                    cells.push(cell);
                }
            }
            next += 1;
        }
        // From the top row down, as a person would write them.
        cells.sort_by_key(|cell| (-cell.y, cell.x));
        cells
    }

    /// Blocks around `centre`, turned to follow the circle, on an arc whose middle is at `rim`.
    fn arc(&self, centre: DVec2, rim: DVec2, unsnapped: bool) -> Vec<Block> {
        let (size, snap) = (self.lattice.cell, self.lattice.snap(unsnapped));
        let centre = (centre / snap.travel).round() * snap.travel;
        let radius = (centre.distance(rim) / snap.travel.y).round() * snap.travel.y;
        if radius < size.y {
            return Vec::new();
        }
        let middle = (heading(rim - centre) / snap.degrees).round() * snap.degrees;
        // Neighbours may touch at their inner corners, and no sooner.
        let least_apart = 2.0 * (size.x / 2.0 / (radius - size.y / 2.0)).atan().to_degrees();
        let count = (self.arc_degrees / least_apart).floor().clamp(1.0, MOST_CELLS as f64);
        // An even number can be mirrored, or take two colours in turn.
        let count =
            if self.arc_degrees >= 360.0 && count > 4.0 { count - count % 2.0 } else { count };
        let apart = if self.arc_degrees >= 360.0 { 360.0 / count } else { least_apart };
        let first =
            if self.arc_degrees >= 360.0 { middle } else { middle - apart * (count - 1.0) / 2.0 };
        let block = |index: u32| {
            let around = first + apart * f64::from(index);
            let at = tidy_point(centre + direction(around) * radius);
            Block {
                at,
                angle: tidy(normalize_degrees(around - 90.0)),
                ..self.cell_block(I64Vec2::ZERO)
            }
        };
        (0..count as u32).map(block).collect()
    }

    pub(super) fn stamped(&self, to: DVec2, unsnapped: bool) -> Assembly {
        let step = if unsnapped { Snap::FINE.travel } else { self.lattice.cell };
        self.stamp.clone().moved(((to - self.stamp.extent().centre()) / step).round() * step)
    }
}
