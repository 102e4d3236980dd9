//! The simulation: a [`World`] takes an [`Input`] each step and answers with [`Event`]s.
//!
//! The same level, seed and inputs give the same bits on every platform.
//!
//! ```
//! use carom::{Input, Level, World};
//!
//! let level = Level::from_ron("Level(version: 1, balls: [(at: (12, 3), velocity: (6, 8))])")?;
//! let mut world = World::new(&level, 0)?;
//! for _ in 0..100 {
//!     world.step(Input::default());
//! }
//! assert_eq!(world.balls().map(|ball| ball.at.into()).collect::<Vec<[f64; 2]>>(), [[18.0, 11.0]]);
//! # Ok::<(), carom::Error>(())
//! ```

mod alter;
mod ball;
mod blasts;
mod blocks;
mod bounce;
pub(crate) mod caps;
mod clamp;
mod clock;
mod contact;
mod crowd;
mod debris;
mod debris_solver;
mod discrete;
mod effects;
mod event;
mod growth;
mod hash;
mod healing;
mod input;
mod inspect;
mod knock;
mod lasers;
mod loot;
mod modifiers;
mod moment;
mod mover;
mod paddle;
mod patch;
mod pickups;
mod playback;
mod queue;
pub(crate) mod random;
mod replay;
mod search;
mod serve;
mod settle;
mod sight;
mod split;
mod squeeze;
mod stage;
mod swept;
mod view;
mod warm;
mod world;

#[cfg(test)]
pub(crate) mod tests;

pub use ball::BallId;
pub use caps::Cap;
pub use event::{Event, EventKind, Surface};
pub use input::Input;
pub(crate) use lasers::SHOT_RADIUS;
pub use moment::Moment;
pub(crate) use pickups::PICKUP_RADIUS;
pub use playback::Playback;
pub use replay::Replay;
pub(crate) use replay::StoredReplay;
pub(crate) use sight::Sighting;
pub use view::{BallState, BlockState, DebrisState, EffectState, PaddleState, PickupState};
pub use world::{Outcome, World};

/// Goes up whenever a correction changes how a level plays. Hashes belong to one version.
pub const PHYSICS_VERSION: u32 = 2;
