//! What pressing, dragging and releasing in the viewport do with each tool.

use std::collections::{BTreeSet, HashSet};

use glam::{DVec2, I64Vec2};

use super::{Drag, Grip, Placed, Session, Snap, Tool};
use crate::geometry::Aabb;
use crate::level::{Block, BlockId, Point, Shape};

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
    Painting { last: DVec2, done: HashSet<I64Vec2> },
    Erasing { last: DVec2 },
    Marquee { from: DVec2, to: DVec2, kept: BTreeSet<BlockId> },
    Dragging { drag: Drag, originals: Vec<(BlockId, Placed)>, has_moved: bool },
}

impl Session {
    pub fn press(&mut self, pointer: Pointer) {
        self.commit();
        let at = pointer.at;
        self.gesture = match self.tool {
            Tool::Paddle => Gesture::Idle,
            Tool::Brush | Tool::Eraser if pointer.picks => {
                self.pick_kind(at);
                Gesture::Idle
            }
            Tool::Brush if !pointer.erases => Gesture::Painting { last: at, done: HashSet::new() },
            Tool::Brush | Tool::Eraser => Gesture::Erasing { last: at },
            Tool::Select if pointer.erases => Gesture::Idle,
            Tool::Select => self.grab(pointer),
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
                self.paint(&cells);
            }
            Gesture::Erasing { last } => {
                self.erase(std::mem::replace(last, pointer.at), pointer.at)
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
        self.gesture = Gesture::Idle;
        self.commit();
    }

    /// The block that the brush would put in a cell, if the cell is in the field.
    pub fn brush_block(&self, cell: I64Vec2) -> Option<Block> {
        let (centre, size) = (self.lattice.centre(cell), self.lattice.cell);
        let allowed = self.level().field.bounds().contains(centre)
            && self.level().kinds.get(&self.kind).is_some();
        allowed.then(|| Block {
            shape: Shape::Rect(size.x, size.y),
            ..Block::new(&self.kind, Point::of(centre))
        })
    }

    fn paint(&mut self, cells: &[I64Vec2]) {
        if self.level().kinds.is_empty() {
            self.notice = Some("Add a block kind to paint with".into());
        }
        let strokes: Vec<(Block, BTreeSet<BlockId>)> = cells
            .iter()
            .filter_map(|&cell| {
                Some((self.brush_block(cell)?, self.blocks_in(self.lattice.bounds(cell))))
            })
            .collect();
        if strokes.is_empty() {
            return;
        }
        self.edit("Paint blocks", |level| {
            for (block, under) in strokes {
                // A block that fills the cell only changes kind, and so keeps its line in the file.
                let fills = |id: &BlockId| {
                    level.blocks.get(*id).is_some_and(|old| {
                        (old.at, &old.shape, old.angle) == (block.at, &block.shape, 0.0)
                    })
                };
                let kept = under.iter().copied().find(fills);
                under
                    .into_iter()
                    .filter(|id| Some(*id) != kept)
                    .for_each(|id| _ = level.blocks.remove(id));
                match kept.and_then(|id| level.blocks.get_mut(id)) {
                    Some(old) => old.kind = block.kind,
                    None => _ = level.blocks.push(block),
                }
            }
        });
    }

    fn erase(&mut self, from: DVec2, to: DVec2) {
        let stroke = crate::geometry::Ray::new(from, to - from, 0.0);
        let near = self.run.world().blocks_starting_near(Aabb::between(from, to));
        let crossed = |id: &BlockId| {
            self.level().blocks.get(*id).is_some_and(|block| stroke.passes_through(&block.body()))
        };
        let ids: BTreeSet<BlockId> = near.filter(crossed).chain(self.block_at(to)).collect();
        if !ids.is_empty() {
            self.edit("Erase blocks", |level| {
                ids.into_iter().for_each(|id| _ = level.blocks.remove(id))
            });
        }
    }

    fn pull(&mut self, drag: &Drag, originals: &[(BlockId, Placed)], pointer: Pointer) {
        let on_grid =
            Snap { travel: self.lattice.cell / 2.0, size: self.lattice.cell / 4.0, degrees: 15.0 };
        let snap = if pointer.unsnapped { Snap::FINE } else { on_grid };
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
