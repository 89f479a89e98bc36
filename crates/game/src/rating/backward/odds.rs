//! How readily people take each kind of step in a large hand. The figures are chosen, not fitted.

use frac_core::Frac;
use make24_expr::{Expr, Op};

use crate::rating::model::{float, is_padding};

pub const ADD: f64 = 0.6;
pub const SUBTRACT: f64 = 0.55;
/// Multiplying or dividing a number that has first to be made.
pub const BRACKET: f64 = 0.35;
/// A product that is worked out on the side, to be added to a number already made.
pub const ASIDE: f64 = 0.3;
/// No step but padding has better odds.
pub const BEST: f64 = 0.8;
/// A route with worse odds is not one that people look for.
pub const UNUSUAL: f64 = 0.002;

const PADDING: f64 = 0.9;
const FRACTION: f64 = 0.03;
const NEGATIVE: f64 = 0.3;
const WIDE_OPERATOR: f64 = 0.15;

/// People know the times tables, and the multiples of 10 and 25.
#[inline]
pub fn multiply(a: u32, b: u32) -> f64 {
    let (small, large) = (a.min(b), a.max(b));
    let is_round = |it: u32| it <= 100 && it.is_multiple_of(25);
    match (small, large) {
        (_, ..=12) | (10, _) => BEST,
        (..=12, _) if is_round(large) => BEST,
        _ if is_round(small) || is_round(large) => 0.4,
        (..=12, _) => 0.3,
        _ => 0.08,
    }
}

/// People are slow to go beyond the times tables only to come back.
#[inline]
pub fn divide(dividend: u32) -> f64 {
    if dividend <= 150 { 0.25 } else { 0.02 }
}

/// Getting rid of `count` cards that must be used, by making 0 or 1 of them.
pub fn get_rid_of(count: u32) -> f64 {
    if count == 0 { 1.0 } else { 0.3 }
}

/// The odds of any route.
pub fn of_route(route: &Expr) -> f64 {
    let whole = |number: &Frac| float(number).abs() as u32;
    let leaf = |card: &Frac| (card.clone(), true);
    let mut odds = 1.0;
    route.fold(leaf, |op, operands| {
        let bracket = if operands.iter().all(|it| it.1) { 1.0 } else { BRACKET };
        let numbers = operands.map(|it| it.0);
        let result = op.eval(&numbers).unwrap_or_default();
        odds *= match op {
            _ if is_padding(op, &numbers) => PADDING,
            Op::Add => ADD,
            Op::Sub => SUBTRACT,
            Op::Mul => bracket * multiply(whole(&numbers[0]), whole(&numbers[1])),
            Op::Div => bracket * divide(whole(&numbers[0])),
            _ => bracket * WIDE_OPERATOR,
        };
        odds *= if result.is_integer() { 1.0 } else { FRACTION };
        odds *= if result.is_negative() { NEGATIVE } else { 1.0 };
        (result, false)
    });
    odds
}
