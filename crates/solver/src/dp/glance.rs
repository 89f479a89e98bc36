//! A quick, incomplete attempt at a few small cards and a near target, with whole steps.
//!
//! Most such puzzles have many solutions, and one turns up sooner than the full search has looked up
//! its notes. It spends one card at a time, and tries the last three or four side by side.

use std::hint::select_unpredictable;
use std::ops::Range;

use frac_core::Frac;
use make24_expr::{Basic, Expr, Node};

use crate::hand::{Subset, places};
use crate::listing::{Item, respell, spell};
use crate::{Ops, Rules, Sign};

const MOST_CARDS: usize = 8;
/// Every value stays far below 2^24, so the floats are exact where it matters.
const GREATEST_CARD: i64 = 128;
/// How many sets of three or four cards it tries.
const TRIES: u32 = 128;

/// A number for each of the four values of a pair.
type Lanes = [f32; 4];

pub(super) struct Glance {
    /// Ascending.
    cards: [u32; MOST_CARDS],
    allows_zero: bool,
    tries: u32,
    /// The solution in postfix order. It grows from the innermost step out, at either end.
    items: [Item; 3 * MOST_CARDS],
    written: Range<usize>,
}

/// Looks for a solution that uses all the cards, with steps that are whole and not negative.
#[inline]
pub(super) fn glance(hand: &[Frac], target: &Frac, rules: Rules) -> Option<Glance> {
    if rules.ops != Ops::BASIC || rules.any_subset || !(4..=MOST_CARDS).contains(&hand.len()) {
        return None;
    }
    let mut cards = [0; MOST_CARDS];
    for (small, card) in cards.iter_mut().zip(hand) {
        *small = card.to_i64().filter(|it| (1..=GREATEST_CARD).contains(it))? as u32;
    }
    cards[..hand.len()].sort_unstable();
    let target =
        target.to_i64().filter(|it| (1..=8 * i64::from(cards[hand.len() - 1])).contains(it))?;
    let allows_zero = rules.sign != Sign::Positive;
    let (items, written) = ([Item::Card(0); _], MOST_CARDS..MOST_CARDS);
    let mut glance = Glance { cards, allows_zero, tries: TRIES, items, written };
    glance.makes((1 << hand.len()) - 1, hand.len(), target as u32).then_some(glance)
}

impl Glance {
    /// The solution, written from its flat form.
    #[inline]
    pub fn solution(&self, rules: Rules) -> Expr {
        let items = &self.items[self.written.clone()];
        spell(items).unwrap_or_else(|| {
            let nodes = items.iter().map(|item| match *item {
                Item::Card(card) => Node::Number(card.into()),
                Item::Op(op) => Node::Op(op.op()),
            });
            respell(
                Expr::from_nodes(nodes.collect()).expect("the steps make one whole expression"),
                rules,
            )
        })
    }

    /// Whether it finds that the `count` cards of `subset` make a positive `target`.
    fn makes(&mut self, subset: Subset, count: usize, target: u32) -> bool {
        if count == 4 && !self.may_try() {
            return false;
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
            let (rest, needs) =
                (subset ^ 1 << place, [quotient, more - less, card + target, product]);
            let made = match count {
                4 => self.three_make(rest, needs),
                _ => needs.into_iter().find(|&it| it != 0 && self.makes(rest, count - 1, it)),
            };
            if let Some(value) = made {
                self.add_card(value, card, target);
                return true;
            }
            if self.tries == 0 {
                return false;
            }
        }
        count == 4 && self.pairs_make(subset, target)
    }

    #[inline(always)]
    fn may_try(&mut self) -> bool {
        self.tries.checked_sub(1).map(|left| self.tries = left).is_some()
    }

    /// The first of the `targets` that three cards make. A 0 among them is no target.
    #[inline(always)]
    fn three_make(&mut self, subset: Subset, targets: [u32; 4]) -> Option<u32> {
        let [a, b, c] = self.cards_of(subset);
        let (pairs, thirds) = ([[a, b], [a, c], [b, c]], [c, b, a]);
        let values = [self.values(pairs[0]), self.values(pairs[1]), self.values(pairs[2])];
        let mut made = [[[0.0; 4]; 4]; 3];
        results(&values, &[[c as f32; 4], [b as f32; 4], [a as f32; 4]], &mut made);
        for target in targets {
            if target != 0
                && self.may_try()
                && let Some((pair, way)) = first_hit(&made, target)
            {
                let value = values[pair][way] as u32;
                self.add_pair(pairs[pair], value);
                self.add_card(value, thirds[pair], target);
                return Some(target);
            }
        }
        None
    }

    fn pairs_make(&mut self, subset: Subset, target: u32) -> bool {
        let [a, b, c, d] = self.cards_of(subset);
        let mut made = [[[0.0; 4]; 4]; 4];
        for (first, second) in [([a, b], [c, d]), ([a, c], [b, d]), ([a, d], [b, c])] {
            let (knowns, others) = (self.values(first), self.values(second));
            results(&knowns.map(|it| [it; 4]), &[others; 4], &mut made);
            if let Some((known, other)) = first_hit(&made, target) {
                let mut pairs = [(first, knowns[known] as u32), (second, others[other] as u32)];
                let (op, is_swapped) = step(pairs[0].1, pairs[1].1, target);
                pairs.rotate_left(is_swapped.into());
                pairs.into_iter().for_each(|(pair, value)| self.add_pair(pair, value));
                self.push(Item::Op(op));
                return true;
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
    fn values(&self, [less, more]: [u32; 2]) -> Lanes {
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
        cards.into_iter().for_each(|card| self.push(Item::Card(card)));
        self.push(Item::Op(op));
    }

    /// Takes the expression so far from `value` to `result` with one more card.
    fn add_card(&mut self, value: u32, card: u32, result: u32) {
        let (op, is_swapped) = step(value, card, result);
        let Range { start, end } = self.written;
        self.items[if is_swapped { start - 1 } else { end }] = Item::Card(card);
        self.written = start - usize::from(is_swapped)..end + usize::from(!is_swapped);
        self.push(Item::Op(op));
    }
}

/// The sum, the difference, the product and the quotient of whole numbers of up to 2^14. A quotient
/// is whole only if it is exact. A product may be rounded, but is then greater than any target.
#[inline(never)]
fn results<const ROWS: usize>(a: &[Lanes; ROWS], b: &[Lanes; ROWS], made: &mut [[Lanes; 4]; ROWS]) {
    for row in 0..ROWS {
        let each = |op: fn(f32, f32) -> f32| std::array::from_fn(|i| op(a[row][i], b[row][i]));
        made[row] = [
            each(|a, b| a + b),
            each(|a, b| (a - b).abs()),
            each(|a, b| a * b),
            each(|a, b| (if a < b { b } else { a }) / (if a < b { a } else { b })),
        ];
    }
}

/// The first row and lane in which one of the [`results`] is `target`.
#[inline(always)]
fn first_hit(made: &[[Lanes; 4]], target: u32) -> Option<(usize, usize)> {
    let target = target as f32;
    // Without an early exit the test is vectorised.
    let holds = |all: &[f32]| all.iter().fold(false, |any, &it| any | (it == target));
    if !holds(made.as_flattened().as_flattened()) {
        return None;
    }
    let row = made.iter().position(|row| holds(row.as_flattened()))?;
    (0..4).find(|&lane| holds(&made[row].map(|it| it[lane]))).map(|lane| (row, lane))
}

/// The operator by which two values are known to make `result`, and whether they change places.
fn step(first: u32, second: u32, result: u32) -> (Basic, bool) {
    let is_sum = first + second == result;
    let is_product = u64::from(first) * u64::from(second) == result.into();
    let inverse = select_unpredictable(first.abs_diff(second) == result, Basic::Sub, Basic::Div);
    let op = select_unpredictable(is_product, Basic::Mul, inverse);
    (select_unpredictable(is_sum, Basic::Add, op), !(is_sum | is_product) & (first < second))
}
