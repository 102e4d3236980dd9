//! The caps that keep every step's time and memory bounded, whatever the level.

use std::fmt;

use serde::Serialize;

use crate::level::limits;

pub const CONTACTS_PER_BALL: u32 = 256;
pub const TESTS_PER_STEP: usize = 5_000_000;
pub const BALLS: usize = limits::BALLS;
pub const DEBRIS: usize = 500;
pub const PICKUPS: usize = 500;
/// That go off in one step.
pub const BLASTS: usize = 2_048;
/// Destroyed blocks around which others grow in one step.
pub const GROWTHS: usize = 64;
pub const SHOTS: usize = 200;
pub const RUNNING_EFFECTS: usize = 256;
/// Power-ups that one catch gives, with those that they draw or collect.
pub const CATCHES: usize = 256;
/// Triggers in a row that each set off the next, and steps for which a win waits for such triggers.
pub const TRIGGER_CHAIN: u32 = 256;

/// A cap that the simulation reached. It prints as a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cap {
    /// One ball made too many contacts in one step.
    Contacts,
    /// One step needed too many collision tests.
    Work,
    /// There was no free place for a ball.
    NoRoom,
    /// There are too many balls.
    Balls,
    /// There is too much debris.
    Debris,
    /// There are too many pickups.
    Pickups,
    /// There are too many laser shots.
    Shots,
    /// Too many power-ups are running.
    Effects,
    /// One catch led to too many others.
    Catches,
    /// There are too many blocks for more to grow.
    Blocks,
    /// Triggers kept setting each other off.
    Triggers,
    /// Too many blasts were due in one step.
    Blasts,
    /// Too many blocks were due to have others grow around them in one step.
    Growths,
}

impl fmt::Display for Cap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Contacts => {
                write!(
                    out,
                    "A ball made {CONTACTS_PER_BALL} contacts in one step and waited for the next"
                )
            }
            Self::Work => {
                write!(
                    out,
                    "A step needed over {TESTS_PER_STEP} collision tests, so some balls waited"
                )
            }
            Self::NoRoom => {
                write!(out, "There was no room for a ball, so it was removed or not added")
            }
            Self::Balls => write!(out, "There are {BALLS} balls, so no more were added"),
            Self::Debris => {
                write!(out, "There are {DEBRIS} pieces of debris, so the oldest went early")
            }
            Self::Pickups => write!(out, "There are {PICKUPS} pickups, so no more were dropped"),
            Self::Shots => write!(out, "There are {SHOTS} laser shots, so no more were fired"),
            Self::Blasts => {
                write!(out, "{BLASTS} blasts went off in one step, so the others waited")
            }
            Self::Growths => {
                write!(out, "Blocks grew in {GROWTHS} places in one step, so the others waited")
            }
            Self::Catches => write!(out, "One catch gave {CATCHES} power-ups, so it gave no more"),
            Self::Blocks => {
                write!(out, "There have been {} blocks, so no more grew", limits::BLOCKS)
            }
            Self::Triggers => write!(
                out,
                "{TRIGGER_CHAIN} triggers in a row set each other off, so the chain was ended"
            ),
            Self::Effects => {
                write!(out, "{RUNNING_EFFECTS} power-ups are running, so the oldest ended early")
            }
        }
    }
}
