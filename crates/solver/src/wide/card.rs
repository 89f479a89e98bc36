//! The cards as the wider rules see them.

use frac_core::Frac;

use crate::Puzzle;
use crate::puzzle::Origin;

/// A number on the table, with what joining may do to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Card {
    pub value: Frac,
    pub origin: Origin,
}

pub(super) fn cards_of(puzzle: &Puzzle) -> Vec<Card> {
    let card =
        |(place, value): (_, &Frac)| Card { value: value.clone(), origin: puzzle.origin(place) };
    puzzle.cards().iter().enumerate().map(card).collect()
}
