//! The shapes of a level's blocks, and the grids that index them.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::cargo::Cargo;
use super::mover::Mover;
use super::{BroadPhase, GroupId, Rigs};
use crate::geometry::{Aabb, Body, Grid, SharedVec};
use crate::level::{Block, BlockId, Layer, Level};

/// A block as collision finding sees it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Collider {
    /// The block's shape, where it starts.
    pub body: Body,
    pub layer: Layer,
    /// The place of the block's kind in the level's list.
    pub kind: u16,
    /// False for an id whose block was erased, or is gone for good.
    pub exists: bool,
    pub moves: bool,
    /// One more than the place of its group, or 0. An `Option` would make a collider larger.
    group: u16,
}

impl Collider {
    fn new(block: &Block, level: &Level) -> Self {
        let index = level.kinds.index_of(&block.kind).unwrap_or_default();
        let layer = level.kinds.at(index).and_then(|(_, kind)| level.layers.find(&kind.layer));
        Self {
            body: block.body(),
            layer: layer.unwrap_or(Layer::BLOCK),
            kind: index as u16,
            exists: true,
            moves: level.moves(block),
            group: GroupId::find(block.group.as_deref(), level).map_or(0, |group| group.0 + 1),
        }
    }

    #[inline]
    pub fn group(&self) -> Option<GroupId> {
        self.group.checked_sub(1).map(GroupId)
    }

    pub(super) fn is_fixed(&self) -> bool {
        self.exists && !self.moves
    }
}

/// The collider of every block, standing or not.
#[derive(Clone, Debug, Default)]
pub(crate) struct Colliders {
    pub(super) by_id: SharedVec<Collider>,
    /// The fixed blocks' ids.
    pub(super) grid: Grid,
    /// In the order of their ids.
    pub(super) movers: Arc<[Mover]>,
    /// The places of those that no group carries, and those by their whole range.
    pub(super) free_movers: Arc<[u32]>,
    pub(super) mover_ranges: Arc<BroadPhase>,
    pub(super) cargoes: Arc<[Cargo]>,
    /// How many blocks the grid's cells were chosen for.
    grid_suits: usize,
    curves: usize,
}

impl Colliders {
    pub fn new(level: &Level) -> Self {
        let mut by_id = SharedVec::with_len(level.blocks.id_count());
        for (id, block) in level.blocks.iter() {
            *by_id.edit(id.number()) = Collider::new(block, level);
        }
        let curves = by_id.iter().filter(|collider| collider.body.is_curve()).count();
        let mut colliders = Self { by_id, curves, ..Self::default() };
        colliders.make_grid(level);
        colliders.find_movers(level);
        colliders
    }

    fn make_grid(&mut self, level: &Level) {
        let fixed = (0..).zip(self.by_id.iter()).filter(|(_, collider)| collider.is_fixed());
        let fixed: Vec<(u32, Aabb)> =
            fixed.map(|(id, collider)| (id, collider.body.bounds())).collect();
        self.grid = Grid::new(level.field.size.vec(), level.ball.radius, &fixed);
        self.grid_suits = fixed.len();
    }

    /// Adds the newest block of `level`, which is fixed.
    pub fn add_fixed(&mut self, id: BlockId, block: &Block, level: &Level) {
        let collider = Collider::new(block, level);
        self.grid.insert(id.0, collider.body.bounds());
        self.curves += usize::from(collider.body.is_curve());
        *self.by_id.edit(id.number()) = collider;
        if self.grid.listed() > 2 * self.grid_suits + 16 {
            self.make_grid(level);
        }
    }

    /// Takes fixed blocks that will never be back out of every search.
    pub fn retire(&mut self, ids: &[BlockId], level: &Level) {
        let is_most = ids.len() > self.grid_suits + self.by_id.len() / 64;
        for id in ids {
            let collider = self.by_id.edit(id.number());
            if collider.is_fixed() && !is_most {
                self.grid.remove(id.0, collider.body.bounds());
            }
            collider.exists = collider.moves;
        }
        if is_most {
            self.make_grid(level);
        }
    }

    /// The colliders after an edit from `old` to `level`, sharing whatever the edit left alone.
    pub fn edited(&self, old: &Level, level: &Level, changed: &[BlockId]) -> Self {
        let layers = |level: &Level| -> Vec<_> {
            level.kinds.values().map(|kind| level.layers.find(&kind.layer)).collect()
        };
        let is_reusable = level.field.size == old.field.size
            && level.groups == old.groups
            && layers(level).starts_with(&layers(old))
            && level.kinds.names().zip(old.kinds.names()).all(|(new, old)| new == old)
            && self.grid.listed() + changed.len() <= 2 * self.grid_suits + 16
            && changed.len() <= self.by_id.len() / 4 + 16;
        if !is_reusable {
            return Self::new(level);
        }
        let mut colliders = self.clone();
        colliders.by_id.grow_to(level.blocks.id_count());
        let mut movers_changed = false;
        for &id in changed {
            let new =
                level.blocks.get(id).map(|block| Collider::new(block, level)).unwrap_or_default();
            let old = std::mem::replace(colliders.by_id.edit(id.number()), new.clone());
            if old.is_fixed() {
                colliders.grid.remove(id.0, old.body.bounds());
            }
            if new.is_fixed() {
                colliders.grid.insert(id.0, new.body.bounds());
            }
            colliders.curves = colliders.curves + usize::from(new.body.is_curve())
                - usize::from(old.body.is_curve());
            movers_changed |= old.moves || new.moves;
        }
        if movers_changed {
            colliders.find_movers(level);
        }
        colliders
    }

    fn find_movers(&mut self, level: &Level) {
        let rigs = Rigs::new(level);
        let moving = level.blocks.iter().filter(|(id, _)| self.get(*id).moves);
        self.movers =
            moving.map(|(id, block)| Mover::new(id, block, self.get(id).group(), &rigs)).collect();
        let mut by_carrier: BTreeMap<Option<GroupId>, Vec<u32>> = BTreeMap::new();
        for (place, mover) in (0..).zip(self.movers.iter()) {
            by_carrier.entry(mover.carrier).or_default().push(place);
        }
        self.free_movers = by_carrier.remove(&None).unwrap_or_default().into();
        let mut ranges = BroadPhase::default();
        ranges.fill(
            level.field.bounds(),
            self.movers.iter().map(|mover| mover.carrier.is_none().then_some(mover.range)),
        );
        self.mover_ranges = ranges.into();
        let carried = by_carrier
            .iter()
            .filter_map(|(group, places)| Some(Cargo::new((*group)?, places, &self.movers, &rigs)));
        self.cargoes = carried.collect();
    }

    #[inline]
    pub fn get(&self, id: BlockId) -> &Collider {
        &self.by_id[id.number()]
    }

    #[inline]
    pub fn has_curves(&self) -> bool {
        self.curves > 0
    }

    /// Every collider, by block id.
    #[inline]
    pub fn all(&self) -> &SharedVec<Collider> {
        &self.by_id
    }

    /// The grid of the fixed blocks' ids.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    #[inline]
    pub fn movers(&self) -> &[Mover] {
        &self.movers
    }

    #[inline]
    pub fn mover(&self, id: BlockId) -> Option<&Mover> {
        self.by_id.get(id.number()).filter(|collider| collider.moves)?;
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
            let collider = self.get(id);
            let Aabb { min, max } = collider.body.bounds();
            ([min.x, min.y, max.x, max.y], collider.kind, id)
        };
        key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal)
    }

    /// Roughly the memory that these hold beyond what they share with `other`.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let shares_movers = Arc::ptr_eq(&self.movers, &other.movers);
        self.by_id.bytes_beyond(&other.by_id)
            + self.grid.bytes_beyond(&other.grid)
            + if shares_movers { 0 } else { 2 * size_of_val(&*self.movers) }
    }
}
