//! Minus signs that reordering removes, as in `a + -b`, `-a * -b` and `-(a - b)`.

use frac_core::Frac;
use make24_expr::{Expr, Node, Op, Operands};

use crate::Rules;

/// A part with the fewest minus signs that exchanging `+` for `-`, and operands, can leave it.
#[derive(Clone, Copy)]
pub(super) struct Signs<T> {
    kept: Spelled<T>,
    /// The same for the negative of its value, where the rules allow that.
    flipped: Option<Spelled<T>>,
}

/// A number of minus signs, and a part that has them.
type Spelled<T> = (u8, T);

/// An expression, or nothing where only the number of signs matters.
pub(super) trait Spelling: Clone {
    fn number(value: &Frac) -> Self;
    fn apply(op: Op, operands: Operands<Self>) -> Self;
}

impl Spelling for () {
    fn number(_: &Frac) {}
    fn apply(_: Op, _: Operands<Self>) {}
}

impl Spelling for Expr {
    fn number(value: &Frac) -> Self {
        Self::number(value)
    }

    fn apply(op: Op, operands: Operands<Self>) -> Self {
        Self::apply(op, operands)
    }
}

fn spelled<T: Spelling>(op: Op, operands: Operands<Spelled<T>>) -> Spelled<T> {
    let signs = operands.iter().map(|it| it.0).sum::<u8>() + u8::from(op == Op::Negate);
    (signs, T::apply(op, operands.map(|it| it.1)))
}

/// Of equals, the first.
fn fewest<T>(choices: impl IntoIterator<Item = Option<Spelled<T>>>) -> Option<Spelled<T>> {
    choices.into_iter().flatten().min_by_key(|it| it.0)
}

impl<T: Spelling> Signs<T> {
    pub fn of_card(card: &Frac, rules: Rules) -> Self {
        Self::settled((0, T::number(card)), None, card, rules)
    }

    fn get(&self, flipped: bool) -> Option<Spelled<T>> {
        if flipped { self.flipped.clone() } else { Some(self.kept.clone()) }
    }

    /// Lets either spelling be a minus sign before the other.
    fn settled(kept: Spelled<T>, flipped: Option<Spelled<T>>, value: &Frac, rules: Rules) -> Self {
        if !rules.ops.contains(Op::Negate) || rules.admits(&-value).is_err() {
            return Self { kept, flipped: None };
        }
        let negated = |part: Spelled<T>| match value.is_zero() {
            true => part,
            false => spelled(Op::Negate, Operands::One([part])),
        };
        let shorter = flipped.clone().map(negated).filter(|it| it.0 < kept.0);
        let flipped = fewest([flipped, Some(negated(kept.clone()))]);
        Self { kept: shorter.unwrap_or(kept), flipped }
    }

    /// A legal step that makes `value`.
    fn of_step(op: Op, operands: Operands<Self>, value: &Frac, rules: Rules) -> Self {
        let given = spelled(op, operands.clone().map(|it| it.kept));
        let (a, b) = (&operands[0], &operands[operands.len() - 1]);
        if op == Op::Negate {
            return Self { kept: a.get(true).unwrap_or(given), flipped: a.get(false) };
        }
        let step = |op, (a, is_a_flipped): (&Self, bool), (b, is_b_flipped): (&Self, bool)| {
            let operands = Operands::Two([a.get(is_a_flipped)?, b.get(is_b_flipped)?]);
            rules.ops.contains(op).then(|| spelled(op, operands))
        };
        let respelled = |flip: bool| match op {
            Op::Mul | Op::Div => fewest([false, true].map(|it| step(op, (a, flip ^ it), (b, it)))),
            Op::Add | Op::Sub => {
                let flip_b = flip ^ (op == Op::Sub);
                fewest([
                    step(Op::Add, (a, flip), (b, flip_b)),
                    step(Op::Sub, (a, flip), (b, !flip_b)),
                    step(Op::Sub, (b, flip_b), (a, !flip)).filter(|_| !rules.in_order),
                ])
            }
            _ => None,
        };
        let kept = respelled(false).filter(|it| it.0 < given.0).unwrap_or(given);
        Self::settled(kept, respelled(true), value, rules)
    }
}

impl Signs<()> {
    /// A step on parts without an idle sign, unless it has one.
    #[inline]
    pub fn checked(op: Op, operands: Operands<Self>, value: &Frac, rules: Rules) -> Option<Self> {
        if !rules.ops.contains(Op::Negate) {
            return Some(operands[0]);
        }
        let given = spelled(op, operands.map(|it| it.kept));
        Some(Self::of_step(op, operands, value, rules)).filter(|it| it.kept.0 == given.0)
    }
}

fn signs_of<T: Spelling>(expr: &Expr, rules: Rules) -> Spelled<T> {
    let card = |card: &Frac| (Signs::of_card(card, rules), card.clone());
    let (signs, _) = expr.fold(card, |op, operands| {
        let value = op.eval(&operands.clone().map(|it| it.1)).expect("a legal step");
        (Signs::of_step(op, operands.map(|it| it.0), &value, rules), value)
    });
    signs.kept
}

/// Whether a legal expression has a minus sign that reordering removes.
pub(super) fn has_idle_sign(expr: &Expr, rules: Rules) -> bool {
    let signs = expr.nodes().iter().filter(|&node| *node == Node::Op(Op::Negate)).count();
    signs > 0 && usize::from(signs_of::<()>(expr, rules).0) < signs
}

/// A legal expression, reordered so that it has no such sign.
pub(super) fn without_idle_signs(expr: Expr, rules: Rules) -> Expr {
    if has_idle_sign(&expr, rules) { signs_of(&expr, rules).1 } else { expr }
}
