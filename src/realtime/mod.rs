//! Playing a world in real time: the user's controls, and the steps that each frame is due.

mod controls;
mod deadline;
mod stepper;

pub(crate) use controls::Controls;
pub(crate) use deadline::Deadline;
pub(crate) use stepper::{STEPPING_TIME, Stepper};
