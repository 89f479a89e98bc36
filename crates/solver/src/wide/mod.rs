//! The search under the wider rules.
//!
//! A *group* is some of the cards, and a *split* cuts one in two. `forward` makes all the values
//! of a group; `backward` asks whether it makes one value, by undoing each possible last step.
//! A *pass* searches with some of the operators, and a *memo* holds what is known under one pass.

mod all;
mod backward;
mod card;
mod filter;
mod first;
mod forward;
mod groups;
mod operators;
mod payoff;
mod peel;
mod plain;
mod reach;
mod search;
mod set;
mod signs;
mod sinks;
mod sweep;
mod trees;

use std::ops::RangeInclusive;

use self::card::{Card, Row, row_of};
use self::groups::Id;
use self::search::{Memo, Pass, Search};
use crate::budget::Meter;
use crate::hand::Hand;
use crate::{Engine, Puzzle, Rules, Solver};

/// An engine does not take the rules in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the {0} engine takes no powers, factorials, roots, negation, joining or fixed order; use dp or dfs"
)]
pub struct Unsupported(Engine);

impl Engine {
    /// Whether this engine takes `rules`. If not, a [`Solver`] with it gives up at once.
    pub fn check(self, rules: Rules) -> Result<(), Unsupported> {
        let takes_all = matches!(self, Self::Dp | Self::Dfs);
        if takes_all || !rules.is_wide() { Ok(()) } else { Err(Unsupported(self)) }
    }
}

/// What the search keeps between hands.
#[derive(Default)]
pub(crate) struct Wide(Vec<Memo>);

/// Between hands, the memos are dropped once they are more than these.
const MOST_MEMOS: usize = 8;
const KEPT_BYTES: usize = 48 << 20;

/// A clone starts empty.
impl Clone for Wide {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Wide {
    fn bytes(&self) -> usize {
        self.0.iter().map(Memo::bytes).sum()
    }

    /// A search under `pass`, and the group of all the cards of `row`.
    fn search<'a>(
        &'a mut self,
        pass: Pass,
        row: &[Card],
        meter: &'a mut Meter,
    ) -> (Search<'a>, Id) {
        let place = self.0.iter().position(|memo| memo.pass == pass).unwrap_or_else(|| {
            self.0.push(Memo::new(pass));
            self.0.len() - 1
        });
        let other_bytes = self.bytes() - self.0[place].bytes();
        let all = self.0[place].open(row);
        (Search { memo: &mut self.0[place], meter, other_bytes }, all)
    }
}

/// Cards and rules. The target of the puzzle that brings the cards plays no part.
#[derive(Clone, Copy)]
struct Deal<'a> {
    puzzle: &'a Puzzle,
    rules: Rules,
}

impl Solver {
    /// Begins a call.
    fn deal<'a>(&mut self, puzzle: &'a Puzzle) -> Deal<'a> {
        let most_bytes = KEPT_BYTES.min(self.meter.share());
        if self.wide.0.len() > MOST_MEMOS || self.wide.bytes() > most_bytes {
            self.wide.0.clear();
        }
        Deal { puzzle, rules: puzzle.rules() }
    }
}

impl Deal<'_> {
    fn len(&self) -> usize {
        self.puzzle.cards().len()
    }

    fn hand(&self) -> Hand {
        Hand::new(self.puzzle.cards())
    }

    fn row(&self) -> Row {
        row_of(self.puzzle)
    }

    /// The numbers of cards that a solution may use.
    fn sizes(&self) -> RangeInclusive<u8> {
        let count = self.len() as u8;
        (if self.rules.any_subset { 1 } else { count })..=count
    }

    /// The pass that tries everything.
    fn full_pass(&self) -> Pass {
        Pass { rules: self.rules, ops: self.rules.ops }
    }

    /// The pass that tries no wider step.
    fn basic_pass(&self) -> Pass {
        Pass { rules: self.rules, ops: self.rules.ops.without_wider() }
    }

    /// Rules that the four-operator search takes and whose solutions are just those of the
    /// [`basic_pass`](Self::basic_pass), if there are any. No step may then come near the limit on
    /// digits, each of which is worth three bits.
    fn basic_rules(&self) -> Option<Rules> {
        let bits = self.puzzle.cards().iter().map(|card| card.bits() + 1).sum::<u64>();
        let fits = self.rules.digit_limit().is_none_or(|digits| bits <= 3 * u64::from(digits));
        let rules = Rules { ops: self.basic_pass().ops, ..self.rules };
        (fits && !rules.in_order && rules.ops.basic().next().is_some()).then_some(rules)
    }
}
