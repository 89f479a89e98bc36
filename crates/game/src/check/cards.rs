//! Whether an expression is made of the cards on the table.

use frac_core::Frac;
use make24_expr::Expr;

use super::{Reason, Table, Verdict};

/// Whether `expr` uses the cards as the rules ask.
pub(super) fn are_held(expr: &Expr, table: Table) -> bool {
    let mut unused = Unused::all(table.cards);
    expr.numbers().all(|number| unused.take(number))
        && (table.rules.any_subset || unused.is_empty())
}

/// What is wrong with the numbers of `expr`, if anything.
pub(super) fn fault(expr: &Expr, table: Table) -> Option<Verdict> {
    let mut unused = Unused::all(table.cards);
    let mut first_extra = None;
    for number in expr.numbers() {
        if unused.take(number) {
            continue;
        }
        if number.is_negative() && (!table.cards.contains(number) || table.cards.contains(&-number))
        {
            let message = format!("{number} is not a card, and a minus sign may only subtract");
            return Some(Verdict::new(Reason::Operator, message));
        }
        first_extra = first_extra.or(Some(number));
    }
    let any_unused = !table.rules.any_subset && !unused.is_empty();
    if first_extra.is_none() && !any_unused {
        return None;
    }
    let mut message = String::with_capacity(80);
    if let Some(extra) = first_extra {
        let is_card = table.cards.contains(extra);
        message.push_str(if is_card { "the " } else { "there is no " });
        extra.write_to(&mut message);
        message.push_str(if is_card { " is used too often" } else { " to use" });
        message.push_str(if any_unused { ", and " } else { "" });
    }
    if any_unused {
        write_unused(unused.cards(), &mut message);
    }
    Some(Verdict::new(Reason::WrongCards, message))
}

/// Writes `the 5 is unused` or `the 3, 5 and 8 are unused`.
pub(super) fn write_unused<'a>(cards: impl Iterator<Item = &'a Frac>, message: &mut String) {
    let (mut cards, mut count) = (cards.peekable(), 0);
    while let Some(card) = cards.next() {
        message.push_str(match (count, cards.peek()) {
            (0, _) => "the ",
            (_, Some(_)) => ", ",
            (_, None) => " and ",
        });
        card.write_to(message);
        count += 1;
    }
    message.push_str(if count == 1 { " is unused" } else { " are unused" });
}

/// The cards that have not been taken yet.
pub(super) struct Unused<'a> {
    cards: &'a [Frac],
    /// One bit for each card, of which there are at most 20.
    places: u32,
}

impl<'a> Unused<'a> {
    pub fn all(cards: &'a [Frac]) -> Self {
        Self { cards, places: (1 << cards.len()) - 1 }
    }

    /// Takes a card worth `number`, and says if there was one.
    #[inline]
    pub fn take(&mut self, number: &Frac) -> bool {
        // Comparing every card is quicker than a search whose end cannot be predicted.
        let equal = self.cards.iter().rfold(0, |bits, card| bits << 1 | u32::from(card == number));
        let matches = equal & self.places;
        self.places ^= matches & matches.wrapping_neg();
        matches != 0
    }

    pub fn is_empty(&self) -> bool {
        self.places == 0
    }

    pub fn cards(&self) -> impl Iterator<Item = &'a Frac> {
        (0..self.cards.len()).filter(|&place| self.has(place)).map(|place| &self.cards[place])
    }

    fn has(&self, place: usize) -> bool {
        self.places >> place & 1 == 1
    }
}
