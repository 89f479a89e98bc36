//! The cards as the wider rules see them, and the numbers that they spell when joined.

use frac_core::Frac;
use make24_expr::{Expr, Op};
use smallvec::SmallVec;

use crate::puzzle::Origin;
use crate::{Puzzle, Rules};

/// A number on the table, with what joining may do to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Card {
    pub value: Frac,
    pub origin: Origin,
}

/// Cards in the order given where that matters, and else ascending.
pub(super) type Row = SmallVec<[Card; 6]>;

pub(super) fn row_of(puzzle: &Puzzle) -> Row {
    let card = |(at, value): (_, &Frac)| Card { value: value.clone(), origin: puzzle.origin(at) };
    let mut row: Row = puzzle.cards().iter().enumerate().map(card).collect();
    if !puzzle.rules().in_order {
        row.sort_unstable_by(|a, b| (&a.value, a.origin as u8).cmp(&(&b.value, b.origin as u8)));
    }
    row
}

impl Card {
    /// The most bits that this card adds to a value, under operators that need no limit on digits.
    /// A sum has at most one bit more than its operands together.
    pub fn most_bits(&self) -> u64 {
        1 + if self.origin == Origin::Digit { 4 } else { self.value.bits() }
    }
}

/// How all the `cards` join into `value`, if they do.
pub(super) fn spell(mut cards: Row, value: &Frac, rules: Rules) -> Option<Expr> {
    let text = value.to_string();
    let (start, digits) = text.split_at(text.len().checked_sub(cards.len() - 1)?);
    let digits = || digits.chars().map(|digit| digit.to_digit(10).map(Frac::from));
    for digit in digits().rev() {
        let digit = Card { value: digit?, origin: Origin::Digit };
        let place = cards.iter().rposition(|card| *card == digit)?;
        if rules.in_order && place + 1 < cards.len() {
            return None;
        }
        cards.remove(place);
    }
    let first =
        cards.pop().filter(|it| it.origin != Origin::Other && it.value.to_string() == start);
    let join = |expr, digit: Option<Frac>| Some(Expr::binary(Op::Join, expr, Expr::number(digit?)));
    digits().try_fold(Expr::number(first?.value), join)
}

/// Visits each number that all the `cards` join into, after the digits of `start`.
pub(super) fn each_spelled<E>(
    start: Option<&Frac>,
    cards: &[Card],
    rules: Rules,
    visit: &mut impl FnMut(Option<&Frac>) -> Result<(), E>,
) -> Result<(), E> {
    if cards.is_empty() {
        return visit(start);
    }
    let choices = if rules.in_order { 1 } else { cards.len() };
    for place in (0..choices).filter(|&it| it == 0 || cards[it - 1] != cards[it]) {
        let Card { value, origin } = cards[place].clone();
        let longer = match start {
            None => (origin != Origin::Other).then_some(value),
            Some(_) if origin != Origin::Digit => None,
            Some(start) => rules.step(Op::Join, &[start.clone(), value]).ok(),
        };
        let mut rest = Row::from(cards);
        rest.remove(place);
        match longer {
            Some(longer) => each_spelled(Some(&longer), &rest, rules, visit)?,
            // A dead end is work too.
            None => visit(None)?,
        }
    }
    Ok(())
}
