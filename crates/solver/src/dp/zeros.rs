//! A large hand with a zero in it, which can swallow any cards that are in the way.

use frac_core::Frac;
use make24_expr::{Basic, Expr};

use super::Dp;
use crate::budget::Meter;
use crate::hand::Hand;
use crate::{GaveUp, Rules};

/// Whether [`Dp::around_zeros`] finds a solution if there is one.
pub(super) fn are_decisive(hand: &Hand, rules: Rules) -> bool {
    hand.cards.contains(&Frac::ZERO) && rules.ops.basic().eq([Basic::Add, Basic::Mul])
}

/// Zero from `cards`, if one is zero and can swallow the others in turn.
#[cold]
pub(super) fn swallow(cards: &[Frac], rules: Rules) -> Option<Expr> {
    let mut others = cards.to_vec();
    let zero = others.remove(others.iter().position(Frac::is_zero)?);
    others.iter().try_fold(Expr::number(&zero), |expr, card| {
        let keeps_zero = |op: &Basic| rules.basic_step(*op, &zero, card).is_ok_and(|it| it == zero);
        Some(Expr::binary(rules.ops.basic().find(keeps_zero)?, expr, Expr::number(card)))
    })
}

impl Dp {
    /// A solution from the other cards, plus a zero that has swallowed those left over.
    #[cold]
    pub(super) fn around_zeros(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<Option<Expr>, GaveUp> {
        let others: Vec<_> = hand.cards.iter().filter(|it| !it.is_zero()).cloned().collect();
        let has = |op| rules.ops.contains(op);
        if others.is_empty() || others.len() == hand.len() || !has(Basic::Add) {
            return Ok(None);
        }
        let may_swallow =
            rules.permits(&Frac::ZERO).is_ok() && (has(Basic::Mul) || has(Basic::Div));
        let inner = Rules { any_subset: rules.any_subset || may_swallow, ..rules };
        let others = Hand::new(&others);
        let found = match are_decisive(hand, rules) {
            true => self.one_of(&others, target, [inner; 2], meter)?,
            false => self.peel(&others, target, inner, meter)?,
        };
        Ok(found.map(|expr| {
            let mut left = if rules.any_subset { Vec::new() } else { hand.cards.to_vec() };
            for card in expr.numbers() {
                left.iter().position(|it| it == card).map(|place| left.remove(place));
            }
            let terms = match swallow(&left, rules) {
                Some(zero) => vec![zero],
                None => left.into_iter().map(Expr::number).collect(),
            };
            terms.into_iter().fold(expr, |sum, term| Expr::binary(Basic::Add, sum, term))
        }))
    }
}
