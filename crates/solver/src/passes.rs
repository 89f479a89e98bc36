//! Searching under strict rules first, and then under loose ones.

use std::ops::Deref;

use frac_core::Frac;
use make24_expr::Expr;

use crate::{GaveUp, Rules};

/// Up to two sets of rules that differ only in the values that they permit, the stricter first.
#[derive(Clone)]
pub(crate) struct Passes {
    both: [Rules; 2],
    first: usize,
}

impl Passes {
    /// Those of `strict` and `loose` that permit `target`, without a repeat.
    #[inline]
    pub fn new(target: &Frac, strict: Rules, loose: Rules) -> Self {
        let first = if strict != loose && strict.permits(target).is_ok() {
            0
        } else {
            1 + usize::from(loose.permits(target).is_err())
        };
        Self { both: [strict, loose], first }
    }

    /// Drops `rules`, and any stricter ones.
    pub fn drop_up_to(&mut self, rules: Rules) {
        self.first += self.iter().position(|it| *it == rules).map_or(0, |place| place + 1);
    }
}

impl Deref for Passes {
    type Target = [Rules];

    #[inline]
    fn deref(&self) -> &[Rules] {
        &self.both[self.first..]
    }
}

/// Tries each of `passes` until one gives a solution.
#[inline]
pub(crate) fn first_of(
    passes: &[Rules],
    mut attempt: impl FnMut(Rules) -> Result<Option<Expr>, GaveUp>,
) -> Result<Option<Expr>, GaveUp> {
    passes.iter().find_map(|&rules| attempt(rules).transpose()).transpose()
}
