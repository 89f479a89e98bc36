//! A solver with a clock.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use make24_solver::{Budget, Engine, GaveUp, Puzzle, Solver};
use web_time::Instant;

use crate::plumbing::{Given, OptionValue};
use crate::{Difficulty, Internal, OptionProblem, rate};

crate::options! {
    /// How to search, and what one hand may spend.
    pub struct SearchOptions in "Resources" {
        /// Threads to use; results do not depend on it [default: one for each core]
        threads: usize as "N",
        /// Give up on a hand after this long; `inf` never does [default: 60]
        timeout: Option<Duration> as "SECONDS",
        /// Give up on a hand that needs more memory, such as 500M [default: 2G]
        max_memory: Option<Bytes> as "SIZE",
        /// The method of search; the others are slow cross-checks of dp [default: dp]
        engine: Engine as "ENGINE",
        /// A way to stop a search from outside
        interrupt: Internal<Interrupt>,
    }
}

/// An amount of memory. In its text, `K`, `M` and `G` are powers of 1024.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub usize);

/// A hook that ends a search by returning `true`. It is called about every 0.1 ms of one.
#[derive(Clone, Default)]
pub struct Interrupt(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

/// A [`Solver`] under [`SearchOptions`]. For threads, give each a clone: clones share what they
/// remember, and each has its own clock.
#[derive(Debug)]
pub struct Searcher {
    solver: Solver,
    options: SearchOptions,
    deadline: Arc<Deadline>,
}

/// The clock starts when the solver first asks for it, so a quick hand never reads it.
#[derive(Debug)]
#[repr(align(64))] // Each thread writes its own for every hand.
struct Deadline {
    epoch: Instant,
    /// Nanoseconds from `epoch` to the start of this hand, or `NOT_STARTED`.
    start: AtomicU64,
    /// The nanoseconds that this hand had taken when it last paused.
    spent: AtomicU64,
}

const NOT_STARTED: u64 = u64::MAX;

impl SearchOptions {
    /// The time for one hand.
    pub fn time(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(60))
    }

    /// The bytes that a search may store.
    pub fn memory(&self) -> usize {
        self.max_memory.map_or((isize::MAX as usize).min(2 << 30), |it| it.0)
    }

    /// A new searcher.
    pub fn searcher(&self) -> Searcher {
        Searcher::new(Solver::new(), self.clone())
    }
}

impl Searcher {
    /// Puts `solver` under `options`, in place of its engine and budget.
    pub fn new(solver: Solver, options: SearchOptions) -> Self {
        let deadline = Arc::new(Deadline {
            epoch: Instant::now(),
            start: NOT_STARTED.into(),
            spent: 0.into(),
        });
        let (clock, time, interrupt) =
            (deadline.clone(), options.time(), options.interrupt.0.clone());
        let stop = move || clock.elapsed() >= time || interrupt.is_raised();
        let waiting = deadline.clone();
        let budget = Budget::default()
            .on_pause(move |is_paused| waiting.pause(is_paused))
            .max_work(u64::MAX)
            .max_memory(options.memory())
            .interrupt(stop);
        let solver = solver.with_engine(options.engine).with_budget(budget);
        Self { solver, options, deadline }
    }

    /// Whether it has the engine and the limits of `options`, so that it can be kept for them.
    #[inline]
    pub fn suits(&self, options: &SearchOptions) -> bool {
        let limits = |it: &SearchOptions| (it.engine, it.timeout, it.max_memory);
        limits(&self.options) == limits(options)
    }

    /// Restarts the clock and lends the solver. All calls on it share the time of one hand.
    #[inline]
    pub fn next_hand(&mut self) -> &mut Solver {
        self.deadline.start.store(NOT_STARTED, Relaxed);
        &mut self.solver
    }

    /// Lends the solver for what is left of the time of the hand in play.
    #[inline]
    pub(crate) fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    /// Rates the hand in play, in what is left of its time.
    pub fn rate(&mut self, puzzle: &Puzzle) -> Result<Option<Difficulty>, GaveUp> {
        rate(&mut self.solver, puzzle)
    }
}

impl Deadline {
    /// Leaves out the time that a hand waits for the memory of other threads.
    fn pause(&self, is_paused: bool) {
        if is_paused {
            self.spent.store(self.elapsed().as_nanos() as u64, Relaxed);
        } else {
            self.start.store(
                (self.epoch.elapsed().as_nanos() as u64).saturating_sub(self.spent.load(Relaxed)),
                Relaxed,
            );
        }
    }

    fn elapsed(&self) -> Duration {
        let now = self.epoch.elapsed().as_nanos() as u64;
        let start = self.start.fetch_min(now, Relaxed);
        Duration::from_nanos(now.saturating_sub(start))
    }
}

impl Default for Searcher {
    fn default() -> Self {
        SearchOptions::default().searcher()
    }
}

impl Clone for Searcher {
    fn clone(&self) -> Self {
        Self::new(self.solver.clone(), self.options.clone())
    }
}

impl Interrupt {
    /// An interrupt that asks `hook`.
    pub fn new(hook: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(hook)))
    }

    /// Asks the hook.
    pub fn is_raised(&self) -> bool {
        self.0.as_ref().is_some_and(|hook| hook())
    }
}

impl fmt::Debug for Interrupt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Interrupt").finish_non_exhaustive()
    }
}

impl OptionValue for Bytes {
    fn read(value: &Given) -> Result<Self, OptionProblem> {
        match parse_size::Config::new().with_binary().parse_size(value.text()?) {
            Ok(bytes @ 1..) => Ok(Self(bytes.try_into().unwrap_or(usize::MAX))),
            _ => Err(OptionProblem::Value("expected a size above 0, such as 500M or 4G".into())),
        }
    }
}
