//! Sets of operators.

use std::fmt;
use std::str::FromStr;

use make24_expr::{Basic, Op};

/// A set of operators. As text it is some of `+-*/`; the wider ones have words of their own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ops(u16);

/// A text that is not a set of operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected one or more of + - * /, each once; --powers, --factorials and --roots allow others"
)]
pub struct ParseOpsError;

impl Ops {
    /// `+ - * /`.
    pub const BASIC: Self = Self(0b1111);

    /// Whether `op` is in the set.
    #[inline(always)]
    pub fn contains(self, op: impl Into<Op>) -> bool {
        self.0 >> op.into() as u8 & 1 == 1
    }

    /// The set with or without `op`.
    #[must_use]
    pub const fn with(self, op: Op, is_in: bool) -> Self {
        Self(self.0 & !(1 << op as u8) | (is_in as u16) << op as u8)
    }

    /// The operators in the set.
    pub fn iter(self) -> impl Iterator<Item = Op> {
        Op::ALL.iter().copied().filter(move |&op| self.contains(op))
    }

    /// Those of `+ - * /` that are in the set.
    pub fn basic(self) -> impl Iterator<Item = Basic> {
        Basic::ALL.into_iter().filter(move |&op| self.contains(op))
    }

    /// The same, as a set.
    #[inline]
    pub(crate) const fn without_wider(self) -> Self {
        Self(self.0 & Self::BASIC.0)
    }

    /// Whether the set holds any operator but `+ - * /`.
    #[inline]
    pub const fn is_wide(self) -> bool {
        self.0 & !Self::BASIC.0 != 0
    }

    /// Whether the set has neither `*` nor `/`.
    #[inline]
    pub(crate) fn only_adds(self) -> bool {
        !self.contains(Op::Mul) && !self.contains(Op::Div)
    }

    /// Whether those of `+ - * /` that are in the set make only sums, or only products.
    pub(crate) fn is_one_chain(self) -> bool {
        self.only_adds() || !self.contains(Op::Add) && !self.contains(Op::Sub)
    }

    /// The subsets that hold `count` operators.
    pub(crate) fn subsets(self, count: u32) -> impl Iterator<Item = Self> {
        (0..=self.0).filter(move |bits| bits & !self.0 == 0 && bits.count_ones() == count).map(Self)
    }
}

impl<T: Into<Op>> FromIterator<T> for Ops {
    fn from_iter<I: IntoIterator<Item = T>>(ops: I) -> Self {
        ops.into_iter().fold(Self(0), |set, op| set.with(op.into(), true))
    }
}

/// Reads `+-*/` in any order. It also takes `×`, `x`, `÷` and `−`, and skips spaces and commas.
impl FromStr for Ops {
    type Err = ParseOpsError;

    fn from_str(text: &str) -> Result<Self, ParseOpsError> {
        let add = |set: Self, symbol| {
            let op = match symbol {
                '+' => Op::Add,
                '-' | '−' => Op::Sub,
                '*' | '×' | 'x' | 'X' => Op::Mul,
                '/' | '÷' => Op::Div,
                _ => return None,
            };
            // Twice over, `**` and `//` are other operators.
            (!set.contains(op)).then(|| set.with(op, true))
        };
        let mut symbols = text.chars().filter(|&symbol| symbol != ',' && !symbol.is_whitespace());
        symbols.try_fold(Self(0), add).filter(|ops| ops.0 != 0).ok_or(ParseOpsError)
    }
}

impl fmt::Display for Ops {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|op| write!(formatter, "{op}"))
    }
}

impl fmt::Debug for Ops {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
