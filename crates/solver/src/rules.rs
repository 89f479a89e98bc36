//! House rules, and the one place that says whether a step is legal.

use std::fmt;
use std::str::FromStr;

use frac_core::Frac;
use frac_core::search::Number;
use make24_expr::Op;

/// What a solution may do. The rules govern the results of steps, never the cards themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The operators that may be used.
    pub ops: Ops,
    /// Whether a step may make a fraction.
    pub fractions: bool,
    /// The signs that a step may make.
    pub sign: Sign,
    /// Whether cards may be left unused.
    pub any_subset: bool,
}

/// The signs that a step may make, from the loosest rule to the strictest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    /// Any number.
    Any,
    /// Zero or more.
    NotNegative,
    /// More than zero.
    Positive,
}

/// Why a step is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalStep {
    /// The operator is not among those allowed.
    #[error("{0} is not allowed")]
    Operator(Op),
    /// The step divides by zero.
    #[error("nothing can be divided by zero")]
    DivisionByZero,
    /// The step makes a fraction.
    #[error("a step may not make a fraction")]
    Fraction,
    /// The step makes a negative number.
    #[error("a step may not make a negative number")]
    Negative,
    /// The step makes zero.
    #[error("a step may not make zero")]
    Zero,
}

impl Rules {
    /// Every card once, all four operators, any step.
    pub const CLASSIC: Self =
        Self { ops: Ops::ALL, fractions: true, sign: Sign::Any, any_subset: false };
    /// Every card once; steps are whole and not negative.
    pub const WHOLE: Self = Self { fractions: false, sign: Sign::NotNegative, ..Self::CLASSIC };
    /// Any of the cards; steps are whole and positive.
    pub const COUNTDOWN: Self = Self { sign: Sign::Positive, any_subset: true, ..Self::WHOLE };

    /// The result of `left op right`, if that step is legal.
    #[inline]
    pub fn step<N: Number>(self, op: Op, left: &N, right: &N) -> Result<N, IllegalStep> {
        if !self.ops.contains(op) {
            return Err(IllegalStep::Operator(op));
        }
        let result = op.apply(left, right).ok_or(IllegalStep::DivisionByZero)?;
        self.permits(&result).map(|()| result)
    }

    /// Whether a step may make `value`.
    #[inline]
    pub fn permits<N: Number>(self, value: &N) -> Result<(), IllegalStep> {
        if !self.fractions && value.is_fractional() {
            Err(IllegalStep::Fraction)
        } else if self.sign != Sign::Any && value.is_negative() {
            Err(IllegalStep::Negative)
        } else if self.sign == Sign::Positive && value.is_zero() {
            Err(IllegalStep::Zero)
        } else {
            Ok(())
        }
    }

    /// These rules, but with steps that are whole and not negative.
    pub(crate) fn whole(self) -> Self {
        Self { fractions: false, sign: self.sign.max(Sign::NotNegative), ..self }
    }

    /// These rules without negative steps, where that loses no result and no essential class.
    ///
    /// When no card or target is negative, replacing each step by its size turns any solution into
    /// a simpler one of the same class. That may swap `-` for `+`, so it needs `+`.
    pub(crate) fn narrowed<'a>(self, numbers: impl IntoIterator<Item = &'a Frac>) -> Self {
        let safe = self.ops.contains(Op::Add) && !numbers.into_iter().any(Frac::is_negative);
        if safe { Self { sign: self.sign.max(Sign::NotNegative), ..self } } else { self }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}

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
