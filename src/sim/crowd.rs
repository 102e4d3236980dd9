use glam::DVec2;

use crate::geometry::Aabb;

const NONE: u32 = u32::MAX;

/// Which balls are near which. It is filled afresh each step, so it is built for cheap filling.
#[derive(Debug, Default)]
pub(super) struct Crowd {
    origin: DVec2,
    cells_per_unit: f64,
    counts: [usize; 2],
    /// For each cell, its newest entry.
    heads: Vec<u32>,
    /// A ball, and the cell's entry before it.
    entries: Vec<(u32, u32)>,
}

/// It is scratch space, which a copy of the world does not need.
impl Clone for Crowd {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Crowd {
    pub fn fill(&mut self, balls: impl Iterator<Item = (u32, Aabb)> + Clone) {
        let (mut all, mut count, mut squares) = (Aabb::EMPTY, 0.0, 0.0);
        for (_, bounds) in balls.clone() {
            all = all.union(bounds);
            count += 1.0;
            squares += bounds.size().length_squared();
        }
        if count == 0.0 {
            (all, count, squares) = (Aabb::default(), 1.0, 1.0);
        }
        let size = all.size();
        let spacing = (size.x * size.y / count).sqrt().max(size.max_element() / count);
        let cell = (0.7 * spacing).max((squares / count).sqrt());
        (self.origin, self.cells_per_unit) = (all.min, 1.0 / cell);
        self.counts = (size / cell).to_array().map(|cells| cells as usize + 1);
        self.heads.clear();
        self.heads.resize(self.counts[0] * self.counts[1], NONE);
        self.entries.clear();
        for (ball, bounds) in balls {
            self.add(ball, bounds);
        }
    }

    /// Lists a ball in more cells. Where it was listed before, it stays, which does no harm.
    pub fn add(&mut self, ball: u32, bounds: Aabb) {
        let ([left, bottom], [right, top]) = (self.cell(bounds.min), self.cell(bounds.max));
        for row in bottom..top + 1 {
            for head in &mut self.heads[row * self.counts[0]..][left..right + 1] {
                self.entries.push((ball, *head));
                *head = self.entries.len() as u32 - 1;
            }
        }
    }

    /// Visits every ball that may touch `area`, some more than once.
    #[inline]
    pub fn near(&self, area: Aabb, mut visit: impl FnMut(u32)) {
        let area = area.grown(1e-6);
        let ([left, bottom], [right, top]) = (self.cell(area.min), self.cell(area.max));
        for row in bottom..top + 1 {
            for &head in &self.heads[row * self.counts[0]..][left..right + 1] {
                let mut entry = head;
                while let Some(&(ball, before)) = self.entries.get(entry as usize) {
                    visit(ball);
                    entry = before;
                }
            }
        }
    }

    #[inline]
    fn cell(&self, point: DVec2) -> [usize; 2] {
        let cell = (point - self.origin) * self.cells_per_unit;
        [0, 1].map(|axis| (cell[axis] as u32 as usize).min(self.counts[axis] - 1))
    }
}
