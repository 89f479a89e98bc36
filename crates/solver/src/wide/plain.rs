//! The `dfs` engine under the wider rules: replace two numbers by a result, over and over.

use frac_core::Frac;
use make24_expr::{Expr, Op, Operands};

use super::card::Card;
use super::search::Pass;
use super::set::work;
use crate::budget::Meter;
use crate::hand::places;
use crate::puzzle::Origin;
use crate::walk::Walk;

/// The work of trying a step, with the copies that it takes.
const PILE_WORK: u64 = 16;

/// A number on the table, and how it was made.
#[derive(Clone, PartialEq)]
struct Pile {
    card: Card,
    expr: Expr,
}

type OnHit<'a> = &'a mut dyn FnMut(&Expr, &mut Meter) -> Walk;

struct Run<'a> {
    target: &'a Frac,
    pass: Pass,
    meter: &'a mut Meter,
    on_hit: OnHit<'a>,
}

/// Reports every solution that uses `size` of the `cards`.
pub(super) fn search<'a>(
    cards: &[Card],
    size: u8,
    target: &'a Frac,
    pass: Pass,
    meter: &'a mut Meter,
    on_hit: OnHit<'a>,
) -> Walk {
    let mut run = Run { target, pass, meter, on_hit };
    let pile = |at: usize| Pile { card: cards[at].clone(), expr: Expr::number(&cards[at].value) };
    let mut subsets = (0..1_u32 << cards.len()).filter(|it| it.count_ones() == size.into());
    subsets.try_for_each(|subset| {
        let piles: Vec<_> = places(subset).map(|place| run.turns_of(pile(place))).collect();
        run.meter.charge(PILE_WORK)?;
        run.reduce(&piles.iter().map(Vec::as_slice).collect::<Vec<_>>())
    })
}

impl Run<'_> {
    fn step(&self, op: Op, piles: Operands<&Pile>) -> Option<Pile> {
        if op == Op::Join && !piles[0].card.origin.joins(piles[1].card.origin) {
            return None;
        }
        let value = self.pass.rules.step(op, &piles.map(|pile| pile.card.value.clone())).ok()?;
        let expr = Expr::apply(op, piles.map(|pile| pile.expr.clone()));
        Some(Pile { card: Card { value, origin: Origin::after(op) }, expr })
    }

    /// A pile, and then each other value that steps of one operand turn it into.
    fn turns_of(&self, pile: Pile) -> Vec<Pile> {
        let (mut turns, mut next) = (vec![pile], 0);
        while next < turns.len() {
            for op in self.pass.ops.iter().filter(|op| op.arity() == 1) {
                let turned = self.step(op, Operands::One([&turns[next]]));
                let is_new = |new: &Pile| turns.iter().all(|it| it.card.value != new.card.value);
                turns.extend(turned.filter(is_new));
            }
            next += 1;
        }
        turns
    }

    /// Each number on the `table` comes with all its turns.
    fn reduce(&mut self, table: &[&[Pile]]) -> Walk {
        if let [last] = table {
            let hit = last.iter().find(|pile| pile.card.value == *self.target);
            return hit.map_or(Ok(()), |pile| (self.on_hit)(&pile.expr, self.meter));
        }
        // Of piles that are alike, only the first that is free need be tried.
        let in_order = self.pass.rules.in_order;
        let repeats = |place: usize, taken: usize| {
            !in_order && (0..place).any(|it| it != taken && table[it][0] == table[place][0])
        };
        for i in (0..table.len()).filter(|&i| !repeats(i, i)) {
            let may_follow =
                |&j: &usize| if in_order { j == i + 1 } else { j != i && !repeats(j, i) };
            for j in (0..table.len()).filter(may_follow) {
                for op in self.pass.ops.iter().filter(|op| op.arity() == 2) {
                    for (a, b) in table[i].iter().flat_map(|a| table[j].iter().map(move |b| (a, b)))
                    {
                        self.meter
                            .charge(PILE_WORK * work(&a.card.value).max(work(&b.card.value)))?;
                        let Some(made) = self.step(op, Operands::Two([a, b])) else { continue };
                        let (turns, mut rest) = (self.turns_of(made), table.to_vec());
                        rest[i] = &turns;
                        rest.remove(j);
                        self.reduce(&rest)?;
                    }
                }
            }
        }
        Ok(())
    }
}
