//! For maps that keep each level on a layer of its own.

use crate::exchange::layout::words::{Meaning, meaning, names_a_level};
use crate::exchange::layout::{Board, Layout, MOST_CELLS, too_many_cells};
use crate::level::Error;

/// The layers that have pieces and could each be a level. Those that are called levels, if several are.
fn level_layers(layout: &Layout) -> (Vec<u32>, bool) {
    let mut is_used = vec![false; layout.layers.len()];
    layout.pieces().for_each(|piece| is_used[piece.layer as usize] = true);
    let used = || (0..).zip(&layout.layers).filter(|(id, _)| is_used[*id as usize]);
    let named: Vec<u32> =
        used().filter(|(_, layer)| names_a_level(&layer.name)).map(|(id, _)| id).collect();
    if named.len() > 1 {
        return (named, true);
    }
    let could_be = |name: &str| matches!(meaning(name), None | Some(Meaning::Brick));
    (used().filter(|(_, layer)| could_be(&layer.name)).map(|(id, _)| id).collect(), false)
}

/// Whether the layers seem to be levels. None if they cannot be.
pub(super) fn are_layers_levels(layout: &Layout) -> Option<bool> {
    let (layers, are_named) = level_layers(layout);
    let is_lone_map = matches!(&layout.boards[..], [board] if !board.is_from_carom);
    (is_lone_map && layers.len() > 1).then_some(are_named)
}

/// A board for each layer that is a level, with the other layers under every one.
pub(super) fn split_by_layer(layout: &Layout) -> Result<Layout, Error> {
    let ((layers, _), mut split) = (level_layers(layout), layout.clone());
    let Some(mut whole) = split.boards.pop() else { return Ok(split) };
    let (own, shared): (Vec<_>, Vec<_>) = std::mem::take(&mut whole.pieces)
        .into_iter()
        .partition(|piece| layers.binary_search(&piece.layer).is_ok());
    if own.len() + shared.len() * layers.len() > MOST_CELLS {
        return Err(too_many_cells());
    }
    for pieces in own.chunk_by(|a, b| a.layer == b.layer) {
        let layer = &mut split.layers[pieces[0].layer as usize];
        layer.doubt = None;
        let mut board = Board { pieces: [&shared, pieces].concat(), ..whole.clone() };
        board.settings.name = layer.name.clone();
        split.add_board(board)?;
    }
    Ok(split)
}
