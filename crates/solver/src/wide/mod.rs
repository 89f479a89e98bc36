//! The search under the wider rules.

mod card;
mod plain;

use std::collections::BTreeSet;
use std::ops::{ControlFlow, RangeInclusive};

use frac_core::Frac;
use make24_expr::{Distinct, Expr, Node, Op};

use self::plain::Plain;
use crate::{Cards, Closest, GaveUp, Puzzle, Rules, Solutions, Solver};

/// What the search keeps between hands.
#[derive(Clone, Default)]
pub(crate) struct Wide;

impl Solver {
    fn wide_each(
        &mut self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(&Frac, &Expr) -> bool,
    ) -> Result<(), GaveUp> {
        self.meter.restart();
        let (cards, rules) = (card::cards_of(puzzle), puzzle.rules());
        let visit = &mut |value: &Frac, expr: &Expr, _: &mut _| {
            Ok(if visit(value, expr) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        let mut plain = Plain { rules, meter: &mut self.meter, visit };
        for size in (if rules.any_subset { 1 } else { cards.len() })..=cards.len() {
            if plain.search(&cards, size)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn wide_is_solvable(&mut self, puzzle: &Puzzle) -> Result<bool, GaveUp> {
        let mut found = false;
        self.wide_each(puzzle, |value, _| {
            found = value == puzzle.target();
            found
        })?;
        Ok(found)
    }

    pub(crate) fn wide_solve(&mut self, puzzle: &Puzzle) -> Result<Option<Expr>, GaveUp> {
        let rank = |expr: &Expr| {
            let is_wide = |node: &&Node| matches!(node, Node::Op(op) if Op::basic(*op).is_none());
            (expr.numbers().count(), expr.nodes().iter().filter(is_wide).count())
        };
        let mut best: Option<Expr> = None;
        self.wide_each(puzzle, |value, expr| {
            if value == puzzle.target() && best.as_ref().is_none_or(|it| rank(expr) < rank(it)) {
                best = Some(expr.clone());
            }
            best.as_ref().is_some_and(|it| puzzle.cards().len() > 4 || rank(it).1 == 0)
        })?;
        Ok(best)
    }

    pub(crate) fn wide_simplest(
        &mut self,
        _: &Puzzle,
        _: Distinct,
        _: usize,
    ) -> Result<Solutions, GaveUp> {
        Err(GaveUp::Work)
    }

    pub(crate) fn wide_closest(&mut self, puzzle: &Puzzle) -> Result<Option<Closest>, GaveUp> {
        let mut best: Option<Closest> = None;
        let key =
            |distance: &Frac, value: &Frac| (distance.clone(), value.abs(), value.is_negative());
        self.wide_each(puzzle, |value, expr| {
            let distance = (value - puzzle.target()).abs();
            if best.as_ref().is_none_or(|it| key(&distance, value) < key(&it.distance, &it.value)) {
                best = Some(Closest { value: value.clone(), distance, solution: expr.clone() });
            }
            value == puzzle.target()
        })?;
        Ok(best)
    }

    pub(crate) fn wide_reachable(
        &mut self,
        cards: &Cards,
        rules: Rules,
    ) -> Result<Vec<Frac>, GaveUp> {
        let puzzle = cards.clone().to_make(0).expect("zero is a target").with_rules(rules);
        let mut values = BTreeSet::new();
        self.wide_each(&puzzle, |value, _| {
            values.insert(value.clone());
            false
        })?;
        Ok(values.into_iter().collect())
    }

    pub(crate) fn wide_reachable_in(
        &mut self,
        cards: &Cards,
        rules: Rules,
        targets: RangeInclusive<i64>,
    ) -> Result<Vec<i64>, GaveUp> {
        let values = self.wide_reachable(cards, rules)?;
        Ok(values.iter().filter_map(Frac::to_i64).filter(|it| targets.contains(it)).collect())
    }
}
