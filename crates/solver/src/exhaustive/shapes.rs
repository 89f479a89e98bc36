//! Every tree shape, with every order of the cards, with every choice of operators.

use frac_core::search::Number;
use make24_expr::Basic;

use super::{Run, Token, choices};
use crate::hand::Subset;
use crate::walk::Walk;

pub(super) fn search<N: Number>(run: &mut Run<'_, N>, subset: Subset) -> Walk {
    each_shape(run, subset, subset.count_ones(), 0, &mut Vec::new())
}

/// A shape is a postfix sequence whose cards and operators are still to be filled in.
fn each_shape<N: Number>(
    run: &mut Run<'_, N>,
    subset: Subset,
    cards_to_place: u32,
    depth: u32,
    shape: &mut Vec<Token>,
) -> Walk {
    if cards_to_place == 0 && depth == 1 {
        return fill(run, subset, shape, 0);
    }
    if depth >= 2 {
        shape.push(Token::Op(Basic::Add));
        each_shape(run, subset, cards_to_place, depth - 1, shape)?;
        shape.pop();
    }
    if cards_to_place > 0 {
        shape.push(Token::Card(0));
        each_shape(run, subset, cards_to_place - 1, depth + 1, shape)?;
        shape.pop();
    }
    Ok(())
}

/// Fills the shape from `place` on in every way.
fn fill<N: Number>(
    run: &mut Run<'_, N>,
    unused: Subset,
    tokens: &mut [Token],
    place: usize,
) -> Walk {
    match tokens.get(place) {
        None => evaluate(run, tokens),
        Some(Token::Card(_)) => choices(run.hand, unused).try_for_each(|card| {
            tokens[place] = Token::Card(card);
            fill(run, unused ^ 1 << card, tokens, place + 1)
        }),
        Some(Token::Op(_)) => run.rules.ops.basic().try_for_each(|op| {
            tokens[place] = Token::Op(op);
            fill(run, unused, tokens, place + 1)
        }),
    }
}

fn evaluate<N: Number>(run: &mut Run<'_, N>, tokens: &[Token]) -> Walk {
    let mut stack = smallvec::SmallVec::<[N; 8]>::new();
    for token in tokens {
        match *token {
            Token::Card(place) => stack.push(run.cards[place].clone()),
            Token::Op(op) => {
                let left = stack.len() - 2;
                let Some(value) = run.step(op, &stack[left], &stack[left + 1])? else {
                    return Ok(());
                };
                stack.pop();
                stack[left] = value;
            }
        }
    }
    run.finish(&stack[0], tokens)
}
