//! When two expressions count as the same solution.

mod flatten;
mod forms;

use std::cell::RefCell;
use std::fmt;

use frac_core::Frac;

pub use forms::{Form, Forms};

use crate::{Expr, Undefined};

/// How much two solutions must differ to count as two. Each level merges classes of the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Distinct {
    /// Only the same tree is the same solution.
    Tree,
    /// Swapping the operands of `+` or `*` changes nothing.
    Commutative,
    /// Nor does regrouping sums and products, or flipping signs in pairs.
    Algebraic,
    /// Nor does padding: terms worth 0, factors worth 1, and parts that cancel.
    #[default]
    Essential,
}

crate::named_enum!(Distinct {
    Tree => "tree",
    Commutative => "commutative",
    Algebraic => "algebraic",
    Essential => "essential",
});

/// A key that two expressions share exactly when they are the same solution at one level.
///
/// It is not an answer: it may leave cards out, and its text is only for people to look at.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Canonical(String);

impl Expr {
    /// The key of this expression's class at `level`.
    pub fn canonical(&self, level: Distinct) -> Result<Canonical, Undefined> {
        let forms = RefCell::new(Forms::new(level));
        let leaf = |number: &Frac| (forms.borrow_mut().number(number), number.clone());
        let (form, _) = self.try_fold(leaf, |op, operands| {
            let parts = operands.clone().map(|(form, _)| form);
            let value = op.eval(&operands.map(|(_, value)| value))?;
            Ok((forms.borrow_mut().apply(op, parts, &value), value))
        })?;
        let mut forms = forms.into_inner();
        let class = forms.close(form);
        Ok(Canonical(forms.describe(class)))
    }
}

impl fmt::Display for Canonical {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}
