//! The `dfs` engine under the wider rules: replace two numbers by a result, over and over.

use std::ops::ControlFlow;

use frac_core::Frac;
use make24_expr::{Expr, Op, Operands};

use super::card::Card;
use crate::budget::Meter;
use crate::puzzle::Origin;
use crate::{GaveUp, Rules};

/// A number on the table, and how it was made.
#[derive(Clone, PartialEq)]
struct Pile {
    card: Card,
    expr: Expr,
}

pub(super) type Flow = Result<ControlFlow<()>, GaveUp>;

pub(super) struct Plain<'a> {
    pub rules: Rules,
    pub meter: &'a mut Meter,
    pub visit: &'a mut dyn FnMut(&Frac, &Expr, &mut Meter) -> Flow,
}

impl Plain<'_> {
    pub fn search(&mut self, cards: &[Card], size: usize) -> Flow {
        for mask in (0..1_u32 << cards.len()).filter(|it| it.count_ones() as usize == size) {
            let piles: Vec<_> = (crate::hand::places(mask))
                .map(|it| Pile { card: cards[it].clone(), expr: Expr::number(&cards[it].value) })
                .collect();
            if self.reduce(&piles)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn variants(&self, pile: &Pile) -> Vec<Pile> {
        let mut all = vec![pile.clone()];
        let mut next = 0;
        while let Some(pile) = all.get(next).cloned() {
            next += 1;
            for op in self.rules.ops.iter().filter(|op| op.arity() == 1) {
                let Ok(value) = self.rules.step(op, std::slice::from_ref(&pile.card.value)) else {
                    continue;
                };
                if all.iter().all(|it| it.card.value != value) {
                    let expr = Expr::apply(op, Operands::One([pile.expr.clone()]));
                    all.push(Pile { card: Card { value, origin: Origin::Other }, expr });
                }
            }
        }
        all
    }

    fn reduce(&mut self, piles: &[Pile]) -> Flow {
        let variants: Vec<_> = piles.iter().map(|it| self.variants(it)).collect();
        if let [last] = &variants[..] {
            for pile in last {
                if (self.visit)(&pile.card.value, &pile.expr, self.meter)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        let rules = self.rules;
        for op in rules.ops.iter().filter(|op| op.arity() == 2) {
            for (i, j) in (0..piles.len()).flat_map(|i| (0..piles.len()).map(move |j| (i, j))) {
                if i == j || rules.in_order && j != i + 1 {
                    continue;
                }
                for (a, b) in
                    variants[i].iter().flat_map(|a| variants[j].iter().map(move |b| (a, b)))
                {
                    self.meter.charge(16)?;
                    if op == Op::Join
                        && (a.card.origin == Origin::Other || b.card.origin != Origin::Digit)
                    {
                        continue;
                    }
                    let Ok(value) = rules.step(op, &[a.card.value.clone(), b.card.value.clone()])
                    else {
                        continue;
                    };
                    let origin = if op == Op::Join { Origin::Joined } else { Origin::Other };
                    let mut rest = piles.to_vec();
                    rest[i] = Pile {
                        card: Card { value, origin },
                        expr: Expr::binary(op, a.expr.clone(), b.expr.clone()),
                    };
                    rest.remove(j);
                    if self.reduce(&rest)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
