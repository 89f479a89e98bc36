//! The calls that want one solution, and the order of the passes behind them.

use std::ops::RangeInclusive;

use frac_core::Frac;
use make24_expr::Expr;
use smallvec::SmallVec;

use super::search::Pass;
use super::signs::without_idle_signs;
use super::{Deal, plain};
use crate::listing::respell;
use crate::solver::MOST_CARDS_FOR_SIMPLEST;
use crate::walk::{Halt, satisfied};
use crate::{Engine, GaveUp, Puzzle, Solver};

/// Up to this many cards, a complete search with `+ - * /` alone is quick enough to go first.
const MOST_CARDS_FOR_BASIC: usize = 8;
/// Each card beyond these allows one more of the [`WIDTHS`] of the quick attempt.
const MOST_CARDS_WITHOUT_PEELING: usize = 6;
const WIDTHS: [usize; 3] = [4, 64, 1024];

impl Solver {
    pub(crate) fn wide_is_solvable(&mut self, puzzle: &Puzzle) -> Result<bool, GaveUp> {
        self.engine.check(puzzle.rules())?;
        let deal = self.deal(puzzle);
        self.wide_makes(&deal, puzzle.target())
    }

    pub(crate) fn wide_solve(&mut self, puzzle: &Puzzle) -> Result<Option<Expr>, GaveUp> {
        self.engine.check(puzzle.rules())?;
        let deal = self.deal(puzzle);
        self.wide_one(&deal, puzzle.target())
    }

    pub(super) fn wide_makes(&mut self, deal: &Deal, target: &Frac) -> Result<bool, GaveUp> {
        if self.engine == Engine::Dfs || deal.len() > MOST_CARDS_WITHOUT_PEELING {
            return Ok(self.first_found(deal, target)?.is_some());
        }
        if let Some(rules) = deal.basic_rules()
            && self.makes(&deal.hand(), target, rules)?
        {
            return Ok(true);
        }
        let (mut search, all) = self.wide.search(deal.full_pass(), &deal.row(), &mut self.meter);
        for size in deal.sizes() {
            for part in search.parts(all, size)? {
                if search.makes(part, target)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    pub(super) fn wide_one(&mut self, deal: &Deal, target: &Frac) -> Result<Option<Expr>, GaveUp> {
        if deal.len() > MOST_CARDS_FOR_SIMPLEST {
            let tidy = |expr| respell(without_idle_signs(expr, deal.rules), deal.rules);
            return Ok(self.first_found(deal, target)?.map(tidy));
        }
        // With as many cards, a solution without a wider step is simpler than any with one.
        if let Some(rules) = deal.basic_rules()
            && self.engine == Engine::Dp
            && !rules.any_subset
            && let found @ Some(_) = self.one(deal.puzzle.cards(), target, rules)?
        {
            return Ok(found);
        }
        self.listing.open(&deal.hand(), None, deal.rules);
        self.list_in_tiers(deal, target, 1)?;
        Ok(self.listing.only())
    }

    /// Plain steps are preferred to wider ones, and then whole ones to others.
    fn first_found(&mut self, deal: &Deal, target: &Frac) -> Result<Option<Expr>, GaveUp> {
        let mut passes = SmallVec::<[Pass; 4]>::new();
        for pass in [deal.basic_pass(), deal.full_pass()] {
            for pass in [Pass { rules: pass.rules.whole(), ..pass }, pass] {
                passes.extend(Some(pass).filter(|pass| !passes.contains(pass)));
            }
        }
        let is_small = deal.len() <= MOST_CARDS_FOR_BASIC;
        if self.engine == Engine::Dfs {
            return self.first_in(deal, target, &passes, deal.sizes());
        } else if let Some(rules) = deal.basic_rules().filter(|_| is_small) {
            if let found @ Some(_) = self.one(deal.puzzle.cards(), target, rules)? {
                return Ok(found);
            }
            passes.retain(|pass| pass.ops != rules.ops);
        }
        let widths = deal.len().saturating_sub(MOST_CARDS_WITHOUT_PEELING).min(WIDTHS.len());
        if widths > 0
            && deal.rules.any_subset
            && let found @ Some(_) = self.first_in(deal, target, &passes, 1..=2)?
        {
            return Ok(found);
        }
        for &pass in &passes {
            let (mut search, all) = self.wide.search(pass, &deal.row(), &mut self.meter);
            for &width in &WIDTHS[..widths] {
                if let found @ Some(_) = search.peel(all, target, width)? {
                    return Ok(found);
                }
            }
        }
        // On a large hand, a narrower pass that fails would leave no budget for the full one.
        let skipped = if is_small { 0 } else { passes.len() - 1 };
        self.first_in(deal, target, &passes[skipped..], deal.sizes())
    }

    /// A complete search under each of the `passes` in turn.
    fn first_in(
        &mut self,
        deal: &Deal,
        target: &Frac,
        passes: &[Pass],
        sizes: RangeInclusive<u8>,
    ) -> Result<Option<Expr>, GaveUp> {
        for (&pass, size) in passes.iter().flat_map(|it| sizes.clone().map(move |size| (it, size)))
        {
            let mut found = None;
            if self.engine == Engine::Dfs {
                let take = &mut |expr: &Expr, _: &mut _| {
                    found = Some(expr.clone());
                    Err(Halt::Satisfied)
                };
                satisfied(plain::search(&deal.row(), size, target, pass, &mut self.meter, take))?;
            } else {
                let (mut search, all) = self.wide.search(pass, &deal.row(), &mut self.meter);
                let mut parts = search.parts(all, size)?.into_iter();
                found =
                    parts.find_map(|part| search.first(part, target).transpose()).transpose()?;
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
