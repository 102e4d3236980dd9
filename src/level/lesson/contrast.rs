use serde::{Deserialize, Serialize};

use crate::level::{Block, Bounce, Clamp, Detection, Level, Response};

/// One setting, turned the other way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Contrast {
    Clamp,
    LoopGuard,
    BounceRule,
    Steering,
    Detection,
    SpeedCap,
    /// Turns the first block by this many degrees.
    Tilt(f64),
    /// The cell of the matrix for these two layers.
    Collision(String, String),
}

impl Contrast {
    pub fn apply(&self, level: &mut Level) {
        let rules = &mut level.rules;
        match self {
            Self::Clamp => rules.clamp = rules.clamp.xor(Some(Clamp::default())),
            Self::LoopGuard => rules.loop_guard = rules.loop_guard.xor(Some(2.0)),
            Self::BounceRule => {
                rules.bounce =
                    if rules.bounce == Bounce::Mirror { Bounce::Axis } else { Bounce::Mirror }
            }
            Self::Detection => {
                rules.detection = if rules.detection == Detection::Swept {
                    Detection::Discrete
                } else {
                    Detection::Swept
                }
            }
            Self::SpeedCap => rules.safe_speed.cap ^= true,
            Self::Steering => level.paddle.iter_mut().for_each(|paddle| {
                let steers = paddle.response != Response::Surface;
                paddle.response = if steers {
                    Response::Surface
                } else {
                    Response::Steer(Response::DEFAULT_STEER)
                };
            }),
            Self::Tilt(degrees) => {
                let first = level.blocks.iter().next().map(|(id, _)| id);
                let turn = |block: &mut Block| {
                    block.angle = crate::geometry::normalize_degrees(block.angle + degrees)
                };
                first.and_then(|id| level.blocks.get_mut(id)).map(turn);
            }
            Self::Collision(a, b) => {
                let meets = level.layers.collides(a, b);
                let can_meet = level
                    .layers
                    .find(a)
                    .zip(level.layers.find(b))
                    .is_some_and(|(a, b)| a.why_never_meets(b).is_none());
                level.layers.set(a, b, can_meet && !meets);
            }
        }
    }
}
