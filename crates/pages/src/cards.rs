//! Numbers drawn as playing cards.

use make24_game::Frac;
use maud::{Markup, html};

/// The selector after each suit keeps phones from showing an emoji.
const SUITS: [&str; 4] = ["♠\u{fe0e}", "♥\u{fe0e}", "♣\u{fe0e}", "♦\u{fe0e}"];
/// A longer number has no room in the corners.
const MOST_GLYPHS_IN_CORNER: usize = 3;
/// A larger hand is drawn smaller.
pub(crate) const FEW_CARDS: usize = 4;

/// Draws a hand with the value of each card in its middle. In a `pack`, corners show A, J, Q and
/// K. Equal cards get different suits, and `variety` changes which.
pub(crate) fn hand(cards: &[Frac], pack: bool, variety: usize) -> Markup {
    html! {
        span.hand.many[cards.len() > FEW_CARDS] {
            @for (place, card) in cards.iter().enumerate() {
                @let first = cards.iter().position(|other| other == card).unwrap_or(place);
                @let copies = cards[..place].iter().filter(|&other| other == card).count();
                @let suit = (variety + 3 * first + copies) % SUITS.len();
                @let value = card.to_string();
                span.card.red[suit % 2 == 1] {
                    @if value.len() <= MOST_GLYPHS_IN_CORNER {
                        @let rank = if pack { rank(&value) } else { &value };
                        i aria-hidden="true" { (rank) "\n" (SUITS[suit]) }
                        // A second rank, upside down, would turn a 6 into a 9.
                        i aria-hidden="true" { (SUITS[suit]) }
                    }
                    b { (value) }
                }
            }
        }
    }
}

/// A hand as text.
pub(crate) fn joined(cards: &[Frac], separator: &str) -> String {
    cards.iter().map(Frac::to_string).collect::<Vec<_>>().join(separator)
}

/// Whether all these values are in a pack of playing cards.
pub(crate) fn is_pack(mut values: impl Iterator<Item = Frac>) -> bool {
    values.all(|value| matches!(value.to_i64(), Some(1..=13)))
}

fn rank(value: &str) -> &str {
    match value {
        "1" => "A",
        "11" => "J",
        "12" => "Q",
        "13" => "K",
        number => number,
    }
}
