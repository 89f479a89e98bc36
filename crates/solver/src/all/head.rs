//! The head of the list, for a hand that has too many solutions to list them all first.
//!
//! It goes through tiers of simplicity. Any solution of a tier is simpler than all those that the
//! tier leaves out, so the search can stop after the tier that gives enough.

use frac_core::Frac;
use make24_expr::{Distinct, Op};

use super::chains::{Chains, Halt};
use super::most_cards_to_list;
use crate::hand::Hand;
use crate::listing::Shortcuts;
use crate::{Engine, GaveUp, Rules, Solutions, Solver};

/// How a search for the head ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Complete,
    Simplest,
    /// There are enough solutions, but simpler ones may exist.
    Sampled,
}

/// The work that the search for solutions without brackets may take, about a third of a second.
const CHAINS_ALLOWANCE: u64 = 30_000_000;

impl Solver {
    #[inline(never)]
    pub(super) fn head(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
        level: Distinct,
        limit: usize,
    ) -> Result<Solutions, GaveUp> {
        let end = self.list_tiers(hand, target, rules, level, limit.max(1))?;
        let mut solutions = self.listing.finish(limit);
        (solutions.complete, solutions.simplest) = (end == End::Complete, end != End::Sampled);
        if solutions.needs_fractions && !solutions.complete {
            let whole = Rules { fractions: false, ..rules };
            solutions.needs_fractions = !self.makes(hand, target, whole)?;
        }
        Ok(solutions)
    }

    fn list_tiers(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
        level: Distinct,
        enough: usize,
    ) -> Result<End, GaveUp> {
        self.listing.open(hand, Some(level), rules);
        if self.misses(hand, target, rules)? {
            return Ok(End::Complete);
        }
        let (narrowed, all) = self.plan(hand, target, rules, Some(level));
        let (is_coarse, is_dp) = (level >= Distinct::Algebraic, self.engine == Engine::Dp);
        let mut may_sample = true;
        for size in hand.playable_sizes(rules.any_subset) {
            self.listing.set_shortcuts(Shortcuts::NONE);
            if self.listing.count_up_to(size, 0, 0, None) >= enough
                || is_dp
                    && is_coarse
                    && size > 7
                    && self.list_chains(hand, size, target, rules, enough)?
            {
                return Ok(End::Simplest);
            }
            let is_one_chain = all.flat_only && rules.ops.is_one_chain();
            let is_sampled = is_dp && !is_one_chain && is_too_large(hand, size, target, level);
            if is_sampled
                && std::mem::take(&mut may_sample)
                && self.sample(hand, target, rules, enough)?
            {
                return Ok(End::Sampled);
            }
            let has_tiers = size as usize > most_cards_to_list(level) && !is_one_chain;
            for kinds in (1..=4).filter(|_| has_tiers) {
                for most_brackets in [0, 1, 2, u8::MAX] {
                    let tier = Shortcuts { most_brackets, flat_only: is_coarse, no_repeats: false };
                    self.listing.set_shortcuts(tier);
                    for ops in rules.ops.subsets(kinds) {
                        self.list(hand, size, target, Rules { ops, ..rules.whole() })?;
                    }
                    if self.listing.count_up_to(size, kinds, most_brackets, None) >= enough {
                        return Ok(End::Simplest);
                    }
                }
            }
            self.listing.set_shortcuts(Shortcuts { no_repeats: false, ..all });
            self.list(hand, size, target, narrowed)?;
        }
        Ok(End::Complete)
    }

    /// Lists the solutions of `size` cards that have no brackets and up to two kinds of operator,
    /// by their largest step, and says if that gave the simplest that are `enough`.
    fn list_chains(
        &mut self,
        hand: &Hand,
        size: u32,
        target: &Frac,
        rules: Rules,
        enough: usize,
    ) -> Result<bool, GaveUp> {
        let question = (hand, target, rules.ops);
        let chains = Chains::new(question, CHAINS_ALLOWANCE, &mut self.listing, &mut self.meter);
        let Some(mut chains) = chains.filter(|_| rules.permits(target).is_ok()) else {
            return Ok(false);
        };
        // Only a product that leads a difference can have many tops, and its work grows fast.
        let is_graded = rules.ops.contains(Op::Mul) && rules.ops.contains(Op::Sub);
        let last = u128::from(u64::MAX >> 1);
        let mut tops = 0..=if is_graded { chains.least_top() } else { last };
        loop {
            match hand.parts(hand.all(), size).try_for_each(|subset| chains.list(subset, &tops)) {
                Err(Halt::GaveUp(why)) => return Err(why),
                Err(Halt::Allowance) => return Ok(false),
                Ok(()) => {}
            }
            let end = *tops.end();
            if chains.listing.count_up_to(size, 2, 0, Some(&Frac::from(end as u64))) >= enough {
                return Ok(true);
            }
            if end == last {
                return Ok(false);
            }
            tops = end + 1..=last.min(end + 1 + end / 16);
        }
    }
}

/// Whether even the tiers of the solutions with `size` cards may take more than a few seconds.
fn is_too_large(hand: &Hand, size: u32, target: &Frac, level: Distinct) -> bool {
    // The tiers hold nothing for such a target, so that all its solutions would be listed.
    let has_no_tiers = target.is_negative() || !target.is_integer();
    let (most_cards, most_work) = match level >= Distinct::Algebraic && !has_no_tiers {
        true => (12, 1_u64 << 21),
        false => (8, 1 << 17),
    };
    let work = |subset| hand.count_parts(subset) as u64;
    size > most_cards
        || size > 5
            && hand.parts(hand.all(), size).map(|it| work(it).pow(2)).sum::<u64>() > most_work
}
