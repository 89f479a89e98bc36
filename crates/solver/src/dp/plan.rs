//! The order in which the methods are tried for one solution, from the cheapest up.

use frac_core::Frac;
use frac_core::search::{Number, Quick};
use make24_expr::Expr;

use super::build::combine;
use super::chain::Chain;
use super::glance::glance;
use super::ways::each_way;
use super::{Dp, bounds, four, zeros};
use crate::budget::Meter;
use crate::hand::Hand;
use crate::listing::respell;
use crate::passes::{Passes, first_of};
use crate::{GaveUp, Rules};

/// From this many cards on, a complete search is the last resort.
pub(super) const LARGE: usize = 9;
/// With more different sub-multisets than twelve different cards have, it could hardly end.
pub(super) const MOST_SUBSETS: usize = 1 << 12;

impl Dp {
    /// The first solution found, with whole, non-negative steps preferred, written from its flat form.
    pub fn one(
        &mut self,
        cards: &[Frac],
        target: &Frac,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<Option<Expr>, GaveUp> {
        if let Some(found) = glance(cards, target, rules) {
            return Ok(Some(found.solution(rules)));
        }
        let hand = &Hand::new(cards);
        let loose = narrowed(hand, target, rules);
        let found = self.one_of(hand, target, [loose.whole(), loose], meter)?;
        Ok(found.map(|solution| respell(solution, rules)))
    }

    /// Whether there is a solution.
    pub fn makes(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<bool, GaveUp> {
        if let ([a, b, c], false) = (&hand.cards[..], rules.any_subset)
            && Quick::holds([a, b, c, target])
        {
            let [a, b, c, target] = [a, b, c, target].map(Quick::from_frac);
            return Ok(three_make([&a, &b, &c], &target, rules));
        } else if let (Ok(cards), false) = (hand.cards[..].try_into(), rules.any_subset)
            && four::rules_out(cards, target)
        {
            return Ok(false);
        } else if glance(&hand.cards, target, rules).is_some() {
            return Ok(true);
        }
        let loose = narrowed(hand, target, rules);
        // On a few cards, a pass of whole steps costs more than it saves.
        let strict = if hand.len() <= 4 { loose } else { loose.whole() };
        Ok(self.one_of(hand, target, [strict, loose], meter)?.is_some())
    }

    /// A solution under the strict rules, or else under the loose ones.
    pub(super) fn one_of(
        &mut self,
        hand: &Hand,
        target: &Frac,
        [strict, loose]: [Rules; 2],
        meter: &mut Meter,
    ) -> Result<Option<Expr>, GaveUp> {
        if hand.shows(target, loose) {
            return Ok(Some(Expr::number(target)));
        }
        let mut passes = Passes::new(target, strict, loose);
        if hand.len() >= LARGE
            && let found @ Some(_) = self.without_search(hand, target, &mut passes, meter)?
        {
            return Ok(found);
        }
        if passes.is_empty() { Ok(None) } else { self.first(hand, target, &passes, meter) }
    }

    /// Tries the quick methods, and drops the passes that they show to be hopeless.
    #[cold]
    fn without_search(
        &mut self,
        hand: &Hand,
        target: &Frac,
        passes: &mut Passes,
        meter: &mut Meter,
    ) -> Result<Option<Expr>, GaveUp> {
        for &rules in &*passes.clone() {
            let mut is_hopeless = bounds::rules_out(&hand.cards, target, rules);
            if let (Some(chain), false) = (Chain::of(hand, rules), is_hopeless) {
                let roles = chain.roles(target, meter)?;
                if let found @ Some(_) = roles.and_then(|roles| chain.spell(roles)) {
                    return Ok(found);
                }
                is_hopeless = roles.is_none();
            }
            if target.is_zero()
                && let found @ Some(_) = zeros::swallow(&hand.cards, rules)
            {
                return Ok(found);
            }
            if !is_hopeless && zeros::are_decisive(hand, rules) {
                if let found @ Some(_) = self.around_zeros(hand, target, rules, meter)? {
                    return Ok(found);
                }
                is_hopeless = true;
            }
            if is_hopeless {
                passes.drop_up_to(rules);
            }
        }
        first_of(passes, |rules| match self.peel(hand, target, rules, meter)? {
            None => self.around_zeros(hand, target, rules, meter),
            found => Ok(found),
        })
    }
}

/// Three cards, as most moves of a game leave, are simply tried every way.
fn three_make<N: Number>([a, b, c]: [&N; 3], target: &N, rules: Rules) -> bool {
    [[a, b, c], [a, c, b], [b, c, a]].into_iter().any(|[first, second, third]| {
        let mut is_made = false;
        combine(rules, first, second, |pair| {
            each_way!(way => {
                is_made |= way.apply(third, &pair).same(target) && way.result(rules, third, &pair).1;
            });
        });
        is_made
    })
}

/// The strictest rules that lose no result and no essential class of solutions.
#[inline]
pub(super) fn narrowed(hand: &Hand, target: &Frac, rules: Rules) -> Rules {
    bounds::tightened(rules, &hand.cards).narrowed(hand.cards.iter().chain([target]))
}
