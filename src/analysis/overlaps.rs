//! Fixed blocks that overlap at the start. Curves are left out, since rails have to join.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::DVec2;

use crate::geometry::{Aabb, Body, Pose};
use crate::level::{Block, BlockId};
use crate::sim::World;
use crate::slices::Meter;

/// Blocks that go less far than this into each other only abut.
const DEPTH: f64 = 1e-3;
/// Tests of boxes for the level, and for each of its blocks, after which the search ends with what it has.
const WORK: (usize, usize) = (5_000_000, 300);

/// In the order of their ids.
pub(super) async fn overlapping_blocks(world: &World, meter: &mut Meter) -> Vec<BlockId> {
    let level = world.level();
    let counts = |block: &Block| {
        !level.moves(block)
            && !block.shape.is_curve()
            && level.starts_present(block.group.as_deref())
    };
    let blocks = || level.blocks.iter().filter(|(_, block)| counts(block));
    let frame = Pose::new(DVec2::ZERO, commonest_slant(blocks().map(|(_, block)| block)));
    meter.spend(level.blocks.len()).await;
    let mut items = Vec::new();
    for (id, _) in blocks() {
        items.push((bounds_in(frame, world.starting_body(id)).grown(-DEPTH / 2.0), id));
        meter.spend(1).await;
    }
    let (tree, mut overlapping) = (BoxTree::new(items, meter).await, Vec::new());
    let mut work_left = WORK.0 + WORK.1 * tree.items.len();
    for &(area, id) in &tree.items {
        let (body, mut work) = (world.starting_body(id), 0);
        let overlaps = |other: BlockId| {
            other != id && body.overlaps(world.starting_body(other), Pose::ORIGIN, DEPTH)
        };
        overlapping.extend(tree.any(0..tree.items.len(), area, &overlaps, &mut work).then_some(id));
        meter.spend(1 + work / 8).await;
        let Some(left) = work_left.checked_sub(work) else { break };
        work_left = left;
    }
    overlapping.sort_unstable();
    overlapping
}

/// The angle that most of the blocks' length lies at. Upright boxes would not part long, tilted bars.
fn commonest_slant<'a>(blocks: impl Iterator<Item = &'a Block>) -> f64 {
    let mut lengths: BTreeMap<u64, f64> = BTreeMap::new();
    for block in blocks {
        *lengths.entry(block.angle.rem_euclid(90.0).to_bits()).or_default() += block.shape.reach();
    }
    lengths
        .into_iter()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(0.0, |(angle, _)| f64::from_bits(angle))
}

fn bounds_in(frame: Pose, body: &Body) -> Aabb {
    Aabb::of_points(body.corners().into_iter().map(|corner| frame.to_local(corner)))
        .grown(body.rounding())
}

/// Boxes, halved again and again. Unlike a grid's cells, the halves take any proportions.
struct BoxTree {
    items: Vec<(Aabb, BlockId)>,
    /// At the middle of each stretch of items, the box around the stretch.
    bounds: Vec<Aabb>,
}

impl BoxTree {
    async fn new(mut items: Vec<(Aabb, BlockId)>, meter: &mut Meter) -> Self {
        let (mut bounds, mut waiting) = (vec![Aabb::EMPTY; items.len()], Vec::new());
        waiting.push(0..items.len());
        while let Some(stretch) = waiting.pop() {
            let part = &mut items[stretch.clone()];
            if part.is_empty() {
                continue;
            }
            let sizes: DVec2 = part.iter().map(|(area, _)| area.size().abs()).sum();
            let spread = Aabb::of_points(part.iter().map(|(area, _)| area.centre())).size() / sizes;
            let (axis, half) = (usize::from(spread.y > spread.x), part.len() / 2);
            part.select_nth_unstable_by(half, |a, b| {
                a.0.centre()[axis].total_cmp(&b.0.centre()[axis])
            });
            let middle = stretch.start + half;
            bounds[middle] = part.iter().fold(Aabb::EMPTY, |all, (area, _)| all.union(*area));
            waiting.extend([stretch.start..middle, middle + 1..stretch.end]);
            meter.spend(1 + stretch.len() / 8).await;
        }
        Self { items, bounds }
    }

    /// Whether any item in `stretch` that touches `area` `is_wanted`.
    fn any(
        &self,
        stretch: Range<usize>,
        area: Aabb,
        is_wanted: &impl Fn(BlockId) -> bool,
        work: &mut usize,
    ) -> bool {
        let middle = stretch.start + stretch.len() / 2;
        *work += 1;
        !stretch.is_empty()
            && self.bounds[middle].touches(area)
            && ((self.items[middle].0.touches(area) && is_wanted(self.items[middle].1))
                || self.any(stretch.start..middle, area, is_wanted, work)
                || self.any(middle + 1..stretch.end, area, is_wanted, work))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::problem_search;
    use crate::sim::tests::{level, start};
    use crate::slices::{Sliced, at_once};

    /// Bars 0.02 thick at 20 degrees. They overlap if they are less than 0.02 / cos 20° = 0.0213 apart.
    fn bars(count: usize) -> World {
        let bar = |kind: &str, y: f64| {
            format!(r#"(kind: "{kind}", at: (500, {y}), shape: Rect(900, 0.02), angle: 20),"#)
        };
        let kind = |n: usize| if n.is_multiple_of(3) { "block" } else { "steel" };
        let all: String = (0..count).map(|n| bar(kind(n), 200.0 + 0.05 * n as f64)).collect();
        start(&level(&format!(
            "field: (size: (1000, 1000)), blocks: [{all} {}]",
            bar("block", 200.36)
        )))
    }

    #[test]
    fn of_many_long_tilted_bars_only_those_that_overlap_are_found() {
        let found = at_once(overlapping_blocks(&bars(1_000), &mut Meter::default()));
        assert_eq!(found, [BlockId(7), BlockId(1_000)]);
    }

    #[test]
    fn the_work_of_the_whole_search_grows_no_faster_than_their_number() {
        let slices = |count: usize| {
            let world = bars(count);
            let mut search = Sliced::new(async move { problem_search(&world).await });
            (1..).find(|_| search.advance().is_some()).unwrap()
        };
        let (few, many) = (slices(500), slices(2_000));
        assert!(many <= 4 * few && many < 100, "{few} and {many} slices");
    }
}
