//! What the running power-ups add up to.
//!
//! Sizes and speeds are always worked out afresh from what is running, never changed and changed
//! back, so they return exactly.

use crate::level::{Blast, Effect, Floor, Layer, Level, instant_effect, limits};

/// It does not derive `PartialEq`, so that a field which no subject reads is reported as dead code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Modifiers {
    /// Multiplies each ball's radius.
    pub radius: f64,
    /// Multiplies each ball's speed.
    pub speed: f64,
    pub fixed_speed: Option<f64>,
    /// Multiplies the paddle's width.
    pub width: f64,
    /// Multiplies the paddle's top speed.
    pub paddle_speed: f64,
    /// Seconds of stillness after which the paddle is gone.
    pub fades_after: Option<f64>,
    /// The layer that ordinary balls are on.
    pub layer: Option<Layer>,
    /// The hits that a piercing ball deals, or 0.
    pub piercing: u32,
    /// The explosive ball's blast: the places of its power-up, and of the effect in that.
    pub blast: Option<(usize, usize)>,
    /// The share of hits that do no damage.
    pub weakness: f64,
    pub scatters: bool,
    pub is_dark: bool,
    /// Seconds for which the paddle holds a ball.
    pub sticky: Option<f64>,
    /// The laser's interval and the shots' speed.
    pub laser: Option<(f64, f64)>,
    /// The floor shield's height.
    pub shield: Option<f64>,
    /// How fast pickups drift: helpful ones, then harmful ones.
    pub pull: [f64; 2],
    /// The power-up of blocks that would drop nothing.
    pub default_drop: Option<usize>,
}

impl Modifiers {
    pub const NONE: Self = Self {
        radius: 1.0,
        speed: 1.0,
        fixed_speed: None,
        width: 1.0,
        paddle_speed: 1.0,
        fades_after: None,
        layer: None,
        piercing: 0,
        blast: None,
        weakness: 0.0,
        scatters: false,
        is_dark: false,
        sticky: None,
        laser: None,
        shield: None,
        pull: [0.0; 2],
        default_drop: None,
    };

    /// Factors multiply; of the rest, the one that was caught last wins.
    pub(super) fn of(running: impl Iterator<Item = usize>, level: &Level) -> Self {
        let mut all = Self::NONE;
        for power_up in running {
            let effects =
                level.power_ups.at(power_up).into_iter().flat_map(|(_, one)| &one.effects);
            effects
                .enumerate()
                .for_each(|(index, effect)| all.add(effect, (power_up, index), level));
        }
        for factor in [&mut all.radius, &mut all.speed, &mut all.width] {
            *factor = factor.clamp(*limits::FACTOR.start(), *limits::FACTOR.end());
        }
        all
    }

    fn add(&mut self, effect: &Effect, place: (usize, usize), level: &Level) {
        const FINITE: (f64, f64) = (1e-100, 1e100);
        let times = |so_far: &mut f64, factor: f64, (least, most): (f64, f64)| {
            *so_far = (*so_far * factor).clamp(least, most);
        };
        match effect {
            Effect::BallSize(factor) => times(&mut self.radius, *factor, FINITE),
            Effect::BallSpeed(factor) => times(&mut self.speed, *factor, FINITE),
            Effect::PaddleWidth(factor) => {
                let own = level.paddle.as_ref().and_then(|paddle| paddle.stretch_limits);
                times(&mut self.width, *factor, own.unwrap_or(FINITE));
            }
            Effect::PaddleSpeed(factor) => {
                times(&mut self.paddle_speed, *factor, (0.0, *limits::FACTOR.end()))
            }
            Effect::FixedSpeed(speed) => self.fixed_speed = Some(*speed),
            Effect::PaddleFades(seconds) => self.fades_after = Some(*seconds),
            Effect::BallLayer(name) => self.layer = level.layers.find(name),
            Effect::Piercing(hits) => self.piercing = *hits,
            Effect::ExplosiveBall(_) => self.blast = Some(place),
            Effect::WeakBall(share) => self.weakness = *share,
            Effect::Scatter => self.scatters = true,
            Effect::Darkness => self.is_dark = true,
            Effect::Sticky(seconds) => self.sticky = Some(*seconds),
            Effect::Laser { interval, speed } => self.laser = Some((*interval, *speed)),
            Effect::FloorShield(height) => self.shield = Some(*height),
            Effect::Magnet { harmful, speed } => self.pull[usize::from(*harmful)] = *speed,
            Effect::DefaultDrop(name) => self.default_drop = level.power_ups.index_of(name),
            // Only the host game acts on it.
            Effect::Custom(_) => {}
            instant_effect!() => {}
        }
    }

    /// Compares the two as they print, which the compiler does not count as reading their fields.
    pub fn differs_from(&self, other: &Self) -> bool {
        format!("{self:?}") != format!("{other:?}")
    }

    pub fn blast<'a>(&self, level: &'a Level) -> Option<&'a Blast> {
        let (power_up, effect) = self.blast?;
        let effect = level.power_ups.at(power_up)?.1.effects.get(effect)?;
        if let Effect::ExplosiveBall(blast) = effect { Some(blast) } else { None }
    }

    /// Where the shield or a solid floor is.
    pub fn floor_height(&self, level: &Level) -> Option<f64> {
        self.shield.or((level.field.floor == Floor::Solid).then_some(0.0))
    }
}
