//! What another program's file shows, before anything is taken to be a brick: pieces of some symbol,
//! on layers, on boards. Every reader of maps, grids and pictures gives one.

mod linked;
mod properties;
pub(super) mod words;

use std::collections::HashMap;

use glam::DVec2;

pub(super) use linked::LinkedFiles;
pub(crate) use linked::{Resolver, no_linked_files};
pub(super) use properties::{apply_properties, free_properties};

use super::notes::Losses;
use crate::geometry::{Aabb, Body, Pose};
use crate::level::{Block, Error, ErrorKind, Kind, Level, Loot, Properties, Shape, limits};

/// Over all layers and levels of a file.
pub(super) const MOST_CELLS: usize = 4_000_000;
const MOST_SYMBOLS: usize = 100_000;
const MOST_LAYERS: usize = 1_000;

pub(super) fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

pub(super) fn too_many_cells() -> Error {
    invalid(format!("the file has more than {MOST_CELLS} cells"))
}

/// Lengths are the file's own pixels or cells, with y up.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub boards: Vec<Board>,
    pub layers: Vec<Layer>,
    pub symbols: Vec<Symbol>,
    /// One cell of the file's grid.
    pub pitch: DVec2,
    /// What that cell becomes unless the user says otherwise, in field units.
    pub cell: DVec2,
    pub surround: Surround,
    /// What the reader skipped.
    pub skipped: Losses,
    /// What the reader had to guess.
    pub guesses: Vec<String>,
    symbol_places: HashMap<String, Vec<SymbolId>>,
    piece_count: usize,
}

/// How much of the field the file describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surround {
    /// All of it.
    Map,
    /// All of it, and it grows to hold whatever is drawn.
    EndlessMap,
    /// The bricks' rows, from wall to wall.
    Grid,
    /// Only the bricks.
    Picture,
}

/// One level.
#[derive(Clone, Debug)]
pub(super) struct Board {
    /// Its name and properties, and in a map that Carom wrote everything but its blocks.
    pub settings: Level,
    pub is_from_carom: bool,
    pub area: Aabb,
    pub pieces: Vec<Piece>,
}

impl Board {
    /// Its top left corner is the origin.
    pub fn new(name: &str, size: DVec2) -> Self {
        Self {
            settings: Level { name: name.into(), kinds: Default::default(), ..Level::default() },
            is_from_carom: false,
            area: Aabb::between(DVec2::ZERO, size * DVec2::new(1.0, -1.0)),
            pieces: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub name: String,
    /// Why the file itself suggests leaving it out, to follow "since".
    pub doubt: Option<&'static str>,
}

/// A character, a number, a tile, a colour or a class of object.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Symbol {
    /// What the user calls it. No two symbols share one.
    pub name: String,
    pub kind_name: String,
    pub kind: Kind,
    pub sort: SymbolSort,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum SymbolSort {
    Cell,
    /// Placed freely, as the paddle's start or a trigger can be too.
    Object,
    /// Empty by the look of the file, for this reason, which follows "since".
    Blank(&'static str),
    /// Gives this drop to the block under it.
    Drop(Loot),
}

impl Symbol {
    pub fn new(name: &str, kind: Kind, sort: SymbolSort) -> Self {
        Self { name: name.into(), kind_name: name.into(), kind, sort }
    }
}

pub(super) type SymbolId = u32;
pub(super) type LayerId = u32;

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub layer: LayerId,
    pub symbol: SymbolId,
    pub at: DVec2,
    pub shape: Shape,
    pub angle: f64,
    pub details: Option<Box<Details>>,
}

/// What one object says of itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Details {
    pub name: String,
    pub drop: Option<Loot>,
    pub properties: Properties,
    /// The block that Carom wrote the object from.
    pub exact: Option<Block>,
}

impl Piece {
    /// An upright rectangle from its top left `corner`, which is measured with y down.
    pub fn rectangle(layer: LayerId, symbol: SymbolId, corner: DVec2, size: DVec2) -> Self {
        let at = (corner + size / 2.0) * DVec2::new(1.0, -1.0);
        Self { layer, symbol, at, shape: Shape::Rect(size.x, size.y), angle: 0.0, details: None }
    }

    pub fn bounds(&self) -> Aabb {
        if self.angle == 0.0 {
            return self.shape.bounds().moved(self.at);
        }
        Body::new(&self.shape, Pose::new(self.at, self.angle)).bounds()
    }
}

impl Layout {
    /// A cell is two units wide until a reader says otherwise.
    pub fn new(pitch: DVec2, surround: Surround) -> Self {
        Self {
            boards: Vec::new(),
            layers: Vec::new(),
            symbols: Vec::new(),
            pitch,
            cell: 2.0 * pitch / pitch.x,
            surround,
            skipped: Losses::default(),
            guesses: Vec::new(),
            symbol_places: HashMap::new(),
            piece_count: 0,
        }
    }

    pub fn add_board(&mut self, board: Board) -> Result<(), Error> {
        if self.boards.len() == limits::LEVELS {
            return Err(super::too_many_levels());
        }
        self.boards.push(board);
        Ok(())
    }

    /// The layer of that name, which all boards share.
    pub fn layer(&mut self, name: &str, doubt: Option<&'static str>) -> Result<LayerId, Error> {
        let place = self.layers.iter().position(|layer| layer.name == name);
        if place.is_none() && self.layers.len() == MOST_LAYERS {
            return Err(invalid(format!("the file has more than {MOST_LAYERS} layers")));
        }
        Ok(place.unwrap_or_else(|| {
            self.layers.push(Layer { name: name.into(), doubt });
            self.layers.len() - 1
        }) as LayerId)
    }

    /// A symbol that differs from another of its name gets a number.
    pub fn symbol(&mut self, mut symbol: Symbol) -> Result<SymbolId, Error> {
        let namesakes = self.symbol_places.entry(symbol.name.clone()).or_default();
        let is_same = |known: &Symbol| {
            (&known.kind_name, &known.kind, &known.sort)
                == (&symbol.kind_name, &symbol.kind, &symbol.sort)
        };
        if let Some(id) = namesakes.iter().find(|id| is_same(&self.symbols[**id as usize])) {
            return Ok(*id);
        }
        if self.symbols.len() == MOST_SYMBOLS || namesakes.len() == limits::DEFINITIONS {
            return Err(invalid("the file has too many different tiles, symbols or objects"));
        }
        let id = self.symbols.len() as SymbolId;
        namesakes.push(id);
        if namesakes.len() > 1 {
            symbol.name = format!("{} ({})", symbol.name, namesakes.len());
        }
        self.symbols.push(symbol);
        Ok(id)
    }

    /// On the last board.
    pub fn place(&mut self, piece: Piece) -> Result<(), Error> {
        self.piece_count += 1;
        if self.piece_count > MOST_CELLS {
            return Err(too_many_cells());
        }
        if let Some(board) = self.boards.last_mut() {
            board.pieces.push(piece);
        }
        Ok(())
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.boards.iter().flat_map(|board| &board.pieces)
    }
}
