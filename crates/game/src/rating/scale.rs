//! Puts the ease of a puzzle of any game on the scale of the classic one.
//!
//! Three cards that make 24 are nearly always easier than four, and any hand makes 10 sooner than
//! 100. So that levels tell the puzzles of one game apart, ease is measured against that of a
//! middling puzzle with as many cards, such a target and such rules. The figures are chosen.

use make24_solver::{Puzzle, Rules};

use super::MOST_LISTED;
use super::model::{self, float, size};

/// The logarithm of the ease of a middling puzzle for the targets 10, 24 and 100, and the factor
/// that spreads the puzzles over all scores.
type Scale = ([f64; 3], f64);

const THREE_CARDS: Scale = ([3.1, 1.85, 2.1], 2.2);
const FOUR_CARDS: Scale = ([1.9, 0.0, -1.2], 1.0);
const FIVE_CARDS: Scale = ([2.6, 0.4, -1.5], 1.15);
const MORE_CARDS: Scale = ([-0.7, -1.0, -3.0], 1.6);
/// The least ease of `a * b` and four more terms is -2.61 here, which keeps it at medium.
const ANY_OF_MORE_CARDS: Scale = ([1.0, 0.5, -2.33], 1.2);

/// What leaving cards out adds to the ease of a middling hand of up to five cards.
const ANY_SUBSET: [f64; 3] = [1.2, 1.2, -0.5];
/// What a fixed order adds for each card beyond two, or once where a single route is known.
const IN_ORDER: f64 = -0.9;

pub(super) fn score(puzzle: &Puzzle, ease: f64) -> f64 {
    let (cards, rules) = (puzzle.cards().len(), puzzle.rules());
    let (middles, spread) = match cards {
        ..=2 => return model::score(ease),
        3 => THREE_CARDS,
        4 => FOUR_CARDS,
        5 => FIVE_CARDS,
        _ if rules.any_subset => ANY_OF_MORE_CARDS,
        _ => MORE_CARDS,
    };
    // Krypto deals its target, and one scale for all of them keeps its puzzles in order.
    let least = if cards == 5 && rules == Rules::WHOLE { 24.0 } else { 10.0 };
    let target = float(puzzle.target()).abs().clamp(least, 100.0);
    let mut middle = between(middles, target);
    if rules.any_subset && cards <= MOST_LISTED {
        middle += between(ANY_SUBSET, target);
    }
    if rules.in_order {
        middle += IN_ORDER * if cards <= MOST_LISTED { cards - 2 } else { 1 } as f64;
    }
    model::score(libm::exp((libm::log(ease) - middle) * spread))
}

/// The figure for `target`, from those for 10, 24 and 100.
fn between([small, classic, large]: [f64; 3], target: f64) -> f64 {
    let (end, figure) = if target < 24.0 { (10.0, small) } else { (100.0, large) };
    classic + (figure - classic) * (size(target) - size(24.0)) / (size(end) - size(24.0))
}
