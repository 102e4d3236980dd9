//! A level made ready to play: everything about a world that no step changes.

use std::cmp::Ordering;
use std::sync::Arc;

use super::clamp::Legal;
use super::mover::Mover;
use crate::geometry::{Aabb, Body, Grid, SharedVec};
use crate::level::{Block, BlockId, ClampWhen, Detection, Kind, Layer, Level, Matrix, Visibility};

/// Keeps repeated knocks and stacked power-ups within what the arithmetic can take.
const TOP_SPEED: f64 = 1e6;

/// A block as the physics sees it.
#[derive(Clone, Debug, Default)]
pub(super) struct Solid {
    /// Where it starts.
    pub body: Body,
    pub layer: Layer,
    pub kind: u16,
    pub exists: bool,
    pub moves: bool,
    /// No hit destroys or shows it.
    pub inert: bool,
    pub scatters: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub level: Level,
    pub matrix: Matrix,
    /// The clamp at launch and at the paddle.
    pub legal: Option<Legal>,
    /// The clamp at every other bounce.
    pub always_legal: Option<Legal>,
    pub speed_cap: f64,
    /// By block id.
    pub solids: SharedVec<Solid>,
    /// The fixed blocks' ids.
    pub grid: Grid,
    /// In the order of their ids.
    pub movers: Arc<[Mover]>,
    /// Places in `movers`, by their whole range.
    pub mover_grid: Grid,
    /// How many blocks the grid's cells were chosen for.
    grid_suits: usize,
}

impl Stage {
    pub fn new(level: &Level) -> Self {
        let mut stage = Self::bare(level);
        let mut fixed = Vec::with_capacity(level.blocks.len());
        for (id, block) in level.blocks.iter() {
            let solid = solid(block, level);
            if !solid.moves {
                fixed.push((id.0, solid.body.bounds()));
            }
            *stage.solids.edit(id.number()) = solid;
        }
        stage.grid = Grid::new(level.field.size.vec(), level.ball.radius, &fixed);
        stage.find_movers();
        stage
    }

    fn bare(level: &Level) -> Self {
        let rules = level.rules;
        let capped = rules.detection == Detection::Discrete && rules.safe_speed.cap;
        Self {
            level: level.clone(),
            matrix: level.layers.matrix(),
            legal: rules.clamp.map(Legal::new),
            always_legal: rules
                .clamp
                .filter(|clamp| clamp.when == ClampWhen::Always)
                .map(Legal::new),
            speed_cap: capped
                .then(|| level.safe_speed())
                .flatten()
                .unwrap_or(TOP_SPEED)
                .min(TOP_SPEED),
            solids: SharedVec::with_len(level.blocks.id_count()),
            grid: Grid::default(),
            movers: Arc::default(),
            mover_grid: Grid::default(),
            grid_suits: level.blocks.len(),
        }
    }

    /// The stage for an edit of this one's level, sharing whatever the edit left alone.
    pub fn edited(&self, level: &Level, changed: &[BlockId]) -> Self {
        let traits = |level: &Level| -> Vec<_> {
            level
                .kinds
                .values()
                .map(|kind| (level.layers.find(&kind.layer), is_inert(kind), kind.scatters))
                .collect()
        };
        let reusable = level.field.size == self.level.field.size
            && traits(level).starts_with(&traits(&self.level))
            && level.kinds.names().zip(self.level.kinds.names()).all(|(new, old)| new == old)
            && level.blocks.len() <= 2 * self.grid_suits + 16
            && changed.len() <= self.grid_suits / 4 + 16;
        if !reusable {
            return Self::new(level);
        }
        let Self { solids, grid, movers, mover_grid, grid_suits, .. } = self;
        let mut stage = Self {
            solids: solids.clone(),
            grid: grid.clone(),
            movers: movers.clone(),
            mover_grid: mover_grid.clone(),
            grid_suits: *grid_suits,
            ..Self::bare(level)
        };
        stage.solids.grow_to(level.blocks.id_count());
        let mut movers_changed = false;
        for &id in changed {
            let new = level.blocks.get(id).map(|block| solid(block, level)).unwrap_or_default();
            let old = std::mem::replace(stage.solids.edit(id.number()), new.clone());
            if old.exists && !old.moves {
                stage.grid.remove(id.0, old.body.bounds());
            }
            if new.exists && !new.moves {
                stage.grid.insert(id.0, new.body.bounds());
            }
            movers_changed |= old.moves || new.moves;
        }
        if movers_changed {
            stage.find_movers();
        }
        stage
    }

    fn find_movers(&mut self) {
        let moving = self.level.blocks.iter().filter(|(_, block)| block.moves());
        self.movers = moving.map(|(id, block)| Mover::new(id, block)).collect();
        let ranges: Vec<(u32, Aabb)> =
            (0..).zip(self.movers.iter().map(|mover| mover.range)).collect();
        self.mover_grid = Grid::new(self.level.field.size.vec(), 0.0, &ranges);
    }

    #[inline]
    pub fn solid(&self, id: BlockId) -> &Solid {
        &self.solids[id.number()]
    }

    pub fn kind(&self, id: BlockId) -> Option<&Kind> {
        self.level.kinds.at(self.solid(id).kind.into()).map(|(_, kind)| kind)
    }

    pub fn mover(&self, id: BlockId) -> Option<&Mover> {
        self.movers
            .binary_search_by_key(&id, |mover| mover.id)
            .ok()
            .map(|index| &self.movers[index])
    }

    /// Settles ties by geometry, so that the order of blocks in the file makes no difference.
    pub fn order(&self, a: BlockId, b: BlockId) -> Ordering {
        if a == b {
            return Ordering::Equal;
        }
        let key = |id: BlockId| {
            let solid = self.solid(id);
            let Aabb { min, max } = solid.body.bounds();
            ([min.x, min.y, max.x, max.y], solid.kind, id)
        };
        key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal)
    }

    /// Roughly the memory that this stage holds beyond what it shares with `other`.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let level = &self.level;
        let definitions = level.kinds.len()
            + level.power_ups.len()
            + level.tables.len()
            + level.layers.collide.len();
        size_of::<Self>()
            + definitions * size_of::<Kind>()
            + size_of_val(&level.balls[..])
            + size_of_val(&level.waiting[..])
            + level.blocks.bytes_beyond(&other.level.blocks)
            + if Arc::ptr_eq(&self.movers, &other.movers) {
                0
            } else {
                2 * size_of_val(&*self.movers)
            }
            + self.solids.bytes_beyond(&other.solids)
            + self.grid.bytes_beyond(&other.grid)
    }
}

fn is_inert(kind: &Kind) -> bool {
    kind.is_indestructible() && kind.visibility == Visibility::Shown
}

fn solid(block: &Block, level: &Level) -> Solid {
    let index = level.kinds.index_of(&block.kind).unwrap_or_default();
    let kind = level.kinds.at(index).map(|(_, kind)| kind);
    Solid {
        body: block.body(),
        layer: kind.and_then(|kind| level.layers.find(&kind.layer)).unwrap_or(Layer::BLOCK),
        kind: index as u16,
        exists: true,
        moves: block.moves(),
        inert: kind.is_none_or(is_inert),
        scatters: kind.is_some_and(|kind| kind.scatters),
    }
}
