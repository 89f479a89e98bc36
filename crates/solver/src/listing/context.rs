//! What surrounds the trees of a value in the flat solutions that use them.
//!
//! Two trees of one class are both kept if each may be the simpler in some solution. The more is
//! known about those solutions, the more often one tree will do.

use make24_expr::Basic;

use super::ends;
use super::order::Place;
use super::tree::{MARKS, Tree};

#[derive(Clone, Copy)]
pub(crate) struct Context {
    /// The kinds of operator that the rest of a solution is sure to have, as in a tree's traits.
    kinds: u16,
    /// The first and the last place of the members that may follow a product, and a sum.
    followers: [(Place, Place); 2],
}

impl Context {
    /// That of trees which may stand anywhere.
    pub const ANY: Self = Self { kinds: 0, followers: [(Place::FIRST, Place::NOWHERE); 2] };
    /// That of trees which no solution uses.
    pub const NONE: Self = Self { kinds: u16::MAX, followers: [(Place::NOWHERE, Place::FIRST); 2] };

    pub fn is_used(&self) -> bool {
        self.kinds != u16::MAX
    }

    /// Notes a use as an operand of `op`, in a step whose own context is `outer`.
    #[inline(always)]
    pub fn add_use(&mut self, op: Basic, outer: &Self) {
        self.kinds &= outer.kinds | 1 << op as u8;
    }

    /// The same for the left operand, to which `op` appends a member at `place`.
    #[inline(always)]
    pub fn add_chain_use(&mut self, op: Basic, place: Place, outer: &Self) {
        let (first, last) = &mut self.followers[ends::chain(op)];
        (*first, *last) = (place.min(*first), place.max(*last));
        self.add_use(op, outer);
    }

    /// Whether `a` brings no kind of operator into a solution that `b` does not.
    #[inline(always)]
    pub(super) fn adds_no_kind(&self, a: &Tree, b: &Tree) -> bool {
        a.traits & !(b.traits | self.kinds | MARKS) == 0
    }

    /// Whether each member that is in order after `b` is so after `a`, which is kin to it.
    #[inline(always)]
    pub(super) fn takes_members(&self, a: &Tree, b: &Tree) -> bool {
        let (first, last) = self.followers[usize::from(b.is_kin(Basic::Add as u8))];
        (a.tail <= b.tail.max(first)) | (b.tail > last)
    }

    /// Whether a `chain` worth more than 1 is sure to be simpler with a factor worth 1 than with
    /// such a divisor.
    ///
    /// The factor brings no new kind of operator. Among whole factors, its step repeats a value no
    /// greater than the divisor's does, and `*` wins a tie with `/`.
    #[inline(always)]
    pub(super) fn prefers_factor(&self, chain: &Tree) -> bool {
        let multiplies = (chain.traits | self.kinds) & 1 << Basic::Mul as u8 != 0;
        multiplies & (chain.op != Basic::Div as u8) & !chain.has_fraction()
    }
}
