//! The totals of a table or a set.

use std::ops::{AddAssign, Mul};

use serde::{Deserialize, Serialize};

/// The totals of a table or a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of rows.
    pub hands: u64,
    /// The number of solvable hands or, for a range of targets, of pairs of hand and target.
    pub solvable: u64,
    /// The number of hands on which the budget ran out.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub gave_up: u64,
}

pub(crate) fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Summary {
    /// The totals of one hand that makes this many targets, or `None` if the budget ran out.
    #[inline]
    pub(crate) fn of_hand(targets: Option<u64>) -> Self {
        Self { hands: 1, solvable: targets.unwrap_or(0), gave_up: targets.is_none().into() }
    }

    #[inline]
    pub(crate) fn of_record(record: &make24_game::Record) -> Self {
        let totals = Self::of_hand(record.targets_made());
        Self { gave_up: totals.gave_up | u64::from(record.gave_up.is_some()), ..totals }
    }
}

impl AddAssign for Summary {
    #[inline]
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
