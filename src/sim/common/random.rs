//! SplitMix64 (Steele, Lea and Flood, 2014). It is part of the physics: replays depend on it.

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u64 {
        let mut bits = self.0.wrapping_add(GOLDEN_GAMMA);
        self.0 = bits;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// From 0 up to, but not including, 1.
    pub fn share(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.share()
    }

    /// A stream that depends on this one and on `key`. Chained, it also serves as a hash.
    #[must_use]
    pub fn keyed(self, key: u64) -> Self {
        Self(Self(self.0 ^ key).bits())
    }

    #[must_use]
    pub fn keyed_by_numbers(self, numbers: &[f64]) -> Self {
        // Adding zero turns -0 into 0.
        numbers.iter().fold(self, |stream, number| stream.keyed((number + 0.0).to_bits()))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_published_sequence() {
        let mut random = super::Random(1_234_567);
        let published =
            [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423];
        assert_eq!(published.map(|_| random.bits()), published);
    }
}
