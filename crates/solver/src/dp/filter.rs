//! A Bloom filter of the values that some cards make. Nearly all look-ups miss, and they end here.

use std::hint::select_unpredictable;

use frac_core::search::Number;

use super::vector::{is_light, vectorised};
use super::ways::{ADD, SUB_KNOWN, SUB_OTHER, WayMask, each_way};
use crate::{Rules, Sign};

/// The words of a filter, a power of two of them. A value sets three bits of one word, the same
/// ones as its negative.
#[derive(Clone, Copy)]
pub(super) struct Filter<'a>(pub &'a [u64]);

/// The first of `knowns` that may make `target` with some value of the filter, and in which `ways`.
#[inline(always)]
pub(super) fn first_partner<N: Number>(
    filter: Filter<'_>,
    knowns: &[N],
    target: &N,
    ways: WayMask,
) -> Option<(usize, WayMask)> {
    vectorised::<N, _>(
        #[inline(always)]
        || {
            let last = filter.0.len().checked_sub(1)?;
            for (place, known) in knowns.iter().enumerate() {
                let hits = filter.hits(last, known, target) & ways;
                if hits != 0 {
                    return Some((place, hits));
                }
            }
            None
        },
    )
}

/// Passes on each such partner.
#[inline(always)]
pub(super) fn each_partner<N: Number>(
    filter: Filter<'_>,
    knowns: &[N],
    target: &N,
    ways: WayMask,
    mut take: impl FnMut(&N, WayMask),
) {
    vectorised::<N, _>(
        #[inline(always)]
        move || {
            let (Some(last), target) = (filter.0.len().checked_sub(1), target.clone()) else {
                return;
            };
            for known in knowns {
                let hits = filter.hits(last, known, &target) & ways;
                if hits != 0 {
                    take(known, hits);
                }
            }
        },
    )
}

/// Adds what `known` makes with each of `others`.
#[inline(never)]
pub(super) fn add_results<N: Number>(words: &mut [u64], rules: Rules, known: &N, others: &[N]) {
    // Signs do not show in a filter, so one subtraction stands for both. The usual rules are passed
    // as a constant, which compiles their tests away.
    vectorised::<N, _>(
        #[inline(always)]
        || match (Rules { sign: Sign::Any, ..rules }) {
            Rules::CLASSIC if const { is_light::<N>() } => {
                add_legal_results(words, Rules::CLASSIC, known, others)
            }
            rules => add_legal_results(words, rules, known, others),
        },
    );
}

#[inline(always)]
fn add_legal_results<N: Number>(words: &mut [u64], rules: Rules, known: &N, others: &[N]) {
    let (Some(last), known) = (words.len().checked_sub(1), &known.clone()) else { return };
    for other in others {
        each_way!(way => {
            if way != SUB_KNOWN {
                let (value, is_legal) = way.result(rules, known, other);
                let (word, bits) = locate(&value, last);
                words[word] |= select_unpredictable(is_legal, bits, 0);
            }
        });
    }
}

#[inline]
pub(super) fn add<N: Number>(words: &mut [u64], value: &N) {
    let (word, bits) = locate(value, words.len() - 1);
    words[word] |= bits;
}

impl Filter<'_> {
    /// The ways in which `known` may make `target` with a value of the filter, which ends at `last`.
    #[inline(always)]
    fn hits<N: Number>(self, last: usize, known: &N, target: &N) -> WayMask {
        let mut hits = 0;
        each_way!(way => {
            if way != SUB_OTHER {
                let (word, bits) = locate(&way.needed(known, target), last);
                let hit = self.0[word] & bits == bits;
                // These two ways need values of the same size.
                hits |= way.bit_if(hit) | SUB_OTHER.bit_if(hit && way == ADD);
            }
        });
        hits
    }

    /// About how many values the filter holds.
    pub fn count(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum::<u64>().div_ceil(3)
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
fn locate<N: Number>(value: &N, last: usize) -> (usize, u64) {
    let hash = value.fingerprint();
    let bits = 1 << (hash & 63) | 1 << (hash >> 6 & 63) | 1 << (hash >> 12 & 63);
    ((hash >> 32) as usize & last, bits)
}
