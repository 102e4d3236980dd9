//! What every subject uses: the step under way, its events, the caps and the random generator.

mod ball_id;
pub(crate) mod caps;
mod clock;
mod event;
mod hash;
mod input;
pub(crate) mod random;
mod scratch;
mod step;

pub use ball_id::BallId;
pub use caps::Cap;
pub(crate) use clock::Clock;
pub use event::{Event, EventKind, Surface};
pub(crate) use hash::{StateHash, Tag};
pub use input::Input;
pub(crate) use scratch::Scratch;
pub(crate) use step::Step;

/// The memory that a list has reserved.
pub(crate) fn bytes_of<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
