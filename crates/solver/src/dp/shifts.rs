//! A range of targets from [`Wholes`]. Adding a known value to a whole side is a shift of its bits,
//! and the other ways visit only the values that can land in range.

use std::hint::black_box;

use frac_core::search::{Number, Quick};
use make24_expr::Basic;

use super::crew::Threads;
use super::search::Search;
use super::vector::vectorised;
use super::wholes::{Bits, Collector, LOW, MARGIN, Wholes, ones, widened};
use crate::{GaveUp, Ops};

/// The words that are shifted at a time.
const BLOCK: usize = MARGIN - 1;

/// The targets made so far, among the whole numbers from 0 to a little past `end`.
struct Made {
    start: u64,
    end: u64,
    /// A power of two of them.
    blocks: Vec<[u64; BLOCK]>,
    /// The same for targets that come one by one, which would queue up on a shared word. The one
    /// after `end` takes the misses.
    flags: Vec<u8>,
}

impl Search<'_, Quick> {
    /// The whole numbers from `start` to `end` that the hand makes, under rules of whole steps.
    pub fn wholes_in(
        &mut self,
        start: u64,
        end: u64,
        any_subset: bool,
    ) -> Result<Vec<i64>, GaveUp> {
        let (hand, ops) = (self.hand, self.rules.ops);
        if self.threads != Threads::ONE && hand.len() > 8 {
            for size in 6..hand.len() as u32 {
                let parts: Vec<_> = hand.parts(hand.all(), size).collect();
                self.spread::<()>((parts.len(), 0), |_| false, &|search, number| {
                    search.with_wholes(parts[number], any_subset).map(|_| None)
                })?;
            }
        }
        let sides = self.whole_sides(hand.all(), any_subset)?;
        let blocks = ((end as usize + 1) / (64 * BLOCK) + 1).next_power_of_two();
        let held = self.store.memory() + 10 * 64 * BLOCK * blocks;
        self.meter.hold(held)?;
        let mut made = Made {
            start,
            end,
            blocks: vec![[0; BLOCK]; blocks],
            flags: vec![0; 64 * BLOCK * blocks],
        };
        // In a table, the sides that lack one card were last read many hands ago. Touching them all
        // first lets the waits for memory overlap.
        let largest = sides.iter().take(hand.len()).map(|it| self.store.wholes(it[1], any_subset));
        black_box(largest.flat_map(|it| it.sorted.iter().step_by(16)).fold(0, |a, b| a ^ b));
        for notes in sides {
            let [small, large] = notes.map(|note| self.store.wholes(note, any_subset));
            self.meter.charge(small.sorted.len() as u64 * (2 + large.sorted.len() as u64 / 32))?;
            vectorised::<Quick, _>(
                #[inline(always)]
                || made.join(ops, small, large, any_subset),
            );
            for (side, other) in [(small, large), (large, small)] {
                if side.great.is_empty() {
                    continue;
                }
                self.meter.charge(side.great.len() as u64 * other.count())?;
                self.meter.hold(held + 64 * other.count() as usize)?;
                made.join_great(ops, &side.great, other);
            }
        }
        if self.rules.permits(&Quick::from_frac(&0.into())).is_err() {
            made.blocks[0][0] &= !1;
            made.flags[0] = 0;
        }
        let lone_cards = self.cards.iter().filter(|_| any_subset || hand.len() == 1);
        lone_cards.filter_map(Quick::to_whole).for_each(|card| made.set(card as u64));
        Ok(made.finish())
    }
}

impl Made {
    /// Marks what the two sides make together and, with `also_alone`, each of their own values.
    ///
    /// A flat sum can end in any term that it subtracts or, with none, in its shortest term. So the
    /// small side need only be a single term, unless the large one is taken from it. Products are alike.
    #[inline(always)]
    fn join(&mut self, ops: Ops, small: &Wholes, large: &Wholes, also_alone: bool) {
        let (start, end) = (self.start, self.end);
        let (adds, subtracts) = (ops.contains(Basic::Add), ops.contains(Basic::Sub));
        let has_high = large.sorted.last().is_some_and(|&it| u64::from(it) >= LOW);
        for side in [small, large].into_iter().filter(|_| also_alone) {
            self.shift(&side.low, 0);
            if end >= LOW {
                self.each(side.between(LOW, end), |it| it);
            }
        }
        let [terms, factors] = small.members();
        let high = |least: u64, most| large.between(least.max(LOW), most);
        for known in widened(terms) {
            if adds && known <= end {
                self.shift(&large.low, known as i64);
            }
            if adds && known + LOW <= end {
                self.each(high(start.saturating_sub(known), end - known), |it| it + known);
            }
            if subtracts {
                self.shift(&large.low, -(known as i64));
            }
            if subtracts && known + end >= LOW && has_high {
                self.each(high(known + start, known + end), |it| it - known);
            }
        }
        for known in widened(&small.sorted).rev().take_while(|&it| subtracts && it >= start) {
            self.shift(&large.reversed, known as i64 - (LOW as i64 - 1));
            if known >= start + LOW && has_high {
                self.each(high(known.saturating_sub(end), known - start), |it| known - it);
            }
        }
        // A factor or a divisor of 1 gives only what the other side makes alone.
        let is_idle = |it: u64| also_alone && it == 1;
        if ops.contains(Basic::Mul) {
            let flags = &mut self.flags[..=end as usize];
            for known in widened(factors).filter(|&it| !is_idle(it)) {
                for other in widened(&large.sorted) {
                    let product = usize::try_from(known * other).unwrap_or(usize::MAX);
                    let Some(flag) = flags.get_mut(product) else { break };
                    *flag = 1;
                }
            }
        }
        if ops.contains(Basic::Div) {
            for (dividends, divisors) in [(&large.sorted, factors), (&small.sorted, &large.sorted)]
            {
                if dividends.first() == Some(&0) && divisors.last() > Some(&0) {
                    self.set(0);
                }
                let greatest = widened(dividends).next_back().unwrap_or(0);
                let useful =
                    widened(divisors).take_while(|it| it.saturating_mul(start.max(1)) <= greatest);
                for divisor in useful.filter(|&it| it != 0 && !is_idle(it)) {
                    self.divide(dividends, divisor);
                }
            }
        }
    }

    /// Marks what the few `great` values of one side make with the `other`, a pair at a time.
    fn join_great(&mut self, ops: Ops, great: &[u64], other: &Wholes) {
        let mut collector = Collector::new(self.end as usize / 64 + 1);
        for &known in great {
            collector.join(ops, known, other);
            collector.past.clear();
        }
        self.blocks
            .as_flattened_mut()
            .iter_mut()
            .zip(collector.words)
            .for_each(|(word, more)| *word |= more);
    }

    /// Marks the whole quotients of at least 1.
    #[inline(always)]
    fn divide(&mut self, dividends: &[u32], divisor: u64) {
        let least = divisor * self.start.max(1);
        let from_the_top = widened(dividends).rev().take_while(|&it| it >= least);
        let (flags, end) = (&mut self.flags[..], self.end);
        let Some(last) = flags.len().checked_sub(1) else { return };
        // Multiplying by the inverse of the odd part modulo 2^64, and rotating the twos away, gives
        // the quotient of a multiple. Any other number gives more than 2^64 / divisor. That is past
        // the range, as the divisor times a dividend no less than it is below 2^53.
        let twos = divisor.trailing_zeros();
        let odd = divisor >> twos;
        let refine = |it: u64, _| it.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(it)));
        let inverse = (0..4).fold((3 * odd) ^ 2, refine);
        for dividend in from_the_top {
            let quotient = dividend.wrapping_mul(inverse).rotate_right(twos);
            flags[quotient as usize & last] |= u8::from(quotient <= end);
        }
    }

    /// Marks each place of `bits` plus `by`.
    #[inline(always)]
    fn shift(&mut self, bits: &Bits, by: i64) {
        const BITS_IN_BLOCK: i64 = 64 * BLOCK as i64;
        let first = by.div_euclid(BITS_IN_BLOCK).max(0);
        for number in first..self.blocks.len() as i64 {
            let from = number * BITS_IN_BLOCK - by;
            if from >= LOW as i64 {
                return;
            }
            let (word, bit) = ((MARGIN as i64 + from.div_euclid(64)) as usize, from.rem_euclid(64));
            let (source, block) = (&bits[word..=word + BLOCK], &mut self.blocks[number as usize]);
            let mut shifted = [0; BLOCK];
            for i in 0..BLOCK {
                shifted[i] = source[i] >> bit | source[i + 1] << 1 << (63 - bit);
            }
            for i in 0..BLOCK {
                block[i] |= shifted[i];
            }
        }
    }

    #[inline(always)]
    fn each(&mut self, values: &[u32], result: impl Fn(u64) -> u64) {
        let (flags, miss) = (&mut self.flags[..], self.end + 1);
        widened(values).for_each(|it| flags[result(it).min(miss) as usize] = 1);
    }

    #[inline(always)]
    fn set(&mut self, whole: u64) {
        self.flags[whole.min(self.end + 1) as usize] = 1;
    }

    fn finish(mut self) -> Vec<i64> {
        let words = self.blocks.as_flattened_mut();
        for (word, flags) in words.iter_mut().zip(self.flags.as_chunks::<64>().0) {
            for (eight, shift) in flags.as_chunks().0.iter().zip((0..).step_by(8)) {
                // The product gathers the lowest bit of each byte in its top byte.
                *word |=
                    u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56 << shift;
            }
        }
        let (start, end) = (self.start as usize, self.end as usize);
        words[..start / 64].fill(0);
        words[start / 64] &= u64::MAX << (start % 64);
        words[end / 64] &= u64::MAX >> (63 - end % 64);
        ones(&words[..=end / 64], 0).into_iter().map(i64::from).collect()
    }
}
