//! The operators: what each computes, and how it is written.

use std::fmt;

use frac_core::Frac;

use crate::{Basic, MAX_DIGITS, Notation};

/// An operator, with one operand or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Op {
    /// `a + b`
    Add,
    /// `a - b`
    Sub,
    /// `a * b`
    Mul,
    /// `a / b`
    Div,
    /// `a ^ b`
    Pow,
    /// `a!`
    Factorial,
    /// `sqrt(a)`
    Root,
    /// `-a`
    Negate,
    /// The digit `b` written after the digits of `a`.
    Join,
}

/// Why an operator gives no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Undefined {
    /// It divides by zero.
    #[error("nothing can be divided by zero")]
    DivisionByZero,
    /// A power or a root is not a fraction.
    #[error("the result is not a rational number")]
    Irrational,
    /// The operator does not take these operands.
    #[error("{}", .0.domain())]
    Domain(Op),
    /// A power or a factorial is past [`MAX_DIGITS`] digits, so it was not worked out.
    #[error("the result has more than {MAX_DIGITS} digits")]
    TooLarge,
}

/// How an operator is written in one notation.
#[derive(Clone, Copy)]
pub(crate) struct Spelling {
    /// What stands before the first operand, between the two, and after the last.
    pub parts: [&'static str; 3],
    /// How tightly the result holds together, from 0 for a sum to [`Spelling::NUMBER`].
    pub binding: u8,
    /// The least binding with which each operand goes without brackets.
    pub needs: [u8; 2],
}

impl Spelling {
    pub const NUMBER: u8 = 4;
}

impl Op {
    /// Every operator.
    pub const ALL: &'static [Self] = {
        use Op::*;
        &[Add, Sub, Mul, Div, Pow, Factorial, Root, Negate, Join]
    };

    /// The number of operands.
    #[inline]
    pub const fn arity(self) -> usize {
        if matches!(self, Self::Factorial | Self::Root | Self::Negate) { 1 } else { 2 }
    }

    /// The operator, if it is one of `+ - * /`.
    #[inline(always)]
    pub const fn basic(self) -> Option<Basic> {
        match self {
            Self::Add => Some(Basic::Add),
            Self::Sub => Some(Basic::Sub),
            Self::Mul => Some(Basic::Mul),
            Self::Div => Some(Basic::Div),
            _ => None,
        }
    }

    /// The exact result. Its time and size are bounded whatever the operands are.
    #[inline]
    pub fn eval(self, operands: &[Frac]) -> Result<Frac, Undefined> {
        self.eval_near(operands, MAX_DIGITS as u8)
    }

    /// Like [`eval`](Self::eval), but a result that is sure to pass `digits` may be refused.
    #[doc(hidden)]
    #[inline(always)]
    pub fn eval_near(self, operands: &[Frac], digits: u8) -> Result<Frac, Undefined> {
        let is_digit = |number: &Frac| matches!(number.to_i64(), Some(0..=9));
        match (self, operands) {
            (Self::Add, [left, right]) => Ok(left + right),
            (Self::Sub, [left, right]) => Ok(left - right),
            (Self::Mul, [left, right]) => Ok(left * right),
            (Self::Div, [left, right]) => left.checked_div(right).ok_or(Undefined::DivisionByZero),
            (Self::Pow, [base, exponent]) => power(base, exponent, digits),
            (Self::Factorial, [n]) if n.is_integer() && !n.is_negative() => {
                // From 22 on, n! has at least n digits.
                let n = n.to_i64().filter(|&n| n <= digits.max(21).into());
                Ok(Frac::factorial(n.ok_or(Undefined::TooLarge)? as u32))
            }
            (Self::Root, [number]) if !number.is_negative() => {
                number.exact_root(2).ok_or(Undefined::Irrational)
            }
            (Self::Negate, [number]) => Ok(-number),
            (Self::Join, [start, digit])
                if start.is_integer() && *start > Frac::ZERO && is_digit(digit) =>
            {
                Ok(&(start * &Frac::from(10)) + digit)
            }
            _ => Err(Undefined::Domain(self)),
        }
    }

    fn domain(self) -> &'static str {
        match self {
            Self::Pow => "a negative base needs a whole exponent, and zero a positive one",
            Self::Factorial => "a factorial needs a whole number from 0",
            Self::Root => "a negative number has no square root",
            Self::Join => "only one-digit cards can be joined, with no leading zero",
            _ => "the number of operands is wrong",
        }
    }

    /// The operator alone in ASCII, as postfix has it.
    pub const fn symbol(self) -> &'static str {
        self.symbols().0
    }

    /// The symbol of school books.
    pub const fn unicode_symbol(self) -> &'static str {
        self.symbols().1
    }

    const fn symbols(self) -> (&'static str, &'static str) {
        match self {
            Self::Add => ("+", "+"),
            Self::Sub => ("-", "−"),
            Self::Mul => ("*", "×"),
            Self::Div => ("/", "÷"),
            Self::Pow => ("^", "^"),
            Self::Factorial => ("!", "!"),
            Self::Root => ("sqrt", "√"),
            Self::Negate => ("neg", "−"),
            Self::Join => ("join", "join"),
        }
    }

    /// The operator with this [`symbol`](Self::symbol).
    pub fn from_symbol(symbol: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|op| op.symbol() == symbol)
    }

    /// `a + (b + c)` keeps its brackets: without them it would be read as other steps.
    #[inline]
    pub(crate) const fn spelling(self, notation: Notation) -> Spelling {
        use Notation::{Latex, Unicode};
        let (parts, binding, needs) = match (self, notation) {
            (Self::Add, _) => (["", " + ", ""], 0, [0, 1]),
            (Self::Sub, Unicode) => (["", " − ", ""], 0, [0, 1]),
            (Self::Sub, _) => (["", " - ", ""], 0, [0, 1]),
            (Self::Mul, Unicode) => (["", " × ", ""], 1, [1, 2]),
            (Self::Mul, Latex) => (["", r" \times ", ""], 1, [1, 2]),
            (Self::Mul, _) => (["", " * ", ""], 1, [1, 2]),
            (Self::Div, Unicode) => (["", " ÷ ", ""], 1, [1, 2]),
            (Self::Div, Latex) => ([r"\frac{", "}{", "}"], 2, [0, 0]),
            (Self::Div, _) => (["", " / ", ""], 1, [1, 2]),
            (Self::Pow, Latex) => (["", "^{", "}"], 2, [4, 0]),
            (Self::Pow, _) => (["", " ^ ", ""], 2, [4, 4]),
            (Self::Factorial, _) => (["", "", "!"], 3, [4, 0]),
            (Self::Root, Unicode) => (["√", "", ""], 2, [4, 0]),
            (Self::Root, Latex) => ([r"\sqrt{", "", "}"], 4, [0, 0]),
            (Self::Root, _) => (["sqrt(", "", ")"], 4, [0, 0]),
            (Self::Negate, Unicode) => (["−", "", ""], 0, [2, 0]),
            (Self::Negate, _) => (["-", "", ""], 0, [2, 0]),
            (Self::Join, _) => (["", "", ""], 4, [0, 0]),
        };
        Spelling { parts, binding, needs }
    }

    /// Whether this is `+` or `*`.
    #[inline]
    pub const fn is_commutative(self) -> bool {
        matches!(self, Self::Add | Self::Mul)
    }

    /// Whether this is `+` or `-`.
    #[inline]
    pub const fn is_additive(self) -> bool {
        matches!(self, Self::Add | Self::Sub)
    }

    /// Whether the left and the right operand need brackets in ASCII, given the last operator of
    /// each.
    #[inline]
    pub const fn brackets(self, left: Option<Self>, right: Option<Self>) -> (bool, bool) {
        const fn binding(op: Option<Op>) -> u8 {
            match op {
                Some(op) => op.spelling(Notation::Ascii).binding,
                None => Spelling::NUMBER,
            }
        }
        let needs = self.spelling(Notation::Ascii).needs;
        (binding(left) < needs[0], binding(right) < needs[1])
    }
}

#[inline]
fn power(base: &Frac, exponent: &Frac, digits: u8) -> Result<Frac, Undefined> {
    let is_positive = !exponent.is_negative() && !exponent.is_zero();
    if base.is_negative() && !exponent.is_integer() || base.is_zero() && !is_positive {
        return Err(Undefined::Domain(Op::Pow));
    }
    // A part of the exponent that is past these types is too large for any base but 0, 1 and -1.
    let (times, degree, is_odd) = match exponent.to_pair() {
        Some((above, below)) => (above.try_into().ok(), below.try_into().ok(), above & 1 == 1),
        None => {
            let big = exponent.to_big();
            (big.numer().try_into().ok(), big.denom().try_into().ok(), big.numer().bit(0))
        }
    };
    if base.bits() == 1 {
        return Ok(if is_odd { base.clone() } else { base.abs() });
    }
    let root = match degree {
        Some(1) => Some(base.clone()),
        Some(degree) if u64::from(degree) < base.bits() => base.exact_root(degree),
        _ => None,
    };
    let root = root.ok_or(Undefined::Irrational)?;
    // The power has at least `times * (bits - 1)` bits, and ten bits are over three digits.
    let is_near = |times: &i32| {
        3 * u64::from(times.unsigned_abs()) * (root.bits() - 1) <= 10 * u64::from(digits)
    };
    let times = times.filter(is_near).ok_or(Undefined::TooLarge)?;
    root.checked_pow(times).ok_or(Undefined::DivisionByZero)
}

impl fmt::Display for Op {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.symbol())
    }
}
