//! The calls that list solutions.

use frac_core::Frac;
use make24_expr::Distinct;

use crate::exhaustive::Exhaustive;
use crate::hand::Hand;
use crate::{Engine, GaveUp, Puzzle, Rules, Solutions, Solver};

impl Solver {
    /// The number of distinct solutions.
    pub fn count(&mut self, puzzle: &Puzzle, distinct: Distinct) -> Result<usize, GaveUp> {
        if puzzle.rules().is_wide() {
            return Ok(self.wide_simplest(puzzle, distinct, usize::MAX)?.count());
        }
        let hand = self.begin(puzzle.cards());
        self.list_all(&hand, puzzle.target(), puzzle.rules(), Some(distinct))?;
        Ok(self.listing.len())
    }

    /// The simplest solution of every class, simplest first.
    pub fn solve_all(&mut self, puzzle: &Puzzle, distinct: Distinct) -> Result<Solutions, GaveUp> {
        self.simplest(puzzle, distinct, usize::MAX)
    }

    /// The first `limit` solutions of [`solve_all`](Self::solve_all).
    ///
    /// On more than seven cards (five at the two finest levels) the search may stop once it has
    /// them, and then [`Solutions::is_complete`] is false.
    pub fn simplest(
        &mut self,
        puzzle: &Puzzle,
        distinct: Distinct,
        limit: usize,
    ) -> Result<Solutions, GaveUp> {
        if puzzle.rules().is_wide() {
            return self.wide_simplest(puzzle, distinct, limit);
        }
        let hand = self.begin(puzzle.cards());
        let (target, rules) = (puzzle.target(), puzzle.rules());
        let most_cards = if distinct < Distinct::Algebraic { 5 } else { 7 };
        if hand.len() <= most_cards || limit > 100_000 {
            self.list_all(&hand, target, rules, Some(distinct))?;
            return Ok(self.listing.finish(limit));
        }
        let complete = self.list_simplest(&hand, target, rules, distinct, limit.max(1))?;
        let mut solutions = self.listing.finish(limit);
        solutions.complete = complete;
        if solutions.needs_fractions && !complete {
            let whole = Rules { fractions: false, ..rules };
            solutions.needs_fractions = !self.makes(&hand, target, whole)?;
        }
        Ok(solutions)
    }

    pub(crate) fn list_all(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
        level: Option<Distinct>,
    ) -> Result<(), GaveUp> {
        self.listing.begin(hand, level);
        hand.playable_sizes(rules.any_subset)
            .try_for_each(|size| self.list(hand, size, target, rules))
    }

    /// Lists in tiers of simplicity until there are `enough` classes, and says if it listed all.
    /// Any solution of a tier is simpler than all those that the tier leaves out.
    fn list_simplest(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
        level: Distinct,
        enough: usize,
    ) -> Result<bool, GaveUp> {
        self.listing.begin(hand, Some(level));
        for size in hand.playable_sizes(rules.any_subset) {
            let tiers =
                (1..=4).flat_map(|kinds| [0, 1, 2, u8::MAX].map(|brackets| (kinds, brackets)));
            for (kinds, brackets) in tiers {
                if self.listing.len() >= enough {
                    return Ok(false);
                }
                self.listing.set_most_brackets(brackets);
                for ops in rules.ops.subsets(kinds) {
                    self.list(hand, size, target, Rules { ops, ..rules.whole() })?;
                }
            }
            if self.listing.len() >= enough {
                return Ok(false);
            }
            self.list(hand, size, target, rules)?;
        }
        Ok(true)
    }

    fn list(
        &mut self,
        hand: &Hand,
        size: u32,
        target: &Frac,
        mut rules: Rules,
    ) -> Result<(), GaveUp> {
        if self.listing.level().is_none_or(|level| level == Distinct::Essential) {
            rules = self.narrowed(hand, target, rules);
        }
        let (listing, meter) = (&mut self.listing, &mut self.meter);
        match self.engine {
            Engine::Dp => self.dp.list(hand, size, target, rules, listing, meter),
            engine => Exhaustive { engine, hand, target, rules, meter }.list(size, listing),
        }
    }
}
