//! For files whose lines are not their rows, since the game wraps the cells at a width.

use super::lines::commonest;

pub(super) fn wrapped(rows: &[Vec<u32>], width: usize) -> Vec<Vec<u32>> {
    rows.concat().chunks(width.max(1)).map(<[u32]>::to_vec).collect()
}

/// How many cells equal their mirror image, when rows are `width` long.
fn symmetry(cells: &[u32], width: usize) -> usize {
    let alike = |row: &[u32]| row.iter().zip(row.iter().rev()).filter(|(a, b)| a == b).count();
    cells.chunks(width).map(alike).sum()
}

/// The width that `rows` seem meant to be wrapped at. `stated` are the numbers above them.
pub(super) fn likely_width(rows: &[Vec<u32>], stated: &[usize]) -> Option<usize> {
    let cells = rows.concat();
    let usual = commonest(rows.iter().map(Vec::len));
    let divides = |width: &usize| cells.len().is_multiple_of(*width) && cells.len() > *width;
    let sized = stated.windows(2).find(|size| size[0].checked_mul(size[1]) == Some(cells.len()));
    match rows {
        [_, _, ..] if rows.iter().all(|row| row.len() == usual) => None,
        _ if sized.is_some() => sized.map(|size| size[0]),
        // Most levels are symmetric, and about a dozen bricks wide.
        [only] if only.len() > 30 => (6..=30)
            .filter(divides)
            .max_by_key(|width| (symmetry(&cells, *width), usize::MAX - width.abs_diff(12))),
        [first, middle @ .., last]
            if middle.len() > 3
                && middle.iter().all(|row| row.len() == usual)
                && first.len().max(last.len()) < usual / 2 =>
        {
            (usual - 1..=usual + 1)
                .find(|width| divides(width) && symmetry(&cells, *width) * 10 >= cells.len() * 9)
        }
        _ => None,
    }
}
