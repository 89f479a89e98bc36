//! The six ways to combine two values, forward and backward.

use frac_core::search::Number;
use make24_expr::Basic;

use crate::{Ops, Rules};

/// An operator, and the side of it that the known value stands on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Way {
    pub op: Basic,
    known_is_left: bool,
    place: u8,
}

/// Some of the [`WAYS`], a bit for each.
pub(super) type WayMask = u32;

/// In the order of search: the ways that leave a smaller value to make come first.
pub(super) const WAYS: [Way; 6] = [MUL, ADD, SUB_OTHER, SUB_KNOWN, DIV_OTHER, DIV_KNOWN];

pub(super) const MUL: Way = Way { op: Basic::Mul, known_is_left: true, place: 0 };
pub(super) const ADD: Way = Way { op: Basic::Add, known_is_left: true, place: 1 };
pub(super) const SUB_OTHER: Way = Way { op: Basic::Sub, known_is_left: true, place: 2 };
pub(super) const SUB_KNOWN: Way = Way { op: Basic::Sub, known_is_left: false, place: 3 };
const DIV_OTHER: Way = Way { op: Basic::Div, known_is_left: true, place: 4 };
const DIV_KNOWN: Way = Way { op: Basic::Div, known_is_left: false, place: 5 };

/// Runs a block once for each way, in a function that is generic over `N`. Where that arithmetic is
/// quick, the loop is unrolled, so that each copy is compiled for its own operator.
macro_rules! each_way {
    ($way:ident => $body:block) => {
        if const { N::COST <= 2 } {
            $crate::dp::ways::each_way!(@ $way $body 0 1 2 3 4 5)
        } else {
            $crate::dp::ways::WAYS.map(|$way| $body)
        }
    };
    (@ $way:ident $body:block $($index:literal)*) => {
        [$({
            let $way = $crate::dp::ways::WAYS[$index];
            $body
        }),*]
    };
}
pub(super) use each_way;

impl Way {
    /// The ways whose operator is among `ops`.
    pub fn mask(ops: Ops) -> WayMask {
        WAYS.iter().map(|way| way.bit_if(ops.contains(way.op))).sum()
    }

    /// The ways whose operator is among `ops`, in order.
    pub fn all(ops: Ops) -> impl Iterator<Item = Self> {
        WAYS.into_iter().filter(move |way| ops.contains(way.op))
    }

    /// The place in [`WAYS`].
    pub const fn place(self) -> usize {
        self.place as usize
    }

    #[inline(always)]
    pub fn is_known_left(self) -> bool {
        self.known_is_left
    }

    #[inline(always)]
    pub fn bit_if(self, wanted: bool) -> WayMask {
        WayMask::from(wanted) << self.place
    }

    /// The two operands as they are written.
    #[inline(always)]
    pub fn order<T>(self, known: T, other: T) -> (T, T) {
        if self.known_is_left { (known, other) } else { (other, known) }
    }

    /// The result of this step. It means something only where the step is legal.
    #[inline(always)]
    pub fn apply<N: Number>(self, known: &N, other: &N) -> N {
        let (left, right) = self.order(known, other);
        self.op.apply_unchecked(left, right)
    }

    /// The result of this step, and whether it is legal.
    #[inline(always)]
    pub fn result<N: Number>(self, rules: Rules, known: &N, other: &N) -> (N, bool) {
        let (left, right) = self.order(known, other);
        let (value, fault) = rules.judge(self.op, left, right);
        (value, !fault.any())
    }

    /// The other operand that makes `target`. It means something only where [`Self::inverts`].
    #[inline(always)]
    pub fn needed<N: Number>(self, known: &N, target: &N) -> N {
        match (self.op, self.known_is_left) {
            (Basic::Add, _) => target.minus(known),
            (Basic::Sub, true) => known.minus(target),
            (Basic::Sub, false) => target.plus(known),
            (Basic::Mul, _) => target.over(known),
            (Basic::Div, true) => known.over(target),
            (Basic::Div, false) => target.times(known),
        }
    }

    /// Whether exactly one other operand makes `target`.
    #[inline(always)]
    pub fn inverts<N: Number>(self, known: &N, target: &N) -> bool {
        let divides_known = self.op == Basic::Div && self.known_is_left;
        self.op.is_additive() | !(known.is_zero() | (divides_known & target.is_zero()))
    }

    /// Whether a known zero makes zero whatever the other operand is, as in `0 * x` and `0 / x`.
    #[inline(always)]
    pub fn absorbs(self) -> bool {
        self.known_is_left && !self.op.is_additive()
    }

    /// Whether every other operand that is legal makes `target`.
    #[inline(always)]
    pub fn takes_any<N: Number>(self, known: &N, target: &N) -> bool {
        self.absorbs() && known.is_zero() && target.is_zero()
    }
}
