//! The blocks that each drawing tool lays, and laying them.

use std::collections::{BTreeSet, HashSet};

use glam::{DVec2, I64Vec2};

use super::{Placed, Session, Tool};
use crate::geometry::{Aabb, Body, direction, heading, manifold, normalize_degrees, tidy};
use crate::level::{Block, BlockId, Point, Shape};

/// The most cells in one figure, so that its preview keeps up with the pointer.
const MOST_CELLS: usize = 20_000;

impl Session {
    /// The block that the brush would put in a cell.
    pub(super) fn cell_block(&self, cell: I64Vec2) -> Block {
        let size = self.lattice.cell;
        Block {
            shape: Shape::Rect(size.x, size.y),
            ..Block::new(&self.kind, Point::of(self.lattice.centre(cell)))
        }
    }

    /// What the tool would lay for a drag between two points, with its symmetric images.
    pub fn figure(&self, from: DVec2, to: DVec2, unsnapped: bool) -> Vec<Block> {
        let field = self.level().field.bounds();
        let inside = |point: DVec2| point.clamp(field.min, field.max);
        let of_cells = |cells: Vec<I64Vec2>| {
            cells.into_iter().take(MOST_CELLS).map(|cell| self.cell_block(cell)).collect()
        };
        let blocks = match self.tool {
            Tool::Brush if unsnapped => {
                vec![Block { at: Point::of(to.map(tidy)), ..self.cell_block(I64Vec2::ZERO) }]
            }
            Tool::Brush => of_cells(vec![self.lattice.cell_at(to)]),
            Tool::Line => of_cells(self.lattice.line(from, to)),
            Tool::Rectangle | Tool::Ellipse => {
                let cells = self.lattice.patch(
                    inside(from),
                    inside(to),
                    self.tool == Tool::Ellipse,
                    self.fills_figures,
                );
                of_cells(cells.take(MOST_CELLS).collect())
            }
            Tool::Fill => of_cells(self.flood(self.lattice.cell_at(to))),
            Tool::Arc => self.arc(from, to, unsnapped),
            Tool::Stamp => self.stamped(to, unsnapped),
            _ => Vec::new(),
        };
        self.with_images(blocks)
    }

    /// Leaves out what would be outside the field, or of a kind that is gone.
    pub(super) fn with_images(&self, blocks: Vec<Block>) -> Vec<Block> {
        let (level, mut places) = (self.level(), HashSet::new());
        let field = level.field.bounds();
        let images =
            blocks.into_iter().flat_map(|block| self.symmetry.blocks(block, field.centre()));
        images
            .filter(|block| {
                field.grown(-1e-6).contains(block.at.vec())
                    && level.kinds.get(&block.kind).is_some()
            })
            .filter(|block| places.insert((block.at.vec() * 1e3).round().as_i64vec2()))
            .collect()
    }

    /// The cells that join `start` through cells with the same kind in them, or with none.
    fn flood(&self, start: I64Vec2) -> Vec<I64Vec2> {
        let field = self.level().field.bounds().grown(-1e-6);
        let kind_in = |cell: I64Vec2| {
            let top = self.blocks_in(self.lattice.bounds(cell)).pop_last();
            top.and_then(|id| self.level().blocks.get(id)).map(|block| block.kind.as_str())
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
        let (size, snap) = (self.lattice.cell, self.snap(unsnapped));
        let centre = (centre / snap.travel).round() * snap.travel;
        let radius = (centre.distance(rim) / snap.travel.y).round() * snap.travel.y;
        if radius < size.y {
            return Vec::new();
        }
        let middle = (heading(rim - centre) / snap.degrees).round() * snap.degrees;
        // Neighbours may touch at their inner corners, and no sooner.
        let least_apart = 2.0 * (size.x / 2.0 / (radius - size.y / 2.0)).atan().to_degrees();
        let count = (self.arc_degrees / least_apart).floor().clamp(1.0, MOST_CELLS as f64);
        let apart = if self.arc_degrees >= 360.0 { 360.0 / count } else { least_apart };
        let first =
            if self.arc_degrees >= 360.0 { middle } else { middle - apart * (count - 1.0) / 2.0 };
        let block = |index: u32| {
            let around = first + apart * f64::from(index);
            let at = Point::of((centre + direction(around) * radius).map(tidy));
            Block {
                at,
                angle: tidy(normalize_degrees(around - 90.0)),
                ..self.cell_block(I64Vec2::ZERO)
            }
        };
        (0..count as u32).map(block).collect()
    }

    fn stamped(&self, to: DVec2, unsnapped: bool) -> Vec<Block> {
        let middle = Aabb::of_points(self.stamp_blocks.iter().map(|block| block.at.vec())).centre();
        let step = if unsnapped { self.snap(true).travel } else { self.lattice.cell };
        let travel = ((to - middle) / step).round() * step;
        let moved = |block: &Block| Block {
            at: Point::of((block.at.vec() + travel).map(tidy)),
            name: None,
            ..block.clone()
        };
        self.stamp_blocks.iter().take(MOST_CELLS).map(moved).collect()
    }

    /// The blocks that `body` would overlap at the start, by more than a touch, locked ones included.
    pub(super) fn blocks_under(&self, body: &Body) -> BTreeSet<BlockId> {
        let (world, area) = (self.run.world(), body.bounds().grown(-1e-3));
        let near =
            world.blocks_starting_near(area).filter(|&id| world.starting_bounds(id).touches(area));
        near.filter(|&id| {
            self.level()
                .blocks
                .get(id)
                .is_some_and(|block| manifold(&block.body(), body).separation < -1e-3)
        })
        .collect()
    }

    /// Puts blocks down in place of what they cover. They keep off what is locked or hidden.
    pub(super) fn lay(&mut self, name: &str, blocks: Vec<Block>) {
        if self.level().kinds.is_empty() {
            self.notice = Some("Add a block kind to paint with".into());
        }
        let covering = blocks.into_iter().map(|block| (self.blocks_under(&block.body()), block));
        let strokes: Vec<_> =
            covering.filter(|(under, _)| under.iter().all(|&id| self.is_editable(id))).collect();
        if strokes.is_empty() {
            return;
        }
        let is_copy = self.tool == Tool::Stamp;
        self.edit(name, |level| {
            for (under, block) in strokes {
                // A block in just the same place is changed, and so keeps its line in the file.
                let place =
                    |block: &Block| Placed { motion: None, spin: 0.0, ..Placed::of_block(block) };
                let kept = under.iter().copied().find(|&id| {
                    level.blocks.get(id).is_some_and(|old| place(old) == place(&block))
                });
                under
                    .into_iter()
                    .filter(|id| Some(*id) != kept)
                    .for_each(|id| _ = level.blocks.remove(id));
                match kept.and_then(|id| level.blocks.get_mut(id)) {
                    Some(old) if is_copy => *old = block,
                    Some(old) => old.kind = block.kind,
                    None => _ = level.blocks.push(block),
                }
            }
        });
    }
}
