//! Who tries the puzzles of a set: one searcher here, or many threads in `make24-dataset`.

use std::ops::{ControlFlow, Range};

use make24_solver::GaveUp;
use web_time::Instant;

use super::Dealt;
use crate::Searcher;

/// A puzzle that was tried: its row if it fits the set.
pub type Attempt = Result<Option<Box<Dealt>>, GaveUp>;

/// Searchers that try puzzles.
pub trait Crew {
    /// Shows `visit` the attempt at each of `places`, in order, until it breaks. After at least one
    /// place, it also stops once `until` has come.
    fn scan(
        &mut self,
        places: Range<u128>,
        until: Instant,
        attempt: &(dyn Fn(&mut Searcher, u128) -> Attempt + Sync),
        visit: &mut (dyn FnMut(Attempt) -> ControlFlow<()> + Send),
    );
}

impl Crew for Searcher {
    fn scan(
        &mut self,
        places: Range<u128>,
        until: Instant,
        attempt: &(dyn Fn(&mut Searcher, u128) -> Attempt + Sync),
        visit: &mut (dyn FnMut(Attempt) -> ControlFlow<()> + Send),
    ) {
        // Reading the clock takes as long as turning a puzzle down.
        for place in places {
            if visit(attempt(self, place)).is_break() || place % 16 == 15 && Instant::now() >= until
            {
                return;
            }
        }
    }
}
