//! A level made ready to play.

mod clamp;

use glam::DVec2;

use self::clamp::LegalHeadings;
use super::collision::Colliders;
use crate::level::{BlockId, ClampWhen, Condition, Detection, Kind, Level, Matrix};

/// Keeps repeated collisions and stacked power-ups within what the arithmetic can take.
const TOP_SPEED: f64 = 1e6;

/// A level and what is worked out from it. An edit makes another scene, and so does growth in one that is shared.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub level: Level,
    pub matrix: Matrix,
    /// The clamp at launch and at the paddle.
    pub paddle_clamp: Option<LegalHeadings>,
    /// The clamp at every other bounce.
    pub bounce_clamp: Option<LegalHeadings>,
    /// The fastest that a ball may fly, in units a second.
    pub speed_cap: f64,
    /// Whether gravity or a zone accelerates the balls.
    pub has_forces: bool,
    /// Whether forces or bounciness change their speed.
    pub changes_speeds: bool,
    /// Whether a trigger waits for a hit.
    pub watches_hits: bool,
    pub colliders: Colliders,
}

impl Scene {
    pub fn new(level: &Level) -> Self {
        Self::with_colliders(level, Colliders::new(level))
    }

    /// The scene for an edit of this one's level, sharing whatever the edit left alone.
    pub fn edited(&self, level: &Level, changed: &[BlockId]) -> Self {
        Self::with_colliders(level, self.colliders.edited(&self.level, level, changed))
    }

    fn with_colliders(level: &Level, colliders: Colliders) -> Self {
        let rules = level.rules;
        let is_capped = rules.detection == Detection::Discrete && rules.safe_speed.cap;
        let safe_speed = is_capped.then(|| level.safe_speed()).flatten();
        Self {
            level: level.clone(),
            matrix: level.layers.matrix(),
            paddle_clamp: rules.clamp.map(LegalHeadings::new),
            bounce_clamp: rules
                .clamp
                .filter(|clamp| clamp.when == ClampWhen::Always)
                .map(LegalHeadings::new),
            speed_cap: safe_speed.unwrap_or(TOP_SPEED).min(TOP_SPEED),
            has_forces: level.has_forces(),
            changes_speeds: level.has_forces()
                || level.kinds.values().any(|kind| kind.bounciness != 1.0),
            watches_hits: level
                .triggers
                .iter()
                .any(|trigger| matches!(trigger.when, Condition::Hit(_))),
            colliders,
        }
    }

    #[inline]
    pub fn kind(&self, id: BlockId) -> Option<&Kind> {
        self.level.kinds.at(self.colliders.get(id).kind.into()).map(|(_, kind)| kind)
    }

    /// What the clamp makes of a velocity at a launch, or off the paddle.
    #[inline]
    pub fn clamped_launch(&self, velocity: DVec2, normal: DVec2) -> DVec2 {
        self.clamped(velocity, normal, true)
    }

    /// What the clamp makes of a velocity that leaves a surface.
    #[inline]
    pub fn clamped(&self, velocity: DVec2, normal: DVec2, at_paddle: bool) -> DVec2 {
        let clamp = if at_paddle { &self.paddle_clamp } else { &self.bounce_clamp };
        clamp.as_ref().map_or(velocity, |legal| legal.nearest(velocity, normal))
    }

    /// How far outside the field things are kept, so that they are seen to fly off the screen.
    pub fn off_screen_margin(&self) -> f64 {
        self.level.field.size.vec().max_element() / 2.0
    }

    /// Roughly the memory that this scene holds beyond what it shares with `other`.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let level = &self.level;
        let definitions = level.kinds.len()
            + level.power_ups.len()
            + level.tables.len()
            + level.groups.len()
            + level.zones.len()
            + level.triggers.len()
            + level.layers.collide.len();
        size_of::<Self>()
            + definitions * size_of::<Kind>()
            + size_of_val(&level.balls[..])
            + size_of_val(&level.waiting[..])
            + level.blocks.bytes_beyond(&other.level.blocks)
            + self.colliders.bytes_beyond(&other.colliders)
    }
}
