//! Removing the minus signs that only come of the order in which an answer is written.

use make24_expr::{Expr, Op, Operands};
use make24_solver::Rules;

/// A part without any minus sign, if there is one: for its value, and for the opposite.
type Spellings = [Option<Expr>; 2];

/// `expr` without a minus sign before any part, if reordering removes them all: `35 - 19` for
/// `-19 + 35`. Each step keeps its size. The caller judges the result, so no new hand is solved.
pub(super) fn removed(expr: &Expr, rules: Rules) -> Option<Expr> {
    let join = |op: Op, left: &Option<Expr>, right: &Option<Expr>| {
        rules.ops.contains(op).then_some(())?;
        Some(Expr::binary(op, left.clone()?, right.clone()?))
    };
    let sum = |[a, minus_a]: [&Option<Expr>; 2], [b, minus_b]: [&Option<Expr>; 2]| {
        let swapped = || join(Op::Sub, b, minus_a).filter(|_| !rules.in_order);
        join(Op::Add, a, b).or_else(|| join(Op::Sub, a, minus_b)).or_else(swapped)
    };
    let leaf = |number| [Some(Expr::number(number)), None];
    let [value, _] = expr.fold(leaf, |op, operands: Operands<Spellings>| match (op, &*operands) {
        (Op::Negate, [[a, minus_a]]) => [minus_a.clone(), a.clone()],
        (Op::Add, [[a, minus_a], [b, minus_b]]) | (Op::Sub, [[a, minus_a], [minus_b, b]]) => {
            [sum([a, minus_a], [b, minus_b]), sum([minus_a, a], [minus_b, b])]
        }
        (Op::Mul | Op::Div, [[a, minus_a], [b, minus_b]]) => [
            join(op, a, b).or_else(|| join(op, minus_a, minus_b)),
            join(op, minus_a, b).or_else(|| join(op, a, minus_b)),
        ],
        (_, [[a, _], [b, _]]) => [join(op, a, b), None],
        (_, parts) => [parts[0][0].clone().map(|a| Expr::apply(op, Operands::One([a]))), None],
    });
    value
}
