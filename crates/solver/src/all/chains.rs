//! The solutions that have no brackets and at most two kinds of operator, with whole steps.
//!
//! They are the simplest of all, and a large hand nearly always has some. Picking whole terms, and
//! those with a small first term first, finds them in a tiny part of the time of a search by splits.

use std::ops::RangeInclusive;

use frac_core::Frac;
use make24_expr::{Basic, Expr, Node};
use smallvec::SmallVec;

use crate::budget::Meter;
use crate::hand::{Hand, Subset, places};
use crate::listing::Listing;
use crate::{GaveUp, Ops};

pub(super) struct Chains<'a> {
    hand: &'a Hand,
    cards: SmallVec<[u128; 8]>,
    target: u128,
    ops: Ops,
    /// The terms picked so far. With a `lead`, it comes first and they are subtracted.
    terms: SmallVec<[Term; 8]>,
    lead: Option<Term>,
    /// The work left. Unlike the budget, it depends on nothing but the question.
    allowance: u64,
    pub listing: &'a mut Listing,
    meter: &'a mut Meter,
}

/// Cards that are all multiplied, or the greatest of them divided by the others.
#[derive(Clone, Copy)]
struct Term {
    cards: Subset,
    value: u128,
}

/// Why the search ended early.
pub(super) enum Halt {
    Allowance,
    GaveUp(GaveUp),
}

type Done = Result<(), Halt>;

impl<'a> Chains<'a> {
    /// A search, if the numbers are natural and fit a word. Zeros must not be multiplied.
    pub fn new(
        (hand, target, ops): (&'a Hand, &Frac, Ops),
        allowance: u64,
        listing: &'a mut Listing,
        meter: &'a mut Meter,
    ) -> Option<Self> {
        let natural = |number: &Frac| u128::try_from(number.to_i64()?).ok();
        let cards: SmallVec<_> = hand.cards.iter().map(natural).collect::<Option<_>>()?;
        let (target, terms) = (natural(target)?, SmallVec::new());
        (cards[0] > 0 || ops.only_adds()).then_some(Self {
            hand,
            cards,
            target,
            ops,
            terms,
            lead: None,
            allowance,
            listing,
            meter,
        })
    }

    /// The least top that any solution is counted with: see [`Self::list`].
    pub fn least_top(&self) -> u128 {
        self.target.max(self.cards[self.cards.len() - 1])
    }

    /// Offers the solutions over `subset` whose top is among `tops`. The top is the value before
    /// the first `-`, or `/` of a plain product, but at least [`Self::least_top`]. Above that, it is
    /// the largest step.
    pub fn list(&mut self, subset: Subset, tops: &RangeInclusive<u128>) -> Done {
        use Basic::*;
        self.spend(8)?;
        let (target, least) = (self.target, self.least_top());
        let is_wanted = |top: u128| tops.contains(&top.max(least));
        let excess = self.sum(subset).checked_sub(target).filter(|it| it % 2 == 0);
        if let Some(half) = excess.map(|it| it / 2).filter(|half| is_wanted(target + half)) {
            self.split([Add, Sub], subset, subset, half)?;
        }
        let product = self.product(subset).filter(|it| target > 0 && it % target == 0);
        let root = product.map(|it| (it / target).isqrt());
        let root = root.filter(|root| Some(root * root * target) == product && *root > 0);
        if let Some(root) = root.filter(|root| is_wanted(target * root)) {
            self.split([Mul, Div], subset, subset, root)?;
        }
        let ops = self.ops;
        for op in [Mul, Div].into_iter().filter(|&op| ops.contains(op)) {
            if ops.contains(Add) && is_wanted(target) {
                self.fill(op, subset, target)?;
            }
            let may_lead = ops.contains(Sub) && (op == Mul || is_wanted(target));
            for top in self.choices(subset).filter(|_| may_lead) {
                let first = Term { cards: 1 << top, value: self.cards[top] };
                self.extend(op, first, below(subset, top), *tops.end(), &mut |this, lead| {
                    let need = lead.value.checked_sub(target).filter(|_| is_wanted(lead.value));
                    this.lead = Some(lead);
                    need.map_or(Ok(()), |need| this.fill(op, subset ^ lead.cards, need))?;
                    this.lead = None;
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    /// The product of some cards, unless it overflows.
    pub fn product(&self, cards: Subset) -> Option<u128> {
        places(cards).try_fold(1_u128, |product, place| product.checked_mul(self.cards[place]))
    }

    fn sum(&self, cards: Subset) -> u128 {
        places(cards).map(|place| self.cards[place]).sum()
    }

    /// The last of each run of equal cards in `pool`, from the greatest down.
    fn choices(&self, mut pool: Subset) -> impl Iterator<Item = usize> + use<'a> {
        let hand = self.hand;
        std::iter::from_fn(move || {
            let place = pool.checked_ilog2()? as usize;
            pool = below(pool, hand.first_equal(place));
            Some(place)
        })
    }

    fn spend(&mut self, work: u64) -> Done {
        self.allowance = self.allowance.checked_sub(work).ok_or(Halt::Allowance)?;
        self.meter.charge(work).map_err(Halt::GaveUp)
    }

    /// One chain of single cards: moves cards of `pool` that total `need` from the `plain` ones to
    /// the inverse side, which the terms hold.
    fn split(&mut self, ops: [Basic; 2], plain: Subset, pool: Subset, need: u128) -> Done {
        self.spend(2)?;
        let is_sum = ops[0] == Basic::Add;
        let may_have_plain = plain != 0 && (self.ops.contains(ops[0]) || plain.is_power_of_two());
        if need == u128::from(!is_sum) && may_have_plain {
            let inverse = self.terms.iter().fold(0, |all, term| all | term.cards);
            let mut nodes = Vec::new();
            self.write_cards(ops[0], plain, &mut nodes, false);
            self.write_cards(ops[1], inverse, &mut nodes, true);
            self.offer(nodes)?;
        }
        if !self.ops.contains(ops[1]) || is_sum && self.sum(pool) < need {
            return Ok(());
        }
        for place in self.choices(pool) {
            let value = self.cards[place];
            let rest = match is_sum {
                true => need.checked_sub(value),
                false => need.is_multiple_of(value).then(|| need / value),
            };
            if let Some(rest) = rest {
                self.terms.push(Term { cards: 1 << place, value });
                self.split(ops, plain ^ 1 << place, below(pool, place), rest)?;
                self.terms.pop();
            }
        }
        Ok(())
    }

    /// Makes all the cards of `rest` into terms of `op` that add up to `need`.
    fn fill(&mut self, op: Basic, rest: Subset, need: u128) -> Done {
        let Some(top) = rest.checked_ilog2() else {
            return if need == 0 { self.offer_terms(op, 0) } else { Ok(()) };
        };
        self.spend(4)?;
        // Multiplying gains on adding, except that it swallows a 1.
        let values = || places(rest).map(|place| self.cards[place]);
        let range = match op {
            Basic::Mul => {
                let most = values().fold(1_u128, |most, card| most.saturating_mul(card.max(2)));
                values().filter(|&card| card > 1).sum()..=most
            }
            _ => 1..=self.sum(rest),
        };
        if !range.contains(&need) {
            return Ok(());
        }
        // Terms that begin with equal cards come in one order.
        let (top, order) = (top as usize, |term: &Term| (term.value, term.cards.count_ones()));
        let is_twin = |term: &&Term| self.cards[term.cards.ilog2() as usize] == self.cards[top];
        let limit = self.terms.last().filter(is_twin).map(order);
        let first = Term { cards: 1 << top, value: self.cards[top] };
        self.extend(op, first, below(rest, top), need, &mut |this, term| {
            if term.value <= need && limit.is_none_or(|limit| order(&term) <= limit) {
                this.terms.push(term);
                this.fill(op, rest ^ term.cards, need - term.value)?;
                this.terms.pop();
            }
            Ok(())
        })
    }

    /// Passes on `term`, and those that cards of `pool` make of it. A product stays within `most`.
    fn extend(
        &mut self,
        op: Basic,
        term: Term,
        pool: Subset,
        most: u128,
        take: &mut dyn FnMut(&mut Self, Term) -> Done,
    ) -> Done {
        self.spend(4)?;
        take(self, term)?;
        for place in self.choices(pool) {
            let card = self.cards[place];
            let value = match op {
                Basic::Mul => term.value.checked_mul(card).filter(|&value| value <= most),
                _ => term.value.is_multiple_of(card).then(|| term.value / card),
            };
            if let Some(value) = value {
                let longer = Term { cards: term.cards | 1 << place, value };
                self.extend(op, longer, below(pool, place), most, take)?;
            }
        }
        Ok(())
    }

    /// Offers the terms as they are written: products from the largest down, and then cards. The
    /// listing picks among the orders of products of equal value, from the one at `start` on.
    fn offer_terms(&mut self, op: Basic, start: usize) -> Done {
        let picked = self.terms.clone();
        let place = |term: &Term| match term.cards.is_power_of_two() {
            true => (true, term.value),
            false => (false, !term.value),
        };
        self.terms[start..].sort_by_key(place);
        let mut seen = SmallVec::<[SmallVec<[u128; 4]>; 4]>::new();
        for other in start..self.terms.len() {
            let cards = places(self.terms[other].cards).map(|place| self.cards[place]).collect();
            if place(&self.terms[other]) == place(&self.terms[start]) && !seen.contains(&cards) {
                seen.push(cards);
                self.terms.swap(start, other);
                self.offer_terms(op, start + 1)?;
                self.terms.swap(start, other);
            }
        }
        if start == self.terms.len() {
            let sign = if self.lead.is_some() { Basic::Sub } else { Basic::Add };
            let mut nodes = Vec::new();
            for (count, term) in self.lead.iter().chain(&self.terms).enumerate() {
                let first = if op == Basic::Div { 1 << term.cards.ilog2() } else { 0 };
                self.write_cards(op, first, &mut nodes, false);
                self.write_cards(op, term.cards ^ first, &mut nodes, first != 0);
                nodes.extend((count > 0).then_some(Node::Op(sign.op())));
            }
            self.offer(nodes)?;
        }
        self.terms = picked;
        Ok(())
    }

    /// Appends a chain of `cards`, ascending but with zeros last, or `continues` one with them.
    fn write_cards(&self, op: Basic, cards: Subset, nodes: &mut Vec<Node>, continues: bool) {
        let zeros = below(cards, self.cards.partition_point(|&card| card == 0));
        for (count, place) in places(cards ^ zeros).chain(places(zeros)).enumerate() {
            nodes.push(Node::Number(self.hand.cards[place].clone()));
            nodes.extend((continues || count > 0).then_some(Node::Op(op.op())));
        }
    }

    fn offer(&mut self, nodes: Vec<Node>) -> Done {
        self.spend(12 * nodes.len() as u64)?;
        self.listing.offer_expr(&Expr::from_nodes(nodes).expect("a chain is one whole expression"));
        self.meter.hold(self.listing.memory()).map_err(Halt::GaveUp)
    }
}

fn below(cards: Subset, place: usize) -> Subset {
    cards & ((1 << place) - 1)
}
