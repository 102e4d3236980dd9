use glam::DVec2;

use super::{Colliders, Obstacle};
use crate::geometry::{Aabb, Gap};

/// Less overlap than this is rounding: at top speed, late in a long game, a contact's time is
/// rounded by about this much distance.
pub(crate) const ALLOWED_OVERLAP: f64 = 1e-7;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Overlap {
    pub depth: f64,
    pub normal: DVec2,
    pub surface: DVec2,
    pub obstacle: Obstacle,
}

/// The deepest overlap so far of one disc, at the end of a step.
pub(crate) struct Deepest<'a> {
    pub centre: DVec2,
    pub radius: f64,
    pub best: Option<Overlap>,
    pub tests: usize,
    /// Settles ties between blocks.
    colliders: &'a Colliders,
}

impl<'a> Deepest<'a> {
    pub fn new(centre: DVec2, radius: f64, colliders: &'a Colliders) -> Self {
        Self { centre, radius, best: None, tests: 1, colliders }
    }

    #[inline]
    pub fn area(&self) -> Aabb {
        Aabb::of_disc(self.centre, self.radius)
    }

    /// `gap` is from the disc's centre to the obstacle, whose velocity there is `surface`.
    #[inline]
    pub fn offer(&mut self, gap: Gap, surface: DVec2, obstacle: Obstacle) {
        self.tests += 1;
        let depth = self.radius - gap.distance;
        let wins = |rival: Overlap| match (obstacle, rival.obstacle) {
            _ if depth != rival.depth => depth > rival.depth,
            (Obstacle::Block(ours), Obstacle::Block(theirs)) => {
                self.colliders.order(ours, theirs).is_lt()
            }
            (Obstacle::Ball(ours), Obstacle::Ball(theirs)) => ours < theirs,
            _ => false,
        };
        if depth > ALLOWED_OVERLAP && self.best.is_none_or(wins) {
            self.best = Some(Overlap { depth, normal: gap.normal, surface, obstacle });
        }
    }
}
