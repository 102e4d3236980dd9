//! Finds what a ball or a shot meets first.

use glam::DVec2;

use super::ball::{Ball, Leg};
use super::contact::{Contact, Target};
use super::mover::{Frame, Mover, Sweep, sweep_moving};
use super::{World, caps};
use crate::geometry::{Aabb, Body, Impact, Ray};
use crate::level::{BlockId, Floor, Layer};

/// What one round of a sweep against a moving body counts as, in collision tests.
const TESTS_PER_ROUND: usize = 4;

/// The rounds that such a sweep may take even when the step's work is used up.
const LEAST_ROUNDS: usize = 8;

/// The edges of a ball's world: where its centre stops, and what stops it there.
pub(super) struct Room {
    pub centres: Aabb,
    pub sides: Target,
    pub floor: Target,
}

/// The earliest contact so far on one leg, from one moment on.
pub(super) struct Earliest {
    pub best: Contact,
    /// Whether something was close enough that it may end the step overlapping.
    pub crowded: bool,
    /// Whether the step's work ran out during the search, so that a contact may have been missed.
    pub is_cut_short: bool,
    pub tests: usize,
    leg_start: f64,
    from: f64,
}

impl Earliest {
    /// Only what is ranked before `limit` will be kept.
    pub fn new(leg: &Leg, from: f64, limit: f64) -> Self {
        let best = Contact { rank: limit, ..Contact::NEVER };
        Self {
            best,
            crowded: false,
            is_cut_short: false,
            tests: 0,
            leg_start: leg.start,
            from: from.max(leg.start),
        }
    }

    pub fn found(&self) -> Option<Contact> {
        self.best.delay.is_finite().then_some(self.best)
    }

    /// `impact` is timed from `base`. `wins_tie` is asked about the rival at exactly the same rank.
    #[inline]
    fn offer(
        &mut self,
        base: f64,
        impact: Impact,
        target: Target,
        wins_tie: impl FnOnce(Target) -> bool,
    ) -> bool {
        let rank = base + impact.rank;
        let wins = rank < self.best.rank || (rank == self.best.rank && wins_tie(self.best.target));
        if wins {
            let delay = (base - self.leg_start) + impact.time;
            self.best = Contact { rank, delay, normal: impact.normal, target, ..Contact::NEVER };
        }
        wins
    }
}

impl World {
    /// Where the shield or a solid floor is.
    pub(super) fn floor_height(&self) -> Option<f64> {
        self.modifiers.shield.or((self.stage.level.field.floor == Floor::Solid).then_some(0.0))
    }

    #[inline]
    pub(super) fn room(&self, ball: &Ball, radius: f64) -> Room {
        let level = &self.stage.level;
        let walled = level.rules.hard_bounds || self.stage.matrix.meets(ball.layer, Layer::WALL);
        let (inset, sides) = if walled { (radius, Target::Wall) } else { (-radius, Target::Exit) };
        let mut centres = level.field.bounds().grown(-inset);
        let floor = match self.modifiers.shield {
            // A ball that is already through the shield stays under it.
            Some(height)
                if ball.leg.from.y >= height + ball.radius - 1e-6
                    && height + radius <= centres.max.y =>
            {
                centres.min.y = height + radius;
                Target::Shield
            }
            _ if level.field.floor == Floor::Solid => sides,
            _ => {
                centres.min.y = -radius;
                Target::Exit
            }
        };
        Room { centres, sides, floor }
    }

    /// The first edge or fixed block on a ball's leg. It depends on the leg and not on the step, so
    /// it can be kept until the leg or the blocks change.
    #[inline]
    pub(super) fn look_ahead(&self, ball: &Ball) -> Earliest {
        let Leg { from, velocity, start } = ball.leg;
        let mut earliest = Earliest::new(&ball.leg, start, f64::INFINITY);
        let room = self.room(ball, ball.radius);
        for axis in 0..2 {
            if velocity[axis] != 0.0 {
                let forward = velocity[axis] > 0.0;
                let edge = if forward { room.centres.max[axis] } else { room.centres.min[axis] };
                let mut normal = DVec2::ZERO;
                normal[axis] = if forward { -1.0 } else { 1.0 };
                let time = ((edge - from[axis]) / velocity[axis]).max(0.0);
                let target = if axis == 1 && !forward { room.floor } else { room.sides };
                earliest.offer(start, Impact::on_face(time, normal), target, |_| false);
            }
        }
        self.search_fixed_blocks(&Ray::new(from, velocity, ball.radius), ball.layer, &mut earliest);
        earliest
    }

    #[inline]
    pub(super) fn search_fixed_blocks(&self, ray: &Ray, layer: Layer, earliest: &mut Earliest) {
        let stage = &*self.stage;
        let meets = stage.matrix.row(layer);
        let base = earliest.from;
        // The margin covers the rounding of a time into an absolute rank.
        let margin = if self.is_reference() { f64::INFINITY } else { 1e-9 };
        let horizon = |earliest: &Earliest| (earliest.best.rank - base) + margin;
        let until = horizon(earliest);
        let mut test = |id: u32| {
            let id = BlockId(id);
            let solid = stage.solid(id);
            earliest.tests += 1;
            if meets >> solid.layer.0 & 1 == 1
                && let Some(impact) = ray.sweep_until(&solid.body, horizon(earliest))
                && self.stands(id)
            {
                earliest.offer(base, impact, Target::Block(id), |rival| self.precedes(id, rival));
            }
            horizon(earliest)
        };
        if self.is_reference() {
            return self.all_fixed_blocks().for_each(|id| _ = test(id));
        }
        stage.grid.along(ray, until, test);
    }

    pub(super) fn all_fixed_blocks(&self) -> impl Iterator<Item = u32> {
        let numbered = (0..).zip(self.stage.solids.iter());
        numbered.filter(|(_, solid)| solid.exists && !solid.moves).map(|(id, _)| id)
    }

    fn precedes(&self, id: BlockId, rival: Target) -> bool {
        matches!(rival, Target::Block(other) if self.stage.order(id, other).is_lt())
    }

    /// Visits the standing movers that `layer` meets and that can ever reach `area`.
    pub(super) fn movers_near(&self, area: Aabb, layer: Layer, mut visit: impl FnMut(&Mover)) {
        let stage = &*self.stage;
        let mut test = |mover: &Mover| {
            if mover.range.touches(area)
                && stage.matrix.meets(layer, stage.solid(mover.id).layer)
                && self.stands(mover.id)
            {
                visit(mover);
            }
        };
        if self.is_reference() || stage.movers.len() < 16 {
            stage.movers.iter().for_each(test);
        } else {
            stage.mover_grid.near(area).for_each(|index| test(&stage.movers[index as usize]));
        }
    }

    /// The first touch on a moving body, as far as the work that is left in this step can find it.
    #[inline]
    fn sweep_within_cap(
        &self,
        ray: &Ray,
        span: f64,
        body: &Body,
        frame: impl Fn(f64) -> Frame,
        earliest: &mut Earliest,
    ) -> Option<(Impact, DVec2)> {
        let spent = if self.is_reference() { 0 } else { self.work + earliest.tests };
        let most_rounds = caps::TESTS_PER_STEP.saturating_sub(spent) / TESTS_PER_ROUND;
        let (sweep, rounds) = sweep_moving(ray, span, body, most_rounds.max(LEAST_ROUNDS), frame);
        earliest.crowded = true;
        earliest.tests += TESTS_PER_ROUND * (rounds + 1);
        match sweep {
            Sweep::Touch(impact, surface) => return Some((impact, surface)),
            Sweep::Clear => {}
            Sweep::CutShort => earliest.is_cut_short = true,
        }
        None
    }

    pub(super) fn search_movers(&self, ray: &Ray, layer: Layer, earliest: &mut Earliest) {
        let (base, span) = (earliest.from, self.clock.end - earliest.from);
        let area = Aabb::between(ray.from, ray.at(span)).grown(ray.radius + 1e-6);
        self.movers_near(area, layer, |mover| {
            let id = mover.id;
            if let Some((impact, surface)) =
                self.sweep_within_cap(ray, span, &mover.body, |t| mover.frame(base + t), earliest)
                && earliest.offer(base, impact, Target::Block(id), |rival| self.precedes(id, rival))
            {
                earliest.best.surface = surface;
            }
        });
    }

    /// The first moving thing that a ball meets in what is left of this step, before `limit`.
    pub(super) fn look_around(&self, index: usize, limit: f64) -> Earliest {
        let ball = &self.balls[index];
        let mut earliest = Earliest::new(&ball.leg, self.clock.start, limit);
        let area = ball.swept_bounds(earliest.from, self.clock.end).grown(1e-6);
        self.search_paddle(ball, area, &mut earliest);
        if !self.stage.movers.is_empty() {
            self.search_movers(&ball.ray_from(earliest.from), ball.layer, &mut earliest);
        }
        if self.balls_meet {
            self.search_balls(index, area, &mut earliest);
        }
        if !self.debris.is_empty() && self.meets_debris(ball) {
            self.search_debris(ball, area, &mut earliest);
        }
        earliest
    }

    #[inline]
    fn search_paddle(&self, ball: &Ball, area: Aabb, earliest: &mut Earliest) {
        let Some(bat) = self.bat.as_ref().filter(|bat| bat.swept_bounds().touches(area)) else {
            return;
        };
        let base = earliest.from;
        let surface = DVec2::X * bat.velocity;
        let from = ball.leg.at(base) - bat.at(base, &self.clock);
        let ray = Ray::new(from, ball.leg.velocity - surface, ball.radius);
        for body in bat.parts_meeting(&self.stage.matrix, ball.layer) {
            earliest.tests += 1;
            if ray
                .sweep(body)
                .is_some_and(|impact| earliest.offer(base, impact, Target::Paddle, |_| false))
            {
                earliest.best.surface = surface;
            }
        }
    }

    /// Visits the other balls in flight that this one meets, and that may be in `area`.
    /// Returns how many it looked at.
    #[inline]
    pub(super) fn balls_near(
        &self,
        index: usize,
        area: Aabb,
        mut visit: impl FnMut(u32, &Ball),
    ) -> usize {
        let layer = self.balls[index].layer;
        let test = |other_index: u32| {
            if other_index as usize != index {
                let other = &self.balls[other_index as usize];
                if other.in_flight() && self.stage.matrix.meets(layer, other.layer) {
                    visit(other_index, other);
                }
            }
        };
        if self.is_reference() {
            (0..self.balls.len() as u32).for_each(test);
            return 0;
        }
        self.crowd.near(area, test)
    }

    fn search_balls(&self, index: usize, area: Aabb, earliest: &mut Earliest) {
        let ball = &self.balls[index];
        let looked_at = self.balls_near(index, area, |other_index, other| {
            let base = earliest.from.max(other.leg.start);
            let ray =
                Ray::new(ball.leg.at(base), ball.leg.velocity - other.leg.velocity, ball.radius);
            let wins_tie =
                |rival: Target| matches!(rival, Target::Ball(rival) if other_index < rival);
            if let Some(impact) = ray.sweep_disc(other.leg.at(base), other.radius)
                && earliest.offer(base, impact, Target::Ball(other_index), wins_tie)
            {
                earliest.best.other_legs = other.legs;
            }
        });
        earliest.tests += looked_at;
    }

    pub(super) fn meets_debris(&self, ball: &Ball) -> bool {
        // A piercing ball is inside the debris that it has just made.
        self.stage.matrix.meets(ball.layer, Layer::DEBRIS) && self.modifiers.piercing == 0
    }

    fn search_debris(&self, ball: &Ball, area: Aabb, earliest: &mut Earliest) {
        let end = self.clock.end;
        earliest.tests += self.debris.len() / 4;
        for (index, piece) in (0..).zip(&self.debris) {
            let base = earliest.from.max(piece.leg.start);
            if !piece.gone && piece.swept_bounds(end).touches(area) {
                let ray = ball.ray_from(base);
                let frame = |time: f64| piece.frame(base + time);
                if let Some((impact, surface)) =
                    self.sweep_within_cap(&ray, end - base, &piece.body, frame, earliest)
                    && earliest.offer(base, impact, Target::Debris(index), |_| false)
                {
                    (earliest.best.surface, earliest.best.other_legs) = (surface, piece.legs);
                }
            }
        }
    }
}
