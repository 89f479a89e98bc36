//! Keeps the clones of a solver within about twice the limit on memory, however many they are.
//!
//! | Part of the limit | Use |
//! |---|---|
//! | A quarter | Divided among the clones, for each to use without asking |
//! | A half | Lent to calls that need more |
//! | The whole | The turn: one call at a time may use all that the limit allows |
//!
//! A call that can get neither a loan nor the turn waits. The call that has the turn never does, so
//! every wait ends, and each call may use the whole limit as if it were alone.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use super::Budget;

#[derive(Debug, Default)]
struct Gate {
    ledger: Mutex<Ledger>,
    repaid: Condvar,
}

#[derive(Debug, Default)]
struct Ledger {
    lent: usize,
    is_turn_taken: bool,
}

/// What one solver may hold for now. A clone joins the same gate.
#[derive(Debug)]
pub(super) struct Lease {
    /// It is made by the first clone.
    gate: OnceLock<Arc<Gate>>,
    /// The bytes that need no asking. Only the owner writes these cells.
    allowed: AtomicUsize,
    loan: AtomicUsize,
    has_turn: AtomicBool,
    has_grown: AtomicBool,
}

thread_local! {
    /// The calls on this thread that have outgrown their share. A thread pool may run one call
    /// inside another, and the inner one must not wait for the outer.
    static GROWN_HERE: Cell<u32> = const { Cell::new(0) };
}

impl Lease {
    /// Whether there is another clone, or has been.
    #[inline]
    pub fn is_shared(&self) -> bool {
        self.gate.get().is_some()
    }

    /// This solver's part of the quarter of `limit` that needs no asking.
    #[inline]
    pub fn share(&self, limit: usize) -> usize {
        limit / 4 / self.gate.get().map_or(1, Arc::strong_count)
    }

    /// Begins a call.
    #[inline]
    pub fn open(&mut self, limit: usize) {
        *self.allowed.get_mut() = self.share(limit);
    }

    /// Returns once the call may hold `bytes`.
    #[inline]
    pub fn cover(&self, bytes: usize, budget: &Budget) {
        if bytes > self.allowed.load(Relaxed) {
            self.grow(bytes, budget);
        }
    }

    #[cold]
    fn grow(&self, bytes: usize, budget: &Budget) {
        if !self.has_grown.swap(true, Relaxed) {
            GROWN_HERE.set(GROWN_HERE.get() + 1);
        }
        let Some(gate) = self.gate.get().filter(|_| GROWN_HERE.get() == 1) else {
            return self.allowed.store(usize::MAX, Relaxed);
        };
        if self.share(budget.memory) < KEPT_BY_ALLOCATOR / 4 {
            stop_allocator_hoarding();
        }
        let more = bytes.saturating_add(bytes / 4) - self.allowed.load(Relaxed);
        let can_lend = |ledger: &Ledger| more <= (budget.memory / 2).saturating_sub(ledger.lent);
        let is_shut = |ledger: &mut Ledger| ledger.is_turn_taken && !can_lend(ledger);
        let mut ledger = gate.lock();
        let must_wait = is_shut(&mut ledger);
        if must_wait {
            drop(ledger);
            budget.announce_pause(true);
            let waited = gate.repaid.wait_while(gate.lock(), is_shut);
            ledger = waited.unwrap_or_else(PoisonError::into_inner);
        }
        if can_lend(&ledger) {
            ledger.lent += more;
            self.loan.fetch_add(more, Relaxed);
            self.allowed.fetch_add(more, Relaxed);
        } else {
            ledger.lent -= self.loan.swap(0, Relaxed);
            ledger.is_turn_taken = true;
            self.has_turn.store(true, Relaxed);
            self.allowed.store(usize::MAX, Relaxed);
            gate.repaid.notify_all();
        }
        drop(ledger);
        if must_wait {
            budget.announce_pause(false);
        }
    }

    /// Whether this call has outgrown its share.
    #[inline]
    pub fn has_grown(&self) -> bool {
        self.has_grown.load(Relaxed)
    }

    /// Ends a call, whose memory must have been freed.
    #[inline]
    pub fn close(&mut self) {
        *self.allowed.get_mut() = usize::MAX;
        if std::mem::take(self.has_grown.get_mut()) {
            self.repay();
        }
    }

    #[cold]
    fn repay(&mut self) {
        GROWN_HERE.set(GROWN_HERE.get().saturating_sub(1));
        if let Some(gate) = self.gate.get() {
            let mut ledger = gate.lock();
            ledger.lent -= std::mem::take(self.loan.get_mut());
            ledger.is_turn_taken &= !std::mem::take(self.has_turn.get_mut());
            gate.repaid.notify_all();
        }
    }
}

/// The freed bytes that glibc may keep for each thread, unless it is told otherwise.
const KEPT_BY_ALLOCATOR: usize = 64 << 20;

/// Makes glibc give freed memory back to the system. Otherwise each thread keeps as much as it took
/// in its turn: 16 threads under a limit of 100 MB came to 344 MB, and with this to 136 MB.
fn stop_allocator_hoarding() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;
        // SAFETY: this is the function's signature. It takes no pointer, and under the allocator's
        // lock it sets a threshold that `free` also moves while other threads run.
        #[expect(unsafe_code)]
        unsafe extern "C" {
            safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        const M_TRIM_THRESHOLD: c_int = -1;
        const M_MMAP_THRESHOLD: c_int = -3;
        static ONCE: std::sync::Once = std::sync::Once::new();
        ONCE.call_once(|| {
            mallopt(M_TRIM_THRESHOLD, 1 << 20);
            mallopt(M_MMAP_THRESHOLD, 1 << 20);
        });
    }
}

impl Gate {
    fn lock(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Lease {
    fn default() -> Self {
        let (gate, loan, has_turn, has_grown) = Default::default();
        Self { gate, allowed: usize::MAX.into(), loan, has_turn, has_grown }
    }
}

impl Clone for Lease {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.gate = self.gate.get_or_init(Arc::default).clone().into();
        clone
    }
}

/// A call that panics must not keep the others waiting.
impl Drop for Lease {
    fn drop(&mut self) {
        self.close();
    }
}
