//! The calls that list solutions.

use frac_core::Frac;
use make24_expr::{Distinct, Expr};

use super::search::Pass;
use super::signs::has_idle_sign;
use super::trees::Trees;
use super::{Deal, plain};
use crate::all::{GREATEST_HEAD, most_cards_to_list};
use crate::budget::Meter;
use crate::listing::Shortcuts;
use crate::walk::satisfied;
use crate::{Engine, GaveUp, Puzzle, Rules, Solutions, Solver};

/// Up to this many cards, the solutions without a wider step are few enough to list in one go.
const MOST_CARDS_WITHOUT_TIERS: u8 = 6;

impl Solver {
    #[inline(never)]
    pub(crate) fn wide_simplest(
        &mut self,
        puzzle: &Puzzle,
        distinct: Distinct,
        limit: usize,
    ) -> Result<Solutions, GaveUp> {
        self.engine.check(puzzle.rules())?;
        let (deal, target) = (self.deal(puzzle), puzzle.target());
        let most_cards = if deal.rules.ops.is_wide() { 4 } else { most_cards_to_list(distinct) };
        let lists_all = deal.len() <= most_cards || limit > GREATEST_HEAD;
        self.listing.open(&deal.hand(), Some(distinct), deal.rules);
        let enough = if lists_all { usize::MAX } else { limit.max(1) };
        let complete = self.list_in_tiers(&deal, target, enough)?;
        let mut solutions = self.listing.finish(limit);
        solutions.complete = complete;
        if solutions.needs_fractions && !complete {
            let whole = Deal { rules: Rules { fractions: false, ..deal.rules }, ..deal };
            solutions.needs_fractions = !self.wide_makes(&whole, target)?;
        }
        Ok(solutions)
    }

    /// Lists by the number of cards and then of wider steps, until there are `enough` classes, and
    /// says if it listed all.
    pub(super) fn list_in_tiers(
        &mut self,
        deal: &Deal,
        target: &Frac,
        enough: usize,
    ) -> Result<bool, GaveUp> {
        let lists_all = enough == usize::MAX || self.engine == Engine::Dfs;
        for size in deal.sizes() {
            if !lists_all
                && size > MOST_CARDS_WITHOUT_TIERS
                && self.list_plainest(deal, target, size, enough)?
            {
                return Ok(false);
            }
            for most_steps in (if lists_all { u8::MAX } else { 0 })..=u8::MAX {
                let pass = if most_steps == 0 { deal.basic_pass() } else { deal.full_pass() };
                if self.listing.len() >= enough {
                    return Ok(false);
                } else if self.list_tier(deal, target, size, pass, most_steps)? {
                    break;
                }
            }
        }
        Ok(true)
    }

    /// Lists the solutions with whole steps and no wider one, by their kinds of operator and their
    /// brackets, and says if that gave `enough` classes. It leaves out only less simple solutions.
    fn list_plainest(
        &mut self,
        deal: &Deal,
        target: &Frac,
        size: u8,
        enough: usize,
    ) -> Result<bool, GaveUp> {
        let flat_only = self.listing.level() >= Some(Distinct::Algebraic);
        for kinds in 1..=4 {
            for most_brackets in [0, 1, 2, u8::MAX] {
                if self.listing.len() >= enough {
                    return Ok(true);
                }
                self.listing.set_shortcuts(Shortcuts {
                    most_brackets,
                    flat_only,
                    ..Shortcuts::NONE
                });
                for ops in deal.basic_pass().ops.subsets(kinds) {
                    if let Some(rules) = deal.basic_rules() {
                        let (rules, listing) = (Rules { ops, ..rules.whole() }, &mut self.listing);
                        self.dp.list(
                            &deal.hand(),
                            size.into(),
                            target,
                            rules,
                            listing,
                            &mut self.meter,
                        )?;
                    } else {
                        self.list_tier(
                            deal,
                            target,
                            size,
                            Pass { rules: deal.rules.whole(), ops },
                            0,
                        )?;
                    }
                }
            }
        }
        self.listing.set_shortcuts(Shortcuts::NONE);
        Ok(false)
    }

    /// Lists the solutions of `size` cards with up to `most_steps` wider steps, and says whether
    /// it is sure that none has more.
    fn list_tier(
        &mut self,
        deal: &Deal,
        target: &Frac,
        size: u8,
        pass: Pass,
        most_steps: u8,
    ) -> Result<bool, GaveUp> {
        let Self { listing, meter, wide, .. } = self;
        if self.engine == Engine::Dfs {
            let offer = &mut |expr: &Expr, meter: &mut Meter| {
                if !has_idle_sign(expr, deal.rules) {
                    listing.offer_expr(expr);
                }
                meter.charge(16 * expr.nodes().len() as u64)?;
                Ok(meter.hold(listing.memory())?)
            };
            return satisfied(plain::search(&deal.row(), size, target, pass, meter, offer))
                .map(|_| true);
        }
        let (mut search, all) = wide.search(pass, &deal.row(), meter);
        let parts = search.parts(all, size)?;
        let mut trees = Trees::new(search, listing, deal.hand());
        for part in parts {
            trees.offer((part, target.clone()), most_steps)?;
        }
        Ok(pass == deal.full_pass() && !trees.was_cut)
    }
}
