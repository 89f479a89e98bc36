//! The forward pass over all that a hand makes, which stores nothing for the hand itself.

use frac_core::search::Exact;
use multiversion::multiversion;

use super::build::{BLOCK, combine};
use super::search::Search;
use super::ways::each_way;
use crate::hand::{Subset, single};
use crate::{GaveUp, Ops};

impl<N: Exact> Search<'_, N> {
    /// Passes on every value that `subset` makes, most of them more than once. `take` returns the
    /// bytes that it holds.
    pub fn each_value(
        &mut self,
        subset: Subset,
        mut take: impl FnMut(N) -> usize,
    ) -> Result<(), GaveUp> {
        if let Some(place) = single(subset) {
            take(self.cards[place].clone());
        }
        let (rules, mut held) = (self.rules, 0);
        self.each_block(subset, |known, others| {
            others
                .iter()
                .for_each(|other| combine(rules, known, other, |value| held = take(value)));
            held
        })
    }

    /// Sets `marks[i]` where a last step over `subset` makes `start + i`, whether or not the rules
    /// permit that value. The last mark takes all the other results.
    pub fn mark(&mut self, subset: Subset, start: i32, marks: &mut [bool]) -> Result<(), GaveUp> {
        let ops = self.rules.ops;
        self.each_block(subset, |known, others| {
            mark_block(ops, known, others, start, marks);
            0
        })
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
