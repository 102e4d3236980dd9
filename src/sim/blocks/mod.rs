//! The blocks in play: their damage, and what their kinds make them do.

mod blasts;
mod changes;
mod damage;
mod growth;
mod healing;
mod patch;
mod placing;
mod search;
mod state;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use glam::DVec2;

use self::blasts::Fuses;
pub(crate) use self::damage::{Destroyed, Fall, Hit};
pub(crate) use self::growth::Occupants;
pub use self::state::BlockState;
use super::collision::MoverIndex;
use super::common::random::Random;
use super::common::{Scratch, StateHash, Tag};
use super::groups::Groups;
use super::scene::Scene;
use crate::geometry::SharedVec;
use crate::level::{BlockId, Kind, Visibility};

/// In `damage`: the block is destroyed, or is not there.
const DEAD: i16 = i16::MAX;

/// What a hidden or a healing block remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Mark {
    is_revealed: bool,
    /// When it was last hit or healed, or came to be.
    resting_since: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Blocks {
    /// The level as it was designed, which edits and restarts go back to.
    design: Arc<Scene>,
    /// The level in play, with the blocks that have grown or changed their kind.
    scene: Arc<Scene>,
    /// Hits taken, less those regained, by block id.
    damage: SharedVec<i16>,
    marks: SharedVec<Mark>,
    /// How many standing blocks are needed to win.
    needed: usize,
    /// The level was designed with no block that is needed.
    is_sandbox: bool,
    /// No block heals before this time.
    next_heal: f64,
    /// Destroyed blocks around which others have yet to grow, each with its centre.
    parents: VecDeque<(BlockId, DVec2)>,
    /// Grown blocks that have gone, and are still in the grid.
    fallen: Vec<BlockId>,
    mover_index: Scratch<MoverIndex>,
    fuses: Fuses,
    groups: Groups,
    /// A block that is needed has stood, so that having none left is a win.
    has_had_needed: bool,
    /// Goes up whenever a block comes, goes or changes its kind.
    revision: u64,
    /// Those that have been hit since the triggers last looked, if any waits for that.
    hit: Vec<BlockId>,
    /// Hits that have done damage since a ball last touched the paddle.
    streak: u32,
}

impl Blocks {
    pub fn new(design: Arc<Scene>) -> Self {
        let count = design.colliders.all().len();
        let mut blocks = Self {
            scene: design.clone(),
            groups: Groups::new(&design.level),
            design,
            damage: SharedVec::with_len(count),
            marks: SharedVec::with_len(count),
            needed: 0,
            is_sandbox: true,
            next_heal: 0.0,
            parents: VecDeque::new(),
            fallen: Vec::new(),
            mover_index: Scratch::default(),
            fuses: Fuses::default(),
            has_had_needed: false,
            revision: 0,
            hit: Vec::new(),
            streak: 0,
        };
        blocks.leave_out_absent();
        blocks.count_needed();
        blocks
    }

    #[inline]
    pub fn design(&self) -> &Arc<Scene> {
        &self.design
    }

    #[inline]
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    #[inline]
    pub fn needed(&self) -> usize {
        self.needed
    }

    /// Whether every block that is needed has gone.
    #[inline]
    pub fn are_cleared(&self) -> bool {
        self.needed == 0 && self.has_had_needed
    }

    #[inline]
    pub fn groups(&self) -> &Groups {
        &self.groups
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn take_hits(&mut self) -> Vec<BlockId> {
        std::mem::take(&mut self.hit)
    }

    /// What the points of the next block are multiplied by.
    pub fn multiplier(&self) -> f64 {
        self.scene.level.rules.combo.map_or(1.0, |combo| combo.multiplier(self.streak))
    }

    pub fn set_streak(&mut self, hits: u32) {
        self.streak = hits;
    }

    /// It counts only under the combo rule.
    pub fn streak(&self) -> u32 {
        self.streak
    }

    #[inline]
    pub fn is_sandbox(&self) -> bool {
        self.is_sandbox
    }

    #[inline]
    pub fn stands(&self, id: BlockId) -> bool {
        self.damage[id.number()] != DEAD
    }

    /// The hits left are at least 1, even if an edit has made the kind weaker than the damage done.
    fn hits_left(&self, id: BlockId, kind: &Kind) -> u32 {
        kind.hits.saturating_add_signed(-i32::from(self.damage[id.number()])).max(1)
    }

    pub fn is_hidden(&self, id: BlockId, kind: &Kind) -> bool {
        kind.visibility != Visibility::Shown && !self.marks[id.number()].is_revealed
    }

    /// Whether the level cannot be won while this block stands.
    pub fn is_needed(&self, id: BlockId, kind: &Kind) -> bool {
        kind.counts(self.marks[id.number()].is_revealed)
    }

    fn count_needed(&mut self) {
        let kinds: Vec<&Kind> = self.scene.level.kinds.values().collect();
        let blocks =
            self.scene.colliders.all().iter().zip(self.damage.iter()).zip(self.marks.iter());
        let needed = blocks.filter(|((collider, damage), mark)| {
            collider.exists
                && **damage != DEAD
                && kinds[usize::from(collider.kind)].counts(mark.is_revealed)
        });
        self.needed = needed.count();
        self.has_had_needed |= self.needed > 0;
        self.revision += 1;
        let mut designed = self.design.colliders.all().iter();
        self.is_sandbox = !designed
            .any(|collider| collider.exists && kinds[usize::from(collider.kind)].is_needed());
    }

    pub fn has_grown(&self, id: BlockId) -> bool {
        id.number() >= self.design.level.blocks.id_count()
    }

    /// Stretches of ids outside which every block is the same, and as damaged, as in `other`.
    pub fn unlike<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Range<usize>> + 'a {
        let colliders = self.scene.colliders.all().unshared(other.scene.colliders.all());
        self.damage
            .unshared(&other.damage)
            .chain(self.marks.unshared(&other.marks))
            .chain(colliders)
    }

    /// The blocks' part is a sum, so that their order does not affect it.
    pub fn hash(&self, now: f64, hash: &mut StateHash) {
        self.fuses.hash(hash);
        self.groups.hash(now, hash);
        if self.streak > 0 {
            hash.add(Tag::Combo, &[self.streak.into()]);
        }
        let standing = self.scene.level.blocks.iter().filter(|(id, _)| self.stands(*id));
        let each = standing.map(|(id, block)| {
            let revealed = u64::from(self.marks[id.number()].is_revealed) << 32;
            Random(self.damage[id.number()] as u64 ^ revealed)
                .keyed_by_numbers(&[block.at.x, block.at.y])
                .0
        });
        hash.add_bits(each.fold(0, u64::wrapping_add));
    }

    /// Roughly the memory that these hold beyond what they share with `other`.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let shares_scene = Arc::ptr_eq(&self.scene, &other.scene);
        self.fuses.bytes()
            + self.groups.bytes()
            + self.damage.bytes_beyond(&other.damage)
            + self.marks.bytes_beyond(&other.marks)
            + if shares_scene { 0 } else { self.scene.bytes_beyond(&other.scene) }
    }
}

#[cfg(test)]
impl Blocks {
    pub fn make_sandbox(&mut self) {
        self.is_sandbox = true;
    }

    pub fn undo_damage(&mut self) {
        self.damage = SharedVec::with_len(self.damage.len());
        self.count_needed();
    }

    /// Builds the scene from nothing, to compare with one that edits have patched.
    pub fn rebuild_scene(&mut self) {
        self.scene = Arc::new(Scene::new(&self.scene.level));
        self.fallen.clear();
    }
}
