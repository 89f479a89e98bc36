//! The one interface to all engines.

use std::fmt;
use std::mem::take;

use frac_core::Frac;
use make24_expr::Expr;

use crate::budget::Meter;
use crate::dp::Dp;
use crate::exhaustive::Exhaustive;
use crate::hand::Hand;
use crate::listing::{Listing, respell};
use crate::passes::{Passes, first_of};
use crate::wide::Wide;
use crate::{Budget, GaveUp, Puzzle, Rules};

/// Solves puzzles. Every call fails only when the [`Budget`] runs out.
///
/// A solver remembers a bounded amount of work, so later hands go faster; the answers never depend
/// on it. For threads, give each a clone: clones share what they remember.
#[derive(Clone, Default)]
pub struct Solver {
    pub(crate) engine: Engine,
    pub(crate) meter: Meter,
    pub(crate) dp: Dp,
    pub(crate) listing: Listing,
    pub(crate) wide: Wide,
}

/// A method of search. All find the same classes of solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
pub(crate) const MOST_CARDS_FOR_SIMPLEST: usize = 4;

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
        self.call(|solver| {
            if puzzle.rules().is_wide() {
                return solver.wide_is_solvable(puzzle);
            }
            solver.makes(&Hand::new(puzzle.cards()), puzzle.target(), puzzle.rules())
        })
    }

    /// One solution, always the same one.
    ///
    /// For up to four cards it is the simplest. For more it is the first found, with whole,
    /// non-negative steps preferred.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Option<Expr>, GaveUp> {
        self.call(|solver| {
            if puzzle.rules().is_wide() {
                return solver.wide_solve(puzzle);
            }
            solver.one(puzzle.cards(), puzzle.target(), puzzle.rules())
        })
    }

    /// Runs the body of a public call under the budget. Calls do not nest.
    ///
    /// What is remembered and how threads interleave both change how much memory a job takes. So
    /// that neither decides whether it gives up, they get half the limit, and a job that needs more
    /// starts again with the whole of it, on one thread and with nothing remembered.
    #[inline]
    pub(crate) fn call<T>(
        &mut self,
        mut job: impl FnMut(&mut Self) -> Result<T, GaveUp>,
    ) -> Result<T, GaveUp> {
        if crate::all::IS_SLIM {
            return Err(GaveUp::Work);
        }
        let mut is_last_try = self.meter.open() && !self.dp.parallel;
        let mut set_aside = None;
        let result = loop {
            self.meter.halve(!is_last_try);
            match job(self) {
                Err(GaveUp::Memory) if !is_last_try => {
                    self.forget();
                    set_aside = Some(Box::new((take(&mut self.dp), take(&mut self.wide))));
                    self.meter.restart();
                    is_last_try = true;
                }
                result => break result,
            }
        };
        if let Some(shared) = set_aside {
            (self.dp, self.wide) = *shared;
        }
        if self.meter.has_outgrown_share() {
            self.forget();
        }
        self.meter.close();
        result
    }

    /// Frees all that this solver keeps for itself.
    #[cold]
    fn forget(&mut self) {
        self.dp.forget(&self.meter);
        (self.listing, self.wide) = Default::default();
    }

    pub(crate) fn makes(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
    ) -> Result<bool, GaveUp> {
        match self.engine {
            Engine::Dp => self.dp.makes(hand, target, rules, &mut self.meter),
            _ => Ok(self.plainly(hand, target, [rules; 2])?.is_some()),
        }
    }

    pub(crate) fn one(
        &mut self,
        cards: &[Frac],
        target: &Frac,
        rules: Rules,
    ) -> Result<Option<Expr>, GaveUp> {
        if cards.len() <= MOST_CARDS_FOR_SIMPLEST {
            self.list_all(&Hand::new(cards), target, rules, None)?;
            return Ok(self.listing.only());
        }
        if self.engine == Engine::Dp {
            return self.dp.one(cards, target, rules, &mut self.meter);
        }
        let found = self.plainly(&Hand::new(cards), target, [rules.whole(), rules])?;
        Ok(found.map(|solution| respell(solution, rules)))
    }

    /// The first solution of a plain engine under the strict rules, or else under the loose ones.
    fn plainly(
        &mut self,
        hand: &Hand,
        target: &Frac,
        [strict, loose]: [Rules; 2],
    ) -> Result<Option<Expr>, GaveUp> {
        if hand.shows(target, loose) {
            return Ok(Some(Expr::number(target)));
        }
        let (engine, meter) = (self.engine, &mut self.meter);
        let attempt = |rules| Exhaustive { engine, hand, target, rules, meter }.first();
        first_of(&Passes::new(target, strict, loose), attempt)
    }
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
