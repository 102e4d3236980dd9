use glam::DVec2;

use crate::level::BlockId;

/// What a ball or a shot meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Wall,
    Shield,
    /// The line past which it has left the field.
    Exit,
    Block(BlockId),
    Paddle,
    /// By its place in its list, which holds for the step.
    Ball(u32),
    Debris(u32),
    /// The edge of the zone at this place in the level's list.
    Zone(u32),
}

/// A meeting that lies ahead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// The time to sort by.
    pub rank: f64,
    /// Seconds from the start of the leg.
    pub delay: f64,
    pub normal: DVec2,
    /// The velocity of the surface there.
    pub surface: DVec2,
    pub obstacle: Obstacle,
    /// The leg count of the other ball or piece when this was planned.
    pub other_legs: u32,
}

impl Contact {
    pub const NEVER: Self = Self {
        rank: f64::INFINITY,
        delay: f64::INFINITY,
        normal: DVec2::ZERO,
        surface: DVec2::ZERO,
        obstacle: Obstacle::Exit,
        other_legs: 0,
    };
}

/// A meeting that is happening.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub time: f64,
    /// The ball's centre.
    pub at: DVec2,
    pub normal: DVec2,
    pub surface: DVec2,
    pub obstacle: Obstacle,
}
