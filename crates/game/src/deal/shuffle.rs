//! A seeded order of the numbers below some bound, which takes no memory and cannot repeat.

use rand::RngCore;

const ROUNDS: usize = 10;

/// A Feistel network on the least even number of bits that holds the bound. Any such network is a
/// permutation, and applying it until the result is below the bound keeps it one.
pub(super) struct Shuffle {
    len: u128,
    half_bits: u32,
    keys: [u64; ROUNDS],
}

impl Shuffle {
    /// An order of `0..len`, where `len` is not 0.
    pub fn new(len: u128, random: &mut impl RngCore) -> Self {
        // On fewer bits a network mixes poorly.
        let half_bits = (len.ilog2() + 1).div_ceil(2).max(3);
        Self { len, half_bits, keys: std::array::from_fn(|_| random.next_u64()) }
    }

    pub fn len(&self) -> u128 {
        self.len
    }

    /// The number at `place`, which is below [`len`](Self::len).
    pub fn at(&self, place: u128) -> u128 {
        let mask = u64::MAX >> (64 - self.half_bits);
        let (mut high, mut low) = ((place >> self.half_bits) as u64, place as u64 & mask);
        loop {
            for key in self.keys {
                (high, low) = (low, high ^ (mix(low ^ key) & mask));
            }
            let number = u128::from(high) << self.half_bits | u128::from(low);
            if number < self.len {
                return number;
            }
        }
    }
}

/// The finaliser of SplitMix64. Seeded sets and the split depend on it, so it must never change.
pub(super) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn shuffle(len: u128, seed: u64) -> Shuffle {
        Shuffle::new(len, &mut ChaCha8Rng::seed_from_u64(seed))
    }

    #[test]
    fn every_number_comes_once() {
        for len in [1, 2, 63, 64, 65, 1820] {
            let shuffle = shuffle(len, 1);
            let mut numbers: Vec<u128> = (0..len).map(|place| shuffle.at(place)).collect();
            numbers.sort_unstable();
            assert!(numbers.into_iter().eq(0..len), "{len}");
        }
        assert!(shuffle(u128::MAX, 1).at(0) > u64::MAX.into());
    }

    #[test]
    fn over_many_seeds_each_pair_comes_first_about_equally_often() {
        let mut counts = [[0; 5]; 5];
        for shuffle in (0..20_000).map(|seed| shuffle(5, seed)) {
            counts[shuffle.at(0) as usize][shuffle.at(1) as usize] += 1;
        }
        let fair = counts.as_flattened().iter().filter(|count| (880..1120).contains(*count));
        assert_eq!(fair.count(), 20, "{counts:?}");
    }
}
