//! Sets of operators.

use std::fmt;
use std::str::FromStr;

use make24_expr::Op;

/// A set of operators, written like `+-*/`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ops(u8);

/// A text that is not a set of operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one or more of the operators + - * /")]
pub struct ParseOpsError;

impl Ops {
    /// All four operators.
    pub const ALL: Self = Self(0b1111);

    /// Whether `op` is in the set.
    #[inline]
    pub const fn contains(self, op: Op) -> bool {
        self.0 >> op as u8 & 1 == 1
    }

    /// The operators in the set.
    pub fn iter(self) -> impl Iterator<Item = Op> {
        Op::ALL.into_iter().filter(move |&op| self.contains(op))
    }

    /// The subsets that hold `count` operators.
    pub(crate) fn subsets(self, count: u32) -> impl Iterator<Item = Self> {
        (0..=self.0).filter(move |bits| bits & !self.0 == 0 && bits.count_ones() == count).map(Self)
    }
}

impl FromIterator<Op> for Ops {
    fn from_iter<I: IntoIterator<Item = Op>>(ops: I) -> Self {
        Self(ops.into_iter().fold(0, |bits, op| bits | 1 << op as u8))
    }
}

/// Reads `+-*/` in any order. It also takes `×`, `x`, `÷` and `−`, and skips spaces and commas.
impl FromStr for Ops {
    type Err = ParseOpsError;

    fn from_str(text: &str) -> Result<Self, ParseOpsError> {
        let read = |symbol| match symbol {
            '×' | 'x' | 'X' => Some(Op::Mul),
            '÷' => Some(Op::Div),
            '−' => Some(Op::Sub),
            _ => Op::from_symbol(symbol),
        };
        let symbols = text.chars().filter(|&symbol| symbol != ',' && !symbol.is_whitespace());
        symbols.map(read).collect::<Option<Self>>().filter(|ops| ops.0 != 0).ok_or(ParseOpsError)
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
