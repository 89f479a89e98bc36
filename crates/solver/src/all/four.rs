//! Every solution of exactly four cards, the game's main job: the sieve's hits, worked out exactly.

use frac_core::Frac;

use super::sieve::{Candidate, sift};
use crate::Rules;
use crate::exhaustive::Token;
use crate::hand::Hand;
use crate::listing::Listing;

/// The work of one hand, in the units of a budget.
pub(super) const WORK: u64 = 64;

/// The cards, and then the results of a candidate's steps.
struct Table<'a> {
    values: [Frac; 7],
    target: &'a Frac,
    rules: Rules,
}

impl<'a> Table<'a> {
    #[inline(always)]
    fn new(cards: &[Frac; 4], target: &'a Frac, rules: Rules) -> Self {
        let values = std::array::from_fn(|slot| cards.get(slot).cloned().unwrap_or_default());
        Self { values, target, rules }
    }

    /// Works the steps out, and says whether they are legal and make the target.
    #[inline(always)]
    fn solves(&mut self, steps: &Candidate) -> bool {
        for (slot, &(op, left, right)) in (4..).zip(steps) {
            let [left, right] = [left, right].map(|slot| &self.values[usize::from(slot)]);
            let (value, faults) = self.rules.judge(op, left, right);
            if faults.any() {
                return false;
            }
            self.values[slot] = value;
        }
        self.values[6] == *self.target
    }
}

/// Offers the listing every solution that uses all four cards, each once and without mirror images.
/// It does nothing, and returns `None`, for another number of cards or numbers beyond a word.
pub(super) fn list(hand: &Hand, target: &Frac, rules: Rules, listing: &mut Listing) -> Option<()> {
    let cards = hand.cards.as_slice().try_into().ok()?;
    let (mut table, flat_only) = (Table::new(cards, target, rules), listing.shortcuts().flat_only);
    let take = &mut |steps| {
        if table.solves(&steps) {
            offer(&steps, &table.values, listing);
        }
    };
    if flat_only { sift::<true>(cards, target, take) } else { sift::<false>(cards, target, take) }
}

#[inline(never)]
fn offer(steps: &Candidate, values: &[Frac; 7], listing: &mut Listing) {
    let mark = listing.forest.mark();
    let mut trees: [u32; 7] = std::array::from_fn(|place| listing.leaf(place));
    let forest = &mut listing.forest;
    for (slot, &(op, left, right)) in (4..).zip(steps) {
        let outcome = forest.outcome(&values[slot]);
        let tree = forest.join(op, trees[usize::from(left)], trees[usize::from(right)], outcome);
        trees[slot] = forest.plant(tree);
    }
    if !listing.offer_planted(trees[6]) {
        listing.forest.rewind(mark);
    }
}

/// Passes on the solutions that [`list`] offers at the commutative level. Each comes in postfix
/// order.
#[inline]
pub(super) fn each_solution(
    cards: &[Frac; 4],
    target: &Frac,
    rules: Rules,
    mut take: impl FnMut([Token; 7]),
) -> Option<()> {
    let mut table = Table::new(cards, target, rules);
    sift::<false>(cards, target, &mut |steps| {
        if !table.solves(&steps) {
            return;
        }
        // From the end: a step, then its right operand, while the left one waits.
        let (mut order, mut waiting, mut depth) = ([Token::Card(0); 7], [6; 4], 1);
        for item in order.iter_mut().rev() {
            depth -= 1;
            let slot = usize::from(waiting[depth]);
            *item =
                steps.get(slot.wrapping_sub(4)).map_or(Token::Card(slot), |&(op, left, right)| {
                    (waiting[depth], waiting[depth + 1]) = (left, right);
                    depth += 2;
                    Token::Op(op)
                });
        }
        take(order);
    })
}
