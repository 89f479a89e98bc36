//! Rules with only `+` and `-`, or only `*` and `/`. Brackets then change nothing but which cards
//! count *up* (are added or multiplied by) and which count *down*, so trees need not be searched.

use std::ops::Range;

use frac_core::Frac;
use frac_core::search::Number;
use hashbrown::HashMap;
use make24_expr::{Basic, Expr};

use crate::budget::Meter;
use crate::hand::{Hand, Subset, places};
use crate::{GaveUp, Rules, Sign};

/// A hand under such rules.
#[derive(Clone, Copy)]
pub(super) struct Chain<'a> {
    hand: &'a Hand,
    rules: Rules,
    up: Basic,
    down: Basic,
}

/// Which cards count up and which down. The lesser of two is preferred.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Roles {
    cards: u32,
    downs: Subset,
    ups: Subset,
}

/// Whether some card that counts up could come first, and whether any counts down.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape {
    has_lead: bool,
    has_down: bool,
}

pub(super) type Candidates = Vec<(Frac, Roles)>;

type Totals = HashMap<(Frac, Shape), Roles>;

impl<'a> Chain<'a> {
    pub fn of(hand: &'a Hand, rules: Rules) -> Option<Self> {
        let (up, down) =
            if rules.ops.only_adds() { (Basic::Add, Basic::Sub) } else { (Basic::Mul, Basic::Div) };
        rules.ops.is_one_chain().then_some(Self { hand, rules, up, down })
    }

    /// Roles whose total is `target`. Without them there is no solution.
    #[cold]
    pub fn roles(self, target: &Frac, meter: &mut Meter) -> Result<Option<Roles>, GaveUp> {
        let (cards, all) = (&self.hand.cards, self.hand.all());
        if self.up == Basic::Mul && target.is_zero() {
            let zeros = places(all).filter(|&it| cards[it].is_zero()).map(|it| 1 << it).sum();
            let ups: Subset = if self.rules.ops.contains(self.up) { all } else { zeros };
            // With `/` alone, one of two zeros ends up in a divisor.
            let fits = zeros != 0 && (self.rules.ops.contains(self.up) || ups.is_power_of_two());
            return Ok(fits.then_some(Roles { cards: all.count_ones(), downs: all ^ ups, ups }));
        }
        let may_lead = |card: &Frac| self.may_lead(card, target);
        let first = self.totals(0..cards.len() / 2, &may_lead, 0, meter)?;
        let second = self.totals(cards.len() / 2..cards.len(), &may_lead, bytes(&first), meter)?;
        let mut best = None;
        for ((total, shape), roles) in &first {
            let Some(rest) = self.down.apply(target, total) else { continue };
            for (has_lead, has_down) in [(false, false), (false, true), (true, false), (true, true)]
            {
                let both = Shape {
                    has_lead: has_lead | shape.has_lead,
                    has_down: has_down | shape.has_down,
                };
                if self.is_writable(both)
                    && let Some(other) = second.get(&(rest.clone(), Shape { has_lead, has_down }))
                {
                    let roles = roles.with(*other);
                    best = Some(best.map_or(roles, |best| roles.min(best)));
                }
            }
        }
        Ok(best)
    }

    /// All that may be a value of two or more cards, ascending, with roles that give it.
    #[cold]
    pub fn candidates(self, meter: &mut Meter) -> Result<Candidates, GaveUp> {
        let totals = self.totals(0..self.hand.len(), &|_| true, 0, meter)?;
        meter.charge(32 * totals.len() as u64)?;
        let fits = |total, shape| self.is_writable(shape) && self.rules.permits(total).is_ok();
        let fitting = totals.iter().filter(|((total, shape), _)| fits(total, *shape));
        let mut candidates: Vec<_> = fitting.map(|((it, _), roles)| (it.clone(), *roles)).collect();
        for place in (0..self.hand.len()).filter(|_| self.rules.any_subset) {
            let roles = Roles { cards: 1, downs: 0, ups: 1 << place };
            candidates.push((self.hand.cards[place].clone(), roles));
        }
        candidates.sort_unstable();
        candidates.dedup_by(|a, b| a.0 == b.0);
        Ok(candidates)
    }

    /// An expression with these roles, if joining them greedily keeps to the rules.
    #[cold]
    pub fn spell(self, roles: Roles) -> Option<Expr> {
        let part =
            |place: usize| (self.hand.cards[place].clone(), Expr::number(&self.hand.cards[place]));
        let mut sides: [Vec<_>; 2] =
            [roles.ups, roles.downs].map(|it| places(it).map(part).collect());
        while sides[0].len() + sides[1].len() > 1 {
            let [ups, downs] = [sides[0].len(), sides[1].len()];
            // The left operand's side keeps the result. Some part must stay up, and without the
            // operator that joins two of them, some part must stay down until they are one.
            let may_end_downs = ups == 1 || downs > 1 || self.rules.ops.contains(self.up);
            let joins = [(0, 0, true), (1, 1, true), (1, 0, ups > 1), (0, 1, may_end_downs)];
            let (left, right, op, value) =
                joins.into_iter().filter(|it| it.2).find_map(|(a, b, _)| {
                    let op = if a == b { self.up } else { self.down };
                    // Least ups and greatest downs go first, which keeps the greatest up for the end.
                    let order = |side: usize, count| {
                        (0..count).map(move |it| if side == 0 { it } else { count - 1 - it })
                    };
                    let pairs = order(a, sides[a].len())
                        .flat_map(|i| order(b, sides[b].len()).map(move |j| (i, j)));
                    pairs.filter(|(i, j)| a != b || i != j).find_map(|(i, j)| {
                        let value =
                            self.rules.basic_step(op, &sides[a][i].0, &sides[b][j].0).ok()?;
                        Some(((a, i), (b, j), op, value))
                    })
                })?;
            let operand = sides[right.0].remove(right.1).1;
            let place = left.1 - usize::from(left.0 == right.0 && right.1 < left.1);
            let first = sides[left.0].remove(place).1;
            sides[left.0].insert(place, (value, Expr::binary(op, first, operand)));
        }
        sides[0].pop().map(|(_, expr)| expr)
    }

    /// Where no step can be greater than its left operand, the first card bounds the result.
    #[cold]
    fn may_lead(self, card: &Frac, target: &Frac) -> bool {
        let (cards, rules) = (&self.hand.cards, self.rules);
        if rules.ops.contains(self.up) {
            true
        } else if self.down == Basic::Sub {
            rules.sign == Sign::Any || cards[0].is_negative() || card >= target
        } else {
            rules.fractions
                || !cards.iter().all(Frac::is_integer)
                || card.checked_div(target).is_some_and(|it| it.is_integer())
        }
    }

    fn is_writable(self, shape: Shape) -> bool {
        shape.has_lead && (shape.has_down || self.rules.ops.contains(self.up))
    }

    /// The totals of the cards at `range`, each with the preferred roles that give it.
    fn totals(
        self,
        range: Range<usize>,
        may_lead: &dyn Fn(&Frac) -> bool,
        held: usize,
        meter: &mut Meter,
    ) -> Result<Totals, GaveUp> {
        let nothing = if self.up == Basic::Add { Frac::ZERO } else { Frac::ONE };
        let mut totals = Totals::new();
        totals.insert((nothing, Shape { has_lead: false, has_down: false }), Roles::default());
        for place in range {
            let (card, mut next) = (&self.hand.cards[place], Totals::new());
            let leads = may_lead(card);
            for ((total, shape), roles) in &totals {
                meter.charge(24)?;
                meter.hold(held + bytes(&totals) + 2 * bytes(&next))?;
                let mut offer = |total: Option<Frac>, shape, ups: Subset, downs: Subset| {
                    let roles = roles.with(Roles { cards: (ups | downs).count_ones(), downs, ups });
                    if let Some(total) = total {
                        let kept = next.entry((total, shape)).or_insert(roles);
                        *kept = roles.min(*kept);
                    }
                };
                let has_lead = shape.has_lead | leads;
                offer(self.up.apply(total, card), Shape { has_lead, ..*shape }, 1 << place, 0);
                if self.rules.ops.contains(self.down) {
                    offer(
                        self.down.apply(total, card),
                        Shape { has_down: true, ..*shape },
                        0,
                        1 << place,
                    );
                }
                if self.rules.any_subset {
                    offer(Some(total.clone()), *shape, 0, 0);
                }
            }
            totals = next;
        }
        Ok(totals)
    }
}

impl Roles {
    fn with(self, other: Self) -> Self {
        let (downs, ups) = (self.downs | other.downs, self.ups | other.ups);
        Self { cards: self.cards + other.cards, downs, ups }
    }
}

/// About the bytes of `totals`, if one of them is typical.
fn bytes(totals: &Totals) -> usize {
    let heap = totals.keys().next().map_or(0, |it| it.0.heap_size());
    totals.allocation_size() + heap * totals.len()
}
