//! Published figures for the wider rules that take too long for the tests.

use anyhow::Result;
use make24_solver::{Cards, Op, Rules, Solver};

use super::Report;

/// `n`, whether powers are allowed, and the least positive number that no subset of 1..n makes.
/// They are terms of OEIS A071794 and A060315.
const LEAST_MISSING: [(i64, bool, i64); 3] =
    [(7, true, 9_434), (8, false, 7_187), (9, false, 38_103)];

pub(super) fn check(report: &mut Report) -> Result<()> {
    for (n, has_powers, expected) in LEAST_MISSING {
        let mut rules = Rules::CLASSIC;
        (rules.ops, rules.any_subset) = (rules.ops.with(Op::Pow, has_powers), true);
        let reached = Solver::new().reachable_in(&Cards::new(1..=n)?, rules, 1..=expected + 500)?;
        let missing = (1..).find(|target| reached.binary_search(target).is_err());
        let with = if has_powers { " with powers" } else { "" };
        let name = format!("the least number that no subset of 1..{n} makes{with}");
        report.compare(&name, missing, Some(expected))?;
    }
    Ok(())
}
