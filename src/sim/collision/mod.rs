//! Finds when and where things touch. It knows shapes and times, and not what a touch does.

mod broad_phase;
mod cargo;
mod colliders;
mod contact;
mod courses;
mod deepest;
mod earliest;
mod frame;
mod leg;
mod mover;
mod mover_index;
mod queue;
mod rigs;
mod search;
mod track;

pub(crate) use broad_phase::BroadPhase;
pub(crate) use colliders::{Collider, Colliders};
pub(crate) use contact::{Contact, Obstacle, Touch};
pub(crate) use deepest::{ALLOWED_OVERLAP, Deepest, Overlap};
pub(crate) use earliest::Earliest;
pub(crate) use frame::Frame;
pub(crate) use leg::Leg;
pub(crate) use mover_index::MoverIndex;
pub(crate) use queue::{Actor, Queue};
pub(crate) use rigs::{GroupClock, GroupId, Rigs};
pub(crate) use search::{Filter, Moving};
