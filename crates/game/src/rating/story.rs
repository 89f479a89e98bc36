//! What happens along a route, as a player would tell it.

use frac_core::Frac;
use make24_expr::{Expr, Op, Operands};

use super::model::{float, is_awkward_sum, is_padding};

/// What stands out in a route. Steps that only get rid of numbers are passed over.
#[derive(Default)]
pub(crate) struct Story {
    /// How the target is made, unless it is a card.
    pub finish: Option<Finish>,
    /// The size of the largest result.
    pub peak: Frac,
    pub awkward_sums: usize,
    pub has_fraction: bool,
    /// Whether any step only gets rid of numbers.
    pub is_padded: bool,
    /// Whether such a step is `x - x` or `x / x`.
    pub cancels: bool,
    /// The last operator beyond `+ - * /`.
    pub wide_op: Option<Op>,
}

/// How a value is made.
#[derive(Clone)]
pub(crate) struct Finish {
    /// The last step. A sum has its larger operand first, and a product its smaller.
    pub op: Op,
    pub operands: Operands<Frac>,
    /// The number of terms in the sum that this step ends, or 1.
    pub terms: usize,
    /// Whether that sum takes any term away.
    pub subtracts: bool,
    /// The largest of its terms that takes working out.
    pub main_term: Option<Frac>,
}

/// A value, and how it is made if it is not a card.
type Branch = (Frac, Option<Finish>);

impl Story {
    pub fn of(route: &Expr, target: &Frac) -> Self {
        let mut story = Self::default();
        let leaf = |card: &Frac| (card.clone(), None);
        story.finish = route.fold(leaf, |op, branches| story.step(op, branches, target)).1;
        story
    }

    fn step(&mut self, op: Op, branches: Operands<Branch>, target: &Frac) -> Branch {
        let mut operands = match &branches {
            Operands::One([only]) => Operands::One([only.0.clone()]),
            Operands::Two([left, right]) => Operands::Two([left.0.clone(), right.0.clone()]),
        };
        let result = op.eval(&operands).unwrap_or_default();
        self.has_fraction |= !result.is_integer();
        if op.basic().is_none() {
            self.wide_op = Some(op);
        }
        let is_padding = is_padding(op, &operands);
        if is_padding {
            self.is_padded = true;
            self.cancels |= matches!(op, Op::Sub | Op::Div) && operands[0] == operands[1];
            if let Some(kept) = branches.iter().find(|branch| branch.0 == result) {
                return kept.clone();
            }
        } else {
            self.peak = result.abs().max(self.peak.clone());
            self.awkward_sums += usize::from(is_awkward_sum(op, float(&result), float(target)));
        }

        if let (true, Operands::Two(pair)) = (op.is_commutative(), &mut operands) {
            pair.sort_by(|a, b| if op == Op::Add { b.cmp(a) } else { a.cmp(b) });
        }
        let (subtracts, main_term) =
            (op == Op::Sub && !is_padding, (!is_padding).then(|| result.clone()));
        let mut finish = Finish { op, operands, terms: 1, subtracts, main_term };
        if op.is_additive() && !is_padding {
            let made = || branches.iter().filter_map(|branch| branch.1.as_ref());
            finish.terms = 2 + made().map(|it| it.terms - 1).sum::<usize>();
            finish.subtracts |= made().any(|it| it.subtracts);
            finish.main_term = made().filter_map(|it| it.main_term.clone()).max_by_key(Frac::abs);
        }
        (result, Some(finish))
    }
}
