//! What the search knows of each operator beyond its result: how to undo it, and when its result
//! is whole. A new operator needs an arm here, and nothing else in this folder.

use std::iter::successors;

use frac_core::Frac;
use make24_expr::Op;
use smallvec::SmallVec;

use crate::Rules;

/// The operands that may give a wanted result. None is missing, but not all need give it.
pub(super) enum Operand {
    None,
    One(Frac),
    /// This number and its negative.
    EitherSign(Frac),
    /// The result does not settle the operand, as in `0 * x = 0`.
    Any,
}

impl From<Option<Frac>> for Operand {
    #[inline]
    fn from(only: Option<Frac>) -> Self {
        only.map_or(Self::None, Self::One)
    }
}

/// The other operand of a step that makes `result`. Those over `most_bits` may be left out.
#[inline(always)]
pub(super) fn other_operand(
    op: Op,
    known: &Frac,
    is_known_left: bool,
    result: &Frac,
    most_bits: u64,
) -> Operand {
    match (op, is_known_left) {
        (Op::Add, _) => Operand::One(result - known),
        (Op::Sub, true) => Operand::One(known - result),
        (Op::Sub, false) => Operand::One(result + known),
        (Op::Mul, _) | (Op::Div, true) if known.is_zero() && result.is_zero() => Operand::Any,
        (Op::Mul, _) => result.checked_div(known).into(),
        (Op::Div, _) if known.is_zero() => Operand::None,
        (Op::Div, true) => known.checked_div(result).into(),
        (Op::Div, false) => Operand::One(result * known),
        (Op::Pow, true) => exponent(known, result),
        (Op::Pow, false) => base(known, result, most_bits),
        _ => Operand::Any,
    }
}

#[inline]
fn exponent(base: &Frac, power: &Frac) -> Operand {
    // Only 0, 1 and -1 have one bit.
    match (base.bits() == 1, power.bits() == 1) {
        (false, false) => power.likely_logarithm(base).into(),
        (false, true) => power.is_one().then_some(Frac::ZERO).into(),
        (true, true) if power == base || *power == base.abs() => Operand::Any,
        (true, _) => Operand::None,
    }
}

#[inline]
fn base(exponent: &Frac, power: &Frac, most_bits: u64) -> Operand {
    if exponent.is_zero() {
        return if power.is_one() { Operand::Any } else { Operand::None };
    }
    if power.bits() == 1 {
        return Operand::EitherSign(power.abs());
    }
    let size = exponent.to_pair().and_then(|(above, below)| {
        let root = power.abs().exact_root(above.unsigned_abs().try_into().ok()?)?;
        let times = i32::try_from(below * above.signum()).ok()?;
        (below as u64 * (root.bits() - 1) < most_bits).then(|| root.checked_pow(times))?
    });
    match size {
        Some(size) if exponent.is_integer() => Operand::EitherSign(size),
        size => size.into(),
    }
}

/// The operand, other than `result` itself, from which a one-operand `op` may make `result`.
/// One over `most_bits` may be left out.
#[inline]
fn only_operand(op: Op, result: &Frac, most_bits: u64) -> Option<Frac> {
    match op {
        Op::Negate => Some(-result),
        Op::Root if result.is_negative() || 2 * result.bits() - 1 > most_bits => None,
        Op::Root => result.checked_pow(2),
        Op::Factorial if result.is_one() => Some(Frac::ZERO),
        Op::Factorial => result.inverse_factorial().map(Frac::from),
        _ => unreachable!("{op} has no inverse"),
    }
}

/// False only if `left op right` is not whole; floats tell for `+ - * /`. Steps of one operand
/// make whole numbers only of whole numbers, so they need no test.
#[inline(always)]
pub(super) fn may_be_whole(op: Op, left: &Frac, right: &Frac) -> bool {
    let (Some((a, b)), Some((c, d))) = (left.to_pair(), right.to_pair()) else { return true };
    match op {
        Op::Pow => {
            let is_in_reach = (left.bits() == 1) | (c.abs() < 400) & (d < left.bits() as i64);
            (c == 0) | is_in_reach & if c < 0 { a.abs() == 1 } else { b == 1 }
        }
        _ => true,
    }
}

/// Whether a step of one operand never makes a number smaller, but for taking its square root.
pub(super) fn keeps_size_or_roots(op: Op) -> bool {
    matches!(op, Op::Factorial | Op::Root | Op::Negate)
}

/// A value that steps of one operand lead to, or come from.
pub(super) struct Link {
    pub value: Frac,
    /// The step between this value and an earlier link, and the place of that. The first has none.
    step: Option<(Op, u8)>,
}

impl Link {
    /// In a chain of what comes [`before`](Unary::before) a value, the steps from this link to that
    /// value, each with its result.
    pub fn steps<'a>(&self, chain: &'a Chain) -> impl Iterator<Item = (Op, &'a Frac)> + use<'a> {
        successors(self.step, |&(_, next)| chain[usize::from(next)].step)
            .map(|(op, next)| (op, &chain[usize::from(next)].value))
    }
}

/// A value and all those linked to it, each once. So no chain holds a step that changes nothing.
pub(super) type Chain = SmallVec<[Link; 8]>;

/// The operators of one operand that a search tries.
#[derive(Clone)]
pub(super) struct Unary {
    pub ops: SmallVec<[Op; 4]>,
    pub rules: Rules,
}

impl Unary {
    /// All that `value` can be turned into.
    #[inline]
    pub fn after(&self, value: &Frac) -> Chain {
        self.chain(value, |op, value| self.rules.step(op, std::slice::from_ref(value)).ok())
    }

    /// All of at most `most_bits` that can be turned into `value`.
    #[inline]
    pub fn before(&self, value: &Frac, most_bits: u64) -> Chain {
        self.chain(value, |op, value| {
            only_operand(op, value, most_bits).filter(|_| self.rules.admits(value).is_ok())
        })
    }

    #[inline(always)]
    fn chain(&self, value: &Frac, next: impl Fn(Op, &Frac) -> Option<Frac>) -> Chain {
        let mut chain = Chain::new();
        chain.push(Link { value: value.clone(), step: None });
        let mut place = 0;
        while place < chain.len() {
            for &op in &self.ops {
                let Some(value) = next(op, &chain[place].value) else { continue };
                if chain.iter().all(|link| link.value != value) {
                    chain.push(Link { value, step: Some((op, place as u8)) });
                }
            }
            place += 1;
        }
        chain
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Small fractions, and powers and factorials on both sides of a machine word.
    fn samples() -> Vec<Frac> {
        let small = (-9..=9).flat_map(|above| (1..=4).filter_map(move |it| Frac::new(above, it)));
        let bases = [Frac::from(2), Frac::from(-6), Frac::new(2, 3).unwrap()];
        let large = [6, 24, 62, 63, 64, 90].map(|it| bases.each_ref().map(|b| b.checked_pow(it)));
        let factorials = [20, 21, 69].map(Frac::from);
        small.chain(large.into_iter().flatten().flatten()).chain(factorials).collect()
    }

    #[test]
    fn every_step_of_two_operands_is_undone() {
        let samples = samples();
        let pairs = || samples.iter().flat_map(|a| samples.iter().map(move |b| (a, b)));
        for &op in Op::ALL.iter().filter(|op| op.arity() == 2) {
            for (a, b) in pairs() {
                let Ok(result) = op.eval(&[a.clone(), b.clone()]) else { continue };
                assert!(may_be_whole(op, a, b) || !result.is_integer(), "{a} {op} {b}");
                for (known, is_left, other) in [(a, true, b), (b, false, a)] {
                    let is_found = match other_operand(op, known, is_left, &result, other.bits()) {
                        Operand::None => false,
                        Operand::One(only) => only == *other,
                        Operand::EitherSign(size) => size == other.abs(),
                        Operand::Any => true,
                    };
                    assert!(is_found, "{a} {op} {b}");
                }
            }
        }
    }

    #[test]
    fn every_step_of_one_operand_is_undone() {
        for &op in Op::ALL.iter().filter(|op| op.arity() == 1) {
            for value in samples() {
                let Ok(result) = op.eval(std::slice::from_ref(&value)) else { continue };
                assert!(value.is_integer() || !result.is_integer(), "{op} {value}");
                if result != value {
                    assert_eq!(only_operand(op, &result, value.bits()), Some(value), "{op}");
                }
            }
        }
    }
}
