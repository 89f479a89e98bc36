//! The search under the wider rules.

use std::ops::RangeInclusive;

use frac_core::Frac;
use make24_expr::{Distinct, Expr};

use crate::{Cards, Closest, GaveUp, Puzzle, Rules, Solutions, Solver};

/// What the search keeps between hands.
#[derive(Clone, Default)]
pub(crate) struct Wide;

impl Solver {
    pub(crate) fn wide_is_solvable(&mut self, _: &Puzzle) -> Result<bool, GaveUp> {
        Err(GaveUp::Work)
    }

    pub(crate) fn wide_solve(&mut self, _: &Puzzle) -> Result<Option<Expr>, GaveUp> {
        Err(GaveUp::Work)
    }

    pub(crate) fn wide_simplest(
        &mut self,
        _: &Puzzle,
        _: Distinct,
        _: usize,
    ) -> Result<Solutions, GaveUp> {
        Err(GaveUp::Work)
    }

    pub(crate) fn wide_closest(&mut self, _: &Puzzle) -> Result<Option<Closest>, GaveUp> {
        Err(GaveUp::Work)
    }

    pub(crate) fn wide_reachable(&mut self, _: &Cards, _: Rules) -> Result<Vec<Frac>, GaveUp> {
        Err(GaveUp::Work)
    }

    pub(crate) fn wide_reachable_in(
        &mut self,
        _: &Cards,
        _: Rules,
        _: RangeInclusive<i64>,
    ) -> Result<Vec<i64>, GaveUp> {
        Err(GaveUp::Work)
    }
}
