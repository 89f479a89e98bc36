//! A large hand with a zero in it, which can swallow any cards that are in the way.

use frac_core::Frac;
use make24_expr::{Basic, Expr};

use super::Dp;
use crate::budget::Meter;
use crate::hand::Hand;
use crate::{GaveUp, Rules};

/// Whether the hand has a zero, and [`Dp::around_zeros`] then finds a solution if there is one.
pub(super) fn are_decisive(hand: &Hand, rules: Rules) -> bool {
    hand.cards.contains(&Frac::ZERO) && rules.ops.basic().eq([Basic::Add, Basic::Mul])
}

/// Zero from `cards`, if one is zero and can swallow the others in turn.
pub(super) fn swallow(cards: &[Frac], rules: Rules) -> Option<Expr> {
    let mut others = cards.to_vec();
    let zero = others.remove(others.iter().position(Frac::is_zero)?);
    others.iter().try_fold(Expr::number(&zero), |expr, card| {
        let keeps_zero = |op: &Basic| rules.basic_step(*op, &zero, card).is_ok_and(|it| it == zero);
        Some(Expr::binary(rules.ops.basic().find(keeps_zero)?, expr, Expr::number(card)))
    })
}

impl Dp {
    /// With `+` and `*`: a solution from the other cards, plus zero times those left over.
    pub(super) fn around_zeros(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<Option<Expr>, GaveUp> {
        let others: Vec<_> = hand.cards.iter().filter(|it| !it.is_zero()).cloned().collect();
        let may_swallow = rules.permits(&Frac::ZERO).is_ok();
        let inner = Rules { any_subset: rules.any_subset || may_swallow, ..rules };
        if others.is_empty() {
            return Ok(None);
        }
        let found = self.one_of(&Hand::new(&others), target, [inner; 2], meter)?;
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
