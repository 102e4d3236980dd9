//! Bricks that are listed one by one, each with its place.

use glam::DVec2;

use super::lines::commonest;

/// The usual gap between neighbouring `values`, if they differ at all.
fn step(values: impl Iterator<Item = f64>) -> Option<f64> {
    const PARTS: f64 = 1000.0;
    let mut values: Vec<i64> = values.map(|value| (value * PARTS).round() as i64).collect();
    values.sort_unstable();
    values.dedup();
    let gaps = || values.windows(2).map(|pair| (pair[1] - pair[0]) as usize);
    let usual = commonest(gaps());
    // Where most columns are skipped, the few that are side by side show the true step.
    let step = gaps().filter(|gap| usual.is_multiple_of(*gap) && usual / gap <= 4).min()?;
    Some(step as f64 / PARTS)
}

/// From the file's own measure to columns and rows.
pub(super) fn in_cells(bricks: Vec<(DVec2, u32)>) -> Vec<(DVec2, u32)> {
    let places = || bricks.iter().map(|(at, _)| *at);
    let mut by_row: Vec<DVec2> = places().collect();
    by_row.sort_by(|a, b| a.y.total_cmp(&b.y));
    // Within one row, since rows can be staggered by half a brick.
    let fullest =
        by_row.chunk_by(|a, b| a.y == b.y).max_by_key(|row| row.len()).unwrap_or_default();
    let across = step(fullest.iter().map(|at| at.x)).or(step(places().map(|at| at.x)));
    let down = step(places().map(|at| at.y));
    let step = DVec2::new(across.or(down).unwrap_or(1.0), down.or(across).unwrap_or(1.0));
    let corner = places().fold(DVec2::INFINITY, DVec2::min);
    bricks.iter().map(|(at, symbol)| ((at - corner) / step, *symbol)).collect()
}
