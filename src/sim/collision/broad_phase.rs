use glam::Vec2;

use crate::geometry::Aabb;

/// The entry that ends every cell's chain. Its ball is one that touches nothing.
const END: u32 = 0;

/// Covers the rounding of bounds to single precision, which halves the memory that a step touches.
const SLACK: f64 = 0.004;

/// The low corner, then the high one.
type Bounds = [Vec2; 2];

fn roughly(bounds: Aabb) -> Bounds {
    let Aabb { min, max } = bounds.grown(SLACK);
    [min.as_vec2(), max.as_vec2()]
}

#[inline]
fn touch(a: Bounds, b: Bounds) -> bool {
    (a[0].cmple(b[1]) & b[0].cmple(a[1])).all()
}

/// In a fuller cell than this, every ball is taken to have a neighbour.
const CELL_SEARCHED: usize = 16;

/// Which balls are near which. It is filled afresh each step, so it is built for cheap filling.
#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    origin: Vec2,
    cells_per_unit: f32,
    counts: [usize; 2],
    /// A ball no wider or higher than this is listed only in the cell of its low corner.
    small: f32,
    /// For each cell, its newest entry.
    heads: Vec<u32>,
    /// A ball, and the cell's entry before it.
    entries: Vec<(u32, u32)>,
    most_entries: usize,
    /// For each ball: what it has yet to cover in this step, and whether another's bounds meet that.
    bounds: Vec<Bounds>,
    has_neighbour: Vec<bool>,
}

/// The broad phase is scratch space, which a copy of the world does not need.
impl Clone for BroadPhase {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl BroadPhase {
    /// Takes every ball's bounds, in order, or none for one that is not in play.
    pub fn fill(&mut self, balls: impl Iterator<Item = Option<Aabb>>) {
        let (mut all, mut count, mut squares) = (Aabb::EMPTY, 0.0, 0.0);
        self.bounds.clear();
        self.bounds.extend(balls.map(|bounds| {
            let Some(bounds) = bounds else { return roughly(Aabb::EMPTY) };
            all = all.union(bounds);
            count += 1.0;
            squares += bounds.size().length_squared();
            roughly(bounds)
        }));
        if count == 0.0 {
            (all, count, squares) = (Aabb::default(), 1.0, 1.0);
        }
        let size = all.size();
        let spacing = (size.x * size.y / count).sqrt().max(size.max_element() / count);
        let small = (squares / count).sqrt() + 4.0 * SLACK;
        let cell = (0.5 * spacing).max(2.1 * small);
        (self.origin, self.cells_per_unit, self.small) =
            (all.min.as_vec2(), (1.0 / cell) as f32, small as f32);
        self.counts = (size / cell).to_array().map(|cells| cells as usize + 1);
        self.has_neighbour.clear();
        self.has_neighbour.resize(self.bounds.len(), false);
        self.bounds.push(roughly(Aabb::EMPTY));
        self.list_all();
    }

    fn list_all(&mut self) {
        self.heads.clear();
        self.heads.resize(self.counts[0] * self.counts[1], END);
        let balls = self.has_neighbour.len();
        self.entries.clear();
        self.entries.push((balls as u32, END));
        for ball in 0..balls {
            if self.bounds[ball][0].x.is_finite() {
                self.list(ball as u32);
            }
        }
        self.most_entries = 2 * self.entries.len();
    }

    /// Lists a ball where it is now going. Its old entries stay until they are half of all.
    pub fn add(&mut self, ball: u32, bounds: Aabb) {
        self.bounds[ball as usize] = roughly(bounds);
        if self.entries.len() < self.most_entries { self.list(ball) } else { self.list_all() }
    }

    #[inline(always)]
    fn list(&mut self, ball: u32) {
        let bounds = self.bounds[ball as usize];
        let [left, bottom] = self.cell(bounds[0]);
        if (bounds[1] - bounds[0]).cmple(Vec2::splat(self.small)).all() {
            if self.may_have_neighbour(bounds) {
                self.mark_neighbours(ball);
            }
            return self.enter(ball, bottom * self.counts[0] + left);
        }
        self.mark_neighbours(ball);
        let [right, top] = self.cell(bounds[1]);
        for row in bottom..top + 1 {
            (left..right + 1).for_each(|column| self.enter(ball, row * self.counts[0] + column));
        }
    }

    #[inline]
    fn enter(&mut self, ball: u32, cell: usize) {
        let before = std::mem::replace(&mut self.heads[cell], self.entries.len() as u32);
        self.entries.push((ball, before));
    }

    /// For a small ball, whose neighbours are in at most two cells each way. It has no branches,
    /// since none of them could be predicted.
    #[inline(always)]
    fn may_have_neighbour(&self, bounds: Bounds) -> bool {
        let [[left, bottom], [right, top]] = self.cells_to_search(bounds);
        let mut may = false;
        for (column, row) in [(left, bottom), (right, bottom), (left, top), (right, top)] {
            let (newest, before) = self.entries[self.heads[row * self.counts[0] + column] as usize];
            may |= touch(self.bounds[newest as usize], bounds) | (before != END);
        }
        may
    }

    fn mark_neighbours(&mut self, ball: u32) {
        let bounds = self.bounds[ball as usize];
        let [[left, bottom], [right, top]] = self.cells_to_search(bounds);
        for row in bottom..top + 1 {
            for &head in &self.heads[row * self.counts[0]..][left..right + 1] {
                let residents = || chain(&self.entries, head).take(CELL_SEARCHED);
                let is_full = residents().count() == CELL_SEARCHED;
                for other in residents()
                    .filter(|&other| is_full || touch(self.bounds[other as usize], bounds))
                {
                    (self.has_neighbour[ball as usize], self.has_neighbour[other as usize]) =
                        (true, true);
                }
            }
        }
    }

    #[inline]
    fn cells_to_search(&self, area: Bounds) -> [[usize; 2]; 2] {
        [self.cell(area[0] - self.small), self.cell(area[1])]
    }

    /// A ball without a neighbour cannot meet another, unless one of them turns.
    #[inline]
    pub fn has_neighbour(&self, ball: usize) -> bool {
        self.has_neighbour[ball]
    }

    /// Visits every ball that may touch `area`, some more than once. Returns how many it looked at.
    #[inline]
    pub fn near(&self, area: Aabb, mut visit: impl FnMut(u32)) -> usize {
        let area = roughly(area);
        let [[left, bottom], [right, top]] = self.cells_to_search(area);
        let mut looked_at = 0;
        for row in bottom..top + 1 {
            for &head in &self.heads[row * self.counts[0]..][left..right + 1] {
                for ball in chain(&self.entries, head) {
                    looked_at += 1;
                    if touch(self.bounds[ball as usize], area) {
                        visit(ball);
                    }
                }
            }
        }
        looked_at
    }

    #[inline]
    fn cell(&self, point: Vec2) -> [usize; 2] {
        let cell = (point - self.origin) * self.cells_per_unit;
        let along = |cells: f32, count: usize| (cells as u32 as usize).min(count - 1);
        [along(cell.x, self.counts[0]), along(cell.y, self.counts[1])]
    }
}

fn chain(entries: &[(u32, u32)], head: u32) -> impl Iterator<Item = u32> {
    let entry = |index: u32| (index != END).then(|| entries[index as usize]);
    std::iter::successors(entry(head), move |(_, before)| entry(*before)).map(|(ball, _)| ball)
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::sim::common::random::Random;

    #[test]
    fn every_pair_that_touches_is_found_from_both_sides() {
        let mut random = Random(9);
        for (side, largest) in [(8.0, 0.4), (60.0, 0.4), (60.0, 9.0), (9_000.0, 300.0)] {
            let mut ball = || {
                let centre = DVec2::new(random.between(0.0, side), random.between(0.0, side));
                Aabb::of_disc(centre, 0.25 + largest * random.share().powi(8))
            };
            let balls: Vec<Aabb> = (0..600).map(|_| ball()).collect();
            let mut broad_phase = BroadPhase::default();
            broad_phase.fill(balls.iter().copied().map(Some));
            for (index, bounds) in balls.iter().enumerate() {
                let mut found = Vec::new();
                broad_phase.near(*bounds, |other| found.push(other as usize));
                for other in (0..balls.len())
                    .filter(|&other| other != index && balls[other].touches(*bounds))
                {
                    assert!(found.contains(&other) && broad_phase.has_neighbour(index));
                }
            }
        }
    }
}
