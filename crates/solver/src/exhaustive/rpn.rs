//! Every valid postfix sequence: push a card, or combine the top two values of the stack.

use frac_core::search::Number;

use super::{Run, Token, choices};
use crate::hand::Subset;
use crate::walk::Walk;

/// The top of a stack that lives in the frames of the recursion.
struct Stack<'a, N> {
    value: N,
    /// The earliest place in the hand among the cards that made the value.
    earliest: usize,
    below: Option<&'a Stack<'a, N>>,
}

pub(super) fn search<N: Number>(run: &mut Run<'_, N>, subset: Subset) -> Walk {
    extend(run, subset, None, &mut Vec::new())
}

fn extend<N: Number>(
    run: &mut Run<'_, N>,
    unused: Subset,
    stack: Option<&Stack<'_, N>>,
    tokens: &mut Vec<Token>,
) -> Walk {
    match stack {
        Some(only @ Stack { below: None, .. }) if unused == 0 => run.finish(&only.value, tokens)?,
        Some(right @ Stack { below: Some(left), .. }) => {
            for op in run.rules.ops.basic() {
                if op.is_commutative() && !run.mirrors && right.earliest < left.earliest {
                    continue;
                }
                let Some(value) = run.step(op, &left.value, &right.value)? else { continue };
                let earliest = left.earliest.min(right.earliest);
                tokens.push(Token::Op(op));
                extend(run, unused, Some(&Stack { value, earliest, below: left.below }), tokens)?;
                tokens.pop();
            }
        }
        _ => {}
    }
    for place in choices(run.hand, unused) {
        let top = Stack { value: run.cards[place].clone(), earliest: place, below: stack };
        run.meter.charge(1)?;
        tokens.push(Token::Card(place));
        extend(run, unused ^ 1 << place, Some(&top), tokens)?;
        tokens.pop();
    }
    Ok(())
}
