//! The finished list.

use std::ops::Deref;

use make24_expr::Expr;

/// The distinct solutions of a puzzle, simplest first. It derefs to a slice of [`Expr`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solutions {
    pub(super) list: Vec<Expr>,
    pub(super) count: usize,
    pub(crate) complete: bool,
    pub(crate) simplest: bool,
    pub(crate) needs_fractions: bool,
}

impl Solutions {
    /// The number of distinct solutions found, which a limit on the list does not cap.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether [`count`](Self::count) is the total. If not, a limit ended the search early.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Whether no solution that is left out is simpler than one in the list. That can fail only with
    /// a limit, on a hand too large to search in order of simplicity.
    pub fn is_simplest(&self) -> bool {
        self.simplest
    }

    /// Whether there is a solution, and every solution has a fractional step.
    pub fn needs_fractions(&self) -> bool {
        self.needs_fractions
    }
}

impl Deref for Solutions {
    type Target = [Expr];

    fn deref(&self) -> &[Expr] {
        &self.list
    }
}

impl IntoIterator for Solutions {
    type Item = Expr;
    type IntoIter = std::vec::IntoIter<Expr>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}

impl<'a> IntoIterator for &'a Solutions {
    type Item = &'a Expr;
    type IntoIter = std::slice::Iter<'a, Expr>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}
