//! The calls that ask what a hand can make: all values, those in a range, and the nearest.

use std::ops::RangeInclusive;

use frac_core::Frac;

use super::Deal;
use super::set::{Set, work};
use super::sinks::{Marks, Nearest};
use crate::walk::satisfied;
use crate::{Cards, Closest, Engine, GaveUp, Puzzle, Rules, Solver};

/// A puzzle that only brings cards and rules.
fn aimless(cards: &Cards, rules: Rules) -> Puzzle {
    cards.clone().aim_at(Frac::ZERO).with_rules(rules)
}

impl Solver {
    pub(crate) fn wide_reachable(
        &mut self,
        cards: &Cards,
        rules: Rules,
    ) -> Result<Vec<Frac>, GaveUp> {
        let puzzle = aimless(cards, rules);
        let deal = self.deal(&puzzle);
        let (mut search, all) = self.wide.search(deal.full_pass(), &deal.row(), &mut self.meter);
        let mut set = Set::with_capacity(0);
        search.build_sides(all)?;
        for size in deal.sizes() {
            search
                .parts(all, size)?
                .into_iter()
                .try_for_each(|it| search.add_values(it, &mut set))?;
        }
        let mut values = set.into_values();
        search.meter.charge(values.iter().map(work).sum::<u64>() * 8)?;
        values.sort_unstable();
        Ok(values)
    }

    /// Marks what a forward pass makes, until so few targets are left that a search for each is
    /// quicker.
    pub(crate) fn wide_reachable_in(
        &mut self,
        cards: &Cards,
        rules: Rules,
        targets: RangeInclusive<i64>,
    ) -> Result<Vec<i64>, GaveUp> {
        let puzzle = aimless(cards, rules);
        let deal = self.deal(&puzzle);
        let length = i128::from(*targets.end()) - i128::from(*targets.start()) + 1;
        let enough = length - self.few_targets(&deal)?;
        let (mut search, all) = self.wide.search(deal.full_pass(), &deal.row(), &mut self.meter);
        let mut marks = Marks::new(targets.clone(), enough, &mut search)?;
        if enough <= 0 || satisfied(search.sweep(all, deal.sizes(), &mut marks))? {
            let engine = std::mem::replace(&mut self.engine, Engine::Dp);
            let searched = targets.into_iter().try_for_each(|target| {
                if !marks.has(target) && self.wide_makes(&deal, &target.into())? {
                    marks.mark(target);
                }
                self.meter.charge(1)?;
                self.meter.hold(self.wide.bytes() + marks.bytes())
            });
            self.engine = engine;
            searched?;
        }
        Ok(marks.into_sorted())
    }

    /// About how many searches cost as much as a forward pass. Over an even split a search goes
    /// through one side, and the pass through the other too, whose size is guessed from a sample.
    fn few_targets(&mut self, deal: &Deal) -> Result<i128, GaveUp> {
        let half = deal.len().div_ceil(2);
        let sample = &deal.row()[..half.min(4)];
        let (mut search, sample_id) = self.wide.search(deal.full_pass(), sample, &mut self.meter);
        let values = search.values(sample_id)?.len() as i128;
        Ok(values * 16_i128.pow((half - sample.len()) as u32) / 8)
    }

    pub(crate) fn wide_closest(&mut self, puzzle: &Puzzle) -> Result<Option<Closest>, GaveUp> {
        self.engine.check(puzzle.rules())?;
        let (deal, target) = (self.deal(puzzle), puzzle.target());
        if let Some(solution) = self.wide_one(&deal, target)? {
            return Ok(Some(Closest::new(target, target.clone(), solution)));
        }
        let (mut search, all) = self.wide.search(deal.full_pass(), &deal.row(), &mut self.meter);
        let mut nearest = Nearest::new(target, &search);
        satisfied(search.sweep(all, deal.sizes(), &mut nearest))?;
        let Some(value) = nearest.into_value() else { return Ok(None) };
        Ok(self.wide_one(&deal, &value)?.map(|solution| Closest::new(target, value, solution)))
    }
}
