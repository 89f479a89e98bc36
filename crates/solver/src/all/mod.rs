//! The calls that list solutions.

mod chains;
mod four;
mod head;
mod sample;
mod sieve;
mod slim;

use frac_core::Frac;
use frac_core::search::Quick;
use make24_expr::{Basic, Distinct, Node};

use self::chains::{Chains, Halt};
pub(crate) use self::slim::IS_SLIM;
use crate::exhaustive::{Exhaustive, Token};
use crate::hand::{Hand, places};
use crate::listing::{Shortcuts, allows_flat};
use crate::{Engine, GaveUp, Puzzle, Rules, Sign, Solutions, Solver};

/// For a greater limit than this, all solutions are listed.
pub(crate) const GREATEST_HEAD: usize = 100_000;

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
    /// them, and then [`Solutions::is_complete`] is false. On a hand too large to prove which are
    /// the simplest it gives others, and [`Solutions::is_simplest`] is false too.
    pub fn simplest(
        &mut self,
        puzzle: &Puzzle,
        distinct: Distinct,
        limit: usize,
    ) -> Result<Solutions, GaveUp> {
        if IS_SLIM {
            return self.slim_simplest(puzzle, distinct, limit);
        }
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
        if let (true, Ok(cards)) = (is_plain, hand.cards.as_slice().try_into()) {
            let mut nodes = [const { Node::Number(Frac::ZERO) }; 7];
            let sifted = four::each_solution(cards, puzzle.target(), rules, |order| {
                for (node, item) in nodes.iter_mut().zip(order) {
                    match item {
                        Token::Card(place) => *node = Node::Number(cards[place].clone()),
                        Token::Op(op) => *node = Node::Op(op.op()),
                    }
                }
                take(&nodes);
            });
            if sifted.is_some() {
                return Ok(());
            }
        }
        self.solve_all(puzzle, Distinct::Commutative)?.iter().for_each(|it| take(it.nodes()));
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
        if hand.len() > most_cards_to_list(distinct) && limit <= GREATEST_HEAD {
            return self.head(&hand, target, rules, distinct, limit);
        }
        self.list_all(&hand, target, rules, Some(distinct))?;
        Ok(self.listing.finish(limit))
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
        if self.misses(hand, target, rules)? {
            return Ok(());
        }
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
        // solution, or of a sum of such products. The latter takes nine positive cards.
        let has_signed_zero = || {
            !rules.ops.only_adds()
                && (hand.len() >= 9 || hand.cards[0].is_zero() || target.is_zero())
        };
        let rules = match level {
            Some(Distinct::Algebraic) if has_signed_zero() => rules,
            _ if is_coarse => rules.narrowed(hand.cards.iter().chain([target])),
            _ => rules,
        };
        // Adding first then never goes below zero, and multiplying first leaves no new fraction.
        let flat_only = is_coarse
            && (rules.sign != Sign::Any || !rules.ops.contains(Basic::Sub))
            && allows_flat(rules.ops)
            && hand.cards.iter().all(|card| card.is_integer() && !card.is_negative());
        let is_one_pass = || Quick::holds(hand.cards.iter().chain([target]));
        let no_repeats = match level {
            None => false,
            Some(Distinct::Essential) if rules.any_subset => false,
            Some(_) => (flat_only || !is_coarse) && is_one_pass(),
        };
        (rules, Shortcuts { flat_only, no_repeats, ..Shortcuts::NONE })
    }

    /// Whether a large hand has no solution, which is often far quicker to show than to list.
    fn misses(&mut self, hand: &Hand, target: &Frac, rules: Rules) -> Result<bool, GaveUp> {
        Ok(hand.len() > 8 && self.engine == Engine::Dp && !self.makes(hand, target, rules)?)
    }

    /// Offers the listing the solutions that use `size` cards.
    fn list(&mut self, hand: &Hand, size: u32, target: &Frac, rules: Rules) -> Result<(), GaveUp> {
        // Some of the cards may fit a quicker number type than all of them.
        if (size as usize) < hand.len() && !Quick::holds(hand.cards.iter().chain([target])) {
            for subset in hand.parts(hand.all(), size) {
                let cards: Vec<_> = places(subset).map(|place| hand.cards[place].clone()).collect();
                let part = Hand::new(&cards);
                self.meter.charge(16)?;
                self.listing.find_leaves(&part);
                self.list(&part, size, target, rules)?;
            }
            self.listing.find_leaves(hand);
            return Ok(());
        }
        let (listing, meter) = (&mut self.listing, &mut self.meter);
        if self.engine == Engine::Dp && size == 4 && !listing.wants_mirrors() {
            meter.charge(four::WORK)?;
            if four::list(hand, target, rules, listing).is_some() {
                return meter.hold(listing.memory());
            }
        }
        let is_chain = size > 8 && listing.shortcuts().flat_only && rules.ops.is_one_chain();
        if self.engine == Engine::Dp
            && is_chain
            && rules.permits(target).is_ok()
            && let Some(mut chains) =
                Chains::new((hand, target, rules.ops), u64::MAX, listing, meter)
            && (rules.ops.only_adds() || chains.product(hand.all()).is_some())
        {
            return match hand
                .parts(hand.all(), size)
                .try_for_each(|it| chains.list(it, &(0..=u128::MAX)))
            {
                Err(Halt::GaveUp(why)) => Err(why),
                Err(Halt::Allowance) => Err(GaveUp::Work),
                Ok(()) => Ok(()),
            };
        }
        match self.engine {
            Engine::Dp => self.dp.list(hand, size, target, rules, listing, meter),
            engine => Exhaustive { engine, hand, target, rules, meter }.list(size, listing),
        }
    }
}

/// Up to this many cards, listing all solutions is as quick as looking for the simplest few.
pub(crate) fn most_cards_to_list(level: Distinct) -> usize {
    if level < Distinct::Algebraic { 5 } else { 7 }
}
