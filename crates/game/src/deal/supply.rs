//! Finds out before any row is written whether there are enough puzzles.
//!
//! The pool is in random order, so its start is a fair sample. A hundred puzzles usually show that
//! there are plenty; only a request close to the supply, or above it, has to count them all.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use web_time::Instant;

use super::pool::{Kind, Pool, Scan};
use super::{Crew, GenerateError};

/// An estimate is trusted to within this many standard deviations.
const DEVIATIONS: f64 = 6.0;
/// How often the clock is compared with the patience, which is a third of the time for a hand.
const ROUND: Duration = Duration::from_millis(100);

pub(super) fn ensure(pool: &Pool, kind: Kind, crew: &mut impl Crew) -> Result<(), GenerateError> {
    let (wanted, total) = (pool.wanted(kind), pool.total());
    if wanted == 0 {
        return Ok(());
    }
    let mut scan = Scan { kind, is_sample: true, place: 0 };
    let mut sample = Sample { found: 0, tried: 0, total: total as f64 };
    let began = Instant::now();
    loop {
        let enough = pool.advance(&mut scan, crew, Instant::now() + ROUND, |record| {
            sample.tried += 1;
            sample.found += u64::from(record.is_some());
            let is_enough = sample.found >= wanted || sample.at_least() >= wanted as f64;
            if is_enough { Break(()) } else { Continue(()) }
        })?;
        let Sample { found, tried, .. } = sample;
        if enough {
            return Ok(());
        } else if scan.place == total {
            return Err(pool.too_few(kind, found));
        }
        let (spent, patience) =
            (began.elapsed().as_secs_f64(), pool.options.common.search.time().as_secs_f64() / 3.0);
        let is_endless = spent * (sample.total / tried as f64 - 1.0) > patience;
        let is_short = u128::from(wanted) > total || sample.at_most() < wanted as f64;
        let is_rare = spent > patience * (found + 1) as f64;
        if is_endless && (is_rare || is_short && spent > patience / 10.0) {
            let solvable = kind == Kind::Solvable;
            return Err(GenerateError::TooRare { solvable, wanted, found, tried, total });
        }
    }
}

/// Of `total` puzzles, `tried` were picked at random, and `found` of those fit.
struct Sample {
    found: u64,
    tried: u64,
    total: f64,
}

impl Sample {
    fn at_least(&self) -> f64 {
        let found = self.found as f64;
        (found - DEVIATIONS * found.sqrt()) / self.tried as f64 * self.total
    }

    fn at_most(&self) -> f64 {
        let found = self.found as f64;
        (found + DEVIATIONS * (found.sqrt() + DEVIATIONS)) / self.tried as f64 * self.total
    }
}
