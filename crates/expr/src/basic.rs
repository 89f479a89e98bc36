//! The four operators, on any number type of the search.

use frac_core::search::Number;

use crate::Op;

/// One of `+ - * /`. Unlike [`Op`], this set never grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Basic {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
}

impl Basic {
    /// The four operators.
    pub const ALL: [Self; 4] = [Self::Add, Self::Sub, Self::Mul, Self::Div];

    /// The same operator among all of them.
    #[inline(always)]
    pub const fn op(self) -> Op {
        match self {
            Self::Add => Op::Add,
            Self::Sub => Op::Sub,
            Self::Mul => Op::Mul,
            Self::Div => Op::Div,
        }
    }

    /// `left op right`, or `None` for a division by zero.
    #[inline]
    pub fn apply<N: Number>(self, left: &N, right: &N) -> Option<N> {
        (self != Self::Div || !right.is_zero()).then(|| self.apply_unchecked(left, right))
    }

    /// `left op right`, where a division by zero gives a meaningless value.
    #[doc(hidden)]
    #[inline(always)]
    pub fn apply_unchecked<N: Number>(self, left: &N, right: &N) -> N {
        match self {
            Self::Add => left.plus(right),
            Self::Sub => left.minus(right),
            Self::Mul => left.times(right),
            Self::Div => left.over(right),
        }
    }

    /// Whether this is `+` or `*`.
    #[inline]
    pub const fn is_commutative(self) -> bool {
        self.op().is_commutative()
    }

    /// Whether this is `+` or `-`, which bind less tightly than the other two.
    #[inline]
    pub const fn is_additive(self) -> bool {
        self.op().is_additive()
    }
}

impl From<Basic> for Op {
    #[inline(always)]
    fn from(basic: Basic) -> Self {
        basic.op()
    }
}
