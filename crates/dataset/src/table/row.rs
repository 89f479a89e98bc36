//! The rows of a table, and their totals.

use std::ops::{AddAssign, Mul};

use make24_solver::Puzzle;

use crate::{Fields, Reach, Record, Value};

/// One hand of a [`Table`](crate::Table).
#[derive(Clone, Debug, PartialEq)]
pub enum TableRow {
    /// In a table for one target.
    Record(Record),
    /// In a table for a range of targets.
    Reach(Reach),
}

/// The totals of a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The number of rows.
    pub hands: u64,
    /// The number of solvable hands or, for a range of targets, of pairs of hand and target.
    pub solvable: u64,
    /// The number of hands on which the budget ran out.
    pub gave_up: u64,
}

impl Summary {
    /// The totals of one hand that makes this many targets, or `None` if the budget ran out.
    pub(super) fn of_hand(targets: Option<usize>) -> Self {
        Self { hands: 1, solvable: targets.unwrap_or(0) as u64, gave_up: targets.is_none().into() }
    }
}

impl TableRow {
    pub(super) fn summary(&self) -> Summary {
        Summary::of_hand(match self {
            Self::Record(record) => record.solvable().map(usize::from),
            Self::Reach(reach) => reach.reachable.as_ref().ok().map(Vec::len),
        })
    }

    /// Roughly the bytes that the row holds.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Record(record) => record.bytes(),
            Self::Reach(it) => size_of::<Self>() + it.reachable.as_deref().map_or(0, size_of_val),
        }
    }

    /// The same answer for the same cards in another order.
    pub(super) fn reordered(&self, puzzle: Puzzle) -> Self {
        let mut row = self.clone();
        match &mut row {
            Self::Record(record) => record.puzzle = puzzle,
            Self::Reach(reach) => reach.puzzle = puzzle,
        }
        row
    }
}

impl Fields for TableRow {
    #[inline]
    fn fields(&self, field: &mut impl FnMut(&'static str, Value<'_>)) {
        match self {
            Self::Record(record) => record.fields(field),
            Self::Reach(reach) => reach.fields(field),
        }
    }
}

impl Fields for Summary {
    fn fields(&self, field: &mut impl FnMut(&'static str, Value<'_>)) {
        field("hands", Value::Count(self.hands));
        field("solvable", Value::Count(self.solvable));
        if self.gave_up > 0 {
            field("gave_up", Value::Count(self.gave_up));
        }
    }
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        self.hands += other.hands;
        self.solvable += other.solvable;
        self.gave_up += other.gave_up;
    }
}

impl Mul<u64> for Summary {
    type Output = Self;

    fn mul(self, times: u64) -> Self {
        let Self { hands, solvable, gave_up } = self;
        Self { hands: hands * times, solvable: solvable * times, gave_up: gave_up * times }
    }
}
