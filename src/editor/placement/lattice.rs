//! The cells that the tools work in.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use glam::{DVec2, I64Vec2};

use super::Snap;
use crate::geometry::{Aabb, tidy};
use crate::level::{Level, Shape};

/// The grid that blocks are painted on and snap to. It starts at the field's bottom left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub cell: DVec2,
    /// Shifts every other row by half a cell, as in a brick wall.
    pub staggered: bool,
}

impl Default for Lattice {
    fn default() -> Self {
        Self { cell: DVec2::new(2.0, 1.0), staggered: false }
    }
}

impl Lattice {
    /// What a cell's width and height can be.
    pub const SIDE: RangeInclusive<f64> = 0.1..=100.0;

    /// With cells the size of the level's commonest block, if that is an upright rectangle.
    pub fn fitting(level: &Level) -> Self {
        /// Fewer of one size are walls or obstacles.
        const FEWEST: usize = 4;
        let mut counts: HashMap<Option<[u64; 2]>, usize> = HashMap::new();
        for block in level.blocks.values() {
            let size = match block.shape {
                Shape::Rect(width, height) if block.angle % 180.0 == 0.0 => Some([width, height]),
                Shape::Rect(..)
                | Shape::Circle(_)
                | Shape::Polygon(_)
                | Shape::Arc { .. }
                | Shape::Ellipse { .. }
                | Shape::Parabola { .. } => None,
            };
            *counts.entry(size.map(|size| size.map(f64::to_bits))).or_default() += 1;
        }
        let commonest = counts.into_iter().max_by_key(|(size, count)| (*count, *size));
        (commonest.filter(|(_, count)| *count >= FEWEST))
            .and_then(|(size, _)| Some(size?.map(f64::from_bits)))
            .filter(|size| size.iter().all(|side| Self::SIDE.contains(side)))
            .map_or_else(Self::default, |size| Self { cell: size.into(), staggered: false })
    }

    pub fn snap(&self, unsnapped: bool) -> Snap {
        let on_grid = Snap { travel: self.cell / 2.0, size: self.cell / 4.0, degrees: 15.0 };
        if unsnapped { Snap::FINE } else { on_grid }
    }

    /// How far a row is shifted, in cells.
    pub fn shift_of(&self, row: i64) -> f64 {
        if self.staggered && row % 2 != 0 { 0.5 } else { 0.0 }
    }

    pub fn cell_at(&self, point: DVec2) -> I64Vec2 {
        let in_cells = point / self.cell;
        (in_cells - DVec2::X * self.shift_of(in_cells.y.floor() as i64)).floor().as_i64vec2()
    }

    pub fn bounds(&self, cell: I64Vec2) -> Aabb {
        Aabb::around(self.centre(cell), self.cell / 2.0)
    }

    pub fn centre(&self, cell: I64Vec2) -> DVec2 {
        ((cell.as_dvec2() + 0.5 + DVec2::X * self.shift_of(cell.y)) * self.cell).map(tidy)
    }

    /// The cells that share a stretch of a cell's edge; some are named twice.
    pub fn neighbours(&self, cell: I64Vec2) -> [I64Vec2; 6] {
        let ways =
            [[1.0, 0.0], [-1.0, 0.0], [0.25, 1.0], [-0.25, 1.0], [0.25, -1.0], [-0.25, -1.0]];
        ways.map(|way| self.cell_at(self.centre(cell) + DVec2::from(way) * self.cell))
    }

    fn sampled(&self, from: DVec2, to: DVec2, samples_a_cell: f64) -> Vec<I64Vec2> {
        let steps = (((to - from) / self.cell).abs().max_element() * samples_a_cell - 1e-9)
            .ceil()
            .clamp(1.0, 100_000.0);
        let mut cells: Vec<I64Vec2> = (0..=steps as u32)
            .map(|step| self.cell_at(from.lerp(to, f64::from(step) / steps)))
            .collect();
        cells.dedup();
        cells
    }

    /// Every cell on the way from one point to another, with none skipped.
    pub fn cells_between(&self, from: DVec2, to: DVec2) -> Vec<I64Vec2> {
        self.sampled(from, to, 4.0)
    }

    /// A straight line, one cell thick.
    pub fn line(&self, from: DVec2, to: DVec2) -> Vec<I64Vec2> {
        self.sampled(self.centre(self.cell_at(from)), self.centre(self.cell_at(to)), 1.0)
    }

    /// The rectangle with these corners, or the ellipse in it; whole or only its rim; from the top.
    pub fn patch(
        &self,
        from: DVec2,
        to: DVec2,
        is_round: bool,
        is_filled: bool,
    ) -> impl Iterator<Item = I64Vec2> {
        let (a, b) = (self.cell_at(from), self.cell_at(to));
        let area = self.bounds(a).union(self.bounds(b));
        let holds = move |cell: I64Vec2| {
            let offset = (self.centre(cell) - area.centre()) / (area.size() / 2.0);
            (if is_round { offset.length() } else { offset.abs().max_element() }) < 1.0 - 1e-9
        };
        let (low, high) = (a.min(b), a.max(b));
        let cells = (low.y..=high.y)
            .rev()
            .flat_map(move |y| (low.x - 1..=high.x + 1).map(move |x| I64Vec2::new(x, y)));
        cells.filter(move |&cell| {
            holds(cell) && (is_filled || !self.neighbours(cell).into_iter().all(holds))
        })
    }
}
