//! A solver with a clock.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use make24_game::{Difficulty, Rater};
use make24_solver::{Budget, GaveUp, Puzzle, Solver};

/// What the search of one hand may spend.
#[derive(Clone)]
pub struct Limits {
    /// The time. `Duration::MAX` lifts the limit.
    pub timeout: Duration,
    /// The bytes that the search may store.
    pub max_memory: usize,
    /// A hook that ends a search by returning `true`, called about every 0.1 ms of it.
    pub interrupt: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

/// 60 seconds and 2 GiB.
impl Default for Limits {
    fn default() -> Self {
        let max_memory = (isize::MAX as usize).min(2 << 30);
        Self { timeout: Duration::from_secs(60), max_memory, interrupt: None }
    }
}

/// A [`Solver`] under [`Limits`]. For threads, give each a clone: clones share what they remember,
/// and each has its own clock.
#[derive(Debug)]
pub struct Searcher {
    solver: Solver,
    rater: Rater,
    limits: Limits,
    deadline: Arc<Deadline>,
}

/// The clock starts when the solver first asks for it, so a quick hand never reads it.
#[derive(Debug)]
#[repr(align(64))] // Each thread writes its own for every hand.
struct Deadline {
    epoch: Instant,
    /// Nanoseconds from `epoch` to the start of this hand, or `NOT_STARTED`.
    start: AtomicU64,
}

const NOT_STARTED: u64 = u64::MAX;

impl Searcher {
    /// Puts `solver` under `limits`, in place of its budget.
    pub fn new(solver: Solver, limits: Limits) -> Self {
        let deadline = Arc::new(Deadline { epoch: Instant::now(), start: NOT_STARTED.into() });
        let (clock, Limits { timeout, max_memory, interrupt }) = (deadline.clone(), limits.clone());
        let stop = move || clock.elapsed() >= timeout || interrupt.as_ref().is_some_and(|it| it());
        let budget = Budget::default().max_work(u64::MAX).max_memory(max_memory).interrupt(stop);
        Self { solver: solver.with_budget(budget), rater: Rater::default(), limits, deadline }
    }

    /// Restarts the clock and lends the solver. All calls on it share the time of one hand.
    #[inline]
    pub fn next_hand(&mut self) -> &mut Solver {
        self.deadline.start.store(NOT_STARTED, Relaxed);
        &mut self.solver
    }

    /// Rates the hand in play, in what is left of its time.
    pub(crate) fn rate(&mut self, puzzle: &Puzzle) -> Result<Option<Difficulty>, GaveUp> {
        self.rater.rate(&mut self.solver, puzzle)
    }

    /// Asks the interrupt hook, for long work that is made of quick searches.
    pub(crate) fn is_interrupted(&self) -> bool {
        self.limits.interrupt.as_ref().is_some_and(|hook| hook())
    }
}

impl Deadline {
    fn elapsed(&self) -> Duration {
        let now = self.epoch.elapsed().as_nanos() as u64;
        let start = self.start.fetch_min(now, Relaxed);
        Duration::from_nanos(now.saturating_sub(start))
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new(Solver::new(), Limits::default())
    }
}

impl Clone for Searcher {
    fn clone(&self) -> Self {
        Self::new(self.solver.clone(), self.limits.clone())
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Limits");
        fields.field("timeout", &self.timeout).field("max_memory", &self.max_memory);
        fields.finish_non_exhaustive()
    }
}
