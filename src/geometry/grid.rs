use std::ops::Range;

use glam::DVec2;
use smallvec::SmallVec;

use super::{Aabb, Ray, SharedVec};

/// Covers the rounding in cell arithmetic, so that a search never misses.
const SLACK: f64 = 1e-6;

/// Square cells over an area, each listing the items whose bounds reach into it.
///
/// Border cells reach outward without end, so nothing is ever outside. A search may name an item
/// more than once, and may name items that are only near.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    cells_per_unit: f64,
    cell: f64,
    counts: [usize; 2],
    /// Items are listed this far beyond their bounds, so that a disc of this radius needs only
    /// the cells that its centre crosses.
    margin: f64,
    cells: SharedVec<SmallVec<[u32; 6]>>,
    listed: usize,
}

impl Grid {
    /// A grid from the origin to `size` that holds `items`, with cells to suit them.
    pub fn new(size: DVec2, margin: f64, items: &[(u32, Aabb)]) -> Self {
        let count = items.len().max(16) as f64;
        let mut cell =
            (size.x * size.y / count).sqrt().max(size.max_element() / count).max(2.0 * margin);
        let listings = |cell: f64| -> f64 {
            let cells_of = |bounds: &Aabb| {
                (bounds.grown(margin).size().min(size) / cell + 1.0).element_product()
            };
            items.iter().map(|(_, bounds)| cells_of(bounds)).sum()
        };
        // Large, overlapping items must not make the grid's memory quadratic.
        while listings(cell) > 12.0 * count {
            cell *= 1.5;
        }
        let counts = (size / cell).to_array().map(|cells| cells as usize + 1);
        let cells = SharedVec::with_len(counts[0] * counts[1]);
        let mut grid = Self { cells_per_unit: 1.0 / cell, cell, counts, margin, cells, listed: 0 };
        for &(item, bounds) in items {
            grid.insert(item, bounds);
        }
        grid
    }

    pub fn insert(&mut self, item: u32, bounds: Aabb) {
        self.listed += 1;
        for cell in self.cells_under(bounds.grown(self.margin)) {
            self.cells.edit(cell).push(item);
        }
    }

    /// `bounds` must be those that `item` was inserted with.
    pub fn remove(&mut self, item: u32, bounds: Aabb) {
        self.listed -= 1;
        for cell in self.cells_under(bounds.grown(self.margin)) {
            self.cells.edit(cell).retain(|listed| *listed != item);
        }
    }

    /// Every item that may touch `area`.
    pub fn near(&self, area: Aabb) -> impl Iterator<Item = u32> {
        self.cells_under(area.grown(SLACK)).flat_map(|cell| self.cells[cell].iter().copied())
    }

    /// Like [`near`](Self::near), for the inner loops. It stops at the first item that `is_wanted`.
    #[inline]
    pub fn any_near(&self, area: Aabb, mut is_wanted: impl FnMut(u32) -> bool) -> bool {
        // Items are listed beyond their bounds, so a search can stay as far inside its own.
        let inset = (area.size() / 2.0).min(DVec2::splat(self.margin)) - SLACK;
        let (low, high) = (area.min + inset, area.max - inset);
        if self.listed == 0 {
            return false;
        }
        let columns = self.span(0, low.x, high.x);
        for row in self.span(1, low.y, high.y) {
            for column in columns.clone() {
                if self.cells[row * self.counts[0] + column].iter().any(|&item| is_wanted(item)) {
                    return true;
                }
            }
        }
        false
    }

    /// How many items it holds.
    #[inline]
    pub fn listed(&self) -> usize {
        self.listed
    }

    /// How many items `near` gives.
    pub fn listings_near(&self, area: Aabb) -> usize {
        self.cells_under(area.grown(SLACK)).map(|cell| self.cells[cell].len()).sum()
    }

    pub fn cell_size(&self) -> f64 {
        self.cell
    }

    /// Visits every item that the ray's disc may touch, roughly nearest first, up to the time
    /// `until`. `visit` returns the time of the earliest impact so far, which ends the search early.
    #[inline]
    pub fn along(&self, ray: &Ray, mut until: f64, mut visit: impl FnMut(u32) -> f64) {
        if ray.speed == 0.0 || self.listed == 0 {
            return;
        }
        let reach = (ray.radius - self.margin).max(0.0) + SLACK;
        let main = usize::from(ray.velocity.y.abs() > ray.velocity.x.abs());
        let cross = 1 - main;
        let strides = [1, self.counts[0]];
        let forward = ray.velocity[main] > 0.0;
        let lead = if forward { reach } else { -reach };
        let seconds_per_unit = 1.0 / ray.velocity[main];
        let last = if forward { self.counts[main] - 1 } else { 0 };

        // One strip of cells across the main direction at a time.
        let mut strip = self.index(main, ray.from[main] - lead);
        let mut enters = 0.0;
        loop {
            let border = f64::from(strip as u32 + u32::from(forward)) * self.cell - ray.from[main];
            let leaves = if strip == last { until } else { (border + lead) * seconds_per_unit };
            let [a, b] =
                [enters, leaves.min(until)].map(|t| ray.from[cross] + ray.velocity[cross] * t);
            let (low, high) = if a < b { (a, b) } else { (b, a) };
            for row in self.span(cross, low - reach, high + reach) {
                for &item in &self.cells[strip * strides[main] + row * strides[cross]] {
                    until = visit(item);
                }
            }
            enters = ((border - lead) * seconds_per_unit).max(0.0);
            if strip == last || enters > until {
                return;
            }
            strip = if forward { strip + 1 } else { strip - 1 };
        }
    }

    /// The memory that this grid holds beyond what it shares with `other`.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        self.cells.bytes_beyond(&other.cells)
    }

    #[inline]
    fn index(&self, axis: usize, coordinate: f64) -> usize {
        ((coordinate * self.cells_per_unit) as u32 as usize).min(self.counts[axis] - 1)
    }

    #[inline]
    fn span(&self, axis: usize, low: f64, high: f64) -> Range<usize> {
        self.index(axis, low)..self.index(axis, high) + 1
    }

    fn cells_under(&self, area: Aabb) -> impl Iterator<Item = usize> + use<> {
        let width = self.counts[0];
        let spans = (self.cells.len() > 0)
            .then(|| (self.span(0, area.min.x, area.max.x), self.span(1, area.min.y, area.max.y)));
        spans.into_iter().flat_map(move |(columns, rows)| {
            rows.flat_map(move |row| columns.clone().map(move |column| row * width + column))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Body, direction};
    use super::*;

    #[test]
    fn a_search_along_a_ray_misses_nothing_that_the_ray_touches() {
        let place =
            |n: u32| DVec2::new(f64::from(n * 37 % 101), f64::from(n * 53 % 89)) * 0.5 - 4.0;
        let items: Vec<_> =
            (0..300).map(|n| (n, Aabb::around(place(n), DVec2::new(1.0, 0.3)))).collect();
        let grid = Grid::new(DVec2::new(40.0, 35.0), 0.25, &items);
        for trial in 0..500 {
            let radius = [0.1, 0.25, 3.0][trial as usize % 3];
            let ray = Ray::new(place(trial + 7) + 0.17, direction(f64::from(trial) * 15.0), radius);
            let mut seen = Vec::new();
            grid.along(&ray, 30.0, |item| {
                seen.push(item);
                30.0
            });
            for (item, bounds) in &items {
                let touched = ray.sweep(&Body::Box(*bounds)).is_some_and(|hit| hit.time <= 30.0);
                assert!(!touched || seen.contains(item), "{ray:?} missed {bounds:?}");
            }
        }
    }

    #[test]
    fn removed_items_are_not_found() {
        let bounds = Aabb::of_disc(DVec2::splat(5.0), 3.0);
        let mut grid = Grid::new(DVec2::splat(20.0), 0.25, &[(1, bounds), (2, bounds)]);
        grid.remove(1, bounds);
        assert!(grid.near(bounds).all(|item| item == 2) && grid.near(bounds).count() > 0);
    }
}
