//! Pick two numbers, replace them by a result, and go on until one number is left.

use frac_core::search::Number;
use make24_expr::Basic;
use smallvec::{SmallVec, smallvec};

use super::{Run, Token};
use crate::hand::{Subset, places};
use crate::walk::Walk;

/// A number on the table, and how it was made.
struct Pile<N> {
    value: N,
    tokens: SmallVec<[Token; 9]>,
}

pub(super) fn search<N: Number>(run: &mut Run<'_, N>, subset: Subset) -> Walk {
    let card = |place: usize| {
        let tokens = smallvec![Token::Card(run.hand.first_equal(place))];
        Pile { value: run.cards[place].clone(), tokens }
    };
    let piles: Vec<_> = places(subset).map(card).collect();
    reduce(run, &piles.iter().collect::<Vec<_>>())
}

fn reduce<N: Number>(run: &mut Run<'_, N>, piles: &[&Pile<N>]) -> Walk {
    if let [last] = piles {
        return run.finish(&last.value, &last.tokens);
    }
    // Of piles that are alike, only the first that is free need be tried.
    let repeats = |place: usize, taken: usize| {
        (0..place).any(|earlier| earlier != taken && piles[earlier].tokens == piles[place].tokens)
    };
    for i in (0..piles.len()).filter(|&i| !repeats(i, i)) {
        for j in (0..piles.len()).filter(|&j| j != i && !repeats(j, i)) {
            // Subtracting first keeps the numbers small, which finds small targets sooner.
            for op in [Basic::Sub, Basic::Add, Basic::Mul, Basic::Div] {
                if op.is_commutative() && !run.mirrors && j < i {
                    continue;
                }
                let Some(value) = run.step(op, &piles[i].value, &piles[j].value)? else { continue };
                let operands = piles[i].tokens.iter().chain(&piles[j].tokens).copied();
                let made = Pile { value, tokens: operands.chain([Token::Op(op)]).collect() };
                let kept = (0..piles.len()).filter(|&k| k != i && k != j).map(|k| piles[k]);
                reduce(run, &kept.chain([&made]).collect::<SmallVec<[_; 8]>>())?;
            }
        }
    }
    Ok(())
}
