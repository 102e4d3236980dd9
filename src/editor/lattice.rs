use glam::{DVec2, I64Vec2};

use super::tidy;
use crate::geometry::Aabb;

/// The grid that blocks are painted on and snap to. It starts at the field's bottom left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub cell: DVec2,
}

impl Default for Lattice {
    fn default() -> Self {
        Self { cell: DVec2::new(2.0, 1.0) }
    }
}

impl Lattice {
    pub fn cell_at(&self, point: DVec2) -> I64Vec2 {
        (point / self.cell).floor().as_i64vec2()
    }

    pub fn bounds(&self, cell: I64Vec2) -> Aabb {
        Aabb::around(self.centre(cell), self.cell / 2.0)
    }

    pub fn centre(&self, cell: I64Vec2) -> DVec2 {
        ((cell.as_dvec2() + 0.5) * self.cell).map(tidy)
    }

    /// Every cell on the way from one point to another, with none skipped.
    pub fn cells_between(&self, from: DVec2, to: DVec2) -> Vec<I64Vec2> {
        let steps =
            (((to - from) / self.cell).abs().max_element() * 4.0).ceil().clamp(1.0, 100_000.0);
        let mut cells: Vec<I64Vec2> = (0..=steps as u32)
            .map(|step| self.cell_at(from.lerp(to, f64::from(step) / steps)))
            .collect();
        cells.dedup();
        cells
    }
}
