use serde::{Deserialize, Serialize};

use super::file::write::{Layout, ToRon, Writer, changed_fields, records};
use super::validate::{self, Checked, Within};
use super::{Level, Namespace, Point, Shape, limits};
use crate::geometry::Pose;

/// An area that a ball's centre enters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Zone {
    /// Its centre.
    pub at: Point,
    /// Its outline, about `at`. It cannot be a curve.
    pub shape: Shape,
    /// Its rotation about `at`, in degrees.
    pub angle: f64,
    /// What it does to a ball.
    pub does: ZoneEffect,
    /// The name of the group that it moves, comes and goes with.
    pub group: Option<String>,
    /// If it names a layer, only the balls that collide with that layer enter it.
    pub layer: Option<String>,
}

impl Default for Zone {
    fn default() -> Self {
        let (at, shape) = (Point::default(), Shape::Circle(1.0));
        Self { at, shape, angle: 0.0, does: ZoneEffect::Nothing, group: None, layer: None }
    }
}

/// What a [`Zone`] does to a ball.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum ZoneEffect {
    /// It only serves triggers, and portals that lead to it.
    Nothing,
    /// Moves it to the same place in the zone of this name, which has the same shape.
    Portal(String),
    /// Accelerates it along the field's x and y, in units a second each second.
    Push(f64, f64),
    /// Accelerates it toward the centre by this much, at any distance. Below 0 it repels.
    Attract(f64),
}

records! {
    OneLine Zone: at, shape, angle, does, group, layer;
}

impl ZoneEffect {
    pub(crate) fn is_force(&self) -> bool {
        match self {
            Self::Push(..) | Self::Attract(_) => true,
            Self::Nothing | Self::Portal(_) => false,
        }
    }

    pub(crate) fn exit(&self) -> Option<&str> {
        if let Self::Portal(name) = self { Some(name) } else { None }
    }
}

impl Zone {
    pub(crate) fn pose(&self) -> Pose {
        Pose::new(self.at.vec(), self.angle)
    }

    pub(super) fn check(&self, level: &Level) -> Checked {
        let Self { at, shape, angle, does, group, layer } = self;
        validate::placed(shape, *at, *angle)?;
        validate::area(shape).within("shape")?;
        group.iter().try_for_each(|name| Namespace::Groups.check(name, level)).within("group")?;
        layer.iter().try_for_each(|name| Namespace::Layers.check(name, level)).within("layer")?;
        match does {
            ZoneEffect::Nothing => Ok(()),
            ZoneEffect::Portal(name) => Namespace::Zones.check(name, level).and_then(|()| {
                validate::require(level.zones.get(name).is_some_and(|exit| exit.shape == *shape), || {
                    format!("a portal and the zone that it leads to, `{name}`, must have the same shape")
                })
            }),
            ZoneEffect::Push(x, y) => validate::point(Point::new(*x, *y), limits::ACCELERATION),
            ZoneEffect::Attract(strength) => validate::number(*strength, limits::ACCELERATION),
        }
        .within("does")
    }
}
