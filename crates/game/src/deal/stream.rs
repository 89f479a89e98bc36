//! The puzzles of one pool that are still to come.

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use rand::RngCore;
use rand_chacha::ChaCha8Rng;
use web_time::Instant;

use super::pool::{Kind, Pool, Scan};
use super::{Crew, Dealt, GenerateError};

/// A stream works ahead until it reaches either bound.
const MOST_ROWS_AHEAD: u64 = 4096;
const TIME_AHEAD: Duration = Duration::from_millis(50);

/// A stream for each kind of puzzle, mixed.
pub(super) struct Streams {
    kinds: [Stream; 2],
    random: ChaCha8Rng,
}

struct Stream {
    scan: Scan,
    ready: VecDeque<Box<Dealt>>,
    left: u64,
}

impl Streams {
    pub fn new(pool: &Pool) -> Self {
        let stream = |kind| Stream {
            scan: Scan { kind, is_sample: false, place: 0 },
            ready: VecDeque::new(),
            left: pool.wanted(kind),
        };
        Self { kinds: Kind::BOTH.map(stream), random: pool.random.clone() }
    }

    pub fn next(&mut self, pool: &Pool, crew: &mut impl Crew) -> Result<Box<Dealt>, GenerateError> {
        // Drawing the kinds without replacement gives the exact share, spread at random. Unlike
        // the range methods of `rand`, this product cannot change with a release of it.
        let [solvable, unsolvable] = &mut self.kinds;
        let drawn = (u128::from(self.random.next_u64())
            * u128::from(solvable.left + unsolvable.left))
            >> 64;
        if drawn < solvable.left.into() { solvable } else { unsolvable }.next(pool, crew)
    }
}

impl Stream {
    fn next(&mut self, pool: &Pool, crew: &mut impl Crew) -> Result<Box<Dealt>, GenerateError> {
        loop {
            if let Some(dealt) = self.ready.pop_front() {
                self.left -= 1;
                return Ok(dealt);
            }
            if self.scan.place == pool.total() {
                return Err(pool.too_few(self.scan.kind, pool.wanted(self.scan.kind) - self.left));
            }
            let (ready, enough) = (&mut self.ready, self.left.min(MOST_ROWS_AHEAD));
            pool.advance(&mut self.scan, crew, Instant::now() + TIME_AHEAD, |dealt| {
                ready.extend(dealt);
                if ready.len() as u64 == enough { Break(()) } else { Continue(()) }
            })?;
        }
    }
}
