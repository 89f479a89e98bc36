//! What a hand can make, whatever the target. These calls use the `dp` engine.

use std::ops::RangeInclusive;

use frac_core::Frac;
use make24_expr::Expr;

use crate::{Cards, GaveUp, Puzzle, Rules, Solver};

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

/// The most whole numbers that are marked in one pass. A wider range filters all the values.
const MOST_MARKS: i128 = 1 << 22;

/// Steps from the target towards zero, in the order in which [`Closest::value`] prefers them.
const NEIGHBOURS: [i32; 7] = [0, 1, -1, 2, -2, 3, -3];

impl Solver {
    /// Every value that the cards make under `rules`, ascending.
    pub fn reachable(&mut self, cards: &Cards, rules: Rules) -> Result<Vec<Frac>, GaveUp> {
        if rules.is_wide() {
            return self.wide_reachable(cards, rules);
        }
        let hand = self.begin(cards);
        self.dp.values(&hand, rules, &mut self.meter)
    }

    /// The whole numbers among `targets` that the cards make, ascending.
    pub fn reachable_in(
        &mut self,
        cards: &Cards,
        rules: Rules,
        targets: RangeInclusive<i64>,
    ) -> Result<Vec<i64>, GaveUp> {
        if rules.is_wide() {
            return self.wide_reachable_in(cards, rules, targets);
        }
        let hand = self.begin(cards);
        let (start, end) = (*targets.start(), *targets.end());
        let length = i128::from(end) - i128::from(start) + 1;
        if length <= few_targets(hand.len()) {
            let mut reached = Vec::new();
            for target in targets {
                if self.makes(&hand, &target.into(), rules)? {
                    reached.push(target);
                }
            }
            return Ok(reached);
        }
        let rules = rules.narrowed(hand.cards.iter().chain([&start.into()]));
        if let (Ok(first), ..=MOST_MARKS) = (i32::try_from(start), length) {
            return self.dp.wholes_in(&hand, rules, (first, length as usize), &mut self.meter);
        }
        let values = self.dp.values(&hand, rules, &mut self.meter)?;
        Ok(values.iter().filter_map(Frac::to_i64).filter(|it| targets.contains(it)).collect())
    }

    /// The reachable value nearest to the target, which is the target itself if it can be made.
    /// It is `None` only when the rules let the cards make nothing at all.
    pub fn closest(&mut self, puzzle: &Puzzle) -> Result<Option<Closest>, GaveUp> {
        if puzzle.rules().is_wide() {
            return self.wide_closest(puzzle);
        }
        let hand = self.begin(puzzle.cards());
        let (target, rules) = (puzzle.target(), puzzle.rules());
        let closest =
            |value: Frac, solution| Closest { distance: (&value - target).abs(), value, solution };
        // Where all values are whole, a neighbour of the target is usually found far sooner than
        // all the values are gone through.
        let is_whole = !rules.fractions && hand.cards.iter().chain([target]).all(Frac::is_integer);
        let inward = if target <= &Frac::ZERO { 1 } else { -1 };
        for offset in NEIGHBOURS.iter().take(if is_whole { NEIGHBOURS.len() } else { 1 }) {
            let value = target + &(offset * inward).into();
            if let Some(solution) = self.one(&hand, &value, rules)? {
                return Ok(Some(closest(value, solution)));
            }
        }
        let narrowed = rules.narrowed(hand.cards.iter().chain([target]));
        let Some(value) = self.dp.nearest(&hand, target, narrowed, &mut self.meter)? else {
            return Ok(None);
        };
        Ok(self.one(&hand, &value, rules)?.map(|solution| closest(value, solution)))
    }
}

/// Up to this many targets, searching for each is quicker than a pass over all values.
fn few_targets(cards: usize) -> i128 {
    match cards {
        ..=5 => 4,
        6 => 16,
        7 => 256,
        8 => 4_096,
        9 => 20_000,
        _ => MOST_MARKS,
    }
}
