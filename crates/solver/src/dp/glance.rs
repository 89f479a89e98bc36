//! A quick, incomplete attempt at a few small cards and a near target, with whole steps.
//!
//! Most such puzzles have many solutions, and one turns up sooner than the full search has looked up
//! its notes. It spends one card at a time, and tries the last three or four side by side.

use std::hint::select_unpredictable;
use std::ops::Range;

use frac_core::Frac;
use make24_expr::{Basic, Expr, Node};

use crate::hand::{Hand, Subset, places};
use crate::{Ops, Rules, Sign};

const MOST_CARDS: usize = 8;
/// Every value stays far below 2^24, so the floats are exact where it matters.
const GREATEST_CARD: i64 = 128;
/// How many sets of three or four cards it tries.
const TRIES: u32 = 128;

pub(super) struct Glance {
    /// Ascending.
    cards: [u32; MOST_CARDS],
    allows_zero: bool,
    tries: u32,
    /// The solution in postfix order. It grows from the innermost step out, at either end.
    items: [Item; 3 * MOST_CARDS],
    written: Range<usize>,
}

#[derive(Clone, Copy)]
enum Item {
    Card(u8),
    Op(Basic),
}

/// Looks for a solution that uses all the cards, with steps that are whole and not negative.
#[inline]
pub(super) fn glance(hand: &Hand, target: &Frac, rules: Rules) -> Option<Glance> {
    if rules.ops != Ops::BASIC || rules.any_subset || !(4..=MOST_CARDS).contains(&hand.len()) {
        return None;
    }
    let mut cards = [0; MOST_CARDS];
    for (small, card) in cards.iter_mut().zip(&hand.cards) {
        *small = card.to_i64().filter(|it| (1..=GREATEST_CARD).contains(it))? as u32;
    }
    let target =
        target.to_i64().filter(|it| (1..=8 * i64::from(cards[hand.len() - 1])).contains(it))?;
    let allows_zero = rules.sign != Sign::Positive;
    let (items, written) = ([Item::Card(0); _], MOST_CARDS..MOST_CARDS);
    let mut glance = Glance { cards, allows_zero, tries: TRIES, items, written };
    glance.makes(hand.all(), hand.len(), target as u32).then_some(glance)
}

impl Glance {
    #[inline]
    pub fn solution(&self) -> Expr {
        let nodes = self.items[self.written.clone()].iter().map(|item| match *item {
            Item::Card(card) => Node::Number(card.into()),
            Item::Op(op) => Node::Op(op.op()),
        });
        Expr::from_nodes(nodes.collect()).expect("the steps make one whole expression")
    }

    /// Whether it finds that the `count` cards of `subset` make a positive `target`.
    fn makes(&mut self, subset: Subset, count: usize, target: u32) -> bool {
        if count <= 4 {
            if self.tries == 0 {
                return false;
            }
            self.tries -= 1;
            if count == 3 {
                return self.three_make(subset, target);
            }
        }
        let (mut untried, mut last) = (subset, 0);
        while let Some(place) = untried.checked_ilog2() {
            untried ^= 1 << place;
            let card = self.cards[place as usize % MOST_CARDS];
            if std::mem::replace(&mut last, card) == card {
                continue;
            }
            let (less, more) = (card.min(target), card.max(target));
            let quotient = if more % less == 0 { more / less } else { 0 };
            let product = if count == 4 { card * target } else { 0 };
            for needed in [quotient, more - less, card + target, product] {
                if needed != 0 && self.makes(subset ^ 1 << place, count - 1, needed) {
                    self.add_card(needed, card, target);
                    return true;
                }
            }
            if self.tries == 0 {
                return false;
            }
        }
        count == 4 && self.pairs_make(subset, target)
    }

    #[inline]
    fn three_make(&mut self, subset: Subset, target: u32) -> bool {
        let [a, b, c] = self.cards_of(subset);
        for (pair, card) in [([a, b], c), ([a, c], b), ([b, c], a)] {
            if let Some(value) = partner(self.values(pair), card as f32, target as f32) {
                self.add_pair(pair, value);
                self.add_card(value, card, target);
                return true;
            }
        }
        false
    }

    fn pairs_make(&mut self, subset: Subset, target: u32) -> bool {
        let [a, b, c, d] = self.cards_of(subset);
        for (first, second) in [([a, b], [c, d]), ([a, c], [b, d]), ([a, d], [b, c])] {
            for known in self.values(first) {
                if let Some(other) = partner(self.values(second), known, target as f32) {
                    let (op, is_swapped) = step(known as u32, other, target);
                    let mut pairs = [(first, known as u32), (second, other)];
                    pairs.rotate_left(is_swapped.into());
                    pairs.into_iter().for_each(|(pair, value)| self.add_pair(pair, value));
                    self.push(Item::Op(op));
                    return true;
                }
            }
        }
        false
    }

    #[inline]
    fn cards_of<const COUNT: usize>(&self, subset: Subset) -> [u32; COUNT] {
        let mut places = places(subset);
        [(); COUNT].map(|()| self.cards[places.next().unwrap_or(0) % MOST_CARDS])
    }

    /// What two cards make. NaN stands for a step that is not allowed.
    #[inline(always)]
    fn values(&self, [less, more]: [u32; 2]) -> [f32; 4] {
        let (a, b) = (less as f32, more as f32);
        let difference = select_unpredictable((less != more) | self.allows_zero, b - a, f32::NAN);
        let quotient = select_unpredictable(more % less == 0, b / a, f32::NAN);
        [a + b, difference, a * b, quotient]
    }

    #[inline]
    fn push(&mut self, item: Item) {
        self.items[self.written.end] = item;
        self.written.end += 1;
    }

    fn add_pair(&mut self, [first, second]: [u32; 2], value: u32) {
        let (op, is_swapped) = step(first, second, value);
        let cards = if is_swapped { [second, first] } else { [first, second] };
        cards.into_iter().for_each(|card| self.push(Item::Card(card as u8)));
        self.push(Item::Op(op));
    }

    /// Takes the expression so far from `value` to `result` with one more card.
    fn add_card(&mut self, value: u32, card: u32, result: u32) {
        let (op, is_swapped) = step(value, card, result);
        let Range { start, end } = self.written;
        self.items[if is_swapped { start - 1 } else { end }] = Item::Card(card as u8);
        self.written = start - usize::from(is_swapped)..end + usize::from(!is_swapped);
        self.push(Item::Op(op));
    }
}

/// The first of `others` that makes a positive `target` with `known`. A product may be rounded, but
/// is then greater than anything that it is compared with.
#[inline(always)]
fn partner(others: [f32; 4], known: f32, target: f32) -> Option<u32> {
    let mut hits = [0_u32; 4];
    for i in 0..4 {
        let (other, is_less) = (others[i], others[i] < known);
        let (less, more) =
            (if is_less { other } else { known }, if is_less { known } else { other });
        let is_quotient = (less * target == more) & (less != 0.0);
        let is_sum = (less + more == target) | (more - less == target);
        hits[i] = u32::from(is_sum | (less * more == target) | is_quotient).wrapping_neg();
    }
    let places = (hits[0] & 1 | hits[1] & 2) | (hits[2] & 4 | hits[3] & 8);
    others.get(places.trailing_zeros() as usize).map(|&other| other as u32)
}

/// The operator by which two values are known to make `result`, and whether they change places.
fn step(first: u32, second: u32, result: u32) -> (Basic, bool) {
    let is_sum = first + second == result;
    let is_product = u64::from(first) * u64::from(second) == result.into();
    let inverse = select_unpredictable(first.abs_diff(second) == result, Basic::Sub, Basic::Div);
    let op = select_unpredictable(is_product, Basic::Mul, inverse);
    (select_unpredictable(is_sum, Basic::Add, op), !(is_sum | is_product) & (first < second))
}
