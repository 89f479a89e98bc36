//! Which cards an expression is made of.

use frac_core::Frac;
use make24_expr::{Expr, Node, Op};
use make24_solver::Rules;
use smallvec::{SmallVec, smallvec};

use super::finding::{Extra, Finding};

/// What is wrong with the numbers of `expr`, if anything.
#[inline]
pub(super) fn fault(expr: &Expr, cards: &[Frac], rules: Rules) -> Option<Finding> {
    let (mut unused, mut extra) = (Unused::all(cards), None);
    for number in expr.numbers() {
        if !unused.take(number) {
            extra = extra.or(Some(number));
        }
    }
    if extra.is_none() && (rules.any_subset || unused.is_empty()) {
        return None;
    }
    let extra = extra.map(|number| Extra {
        number: number.clone(),
        is_card: cards.contains(number),
        is_joinable: !rules.ops.contains(Op::Join)
            && joined(number).is_some_and(|digits| unused.without(&digits, false).is_some()),
    });
    let unused = unused.cards().filter(|_| !rules.any_subset).cloned().collect();
    Some(Finding::Cards { extra, unused })
}

/// `expr` with each number that is no card written out: `-3` as a sign before the card 3, and,
/// where the rules allow it, `12` as the cards 1 and 2 joined.
#[inline]
pub(super) fn fitted(expr: Expr, cards: &[Frac], rules: Rules) -> Expr {
    if !rules.ops.contains(Op::Join) && !expr.numbers().any(Frac::is_negative) {
        return expr;
    }
    match fit(&expr, cards, rules, rules.in_order) {
        (_, false) if rules.in_order => fit(&expr, cards, rules, false).0,
        (fitted, _) => fitted,
    }
}

/// One way to make a number of cards, in postfix order.
type Reading = SmallVec<[Node; 4]>;

/// Gives each number the legal reading that leaves the most cards, which is never the worse for
/// the numbers after it. Says too if every number had a reading.
fn fit(expr: &Expr, cards: &[Frac], rules: Rules, in_order: bool) -> (Expr, bool) {
    let (mut unused, mut nodes, mut is_whole) = (Unused::all(cards), Vec::new(), true);
    for node in expr.nodes() {
        let Node::Number(number) = node else {
            nodes.push(node.clone());
            continue;
        };
        let size = number.abs();
        let is_sign_legal = rules.step(Op::Negate, std::slice::from_ref(&size)).is_ok();
        let signed = |reading: Reading| {
            reading
                .into_iter()
                .chain(number.is_negative().then_some(Node::Op(Op::Negate)))
                .collect()
        };
        let (card, split): (Reading, Reading) =
            (smallvec![node.clone()], signed(smallvec![Node::Number(size.clone())]));
        let digits = joined(&size).filter(|_| rules.ops.contains(Op::Join)).map(signed);
        let best = [digits.as_ref(), Some(&split), Some(&card)].into_iter().flatten().filter_map(
            |reading| {
                let is_legal = is_sign_legal || reading.last() != Some(&Node::Op(Op::Negate));
                unused.without(reading, in_order).map(|left| (is_legal, left, reading))
            },
        );
        match best.max_by_key(|&(is_legal, left, _)| (is_legal, left.places.count_ones())) {
            Some((_, left, reading)) => {
                unused = left;
                nodes.extend_from_slice(reading);
            }
            None => {
                is_whole = false;
                nodes.extend(if cards.contains(number) { card } else { split });
            }
        }
    }
    (Expr::from_nodes(nodes).expect("each reading is one whole expression"), is_whole)
}

/// The digits of `number`, joined, if it has several.
fn joined(number: &Frac) -> Option<Reading> {
    if !number.is_integer() || *number < 10.into() {
        return None;
    }
    let text = number.to_string();
    let mut digits = text.bytes().map(|digit| Node::Number((digit - b'0').into()));
    Some(digits.next().into_iter().chain(digits.flat_map(|it| [it, Node::Op(Op::Join)])).collect())
}

/// The cards that have not been taken yet.
#[derive(Clone, Copy)]
pub(super) struct Unused<'a> {
    cards: &'a [Frac],
    /// One bit for each card, of which there are at most 20.
    places: u32,
}

impl<'a> Unused<'a> {
    pub fn all(cards: &'a [Frac]) -> Self {
        Self { cards, places: (1 << cards.len()) - 1 }
    }

    /// Takes the first card worth `number`, and says if there was one.
    #[inline]
    pub fn take(&mut self, number: &Frac) -> bool {
        // Comparing every card is quicker than a search whose end cannot be predicted.
        let equal = self.cards.iter().rfold(0, |bits, card| bits << 1 | u32::from(card == number));
        let matches = equal & self.places;
        self.places ^= matches & matches.wrapping_neg();
        matches != 0
    }

    /// What is left without the numbers of `nodes`. In order, the cards before each are lost too.
    pub fn without(mut self, nodes: &[Node], in_order: bool) -> Option<Self> {
        for node in nodes {
            let before = self.places;
            match node {
                Node::Number(number) if !self.take(number) => return None,
                Node::Number(_) if in_order => self.places &= (before ^ self.places).wrapping_neg(),
                _ => {}
            }
        }
        Some(self)
    }

    pub fn is_empty(&self) -> bool {
        self.places == 0
    }

    fn cards(&self) -> impl Iterator<Item = &'a Frac> {
        let places = (0..self.cards.len()).filter(|&place| self.places >> place & 1 == 1);
        places.map(|place| &self.cards[place])
    }
}
