//! A ball that rattles in a gap too narrow for it. A squeeze is one hit on each side.

use glam::DVec2;

use super::ball::with_speed;
use super::heading::mirror;
use super::{Ball, Balls};
use crate::sim::collision::{Obstacle, Touch};
use crate::sim::common::Step;

/// The room, in ball radii, under which a gap squeezes: one that is closing, one beside the
/// paddle, and one between things that keep their distance.
const CLOSING_GAP: f64 = 2.0;
const PADDLE_GAP: f64 = 0.5;
const FIXED_GAP: f64 = 0.02;

/// Crossings after which the ball is back at a side that it has hit.
const RETURNED: u8 = 2;

/// Crossings after which a ball slides out of a fixed gap. Until then it may be turning round in
/// the tip of a wedge, as the law of reflection has it.
const WEDGED: u8 = 12;

/// Slides in one step after which a ball is in a dead end, and waits for the next.
const DEAD_END: u32 = 8;

/// The gap that a ball is rattling in. It holds while the ball's `crossings` are not 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    /// What the ball has hit in it, latest first. A pocket has three sides.
    sides: [Obstacle; 3],
    /// The normal of the side across from the one that was touched last.
    across: DVec2,
    /// The room under which it squeezes, in ball radii.
    room: f64,
}

impl Gap {
    pub const NONE: Self = Self { sides: [Obstacle::Exit; 3], across: DVec2::ZERO, room: 0.0 };

    fn slides_after(&self) -> u8 {
        if self.room > FIXED_GAP { RETURNED } else { WEDGED }
    }
}

/// What a contact is to a ball that may be in a narrow gap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Squeeze {
    /// An ordinary hit.
    Free,
    /// A bounce off something that this squeeze has already hit.
    Repeat,
    /// The bounce that sends the ball along the gap, at this velocity.
    Escape(DVec2),
    /// A side has caught up with a ball that is on its way out. It is no bounce.
    Slide(DVec2),
}

impl Ball {
    /// Judges a contact with a wall, a block or the paddle, and remembers it for the next one.
    #[inline]
    pub(super) fn judge_squeeze(&mut self, touch: &Touch) -> Squeeze {
        let from = self.last_turn().0.from;
        let crossed = (from - touch.at).dot(touch.normal).abs();
        let advance = touch.surface.dot(touch.normal);
        let may_squeeze = crossed < CLOSING_GAP * self.radius
            && (self.crossings > 0
                || advance > 0.0
                || self.last_advance > 0.0
                || crossed < PADDLE_GAP * self.radius);
        let squeeze = if may_squeeze {
            self.judge_short_crossing(touch, from, crossed / self.radius)
        } else {
            self.crossings = 0;
            Squeeze::Free
        };
        (self.last_obstacle, self.last_advance) = (touch.obstacle, advance as f32);
        squeeze
    }

    /// `crossed` is how far the ball has come toward the surface since it turned at `from`, in radii.
    #[cold]
    fn judge_short_crossing(&mut self, touch: &Touch, from: DVec2, crossed: f64) -> Squeeze {
        let faces = |other: DVec2| other.dot(touch.normal) < -1e-6;
        let travel = (touch.at - from) / self.radius;
        let (advance, sides) =
            (touch.surface.dot(touch.normal), [self.last_obstacle, touch.obstacle]);
        let mut room = if advance + f64::from(self.last_advance) > 1e-4 * self.speed {
            CLOSING_GAP
        } else if sides.contains(&Obstacle::Paddle) {
            PADDLE_GAP
        } else {
            FIXED_GAP
        };
        let is_known = self.crossings > 0 && self.gap.sides.contains(&touch.obstacle);
        let is_sliding = is_known && self.crossings >= self.gap.slides_after();
        if is_known {
            room = room.max(self.gap.room);
        }
        let has_crossed =
            faces(self.last_normal) && crossed.max(travel.dot(self.last_normal)) < room;
        let is_still_inside = (is_sliding && crossed < room)
            || (self.crossings > 0 && travel.length() < self.gap.room);
        if has_crossed {
            if self.crossings == 0 {
                self.gap.sides = [self.last_obstacle; 3];
            }
            (self.gap.across, self.gap.room) = (self.last_normal, room);
            self.crossings = self.crossings.saturating_add(is_known.into()).max(1);
        } else if !is_still_inside {
            self.crossings = 0;
            // Another ball or debris has sent it straight back at a block that is pushing it.
            let is_pushed_again =
                advance > 0.0 && sides[0] == sides[1] && travel.length() < CLOSING_GAP;
            return if is_pushed_again { Squeeze::Repeat } else { Squeeze::Free };
        }
        if !is_known {
            self.gap.sides = [touch.obstacle, self.gap.sides[0], self.gap.sides[1]];
            Squeeze::Free
        } else if self.crossings < self.gap.slides_after() || !faces(self.gap.across) {
            Squeeze::Repeat
        } else {
            let way_out = way_out(touch.normal, self.gap.across, self.velocity);
            let velocity = with_speed(way_out, self.speed);
            let is_pushed = is_sliding && self.gap.room > FIXED_GAP;
            if is_pushed { Squeeze::Slide(velocity) } else { Squeeze::Escape(velocity) }
        }
    }
}

/// Toward the open end of the gap between two surfaces. Where they are parallel, it is the way along
/// them that is nearer to `velocity`.
pub(super) fn way_out(normal: DVec2, across: DVec2, velocity: DVec2) -> DVec2 {
    let between = normal + across;
    if between.length() > 1e-9 {
        between
    } else {
        normal.perp() * normal.perp_dot(velocity).signum()
    }
}

impl Balls {
    #[cold]
    pub(super) fn slide(&mut self, index: usize, touch: &Touch, velocity: DVec2, step: &Step) {
        let ball = &mut self.list[index];
        ball.last_normal = touch.normal;
        ball.counts.slides += 1;
        if ball.counts.slides > DEAD_END {
            ball.velocity = mirror(ball.velocity, touch.normal);
            return self.halt(index, touch.at, step);
        }
        self.start_leg(index, touch.at, touch.time, velocity);
        self.carry_clear(index, touch, step);
    }
}
