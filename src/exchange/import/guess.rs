//! Which layers and symbols are bricks, walls or neither, by their names and by where they lie.

use std::collections::{HashMap, HashSet};

use glam::{DVec2, I64Vec2};

use super::choices::{Choices, LayerRole, SymbolRole};
use crate::exchange::layout::words::{Meaning, meaning};
use crate::exchange::layout::{Board, Layout, Piece, Surround, SymbolSort};
use crate::geometry::Aabb;

/// A role, and why it was guessed, to follow "since". A role that the user chose has no reason.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Verdict<R> {
    pub role: R,
    pub reason: Option<&'static str>,
}

impl<R> Verdict<R> {
    fn plain(role: R) -> Self {
        Self { role, reason: None }
    }

    fn since(role: R, reason: &'static str) -> Self {
        Self { role, reason: Some(reason) }
    }
}

/// In the order of the layout's layers and symbols.
pub(super) struct Roles {
    pub layers: Vec<Verdict<LayerRole>>,
    pub symbols: Vec<Verdict<SymbolRole>>,
}

const BY_NAME: &str = "its name says so";

/// How the pieces of one layer, or of one symbol, lie on the boards that have any.
#[derive(Clone, Default)]
struct Spread {
    count: usize,
    area: f64,
    board_area: f64,
    /// Of pieces in the lowest fifth of their board, where no bricks are.
    low_area: f64,
    on_rim: usize,
    /// The length of each side wall that they line, and the length that each has.
    side_cover: DVec2,
    side_length: f64,
    is_in_a_tall_board: bool,
    last_board: Option<usize>,
}

impl Spread {
    fn add(&mut self, piece: &Piece, number: usize, board: &Board, pitch: DVec2) {
        let (bounds, area) = (piece.bounds(), board.area);
        if self.last_board.replace(number) != Some(number) {
            self.board_area += area.size().element_product();
            self.side_length += area.size().y;
            self.is_in_a_tall_board |= area.size().y >= 10.0 * pitch.y;
        }
        let covered = bounds.size().element_product();
        self.count += 1;
        self.area += covered;
        self.low_area += covered * f64::from(bounds.min.y < area.min.y + area.size().y / 5.0);
        // Thin enough to be a frame, and touching the edge.
        let is_thin = bounds.size().cmple((area.size() / 8.0).max(1.01 * pitch));
        let (low, high) = (
            (bounds.min - area.min).cmplt(pitch / 2.0),
            (area.max - bounds.max).cmplt(pitch / 2.0),
        );
        self.on_rim += usize::from(((low | high) & is_thin).any());
        self.side_cover += DVec2::new(low.x.into(), high.x.into()) * bounds.size().y;
    }

    fn covers(&self, share: f64) -> bool {
        self.count > 0 && self.area >= share * self.board_area
    }

    /// Whether it lies where the paddle would be, over much of a board that has room for one.
    fn is_like_a_background(&self) -> bool {
        self.covers(0.35)
            && !self.is_a_frame()
            && self.low_area >= 0.05 * self.board_area
            && self.is_in_a_tall_board
    }

    fn is_like_bricks(&self) -> bool {
        self.count >= 4 && self.low_area == 0.0
    }

    fn is_like_a_paddle(&self) -> bool {
        self.low_area == self.area && !self.covers(0.06)
    }

    fn is_on_the_rim(&self) -> bool {
        self.count > 0 && self.on_rim == self.count
    }

    fn is_a_frame(&self) -> bool {
        self.on_rim * 10 >= self.count * 9 && self.lines_both_sides()
    }

    fn lines_both_sides(&self) -> bool {
        self.count > 0 && self.side_cover.min_element() >= 0.7 * self.side_length
    }
}

fn spreads(layout: &Layout, count: usize, group: impl Fn(&Piece) -> Option<u32>) -> Vec<Spread> {
    let mut spreads = vec![Spread::default(); count];
    for (number, board) in layout.boards.iter().enumerate() {
        for (piece, place) in board.pieces.iter().filter_map(|piece| Some((piece, group(piece)?))) {
            spreads[place as usize].add(piece, number, board, layout.pitch);
        }
    }
    spreads
}

impl Roles {
    pub fn of(layout: &Layout, choices: &Choices) -> Self {
        let mut roles = Self { layers: Vec::new(), symbols: symbols_by_name(layout) };
        roles.layers = roles.guess_layers(layout);
        for (layer, verdict) in layout.layers.iter().zip(&mut roles.layers) {
            if let Some(role) = choices.layers.get(&layer.name) {
                *verdict = Verdict::plain(*role);
            }
        }
        if !layout.boards.iter().any(|board| board.is_from_carom) {
            roles.guess_symbols_by_place(layout);
            roles.leave_out_strays(layout);
            roles.find_some_bricks(layout, choices);
        }
        for (symbol, verdict) in layout.symbols.iter().zip(&mut roles.symbols) {
            if let Some(role) = choices.symbols.get(&symbol.name) {
                *verdict = Verdict::plain(role.clone());
            }
        }
        roles
    }

    pub fn is_shown(&self, piece: &Piece) -> bool {
        self.layers[piece.layer as usize].role != LayerRole::LeftOut
            && self.symbols[piece.symbol as usize].role != SymbolRole::Empty
    }

    pub fn is_wall(&self, piece: &Piece) -> bool {
        self.layers[piece.layer as usize].role == LayerRole::Walls
            || self.symbols[piece.symbol as usize].role == SymbolRole::Wall
    }

    pub fn is_brick(&self, piece: &Piece) -> bool {
        self.is_shown(piece) && !self.is_wall(piece)
    }

    fn guess_layers(&self, layout: &Layout) -> Vec<Verdict<LayerRole>> {
        let is_there =
            |piece: &Piece| self.symbols[piece.symbol as usize].role != SymbolRole::Empty;
        let spreads =
            spreads(layout, layout.layers.len(), |piece| is_there(piece).then_some(piece.layer));
        let has_bricks = spreads.iter().any(Spread::is_like_bricks);
        let has_company = spreads.iter().filter(|spread| spread.count > 0).count() > 1;
        let is_from_carom = layout.boards.iter().any(|board| board.is_from_carom);
        let mut verdicts: Vec<_> = (layout.layers.iter().zip(&spreads))
            .map(|(layer, spread)| match (layer.doubt, meaning(&layer.name)) {
                (Some(doubt), _) => Verdict::since(LayerRole::LeftOut, doubt),
                _ if spread.count == 0 => Verdict::plain(LayerRole::Bricks),
                _ if is_from_carom && ["bonuses", "free"].contains(&layer.name.as_str()) => {
                    Verdict::plain(LayerRole::Bricks)
                }
                (_, Some(Meaning::Brick)) => Verdict::plain(LayerRole::Bricks),
                (_, Some(Meaning::Scenery | Meaning::Marker | Meaning::Nothing)) => {
                    Verdict::since(LayerRole::LeftOut, "its name says that it holds no bricks")
                }
                (_, Some(Meaning::Wall)) if !spread.covers(0.9) => {
                    Verdict::since(LayerRole::Walls, BY_NAME)
                }
                _ if has_company
                    && spread.is_like_a_background()
                    && (spread.covers(0.95) || has_bricks) =>
                {
                    Verdict::since(LayerRole::LeftOut, "it fills the map, as a background does")
                }
                _ if has_company && spread.is_a_frame() => {
                    Verdict::since(LayerRole::Walls, "it frames the map")
                }
                (None, None | Some(Meaning::Wall)) => Verdict::plain(LayerRole::Bricks),
            })
            .collect();
        if !is_from_carom {
            leave_out_overlays(layout, &mut verdicts, is_there);
        }
        verdicts
    }

    /// For a background and a frame that share the bricks' layer.
    fn guess_symbols_by_place(&mut self, layout: &Layout) {
        if layout.surround == Surround::Picture {
            return;
        }
        let count = layout.symbols.len();
        let spreads = spreads(layout, count, |piece| self.is_brick(piece).then_some(piece.symbol));
        if spreads.iter().filter(|spread| spread.count > 0).count() < 2 {
            return;
        }
        let is_on_rim = |piece: &Piece| {
            self.is_shown(piece)
                && (self.is_wall(piece) || spreads[piece.symbol as usize].is_on_the_rim())
        };
        let rim = self::spreads(layout, 1, |piece| is_on_rim(piece).then_some(0)).remove(0);
        let has_inside = spreads.iter().any(|spread| spread.on_rim < spread.count);
        let whole = self::spreads(layout, 1, |piece| self.is_shown(piece).then_some(0)).remove(0);
        let low_ones =
            spreads.iter().filter(|spread| spread.low_area > 0.0 && !spread.is_on_the_rim());
        let is_painted_over =
            layout.surround != Surround::Grid && whole.covers(0.95) && low_ones.count() == 1;
        // A grid that is only the bricks' rows often has one colour down each side.
        let is_whole_field = layout.surround != Surround::Grid
            || layout.boards.iter().all(|board| has_empty_rows_below(board, layout.pitch, self));
        let is_frame =
            |spread: &Spread| spread.is_on_the_rim() && rim.lines_both_sides() && has_inside;
        let named = || layout.symbols.iter().map(|symbol| symbol.name.as_str()).zip(&spreads);
        let is_line: Vec<bool> =
            named().map(|(name, spread)| draws_a_line(name) && is_frame(spread)).collect();
        let lines = self::spreads(layout, 1, |piece| is_line[piece.symbol as usize].then_some(0));
        let is_boxed = lines[0].lines_both_sides();
        for (verdict, (name, spread)) in self.symbols.iter_mut().zip(named()) {
            if spread.count == 0 {
                continue;
            }
            if is_painted_over && spread.is_like_a_background() {
                *verdict =
                    Verdict::since(SymbolRole::Empty, "it fills the map, as a background does");
            } else if is_frame(spread) && (is_whole_field || (is_boxed && draws_a_line(name))) {
                *verdict = Verdict::since(SymbolRole::Wall, "it frames the level");
            } else if is_boxed && name == "=" && spread.is_like_a_paddle() {
                *verdict = Verdict::since(SymbolRole::Empty, "it draws the paddle");
            }
        }
    }

    /// Where some objects are called bricks, objects of another name and another size are not.
    fn leave_out_strays(&mut self, layout: &Layout) {
        let is_named_brick: Vec<bool> =
            layout.symbols.iter().map(|one| meaning(&one.name) == Some(Meaning::Brick)).collect();
        let size = |piece: &Piece| piece.shape.bounds().size().round().as_i64vec2();
        let bricks = || layout.pieces().filter(|piece| self.is_brick(piece));
        let sizes: HashSet<I64Vec2> =
            bricks().filter(|piece| is_named_brick[piece.symbol as usize]).map(size).collect();
        let mut is_stray = vec![None; layout.symbols.len()];
        for piece in bricks().filter(|_| !sizes.is_empty()) {
            let is_object = layout.symbols[piece.symbol as usize].sort == SymbolSort::Object;
            let is_on_named_layer =
                meaning(&layout.layers[piece.layer as usize].name) == Some(Meaning::Brick);
            *is_stray[piece.symbol as usize].get_or_insert(true) &=
                is_object && !is_on_named_layer && !sizes.contains(&size(piece));
        }
        for (verdict, _) in
            self.symbols.iter_mut().zip(is_stray).filter(|(_, is)| *is == Some(true))
        {
            *verdict =
                Verdict::since(SymbolRole::Empty, "it has neither a brick's name nor its size");
        }
    }

    /// If the guesses leave nothing to break, the fullest layer is bricks after all.
    fn find_some_bricks(&mut self, layout: &Layout, choices: &Choices) {
        if layout.pieces().any(|piece| self.is_brick(piece)) {
            return;
        }
        // A tileset can be named after anything that is on it, and all its tiles with it.
        let is_tile = |piece: &&Piece| {
            self.layers[piece.layer as usize].role != LayerRole::LeftOut
                && layout.symbols[piece.symbol as usize].sort == SymbolSort::Cell
        };
        let tiles: HashSet<usize> =
            layout.pieces().filter(is_tile).map(|piece| piece.symbol as usize).collect();
        if layout.surround != Surround::Grid
            && tiles.iter().all(|id| self.symbols[*id].reason.is_some())
        {
            tiles.into_iter().for_each(|id| self.symbols[id] = Verdict::plain(SymbolRole::Brick));
        }
        if layout.pieces().any(|piece| self.is_brick(piece)) {
            return;
        }
        let is_open = |piece: &&Piece| {
            let layer = &layout.layers[piece.layer as usize].name;
            let symbol = &layout.symbols[piece.symbol as usize];
            !choices.layers.contains_key(layer)
                && !matches!(meaning(layer), Some(Meaning::Scenery | Meaning::Marker))
                && self.symbols[piece.symbol as usize].role != SymbolRole::Empty
                && !matches!(symbol.sort, SymbolSort::Drop(_))
        };
        let mut counts = vec![0_usize; layout.layers.len()];
        layout.pieces().filter(is_open).for_each(|piece| counts[piece.layer as usize] += 1);
        let fullest =
            (0..counts.len()).filter(|&layer| counts[layer] > 0).max_by_key(|&layer| counts[layer]);
        if let Some(layer) = fullest.filter(|&layer| self.layers[layer].role != LayerRole::Bricks) {
            self.layers[layer] = Verdict::since(LayerRole::Bricks, "no other layer has any");
        }
    }
}

fn symbols_by_name(layout: &Layout) -> Vec<Verdict<SymbolRole>> {
    let own_kinds =
        layout.boards.iter().find(|board| board.is_from_carom).map(|board| &board.settings.kinds);
    (layout.symbols.iter())
        .map(|symbol| match (&symbol.sort, meaning(&symbol.name)) {
            (SymbolSort::Blank(reason), _) => Verdict::since(SymbolRole::Empty, reason),
            (SymbolSort::Drop(_), _) => Verdict::plain(SymbolRole::Brick),
            _ if own_kinds.is_some_and(|kinds| kinds.get(&symbol.kind_name).is_some()) => {
                Verdict::plain(SymbolRole::Brick)
            }
            // A grid's cell can say what its brick drops, as in "2 extra ball".
            _ if layout.surround == Surround::Grid && symbol.name.contains([' ', '-', '_']) => {
                Verdict::plain(SymbolRole::Brick)
            }
            (_, Some(Meaning::Marker)) => {
                Verdict::since(SymbolRole::Empty, "its name says that it only marks a place")
            }
            (_, Some(Meaning::Nothing)) | (SymbolSort::Object, Some(Meaning::Scenery)) => {
                Verdict::since(SymbolRole::Empty, "its name says that it is no brick")
            }
            (_, Some(Meaning::Wall)) if symbol.kind.breakable => {
                Verdict::since(SymbolRole::Wall, BY_NAME)
            }
            (_, Some(Meaning::Wall | Meaning::Brick | Meaning::Scenery) | None) => {
                Verdict::plain(SymbolRole::Brick)
            }
        })
        .collect()
}

/// Whether it is one of the characters that a box is drawn with in text.
fn draws_a_line(symbol: &str) -> bool {
    symbol.parse().is_ok_and(|c| matches!(c, '+' | '-' | '_' | '|' | '\u{2500}'..='\u{257f}'))
}

/// Whether the lowest rows hold nothing between the outer columns, but perhaps for a floor.
fn has_empty_rows_below(board: &Board, pitch: DVec2, roles: &Roles) -> bool {
    let inside = Aabb::between(
        board.area.min + pitch,
        DVec2::new(board.area.max.x - pitch.x, board.area.min.y + 3.0 * pitch.y),
    );
    board.area.size().y > 4.0 * pitch.y
        && !board.pieces.iter().any(|piece| roles.is_shown(piece) && inside.contains(piece.at))
}

/// Leaves out each layer whose pieces lie on the bricks of another, as icons and skins do.
fn leave_out_overlays(
    layout: &Layout,
    verdicts: &mut [Verdict<LayerRole>],
    is_there: impl Fn(&Piece) -> bool,
) {
    let is_named: Vec<bool> =
        layout.layers.iter().map(|layer| meaning(&layer.name) == Some(Meaning::Brick)).collect();
    let (mut counts, mut covering) = (vec![0_usize; verdicts.len()], vec![0_usize; verdicts.len()]);
    for board in layout.boards.iter().filter(|_| verdicts.len() > 1) {
        let mut pieces: Vec<&Piece> = (board.pieces.iter())
            .filter(|piece| {
                verdicts[piece.layer as usize].role == LayerRole::Bricks && is_there(piece)
            })
            .filter(|piece| {
                !matches!(layout.symbols[piece.symbol as usize].sort, SymbolSort::Drop(_))
            })
            .collect();
        // A layer that is called bricks is the one that the others lie on.
        pieces.sort_by_key(|piece| (!is_named[piece.layer as usize], piece.layer));
        let step = layout.pitch.max(usual_size(pieces.iter().copied()).unwrap_or_default() / 2.0);
        let cell = |at: DVec2| ((at - board.area.min) / step).floor().as_i64vec2();
        let mut taken: HashMap<I64Vec2, (u32, Aabb)> = HashMap::new();
        for piece in pieces {
            let bounds = piece.bounds();
            let is_on =
                |(layer, under): &(u32, Aabb)| *layer != piece.layer && under.contains(piece.at);
            counts[piece.layer as usize] += 1;
            covering[piece.layer as usize] +=
                usize::from(taken.get(&cell(piece.at)).is_some_and(is_on));
            let (low, high) = (cell(bounds.min + step / 100.0), cell(bounds.max - step / 100.0));
            // Only the corner of a huge piece is listed, which bounds the work.
            for (x, y) in
                (low.x..=high.x).take(4).flat_map(|x| (low.y..=high.y).take(4).map(move |y| (x, y)))
            {
                taken.entry(I64Vec2::new(x, y)).or_insert((piece.layer, bounds));
            }
        }
    }
    for ((verdict, count), covering) in verdicts.iter_mut().zip(counts).zip(covering) {
        if count > 0 && covering * 10 >= count * 9 {
            *verdict =
                Verdict::since(LayerRole::LeftOut, "it is drawn over the bricks, as icons are");
        }
    }
}

/// The size that most of the pieces have.
pub(super) fn usual_size<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Option<DVec2> {
    let mut counts: HashMap<[u64; 2], usize> = HashMap::new();
    for size in pieces.map(|piece| piece.shape.bounds().size()) {
        *counts.entry(size.to_array().map(f64::to_bits)).or_default() += 1;
    }
    let (size, _) = counts.into_iter().max_by_key(|(size, count)| (*count, *size))?;
    Some(DVec2::from(size.map(f64::from_bits)))
}
