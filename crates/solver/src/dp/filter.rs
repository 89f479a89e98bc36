//! A Bloom filter of the values that some cards make. Nearly all look-ups miss, and they end here.

use frac_core::search::Number;

use super::ways::{WayMask, each_way};

/// The words of a filter, a power of two of them. A value sets three bits of one word.
#[derive(Clone, Copy)]
pub(super) struct Filter<'a>(pub &'a [u64]);

impl Filter<'_> {
    /// The ways in which `known` and some value of the filter may make `target`.
    #[inline(always)]
    pub fn partners<N: Number>(self, known: &N, target: &N) -> WayMask {
        let mut mask = 0;
        each_way!(way => {
            let (word, bits) = locate(&way.needed(known, target), self.0.len());
            mask |= way.bit_if(self.0.get(word).is_some_and(|word| word & bits == bits));
        });
        mask
    }

    /// About how many values the filter holds.
    pub fn count(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum::<u64>().div_ceil(3)
    }
}

/// Adds `value` if `wanted`. It has no branch, as `wanted` is hard to predict.
#[inline(always)]
pub(super) fn add<N: Number>(words: &mut [u64], value: &N, wanted: bool) {
    let (word, bits) = locate(value, words.len());
    if let Some(word) = words.get_mut(word) {
        *word |= bits & u64::from(wanted).wrapping_neg();
    }
}

/// Halves a filter until it has about one value a word, where 1 look-up in 2,000 is a false hit.
pub(super) fn compact(words: &mut Vec<u64>) {
    let length = (Filter(words).count() as usize * 3 / 4).next_power_of_two();
    while words.len() > length {
        let half = words.len() / 2;
        let (low, high) = words.split_at_mut(half);
        low.iter_mut().zip(high).for_each(|(low, high)| *low |= *high);
        words.truncate(half);
    }
}

#[inline(always)]
fn locate<N: Number>(value: &N, words: usize) -> (usize, u64) {
    let hash = value.fingerprint();
    let bits = 1 << (hash & 63) | 1 << (hash >> 6 & 63) | 1 << (hash >> 12 & 63);
    ((hash >> 32) as usize & words.wrapping_sub(1), bits)
}
