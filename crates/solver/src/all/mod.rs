//! The calls that list solutions.

mod four;
mod sieve;

use frac_core::Frac;
use frac_core::search::Quick;
use make24_expr::{Distinct, Node, Op};

use crate::exhaustive::Exhaustive;
use crate::hand::Hand;
use crate::listing::Shortcuts;
use crate::{Engine, GaveUp, Puzzle, Rules, Sign, Solutions, Solver};

impl Solver {
    /// The number of distinct solutions.
    pub fn count(&mut self, puzzle: &Puzzle, distinct: Distinct) -> Result<usize, GaveUp> {
        self.call(|solver| {
            if puzzle.rules().is_wide() {
                return Ok(solver.wide_simplest(puzzle, distinct, usize::MAX)?.count());
            }
            let hand = Hand::new(puzzle.cards());
            solver.list_all(&hand, puzzle.target(), puzzle.rules(), Some(distinct))?;
            Ok(solver.listing.len())
        })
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
        self.call(|solver| match puzzle.rules().is_wide() {
            true => solver.wide_simplest(puzzle, distinct, limit),
            false => solver.basic_simplest(puzzle, distinct, limit),
        })
    }

    /// Passes on, in postfix order, one tree of each class at the commutative level. Their order,
    /// and that of the operands of `+` and `*`, is fixed but means nothing.
    #[doc(hidden)]
    pub fn for_each_tree(
        &mut self,
        puzzle: &Puzzle,
        mut take: impl FnMut(&[Node]),
    ) -> Result<(), GaveUp> {
        let (hand, rules) = (Hand::new(puzzle.cards()), puzzle.rules());
        let is_plain = !rules.is_wide() && !rules.any_subset;
        if !(is_plain && four::each_tree(&hand, puzzle.target(), rules, &mut take).is_some()) {
            self.solve_all(puzzle, Distinct::Commutative)?.iter().for_each(|it| take(it.nodes()));
        }
        Ok(())
    }

    fn basic_simplest(
        &mut self,
        puzzle: &Puzzle,
        distinct: Distinct,
        limit: usize,
    ) -> Result<Solutions, GaveUp> {
        let hand = Hand::new(puzzle.cards());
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
        let (narrowed, shortcuts) = self.plan(hand, target, rules, level);
        self.listing.open_with(hand, level, rules, shortcuts);
        for size in hand.playable_sizes(rules.any_subset) {
            // Fewer cards are simpler.
            if level.is_some() || self.listing.len() == 0 {
                self.list(hand, size, target, narrowed)?;
            }
        }
        Ok(())
    }

    /// Stricter rules that still give the simplest tree of each class, and the work that the search
    /// may leave out. The plain engines are cross-checks, so they leave out nothing.
    #[inline]
    fn plan(
        &self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
        level: Option<Distinct>,
    ) -> (Rules, Shortcuts) {
        if self.engine != Engine::Dp {
            return (rules, Shortcuts::NONE);
        }
        let is_coarse = level.is_none_or(|level| level >= Distinct::Algebraic);
        // An algebraic class needs a negative step only for the sign of a zero that is a whole
        // solution, or that is a sum of such zeros. The latter takes nine positive cards.
        let has_signed_zero = || hand.len() >= 9 || hand.cards[0].is_zero() || target.is_zero();
        let rules = match level {
            Some(Distinct::Algebraic) if has_signed_zero() => rules,
            _ if is_coarse => rules.narrowed(hand.cards.iter().chain([target])),
            _ => rules,
        };
        // Adding first then never goes below zero, and multiplying first leaves no new fraction.
        let allows = |op| rules.ops.contains(op);
        let flat_only = is_coarse
            && rules.sign != Sign::Any
            && (allows(Op::Add) || !allows(Op::Sub))
            && (allows(Op::Mul) || !allows(Op::Div))
            && hand.cards.iter().all(|card| card.is_integer() && !card.is_negative());
        let is_one_pass = || Quick::holds(hand.cards.iter().chain([target]));
        let no_repeats = match level {
            None => false,
            Some(Distinct::Essential) if rules.any_subset => false,
            Some(_) => (flat_only || !is_coarse) && is_one_pass(),
        };
        (rules, Shortcuts { flat_only, no_repeats, ..Shortcuts::NONE })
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
        self.listing.open(hand, Some(level), rules);
        let (narrowed, all) = self.plan(hand, target, rules, Some(level));
        for size in hand.playable_sizes(rules.any_subset) {
            let tiers =
                (1..=4).flat_map(|kinds| [0, 1, 2, u8::MAX].map(|brackets| (kinds, brackets)));
            for (kinds, most_brackets) in tiers {
                if self.listing.len() >= enough {
                    return Ok(false);
                }
                self.listing.set_shortcuts(Shortcuts {
                    most_brackets,
                    flat_only: level >= Distinct::Algebraic,
                    no_repeats: false,
                });
                for ops in rules.ops.subsets(kinds) {
                    self.list(hand, size, target, Rules { ops, ..rules.whole() })?;
                }
            }
            if self.listing.len() >= enough {
                return Ok(false);
            }
            self.listing.set_shortcuts(Shortcuts { no_repeats: false, ..all });
            self.list(hand, size, target, narrowed)?;
        }
        Ok(true)
    }

    fn list(&mut self, hand: &Hand, size: u32, target: &Frac, rules: Rules) -> Result<(), GaveUp> {
        let (listing, meter) = (&mut self.listing, &mut self.meter);
        if self.engine == Engine::Dp && size == 4 && !listing.wants_mirrors() {
            meter.charge(four::WORK)?;
            if four::list(hand, target, rules, listing).is_some() {
                return meter.hold(listing.memory());
            }
        }
        match self.engine {
            Engine::Dp => self.dp.list(hand, size, target, rules, listing, meter),
            engine => Exhaustive { engine, hand, target, rules, meter }.list(size, listing),
        }
    }
}
