//! One bounce of the real simulation, measured and explained.

use glam::{DAffine2, DMat2, DVec2};

use crate::geometry::{heading, normalize_degrees};
use crate::level::{BlockId, Bounce, Response};
use crate::sim::{BallId, Event, EventKind, Surface, World};

/// A turn of less than this many degrees is rounding.
const NO_TURN: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rebound {
    pub time: f64,
    pub ball: BallId,
    pub with: Surface,
    pub block: Option<BlockId>,
    /// The ball's centre.
    pub at: DVec2,
    pub normal: DVec2,
    pub incoming: DVec2,
    pub outgoing: DVec2,
    /// Each rule that turned it from the mirror direction, in order, with the velocity after it.
    pub turns: Vec<(&'static str, DVec2)>,
}

/// From 0 to 180.
pub(crate) fn degrees_between(a: DVec2, b: DVec2) -> f64 {
    normalize_degrees(heading(a) - heading(b)).abs()
}

impl Rebound {
    /// `was_guarded` says that the loop guard raised its event just before this one.
    pub(super) fn of(event: &Event, was_guarded: bool, world: &World) -> Option<Self> {
        let EventKind::Bounce { ball, with, block, at, normal, incoming, unclamped, velocity } =
            event.kind
        else {
            return None;
        };
        let [at, normal, incoming, unclamped, outgoing] =
            [at, normal, incoming, unclamped, velocity].map(|point| point.vec());
        let mut rebound = Self {
            time: event.t,
            ball,
            with,
            block,
            at,
            normal,
            incoming,
            outgoing,
            turns: Vec::new(),
        };
        let is_fixed =
            matches!(with, Surface::Wall | Surface::Shield | Surface::Block | Surface::Paddle);
        let clamped = if is_fixed {
            world.clamped(unclamped, normal, with == Surface::Paddle)
        } else {
            unclamped
        };
        let last_rule = if was_guarded { "Loop guard" } else { "Freed from a wedge" };
        let mut before = rebound.mirror();
        for (rule, after) in [
            (rebound.first_rule(world), unclamped),
            ("Angle clamp", clamped),
            (last_rule, outgoing),
        ] {
            if degrees_between(std::mem::replace(&mut before, after), after) > NO_TURN {
                rebound.turns.push((rule, after));
            }
        }
        Some(rebound)
    }

    /// What takes the mirror's place at this surface, if anything does.
    fn first_rule(&self, world: &World) -> &'static str {
        let level = world.level();
        let block = self.block.and_then(|id| world.blocks_in_play().get(id));
        let steers =
            level.paddle.as_ref().is_some_and(|paddle| paddle.response != Response::Surface);
        match (self.with, block) {
            (Surface::Paddle, _) if steers => "Paddle steering",
            (Surface::Ball | Surface::Debris | Surface::Laser, _) => "Collision",
            (_, Some(block)) if level.kinds.get(&block.kind).is_some_and(|kind| kind.scatters) => {
                "Random rebound"
            }
            (_, Some(block))
                if level.kinds.get(&block.kind).is_some_and(|kind| kind.bounciness != 1.0) =>
            {
                "Bounciness"
            }
            (_, Some(block)) if !level.moves(block) && level.rules.bounce == Bounce::Axis => {
                "Arcade rule"
            }
            (_, Some(block)) if !level.moves(block) => "Random rebound",
            (Surface::Wall | Surface::Shield | Surface::Block | Surface::Paddle, _) => {
                "Moving surface"
            }
        }
    }

    /// The velocity that pure reflection gives.
    pub fn mirror(&self) -> DVec2 {
        self.incoming - 2.0 * self.incoming.dot(self.normal) * self.normal
    }

    /// Takes a point to its image in the surface, as if that were flat and went on for ever.
    pub fn reflection(&self) -> DAffine2 {
        let normal = self.normal;
        let flip = DMat2::from_cols(
            DVec2::X - 2.0 * normal.x * normal,
            DVec2::Y - 2.0 * normal.y * normal,
        );
        DAffine2::from_mat2_translation(flip, self.at - flip * self.at)
    }

    /// Of incidence and of reflection, in degrees from the normal or from the surface.
    pub fn angles(&self, from_surface: bool) -> [f64; 2] {
        let from_normal =
            [-self.incoming, self.outgoing].map(|way| degrees_between(way, self.normal));
        from_normal.map(|angle| if from_surface { 90.0 - angle } else { angle })
    }

    /// The surface's slope, above -90 and up to 90 degrees.
    pub fn tilt(&self) -> f64 {
        normalize_degrees(2.0 * (heading(self.normal) - 90.0)) / 2.0 + 0.0
    }

    /// A velocity's parts: along the normal, and along the surface the way that the ball came.
    pub fn parts_of(&self, velocity: DVec2) -> [f64; 2] {
        [velocity.dot(self.normal), velocity.dot(self.tangent())]
    }

    pub fn tangent(&self) -> DVec2 {
        // Head on, rounding must not choose the side.
        let along = self.normal.perp_dot(self.incoming);
        self.normal.perp() * if along.abs() < 1e-9 { -1.0 } else { along.signum() }
    }
}
