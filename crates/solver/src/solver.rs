//! The one interface to all engines.

use std::fmt;

use frac_core::Frac;
use make24_expr::{Distinct, Expr};

use crate::budget::Meter;
use crate::dp::Dp;
use crate::exhaustive::Exhaustive;
use crate::hand::Hand;
use crate::listing::Listing;
use crate::{Budget, GaveUp, Puzzle, Rules, Solutions};

/// Solves puzzles. Every call fails only when the [`Budget`] runs out.
///
/// A solver remembers a bounded amount of work, so later hands go faster; the answers never depend
/// on it. For threads, give each a clone: clones share what they remember.
#[derive(Clone, Default)]
pub struct Solver {
    engine: Engine,
    pub(crate) meter: Meter,
    pub(crate) dp: Dp,
    listing: Listing,
}

/// A method of search. All find the same classes of solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Engine {
    /// The values of each subset of the cards, joined over each split. By far the fastest.
    #[default]
    Dp,
    /// Every valid postfix sequence.
    Rpn,
    /// Replaces two numbers by a result, over and over.
    Dfs,
    /// Every tree shape, card order and choice of operators.
    Shapes,
}

make24_expr::named_enum!(Engine { Dp => "dp", Rpn => "rpn", Dfs => "dfs", Shapes => "shapes" });

/// Up to this many cards, [`Solver::solve`] gives the simplest solution.
const MOST_CARDS_FOR_SIMPLEST: usize = 4;
/// Above this many cards, a quick attempt comes before the complete search.
const MOST_CARDS_FOR_PLAIN_SEARCH: usize = 8;

impl Solver {
    /// A solver with the `dp` engine and the default budget.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the engine.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the limits on each call.
    #[must_use]
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.meter.budget = budget;
        self
    }

    /// Lets a hard hand use the threads of the current rayon pool. The answers stay the same.
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn with_threads(mut self) -> Self {
        self.dp.parallel = true;
        self
    }

    /// Whether the puzzle has a solution.
    pub fn is_solvable(&mut self, puzzle: &Puzzle) -> Result<bool, GaveUp> {
        let hand = self.begin(puzzle);
        self.makes(&hand, puzzle.target(), puzzle.rules())
    }

    /// One solution, always the same one.
    ///
    /// For up to four cards it is the simplest. For more it is the first found, with whole,
    /// non-negative steps preferred.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Option<Expr>, GaveUp> {
        let hand = self.begin(puzzle);
        self.one(&hand, puzzle.target(), puzzle.rules())
    }

    /// The number of distinct solutions.
    pub fn count(&mut self, puzzle: &Puzzle, distinct: Distinct) -> Result<usize, GaveUp> {
        let hand = self.begin(puzzle);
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
        let hand = self.begin(puzzle);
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

    pub(crate) fn begin(&mut self, puzzle: &Puzzle) -> Hand {
        self.meter.restart();
        Hand::new(puzzle.cards())
    }

    pub(crate) fn makes(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
    ) -> Result<bool, GaveUp> {
        let found = if hand.len() <= MOST_CARDS_FOR_SIMPLEST {
            self.first(hand, target, &[self.narrowed(hand, target, rules)])
        } else {
            self.one(hand, target, rules)
        };
        Ok(found?.is_some())
    }

    pub(crate) fn one(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
    ) -> Result<Option<Expr>, GaveUp> {
        if hand.len() <= MOST_CARDS_FOR_SIMPLEST {
            self.list_all(hand, target, rules, None)?;
            return Ok(self.listing.only());
        }
        let passes = [rules.whole(), self.narrowed(hand, target, rules)];
        let passes = &passes[usize::from(passes[0] == passes[1])..];
        if hand.len() > MOST_CARDS_FOR_PLAIN_SEARCH && self.engine == Engine::Dp {
            let peel = |rules| self.dp.peel(hand, target, rules, &mut self.meter);
            if let found @ Some(_) = first_of(passes, peel)? {
                return Ok(found);
            }
        }
        self.first(hand, target, passes)
    }

    /// The plain engines are cross-checks, so they search under the rules as given.
    fn narrowed(&self, hand: &Hand, target: &Frac, rules: Rules) -> Rules {
        if self.engine == Engine::Dp {
            rules.narrowed(hand.cards.iter().chain([target]))
        } else {
            rules
        }
    }

    fn first(
        &mut self,
        hand: &Hand,
        target: &Frac,
        passes: &[Rules],
    ) -> Result<Option<Expr>, GaveUp> {
        if (passes[0].any_subset || hand.len() == 1) && hand.cards.contains(target) {
            return Ok(Some(Expr::number(target)));
        }
        let Some(start) = passes.iter().position(|rules| rules.permits(target).is_ok()) else {
            return Ok(None);
        };
        let (passes, meter) = (&passes[start..], &mut self.meter);
        match self.engine {
            Engine::Dp => self.dp.first(hand, target, passes, meter),
            engine => {
                first_of(passes, |rules| Exhaustive { engine, hand, target, rules, meter }.first())
            }
        }
    }

    fn list_all(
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

/// Tries each of `passes` until one gives a solution.
#[inline]
pub(crate) fn first_of(
    passes: &[Rules],
    mut attempt: impl FnMut(Rules) -> Result<Option<Expr>, GaveUp>,
) -> Result<Option<Expr>, GaveUp> {
    passes.iter().find_map(|&rules| attempt(rules).transpose()).transpose()
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Solver");
        fields
            .field("engine", &self.engine)
            .field("budget", &self.meter.budget)
            .finish_non_exhaustive()
    }
}
