//! Which whole numbers of a range a hand makes, in one forward pass that stores none of its values.

use frac_core::search::Exact;
use multiversion::multiversion;

use super::build::BLOCK;
use super::search::Search;
use super::ways::each_way;
use crate::hand::Subset;
use crate::{GaveUp, Ops};

impl<N: Exact> Search<'_, N> {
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
