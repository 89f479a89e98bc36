//! How much a search may spend, and the count of what it has spent.

mod gate;

use std::fmt;
use std::sync::Arc;

use self::gate::Lease;
use crate::Unsupported;

/// The limits on one call to a [`Solver`](crate::Solver).
///
/// The solver has no clock. For a time limit or Ctrl-C, set an [`interrupt`](Self::interrupt).
#[derive(Clone)]
pub struct Budget {
    pub(crate) work: u64,
    pub(crate) memory: usize,
    pub(crate) interrupt: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    on_pause: Option<Arc<dyn Fn(bool) + Send + Sync>>,
}

/// The search stopped before it had an answer, so the puzzle may or may not be solvable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GaveUp {
    /// The limit on work was reached.
    #[error("gave up: the search reached its limit of work")]
    Work,
    /// The limit on memory was reached.
    #[error("gave up: the search reached its limit of memory")]
    Memory,
    /// The interrupt hook asked to stop.
    #[error("gave up: the search ran out of time or was interrupted")]
    Interrupted,
    /// The engine cannot search under these rules.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
}

/// About a minute of work and 2 GiB of memory.
impl Default for Budget {
    fn default() -> Self {
        let memory = (isize::MAX as usize).min(2 << 30);
        Self { work: 6_000_000_000, memory, interrupt: None, on_pause: None }
    }
}

impl Budget {
    /// Limits the work, in units of roughly ten nanoseconds. `u64::MAX` lifts the limit.
    #[must_use]
    pub fn max_work(self, work: u64) -> Self {
        Self { work, ..self }
    }

    /// Limits the bytes that a call stores. All the clones of a solver together stay within about
    /// twice as many: a call that needs much of it waits for its turn. If that leaves them less
    /// than 64 MiB each and one needs more, glibc's allocator is told to keep no freed memory.
    #[must_use]
    pub fn max_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Sets a hook that stops the search by returning `true`.
    ///
    /// It is called about every 0.1 ms of searching, so a quick search never calls it.
    #[must_use]
    pub fn interrupt(self, hook: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { interrupt: Some(Arc::new(hook)), ..self }
    }

    /// Sets a hook that hears `true` when a call starts to wait for another clone's memory, and
    /// `false` when it goes on. With it, a time limit can leave the wait out.
    #[must_use]
    pub fn on_pause(self, hook: impl Fn(bool) + Send + Sync + 'static) -> Self {
        Self { on_pause: Some(Arc::new(hook)), ..self }
    }

    fn announce_pause(&self, is_paused: bool) {
        self.on_pause.iter().for_each(|hook| hook(is_paused));
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Budget");
        fields.field("work", &self.work).field("memory", &self.memory).finish_non_exhaustive()
    }
}

/// What the current call has spent of its budget.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meter {
    pub budget: Budget,
    pub spent: u64,
    next_poll: u64,
    /// The number of calls begun.
    pub calls: u64,
    /// Whether the call is a first try, which may hold only half the limit.
    is_halved: bool,
    /// The bytes held by callers further out, which [`Self::hold`] is not told again.
    outer_bytes: usize,
    lease: Lease,
}

const POLL_INTERVAL: u64 = 8_192;

impl Meter {
    /// Begins a call, and says if it is the first on a solver that has never been cloned.
    #[inline]
    pub fn open(&mut self) -> bool {
        self.restart();
        self.lease.open(self.budget.memory);
        self.calls += 1;
        self.calls == 1 && !self.lease.is_shared()
    }

    /// Ends a call.
    #[inline]
    pub fn close(&mut self) {
        self.lease.close();
    }

    /// Sets the count of work back to zero.
    #[inline]
    pub fn restart(&mut self) {
        self.spent = 0;
        self.next_poll = POLL_INTERVAL.min(self.budget.work);
    }

    #[inline]
    pub fn charge(&mut self, work: u64) -> Result<(), GaveUp> {
        self.spent += work;
        if self.spent > self.next_poll { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), GaveUp> {
        self.next_poll = (self.spent + POLL_INTERVAL).min(self.budget.work);
        if self.spent > self.budget.work {
            Err(GaveUp::Work)
        } else if self.budget.interrupt.as_ref().is_some_and(|stop| stop()) {
            Err(GaveUp::Interrupted)
        } else {
            Ok(())
        }
    }

    /// Fails if `bytes` in all are more than the search may hold. It may wait for other clones.
    #[inline]
    pub fn hold(&self, bytes: usize) -> Result<(), GaveUp> {
        if bytes > self.most_bytes() {
            return Err(GaveUp::Memory);
        }
        self.lease.cover(self.outer_bytes + bytes, &self.budget);
        Ok(())
    }

    /// The most that [`Self::hold`] accepts.
    #[inline]
    pub fn most_bytes(&self) -> usize {
        (self.budget.memory >> u32::from(self.is_halved)).saturating_sub(self.outer_bytes)
    }

    /// Runs `job` while the caller holds `bytes`.
    pub fn beside<T>(&mut self, bytes: usize, job: impl FnOnce(&mut Self) -> T) -> T {
        self.outer_bytes += bytes;
        let result = job(self);
        self.outer_bytes -= bytes;
        result
    }

    /// A meter for each of `threads`, with equal parts of what is left beside `held` bytes.
    #[cfg(feature = "parallel")]
    pub fn divide(&self, threads: usize, held: usize) -> Result<Vec<Self>, GaveUp> {
        self.hold(held.max(self.most_bytes()))?;
        let work = self.budget.work.saturating_sub(self.spent) / threads as u64;
        let memory = (self.most_bytes() - held) / threads;
        let budget = Budget { work, memory, ..self.budget.clone() };
        Ok((0..threads).map(|_| Self { budget: budget.clone(), ..Self::default() }).collect())
    }

    /// Allows at most `work` more, and returns the limit for [`Self::uncap`].
    pub fn cap(&mut self, work: u64) -> u64 {
        let limit = self.budget.work;
        self.budget.work = limit.min(self.spent.saturating_add(work));
        limit
    }

    /// Puts the `limit` back. The outcome becomes `None` if it was the cap that ended it.
    pub fn uncap<T>(
        &mut self,
        limit: u64,
        outcome: Result<T, GaveUp>,
    ) -> Result<Option<T>, GaveUp> {
        match std::mem::replace(&mut self.budget.work, limit) {
            cap if cap < limit && matches!(outcome, Err(GaveUp::Work)) => Ok(None),
            _ => outcome.map(Some),
        }
    }

    /// Whether the call gives up for good if it runs out of memory.
    pub fn is_last_try(&self) -> bool {
        !self.is_halved
    }

    /// Sets whether [`Self::hold`] accepts only half the limit.
    #[inline]
    pub fn halve(&mut self, is_halved: bool) {
        self.is_halved = is_halved;
    }

    /// The bytes that this solver may keep for itself between calls.
    #[inline]
    pub fn share(&self) -> usize {
        self.lease.share(self.budget.memory)
    }

    /// Whether this call has held more than its [share](Self::share).
    #[inline]
    pub fn has_outgrown_share(&self) -> bool {
        self.lease.has_grown()
    }
}
