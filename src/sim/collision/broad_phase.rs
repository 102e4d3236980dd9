use glam::Vec2;

use crate::geometry::Aabb;

/// Boxes this far apart count as touching, which covers the rounding of whatever they were made from.
const SLACK: f64 = 1e-3;

/// The low corner, then the high one. Single precision halves the memory that a search reads, and
/// rounding to it never parts two boxes.
type Bounds = [Vec2; 2];

const NOWHERE: Bounds = [Vec2::INFINITY, Vec2::NEG_INFINITY];

#[inline]
fn roughly(bounds: Aabb) -> Bounds {
    let Aabb { min, max } = bounds.grown(SLACK);
    [min.as_vec2(), max.as_vec2()]
}

/// An item in one cell.
#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Bounds,
    /// The item's number, with a bit for being also in the cell to the left, and one for the cell below.
    item: u32,
    /// The cell's entry before this one. Entry 0 ends every chain.
    before: u32,
}

const ALSO_LEFT: u32 = 1 << 31;
const ALSO_BELOW: u32 = 1 << 30;

/// Which numbered boxes are near an area. It is for things that move, so it is built for cheap filling.
#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    origin: Vec2,
    cells_per_unit: f32,
    counts: [usize; 2],
    /// A search starts this far below and to the left, so that a box no larger is in one cell only.
    small: f32,
    /// For each cell, its newest entry.
    heads: Vec<u32>,
    entries: Vec<Entry>,
    /// For each item, its bounds, and its first entry and the one after its last.
    items: Vec<(Bounds, [u32; 2])>,
    /// Entries that items have moved out of.
    vacated: usize,
}

impl BroadPhase {
    /// Takes every item's bounds, in order, or none for one that is not in play. Cells cover no more than `area`.
    pub fn fill(&mut self, area: Aabb, items: impl Iterator<Item = Option<Aabb>>) {
        self.prepare(area, items);
        (0..self.items.len() as u32).for_each(|item| self.list(item));
    }

    /// Like [`fill`](Self::fill), and visits each pair that touches, later item first. If that would look at
    /// more than `most` entries, it leaves pairs out and returns false.
    pub fn fill_in_pairs(
        &mut self,
        area: Aabb,
        items: impl Iterator<Item = Option<Aabb>>,
        most: usize,
        mut visit: impl FnMut(u32, u32),
    ) -> bool {
        self.prepare(area, items);
        let mut looked_at = 0;
        for item in 0..self.items.len() as u32 {
            if looked_at <= most {
                looked_at += self.touching(self.items[item as usize].0, |other| visit(item, other));
            }
            self.list(item);
        }
        looked_at <= most
    }

    fn prepare(&mut self, area: Aabb, items: impl Iterator<Item = Option<Aabb>>) {
        let (mut all, mut count, mut squares) = (Aabb::EMPTY, 0.0, 0.0);
        self.items.clear();
        self.items.extend(items.map(|bounds| {
            let Some(bounds) = bounds else { return (NOWHERE, [0; 2]) };
            let side = bounds.size().max_element();
            (all, count, squares) = (all.union(bounds), count + 1.0, squares + side * side);
            (roughly(bounds), [0; 2])
        }));
        let (low, count) = (all.min.max(area.min).min(area.max), f64::max(count, 1.0));
        let size = all.max.min(area.max).max(low) - low;
        let spacing = (size.x * size.y / count).sqrt().max(size.max_element() / count);
        let small = 1.1 * (squares / count).sqrt() + 4.0 * SLACK;
        let cell = (0.8 * spacing).max(1.5 * small);
        (self.origin, self.cells_per_unit, self.small) =
            (low.as_vec2(), (1.0 / cell) as f32, small as f32);
        self.counts = (size / cell).to_array().map(|cells| cells as usize + 1);
        self.empty_cells();
    }

    fn empty_cells(&mut self) {
        self.heads.clear();
        self.heads.resize(self.counts[0] * self.counts[1], 0);
        self.entries.clear();
        self.entries.push(Entry { bounds: NOWHERE, item: 0, before: 0 });
        self.vacated = 0;
    }

    /// Gives an item new bounds.
    #[inline]
    pub fn update(&mut self, item: u32, bounds: Aabb) {
        let new = roughly(bounds);
        let (old, [first, end]) = self.items[item as usize];
        self.items[item as usize].0 = new;
        let stays = first < end && self.cells_to_list(old) == self.cells_to_list(new);
        let entries = &mut self.entries[first as usize..end as usize];
        entries.iter_mut().for_each(|entry| entry.bounds = if stays { new } else { NOWHERE });
        if stays {
            return;
        }
        self.vacated += entries.len();
        if 2 * self.vacated < self.entries.len() + 16 {
            return self.list(item);
        }
        self.empty_cells();
        (0..self.items.len() as u32).for_each(|item| self.list(item));
    }

    #[inline(always)]
    fn list(&mut self, item: u32) {
        let (bounds, first) = (self.items[item as usize].0, self.entries.len() as u32);
        if bounds[0].x != f32::INFINITY {
            let [[left, bottom], [right, top]] = self.cells_to_list(bounds);
            for row in bottom..top + 1 {
                for column in left..right + 1 {
                    let also =
                        u32::from(column > left) * ALSO_LEFT + u32::from(row > bottom) * ALSO_BELOW;
                    let head = &mut self.heads[row * self.counts[0] + column];
                    let before = std::mem::replace(head, self.entries.len() as u32);
                    self.entries.push(Entry { bounds, item: item | also, before });
                }
            }
        }
        self.items[item as usize].1 = [first, self.entries.len() as u32];
    }

    /// Visits, once each, the items that touch `area`. Returns how many entries it looked at.
    #[inline]
    pub fn near(&self, area: Aabb, visit: impl FnMut(u32)) -> usize {
        self.touching(roughly(area), visit)
    }

    #[inline(always)]
    fn touching(&self, area: Bounds, mut visit: impl FnMut(u32)) -> usize {
        const BATCH: usize = 16;
        if self.heads.is_empty() || area[0].x == f32::INFINITY {
            return 0;
        }
        let [[left, bottom], [right, top]] = [self.cell(area[0] - self.small), self.cell(area[1])];
        // They are gathered with no branch, since which of them touch cannot be predicted.
        let (mut found, mut count, mut looked_at) = ([0; BATCH], 0, 0);
        for row in bottom..top + 1 {
            let mut seen = u32::from(row > bottom) * ALSO_BELOW;
            for &head in &self.heads[row * self.counts[0]..][left..right + 1] {
                let mut next = head;
                loop {
                    let Entry { bounds, item, before } = self.entries[next as usize];
                    let touches = (bounds[0].x <= area[1].x)
                        & (bounds[0].y <= area[1].y)
                        & (area[0].x <= bounds[1].x)
                        & (area[0].y <= bounds[1].y);
                    found[count % BATCH] = item & !(ALSO_LEFT | ALSO_BELOW);
                    count += usize::from(touches & (item & seen == 0));
                    (looked_at, next) = (looked_at + 1, before);
                    if count == BATCH {
                        visit_all(&found, &mut visit);
                        count = 0;
                    }
                    if next == 0 {
                        break;
                    }
                }
                seen |= ALSO_LEFT;
            }
        }
        found[..count].iter().copied().for_each(visit);
        looked_at
    }

    #[inline]
    fn cells_to_list(&self, bounds: Bounds) -> [[usize; 2]; 2] {
        [self.cell(bounds[0]), self.cell(bounds[0].max(bounds[1] - self.small))]
    }

    #[inline]
    fn cell(&self, point: Vec2) -> [usize; 2] {
        let cell = (point - self.origin) * self.cells_per_unit;
        let along = |cells: f32, count: usize| (cells as u32 as usize).min(count - 1);
        [along(cell.x, self.counts[0]), along(cell.y, self.counts[1])]
    }
}

#[cold]
fn visit_all(items: &[u32], visit: &mut dyn FnMut(u32)) {
    items.iter().copied().for_each(visit);
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::sim::common::random::Random;

    #[test]
    fn what_touches_is_found_once_as_it_is_filled_and_after_it_has_moved() {
        let mut random = Random(9);
        for (side, largest) in [(8.0, 0.4), (60.0, 0.4), (60.0, 9.0), (9_000.0, 300.0)] {
            let mut any_box = || {
                let centre = DVec2::new(random.between(0.0, side), random.between(0.0, side));
                Aabb::of_disc(centre, 0.25 + largest * random.share().powi(8))
            };
            let mut boxes: Vec<Aabb> = (0..400).map(|_| any_box()).collect();
            let (mut broad_phase, mut pairs) = (BroadPhase::default(), Vec::new());
            let area = Aabb::between(DVec2::splat(0.1 * side), DVec2::splat(0.9 * side));
            let items = boxes.iter().copied().map(Some);
            assert!(broad_phase.fill_in_pairs(area, items, usize::MAX, |a, b| pairs.push((a, b))));
            let agrees = |a: Aabb, b: Aabb, times: usize| {
                times == usize::from(a.touches(b)) || (times == 1 && a.grown(0.01).touches(b))
            };
            pairs.sort_unstable();
            for (a, b) in (0..400).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let times = pairs.partition_point(|pair| *pair <= (a, b))
                    - pairs.partition_point(|pair| *pair < (a, b));
                assert!(agrees(boxes[a as usize], boxes[b as usize], times));
            }
            for item in (0..1_500).map(|turn| turn * 7 % 400) {
                boxes[item] =
                    if item % 2 == 0 { any_box() } else { boxes[item].moved(DVec2::splat(0.1)) };
                broad_phase.update(item as u32, boxes[item]);
            }
            for &area in &boxes {
                let mut times = vec![0; boxes.len()];
                broad_phase.near(area, |item| times[item as usize] += 1);
                assert!(boxes.iter().zip(times).all(|(other, times)| agrees(area, *other, times)));
            }
        }
    }
}
