//! What pressing, dragging and releasing in the viewport do with each tool.

use std::collections::{BTreeSet, HashSet};

use glam::{DVec2, I64Vec2};

use super::{Drag, Grip, Placed, Session, Tool};
use crate::geometry::{Aabb, Ray};
use crate::level::{Block, BlockId, Loot, Point, WaitingDrop};

/// The pointer, in field units, and what its buttons and modifier keys ask for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pointer {
    pub at: DVec2,
    /// The size of a pixel.
    pub pixel: f64,
    pub erases: bool,
    pub picks: bool,
    pub adds: bool,
    pub unsnapped: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Gesture {
    Idle,
    Painting {
        last: DVec2,
        done: HashSet<I64Vec2>,
    },
    /// Erasing, or with the power-up brush giving drops or taking them away.
    Wiping {
        last: DVec2,
        removes: bool,
    },
    /// Nothing is laid until the release.
    Shaping {
        from: DVec2,
        blocks: Vec<Block>,
    },
    Marquee {
        from: DVec2,
        to: DVec2,
        kept: BTreeSet<BlockId>,
    },
    Dragging {
        drag: Drag,
        originals: Vec<(BlockId, Placed)>,
        has_moved: bool,
    },
}

impl Session {
    pub fn press(&mut self, pointer: Pointer) {
        self.commit();
        let at = pointer.at;
        self.gesture = match self.tool {
            Tool::Paddle => Gesture::Idle,
            Tool::Select if pointer.erases => Gesture::Idle,
            Tool::Select => self.grab(pointer),
            _ if pointer.picks || self.tool == Tool::Eyedropper => {
                self.pick_kind(at);
                if self.tool == Tool::Eyedropper {
                    self.tool = Tool::Brush;
                }
                Gesture::Idle
            }
            Tool::Eraser | Tool::PowerUp => Gesture::Wiping { last: at, removes: pointer.erases },
            _ if pointer.erases => Gesture::Wiping { last: at, removes: true },
            Tool::Brush if !pointer.unsnapped => {
                Gesture::Painting { last: at, done: HashSet::new() }
            }
            _ => Gesture::Shaping { from: at, blocks: Vec::new() },
        };
        self.drag(pointer);
    }

    fn pick_kind(&mut self, at: DVec2) {
        if let Some(block) = self.block_at(at).and_then(|id| self.level().blocks.get(id)) {
            self.kind = block.kind.clone();
        }
    }

    fn grab(&mut self, pointer: Pointer) -> Gesture {
        let grip = self.handles().and_then(|handles| handles.grip_at(pointer.at, pointer.pixel));
        if grip.is_none() {
            match self.block_at(pointer.at) {
                None => {
                    let kept =
                        if pointer.adds { self.selection().clone() } else { BTreeSet::new() };
                    return Gesture::Marquee { from: pointer.at, to: pointer.at, kept };
                }
                Some(id) if pointer.adds => {
                    self.select(self.selection() ^ &BTreeSet::from([id]));
                    return Gesture::Idle;
                }
                Some(id) if !self.selection().contains(&id) => self.select([id]),
                Some(_) => {}
            }
        }
        let Some(handles) = self.handles().cloned() else { return Gesture::Idle };
        let originals = self
            .selection()
            .iter()
            .copied()
            .zip(self.selected_blocks().map(Placed::of_block))
            .collect();
        Gesture::Dragging {
            drag: Drag { grip: grip.unwrap_or(Grip::Move), handles, from: pointer.at },
            originals,
            has_moved: false,
        }
    }

    pub fn drag(&mut self, pointer: Pointer) {
        let mut gesture = std::mem::replace(&mut self.gesture, Gesture::Idle);
        match &mut gesture {
            Gesture::Idle => {}
            Gesture::Painting { last, done } => {
                let mut cells =
                    self.lattice.cells_between(std::mem::replace(last, pointer.at), pointer.at);
                cells.retain(|cell| done.insert(*cell));
                let blocks =
                    self.with_images(cells.into_iter().map(|cell| self.cell_block(cell)).collect());
                self.lay("Paint blocks", blocks);
            }
            Gesture::Wiping { last, removes } => {
                self.wipe(std::mem::replace(last, pointer.at), pointer.at, *removes)
            }
            Gesture::Shaping { from, blocks } => {
                *blocks = self.figure(*from, pointer.at, pointer.unsnapped)
            }
            Gesture::Marquee { from, to, kept } => {
                *to = pointer.at;
                self.select(&self.blocks_in(Aabb::between(*from, *to)) | kept);
            }
            Gesture::Dragging { drag, originals, has_moved } => {
                // A click that wobbles is still a click.
                *has_moved |= drag.from.distance(pointer.at) > 3.0 * pointer.pixel;
                if *has_moved {
                    self.pull(drag, originals, pointer);
                }
            }
        }
        self.gesture = gesture;
    }

    pub fn release(&mut self) {
        if let Gesture::Dragging {
            drag: Drag { grip: Grip::Move, from, .. },
            has_moved: false,
            ..
        } = self.gesture
        {
            self.select(self.block_at(from));
            self.pick_kind(from);
        }
        if let Gesture::Shaping { blocks, .. } = std::mem::replace(&mut self.gesture, Gesture::Idle)
        {
            self.lay("Draw blocks", blocks);
        }
        self.commit();
    }

    fn wipe(&mut self, from: DVec2, to: DVec2, removes: bool) {
        let centre = self.level().field.bounds().centre();
        let (mut ids, mut cells) = (BTreeSet::new(), Vec::new());
        for (from, to) in self.symmetry.points(from, centre).zip(self.symmetry.points(to, centre)) {
            let stroke = Ray::new(from, to - from, 0.0);
            let near = self
                .run
                .world()
                .blocks_starting_near(Aabb::between(from, to))
                .filter(|&id| self.is_editable(id));
            let crossed = |id: &BlockId| {
                self.level()
                    .blocks
                    .get(*id)
                    .is_some_and(|block| stroke.passes_through(&block.body()))
            };
            ids.extend(near.filter(crossed).chain(self.block_at(to)));
            cells.extend(self.lattice.cells_between(from, to));
        }
        let loot = self.loot.clone().filter(|_| !removes);
        if self.tool == Tool::PowerUp {
            self.paint_waiting_drops(&cells, loot.as_ref());
        }
        match self.tool {
            _ if ids.is_empty() => {}
            Tool::PowerUp if loot.is_none() && !removes => {
                self.notice = Some("Choose what this brush gives in the Blocks panel".into());
            }
            Tool::PowerUp => {
                _ = self.edit("Paint drops", |level| {
                    ids.into_iter().for_each(|id| {
                        level
                            .blocks
                            .get_mut(id)
                            .into_iter()
                            .for_each(|block| block.drop.clone_from(&loot))
                    });
                })
            }
            _ => {
                _ = self.edit("Erase blocks", |level| {
                    ids.into_iter().for_each(|id| _ = level.blocks.remove(id))
                })
            }
        }
    }

    /// Only empty cells beside a block that grows can ever give their drop, so only they take one.
    fn paint_waiting_drops(&mut self, cells: &[I64Vec2], loot: Option<&Loot>) {
        let (level, lattice) = (self.level().clone(), self.lattice);
        let grows = |id: BlockId| {
            level
                .blocks
                .get(id)
                .and_then(|block| level.kinds.get(&block.kind))
                .is_some_and(|kind| !kind.grows.is_empty())
        };
        let is_fertile = |at: &DVec2| {
            self.block_at(*at).is_none()
                && self.blocks_in(Aabb::around(*at, lattice.cell)).into_iter().any(grows)
        };
        let mut waiting = level.waiting.clone();
        for &cell in cells {
            let at = lattice.centre(cell);
            let fresh = loot
                .filter(|_| is_fertile(&at))
                .map(|loot| WaitingDrop::new(Point::of(at), loot.clone()));
            if loot.is_none() || fresh.as_ref().is_some_and(|fresh| !waiting.contains(fresh)) {
                waiting.retain(|old| lattice.cell_at(old.at.vec()) != cell);
                waiting.extend(fresh);
            }
        }
        self.edit("Paint drops", |level| level.waiting = waiting);
    }

    fn pull(&mut self, drag: &Drag, originals: &[(BlockId, Placed)], pointer: Pointer) {
        let snap = self.snap(pointer.unsnapped);
        let name = match drag.grip {
            Grip::Move => "Move blocks",
            Grip::Resize(_) => "Resize blocks",
            Grip::Rotate => "Rotate blocks",
            Grip::Corner(_) => "Move a corner",
            Grip::Waypoint(_) => "Change a path",
        };
        self.edit(name, |level| {
            for (id, original) in originals {
                if let Some(block) = level.blocks.get_mut(*id) {
                    drag.apply(original, pointer.at, snap).put_in_block(block);
                }
            }
        });
    }
}
