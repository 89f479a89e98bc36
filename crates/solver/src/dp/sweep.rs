//! The forward pass over all that a hand makes, which stores nothing for the hand itself.

use frac_core::search::Exact;
use multiversion::multiversion;

use super::search::Search;
use super::ways::each_way;
use crate::hand::{Subset, single};
use crate::{GaveUp, Ops};

/// How many values of a large side are taken at a time.
const BLOCK: usize = 256;

impl<N: Exact> Search<'_, N> {
    /// Passes on every value that `subset` makes, most of them more than once.
    pub fn each_value(&mut self, subset: Subset, mut take: impl FnMut(N)) -> Result<(), GaveUp> {
        if let Some(place) = single(subset) {
            take(self.cards[place].clone());
        }
        let rules = self.rules;
        self.each_block(subset, |known, others| {
            others.iter().for_each(|other| super::build::combine(rules, known, other, &mut take));
        })
    }

    /// Sets `marks[i]` where a last step over `subset` makes `start + i`, whether or not the rules
    /// permit that value. The last mark takes all the other results.
    pub fn mark(&mut self, subset: Subset, start: i32, marks: &mut [bool]) -> Result<(), GaveUp> {
        let ops = self.rules.ops;
        self.each_block(subset, |known, others| mark_block(ops, known, others, start, marks))
    }

    fn each_block(&mut self, subset: Subset, mut take: impl FnMut(&N, &[N])) -> Result<(), GaveUp> {
        for split in self.hand.splits(subset) {
            let (small, large) = (self.built(split.small)?, self.built(split.large)?);
            for others in self.store.values(large).chunks(BLOCK) {
                for known in self.store.values(small) {
                    self.meter.charge(others.len() as u64 * N::COST)?;
                    take(known, others);
                }
            }
        }
        Ok(())
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn mark_block<N: Exact>(ops: Ops, known: &N, others: &[N], start: i32, marks: &mut [bool]) {
    let length = marks.len() as u32 - 1;
    let mut offsets = [0; BLOCK];
    each_way!(way => {
        if ops.contains(way.op) {
            for (offset, other) in offsets.iter_mut().zip(others) {
                let (left, right) = way.order(known, other);
                *offset = way.op.apply(left, right).map_or(length, |it| it.offset(start, length));
            }
            for &offset in &offsets[..others.len()] {
                marks[offset as usize] = true;
            }
        }
    });
}
