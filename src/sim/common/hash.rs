use super::random::Random;

/// Tells apart the things in a hash. The numbers are part of the physics version.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tag {
    Paddle = 1,
    Ball = 2,
    Debris = 3,
    Pickup = 4,
    Shot = 5,
    Timer = 6,
    Fuse = 7,
    Group = 8,
    Trigger = 9,
    Combo = 10,
}

/// The hash of a world, to which each subject adds its state in turn.
#[derive(Debug)]
pub(crate) struct StateHash(Random);

impl StateHash {
    pub fn new() -> Self {
        Self(Random(0))
    }

    pub fn add_bits(&mut self, bits: u64) {
        self.0 = self.0.keyed(bits);
    }

    pub fn add(&mut self, tag: Tag, numbers: &[f64]) {
        self.0 = self.0.keyed(tag as u64).keyed_by_numbers(numbers);
    }

    pub fn finish(self) -> u64 {
        self.0.0
    }
}
