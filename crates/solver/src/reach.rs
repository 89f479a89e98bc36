//! What a hand can make, whatever the target. These calls use the `dp` engine.

use std::iter::{once, once_with};
use std::ops::RangeInclusive;

use frac_core::Frac;
use make24_expr::Expr;

use crate::hand::Hand;
use crate::{Cards, GaveUp, Puzzle, Rules, Solver, dp};

/// The reachable value nearest to a target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Closest {
    /// The value. Of two equally near, it is the one nearer to zero, then the positive one.
    pub value: Frac,
    /// How far it is from the target.
    pub distance: Frac,
    /// An expression that makes the value under the rules in force.
    pub solution: Expr,
}

impl Closest {
    pub(crate) fn new(target: &Frac, value: Frac, solution: Expr) -> Self {
        Self { distance: (&value - target).abs(), value, solution }
    }
}

impl Solver {
    /// Every value that the cards make under `rules`, ascending.
    pub fn reachable(&mut self, cards: &Cards, rules: Rules) -> Result<Vec<Frac>, GaveUp> {
        self.call(|solver| {
            if rules.is_wide() {
                return solver.wide_reachable(cards, rules);
            }
            solver.dp.values(&Hand::new(cards), rules, &mut solver.meter)
        })
    }

    /// The whole numbers among `targets` that the cards make, ascending.
    pub fn reachable_in(
        &mut self,
        cards: &Cards,
        rules: Rules,
        targets: RangeInclusive<i64>,
    ) -> Result<Vec<i64>, GaveUp> {
        self.call(|solver| {
            if rules.is_wide() {
                return solver.wide_reachable_in(cards, rules, targets.clone());
            }
            solver.dp.wholes_in(&Hand::new(cards), rules, &targets, &mut solver.meter)
        })
    }

    /// The reachable value nearest to the target, which is the target itself if it can be made.
    /// It is `None` only when the rules let the cards make nothing at all.
    #[inline(never)]
    pub fn closest(&mut self, puzzle: &Puzzle) -> Result<Option<Closest>, GaveUp> {
        self.call(|solver| {
            if puzzle.rules().is_wide() {
                return solver.wide_closest(puzzle);
            }
            solver.nearest(&Hand::new(puzzle.cards()), puzzle.target(), puzzle.rules())
        })
    }

    fn nearest(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
    ) -> Result<Option<Closest>, GaveUp> {
        let others = once_with(|| dp::likely_nearest(hand, target, rules)).flatten();
        for value in once(target.clone()).chain(others.filter(|it| it != target)) {
            if let Some(solution) = self.one(&hand.cards, &value, rules)? {
                return Ok(Some(Closest::new(target, value, solution)));
            }
        }
        let Some(value) = self.dp.nearest(hand, target, rules, &mut self.meter)? else {
            return Ok(None);
        };
        Ok(self
            .one(&hand.cards, &value, rules)?
            .map(|solution| Closest::new(target, value, solution)))
    }
}
