//! The default engine: the values of each sub-multiset, joined over each two-way split.
//!
//! This file picks the number type. The search itself is written once, over any of them.
//!
//! | Word | Meaning |
//! |---|---|
//! | split | A multiset cut in two. Its *small* side has at most as many cards as its *large* one |
//! | known, other | The operands of a step: a value of a split's small side, and one of its large side |
//! | way | An operator, and the side of it that the known value stands on. There are six |
//! | join | A last step that has been found: a split, a way and both operands |
//! | lead | What may give joins: a split, a known value and some ways. A listing starts from these |
//! | goal | A multiset and a value, with the trees that make it. It is *open* until they are built |
//! | ends | Which of its trees a goal needs: the sums and products that end early enough to go on |
//! | context | What is sure to surround a goal's trees, so that fewer of them need be kept |
//! | filter | A Bloom filter of the values of a multiset |
//! | note | What one thread knows about one multiset. The *store* holds them from hand to hand |
//! | shelf | What all threads share. It has an *entry* for each multiset that is costly to work out |
//! | rent | The work that failed searches of a multiset have cost for want of its filter |
//! | due | The rent at which making that filter is next considered |
//! | ceiling | A size that no value of a multiset exceeds |
//! | rising | Of a hand: with only `+` and `*` on positive whole cards, so that no step goes down |
//! | table | The values of a multiset in ascending order, each with a float as its *key* |
//! | span | An interval of floats. A *window* is the span of a table that is made in one go |
//! | wholes | The values of a multiset whose cards and steps are whole and not negative |
//! | crew | Numbered tasks, and the threads that take them in order |
//! | place | An index: of a card in the sorted hand, or of an item in a vector. A `Place` is where a member stands in a sum or a product |
//! | pass | One search under one set of rules. Whole steps get a pass of their own first. A *forward pass* instead goes over all values from the cards up |

mod bounds;
mod build;
mod chain;
mod crew;
mod explore;
mod filter;
mod four;
mod glance;
mod goals;
mod list;
mod middle;
mod nearest;
mod note;
mod peel;
mod plan;
mod range;
mod search;
mod set;
mod shelf;
mod shifts;
mod span;
mod spread;
mod store;
mod sweep;
mod tables;
mod uses;
mod values;
mod vector;
mod ways;
mod wholes;
mod write;
mod zeros;

use frac_core::Frac;
use frac_core::search::{Number, Quick, Residue};
use make24_expr::{Basic, Expr};

use self::crew::Threads;
use self::list::{Lister, Scratch};
pub(crate) use self::nearest::{likely_nearest, remoteness};
use self::plan::LARGE;
use self::search::Search;
use self::store::Store;
use crate::budget::Meter;
use crate::hand::Hand;
use crate::listing::Listing;
use crate::passes::first_of;
use crate::{GaveUp, Rules};

/// What the engine keeps from hand to hand. A clone shares its filters and values.
#[derive(Default)]
pub(crate) struct Dp {
    quick: Store<Quick>,
    residue: Store<Residue>,
    big: Store<Frac>,
    scratch: Scratch,
    /// Whether the last search for one solution found none.
    has_missed: bool,
    pub parallel: bool,
}

/// Why a listing ended early.
enum Stop {
    GaveUp(GaveUp),
    /// Two different values had the same residue, or a value was too large for the number type. The
    /// work must be redone on big numbers.
    Inexact,
}

impl From<GaveUp> for Stop {
    fn from(why: GaveUp) -> Self {
        Self::GaveUp(why)
    }
}

impl Clone for Dp {
    fn clone(&self) -> Self {
        let (quick, residue, big) = (self.quick.clone(), self.residue.clone(), self.big.clone());
        Self { quick, residue, big, parallel: self.parallel, ..Self::default() }
    }
}

impl Dp {
    /// The first solution found under the first of `passes` that has one. The passes are rules
    /// that differ only in the values that they permit, from strict to loose.
    fn first(
        &mut self,
        hand: &Hand,
        target: &Frac,
        passes: &[Rules],
        meter: &mut Meter,
    ) -> Result<Option<Expr>, GaveUp> {
        if Quick::holds(hand.cards.iter().chain([target])) {
            self.first_of_small(hand, target, passes, meter)
        } else {
            self.first_of_big(hand, target, passes, meter)
        }
    }

    fn first_of_small(
        &mut self,
        hand: &Hand,
        target: &Frac,
        passes: &[Rules],
        meter: &mut Meter,
    ) -> Result<Option<Expr>, GaveUp> {
        let threads = self.threads(hand);
        let mut attempt = |rules| {
            first(&mut Search::new(hand, rules, &mut self.quick, meter, threads), target, rules)
        };
        // Misses come in runs, and the loosest pass alone proves one.
        let found = match passes {
            [strict @ .., loosest] if self.has_missed => match attempt(*loosest)? {
                Some(found) => first_of(strict, attempt)?.or(Some(found)),
                None => None,
            },
            _ => first_of(passes, attempt)?,
        };
        self.has_missed = found.is_none();
        Ok(found)
    }

    #[cold]
    fn first_of_big(
        &mut self,
        hand: &Hand,
        target: &Frac,
        passes: &[Rules],
        meter: &mut Meter,
    ) -> Result<Option<Expr>, GaveUp> {
        let threads = self.threads(hand);
        let mut exactly = |rules, meter: &mut Meter| {
            first(&mut Search::new(hand, rules, &mut self.big, meter, threads), target, rules)
        };
        // Residues cannot tell which steps are whole, and on a large hand few are.
        let is_sparse = hand.len() >= LARGE && passes.iter().all(|rules| !rules.fractions);
        let Some(loose) = residue_rules(hand, target, passes[0]).filter(|_| !is_sparse) else {
            return first_of(passes, |rules| exactly(rules, meter));
        };
        let mut search = Search::new(hand, loose, &mut self.residue, meter, threads);
        let candidate = first(&mut search, target, passes[0])?;
        first_of(passes, |rules| {
            let value = |expr: &Expr| expr.try_fold(Frac::clone, |op, it| rules.step(op, &it));
            if candidate.as_ref().is_some_and(|expr| value(expr).as_ref() == Ok(target)) {
                return Ok(candidate.clone());
            }
            // The candidate is wrong or breaks a rule, or there is none. A listing settles it.
            if candidate.is_none() || hand.len() <= MOST_CARDS_TO_SIFT {
                let mut listing = Listing::default();
                listing.open(hand, None, rules);
                let subsets = hand.playable(rules.any_subset).filter(|_| candidate.is_some());
                if list(&mut search, subsets, target, rules, &mut listing, &mut self.scratch)? {
                    return Ok(listing.only());
                }
            }
            exactly(rules, search.meter)
        })
    }

    /// Offers the listing every solution that uses `size` cards.
    #[inline(never)]
    pub fn list(
        &mut self,
        hand: &Hand,
        size: u32,
        target: &Frac,
        rules: Rules,
        listing: &mut Listing,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let threads = self.threads(hand);
        let (scratch, subsets) = (&mut self.scratch, || hand.parts(hand.all(), size));
        let mut begun = 0_usize;
        if Quick::holds(hand.cards.iter().chain([target])) {
            let mut search = Search::new(hand, rules, &mut self.quick, meter, threads);
            // The listing may count on no repeats. The subset that stops has offered nothing yet.
            let subsets = subsets().inspect(|_| begun += 1);
            if list(&mut search, subsets, target, rules, listing, scratch)? {
                return Ok(());
            }
        } else if let Some(loose) = residue_rules(hand, target, rules) {
            let mut search = Search::new(hand, loose, &mut self.residue, meter, threads);
            // What was offered before a collision is exact, so offering it again does no harm.
            if list(&mut search, subsets(), target, rules, listing, scratch)? {
                return Ok(());
            }
        }
        let mut search = Search::new(hand, rules, &mut self.big, meter, threads);
        let rest = subsets().skip(begun.saturating_sub(1));
        list(&mut search, rest, target, rules, listing, scratch).map(drop)
    }

    /// Drops the notes, and what the shelves hold beyond their size between calls.
    pub fn forget(&mut self, meter: &Meter) {
        self.quick.forget(meter);
        self.residue.forget(meter);
        self.big.forget(meter);
        self.scratch = Scratch::default();
    }

    /// The bytes that the current call holds.
    fn memory(&self) -> usize {
        self.quick.memory() + self.residue.memory() + self.big.memory()
    }

    /// The number of threads that a hard question about `hand` may use.
    #[inline]
    fn threads(&self, hand: &Hand) -> Threads {
        Threads { is_allowed: self.parallel && hand.len() >= 6 }
    }
}

/// Up to this many cards, sifting all the candidates is cheaper than a search on big numbers.
const MOST_CARDS_TO_SIFT: usize = 7;

#[inline(never)]
fn first<N: Number>(
    search: &mut Search<'_, N>,
    target: &Frac,
    rules: Rules,
) -> Result<Option<Expr>, GaveUp> {
    let target = N::from_frac(target);
    for subset in search.hand.playable(rules.any_subset) {
        if let Some(nodes) = search.first(subset, &target)? {
            return Ok(Some(
                Expr::from_nodes(nodes).expect("the search writes one whole expression"),
            ));
        }
    }
    Ok(None)
}

/// Lists the solutions over `subsets`, and says whether the list is sure to be complete.
fn list<N: Number>(
    search: &mut Search<'_, N>,
    mut subsets: impl Iterator<Item = u32>,
    target: &Frac,
    rules: Rules,
    listing: &mut Listing,
    scratch: &mut Scratch,
) -> Result<bool, GaveUp> {
    let hand = search.hand;
    let mut lister = Lister::new(search, rules, listing, scratch);
    let mut outcome = subsets.try_for_each(|subset| lister.solve(subset, target));
    if !N::EXACT {
        let mut halves = (2..=hand.len() as u32 / 2).flat_map(|size| hand.parts(hand.all(), size));
        outcome = outcome.and_then(|()| halves.try_for_each(|half| lister.confirm_zeros(half)));
    }
    match outcome {
        Ok(()) => Ok(true),
        Err(Stop::Inexact) => Ok(false),
        Err(Stop::GaveUp(why)) => Err(why),
    }
}

/// The rules for a search on residues, if it is sure to notice every solution.
///
/// Residues have no sign or size, so only the operators are kept. A true solution is then also a
/// solution on residues, unless it divides by a *false zero*: a part whose residue alone is 0.
/// [`list`] rules out false zeros of up to half the cards, so there are no two apart from each
/// other. One alone can only make the parts around it infinite and, further out, 0 again. The false
/// zero times the other cards of that outer part is 0 too, so the search still finds a candidate,
/// and the false zero in it is reported as a collision. That is why `/` needs `*`.
fn residue_rules(hand: &Hand, target: &Frac, rules: Rules) -> Option<Rules> {
    let sound = rules.ops.contains(Basic::Mul) || !rules.ops.contains(Basic::Div);
    (sound && Residue::holds(hand.cards.iter().chain([target])))
        .then_some(Rules { ops: rules.ops, ..Rules::CLASSIC })
}
