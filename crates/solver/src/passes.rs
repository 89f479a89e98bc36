//! Searching under several sets of rules in turn.

use make24_expr::Expr;

use crate::{GaveUp, Rules};

/// Tries each of `passes` until one gives a solution.
#[inline]
pub(crate) fn first_of(
    passes: &[Rules],
    mut attempt: impl FnMut(Rules) -> Result<Option<Expr>, GaveUp>,
) -> Result<Option<Expr>, GaveUp> {
    passes.iter().find_map(|&rules| attempt(rules).transpose()).transpose()
}
