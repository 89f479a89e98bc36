//! House rules, and the one place that says whether a step is legal.

use frac_core::Frac;
use frac_core::search::Number;
use make24_expr::{Basic, MAX_DIGITS, Op, Undefined};

use crate::Ops;

/// What a solution may do. The rules govern the results of steps, never the cards themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The operators that may be used.
    pub ops: Ops,
    /// Whether a step may make a fraction.
    pub fractions: bool,
    /// The signs that a step may make.
    pub sign: Sign,
    /// Whether cards may be left unused.
    pub any_subset: bool,
    /// Whether the cards must stay in the order given.
    pub in_order: bool,
    /// With powers or factorials, the most digits in the numerator or the denominator of a step,
    /// up to [`MAX_DIGITS`]. It makes the search finite.
    pub max_digits: u8,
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
#[non_exhaustive]
pub enum IllegalStep {
    /// The operator is not among those allowed.
    #[error("{0} is not allowed")]
    Operator(Op),
    /// The step has no value, as when it divides by zero.
    #[error(transparent)]
    Undefined(#[from] Undefined),
    /// The step makes a fraction.
    #[error("a step may not make a fraction")]
    Fraction,
    /// The step makes a negative number.
    #[error("a step may not make a negative number")]
    Negative,
    /// The step makes zero.
    #[error("a step may not make zero")]
    Zero,
    /// The step makes a number with more than this many digits.
    #[error("a step may not make a number of more than {0} digits")]
    Digits(u8),
    /// The step changes the order of the cards.
    #[error("the cards must stay in their order")]
    Order,
    /// The step takes a number that is not there.
    #[error("a step may only take numbers that are on the table")]
    NotOnTable,
}

impl Rules {
    /// Every card once, all four operators, any step.
    pub const CLASSIC: Self = Self {
        ops: Ops::BASIC,
        fractions: true,
        sign: Sign::Any,
        any_subset: false,
        in_order: false,
        max_digits: 18,
    };
    /// Every card once; steps are whole and not negative.
    pub const WHOLE: Self = Self { fractions: false, sign: Sign::NotNegative, ..Self::CLASSIC };
    /// Any of the cards; steps are whole and positive.
    pub const COUNTDOWN: Self = Self { sign: Sign::Positive, any_subset: true, ..Self::WHOLE };

    /// Whether the rules go beyond `+ - * /` on cards in any order.
    #[inline]
    pub const fn is_wide(self) -> bool {
        self.ops.is_wide() || self.in_order
    }

    /// The limit on the digits of a step, where there is one.
    #[inline]
    pub fn digit_limit(self) -> Option<u8> {
        let grows = self.ops.contains(Op::Pow) || self.ops.contains(Op::Factorial);
        grows.then_some(self.max_digits.min(MAX_DIGITS as u8))
    }

    /// The result of `op` on its operands, if that step is legal wherever they lie on the table.
    #[inline(always)]
    pub fn step(self, op: Op, operands: &[Frac]) -> Result<Frac, IllegalStep> {
        if !self.ops.contains(op) {
            return Err(IllegalStep::Operator(op));
        }
        let digits = self.max_digits.min(MAX_DIGITS as u8);
        match op.eval_near(operands, digits) {
            Ok(value) => self.admits(&value).map(|()| value),
            Err(Undefined::TooLarge) => Err(IllegalStep::Digits(digits)),
            Err(undefined) => Err(undefined.into()),
        }
    }

    /// Like [`permits`](Self::permits), with the limit on digits.
    #[inline(always)]
    pub(crate) fn admits(self, value: &Frac) -> Result<(), IllegalStep> {
        match self.digit_limit() {
            Some(most) if !value.fits_digits(most) => Err(IllegalStep::Digits(most)),
            _ => self.permits(value),
        }
    }

    /// Like [`step`](Self::step) on any number type, for rules without a limit on digits.
    #[doc(hidden)]
    #[inline]
    pub fn basic_step<N: Number>(self, op: Basic, left: &N, right: &N) -> Result<N, IllegalStep> {
        let (value, faults) = self.judge(op, left, right);
        faults.first().map_or(Ok(value), Err)
    }

    /// Whether a step may make `value`, whatever its number of digits.
    #[inline]
    pub fn permits<N: Number>(self, value: &N) -> Result<(), IllegalStep> {
        self.faults_of(value).first().map_or(Ok(()), Err)
    }

    /// The result of `left op right`, and all that is wrong with the step. It does not branch on
    /// the values, so the inner loops of the search can use it.
    #[inline(always)]
    pub(crate) fn judge<N: Number>(self, op: Basic, left: &N, right: &N) -> (N, Faults) {
        let value = op.apply_unchecked(left, right);
        let operator = (!self.ops.contains(op)).then_some(op);
        let division_by_zero = op == Basic::Div && right.is_zero();
        let faults = Faults { operator, division_by_zero, ..self.faults_of(&value) };
        (value, faults)
    }

    #[inline(always)]
    pub(crate) fn faults_of<N: Number>(self, value: &N) -> Faults {
        Faults {
            operator: None,
            division_by_zero: false,
            fraction: !self.fractions && value.is_fractional(),
            negative: (self.sign != Sign::Any) & value.is_negative(),
            zero: (self.sign == Sign::Positive) & value.is_zero(),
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

/// The rules that a step breaks.
#[derive(Clone, Copy)]
pub(crate) struct Faults {
    operator: Option<Basic>,
    division_by_zero: bool,
    fraction: bool,
    negative: bool,
    zero: bool,
}

impl Faults {
    #[inline(always)]
    pub fn any(self) -> bool {
        self.operator.is_some() | self.division_by_zero | self.fraction | self.negative | self.zero
    }

    #[inline]
    fn first(self) -> Option<IllegalStep> {
        (self.operator.map(|op| IllegalStep::Operator(op.op())))
            .or(self.division_by_zero.then_some(Undefined::DivisionByZero.into()))
            .or(self.fraction.then_some(IllegalStep::Fraction))
            .or(self.negative.then_some(IllegalStep::Negative))
            .or(self.zero.then_some(IllegalStep::Zero))
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}
