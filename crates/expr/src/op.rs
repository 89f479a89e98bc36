//! The four operators.

use std::fmt;

use frac_core::search::Number;

/// A binary operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
}

impl Op {
    /// The four operators.
    pub const ALL: [Self; 4] = [Self::Add, Self::Sub, Self::Mul, Self::Div];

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

    /// The ASCII symbol.
    pub const fn symbol(self) -> char {
        match self {
            Self::Add => '+',
            Self::Sub => '-',
            Self::Mul => '*',
            Self::Div => '/',
        }
    }

    /// The symbol of school books.
    pub const fn unicode_symbol(self) -> char {
        match self {
            Self::Add => '+',
            Self::Sub => '−',
            Self::Mul => '×',
            Self::Div => '÷',
        }
    }

    /// The operator with this ASCII symbol.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|op| op.symbol() == symbol)
    }

    /// Whether this is `+` or `*`.
    #[inline]
    pub const fn is_commutative(self) -> bool {
        matches!(self, Self::Add | Self::Mul)
    }

    /// Whether this is `+` or `-`, which bind less tightly than the other two.
    #[inline]
    pub const fn is_additive(self) -> bool {
        matches!(self, Self::Add | Self::Sub)
    }

    /// Whether the left and the right operand need brackets, given the last operator of each.
    ///
    /// `a + (b + c)` keeps its brackets: without them it would be read as other steps.
    #[inline]
    pub const fn brackets(self, left: Option<Self>, right: Option<Self>) -> (bool, bool) {
        let own = Self::binding(Some(self));
        (Self::binding(left) < own, Self::binding(right) <= own)
    }

    const fn binding(op: Option<Self>) -> u8 {
        match op {
            Some(Self::Add | Self::Sub) => 0,
            Some(Self::Mul | Self::Div) => 1,
            None => 2,
        }
    }
}

impl fmt::Display for Op {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(formatter)
    }
}
